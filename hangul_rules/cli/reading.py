"""The text of the files that a command is given."""

import argparse
import codecs
import sys
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from io import BufferedIOBase
from pathlib import Path
from typing import cast

from hangul_rules import Converter
from hangul_rules.rules.punctuation import settled_length

_READ_SIZE = 1 << 16


def add_file_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="*", default=["-"], metavar="FILE", help="text files; none or - is standard input"
    )
    parser.add_argument("--encoding", default="utf-8", help="of the text (default: %(default)s)")


def check_encoding(encoding: str) -> None:
    try:
        "".encode(encoding)
    except LookupError:
        raise ValueError(f"unknown encoding {encoding!r}; try utf-8, utf-16 or cp949") from None


def blocks_of_lines(name: str, encoding: str) -> Iterator[str]:
    """As many lines as have arrived, so that a pipe is answered at once and a file is read in large blocks."""
    with nullcontext(sys.stdin.buffer) if name == "-" else Path(name).open("rb") as file:
        yield from _whole_lines(cast(BufferedIOBase, file), encoding, "standard input" if name == "-" else name)


def _whole_lines(file: BufferedIOBase, encoding: str, name: str) -> Iterator[str]:
    decoder = codecs.getincrementaldecoder(encoding)()
    unfinished: list[str] = []
    line = 1
    while True:
        block = file.read1(_READ_SIZE)
        try:
            text = decoder.decode(block, final=not block)
        except UnicodeError as error:
            line += error.object.count(b"\n", 0, error.start) if isinstance(error, UnicodeDecodeError) else 0
            advice = "give its encoding with --encoding, such as cp949, utf-16 or utf-16-le"
            raise ValueError(f"{name}, line {line}: not {encoding}; {advice}") from None
        line += text.count("\n")
        lines, line_end, rest = text.rpartition("\n")
        if line_end or not block:
            yield "".join([*unfinished, lines, line_end, "" if block else rest])
            unfinished.clear()
        if not block:
            return
        unfinished.append(rest)


def converted(blocks: Iterable[str], converter: Converter) -> Iterator[str]:
    """Holds back the lines from an open quotation mark on, until it closes or is past hope."""
    held = ""
    for block in blocks:
        held += block
        if length := settled_length(held) if "punctuation" in converter.rules else len(held):
            yield converter.convert(held[:length])
            held = held[length:]
    yield converter.convert(held)
