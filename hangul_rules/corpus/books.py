"""A Northern and a Southern book made of known pairs, to fit the aligner on and to score it."""

from collections.abc import Iterable, Iterator, Sequence
from random import Random
from typing import NamedTuple

from hangul_rules.corpus.parallel import Pair
from hangul_rules.corpus.sentences import sentence_spans

DROPPED = 0.1


class Book(NamedTuple):
    sentences: list[str]
    rows: list[range]  # the numbers of the pairs that each sentence comes from


def distinct(pairs: Iterable[Pair]) -> Iterator[Pair]:
    """KPC has several Southern rows for one Northern sentence. A book has the first."""
    seen: set[str] = set()
    for pair in pairs:
        if seen.isdisjoint(pair):
            seen.update(pair)
            yield pair


def books(pairs: Sequence[Pair], random: Random) -> tuple[Book, Book]:
    """Each side run together, less a tenth of its rows. A row with no final stop ends its line, as a heading does."""
    north, south = (
        [(row, pair[side]) for row, pair in enumerate(pairs) if random.random() > DROPPED] for side in (0, 1)
    )
    return _book(north), _book(south)


def _book(rows: list[tuple[int, str]]) -> Book:
    text = "".join(text + (" " if text[-1] in ".?!" else "\n") for _, text in rows)
    row_at = [row for row, text in rows for _ in range(len(text) + 1)]
    spans = list(sentence_spans(text))
    return Book(
        [text[start:end] for start, end in spans], [range(row_at[start], row_at[end - 1] + 1) for start, end in spans]
    )
