"""Batches for the network: labelled sentences, some untouched and some partly or wholly converted already.

A conversion reads its own output again until nothing changes, and users bring mixed text, so all three are normal.
"""

from typing import NamedTuple

import numpy as np

from hangul_rules.engine.cells import PADDING, Array
from hangul_rules.engine.index import SETTLED, VETOED
from hangul_rules.engine.network import ngram_rows
from hangul_rules.rebuild.labels import Labelled
from hangul_rules.rebuild.word_tables import full_index
from hangul_rules.rules.pattern import NORMS, Norm

_LOST_SPACES = 0.005  # as scanning and hasty typing lose them


class Lesson(NamedTuple):
    to: Norm
    rows: Array
    gaps: Array
    gap_chances: Array
    gap_reasons: Array
    letters: Array
    letter_conditions: Array
    letters_change: Array


class Lessons:
    def __init__(self, corpus: Labelled, seed: int) -> None:
        self._corpus = corpus
        self._starts = corpus.sentence_starts()
        self._indexes = {to: full_index(to) for to in NORMS}
        self._random = np.random.default_rng(seed)

    def __len__(self) -> int:
        return len(self._starts) - 1

    def draw(self, to: Norm, sentences: int) -> Lesson:
        chosen = self._random.integers(len(self), size=sentences)
        lengths = self._starts[chosen + 1] - self._starts[chosen]
        places = np.arange(lengths.sum()) + np.repeat(self._starts[chosen] - (np.cumsum(lengths) - lengths), lengths)
        text = self._corpus.take(np.append(places, np.arange(PADDING)))
        lengths[-1] += PADDING
        target = NORMS.index(to)

        def progress(untouched: float, finished: float) -> tuple[Array, Array]:
            """How far each sentence has been converted, and the cells that this has reached."""
            share = np.repeat(
                ((self._random.random(sentences) - untouched) / (1 - untouched - finished)).clip(0, 1), lengths
            )
            return share, self._random.random(len(share)) < share

        _, respelled = progress(0.5, 0.35)
        share, respaced = progress(0.65, 0.15)
        spaced = np.where(respaced, text.spaced[:, target], text.spaced[:, 1 - target])
        chances = text.chances[:, target].astype(np.float32).clip(0, 0.999)
        chances *= (1 - share) / (1 - share * chances)  # a gap that was passed over is less likely to need a change
        if to == "sk":
            lost = spaced & text.free_gaps & (self._random.random(len(spaced)) < _LOST_SPACES)
            spaced &= ~lost
            chances[lost] = 1
        cells = text.cells(np.where(respelled, text.symbols[:, target], text.symbols[:, 1 - target]), spaced)

        gaps = np.flatnonzero(text.free_gaps & (spaced == (to == "nk")))
        index = self._indexes[to]
        sites, numbers, verdicts = index.find(cells)
        # Some settled matches too: they teach the same word inside a compound, and survive a change of the tables.
        asked = (verdicts != VETOED) & ((verdicts != SETTLED) | (self._random.random(len(sites)) < 0.3))
        sites, numbers = sites[asked], numbers[asked]
        changes = text.symbols[sites, target] == index.new_symbols[numbers]
        return Lesson(
            to, ngram_rows(cells), gaps, chances[gaps], text.reasons[gaps], sites, index.conditions[numbers], changes
        )
