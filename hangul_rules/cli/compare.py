"""Train a Korean-English model under each tokenizer scheme, and compare them on Southern and Northern input."""

import argparse

from hangul_rules.cli.train import add_recipe_arguments, recipe_and_output

EXTRA = "benchmark"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_recipe_arguments(parser)
    parser.add_argument("--split", choices=("dev", "test"), default="test", help="of the news (default: test)")


def run(args: argparse.Namespace) -> int:
    from hangul_rules.benchmark.english import compare
    from hangul_rules.benchmark.report import Report

    compare(*recipe_and_output(args), Report(args.data, args.split))
    return 0
