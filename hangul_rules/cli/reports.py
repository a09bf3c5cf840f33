"""What `convert` prints in place of the text: the edits, or the changed lines."""

import json
import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, fields
from itertools import groupby

from hangul_rules.documents.pieces import Converted
from hangul_rules.edits import Edit, splice

_LINE_END = re.compile("\r\n?|\n")
_CONTROL = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\ufeff]")  # a terminal would obey these
_CONTEXT = 40  # characters on each side of a change
_COLOURS = {"-": "\x1b[1;4;31m{}\x1b[0m", "+": "\x1b[1;4;32m{}\x1b[0m", "@": "\x1b[36m{}\x1b[0m"}
_EDIT_FIELDS = [field.name for field in fields(Edit)]


@dataclass
class Place:
    """Where a piece starts."""

    file: str
    part: str | None = None
    offset: int = 0
    line: int = 1

    def advance(self, source: str) -> None:
        self.offset += len(source)
        self.line += source.count("\n") + source.count("\r") - source.count("\r\n")


def edits_as_json(place: Place, source: str, result: Converted) -> Iterator[str]:
    line_ends = [end.end() - 1 for end in _LINE_END.finditer(source)]
    for edit in result.edits:
        where = {"part": place.part} if place.part else {"line": place.line + bisect_left(line_ends, edit.start)}
        record = {"file": place.file, **where, **{name: getattr(edit, name) for name in _EDIT_FIELDS}}
        moved = {"start": place.offset + edit.start, "end": place.offset + edit.end}
        yield json.dumps(record | moved, ensure_ascii=False) + "\n"


def difference(place: Place, source: str, result: Converted, in_colour: bool) -> Iterator[str]:
    """The prose around the changes, before and after. Markup is not shown, and only plain text has line numbers."""
    styles = _COLOURS if in_colour else dict.fromkeys(_COLOURS, "{}")
    for text, explanation in result.passages if result.output != source else ():
        shown = _CONTROL.sub(" ", text)
        ends = [-1, *(end.end() - 1 for end in _LINE_END.finditer(text)), len(text)]
        for line, group in groupby(explanation.changes, lambda edit: bisect_left(ends, edit.start)):  # noqa: B023
            for changes in _near_each_other(list(group)):
                start = max(ends[line - 1] + 1, changes[0].start - _CONTEXT)
                end = max(changes[-1].end, min(ends[line], changes[-1].end + _CONTEXT))
                number = f":{place.line + line - 1}" if text is source else ""
                yield styles["@"].format(_CONTROL.sub(" ", place.file) + number) + "\n"
                for sign in "-+":
                    words = (edit.source if sign == "-" else edit.replacement for edit in changes)
                    marked = (styles[sign].format(_CONTROL.sub(" ", word)) if word else "" for word in words)
                    parts = ((e.start - start, e.end - start, mark) for e, mark in zip(changes, marked, strict=True))
                    yield f"{sign} {splice(shown[start:end], parts).rstrip()}\n"


def _near_each_other(changes: list[Edit]) -> Iterator[list[Edit]]:
    """A very long line is shown in parts."""
    first = 0
    for number, edit in enumerate(changes):
        if edit.start - changes[first].start > 5 * _CONTEXT:
            yield changes[first:number]
            first = number
    yield changes[first:]
