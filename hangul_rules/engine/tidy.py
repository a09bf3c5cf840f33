"""Reads decomposed Hangul, and words with zero-width characters in them, as the clean text that they look like."""

import re
import unicodedata
from dataclasses import replace

from hangul_rules.edits import Edit
from hangul_rules.engine.decisions import Decisions

_INVISIBLE = "\u00ad\u200b-\u200f\u2060-\u2064\u034f\ufeff"
_NEEDS_TIDYING = re.compile(f"[\u1161-\u1175\u11a8-\u11c2{_INVISIBLE}]")
WORD = f"[가-힣\u1100-\u11ff{_INVISIBLE}]+"
# Only Hangul is composed. NFC on the whole text would also rewrite compatibility hanja.
_UNIT = re.compile(
    f"(?P<skipped>[{_INVISIBLE}]+)|[\u1100-\u1112][\u1161-\u1175][\u11a8-\u11c2]?|[가-힣][\u11a8-\u11c2]|.", re.S
)


def needs_tidying(text: str) -> bool:
    return _NEEDS_TIDYING.search(text) is not None


def tidy(text: str) -> tuple[str, list[tuple[int, int]]]:
    """The clean text, and the span in `text` of each of its characters."""
    spans = [unit.span() for unit in _UNIT.finditer(text) if not unit["skipped"]]
    return "".join([text[start] if end - start == 1 else _syllable(text[start:end]) for start, end in spans]), spans


def cleaned(text: str) -> str:
    return tidy(text)[0] if needs_tidying(text) else text


def composed(text: str) -> str:
    """With its Hangul composed, and nothing dropped."""
    return re.sub("[가-힣]?[\u1100-\u11ff]+", lambda jamo: unicodedata.normalize("NFC", jamo[0]), text)


def _syllable(jamo: str) -> str:
    syllable = unicodedata.normalize("NFC", jamo)
    return syllable if len(syllable) == 1 else "\ufffd"  # a closed syllable with one more final is no syllable


def _original(spans: list[tuple[int, int]], start: int, end: int) -> tuple[int, int]:
    if end > start:
        return spans[start][0], spans[end - 1][1]
    return (spans[start][0],) * 2 if start < len(spans) else (spans[-1][1],) * 2


def untidied(decisions: Decisions, spans: list[tuple[int, int]]) -> Decisions:
    """Decisions about the clean text, as decisions about `text`. A decomposed syllable stays decomposed."""
    mapped = Decisions(decisions.with_doubts)
    for span, (new, reason, log_odds, *word) in decisions.items():
        start, end = _original(spans, *span)
        written = unicodedata.normalize("NFD", new) if end - start > 1 else new
        mapped[start, end] = written, reason, log_odds, *_original(spans, *word)
    return mapped


def untidied_edit(edit: Edit, text: str, spans: list[tuple[int, int]]) -> Edit:
    """An edit of the clean text, as an edit of `text`."""
    start, end = _original(spans, edit.start, edit.end)
    source = text[start:end]
    added = edit.replacement.removeprefix(edit.source)
    replacement = added if added == edit.replacement else source + added
    if replacement != source and not unicodedata.is_normalized("NFC", source):
        replacement = unicodedata.normalize("NFD", replacement)
    return replace(edit, start=start, end=end, source=source, replacement=replacement)
