"""Turns the judged matches of letter patterns into swapped syllables."""

from collections.abc import Iterator, Sequence

import numpy as np

from hangul_rules.engine.cells import DIGIT, PAD, SYLLABLE, SYLLABLE_OFFSET, SYMBOL_COUNT, Cells
from hangul_rules.engine.decisions import Decisions
from hangul_rules.engine.index import SETTLED, VETOED, Match, PatternIndex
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
        rare = Standing.RARE
        # The matches that a homograph overrules: 로고 has no surname 로, and 의무 이상 no rare word 무이상.
        self._are_weak = [
            len(source) == 1 or (lead > 0 and standing == rare)
            for (source, _, standing, _), lead in zip(patterns, self._leads, strict=True)
        ]
        cued = homographs(to)
        self._homographs = {number: cued[pattern[:2]] for number, pattern in enumerate(patterns) if pattern[:2] in cued}

    def matches(self, cells: Cells) -> list[Match]:
        """Each cell that a pattern could change and none vetoes, with the pattern's number and its verdict."""
        found = self.index.matches(cells)
        vetoed = found and {site for site, _, verdict in found if verdict == VETOED}
        return [match for match in found if match[0] not in vetoed] if vetoed else found

    def swap(self, cells: Cells, matches: list[Match], scores: Iterator[float], decisions: Decisions) -> list[int]:
        """Apply the longest likely match at each cell, and return the cells that changed.

        `scores` has the network's log-odds for each match that its verdict leaves open.
        """
        floor = _DOUBTFUL if decisions.with_doubts else 0
        likely: dict[int, list[tuple[int, float]]] = {}
        objections: dict[int, float] = {}
        for site, number, verdict in matches:
            odds = verdict if verdict == SETTLED else verdict + next(scores)
            if number in self._homographs and (odds > _HOPELESS or self._lengths[number] > 1):
                judged, odds = odds, self._with_cues(cells, site, number, odds)
                if odds < judged and self._lengths[number] > 1:
                    objections[site] = odds
            if odds > floor:
                likely.setdefault(site, []).append((number, odds))

        changed = []
        for site, found in likely.items():
            if site in objections:
                found = [(n, min(odds, objections[site]) if self._are_weak[n] else odds) for n, odds in found]
            number, best = found[0] if len(found) == 1 else _strongest(found, self._lengths)
            if best > floor:
                changed += self._apply(cells, site, best, number, decisions)
        return changed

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
