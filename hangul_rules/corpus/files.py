"""Corpus files that are read whole, and the rows of those that we write."""

import csv
import io
import lzma
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from hangul_rules.spreadsheets import SEPARATOR_LINE, decoded, delimiter_of, usual_delimiter

# A spreadsheet quotes a cell that holds a quote. In a corpus, a sentence may just as well begin with one.
_QUOTED = re.compile('"((?:[^"]*"")+[^"]*)"')
_QUOTED_BY_EXCEL = re.compile('"([^",]*+(?:,|"")(?:[^"]|"")*+)"')  # which also quotes every cell with a comma
_QUOTED_HEADER = re.compile(r'"\w+"(?:\t"\w*")*')


def tsv_row(cells: Iterable[object]) -> bytes:
    """A space in front keeps a spreadsheet from reading a cell as a formula, or its quote as markup."""
    texts = (" ".join(str(cell).split()) for cell in cells)
    row = "\t".join(f" {text}" if text.startswith(tuple('=+-@"')) else text for text in texts)
    return f"{row}\n".encode(errors="backslashreplace")


def read_lines(path: Path) -> list[str]:
    """Whatever its line ends. `str.splitlines` would also cut at characters inside a line."""
    content = path.read_bytes()
    try:
        text = decoded(lzma.decompress(content) if path.suffix == ".xz" else content, path)
    except (lzma.LZMAError, EOFError) as error:
        raise ValueError(f"{path} is damaged: {error}") from None
    if "\0" in text:
        raise ValueError(f"{path} is not text: it has a NUL character")
    return [line.rstrip("\n") for line in io.StringIO(text, newline=None)]


def _cells(path: Path) -> Iterator[tuple[int, list[str]]]:
    """Each row of a TSV or CSV file, with its line's number."""
    lines = ["" if SEPARATOR_LINE.fullmatch(line) else line for line in read_lines(path)]
    delimiter = delimiter_of(lines, usual_delimiter(path))
    if delimiter == "\t" and not (lines and _QUOTED_HEADER.fullmatch(lines[0])):
        rows = [line.split("\t") for line in lines]
        telling = (cell for row in rows for cell in row if "," in cell or '"' in cell)
        quoted = _QUOTED_BY_EXCEL if all(map(_QUOTED_BY_EXCEL.fullmatch, telling)) else _QUOTED
        yield from enumerate(([_unquoted(cell, quoted) for cell in row] for row in rows), 1)
        return
    reader = csv.reader((f"{line}\n" for line in lines), delimiter=delimiter, strict=True)
    try:
        yield from ((reader.line_num, cells) for cells in reader)
    except csv.Error as error:
        raise ValueError(f"{path}, line {reader.line_num}: {error}") from None


def _unquoted(cell: str, quoted: re.Pattern[str]) -> str:
    return found[1].replace('""', '"') if (found := quoted.fullmatch(cell)) else cell


def read_columns(path: Path, names: Sequence[str] | None = None) -> tuple[Sequence[str], list[list[str]]]:
    """The header, unless its `names` are given, and the rows that are not blank."""
    rows = [(line, cells) for line, cells in _cells(path) if any(map(str.strip, cells))]
    names = names or (rows.pop(0)[1] if rows else [])
    for line, cells in rows:
        if len(cells) < len(names) or any(cells[len(names) :]):
            raise ValueError(f"{path}, line {line}: {len(cells)} columns where {len(names)} are expected")
    return names, [cells[: len(names)] for _, cells in rows if cells != list(names)]
