"""The particles and the copula after a noun, and how they agree with its last sound (독일이, 도이췰란드가)."""

import re
from enum import IntEnum
from functools import cache, lru_cache

from hangul_rules.rules.pattern import Norm
from hangul_rules.syllables import is_hangul, split


class Ending(IntEnum):
    VOWEL, RIEUL, CONSONANT = range(3)


_DIGIT_NAMES = str.maketrans("0123456789", "영일이삼사오육칠팔구")
# After a consonant, and after a vowel.
_PAIRS = {"이": "가", "은": "는", "을": "를", "과": "와", "으로": "로", "으론": "론", "이에요": "예요", "이었": "였"}
_PAIRS |= {f"이{rest}": rest for rest in "나라란랑랍래든야여"}
_AFTER_A_VOWEL = _PAIRS | {"이였": "였"}
# After a vowel the copula may keep its 이, so these change in one direction only.
_SHORT_COPULAS = (*"다며고지죠요냐니네던면기구겠잖", "거나", "군요", "므로")
_AFTER_A_CONSONANT = {light: heavy for heavy, light in _PAIRS.items()} | {f"여{c}": f"이어{c}" for c in "서도야"}
_AFTER_A_CONSONANT |= {short: f"이{short}" for short in _SHORT_COPULAS}

_CASE = (
    "에게|에서|에다가?|에|한테서?|께서?|더러|부터|까지|조차|마저|마다|밖에|뿐|만큼|만치|만|보다|처럼|같이|대로|하고"
    "|끼리|씩|쯤|서|짜리|어치|가량"
)
_LAST = "의|엔|에선|에겐|도|[이가은는을를]|[과와](?:의|는|도|만|같\\w*)?"
_PAST_OR_QUOTED = "[었였]\\w+|라(?:[고구는도며면서니든야던]\\w*)?|랍니[다까]|란(?:것\\w*)?|래[요도서]?"
_AFTER_ANY_STEM = (
    "다(?:[가는만]|보니)?|며|고|지(?:만|요)?|죠|요|냐[고는에]?|니(?:까요?)?|네요?|던\\w*|거나|군요|므로|면서?"
    "|든[지가]?|나(?:마|는)?|랑|야(?:말로)?|여(?:서|도|야|야만)?|구[나요]|[겠잖]\\w+"
)
_COPULA = (
    f"이?(?:{_PAST_OR_QUOTED}|{_AFTER_ANY_STEM})|이(?:어[서도야요]\\w*|에요|[기자]\\w*)|예요|기(?:에|때문\\w*)"
    "|입니[다까]|인(?:[것데지가바듯]|만큼)\\w*|일(?:[것때수뿐지까가]|수록)\\w*|임(?:[을이은에]\\w*)?|[인일]"
)
_WAY = "으?(?:로(?:서|써|부터)?|론)"
# All that may follow a noun to the end of its word.
TAIL = re.compile(f"들?(?:{_CASE}|{_WAY}){{0,3}}(?:(?:{_LAST})요?|{_COPULA})?(?![가-힣])")
_VARYING = re.compile(
    "|".join(sorted({*_AFTER_A_VOWEL, *_AFTER_A_CONSONANT} - {"이"}, key=len, reverse=True)) + "|이(?![가-힣])"
)


@lru_cache(maxsize=4096)
def ending(word: str) -> Ending | None:
    """How a word ends, or None if its spelling does not tell (PC)."""
    last = word.rstrip(")》〉”’\"'")[-1:].translate(_DIGIT_NAMES)
    if not is_hangul(last):
        return None
    return {"": Ending.VOWEL, "ㄹ": Ending.RIEUL}.get(split(last).final, Ending.CONSONANT)


def varying_particle(text: str, start: int) -> str:
    """The start of a particle or copula at `start` that depends on the word before it, if there is one."""
    match = _VARYING.match(text, start)
    return match[0] if match else ""


@cache
def agreeing(particle: str, after: Ending | None, to: Norm) -> str:
    """
    >>> [agreeing(particle, Ending.RIEUL, "sk") for particle in ("가", "으로", "였", "다")]
    ['이', '로', '이었', '이다']
    """
    if after is None:
        return particle
    if after is Ending.VOWEL or (after is Ending.RIEUL and particle.endswith(("로", "론"))):
        return _AFTER_A_VOWEL.get(particle, particle)
    heavy = _AFTER_A_CONSONANT.get(particle, particle)
    return heavy.replace("이었", "이였").replace("이어", "이여") if to == "nk" and heavy != particle else heavy


@cache
def can_follow(particle: str, after: Ending | None) -> bool:
    """Whether a word that ends so takes this form: 독일가 holds no particle."""
    has_copula = len(particle) > 1 and particle[0] == "이"
    return has_copula or agreeing(particle, after, "sk") == particle
