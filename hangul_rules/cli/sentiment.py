"""Label each Northern sentence positive, negative or unsure, or show the trend over dated documents."""

import argparse
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from importlib import import_module
from itertools import tee
from pathlib import Path

from hangul_rules.cli.reading import add_file_arguments, add_format_arguments, shown
from hangul_rules.cli.texts import texts_in
from hangul_rules.corpus.files import tsv_row
from hangul_rules.corpus.records import Text
from hangul_rules.corpus.sentences import split_sentences
from hangul_rules.documents.files import replacing
from hangul_rules.extras import needs_extra
from hangul_rules.lm.sentiment import sentiments
from hangul_rules.lm.trend import PERIODS, Counts, by_period, plot

_COUNTED = ("positive", "negative", "unsure")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_file_arguments(parser, "documents, or JSON Lines of records")
    add_format_arguments(parser)
    parser.add_argument(
        "--model", type=Path, metavar="FOLDER", help="a fine-tuned BERT (default: the shipped classifier)"
    )
    parser.add_argument("--trend", action="store_true", help="write the counts for each period, and not the sentences")
    parser.add_argument("--plot", type=Path, metavar="FILE", help="as --trend, and draw it as .png, .svg or .pdf")
    parser.add_argument("--by", choices=PERIODS, help="the trend's period (default: by the dates)")


def run(args: argparse.Namespace) -> int:
    is_trend = args.trend or args.plot or args.by
    if args.plot:
        with needs_extra("corpus"):
            import_module("matplotlib")  # before the work, and not after it
        if args.plot.suffix.lower() not in (".png", ".svg", ".pdf"):
            raise ValueError("--plot needs a name that ends in .png, .svg or .pdf")
        if not args.plot.parent.is_dir():
            raise ValueError(f"--plot: there is no folder {args.plot.parent}")
    places, again = tee(_sentences(args, needs_dates=bool(is_trend)))
    labelled = zip(places, sentiments((sentence for _, sentence in again), args.model), strict=True)
    if not is_trend:
        sys.stdout.buffer.write(tsv_row(["label", "confidence", "sentence", "document", "date"]))
        for (document, sentence), (label, confidence) in labelled:
            sys.stdout.buffer.write(tsv_row([label, f"{confidence:.3f}", sentence, document.id, document.date]))
        return 0
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for (document, _), (label, _) in labelled:
        counts[document.date][label] += 1
    if not counts:
        raise ValueError("there are no sentences to show a trend of")
    _show(by_period(counts, args.by), args.plot)
    return 0


def _sentences(args: argparse.Namespace, needs_dates: bool) -> Iterator[tuple[Text, str]]:
    for name in args.files:
        for document in texts_in(name, args):
            if needs_dates and not document.date:
                raise ValueError(
                    f"{shown(name)}: the document {document.id!r} has no date; give a JSON record a date or year "
                    "field, or start a file's name with it, as in 2024-04-01.txt"
                )
            yield from ((document, sentence) for sentence in split_sentences(document.text))


def _show(counts: Counts, picture: Path | None) -> None:
    rows = ([period, *(found[label] for label in _COUNTED)] for period, found in counts.items())
    sys.stdout.buffer.writelines([tsv_row(["period", *_COUNTED]), *map(tsv_row, rows)])
    if picture:
        with replacing(picture) as file:
            plot(counts, file, picture.suffix[1:].lower())
