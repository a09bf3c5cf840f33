"""Line ends inside a word, as in text copied from a PDF. Alone, the 로자 of 근⏎로자 would become 노자."""

import re
from collections.abc import Iterator

from hangul_rules.rules import nouns
from hangul_rules.rules.particles import TAIL
from hangul_rules.syllables import split

_BREAK = re.compile(r"\n(?<=[가-힣\r ]\n)[ \t\f]{0,40}(?=[가-힣])")
_LAST_WORD = re.compile(r"([가-힣]+) ?\r?\Z")
_FIRST_WORD = re.compile("[가-힣]{1,30}")
_REACH = 12
# These end many nouns, and would be respelled at the start of one.
_SUFFIXES = "력률론료류량"
_INSIDE_NATIVE = re.compile(
    "(?<=[으므])[로려라며]|(?<=[가-힣])로[운울움]|(?<=그)리[하고]|(?<=[니따])라(?:[고는서도]|$)|(?<=[하보모되])여(?:[서야도주준줄]|$)"
)
_PARTICLES = "가이은는을를의에와과도로만고다나요"
_WORDS_OR_PARTICLES = _PARTICLES + (
    "것수등및때데바줄중후전그저내제새첫각온몇약총한두세네더안못또잘할될본큰"
    "말물불집길산강밥손발눈비해달일돈책차배꽃별밤방문적간"
)


def wraps(text: str) -> Iterator[tuple[int, int]]:
    """The span of each line end that has one known word on both sides of it. Any other is taken to end a word."""
    return filter(None, map(_wrap, _BREAK.finditer(text)))


def is_wrap(text: str, line_end: int) -> bool:
    return bool((match := _BREAK.match(text, line_end)) and _wrap(match))


def _wrap(line_end: re.Match[str]) -> tuple[int, int] | None:
    text, (start, end) = line_end.string, line_end.span()
    before, after = _LAST_WORD.search(text, max(0, start - _REACH), start), _FIRST_WORD.match(text, end)
    return (before.end(1), end) if before and after and _is_one_word(before[1] + after[0], len(before[1])) else None


def _is_one_word(word: str, seam: int) -> bool:
    opens_noun = nouns.noun_starts(word, seam)
    if _INSIDE_NATIVE.match(word, seam) or (not opens_noun and _doubles_rieul(word, seam)):
        return True
    is_suffix = not opens_noun and word[seam] in _SUFFIXES and word[seam - 1] not in "의은는을를"
    if is_suffix and nouns.follows_noun(word, seam) and _ends_a_noun(word, seam + 1):
        return True
    known = nouns.known_nouns()
    return any(
        word[start:end] in known and _ends_a_noun(word, end)
        for start in range(max(0, seam + 1 - nouns.LONGEST), seam)
        if start == 0 or nouns.follows_noun(word, start) or nouns.follows_prefix(word, start)
        # A noun on the next line stands alone, unless the syllable that is left over here cannot.
        if not opens_noun or (start == seam - 1 and word[start] not in _WORDS_OR_PARTICLES)
        # After a noun, 과 is a particle before it is the start of 과다. Only an initial ㄹ is worth the risk.
        if start == 0 or start < seam - 1 or word[start] not in _PARTICLES or split(word[seam]).initial == "ㄹ"
        for end in range(seam + 1, min(len(word), start + nouns.LONGEST) + 1)
    )


def _doubles_rieul(word: str, seam: int) -> bool:
    """As native stems do: 달리다, 올려, 열린."""
    return split(word[seam - 1]).final == "ㄹ" and word[seam - 1] not in "을를할될" and word[seam] in "리려린릴림렸"


def _ends_a_noun(word: str, end: int) -> bool:
    return bool(TAIL.match(word, end) or nouns.LIGHT_VERB.match(word, end)) or nouns.word_goes_on(word, end)
