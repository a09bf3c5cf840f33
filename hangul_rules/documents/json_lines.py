"""JSON Lines: the strings in chosen fields. Everything else keeps its spelling, numbers and spaces too."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from hangul_rules.documents.pieces import Field, Records, check_depth, whole_lines

_LINE = re.compile(r"[^\ufeff\r\n][^\r\n]*")
_TOKEN = re.compile(r'("(?:[^"\\]++|\\.)*+")([ \t]*:)?|[\[\]{}]')
_ESCAPED = partial(json.dumps, ensure_ascii=True)


def json_pieces(blocks: Iterable[str], fields: Sequence[str]) -> Iterator[Records]:
    """A field is a key, or keys with dots between. Every string under it is converted, also in lists."""
    if not fields:
        raise ValueError("choose its fields with --fields, such as text,meta.title")
    unseen, line, has_records = list(fields), 1, False
    for source in whole_lines(blocks):
        unseen = [field for field in unseen if not any(_strings(source, (field,), line))]
        yield Records(source, partial(_strings, fields=tuple(fields), first_line=line))
        line += source.count("\n")
        has_records = has_records or bool(source.strip("\ufeff \r\n"))
    if unseen and has_records:
        raise ValueError(f"no record has text in the field {unseen[0]!r}")


def _strings(source: str, fields: tuple[str, ...], first_line: int) -> Iterator[Field]:
    prefixes = tuple(f"{field}." for field in fields)
    for record in _LINE.finditer(source):
        try:
            yield from _in_record(record, prefixes)
        except ValueError as error:
            reason = f"not JSON ({error.msg})" if isinstance(error, json.JSONDecodeError) else error
            raise ValueError(f"line {first_line + source.count(chr(10), 0, record.start())}: {reason}") from None


def _in_record(record: re.Match[str], prefixes: tuple[str, ...]) -> Iterator[Field]:
    if record[0].isspace():
        return
    try:
        json.loads(record[0], parse_int=str)
    except RecursionError:
        check_depth(len(record[0]))
    keys: list[str] = []  # one for each open object or list, with its dot
    for token in _TOKEN.finditer(record.string, *record.span()):
        if token[2]:
            keys[-1] = json.loads(token[1]) + "."
        elif token[1]:
            if "".join(keys).startswith(prefixes):
                yield Field(*token.span(), json.loads(token[1]), _ESCAPED if token[1].isascii() else _unescaped)
        elif token[0] in "[{":
            keys.append("")
            check_depth(len(keys))
        else:
            keys.pop()


def _unescaped(text: str) -> str:
    """Half a surrogate pair can only be written as an escape."""
    return json.dumps(text, ensure_ascii=False).encode(errors="backslashreplace").decode()
