"""Looks up every letter pattern at every cell at once.

A pattern is filed under the first syllable that it changes, with up to `REACH` syllables on each side. For each
cell that could be such a syllable, all stretches around it are hashed by one product and looked up together.
"""

from collections.abc import Sequence
from itertools import product

import numpy as np

from hangul_rules.engine.cells import SYMBOL_COUNT, SYMBOLS, Array, Cells, multipliers, windows
from hangul_rules.rules import LETTER_REASONS
from hangul_rules.rules.pattern import Pattern, Standing

REACH = 3
SHAPES = list(product(range(REACH + 1), repeat=2))  # syllables before and after the one that changes
STANDINGS = list(Standing)
CONDITION_SHAPE = (len(LETTER_REASONS), len(STANDINGS), len(SHAPES))

_WIDTH = 2 * REACH + 1
_FACTORS = multipliers(2 * _WIDTH, 64, seed=1)
_FILTER_BITS = 20
_FILTER_SHIFT = np.uint64(64 - _FILTER_BITS)


def _stretch_hashes() -> Array:
    """A column for each shape. Gaps inside the stretch count, so that no pattern matches across a space."""
    matrix = np.zeros((2 * _WIDTH, len(SHAPES)), np.uint64)
    for column, (before, after) in enumerate(SHAPES):
        inside = slice(2 * (REACH - before) + 1, 2 * (REACH + after + 1))
        matrix[inside, column] = _FACTORS[inside]
    return matrix


_STRETCHES = _stretch_hashes()


def _symbol_rows(words: Sequence[str]) -> Array:
    """A row for each word, with zeros for `REACH` places before it and enough after it."""
    codes = np.array(words).view(np.uint32).reshape(len(words), -1)
    return np.pad(SYMBOLS[codes] * (codes != 0), ((0, 0), (REACH, REACH)))


class PatternIndex:
    """Patterns by number. Where two have the same source and change the same syllable, the later one counts."""

    def __init__(self, patterns: Sequence[Pattern]) -> None:
        self.patterns = patterns
        sources, replacements, standings, reasons = zip(*patterns, strict=True)
        source_rows, replacement_rows = _symbol_rows(sources), _symbol_rows(replacements)
        self.leads = (source_rows != replacement_rows).argmax(1) - REACH  # syllables before the first change
        stretches = np.take_along_axis(source_rows, self.leads[:, None] + np.arange(_WIDTH), 1)
        self.new_symbols = replacement_rows[np.arange(len(patterns)), self.leads + REACH]

        before, after = np.count_nonzero(stretches[:, :REACH], 1), np.count_nonzero(stretches[:, REACH + 1 :], 1)
        self.standings = np.array([*map({s.value: n for n, s in enumerate(STANDINGS)}.__getitem__, standings)])
        reason_numbers = np.array([*map({r: n for n, r in enumerate(LETTER_REASONS)}.__getitem__, reasons)])
        shapes = before * (REACH + 1) + after
        # Condition 0 is a gap.
        self.conditions = 1 + np.ravel_multi_index((reason_numbers, self.standings, shapes), CONDITION_SHAPE)
        self._before = before
        self._only_opening = self.having(Standing.INITIAL)
        self._always, self._sure = self.having(Standing.ALWAYS), self.having(Standing.SURE)

        keys = stretches.astype(np.uint64) @ _FACTORS[1::2]
        self._numbers = keys.argsort(kind="stable")
        self._keys = keys[self._numbers]
        self._maybe_key = np.zeros(1 << _FILTER_BITS, bool)
        self._maybe_key[keys >> _FILTER_SHIFT] = True
        self._changeable = np.zeros(SYMBOL_COUNT, bool)
        self._changeable[stretches[:, REACH]] = True

    def having(self, standing: Standing) -> Array:
        matching: Array = self.standings == STANDINGS.index(standing)
        return matching

    def find(self, cells: Cells) -> tuple[Array, Array, Array]:
        """For each match: the cell that would change, the pattern's number, and whether that settles it."""
        sites = (self._changeable.take(cells.symbols) & cells.free_letters).nonzero()[0]
        keys = (windows(cells.slots, _WIDTH)[sites - REACH] @ _STRETCHES).ravel()
        likely = self._maybe_key.take((keys >> _FILTER_SHIFT).view(np.int64)).nonzero()[0]
        keys = keys[likely]
        places = self._keys.searchsorted(keys, "right") - 1
        sites, numbers = sites[likely // len(SHAPES)], self._numbers[places]
        opening = cells.opens_word(sites - self._before[numbers])
        found = (self._keys[places] == keys) & (opening >= self._only_opening[numbers])
        settled = self._always[numbers] | (self._sure[numbers] & opening)
        return sites[found], numbers[found], settled[found]
