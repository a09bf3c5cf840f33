"""Convert files or standard input, and write the result to standard output."""

import argparse
import codecs
import os
import sys
from collections.abc import Iterator
from contextlib import nullcontext
from io import BufferedIOBase
from pathlib import Path
from typing import cast

from hangul_rules import RULES, Converter
from hangul_rules.rules.pattern import NORMS

_READ_SIZE = 1 << 16


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="*", default=["-"], metavar="FILE", help="text files; none or - is standard input"
    )
    parser.add_argument("--to", required=True, choices=NORMS, help="nk for the North's norm, sk for the South's")
    parser.add_argument(
        "--rules", type=_listed, action="extend", metavar="RULE,...", help=f"only these of: {', '.join(RULES)}"
    )
    parser.add_argument("--keep", type=_listed, action="extend", metavar="WORD,...", help="words to leave as written")
    parser.add_argument("--encoding", default="utf-8", help="of the input and the output (default: %(default)s)")


def _listed(value: str) -> list[str]:
    return [item.strip() for item in value.split(",")]


def run(args: argparse.Namespace) -> int:
    converter = Converter(args.to, args.rules, args.keep)
    try:
        "".encode(args.encoding)
    except LookupError:
        raise ValueError(f"unknown encoding {args.encoding!r}; try utf-8, utf-16 or cp949") from None
    for name in args.files:
        if name != "-" and Path(name).is_file() and os.path.samestat(Path(name).stat(), os.fstat(sys.stdout.fileno())):
            raise ValueError(f"{name} is also the output; write to another file")
    encoder = codecs.getincrementalencoder(args.encoding)()
    for name in args.files:
        with nullcontext(sys.stdin.buffer) if name == "-" else Path(name).open("rb") as file:
            for text in _whole_lines(
                cast(BufferedIOBase, file), args.encoding, "standard input" if name == "-" else name
            ):
                sys.stdout.buffer.write(encoder.encode(converter.convert(text)))
                sys.stdout.buffer.flush()
    return 0


def _whole_lines(file: BufferedIOBase, encoding: str, name: str) -> Iterator[str]:
    """As many lines as have arrived, so that a pipe is answered at once and a file is read in large blocks."""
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
