"""Measure accuracy and speed beside the peers, and against the project's targets."""

import argparse
from pathlib import Path

from hangul_rules.benchmark import SECTIONS, USUAL

EXTRA = "benchmark"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--data", type=Path, metavar="FOLDER", help="the corpora (default: where `data` puts them)")
    parser.add_argument("--split", choices=("dev", "test"), default="test", help="tune on dev only (default: test)")
    parser.add_argument("--only", nargs="+", choices=SECTIONS, default=USUAL, metavar="SECTION", help="%(choices)s")
    parser.add_argument("--cases", type=Path, metavar="FILE", help="a TSV of cases: to, rules, input, expected")
    parser.add_argument("--classifier", metavar="FOLDER", help="a fine-tuned BERT to add to the sentiment section")


def run(args: argparse.Namespace) -> int:
    from hangul_rules.benchmark.report import Report
    from hangul_rules.benchmark.runner import run_sections
    from hangul_rules.corpus.download import default_folder

    if args.data and not args.data.is_dir():
        raise ValueError(f"--data: {args.data} is not a folder")
    if args.cases and not args.cases.is_file():
        raise ValueError(f"--cases: {args.cases} is not a file")
    run_sections(args.only, Report(args.data or default_folder(), args.split, args.cases, args.classifier))
    return 0
