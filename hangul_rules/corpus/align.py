"""Turns a Northern and a Southern version of a book into sentence pairs."""

import re
from collections.abc import Callable, Sequence
from functools import cache
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from scipy import ndimage, sparse
from sklearn.preprocessing import normalize

from hangul_rules.corpus.lattice import Lattice, Match, Scores
from hangul_rules.corpus.likeness import FEATURES, SHAPES, Likeness, weighted
from hangul_rules.corpus.sentences import split_sentences, unwrapped
from hangul_rules.engine.tidy import cleaned
from hangul_rules.tables import read_table

MOST_SENTENCES = 200_000
_WHOLE = 150  # with no more items than this on one side, every pairing is tried
_BLOCK = 4  # items that count as one in the next rougher alignment
_MARGIN = 16  # items on each side of that alignment
_TILE = 48  # rows and columns that are scored at a time
_NEIGHBOURS, _WEAK = 9, 5.5  # on KPC, the median of so many scores is 11 among pairs and 3 elsewhere


class AlignedPair(NamedTuple):
    nk: str
    sk: str
    confidence: float


def align(north: str, south: str) -> list[AlignedPair]:
    """The pairs in order. A sentence that has no counterpart is in none.

    >>> [pair[:2] for pair in align("머리말입니다. 력사를 배웠다.", "역사를 공부했다.")]
    [('력사를 배웠다.', '역사를 공부했다.')]
    """
    nk, sk = sentences_of_book(north), sentences_of_book(south)
    return [AlignedPair(" ".join(nk[i]), " ".join(sk[j]), chance) for i, j, chance in align_sentences(nk, sk)]


def sentences_of_book(text: str) -> list[str]:
    """Without those that have no letter or digit, such as a row of stars."""
    return [sentence for sentence in split_sentences(unwrapped(cleaned(text))) if re.search(r"[^\W_]", sentence)]


def align_sentences(north: Sequence[str], south: Sequence[str]) -> list[tuple[slice, slice, float]]:
    """The Northern and Southern sentences of each pair, and its confidence."""
    if max(len(north), len(south)) > MOST_SENTENCES:
        raise ValueError(f"a book may have {MOST_SENTENCES:,} sentences at most; align it volume by volume")
    if not (north and south):
        return []
    likeness = Likeness(north, south)
    lattice = _lattice(SHAPES, *likeness.counts, lambda *tile: np.tensordot(_weights(), likeness.features(*tile), 1))
    matches = _among_pairs(lattice.best())
    return [
        (match.rows, match.columns, chance) for match, chance in zip(matches, lattice.chances(matches), strict=True)
    ]


def _among_pairs(matches: list[Match]) -> list[Match]:
    """Unrelated stretches, such as two prefaces, also give matches: weak ones, one after another."""
    usual = ndimage.median_filter(np.array([match.score for match in matches]), _NEIGHBOURS, mode="mirror")
    return [match for match, around in zip(matches, usual, strict=True) if max(around, match.score / 2) > _WEAK]


@cache
def _weights() -> Scores:
    weights = dict(read_table("generated/alignment"))
    return np.array([weights[feature] for feature in FEATURES], np.float32)


def _lattice(
    shapes: Sequence[tuple[int, int]], north: Any, south: Any, score: Callable[[range, range], Scores]
) -> Lattice:
    """In a band around a rougher alignment, so that time grows with the length and a missing chapter does no harm."""
    height, width = north.shape[0], south.shape[0]
    rough = _rough(north, south) if min(height, width) > _WHOLE else []
    corners = [(match.rows.start * _BLOCK, match.columns.start * _BLOCK) for match in rough]
    tops, lefts = np.array([(-np.inf, 0), *corners, (np.inf, width)]).T
    lows: list[int] = []
    scores: list[Scores] = []
    for rows in _tiles(0, height + 1):
        before, after = np.searchsorted(tops, [rows.start - _MARGIN, rows.stop + _MARGIN])
        low, high = max(0, int(lefts[before - 1]) - _MARGIN), min(width, int(lefts[after]) + _MARGIN)
        lows += [low] * len(rows)
        tiles = [score(rows, columns) for columns in _tiles(low, high + 1, 10 * _TILE)]
        scores += list(np.concatenate(tiles, axis=2).swapaxes(0, 1))
    return Lattice(shapes, lows, scores)


def _tiles(start: int, stop: int, size: int = _TILE) -> list[range]:
    return [range(*ends) for ends in pairwise([*range(start, stop, size), stop])]


def _rough(north: Any, south: Any) -> list[Match]:
    blocks = _in_blocks(north), _in_blocks(south)
    rows, columns = map(normalize, weighted(*blocks))

    def score(i: range, j: range) -> Scores:
        cosines: Scores = (rows[np.array(i) - 1] @ columns[np.array(j) - 1].T).toarray()
        # Long blocks resemble all others, so only what stands out counts.
        cosines -= np.median(cosines, axis=0)
        cosines -= np.median(cosines, axis=1, keepdims=True)
        cosines -= cosines.std() - 1e-3  # among equals, keep to the diagonal
        return cosines[None]

    return _lattice([(1, 1)], *blocks, score).best()


def _in_blocks(counts: Any) -> Any:
    items = np.arange(counts.shape[0])
    return sparse.csr_array((np.ones(len(items), np.float32), (items // _BLOCK, items))) @ counts
