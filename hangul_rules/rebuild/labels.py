"""A corpus in both norms at once, cell by cell: one side is real, and the other is the teachers' work."""

from dataclasses import dataclass, fields, replace

import numpy as np

from hangul_rules.engine.cells import PAD, Array, Cells
from hangul_rules.rebuild.analysis import Analysis
from hangul_rules.rebuild.boundaries import Morphemes
from hangul_rules.rebuild.habits import Habits
from hangul_rules.rebuild.referee import Referee, evidence
from hangul_rules.rules.pattern import NORMS, Norm


@dataclass
class Labelled:
    """Columns are the norms, in the order of `NORMS`."""

    symbols: Array
    spaced: Array
    chances: Array  # that the gap changes on the way to each norm
    reasons: Array
    free_letters: Array
    free_gaps: Array

    def take(self, cells: Array) -> "Labelled":
        return Labelled(*(getattr(self, field.name)[cells] for field in fields(self)))

    @classmethod
    def joined(cls, parts: list["Labelled"]) -> "Labelled":
        return cls(*(np.concatenate([getattr(part, field.name) for part in parts]) for field in fields(cls)))

    def sentence_starts(self) -> Array:
        """A sentence is counted from the padding before it."""
        padded = self.symbols[:, 0] == PAD
        return np.flatnonzero(padded & ~np.append(False, padded[:-1]))

    def cells(self, symbols: Array, spaced: Array) -> Cells:
        slots = np.stack([spaced, symbols], 1).astype(np.uint16)
        return Cells(slots, np.arange(len(slots)), self.free_letters, self.free_gaps)


def label(
    analyses: list[Analysis],
    northern: list[str],
    written_in: Norm,
    is_news: bool,
    trust: float,
    habits: Habits,
    referees: dict[Norm, Referee],
) -> Labelled:
    """`trust` is the share that the real spacing has in the label for the way back, beside the referee's."""
    south, north = Cells.of("\n".join(analysis.text for analysis in analyses)), Cells.of("\n".join(northern))
    morphemes = Morphemes.of(analyses)
    sentence_offsets = np.cumsum([0, *(len(text) + 1 for text in northern)])
    cell_of = south.offsets.searchsorted(sentence_offsets[morphemes.sentences] + morphemes.starts)
    real = NORMS.index(written_in)
    made = 1 - real
    spaced = np.repeat(south.spaced[:, None].astype(bool), 2, 1)
    chances = np.zeros(spaced.shape, np.float16)

    there = evidence(habits, morphemes, NORMS[made], is_news)
    chance = referees[NORMS[made]].chance_of_change(there)
    chances[cell_of[there.boundaries], made] = chance
    flipped = there.boundaries[np.random.default_rng(0).random(len(chance)) < chance]
    spaced[cell_of[flipped], made] ^= True

    converted = replace(morphemes, spaced=morphemes.spaced.copy())
    converted.spaced[flipped] ^= 1
    back = evidence(habits, converted, written_in, is_news)
    chances[cell_of[back.boundaries], real] = (1 - trust) * referees[written_in].chance_of_change(back)
    chances[cell_of[flipped], real] += trust

    boundaries = morphemes.boundaries()
    reasons = np.full(len(spaced), -1, np.int8)
    reasons[cell_of[boundaries]] = morphemes.reasons(boundaries)
    symbols = np.stack([north.symbols, south.symbols], 1)
    return Labelled(symbols, spaced, chances, reasons, south.free_letters, south.free_gaps)
