"""Arithmetic on precomposed Hangul syllables."""

from functools import cache
from itertools import product
from typing import NamedTuple

FIRST, LAST = 0xAC00, 0xD7A3
INITIALS = "ㄱㄲㄴㄷㄸㄹㅁㅂㅃㅅㅆㅇㅈㅉㅊㅋㅌㅍㅎ"
VOWELS = "ㅏㅐㅑㅒㅓㅔㅕㅖㅗㅘㅙㅚㅛㅜㅝㅞㅟㅠㅡㅢㅣ"
FINALS = ("", *"ㄱㄲㄳㄴㄵㄶㄷㄹㄺㄻㄼㄽㄾㄿㅀㅁㅂㅄㅅㅆㅇㅈㅊㅋㅌㅍㅎ")
OPEN = ("",)


class Jamo(NamedTuple):
    initial: str
    vowel: str
    final: str


def is_hangul(text: str) -> bool:
    """Whether `text` is one or more syllables and nothing else."""
    return bool(text) and min(text) >= "가" and max(text) <= "힣"


@cache
def split(syllable: str) -> Jamo:
    """
    >>> split("력")
    Jamo(initial='ㄹ', vowel='ㅕ', final='ㄱ')
    """
    rest, final = divmod(ord(syllable) - FIRST, len(FINALS))
    initial, vowel = divmod(rest, len(VOWELS))
    return Jamo(INITIALS[initial], VOWELS[vowel], FINALS[final])


def join(initial: str, vowel: str, final: str = "") -> str:
    return chr(
        FIRST + (INITIALS.index(initial) * len(VOWELS) + VOWELS.index(vowel)) * len(FINALS) + FINALS.index(final)
    )


@cache
def alter(syllable: str, **jamo: str) -> str:
    """
    >>> alter("닷", final="")
    '다'
    """
    return join(*split(syllable)._replace(**jamo))


def syllables(initials: str = INITIALS, vowels: str = VOWELS, finals: tuple[str, ...] = FINALS) -> str:
    """Every syllable made of these letters.

    >>> syllables("ㄷㅎ", "ㅚ", OPEN)
    '되회'
    """
    return "".join(join(*jamo) for jamo in product(initials, vowels, finals))
