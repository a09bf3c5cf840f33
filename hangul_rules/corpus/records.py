"""Dated documents as JSON Lines, in the record format of Akdemir, Jeon and Shibuya 2022."""

import json
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from datetime import date
from pathlib import Path
from typing import NamedTuple

from hangul_rules.engine.tidy import cleaned

FORMAT_VERSION = 1  # a record without a `format` field has this one
_DATE = re.compile(r"((?:19|20)\d\d)(?:(\d\d)(\d\d)|[-./년_] ?(0?[1-9]|1[0-2])(?:[-./월_] ?(\d\d?))?)?(?!\d)", re.ASCII)
_OPENING = b'{"id": "'


class Record(NamedTuple):
    id: str
    date: str  # in ISO form
    year: int
    title: str
    source: str
    type: str
    data: str  # a paragraph a line

    def line(self) -> bytes:
        return f"{json.dumps(self._asdict(), ensure_ascii=False)}\n".encode()


class Text(NamedTuple):
    """What our readers need of a record, so that other people's documents serve too."""

    id: str
    date: str  # empty if it has none
    text: str


def read_records(lines: Iterable[str], name: object) -> Iterator[Text]:
    for number, line in enumerate(lines, 1):
        if line.strip():
            try:
                yield _text(json.loads(line), number)
            except json.JSONDecodeError as error:
                raise ValueError(f"{name}, line {number}: not JSON ({error.msg})") from None
            except (ValueError, RecursionError) as error:
                raise ValueError(f"{name}, line {number}: {error}") from None


def _text(record: object, number: int) -> Text:
    if not isinstance(record, dict) or not isinstance(text := record.get("data", record.get("text")), str):
        raise ValueError('a record needs its text in a field called "data" or "text"')
    if record.get("format", FORMAT_VERSION) in range(FORMAT_VERSION + 1, 100):
        raise ValueError(f"the record has format {record['format']}; upgrade hangul-rules")
    if re.search("[\ud800-\udfff]", text):
        raise ValueError("its text has half of a surrogate pair")
    day = iso_date(str(record.get("date"))) or iso_date(str(record.get("year")))
    return Text(str(record.get("id", number)), day, cleaned(text))


def iso_date(text: str) -> str:
    """The year, month or day that the text starts with, or nothing.

    >>> [iso_date(text) for text in ("2024.4.1.", "20240401-a", "2024년 4월", "1946", "4/1/2024", "2024-02-30")]
    ['2024-04-01', '2024-04-01', '2024-04', '1946', '', '']
    """
    if not (found := _DATE.match(text)):
        return ""
    parts = [part.zfill(2) for part in found.groups() if part]
    try:
        date.fromisoformat("-".join([*parts, "01", "01"][:3]))
    except ValueError:
        return ""
    return "-".join(parts)


class Collection:
    """A file of records that only grows, and takes no article twice."""

    def __init__(self, path: Path | None) -> None:
        """With no path, it writes to standard output."""
        self._path = path
        self.ids: set[str] = set()
        if path and path.is_file():
            self._resume(path)

    def add(self, record: Record) -> bool:
        if record.id in self.ids:
            return False
        self.ids.add(record.id)
        with self._path.open("ab") if self._path else nullcontext(sys.stdout.buffer) as file:
            file.write(record.line())
            file.flush()
        return True

    def _resume(self, path: Path) -> None:
        """A kill may have cut off the last line. Nothing is changed in a file that holds anything but records."""
        with path.open("r+b") as file:
            last = b"\n"

            def whole_lines() -> Iterator[str]:
                nonlocal last
                for last in file:
                    if not _is_cut_off(last):
                        yield last.decode("utf-8-sig", "replace")

            self.ids.update(record.id for record in read_records(whole_lines(), path))
            if _is_cut_off(last):
                file.truncate(file.tell() - len(last))
            elif not last.endswith(b"\n"):
                file.write(b"\n")


def _is_cut_off(line: bytes) -> bool:
    """Whether it is the start of one record of ours, and no more."""
    if not _OPENING.startswith(line[: len(_OPENING)]) or re.search(b"[\r\n]", line):
        return False
    try:
        json.JSONDecoder().raw_decode(line.decode(errors="replace"))
    except (ValueError, RecursionError):
        return True
    return False
