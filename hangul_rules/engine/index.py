"""Looks up every letter pattern at every cell at once.

A pattern is filed under the first syllable that it changes, with up to `REACH` syllables on each side. For each
cell that could be such a syllable, all stretches around it are hashed by one product and looked up together.
"""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from hangul_rules.engine.cells import SYLLABLE, SYMBOL_COUNT, SYMBOLS, Array, Cells, constant, multipliers, windows
from hangul_rules.engine.network import matrix_product
from hangul_rules.rules import LETTER_REASONS
from hangul_rules.rules.pattern import Pattern, Standing

REACH = 3
SHAPES = list(product(range(REACH + 1), repeat=2))  # syllables before and after the one that changes
STANDINGS = list(Standing)
CONDITION_SHAPE = (len(LETTER_REASONS), len(STANDINGS), len(SHAPES))

# A verdict is added to the network's log-odds.
SETTLED, OPEN, VETOED, _NO_MATCH = 1e6, 0.0, -1e6, -1.0
_LIKELY = 2.0  # an everyday word that opens a word is seldom there by chance
# At the start of a word, and inside one.
_VERDICTS = {
    Standing.ALWAYS: (SETTLED, SETTLED),
    Standing.SURE: (SETTLED, OPEN),
    Standing.COMMON: (_LIKELY, OPEN),
    Standing.INITIAL: (OPEN, _NO_MATCH),
    Standing.NEVER: (VETOED, _NO_MATCH),
}

_WIDTH = 2 * REACH + 1
_FACTORS = multipliers(2 * _WIDTH, 35, seed=1)  # small enough for a float to hold the sums exactly
_PAIR_BITS, _FILTER_BITS = 18, 20
_SHAPE_COUNT = constant(len(SHAPES))
_PAIR_FACTORS = [constant(factor, np.uint32) for factor in multipliers(2, 32, seed=50)]
_PAIR_SHIFT = constant(32 - _PAIR_BITS, np.uint32)
_FILTER_MASK = constant((1 << _FILTER_BITS) - 1)
_REACH = constant(REACH)
_WORTH_SIFTING = 150  # cells


class Matches(NamedTuple):
    sites: Array  # the cell that would change
    numbers: Array  # of the pattern
    verdicts: Array  # what its standing says there

    def only(self, wanted: Array) -> "Matches":
        return Matches(self.sites[wanted], self.numbers[wanted], self.verdicts[wanted])


NO_MATCHES = Matches(np.zeros(0, np.intp), np.zeros(0, np.intp), np.zeros(0))


def _stretch_hashes() -> Array:
    """A column for each shape. Gaps inside the stretch count, so that no pattern matches across a space."""
    matrix = np.zeros((2 * _WIDTH, len(SHAPES)))
    for column, (before, after) in enumerate(SHAPES):
        inside = slice(2 * (REACH - before) + 1, 2 * (REACH + after + 1))
        matrix[inside, column] = _FACTORS[inside]
    return matrix


_STRETCHES = _stretch_hashes()


def _pair_hashes(first_symbols: Array, second_cells: Array) -> Array:
    """A cell is its two slots read as one number, so a space between the two gives another hash."""
    hashes: Array = (second_cells + first_symbols * _PAIR_FACTORS[0]) * _PAIR_FACTORS[1] >> _PAIR_SHIFT
    return hashes


def _unspaced(symbols: Array) -> Array:
    return np.stack([np.zeros_like(symbols), symbols], 1).astype(np.uint16).view(np.uint32)[:, 0]


def _symbol_rows(words: Sequence[str]) -> Array:
    """A row for each word, with zeros for `REACH` places before it and enough after it."""
    codes = np.array(words).view(np.uint32).reshape(len(words), -1)
    return np.pad(SYMBOLS[codes] * (codes != 0), ((0, 0), (REACH, REACH)))


class PatternIndex:
    """Patterns by number. Where two have the same source and change the same syllable, the later one counts."""

    def __init__(self, patterns: Sequence[Pattern]) -> None:
        self.patterns = patterns
        sources, replacements, names, reasons = zip(*patterns, strict=True)
        source_rows, replacement_rows = _symbol_rows(sources), _symbol_rows(replacements)
        self.leads = (source_rows != replacement_rows).argmax(1) - REACH  # syllables before the first change
        stretches = np.take_along_axis(source_rows, self.leads[:, None] + np.arange(_WIDTH), 1)
        self.new_symbols = replacement_rows[np.arange(len(patterns)), self.leads + REACH]

        before, after = self.leads, np.count_nonzero(stretches[:, REACH + 1 :], 1)
        standings = np.array([*map({s.value: n for n, s in enumerate(STANDINGS)}.__getitem__, names)])
        reason_numbers = np.array([*map({r: n for n, r in enumerate(LETTER_REASONS)}.__getitem__, reasons)])
        shapes = before * (REACH + 1) + after
        # Condition 0 is a gap.
        self.conditions = 1 + np.ravel_multi_index((reason_numbers, standings, shapes), CONDITION_SHAPE)
        verdicts = np.array([_VERDICTS.get(standing, (OPEN, OPEN)) for standing in STANDINGS])[standings]
        # Its word may start further back than a pattern reaches, and so long a match is no accident.
        verdicts[(standings == STANDINGS.index(Standing.NEVER)) & (before == REACH)] = VETOED
        self._verdicts = verdicts[:, ::-1].copy()  # by whether the match opens a word

        keys = stretches @ _FACTORS[1::2].astype(np.intp)
        sorted_keys, from_the_end = np.unique(keys[::-1], return_index=True)
        # One more key, above all others, gives every search a place to land.
        self._keys = np.append(sorted_keys, 2**62)
        self._numbers = np.append(len(keys) - 1 - from_the_end, 0)
        self._maybe_key = np.zeros(1 << _FILTER_BITS, bool)
        self._maybe_key[keys & _FILTER_MASK] = True

        # Which pairs of neighbours a pattern could start from, by which of the two would change.
        previous, own, following = (stretches[:, REACH + step].astype(np.uint32) for step in (-1, 0, 1))
        self._maybe_pair = np.zeros((1 << _PAIR_BITS, 2), bool)
        self._maybe_pair[_pair_hashes(previous, _unspaced(own))[before > 0], 1] = True
        self._maybe_pair[_pair_hashes(own, _unspaced(following))[before == 0], 0] = True
        # A pattern of one syllable matches anywhere (0) or where a word opens (1). Other syllables do not (2).
        self._alone = np.full(SYMBOL_COUNT, 2, np.uint16)
        self._alone[own[shapes == 0]] = standings[shapes == 0] == STANDINGS.index(Standing.INITIAL)

    def find(self, cells: Cells) -> Matches:
        sites = (self._sifted(cells) if len(cells.offsets) > _WORTH_SIFTING else cells.free_letters).nonzero()[0]
        keys = matrix_product(windows(cells.slots, _WIDTH)[sites - _REACH], _STRETCHES).astype(np.intp).ravel()
        likely = self._maybe_key.take(keys & _FILTER_MASK).nonzero()[0]
        keys = keys[likely]
        places = self._keys.searchsorted(keys)
        found = (self._keys[places] == keys).nonzero()[0]
        if not len(found):
            return NO_MATCHES
        sites, numbers = sites[likely[found] // _SHAPE_COUNT], self._numbers[places[found]]
        verdicts = self._verdicts[numbers, cells.opens_word(sites - self.leads[numbers])]
        return Matches(sites, numbers, verdicts).only(verdicts != _NO_MATCH)

    def unvetoed(self, cells: Cells) -> Matches:
        """The matches at the cells that no pattern vetoes."""
        found = self.find(cells)
        if not len(found.sites) or not len(vetoes := found.sites[found.verdicts == VETOED]):
            return found
        is_open = np.ones(len(cells.offsets), bool)
        is_open[vetoes] = False
        return found.only(is_open[found.sites])

    def _sifted(self, cells: Cells) -> Array:
        """Whether each cell could change, going by its two neighbours."""
        symbols = cells.symbols
        pairs = self._maybe_pair.take(
            _pair_hashes(symbols[:-1].astype(np.uint32), cells.slots.view(np.uint32)[1:, 0]), 0
        )
        may_open = cells.spaced[1:-1] | (symbols[:-2] < SYLLABLE)
        possible = cells.free_letters.copy()
        possible[1:-1] &= (may_open >= self._alone.take(symbols[1:-1])) | pairs[1:, 0] | pairs[:-1, 1]
        return possible
