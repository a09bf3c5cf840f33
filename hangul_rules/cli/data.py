"""Download the public corpora that the benchmark reads."""

import argparse
from pathlib import Path

EXTRA = "corpus"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--folder", type=Path, help="where to put them (default: the user's cache)")


def run(args: argparse.Namespace) -> int:
    from hangul_rules.corpus.download import default_folder, download
    from hangul_rules.corpus.sources import SOURCES

    folder = args.folder or default_folder()
    for source in SOURCES:
        status = "downloaded" if download(source, folder) else "up to date"
        for name in source.checksums:
            print(f"{status}  {folder / name}")
    return 0
