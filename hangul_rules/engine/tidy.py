"""Reads decomposed Hangul, and words with zero-width characters in them, as the clean text that they look like."""

import re
import unicodedata
from collections.abc import Sequence

_INVISIBLE = "\u00ad\u200b-\u200f\u2060\ufeff"
_NEEDS_TIDYING = re.compile(f"[\u1161-\u1175\u11a8-\u11c2{_INVISIBLE}]")
# Only Hangul is composed. NFC on the whole text would also rewrite compatibility hanja.
_UNIT = re.compile(f"(?P<skipped>[{_INVISIBLE}]+)|[\u1100-\u1112][\u1161-\u1175][\u11a8-\u11c2]?|[가-힣][\u11a8-\u11c2]|.", re.S)


def tidy(text: str) -> tuple[str, Sequence[int], Sequence[int]]:
    """The clean text, and where each of its characters starts and ends in `text`."""
    if not _NEEDS_TIDYING.search(text):
        return text, range(len(text)), range(1, len(text) + 1)
    units = [unit for unit in _UNIT.finditer(text) if not unit["skipped"]]
    clean = "".join(unit[0] if len(unit[0]) == 1 else _composed(unit[0]) for unit in units)
    return clean, [unit.start() for unit in units], [unit.end() for unit in units]


def _composed(jamo: str) -> str:
    syllable = unicodedata.normalize("NFC", jamo)
    return syllable if len(syllable) == 1 else "\ufffd"  # a closed syllable with one more final is no syllable


def written_like(original: str, syllable: str) -> str:
    """Decomposed, if the syllable that it replaces was."""
    return unicodedata.normalize("NFD", syllable) if len(original) > 1 else syllable
