"""Spelling by sound alone. After a change, refit the aligner and the sentiment classifier, which read through it."""

from functools import cache

from hangul_rules.syllables import is_hangul, join, split

_PLAIN = str.maketrans("ㄲㄸㅃㅆㅉ", "ㄱㄷㅂㅅㅈ")
_VOWEL_VARIANTS = str.maketrans("여였워웠폐", "어었와왔페")


@cache
def fold(character: str) -> str:
    """One form for all the spellings of a syllable that differ regularly between the norms.

    >>> "".join(map(fold, "력역닷다까가였었"))
    '역역다다가가었었'
    """
    if not is_hangul(character):
        return character
    initial, vowel, final = split(character)
    if initial == "ㄹ" and final != "ㅆ":  # a past tense is never Sino-Korean: 들렸다 is not 들었다
        initial = "ㄴ"
    if initial == "ㄴ" and vowel in "ㅑㅕㅖㅛㅠㅣ":
        initial = "ㅇ"
    return join(initial.translate(_PLAIN), vowel, final.replace("ㅅ", "")).translate(_VOWEL_VARIANTS)
