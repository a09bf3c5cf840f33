"""The aligner against Gale and Church's, and on a long book."""

import sys
import time
from collections.abc import Iterable
from itertools import count, islice
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from nltk.translate.gale_church import align_blocks

from hangul_rules.benchmark.footprint import measured
from hangul_rules.benchmark.report import Report
from hangul_rules.benchmark.targets import KPC_CUT
from hangul_rules.corpus.align import align_sentences
from hangul_rules.corpus.books import Book, books, distinct
from hangul_rules.corpus.parallel import kpc_pairs

Link = tuple[int, int]
LONG_BOOK = 20_000  # sentences


def accuracy(report: Report) -> None:
    north, south = books(list(distinct(kpc_pairs(report.folder, report.split))), Random(1))
    rows, results = [], []
    for name, aligner in ("hangul-rules", _ours), ("Gale-Church (NLTK)", _gale_church):
        start = time.process_time()
        links = aligner(north, south)
        seconds = time.process_time() - start
        right, wrong, missed = _errors(links, north, south)
        results.append((f1 := 2 * right / (2 * right + wrong + missed), wrong + missed, seconds))
        counts = {"right": right, "wrong": wrong, "missed": missed}
        rows.append({"aligner": name, **counts, "F1": f"{f1:.3f}", "seconds": f"{seconds:.1f}"})
    (f1, errors, seconds), (_, peer_errors, peer_seconds) = results
    report.figures.update(
        {"align": f1, "align errors": errors / max(1, peer_errors), "align speed": peer_seconds / seconds}
    )
    sizes = f"{len(north.sentences):,} and {len(south.sentences):,} sentences"
    report.table(f"KPC ({KPC_CUT}) as two books of {sizes}: links between rows", rows)


def long_book(report: Report) -> None:
    if sys.platform == "win32":
        report.skip("long-book", "Windows has no getrusage")
        return
    pairs, random = list(distinct(kpc_pairs(report.folder, "train"))), Random(1)
    shuffled = (pair for _ in count() for pair in random.sample(pairs, len(pairs)))
    sides = books(list(islice(shuffled, LONG_BOOK)), random)
    with TemporaryDirectory() as folder:
        paths = [Path(folder, name) for name in ("north.txt", "south.txt")]
        for path, book in zip(paths, sides, strict=True):
            path.write_text("\n".join(book.sentences), encoding="utf-8")
        seconds, peak = measured(["align", *map(str, paths)])
    report.figures.update({"long-book seconds": seconds, "long-book memory": peak})
    sizes = " and ".join(f"{len(book.sentences):,}" for book in sides)
    report.table("The align command", [{"sentences": sizes, "seconds": f"{seconds:.1f}", "peak, MB": f"{peak:.0f}"}])


def _ours(north: Book, south: Book) -> list[Link]:
    pairs = align_sentences(north.sentences, south.sentences)
    return [(i, j) for nk, sk, _ in pairs for i in range(nk.start, nk.stop) for j in range(sk.start, sk.stop)]


def _gale_church(north: Book, south: Book) -> list[Link]:
    return list(align_blocks(*([len(sentence) for sentence in book.sentences] for book in (north, south))))


def _errors(links: Iterable[Link], north: Book, south: Book) -> tuple[int, int, int]:
    """Right, wrong and missed links between rows."""
    kept = [{row for rows in book.rows for row in (rows[0], rows[-1])} for book in (north, south)]
    found = {(a, b) for i, j in links for a in kept[0] & set(north.rows[i]) for b in kept[1] & set(south.rows[j])}
    wanted = {(row, row) for row in kept[0] & kept[1]}
    return len(found & wanted), len(found - wanted), len(wanted - found)
