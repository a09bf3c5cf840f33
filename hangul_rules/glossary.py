"""Users' glossaries and keep-lists, from TSV and CSV files as spreadsheets save them."""

import csv
import io
import os
import re
from collections.abc import Iterator
from pathlib import Path

from hangul_rules.engine.cells import LINE_ENDS
from hangul_rules.engine.tidy import cleaned
from hangul_rules.rules.pattern import other
from hangul_rules.spreadsheets import SEPARATOR_LINE, decoded, delimiter_of, usual_delimiter

FilePath = str | os.PathLike[str]
LARGEST_FILE = 50_000_000  # bytes
LONGEST_TERM = 200

# What a header may call its columns. A file headed by the two norms serves both directions.
_COLUMN = re.compile(
    r"""(?P<nk> (?:nk|north|northern)(?:\b.*)? | 북 | (?:북한|북조선|북측|문화어).* )
    | (?P<sk> (?:sk|south|southern)(?:\b.*)? | 남 | (?:남한|남조선|남측|표준어).* )
    | (?P<source> source | from | words? | terms? | keep | 원어 | 원문 | 단어 | 용어 )
    | (?P<target> target | to | replacement | translation | 대역어 | 번역어? | 바꿀[ ]?말 )""",
    re.VERBOSE | re.IGNORECASE,
)
_UNFIT = re.compile(f"[{LINE_ENDS}\0]")


def term(text: str) -> str:
    """A word or phrase of a list, in the form in which it is looked for."""
    return cleaned(text).strip()


def check_pair(word: str, replacement: str) -> None:
    if not (word and replacement):
        raise ValueError(
            f"{word[:40]!r} has no replacement" if word else f"{replacement[:40]!r} has no word to replace"
        )
    if _UNFIT.search(word + replacement):
        raise ValueError(f"{word[:40]!r} or its replacement holds a line break or a NUL")
    if max(len(word), len(replacement)) > LONGEST_TERM:
        raise ValueError(f"{word[:20]!r} or its replacement is longer than {LONGEST_TERM} characters")


def read_glossary(path: FilePath, to: str) -> dict[str, str]:
    """The words of the first column and their replacements in the second, unless a header says otherwise."""
    rows = list(_rows(path))
    header = [_column(cell) for cell in rows[0][1]] if rows else []
    is_two_way = {"nk", "sk"} <= set(header)
    names = ["source" if "source" in header else other(to), "target" if "target" in header else to]
    names = [other(to), to] if is_two_way else names
    has_header = set(names) <= set(header)
    columns = [header.index(name) for name in names] if has_header else [0, 1]
    glossary: dict[str, str] = {}
    lines: dict[str, int] = {}
    for line, cells in rows[has_header:]:
        word, replacement = (cells[column] if column < len(cells) else "" for column in columns)
        try:
            if any(cells[max(2, len(header)) :]):
                raise ValueError("more columns than the first row has; put a term with a comma in it in quotes")
            check_pair(word, replacement)
            # Two words of one side may share a word of the other, and then the first row leads back.
            if glossary.setdefault(word, replacement) != replacement and not is_two_way:
                raise ValueError(f"{word!r} has another replacement on line {lines[word]}")
        except ValueError as error:
            raise ValueError(f"{path}, line {line}: {error}") from None
        lines.setdefault(word, line)
    return glossary


def read_keep_list(path: FilePath) -> list[str]:
    """The words of the column that a header names, or else of the first. A lone row is a list of words."""
    rows = list(_rows(path))
    header = [_column(cell) for cell in rows[0][1]] if rows else []
    if "source" in header:
        column = header.index("source")
        words = [(line, "".join(cells[column : column + 1])) for line, cells in rows[1:]]
    else:
        words = [(line, cell) for line, cells in rows for cell in (cells[:1] if rows[1:] else filter(None, cells))]
    for line, word in words:
        if not word or _UNFIT.search(word):
            raise ValueError(f"{path}, line {line}: the first column, or the one named, must hold one word or phrase")
    return [word for _, word in words]


def _column(cell: str) -> str | None:
    match = _COLUMN.fullmatch(cell)
    return match.lastgroup if match else None


def _rows(path: FilePath) -> Iterator[tuple[int, list[str]]]:
    """The cells of each row that is neither blank nor a comment, with the line that it starts on."""
    # A comment's quotes and commas must not count.
    skipped = re.compile(rf"\s*#|{SEPARATOR_LINE.pattern}")
    lines = ["\n" if skipped.match(line) else line for line in io.StringIO(_text(path), newline=None)]
    reader = csv.reader(
        lines, delimiter=delimiter_of(lines, usual_delimiter(Path(path))), skipinitialspace=True, strict=True
    )
    line = 1
    try:
        for row in reader:
            if any(cells := list(map(term, row))):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise ValueError(f"{path}, line {line}: a quoted cell is not closed properly ({error})") from None


def _text(path: FilePath) -> str:
    with Path(path).open("rb") as file:
        data = file.read(LARGEST_FILE + 1)
    if len(data) > LARGEST_FILE:
        raise ValueError(f"{path} is larger than {LARGEST_FILE // 10**6} MB")
    return decoded(data, path)
