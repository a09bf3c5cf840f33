"""The small fixed model that chooses where the norm does not.

Each cell sums the vectors of a few hashed n-grams around it. A linear gate on those drops the gaps that plainly
stay, and a three-layer perceptron reads ten cells around each remaining place. The weights are integers, and no sum
outgrows the float that holds it, so a result does not depend on the processor or on what else is in the batch.
"""

from functools import cache

import numpy as np

from hangul_rules.engine.cells import Array, Cells, constant, multipliers, windows
from hangul_rules.rules.pattern import NORMS, Norm
from hangul_rules.tables import DATA

WEIGHTS = DATA / "generated" / "network.npz"
FORMAT_VERSION = 1
ROWS, DIMENSIONS = 1 << 18, 32
BEFORE, WINDOW = 5, 10

# A cell's n-grams, as first and last slot from its own symbol. Odd slots are gaps.
NGRAMS = ((-1, 1), (-2, 0), (-3, 1), (-2, 2), (-4, 2))
_NGRAM_BEFORE, _NGRAM_CELLS = 2, 4
_ALL = slice(None)
_GATE_SUM = np.ones(3, np.float32)
_ROW_MASK = constant(ROWS - 1)
_WINDOW_LEAD, _GATE_LEAD = constant(BEFORE + _NGRAM_BEFORE), constant(_NGRAM_BEFORE + 1)
_ONE_THREAD = 500_000  # the most multiplications that OpenBLAS does without starting threads
_BLOCK = 480  # places at a time, so that the layers stay in the cache


def _ngram_hashes() -> Array:
    matrix = np.zeros((len(NGRAMS), 2 * _NGRAM_CELLS))
    own = 2 * _NGRAM_BEFORE + 1
    for row, (first, last) in enumerate(NGRAMS):
        matrix[row, own + first : own + last + 1] = multipliers(last - first + 1, 32, seed=100 * (row + 1))
    return matrix.T.copy() / 256  # drops the lowest bits, which repeat the regular pattern of the syllable block


_NGRAM_HASHES = _ngram_hashes()


def matrix_product(rows: Array, weights: Array) -> Array:
    """A matrix product in parts too small for threads, which gain nothing here and stall on a busy machine."""
    if len(rows) * weights.size <= _ONE_THREAD:
        return rows.dot(weights)  # type: ignore[no-any-return]
    part = _ONE_THREAD // weights.size
    rows, whole = rows.astype(weights.dtype, copy=False), len(rows) // part * part
    parts = rows[:whole].reshape(-1, part, len(weights)) @ weights
    return np.concatenate((parts.reshape(whole, -1), rows[whole:].dot(weights)))


def ngram_rows(cells: Cells, only: Array | slice = _ALL) -> Array:
    """The table row of each n-gram of each cell, from the third cell to the last but one."""
    hashes = matrix_product(windows(cells.slots, _NGRAM_CELLS)[only], _NGRAM_HASHES)
    rows: Array = hashes.T.astype(np.intp, order="C")
    rows &= _ROW_MASK
    return rows


def gate_channel(to: Norm) -> int:
    """The first of three dimensions that add up to a gap's gate: one each from the cells around it."""
    return 3 * NORMS.index(to)


def window_starts(sites: Array) -> Array:
    starts: Array = sites - _WINDOW_LEAD
    return starts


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
        self._first = own["first"].astype(np.float32)
        self._second, self._last = own["second"].astype(np.float64), own["last"].astype(np.float64)
        self._first_floor = -own["conditions"][0].astype(np.float32)
        self._conditions = own["conditions"].astype(np.float32) + self._first_floor
        self._second_floor = self._first_floor @ self._second - own["second_bias"]
        self._last_bias = own["last_bias"] - self._second_floor @ self._last
        self._scale = own["scale"]
        self.gap_bias = float(own["gap_bias"])
        self._gate_threshold = own["gate_threshold"].astype(np.float32)
        self._channel = gate_channel(to)

    def read(self, cells: Cells, only: Array | slice = _ALL) -> Array:
        """A vector for each cell that `ngram_rows` covers."""
        vectors: Array = np.add.reduce(self._table.take(ngram_rows(cells, only), 0), 0, np.int8)
        return vectors

    def read_again(self, cells: Cells, vectors: Array, kept: Array, changed: Array) -> Array:
        """The same for the cells `kept` from those that gave `vectors`, of which only a few have `changed`."""
        last = _NGRAM_CELLS - 1  # a vector goes with the last cell that it reads
        vectors = vectors.take(kept[last:] - last, 0)
        stale = (changed[:, None] - np.arange(_NGRAM_CELLS)).ravel()
        vectors[stale] = self.read(cells, stale)
        return vectors

    def worth_a_look(self, vectors: Array, movable: Array) -> Array:
        """The cells whose gap can move and passes the gate."""
        diagonals = np.ndarray((3, len(vectors) - 2), np.int8, vectors, self._channel, (DIMENSIONS + 1, DIMENSIONS))
        passing = _GATE_SUM.dot(diagonals) > self._gate_threshold
        gaps: Array = (passing & movable[_NGRAM_BEFORE + 1 : -2]).nonzero()[0] + _GATE_LEAD
        return gaps

    def judge(self, vectors: Array, sites: Array, conditions: Array | None = None) -> Array:
        """A row for each place: the log-odds that it changes, then a score for each reason for a gap.

        The first places are letters, one for each condition. The rest are gaps.
        """
        if len(sites) > _BLOCK:
            blocks = (slice(first, first + _BLOCK) for first in range(0, len(sites), _BLOCK))
            parts = ((sites[block], None if conditions is None else conditions[block]) for block in blocks)
            return np.concatenate([self.judge(vectors, *part) for part in parts])
        hidden = matrix_product(windows(vectors, WINDOW)[window_starts(sites)], self._first)
        if conditions is not None:
            hidden[: len(conditions)] += self._conditions.take(conditions, 0)
        # max(x + bias, 0) is max(x, -bias) + bias, and the next layer's bias has taken in the rest.
        deeper = matrix_product(np.maximum(hidden, self._first_floor, out=hidden), self._second)
        scores: Array = np.maximum(deeper, self._second_floor, out=deeper).dot(self._last)
        scores += self._last_bias
        scores *= self._scale
        return scores
