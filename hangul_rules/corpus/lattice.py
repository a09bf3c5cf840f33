"""All the ways to pair two sequences in order, inside a band. Leaving an item out scores zero."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Scores = NDArray[np.float32]


class Match(NamedTuple):
    rows: slice
    columns: slice
    score: float


class Lattice:
    """Node (i, j) has used i items of one sequence and j of the other.

    `scores[i][s, k]` is that of a match of `shapes[s]` items which ends at node (i, `lows[i]` + k).
    """

    def __init__(self, shapes: Sequence[tuple[int, int]], lows: Sequence[int], scores: Sequence[Scores]) -> None:
        self._heights, self._widths = np.array([(1, 0), *shapes]).T[:, :, None]  # the first step leaves a row out
        self._lows, self._scores = np.array(lows), scores
        self._sizes = np.array([row.shape[1] for row in scores])
        self._starts = np.concatenate([[0], self._sizes.cumsum()])  # the last is a node that nothing reaches

    def best(self) -> list[Match]:
        totals = self._forward(np.maximum)
        matches, row, place = [], len(self._scores) - 1, self._sizes[-1] - 1
        while row:
            origins, scores = self._steps(row)
            arrivals = (totals[origins] + scores)[:, : place + 1]
            step, place = np.unravel_index(arrivals.argmax(), arrivals.shape)
            column = int(self._lows[row] + place)
            top, left = row - int(self._heights[step, 0]), column - int(self._widths[step, 0])
            if step:
                matches.append(Match(slice(top, row), slice(left, column), float(scores[step, place])))
            row, place = top, left - self._lows[top]
        return matches[::-1]

    def chances(self, matches: Sequence[Match]) -> Iterator[float]:
        """The share of all ways that have each match, with the scores as log-odds."""
        before, after = self._forward(np.logaddexp), self._backward()
        for rows, columns, score in matches:
            ways = before[self._node(rows.start, columns.start)] + score + after[self._node(rows.stop, columns.stop)]
            yield min(1.0, float(np.exp(ways - after[0])))

    def _node(self, row: int, column: int) -> int:
        return int(self._starts[row] + column - self._lows[row])

    def _nodes(self, row: int) -> slice:
        return slice(self._starts[row], self._starts[row + 1])

    def _steps(self, row: int) -> tuple[NDArray[np.int64], Scores]:
        """Where each step into each node of a row comes from, and its score."""
        above = np.maximum(row - self._heights, 0)
        places = np.arange(self._sizes[row]) + (self._lows[row] - self._widths - self._lows[above])
        exists = (places >= 0) & (places < self._sizes[above]) & (self._heights <= row)
        scores = np.concatenate([np.zeros((1, self._sizes[row]), np.float32), self._scores[row]])
        return np.where(exists, self._starts[above] + places, self._starts[-1]), scores

    def _forward(self, add: np.ufunc) -> NDArray[np.float64]:
        totals = np.full(self._starts[-1] + 1, -np.inf)
        totals[self._nodes(0)] = 0
        for row in range(1, len(self._scores)):
            origins, scores = self._steps(row)
            totals[self._nodes(row)] = add.accumulate(add.reduce(totals[origins] + scores))
        return totals

    def _backward(self) -> NDArray[np.float64]:
        totals = np.full(self._starts[-1] + 1, -np.inf)
        totals[-2] = 0
        for row in reversed(range(len(self._scores))):
            onward = totals[self._nodes(row)]
            onward[::-1] = np.logaddexp.accumulate(onward[::-1])
            origins, scores = self._steps(row)
            np.logaddexp.at(totals, origins, scores + onward)
        return totals
