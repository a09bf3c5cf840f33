"""Convert files or standard input, and write the result to standard output."""

import argparse
import codecs
import os
import sys
from pathlib import Path

from hangul_rules import RULES, Converter
from hangul_rules.cli.reading import add_file_arguments, blocks_of_lines, check_encoding, converted
from hangul_rules.glossary import read_glossary, read_keep_list
from hangul_rules.rules.pattern import NORMS


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_file_arguments(parser)
    parser.add_argument("--to", required=True, choices=NORMS, help="nk for the North's norm, sk for the South's")
    add_rules_argument(parser)
    add = parser.add_argument
    add("--keep", type=_listed, action="extend", default=[], metavar="WORD,...", help="words to leave as written")
    add("--keep-file", action="append", default=[], metavar="FILE", help="a list of such words, one to a line")
    add("--keep-names", action="store_true", help="leave Korean personal names as written")
    add(
        "--glossary",
        action="append",
        default=[],
        metavar="FILE",
        help="a TSV or CSV of words and their replacements; a later file wins",
    )
    add("--annotate", action="store_true", help="add a word's equivalent in brackets, and do not replace it")
    add("--neural", action="store_true", help="ask the shipped model where the rules are unsure")
    add("--model", metavar="FOLDER", help="ask this model instead")


def add_rules_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--rules", type=_listed, action="extend", metavar="RULE,...", help=f"only these of: {', '.join(RULES)}"
    )


def _listed(value: str) -> list[str]:
    return [item.strip() for item in value.split(",") if item.strip()]


def run(args: argparse.Namespace) -> int:
    keep = args.keep + [word for path in args.keep_file for word in read_keep_list(path)]
    glossary = {word: other for path in args.glossary for word, other in read_glossary(path, args.to).items()}
    converter = Converter(
        args.to,
        args.rules,
        keep,
        glossary=glossary,
        keep_names=args.keep_names,
        annotate=args.annotate,
        neural=args.model or args.neural,
    )
    check_encoding(args.encoding)
    for name in args.files:
        if name != "-" and Path(name).is_file() and os.path.samestat(Path(name).stat(), os.fstat(sys.stdout.fileno())):
            raise ValueError(f"{name} is also the output; write to another file")
    encoder = codecs.getincrementalencoder(args.encoding)()
    for name in args.files:
        for text in converted(blocks_of_lines(name, args.encoding), converter):
            sys.stdout.buffer.write(encoder.encode(text))
            sys.stdout.buffer.flush()
    return 0
