"""Measure a masked language model on Northern text: as published, with the rules in front, and adapted."""

import argparse
import sys
from pathlib import Path

from hangul_rules.cli.reading import add_encoding_argument, add_format_arguments
from hangul_rules.cli.texts import texts_in
from hangul_rules.corpus.files import tsv_row
from hangul_rules.corpus.sentences import sentences_of

EXTRA = "train"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="*", metavar="FILE", help="your own Northern documents or records")
    add_encoding_argument(parser)
    add_format_arguments(parser)
    parser.add_argument("--data", type=Path, metavar="FOLDER", help="the corpora, for the journal and the addresses")
    parser.add_argument("--model", metavar="NAME_OR_FOLDER", help="as published (default: KR-BERT)")
    parser.add_argument("--adapted", metavar="FOLDER", help="the same model after `train`")
    parser.add_argument("--sentences", type=int, default=1000, metavar="N", help="drawn from each text (default: 1000)")


def run(args: argparse.Namespace) -> int:
    from hangul_rules.lm.evaluation import held_out_sentences, scores
    from hangul_rules.nmt.recipe import KR_BERT

    if not (args.files or args.data):
        raise ValueError("give files of Northern text, or the corpora with --data")
    if args.sentences < 1:
        raise ValueError("--sentences must be at least 1")
    texts = held_out_sentences(args.data) if args.data else {}
    texts |= {name: list(sentences_of(text for *_, text in texts_in(name, args))) for name in args.files}
    rows = scores(texts, args.model or KR_BERT, args.adapted, args.sentences)
    sys.stdout.buffer.write(tsv_row(["text", "model", "accuracy %", "log-perplexity", "tokens", "unknown %"]))
    for text, model, (accuracy, loss, tokens, unknown) in rows:
        sys.stdout.buffer.write(
            tsv_row([text, model, f"{100 * accuracy:.1f}", f"{loss:.3f}", tokens, f"{100 * unknown:.1f}"])
        )
        sys.stdout.flush()
    return 0
