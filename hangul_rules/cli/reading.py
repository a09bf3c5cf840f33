"""The files that a command is given."""

import argparse
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from io import BufferedReader
from pathlib import Path
from typing import cast

from hangul_rules import RULES
from hangul_rules.documents.encodings import decoded_blocks, encoding_of, known_encoding, refuse_other_files
from hangul_rules.documents.files import problem
from hangul_rules.documents.formats import FORMATS
from hangul_rules.documents.pieces import whole_lines


def add_file_arguments(parser: argparse.ArgumentParser, what: str = "text files") -> None:
    parser.add_argument("files", nargs="*", default=["-"], metavar="FILE", help=f"{what}; none or - is standard input")
    add_encoding_argument(parser)


def add_encoding_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--encoding", default="utf-8", help="of text without a byte-order mark (default: %(default)s)")


def add_format_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--format", choices=FORMATS, help="default: by the file's name, or else text")
    add_list_argument(parser, "--columns", "COLUMN", "of CSV and TSV: names in the header, or numbers from 1")


def add_list_argument(parser: argparse.ArgumentParser, name: str, item: str, help: str) -> None:
    parser.add_argument(name, type=_listed, action="extend", metavar=f"{item},...", help=help)


def add_rules_argument(parser: argparse.ArgumentParser) -> None:
    add_list_argument(parser, "--rules", "RULE", f"only these of: {', '.join(RULES)}")


def _listed(value: str) -> list[str]:
    return [item.strip() for item in value.split(",") if item.strip()]


def opened(name: str) -> AbstractContextManager[BufferedReader]:
    return nullcontext(cast(BufferedReader, sys.stdin.buffer)) if name == "-" else Path(name).open("rb")


def shown(name: str) -> str:
    return "standard input" if name == "-" else name


def blocks_of_lines(name: str, encoding: str) -> Iterator[str]:
    with opened(name) as file:
        yield from lines_in(file, name, encoding)


def lines_in(file: BufferedReader, name: str, encoding: str) -> Iterator[str]:
    """In blocks of whole lines."""
    encoding = known_encoding(encoding)
    try:
        refuse_other_files(head := file.peek(32))
        yield from whole_lines(decoded_blocks(file, encoding_of(head, encoding)))
    except ValueError as error:
        raise ValueError(problem(shown(name), error)) from None
