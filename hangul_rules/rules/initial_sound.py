"""The initial sound rule: 로동 and 녀자 in the North are 노동 and 여자 in the South.

North: 맞춤법 제25항. South: 한글 맞춤법 제10항 to 제12항.
"""

from collections.abc import Iterator

from hangul_rules.rules.pattern import Norm, Pattern, Reason, Standing, oriented, table_patterns
from hangul_rules.syllables import OPEN, alter, split, syllables

_NORTH = "Sino-Korean syllables keep the reading of their hanja (North: 맞춤법 제25항)"
REASONS = {
    "녀": Reason(
        "initial_sound", _NORTH, "녀, 뇨, 뉴, 니 lose their ㄴ at the head of a word (South: 한글 맞춤법 제10항)"
    ),
    "려": Reason("initial_sound", _NORTH, "ㄹ drops before i or y at the head of a word (South: 한글 맞춤법 제11항)"),
    "로": Reason("initial_sound", _NORTH, "ㄹ becomes ㄴ at the head of a word (South: 한글 맞춤법 제12항)"),
    "률": Reason("initial_sound", _NORTH, "렬 and 률 are 열 and 율 after a vowel or ㄴ (South: 한글 맞춤법 제11항)"),
}
_PALATAL_VOWELS = "ㅑㅕㅖㅛㅠㅣ"


def at_word_head(syllable: str) -> str:
    """How the South writes a Sino-Korean syllable at the head of a word.

    >>> [at_word_head(syllable) for syllable in "로려녀노"]
    ['노', '여', '여', '노']
    """
    initial, vowel, _ = split(syllable)
    if initial in "ㄴㄹ":
        return alter(syllable, initial="ㅇ" if vowel in _PALATAL_VOWELS else "ㄴ")
    return syllable


def patterns(to: Norm) -> Iterator[Pattern]:
    yield from table_patterns("generated/initial_sound", to, REASONS)
    # -률 is a suffix that any noun can take, so no list of words is complete.
    for before in syllables(finals=(*OPEN, "ㄴ")):
        yield from oriented(to, before + "율", before + "률", Standing.POSSIBLE, Standing.ALWAYS, REASONS["률"])
    yield from table_patterns("curated/initial_sound", to, REASONS)
