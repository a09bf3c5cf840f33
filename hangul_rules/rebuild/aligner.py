"""Fits the aligner's weights as a conditional random field, on short books made of KPC's training pairs."""

from pathlib import Path
from random import Random

import numpy as np
import torch
from torch import Tensor

from hangul_rules.corpus.books import Book, books, distinct
from hangul_rules.corpus.likeness import FEATURES, SHAPES, Likeness
from hangul_rules.corpus.parallel import kpc_pairs
from hangul_rules.rebuild.word_tables import write_rows

_ROWS, _NODES = 8, 13  # pairs in a chapter, and one more than its most sentences
_NEVER = -1e4
_LOOSE_END = -0.7  # for leaving out a sentence of a real pair: one side often adds a remark


def write_aligner(folder: Path) -> None:
    north, south = books(list(distinct(kpc_pairs(folder, "train"))), Random(1))
    likeness = Likeness(north.sentences, south.sentences)
    found = (_chapter(likeness, north, south, first) for first in range(0, north.rows[-1].stop, _ROWS))
    features, exists, right, *gaps = (torch.tensor(np.array(part)) for part in zip(*filter(None, found), strict=True))
    weights = torch.zeros(len(FEATURES), requires_grad=True)
    optimizer = torch.optim.LBFGS([weights], max_iter=300, line_search_fn="strong_wolfe")

    def loss() -> float:
        optimizer.zero_grad()
        scores = torch.einsum("f,cfsij->sijc", weights, features)
        every = _all_ways(scores + exists.permute(1, 2, 3, 0), *map(torch.zeros_like, gaps))
        total = (every - _all_ways(scores + right.permute(1, 2, 3, 0), *gaps)).mean()
        total.backward()
        return total.item()

    optimizer.step(loss)
    rows = ((name, f"{weight:.3f}") for name, weight in zip(FEATURES, weights.tolist(), strict=True))
    write_rows("alignment", "a feature, and its log-odds that sentences are a pair", rows)


def _chapter(likeness: Likeness, north: Book, south: Book, first: int) -> tuple[np.ndarray, ...] | None:
    """Features, what rules out the matches that do not exist and the wrong ones, and each side's cost of a gap."""
    sides = [[n for n, rows in enumerate(book.rows) if 0 <= rows.start - first < _ROWS] for book in (north, south)]
    if not all(0 < len(side) < _NODES for side in sides):
        return None
    nk, sk = ([book.rows[n].start for n in side] for book, side in zip((north, south), sides, strict=True))
    exists, right = np.full((2, len(SHAPES), _NODES, _NODES), _NEVER, np.float32)
    features = np.zeros((len(FEATURES), *exists.shape), np.float32)
    features[..., : len(nk) + 1, : len(sk) + 1] = likeness.features(*(range(s[0], s[-1] + 2) for s in sides))
    for shape, (height, width) in enumerate(SHAPES):
        for i in range(height, len(nk) + 1):
            for j in range(width, len(sk) + 1):
                exists[shape, i, j] = 0
                right[shape, i, j] = _NEVER * (len({*nk[i - height : i], *sk[j - width : j]}) > 1)
    gaps = np.zeros((2, _NODES), np.float32)
    gaps[0, 1 : len(nk) + 1], gaps[1, 1 : len(sk) + 1] = np.isin(nk, sk), np.isin(sk, nk)
    return features, exists, right, *(gaps * _LOOSE_END)


def _all_ways(scores: Tensor, northern_gaps: Tensor, southern_gaps: Tensor) -> Tensor:
    """`Lattice`'s sum, for all the chapters at once and with gradients."""
    skipped = southern_gaps.T.cumsum(0)
    totals = [skipped]
    for i in range(1, _NODES):
        steps = [totals[-1] + northern_gaps[:, i]] + [
            totals[i - height].roll(width, 0) + scores[shape, i]
            for shape, (height, width) in enumerate(SHAPES)
            if height <= i
        ]
        totals.append((torch.stack(steps).logsumexp(0) - skipped).logcumsumexp(0) + skipped)
    return totals[-1][-1]
