"""A text in the course of being rewritten, and its edits so far as edits of the original."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from operator import itemgetter
from typing import NamedTuple

from hangul_rules.edits import Edit, splice

_SPAN = itemgetter(0, 1)


class _Placed(NamedTuple):
    """An edit and where it lies in the present text."""

    start: int
    end: int
    is_new: bool
    edit: Edit


class Draft:
    def __init__(self, text: str, keeps_edits: bool, is_untidy: bool = False) -> None:
        self.text = self._original = text
        self.keeps_edits = keeps_edits
        self.is_untidy = is_untidy  # whether it must be read through `tidy`
        self.edits: list[Edit] = []

    def revise(self, edits: Sequence[Edit]) -> None:
        """Apply ordered edits of the present text."""
        if not edits:
            return
        if self.keeps_edits:
            self.edits = list(self._composed(edits)) if self.edits else list(edits)
        self.text = splice(self.text, [(edit.start, edit.end, edit.replacement) for edit in edits])

    def _composed(self, edits: Sequence[Edit]) -> Iterator[Edit]:
        """Edits that overlap become one, under the rule that changed the text first."""
        placed = sorted([*_where_written(self.edits), *(_Placed(e.start, e.end, True, e) for e in edits)], key=_SPAN)
        growth = 0  # of the text before this place, since the original
        for group in _overlapping(placed):
            if len(group) == 1:  # nearly always
                _, _, is_new, edit = group[0]
                yield edit.moved(-growth) if is_new else edit
                growth += 0 if is_new else len(edit.replacement) - len(edit.source)
                continue
            start, end = group[0].start, max(item.end for item in group)
            old, new = ([item.edit for item in group if item.is_new is wanted] for wanted in (False, True))
            first = start - growth
            growth += sum(len(edit.replacement) - len(edit.source) for edit in old)
            changes = [edit for edit in new if edit.replacement != edit.source]
            if old and not changes:
                yield from old
                continue
            lead = next((edit for edit in (*old, *new) if edit.replacement != edit.source), new[0])
            source = self._original[first : end - growth]
            written = splice(self.text[start:end], [(e.start - start, e.end - start, e.replacement) for e in changes])
            whole = (item.edit for item in group if (item.start, item.end) == (start, end))
            others = dict.fromkeys(other for edit in whole for other in edit.alternatives if other != written)
            if written != source or others:
                yield replace(
                    lead, start=first, end=end - growth, source=source, replacement=written, alternatives=tuple(others)
                )


def changed_places(edits: Sequence[Edit]) -> list[int]:
    """Where the changes start, in the text that these edits give."""
    return [start for start, _, _, edit in _where_written(edits) if edit.replacement != edit.source]


def _where_written(edits: Sequence[Edit]) -> Iterator[_Placed]:
    growth = 0
    for edit in edits:
        yield _Placed(edit.start + growth, edit.start + growth + len(edit.replacement), False, edit)
        growth += len(edit.replacement) - len(edit.source)


def _overlapping(placed: list[_Placed]) -> Iterator[list[_Placed]]:
    group, end = [placed[0]], placed[0].end
    for item in placed[1:]:
        if item.start >= end:
            yield group
            group, end = [item], item.end
        else:
            group.append(item)
            end = max(end, item.end)
    yield group
