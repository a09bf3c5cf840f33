"""Rebuild `hangul_rules/data/generated` from the corpora and dictionaries."""

import argparse
from pathlib import Path

from hangul_rules.rebuild.aligner import write_aligner
from hangul_rules.rebuild.pipeline import Pipeline
from hangul_rules.rebuild.sentiment import write_sentiment

_ALONE = {"aligner": write_aligner, "sentiment": write_sentiment}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m hangul_rules.rebuild", description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that docs/data.md describes")
    parser.add_argument(
        "--work", type=Path, default=Path(".cache"), help="keeps each finished stage (default: %(default)s)"
    )
    parser.add_argument("--steps", type=int, default=60_000, help="training steps (default: %(default)s)")
    parser.add_argument("--tables-only", action="store_true", help="keep the present network and detector")
    parser.add_argument("--pairs", action="store_true", help="only write the translation model's data, into labelled/")
    parser.add_argument("--only", choices=_ALONE, help="only fit this")
    args = parser.parse_args()
    if args.only:
        _ALONE[args.only](args.data)
        raise SystemExit
    pipeline = Pipeline(args.data, args.work)
    if args.pairs:
        pipeline.write_pairs()
        raise SystemExit
    pipeline.settle_tables()
    if not args.tables_only:
        pipeline.train(args.steps)
    pipeline.write_vocabulary()
    if not args.tables_only:
        pipeline.fit_detector()
        for write in _ALONE.values():
            write(args.data)
