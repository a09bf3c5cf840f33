"""Turns the judged matches of letter patterns into swapped syllables."""

from collections.abc import Sequence

import numpy as np

from hangul_rules.engine.cells import DIGIT, PAD, SYLLABLE, SYLLABLE_OFFSET, SYMBOL_COUNT, Cells
from hangul_rules.engine.decisions import Decisions
from hangul_rules.engine.index import Matches, PatternIndex
from hangul_rules.rules.homographs import CUE_REACH, homographs
from hangul_rules.rules.pattern import Norm, Pattern, Standing

# All in log-odds.
_CUED, _UNCUED, _RULED_OUT = 3.0, -0.5, -50.0
_RELUCTANCE = 2.0  # to change a homograph that usually stays
_DOUBTFUL = -2.5
_HOPELESS = -8.0  # a lone syllable this unlikely is part of some other word, whatever the cues
# A character for each symbol, as the cues spell it.
_CHARACTERS = np.arange(SYLLABLE_OFFSET, SYLLABLE_OFFSET + SYMBOL_COUNT, dtype="<u2")
_CHARACTERS[:SYLLABLE] = ord(".")
_CHARACTERS[[PAD, DIGIT]] = ord("\n"), ord("0")


class Letters:
    def __init__(self, to: Norm, patterns: Sequence[Pattern]) -> None:
        self.index = PatternIndex(patterns)
        self._leads: list[int] = self.index.leads.tolist()
        self._lengths = [len(pattern[0]) for pattern in patterns]
        cued = homographs(to)
        self._homographs = {number: cued[pattern[:2]] for number, pattern in enumerate(patterns) if pattern[:2] in cued}
        cue_floors = np.zeros(len(patterns))
        for number in self._homographs:
            cue_floors[number] = -np.inf if self._lengths[number] > 1 else _HOPELESS
        # The log-odds under which a match is dropped unread: without doubts, and with them.
        self._floors = cue_floors, np.minimum(cue_floors, _DOUBTFUL)

    def swap(self, cells: Cells, judged: Matches, decisions: Decisions) -> list[int]:
        """Apply the longest likely match at each cell, and return the cells that changed.

        The network's log-odds have been added to the verdicts.
        """
        floor = _DOUBTFUL if decisions.with_doubts else 0
        hopeful = (judged.verdicts > self._floors[decisions.with_doubts][judged.numbers]).nonzero()[0]
        if not len(hopeful):
            return []
        likely: dict[int, list[tuple[int, float]]] = {}
        objections: dict[int, float] = {}
        for site, number, odds in zip(*[column[hopeful].tolist() for column in judged], strict=True):
            if number in self._homographs:
                uncued, odds = odds, self._with_cues(cells, site, number, odds)
                if odds < uncued and self._lengths[number] > 1:
                    objections[site] = odds
            if odds > floor:
                likely.setdefault(site, []).append((number, odds))

        changed = []
        for site, found in likely.items():
            if site in objections:
                found = [(n, min(odds, objections[site]) if self._is_weak(n) else odds) for n, odds in found]
            number, best = found[0] if len(found) == 1 else _strongest(found, self._lengths)
            if best > floor:
                changed += self._apply(cells, site, best, number, decisions)
        return changed

    def _is_weak(self, number: int) -> bool:
        """Whether a homograph overrules it: 로고 has no surname 로, and 의무 이상 no rare word 무이상."""
        source, _, standing, _ = self.index.patterns[number]
        return len(source) == 1 or (self._leads[number] > 0 and standing in (Standing.RARE, Standing.POSSIBLE))

    def _apply(self, cells: Cells, site: int, log_odds: float, number: int, decisions: Decisions) -> list[int]:
        source, replacement, _, reason = self.index.patterns[number]
        first = site - self._leads[number]
        # A match may lie across a space that an earlier pass removed, so its cells need not be adjacent in the text.
        offsets = cells.offsets[first : first + len(source)].tolist()
        places = [place for place, letter in enumerate(replacement) if letter != source[place]]
        if len(places) > 1 and not cells.free_letters[first:][places].all():
            return []
        for place in places:
            span = offsets[place], offsets[place] + 1
            if log_odds > 0:
                cells.symbols[first + place] = ord(replacement[place]) - SYLLABLE_OFFSET
            if log_odds > 0 or span not in decisions:
                decisions[span] = replacement[place], reason, log_odds, offsets[0], offsets[-1] + 1
        return [first + place for place in places] if log_odds > 0 else []

    def _with_cues(self, cells: Cells, site: int, number: int, log_odds: float) -> float:
        homograph = self._homographs[number]
        first = site - self._leads[number]
        after = first + self._lengths[number]
        start = max(0, first - CUE_REACH)
        around = _CHARACTERS.take(cells.symbols[start : after + CUE_REACH]).tobytes().decode("utf-16-le")
        verdict = homograph.verdict(
            around[: first - start].rpartition("\n")[2], around[after - start :].partition("\n")[0]
        )
        # Inside a word the match itself may be chance, which no cue can tell.
        if verdict is None or (verdict and not cells.opens_word(first)):
            if homograph.needs_cue:
                return min(log_odds - _RELUCTANCE, _UNCUED)
            return log_odds if homograph.usually_changes else log_odds - _RELUCTANCE
        return max(log_odds, _CUED) if verdict else _RULED_OUT


def _strongest(matches: list[tuple[int, float]], lengths: list[int]) -> tuple[int, float]:
    """The best log-odds, and the longest match that agrees with them."""
    best = max(odds for _, odds in matches)
    return max((number for number, odds in matches if (odds > 0) == (best > 0)), key=lengths.__getitem__), best
