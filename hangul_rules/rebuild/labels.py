"""A corpus in both norms at once, cell by cell: one side is real, and the other is the teachers' work."""

from dataclasses import dataclass, fields, replace
from typing import NamedTuple

import numpy as np

from hangul_rules.engine.cells import PAD, Array, Cells
from hangul_rules.rebuild.boundaries import Morphemes
from hangul_rules.rebuild.habits import Habits
from hangul_rules.rebuild.referee import Referee, evidence
from hangul_rules.rules.pattern import NORMS, Norm
from hangul_rules.rules.spacing import REASONS

_MATTERS_OF_STYLE = [list(REASONS).index(kind) for kind in ("compound", "name")]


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


class Source(NamedTuple):
    """A corpus, and how it is used."""

    norm: Norm
    is_news: bool  # or else spaced like fiction
    # The share of the real spacing, beside the referee's, in the label for the way back to it.
    trust: float
    trust_in_compounds: float  # lower where a corpus has a house style
    repeats: int


class Teacher:
    def __init__(self, habits: Habits, referees: dict[Norm, Referee]) -> None:
        self._habits, self._referees = habits, referees

    def _chances(self, morphemes: Morphemes, to: Norm, name: str, is_news: bool) -> tuple[Array, Array]:
        found = evidence(self._habits, morphemes, to, is_news, name)
        chances = self._referees[to].chance_of_change(found)
        apart, solid = morphemes.settled(found.boundaries, to)
        changes, stays = (solid, apart) if to == "nk" else (apart, solid)
        return found.boundaries, np.where(stays, np.minimum(chances, 0.02), np.maximum(chances, 0.95 * changes))

    def label(
        self, name: str, source: Source, southern: list[str], northern: list[str], morphemes: Morphemes
    ) -> Labelled:
        """Both spellings of each sentence come with the spacing of its source."""
        south, north = Cells.of("\n".join(southern)), Cells.of("\n".join(northern))
        sentence_offsets = np.cumsum([0, *(len(text) + 1 for text in northern)])
        cell_of = south.offsets.searchsorted(sentence_offsets[morphemes.sentences] + morphemes.starts)
        real = NORMS.index(source.norm)
        made = 1 - real
        spaced = np.repeat(south.spaced[:, None].astype(bool), 2, 1)
        chances = np.zeros(spaced.shape, np.float16)
        reasons = np.full(len(spaced), -1, np.int8)
        boundaries = morphemes.boundaries()
        reasons[cell_of[boundaries]] = morphemes.reasons(boundaries)

        gaps, there = self._chances(morphemes, NORMS[made], name, source.is_news)
        chances[cell_of[gaps], made] = there
        flipped = gaps[np.random.default_rng(0).random(len(gaps)) < there]
        spaced[cell_of[flipped], made] ^= True

        converted = replace(morphemes, spaced=morphemes.spaced.copy())
        converted.spaced[flipped] ^= 1
        gaps, back = self._chances(converted, source.norm, name, source.is_news)
        cells = cell_of[gaps]
        trust = np.where(np.isin(reasons[cells], _MATTERS_OF_STYLE), source.trust_in_compounds, source.trust)
        chances[cells, real] = (1 - trust) * back + trust * (spaced[cells, 0] != spaced[cells, 1])
        return Labelled(
            np.stack([north.symbols, south.symbols], 1), spaced, chances, reasons, south.free_letters, south.free_gaps
        )
