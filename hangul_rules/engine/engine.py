"""One direction's rules, applied until the text comes to rest.

Each pass decides every open place from the text as the last pass left it. The output is therefore a text that a
pass leaves alone, and converting it again changes nothing.
"""

import math
from collections.abc import Collection
from functools import cache
from typing import NamedTuple

import numpy as np

from hangul_rules.engine.cells import PAD, SYLLABLE, SYLLABLE_OFFSET, Array, Cells
from hangul_rules.engine.index import PatternIndex
from hangul_rules.engine.network import Network
from hangul_rules.engine.protect import Protection
from hangul_rules.rules import LETTER_PATTERNS, spacing
from hangul_rules.rules.homographs import CUE_REACH, homographs
from hangul_rules.rules.pattern import Norm, Reason

SETTLED = math.inf  # the log-odds of a change that the norm leaves no doubt about
CUED = 3.0
# A wrong letter costs more than a missed one, so a change needs more than even odds.
LETTER_MARGIN = 0.0
_DOUBTFUL_LETTER, _DOUBTFUL_GAP = -2.0, -0.7
_MOST_PASSES = 20  # gaps move one way only; this stops a table whose entries undo each other
_WORTH_NARROWING = 400  # cells
_GAP_REASONS = tuple(spacing.REASONS.values())
_NOTHING = np.zeros(0, np.intp)


class Decision(NamedTuple):
    """A syllable or a gap that changes, or, at negative log-odds, nearly did."""

    replacement: str
    reason: Reason
    log_odds: float
    word_start: int
    word_end: int


# By the start and end of the span that they replace, as plain tuples in the order of `Decision`.
Decisions = dict[tuple[int, int], tuple[str, Reason, float, int, int]]


class Engine:
    def __init__(self, to: Norm, rules: Collection[str]) -> None:
        self._to = to
        self._spacing = "spacing" in rules
        self._network = Network(to)
        patterns = [pattern for rule, make in LETTER_PATTERNS.items() if rule in rules for pattern in make(to)]
        self._index = PatternIndex(patterns) if patterns else None
        cued = homographs(to)
        self._homographs = {number: cued[pattern[:2]] for number, pattern in enumerate(patterns) if pattern[:2] in cued}

    def decide(self, text: str, protection: Protection, with_doubts: bool) -> Decisions:
        cells = Cells.of(text)
        protection.lock(text, cells)
        decisions: Decisions = {}
        if self._spacing:
            self._fix_gaps(text, cells, decisions)
        for _ in range(_MOST_PASSES):
            changed = self._pass(cells, decisions, with_doubts)
            if not changed:
                break
            if len(cells.offsets) > _WORTH_NARROWING:
                cells = cells.sentences_around(np.array(changed))
        return decisions

    def _fix_gaps(self, text: str, cells: Cells, decisions: Decisions) -> None:
        for offset, wanted, reason in spacing.fixed_gaps(text, self._to):
            cell = cells.offsets.searchsorted(offset)
            spaced = int(cells.spaced[cell])
            if cells.free_gaps[cell] and spaced != len(wanted):
                cells.spaced[cell] = len(wanted)
                decisions[offset - spaced, offset] = wanted, reason, SETTLED, offset - spaced, offset
            cells.free_gaps[cell] = False

    def _pass(self, cells: Cells, decisions: Decisions, with_doubts: bool) -> list[int]:
        """Decide every open place at once, and return the cells that changed."""
        network = self._network
        vectors = network.read(cells)
        gaps = letters = numbers = conditions = settled = _NOTHING
        if self._spacing:
            movable = (cells.spaced == (self._to == "nk")) & cells.free_gaps
            gaps = network.worth_a_look(vectors, movable.nonzero()[0])
        if self._index:
            letters, numbers, settled = self._index.find(cells)
            conditions = self._index.conditions[numbers]
        all_conditions = np.zeros(len(gaps) + len(letters), np.intp)
        all_conditions[len(gaps) :] = conditions
        scores = network.judge(vectors, np.concatenate((gaps, letters)), all_conditions)

        changed = []
        if len(letters):
            log_odds = np.where(settled, SETTLED, scores[len(gaps) :, 0] - LETTER_MARGIN)
            changed += self._swap_letters(cells, letters, numbers, log_odds, decisions, with_doubts)
        if len(gaps):
            changed += self._move_gaps(cells, gaps, scores[: len(gaps)], decisions, with_doubts)
        return changed

    def _move_gaps(self, cells: Cells, gaps: Array, scores: Array, decisions: Decisions, with_doubts: bool) -> list[int]:
        log_odds = scores[:, 0] + self._network.gap_bias
        noted = (log_odds > (_DOUBTFUL_GAP if with_doubts else 0)).nonzero()[0]
        if not len(noted):
            return []
        gaps, log_odds, reasons = gaps[noted], log_odds[noted], scores[noted, 1:].argmax(1)
        width, replacement = (1, "") if self._to == "nk" else (0, " ")
        for end, odds, reason in zip(cells.offsets[gaps].tolist(), log_odds.tolist(), reasons.tolist(), strict=True):
            decisions[end - width, end] = replacement, _GAP_REASONS[reason], odds, end - width, end
        moved = gaps[log_odds > 0]
        cells.spaced[moved] = len(replacement)
        return moved.tolist()  # type: ignore[no-any-return]

    def _swap_letters(
        self, cells: Cells, sites: Array, numbers: Array, log_odds: Array, decisions: Decisions, with_doubts: bool
    ) -> list[int]:
        assert self._index
        floor = _DOUBTFUL_LETTER if with_doubts else 0
        best: dict[int, tuple[float, int]] = {}
        for site, number, odds in zip(sites.tolist(), numbers.tolist(), log_odds.tolist(), strict=True):
            if number in self._homographs:
                odds = self._by_cues(cells, site, number, odds)
            if odds > floor and (site not in best or odds >= best[site][0]):
                best[site] = odds, number

        changed = []
        symbols, offsets = cells.symbols, cells.offsets
        for site, (odds, number) in best.items():
            source, replacement, _, reason = self._index.patterns[number]
            first = site - self._index.leads[number]
            start = offsets.item(first)
            for place, letter in enumerate(replacement):
                span = start + place, start + place + 1
                if letter == source[place] or not cells.free_letters[first + place]:
                    continue
                if odds > 0:
                    symbols[first + place] = ord(letter) - SYLLABLE_OFFSET
                    changed.append(site)
                if odds > 0 or span not in decisions:
                    decisions[span] = letter, reason, odds, start, start + len(source)
        return changed

    def _by_cues(self, cells: Cells, site: int, number: int, log_odds: float) -> float:
        assert self._index
        first = site - self._index.leads[number]
        after = first + len(self._index.patterns[number][0])
        before_word, after_word = cells.symbols[max(0, first - CUE_REACH) : first], cells.symbols[after : after + CUE_REACH]
        verdict = self._homographs[number].verdict(_text(before_word).rpartition("\n")[2], _text(after_word).partition("\n")[0])
        if verdict is None or (verdict and not cells.opens_word(first)):
            return log_odds
        return max(log_odds, CUED) if verdict else min(log_odds, -CUED)


_CHARACTERS = {PAD: "\n"} | {symbol: "." for symbol in range(PAD + 1, SYLLABLE)}


def _text(symbols: Array) -> str:
    return "".join([_CHARACTERS.get(symbol) or chr(symbol + SYLLABLE_OFFSET) for symbol in symbols.tolist()])


@cache
def engine_for(to: Norm, rules: frozenset[str]) -> Engine:
    return Engine(to, rules)
