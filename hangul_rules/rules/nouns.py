"""Where the nouns of a compound begin and end, told from a list of simple nouns in both spellings."""

import re
from functools import cache

from hangul_rules.rules.particles import TAIL
from hangul_rules.tables import read_words

LONGEST = 6
PREFIXES = "남북동서중주대반친비초신구재전현새옛제총각소탈무고저핵물밭햇풋생첫타"
SUFFIXES = (
    "화적용식형인어산제군계성망장기실급당별측전령법량원사관권류값밭국판상간자업과부체비료률율세선차점통수론학대족해만"
    "주시내외등편발행종품면"
)
NAME_SUFFIXES = "어인군산식계령측화제전행발편만해주시판족권등간내대형용적현성섬강항역"  # 페루자 is not 페루 and 자
LIGHT_VERB = re.compile("[하한할함합해했되된될됨됩돼됐]|시[키킨킬켜켰]|[같없]")


@cache
def known_nouns() -> frozenset[str]:
    return read_words("generated/nouns")


def starts_word(text: str, start: int) -> bool:
    return not (start and "가" <= text[start - 1] <= "힣")


def follows_noun(text: str, start: int) -> bool:
    """Whether a known noun ends at `start`, alone or with a suffix (전략, 전략적)."""
    return _noun_ends(text, start) or (text[start - 1] in SUFFIXES and _noun_ends(text, start - 1))


def _noun_ends(text: str, end: int) -> bool:
    nouns = known_nouns()
    return any(text[start:end] in nouns for start in range(end - 2, max(0, end - LONGEST) - 1, -1))


def follows_prefix(text: str, start: int) -> bool:
    return text[start - 1] in PREFIXES and starts_word(text, start - 1)


def noun_starts(text: str, start: int) -> bool:
    nouns = known_nouns()
    return any(text[start : start + length] in nouns for length in range(2, LONGEST + 1))


def word_goes_on(text: str, end: int, suffixes: str = SUFFIXES) -> bool:
    """Whether what comes at `end` can be the rest of a compound: a noun, or suffixes."""
    for start in range(end, end + 3):
        if noun_starts(text, start) or (start > end and (TAIL.match(text, start) or LIGHT_VERB.match(text, start))):
            return True
        if not (start < len(text) and text[start] in suffixes):
            break
    return False


def is_inside_noun(text: str, start: int, end: int) -> bool:
    """Whether a longer simple noun holds all of `text[start:end]`: 버스 in 콜럼버스."""
    nouns = known_nouns()
    for first in range(start, max(0, end - LONGEST) - 1, -1):
        for after in range(end + (first == start), min(len(text), first + LONGEST) + 1):
            if text[first:after] in nouns:
                return True
            if starts_word(text, after):
                break
        if starts_word(text, first):
            break
    return False


def _is_noun_or_syllable(text: str) -> bool:
    return len(text) == 1 or text in known_nouns()


def loses_its_head(text: str, start: int, end: int) -> bool:
    """Whether the first syllable could as well end a noun before it: 보호상태 holds no 호상."""
    return _noun_ends(text, start + 1) and _is_noun_or_syllable(text[start + 1 : end])


def loses_its_tail(text: str, start: int, end: int) -> bool:
    """Whether the last syllable could as well start a noun after it: 방어수단 holds no 방어수."""
    return noun_starts(text, end - 1) and _is_noun_or_syllable(text[start : end - 1])
