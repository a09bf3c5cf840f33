"""Pair the sentences of a Northern and a Southern version of a book, or split a corpus of pairs."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import get_args

from hangul_rules.cli.reading import add_encoding_argument, add_format_arguments
from hangul_rules.cli.texts import texts_in
from hangul_rules.corpus.files import read_columns, tsv_row
from hangul_rules.corpus.monolingual import Split
from hangul_rules.documents.files import replacing

EXTRA = "corpus"
Table = Sequence[Sequence[str]]  # its header first


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("north", metavar="NORTH", help="a document; or with --split and no SOUTH, a table of pairs")
    parser.add_argument("south", metavar="SOUTH", nargs="?")
    add_encoding_argument(parser)
    add_format_arguments(parser)
    parser.add_argument("--min-confidence", type=float, default=0, metavar="P", help="leave out the pairs under it")
    parser.add_argument(
        "--split", type=Path, metavar="FOLDER", help="write train.tsv, dev.tsv and test.tsv, which share no sentence"
    )
    parser.add_argument("--held-out", type=float, default=0.1, metavar="SHARE", help="of each (default: %(default)s)")
    parser.add_argument("--seed", type=int, default=1, help="of the split (default: %(default)s)")


def run(args: argparse.Namespace) -> int:
    if not (args.south or args.split):
        raise ValueError("give NORTH and SOUTH, or --split FOLDER and a table of pairs")
    if not 0 <= args.min_confidence <= 1:
        raise ValueError("--min-confidence runs from 0 to 1")
    if not args.south and (args.min_confidence or args.columns or args.format or args.encoding != "utf-8"):
        raise ValueError("a table of pairs is split whole, and must be UTF-8 or UTF-16; leave out the other options")
    if args.split and (taken := [path for path in _paths(args.split).values() if path.exists()]):
        raise ValueError(f"{taken[0]} exists; choose a new folder")
    table = _aligned(args) if args.south else _read(Path(args.north))
    if args.split:
        _split(table, args)
    else:
        sys.stdout.buffer.writelines(map(tsv_row, table))
    return 0


def _aligned(args: argparse.Namespace) -> Table:
    from hangul_rules.corpus.align import align_sentences, sentences_of_book

    books = [
        sentences_of_book("\n".join(text for *_, text in texts_in(name, args))) for name in (args.north, args.south)
    ]
    for name, book in zip((args.north, args.south), books, strict=True):
        if not book:
            raise ValueError(f"{name} has no text")
    north, south = books
    pairs = [(north[i], south[j], chance) for i, j, chance in align_sentences(*books) if chance >= args.min_confidence]
    nk, sk = len(north) - sum(len(nk) for nk, _, _ in pairs), len(south) - sum(len(sk) for _, sk, _ in pairs)
    print(f"{len(pairs):,} pairs. Sentences left over: {nk:,} Northern, {sk:,} Southern.", file=sys.stderr)
    return [("nk", "sk", "confidence"), *((" ".join(nk), " ".join(sk), f"{chance:.3f}") for nk, sk, chance in pairs)]


def _read(path: Path) -> Table:
    header, rows = read_columns(path)
    if not {"nk", "sk"} <= {name.strip().lower() for name in header}:
        raise ValueError(f"{path}: its first line must name the columns nk and sk")
    return [header, *rows]


def _paths(folder: Path) -> dict[Split, Path]:
    return {part: folder / f"{part}.tsv" for part in get_args(Split)}


def _split(table: Table, args: argparse.Namespace) -> None:
    from hangul_rules.corpus.splitting import split_corpus

    header, *rows = table
    paths = _paths(args.split)
    sides = [column for column, name in enumerate(header) if name.strip().lower() in ("nk", "sk")]
    parts = split_corpus([[row[side] for side in sides] for row in rows], args.held_out, args.seed)
    if empty := [part for part in paths if part not in parts]:
        raise ValueError(f"{empty[0]} would be empty: there are too few pairs, or too many share a sentence")
    args.split.mkdir(parents=True, exist_ok=True)
    for part, path in paths.items():
        with replacing(path) as file:
            file.writelines(map(tsv_row, [header, *(row for row, its in zip(rows, parts, strict=True) if its == part)]))
        print(f"{path}: {parts.count(part):,} pairs", file=sys.stderr)
