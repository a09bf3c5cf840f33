"""The small fixed model that chooses where the norm does not.

Each cell sums the vectors of a few hashed n-grams around it. A linear gate on those drops the gaps that plainly
stay, and a three-layer perceptron reads ten cells around each remaining place. The weights are integers, and no sum
outgrows the float that holds it, so a result does not depend on the processor or on what else is in the batch.
"""

from functools import cache

import numpy as np

from hangul_rules.engine.cells import Array, Cells, multipliers, windows
from hangul_rules.rules.pattern import NORMS, Norm
from hangul_rules.tables import DATA

WEIGHTS = DATA / "generated" / "network.npz"
FORMAT_VERSION = 1
ROWS, DIMENSIONS = 1 << 18, 32
BEFORE, WINDOW = 5, 10

# A cell's n-grams, as first and last slot from its own symbol. Odd slots are gaps.
NGRAMS = ((-1, 1), (-2, 0), (-3, 1), (-2, 2), (-4, 2))
_NGRAM_BEFORE, _NGRAM_CELLS = 2, 4
_BLOCK = 512  # places at a time, so that the layers stay in the cache


def _ngram_hashes() -> Array:
    matrix = np.zeros((len(NGRAMS), 2 * _NGRAM_CELLS))
    own = 2 * _NGRAM_BEFORE + 1
    for row, (first, last) in enumerate(NGRAMS):
        matrix[row, own + first : own + last + 1] = multipliers(last - first + 1, 32, seed=100 * (row + 1))
    return matrix


_NGRAM_HASHES = _ngram_hashes()


def ngram_rows(cells: Cells) -> Array:
    """The table row of each n-gram of each cell, from the third cell to the last but one."""
    hashes = _NGRAM_HASHES @ windows(cells.slots, _NGRAM_CELLS).T.astype(np.float64, order="C")
    rows: Array = hashes.astype(np.intp)
    rows >>= 8  # the lowest bits repeat the regular pattern of the syllable block
    rows &= ROWS - 1
    return rows


def gate_channel(to: Norm) -> int:
    """The first of three dimensions that add up to a gap's gate: one each from the cells around it."""
    return 3 * NORMS.index(to)


def window_starts(sites: Array) -> Array:
    return sites - (BEFORE + _NGRAM_BEFORE)


@cache
def _stored() -> dict[str, Array]:
    with np.load(WEIGHTS) as file:
        if file["version"] != FORMAT_VERSION:
            raise ValueError(f"{WEIGHTS} has format {file['version']}, not {FORMAT_VERSION}; reinstall hangul-rules")
        return dict(file)


class Network:
    def __init__(self, to: Norm) -> None:
        self._table = _stored()["table"]
        own = {name.removeprefix(f"{to}_"): array for name, array in _stored().items()}
        self._first, self._conditions = own["first"].astype(np.float32), own["conditions"].astype(np.float32)
        self._second, self._second_bias = own["second"].astype(np.float64), own["second_bias"].astype(np.float64)
        self._last, self._last_bias = own["last"].astype(np.float64), own["last_bias"].astype(np.float64)
        self._scale = float(own["scale"])
        self.gap_bias = float(own["gap_bias"])
        self._gate_threshold = int(own["gate_threshold"])
        self._channel = gate_channel(to)

    def read(self, cells: Cells) -> Array:
        """A vector for each cell that `ngram_rows` covers."""
        vectors: Array = np.add.reduce(self._table.take(ngram_rows(cells), 0), 0, np.int8)
        return vectors

    def worth_a_look(self, vectors: Array, gaps: Array) -> Array:
        """The gaps that pass the gate."""
        channel = self._channel
        gate = np.add(vectors[:-2, channel], vectors[1:-1, channel + 1], dtype=np.int16) + vectors[2:, channel + 2]
        passing: Array = gaps[gate.take(gaps - (_NGRAM_BEFORE + 1)) > self._gate_threshold]
        return passing

    def judge(self, vectors: Array, sites: Array, conditions: Array) -> Array:
        """A row for each place: the log-odds that it changes, then a score for each reason for a gap."""
        contexts, starts = windows(vectors, WINDOW), window_starts(sites)
        scores = np.empty((len(sites), len(self._last_bias)))
        for first in range(0, len(sites), _BLOCK):
            block = slice(first, first + _BLOCK)
            hidden = contexts[starts[block]].astype(np.float32) @ self._first
            hidden += self._conditions.take(conditions[block], 0)
            deeper = np.maximum(hidden, 0, dtype=np.float64) @ self._second
            deeper += self._second_bias
            np.matmul(np.maximum(deeper, 0, out=deeper), self._last, out=scores[block])
        scores += self._last_bias
        scores *= self._scale
        return scores
