"""Running text that lies in pieces inside a source, such as between tags, and the way back for its edits."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import groupby, pairwise
from typing import NamedTuple

from hangul_rules.edits import Edit

OBJECT = "\ufffc"  # stands for code, a picture or anything else inside a sentence that is not text


class _Run(NamedTuple):
    text: str
    start: int
    end: int
    seam: int  # where a space goes that is added before it
    is_fixed: bool
    is_soft: bool = True  # whether a line end in it only wraps the source


class Prose:
    def __init__(self, source: str) -> None:
        self.source = source
        self._runs: list[_Run] = []
        self._offsets = [0]  # of each run in the text, and of its end
        self._seam: int | None = None

    @property
    def text(self) -> str:
        return "".join([run.text for run in self._runs])

    @property
    def flowing_text(self) -> str:
        """Without the line ends that only wrap the source."""
        return "".join([re.sub("[\r\n]", " ", run.text) if run.is_soft else run.text for run in self._runs])

    def add(self, start: int, end: int, character: str | None = None) -> None:
        """A stretch of the source that reads as written, or as one `character`, like `&amp;`."""
        if start < end:
            text = self.source[start:end] if character is None else character
            self._append(_Run(text, start, end, start if self._seam is None else self._seam, is_fixed=False))

    def add_fixed(self, text: str) -> None:
        """What is read at this place, and cannot be changed."""
        if text != "\n" or (self._runs and self._runs[-1].text != "\n"):
            self._append(_Run(text, 0, 0, 0, is_fixed=True, is_soft=False))

    def add_soft_break(self) -> None:
        self._append(_Run("\n", 0, 0, 0, is_fixed=True))

    def open_markup(self, start: int) -> None:
        """A space that is added before the next text goes in front of this markup, and not inside it."""
        if self._seam is None:
            self._seam = start

    def _append(self, run: _Run) -> None:
        self._runs.append(run)
        self._offsets.append(self._offsets[-1] + len(run.text))
        self._seam = None

    def in_source(self, edits: Iterable[Edit]) -> Iterator[Edit]:
        """Edits of the text as edits of the source. One across several runs becomes an edit for each run."""
        for edit in edits:
            for start, end, replacement, is_whole in self._parts(edit):
                source = self.source[start:end]
                yield replace(
                    edit,
                    start=start,
                    end=end,
                    source=source,
                    replacement=source if edit.replacement == edit.source else replacement,
                    alternatives=edit.alternatives if is_whole else (),
                )

    def _parts(self, edit: Edit) -> Iterator[tuple[int, int, str, bool]]:
        first, last = self._run_at(edit.start), self._run_at(max(edit.start, edit.end - 1))
        if first == last:
            yield from ((*span, edit.replacement, True) for span in self._span(edit.start, edit.end))
            return
        # Each new character takes the place of an old one, and so keeps its formatting.
        written = _by_character(edit.source, edit.replacement)
        for _, group in groupby(range(edit.start, edit.end), self._run_at):
            start, *_ = offsets = list(group)
            part = slice(start - edit.start, start - edit.start + len(offsets))
            if (new := "".join(written[part])) != edit.source[part]:
                yield from ((*span, new, False) for span in self._span(start, start + len(offsets)))

    def _run_at(self, offset: int) -> int:
        return min(bisect_right(self._offsets, offset), len(self._runs)) - 1

    def _span(self, start: int, end: int) -> Iterator[tuple[int, int]]:
        """Where a stretch of one run lies in the source, unless the run is fixed."""
        number = self._run_at(start)
        run, offset = self._runs[number], self._offsets[number]
        if run.is_fixed:
            return
        if start == end == offset:
            yield run.seam, run.seam
        elif len(run.text) != run.end - run.start:
            yield run.start, run.end
        else:
            yield run.start + start - offset, run.start + end - offset


def _by_character(old: str, new: str) -> list[str]:
    """What becomes of each character of `old`."""
    starts = [0] * len(old)  # of each one's share of `new`
    for _, start, end, first, after in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        loses_space = old.startswith(" ", start) and not new.startswith(" ", first)
        starts[start:end] = (min(first + max(0, step - loses_space), after) for step in range(end - start))
    return [new[start:end] for start, end in pairwise([0, *starts[1:], len(new)])]
