"""Dated documents as JSON Lines, in the record format of Akdemir, Jeon and Shibuya 2022."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

FORMAT_VERSION = 1  # a record without a `format` field has this one


class Record(NamedTuple):
    id: str
    date: str  # a year, a month or a day, in ISO form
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
    return Text(str(record.get("id", number)), _iso(str(record.get("date") or record.get("year") or "")), text)


def _iso(date: str) -> str:
    if not date:
        return ""
    found = re.match(r"\s*(\d{4})(?:\.0$|$|\D+(1[0-2]|0?[1-9])(?:\D+(3[01]|[12]\d|0?[1-9]))?(?!\d))", date, re.ASCII)
    if not found:
        raise ValueError(f"the date {date!r} is not in the order year, month, day, like 2024-04-01")
    return "-".join(part.zfill(2) for part in found.groups() if part)
