"""The forms of a verb or adjective, so that one predicate can stand in for another (건느고, 건너고; 건넜다)."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from hangul_rules.rules.endings import STEM_ENDS
from hangul_rules.rules.pattern import Norm
from hangul_rules.syllables import alter, split

# Stems are told to be irregular, or not to be, by how they end.
_REGULAR_IN_B = ("잡", "입", "씹", "뽑", "접", "집", "업", "좁", "꼽", "수줍")
_IRREGULAR_IN_D = ("듣", "걷", "싣", "깨닫", "내닫", "치닫", "일컫", "캐묻", "되묻")
_IRREGULAR_IN_S = ("짓", "잇", "낫", "붓", "젓", "긋")
_REGULAR_IN_REU = ("따르", "치르", "들르", "우러르")
_REGULAR_IN_H = ("좋", "놓", "낳", "넣", "닿", "쌓", "찧", "빻", "땋")
_CONTRACTIONS = {"ㅗ": "ㅘ", "ㅜ": "ㅝ", "ㅣ": "ㅕ", "ㅚ": "ㅙ"}
_FRONTED = {"ㅏ": "ㅐ", "ㅑ": "ㅒ", "ㅓ": "ㅔ", "ㅕ": "ㅖ"}

_END = "(?![가-힣])"
# The North writes dependent nouns and auxiliaries onto the form before them.
_DEPENDENT = f"{_END}|[것데바듯채지적뒤후줄대척만]|다음"


class Forms(NamedTuple):
    """The shapes that a predicate takes, each before its own set of endings."""

    plain: str
    before_n: str
    linked: str
    linked_before_n: str
    statement: str
    formal: str
    past_modifier: str
    future_modifier: str
    noun: str
    infinitive: str
    past: str


FOLLOWERS = Forms(
    plain="[고다지게기겠던더든죠잖군곤자]|도록|거[나든니라]",
    before_n="는(?!다)|[냐네느]|나요|노라",
    linked="[며면러려]|므로|리[라니]|라[고는]",
    linked_before_n="[니시셨세신실십셔]",
    statement="",
    formal="[다까]",
    past_modifier=f"{_DEPENDENT}|가{_END}",
    future_modifier=f"{_DEPENDENT}|[수때뿐까가리걸게]",
    noun=f"{_END}|[을이은에의과도]|으로",
    infinitive=f"{_END}|[서야도요라다주준줄줘줍있보본볼봐봤지진질져졌집가간갈갔갑오온올와왔옵내낸낼냈나난날났놓버두]",
    past="",
)
_FOLLOWER_PATTERNS = tuple(map(re.compile, FOLLOWERS))


def with_final(word: str, final: str) -> str:
    return word[:-1] + alter(word[-1], final=final)


def _linked(stem: str) -> str:
    """The stem as it stands before -면 and -며."""
    final = split(stem[-1]).final
    if final == "ㅂ" and not stem.endswith(_REGULAR_IN_B):
        return with_final(stem, "") + "우"
    if final == "ㅎ" and not stem.endswith(_REGULAR_IN_H):
        return with_final(stem, "")
    if stem.endswith(_IRREGULAR_IN_D):
        return with_final(stem, "ㄹ") + "으"
    if stem.endswith(_IRREGULAR_IN_S):
        return with_final(stem, "") + "으"
    return stem if final in ("", "ㄹ") else stem + "으"


def infinitives(stem: str, norm: Norm) -> list[str]:
    """The forms in -아 or -어, the usual one first.

    >>> [infinitives(stem, "nk") for stem in ("되", "가르치", "고맙", "건느", "고르")]
    [['되여', '돼'], ['가르쳐', '가르치여'], ['고마와'], ['건너'], ['골라']]
    """
    _, vowel, final = split(stem[-1])
    linked = _linked(stem)
    if stem[-1] == "하":
        return [stem[:-1] + "해", stem + "여"]
    if vowel == "ㅡ" and not final:
        bright = len(stem) > 1 and split(stem[-2]).vowel in "ㅏㅗ" and stem[-1] != "쓰"
        last = alter(stem[-1], vowel="ㅏ" if bright else "ㅓ")
        doubled = stem[-1] == "르" and len(stem) > 1 and not stem.endswith(_REGULAR_IN_REU)
        return [(with_final(stem[:-1], "ㄹ") if doubled else stem[:-1]) + last]
    if final == "ㅂ" and linked[-1] == "우":
        bright = stem.endswith(("돕", "곱")) or (norm == "nk" and vowel in "ㅏㅗ")
        return [linked[:-1] + ("와" if bright else "워")]
    if final == "ㅎ" and len(linked) == len(stem):
        fronted = "ㅐ" if stem in ("이렇", "그렇", "저렇", "어떻") else _FRONTED.get(vowel, vowel)
        return [stem[:-1] + alter(stem[-1], vowel=fronted, final="")]
    if vowel in "ㅏㅓㅕ" and not final:
        return [stem]
    suffix = "아" if vowel in "ㅏㅗㅑ" else "여" if norm == "nk" and stem[-1] in STEM_ENDS else "어"
    full = linked.removesuffix("으") + suffix
    if final or vowel in "ㅟㅢ":
        return [full]
    short = stem[:-1] + alter(stem[-1], vowel=_CONTRACTIONS.get(vowel, vowel))
    return [full, short] if vowel == "ㅚ" or len(stem) == 1 else [short, full]


def forms(stem: str, infinitive: str) -> Forms:
    """
    >>> forms("만들", "만들어")[:6]
    ('만들', '만드', '만들', '만드', '만든다', '만듭니')
    """
    final = split(stem[-1]).final
    before_n = with_final(stem, "") if final == "ㄹ" else stem
    linked = _linked(stem)
    is_open = final in ("", "ㄹ")
    return Forms(
        plain=stem,
        before_n=before_n,
        linked=linked,
        linked_before_n=with_final(linked, ""),
        statement=with_final(stem, "ㄴ") + "다" if is_open else stem + "는다",
        formal=with_final(stem, "ㅂ") + "니" if is_open else stem + "습니",
        past_modifier=with_final(linked, "ㄴ"),
        future_modifier=with_final(linked, "ㄹ"),
        noun=with_final(linked, "ㄻ" if final == "ㄹ" else "ㅁ"),
        infinitive=infinitive,
        past=with_final(infinitive, "ㅆ"),
    )


def paired_forms(word: str, other: str, to: Norm) -> Iterator[tuple[str, str, re.Pattern[str]]]:
    """Each form of `word` in either norm, the same form of `other` in the norm `to`, and what must follow them."""
    # Most predicates end in one of a few suffixes, whose forms are worked out once.
    (root, stem), (other_root, other_stem) = (_root_and_suffix(predicate[:-1]) for predicate in (word, other))
    return ((root + ours, other_root + theirs, follower) for ours, theirs, follower in _paired(stem, other_stem, to))


def _root_and_suffix(stem: str) -> tuple[str, str]:
    suffix = next((suffix for suffix in ("하", "거리", "스럽") if stem.endswith(suffix)), stem)
    return stem.removesuffix(suffix), suffix


@cache
def _paired(stem: str, other_stem: str, to: Norm) -> list[tuple[str, str, re.Pattern[str]]]:
    theirs = infinitives(other_stem, to)
    pairs = {}
    for infinitive in dict.fromkeys(infinitives(stem, "nk") + infinitives(stem, "sk")):
        # A full form stays full (하여, 주어), except where that is rare: 가려, not 가리어.
        is_full = len(infinitive) > len(stem) and split(other_stem[-1]).vowel != "ㅣ"
        matching = max(theirs, key=len) if is_full else theirs[0]
        ours, others = forms(stem, infinitive), forms(other_stem, matching)
        # 없는 is an adjective's modifier, though it has the shape of a verb's.
        if stem[-1] in "있없" and other_stem[-1] not in "있없":
            pairs[stem + "는", _FOLLOWER_PATTERNS[Forms._fields.index("past_modifier")]] = others.past_modifier
        if other_stem[-1] in "있없":
            others = others._replace(past_modifier=other_stem + "는")
        pairs.update(zip(zip(ours, _FOLLOWER_PATTERNS, strict=True), others, strict=True))
    return [(form, other_form, follower) for (form, follower), other_form in pairs.items()]
