"""CSV and TSV: the cells of chosen columns. The csv module would not tell where a cell is, or keep its quoting."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, partial
from itertools import chain

from hangul_rules.documents.pieces import Field, Records, whole_lines
from hangul_rules.engine.tidy import cleaned
from hangul_rules.spreadsheets import SEPARATOR_LINE, delimiter_of

_LONGEST_RECORD = 10_000_000
_PREAMBLE = re.compile(rf"\ufeff?(?:{SEPARATOR_LINE.pattern}[\r\n])?[\r\n]*")


def table_pieces(blocks: Iterable[str], columns: Sequence[str], default_delimiter: str) -> Iterator[Records]:
    """Columns are named by the header, which then stays, or are numbered from 1."""
    lines = whole_lines(blocks)
    text = ""
    while (start := _end(_PREAMBLE, text)) == len(text) and (more := next(lines, None)) is not None:
        text += more
    delimiter = "\t" if default_delimiter == "\t" else delimiter_of([_first_row(text[start:])], default_delimiter)
    records = _whole_records(chain([text[start:]], lines), delimiter)
    first = next(records)
    header = list(_cells(first[: _end(_record(delimiter), first)], delimiter, width=len(first) + 1))
    names = [cleaned(field.text).strip() for _, field in header]
    chosen = frozenset(_number(column, names) for column in columns) if first else frozenset()
    if first and not columns:
        raise ValueError(f"choose its columns with --columns, by number or from: {', '.join(names)}")
    after_header = (
        header[-1][1].end if any(cleaned(column) in names and not column.isdecimal() for column in columns) else 0
    )
    yield Records(
        text[:start] + first[:after_header], partial(_fields, delimiter=delimiter, width=len(names), chosen=frozenset())
    )
    read = partial(_fields, delimiter=delimiter, width=len(names), chosen=chosen)
    yield from (Records(source, read) for source in chain([first[after_header:]], records))


def _first_row(text: str) -> str:
    return re.split("[\r\n]", re.sub('"[^"]*"', "", text), maxsplit=1)[0]


def _number(column: str, names: list[str]) -> int:
    if column.isdecimal() and 0 < int(column) <= len(names):
        if column in names and names[int(column) - 1] != column and "".join(names).isdecimal():
            raise ValueError(f"column {column} is both a position and the name of column {names.index(column) + 1}")
        return int(column) - 1
    if names.count(cleaned(column)) != 1:
        problem = "several columns" if cleaned(column) in names else "no column"
        raise ValueError(f"it has {problem} {column!r}; its first row is: {', '.join(names)}")
    return names.index(cleaned(column))


def _inside_quotes(delimiter: str, hides_tabs: bool = False) -> str:
    """TSV often has no quotes but its text's own, so there they hide a tab only in a row that has too many."""
    return '(?:[^"\t]++|"")*+' if delimiter == "\t" and not hides_tabs else '(?:[^"]++|"")*+'


def _cell_pattern(delimiter: str, hides_tabs: bool = False) -> str:
    """Quotes count only around a whole cell."""
    return rf'(?> *+"({_inside_quotes(delimiter, hides_tabs)})" *+(?![^{delimiter}\r\n])|[^{delimiter}\r\n]*+)'


@cache
def _cell(delimiter: str, hides_tabs: bool) -> re.Pattern[str]:
    return re.compile(f"({_cell_pattern(delimiter, hides_tabs)})({delimiter}|\r\n?|\n|\\Z)")


@cache
def _record(delimiter: str) -> re.Pattern[str]:
    return re.compile(f"{_cell_pattern(delimiter)}(?:{delimiter}{_cell_pattern(delimiter)})*+")


def _end(pattern: re.Pattern[str], text: str, start: int = 0) -> int:
    return match.end() if (match := pattern.match(text, start)) else start


def _cells(source: str, delimiter: str, width: int) -> Iterator[tuple[int, Field]]:
    column = start = 0
    while True:
        if column == 0:
            has_more = delimiter == "\t" and source.count("\t", start, _end(_record(delimiter), source, start)) >= width
            pattern = _cell(delimiter, has_more)
        cell = pattern.match(source, start)
        assert cell
        start = cell.end()
        if cell[2] is None:
            yield column, Field(*cell.span(1), cell[1], partial(_bare, old=cell[1], delimiter=delimiter))
        else:
            yield column, Field(cell.start(2) - 1, cell.end(2) + 1, cell[2].replace('""', '"'), _quoted)
        column = column + 1 if cell[3] == delimiter else 0
        if not cell[3]:
            return


def _fields(source: str, delimiter: str, width: int, chosen: frozenset[int]) -> Iterator[Field]:
    return (field for column, field in _cells(source, delimiter, width) if column in chosen)


def _quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def _bare(text: str, old: str, delimiter: str) -> str:
    """A glossary may bring in what a cell cannot hold without quotes."""
    gains_a_quote = delimiter != "\t" and text.startswith('"') and not old.startswith('"')
    return _quoted(text) if delimiter in text or gains_a_quote else text


def _whole_records(lines: Iterator[str], delimiter: str) -> Iterator[str]:
    """Holds back a record whose quoted cell goes on in the next line."""
    open_cell = re.compile(rf'(?>{_cell_pattern(delimiter)}{delimiter})*? *+"{_inside_quotes(delimiter)}\Z')
    held, line = "", 1
    for block in lines:
        held += block
        end = 0 if '"' in held else len(held)
        while end < len(held) and not open_cell.match(held, end):
            end = _end(_record(delimiter), held, end) + 1
        if end:
            yield held[:end]
        held, line = held[end:], line + held.count("\n", 0, end)
        if len(held) > _LONGEST_RECORD:
            break
    else:
        if not held or delimiter == "\t":
            yield held
            return
    raise ValueError(f"line {line}: a quoted cell is never closed, or is past {_LONGEST_RECORD:,} characters")
