"""One direction's rules, applied until the text comes to rest.

Each pass decides every open place from the text as the last pass left it. The output is therefore a text that a
pass leaves alone, and converting it again changes nothing.
"""

from functools import cache

import numpy as np

from hangul_rules.engine.cells import PAD, Array, Cells, constant
from hangul_rules.engine.decisions import Decisions
from hangul_rules.engine.index import NO_MATCHES, SETTLED
from hangul_rules.engine.letters import Letters
from hangul_rules.engine.network import Network
from hangul_rules.engine.protect import Protection
from hangul_rules.rules import letter_patterns, spacing
from hangul_rules.rules.fixed_gaps import fixed_gaps
from hangul_rules.rules.pattern import Norm

_DOUBTFUL_GAP = -2.0  # log-odds
_MOST_PASSES = 12  # real sentences rest within five; along a run of one syllable, changes can creep for ever
_WORTH_NARROWING = 400  # cells
_GAP_REASONS = tuple(spacing.REASONS.values())
_NOTHING = np.zeros(0, np.intp)


class Engine:
    def __init__(self, to: Norm, rules: tuple[str, ...]) -> None:
        self._to = to
        self._spacing = "spacing" in rules
        self._movable = constant(to == "nk", np.uint16)  # going North only spaces can go, and going South only come
        self._network = Network(to)
        patterns = letter_patterns(to, rules)
        self._letters = Letters(to, patterns) if patterns else None

    def decide(self, text: str, protection: Protection, with_doubts: bool) -> Decisions:
        cells = Cells.of(text)
        held = protection.lock(text, cells)
        decisions = Decisions(with_doubts)
        if self._spacing:
            self._fix_gaps(text, cells, held, decisions)
        vectors = self._network.read(cells)
        for number in range(1, _MOST_PASSES + 1):
            changed = self._pass(cells, vectors, decisions)
            if not changed:
                break
            if len(cells.offsets) > _WORTH_NARROWING or number == _MOST_PASSES:
                kept = cells.sentences_around(places := np.array(changed))
                cells = cells.only(kept)
                vectors = self._network.read_again(cells, vectors, kept, kept.searchsorted(places))
            else:
                vectors = self._network.read(cells)
        else:
            # Left as written, a restless sentence is left so the next time too.
            decisions.forget(set(cells.offsets[cells.symbols != PAD].tolist()))
        return decisions

    def _fix_gaps(self, text: str, cells: Cells, held: Array, decisions: Decisions) -> None:
        """Set the gaps that a norm fixes, unless `held`. Of the rest, those that can move our way stay free."""
        for offset, wanted, reason in fixed_gaps(text, self._to):
            cell = cells.offsets.searchsorted(offset)
            start = offset - (text[offset - 1] == " ")
            if not held[cell] and text[start:offset] != wanted:
                cells.spaced[cell] = len(wanted)
                decisions[start, offset] = wanted, reason, SETTLED, start, offset
            held[cell] = True
        cells.free_gaps &= (cells.spaced == self._movable) & ~held

    def _pass(self, cells: Cells, vectors: Array, decisions: Decisions) -> list[int]:
        """Decide every open place at once, and return the cells that changed."""
        gaps = self._network.worth_a_look(vectors, cells.free_gaps) if self._spacing else _NOTHING
        matches = self._letters.index.unvetoed(cells) if self._letters else NO_MATCHES
        if not (self._letters and len(matches.sites)):
            return self._move_gaps(cells, gaps, self._network.judge(vectors, gaps), decisions) if len(gaps) else []
        asked = (matches.verdicts != SETTLED).nonzero()[0]
        conditions = self._letters.index.conditions[matches.numbers[asked]]
        scores = self._network.judge(vectors, np.concatenate((matches.sites[asked], gaps)), conditions)
        matches.verdicts[asked] += scores[: len(asked), 0]
        changed = self._letters.swap(cells, matches, decisions)
        return changed + self._move_gaps(cells, gaps, scores[len(asked) :], decisions) if len(gaps) else changed

    def _move_gaps(self, cells: Cells, gaps: Array, scores: Array, decisions: Decisions) -> list[int]:
        bias = self._network.gap_bias
        floor = (_DOUBTFUL_GAP if decisions.with_doubts else 0.0) - bias
        log_odds = scores[:, 0].tolist()
        if max(log_odds) <= floor:
            return []
        reasons = scores[:, 1:].argmax(1).tolist()
        width, replacement = (1, "") if self._to == "nk" else (0, " ")
        offsets, spaced, free, moved = cells.offsets.data, cells.spaced.data, cells.free_gaps.data, []
        for gap, odds, reason in zip(gaps.tolist(), log_odds, reasons, strict=True):
            if odds > floor:
                end = offsets[gap]
                decisions[end - width, end] = replacement, _GAP_REASONS[reason], odds + bias, end - width, end
                if odds > -bias:
                    spaced[gap], free[gap] = 1 - width, False
                    moved.append(gap)
        return moved


@cache
def engine_for(to: Norm, rules: tuple[str, ...]) -> Engine:
    return Engine(to, rules)
