"""Text in one norm, with a fixed twentieth held out for development and another for testing."""

import json
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Literal

from hangul_rules.corpus.files import read_lines

Split = Literal["train", "dev", "test"]
_NORTHERN = 0.98  # the share of telling words that a document must spell the Northern way


def split_of(key: str) -> Split:
    held_out: dict[int, Split] = {0: "test", 1: "dev"}
    return held_out.get(zlib.crc32(key.encode()) % 20, "train")


def northern_documents(folder: Path, name: str, split: Split) -> Iterator[dict[str, Any]]:
    """The records of `economics-journal` or `laws` that were not retyped in Southern spelling, split by title."""
    for line in read_lines(folder / "north" / f"{name}.jsonl.xz"):
        document = json.loads(line)
        if split_of(document["title"]) == split and (document.get("north_spelling") or 0) >= _NORTHERN:
            yield document


def southern_lines(folder: Path, name: str, split: Split) -> Iterator[str]:
    """The lines of `press-releases`, `wikipedia` or `treebanks`."""
    return (line for line in read_lines(folder / "south" / f"{name}.txt.xz") if split_of(line) == split)


def new_year_records(folder: Path) -> Iterator[dict[str, Any]]:
    return map(json.loads, read_lines(folder / "north" / "new-year.jsonl.xz"))


def new_year_addresses(folder: Path) -> Iterator[str]:
    """Those that were not retyped in Southern spelling. They are test data."""
    return (record["text"] for record in new_year_records(folder) if (record.get("north_spelling") or 0) >= _NORTHERN)
