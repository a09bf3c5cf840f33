"""Syllables as runs of letters, and back."""

import re
from functools import cache

from hangul_rules.syllables import FINALS, FIRST, INITIALS, VOWELS, syllables

# A consonant before a vowel opens the next syllable.
_SYLLABLE = re.compile(f"([{INITIALS}][{VOWELS}](?:[{''.join(FINALS)}](?![{VOWELS}]))?)")


@cache
def _letters() -> list[str]:
    """By code point, from zero. `str.translate` reads a list faster than a dictionary."""
    spelt = (initial + vowel + final for initial in INITIALS for vowel in VOWELS for final in FINALS)
    return [*map(chr, range(FIRST)), *spelt]


@cache
def _syllables() -> dict[str, str]:
    return dict(zip(_letters()[FIRST:], syllables(), strict=True))


def decompose(text: str) -> str:
    """
    >>> decompose("롱구는 운동")
    'ㄹㅗㅇㄱㅜㄴㅡㄴ ㅇㅜㄴㄷㅗㅇ'
    """
    return text.translate(_letters())


def compose(text: str) -> str:
    """Every run of letters that spells a syllable becomes one, also letters that stood bare before.

    >>> compose("ㄹㅗㅇㄱㅜㄴㅡㄴ ㅋㅋ")
    '롱구는 ㅋㅋ'
    """
    parts = _SYLLABLE.split(text)
    parts[1::2] = map(_syllables().__getitem__, parts[1::2])
    return "".join(parts)
