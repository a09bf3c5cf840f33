"""What the engine decided about a piece of text, and the edits that say so."""

import math
from collections.abc import Iterator
from itertools import groupby

from hangul_rules.edits import Edit, splice
from hangul_rules.rules.pattern import Norm, Reason

_BEYOND_DOUBT = 0.95  # the confidence from which the other reading is not worth showing


class Decisions(dict[tuple[int, int], tuple[str, Reason, float, int, int]]):
    """By the start and end of a syllable or gap: its new text, why, the log-odds, and the start and end of its word.

    Negative log-odds mark a place that nearly changed. Such places are noted only `with_doubts`.
    """

    def __init__(self, with_doubts: bool) -> None:
        self.with_doubts = with_doubts

    def forget(self, offsets: set[int]) -> None:
        """Drop the decisions about the characters at these offsets, and about the spaces before them."""
        for start, end in list(self):
            if (end if self[start, end][0] == "" else start) in offsets:
                del self[start, end]

    def replacements(self) -> list[tuple[int, int, str]]:
        return sorted([(start, end, decision[0]) for (start, end), decision in self.items() if decision[2] > 0])

    def edits(self, text: str, to: Norm, offset: int) -> Iterator[Edit]:
        """A syllable's edit covers its whole word, as far as the neighbouring edits leave room."""
        # The syllables of one match (아내, 안해) share everything but their new text.
        groups = [list(spans) for _, spans in groupby(sorted(self), lambda span: self[span][1:])]
        done = 0
        for spans, limit in zip(groups, [*(spans[0][0] for spans in groups[1:]), len(text)], strict=False):
            _, reason, log_odds, word_start, word_end = self[spans[0]]
            start, end = max(word_start, done), min(word_end, limit)
            source = text[start:end]
            other = splice(source, [(first - start, after - start, self[first, after][0]) for first, after in spans])
            chosen, rejected = (other, source) if log_odds > 0 else (source, other)
            confidence = round(1 / (1 + math.exp(-abs(log_odds))), 3)
            alternatives = (rejected,) if confidence < _BEYOND_DOUBT else ()
            yield Edit(
                offset + start, offset + end, source, chosen, reason.rule, reason.going(to), confidence, alternatives
            )
            done = end
