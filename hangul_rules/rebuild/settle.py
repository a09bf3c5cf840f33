"""Revises the generated standings by how each pattern fares in the labelled corpora."""

from collections import Counter

import numpy as np

from hangul_rules.engine.cells import SYLLABLE, SYLLABLE_OFFSET
from hangul_rules.rebuild.labels import Labelled
from hangul_rules.rebuild.lookalikes import shield
from hangul_rules.rebuild.word_tables import NONE, Row, full_index, write_table
from hangul_rules.rules import LETTER_PATTERNS
from hangul_rules.rules.homographs import homographs
from hangul_rules.rules.pattern import NORMS, Norm, Standing
from hangul_rules.tables import read_table

_COMMON = 300


class Record:
    """How often each pattern matches, by whether it opens a word and whether its change is right."""

    def __init__(self, to: Norm, corpora: list[Labelled]) -> None:
        self._to = to
        self._counts: Counter[tuple[str, str, bool, bool]] = Counter()
        self._beginnings: Counter[tuple[str, bool]] = Counter()  # of the words where a lone syllable matches
        index, target = full_index(to), NORMS.index(to)
        is_lone = np.array([standing == Standing.INITIAL for _, _, standing, _ in index.patterns])
        for corpus in corpora:
            for side in (0, 1):
                cells = corpus.cells(corpus.symbols[:, side], corpus.spaced[:, side])
                sites, numbers, _ = index.find(cells)
                opening = cells.opens_word(sites - index.leads[numbers]).astype(bool).tolist()
                right = corpus.symbols[sites, target] == index.new_symbols[numbers]
                for (number, opens, is_right), count in Counter(zip(numbers, opening, right, strict=True)).items():
                    source, replacement, _, _ = index.patterns[number]
                    self._counts[source, replacement, opens, is_right] += count
                lone = is_lone[numbers] & (cells.symbols[sites + 1] >= SYLLABLE) & (cells.spaced[sites + 1] == 0)
                pairs = cells.symbols[sites[lone, None] + [0, 1]].astype(np.uint32) + SYLLABLE_OFFSET
                self._beginnings.update(zip(pairs.view("U2")[:, 0].tolist(), right[lone].tolist(), strict=True))

    def steady_beginnings(self) -> list[str]:
        """The common beginnings of words in which no surname hides (이번, 여러). Shields spare the network these."""
        counts = self._beginnings
        return sorted(pair for pair, _ in counts if counts[pair, False] >= _COMMON + 500 * counts[pair, True])

    def revised(self, source: str, replacement: str, standing: str, is_compound: bool = False) -> str:
        if standing in (NONE, Standing.SURE, Standing.ALWAYS, Standing.NEVER) or (source, replacement) in homographs(
            self._to
        ):
            return standing
        inner_wrong, inner_right, wrong, right = (
            self._counts[source, replacement, opening, is_right]
            for opening in (False, True)
            for is_right in (False, True)
        )
        if wrong + inner_wrong >= 20 + 200 * (right + inner_right):
            return NONE
        # A word of two syllables is often the start of another by chance, so it takes more to trust it. A compound
        # without its ㅅ is never sure, since any noun may follow the first part: 아래단, 아래단위.
        if standing == Standing.COMMON and not is_compound and right >= (12 if len(source) == 2 else 2) + 100 * wrong:
            return Standing.SURE
        return standing


def settle(corpora: list[Labelled]) -> None:
    north, south = Record("nk", corpora), Record("sk", corpora)
    for name in LETTER_PATTERNS:
        rows = [Row(*fields) for fields in read_table(f"generated/{name}")]
        write_table(
            name,
            (
                row._replace(
                    to_nk=north.revised(row.south, row.north, row.to_nk),
                    to_sk=south.revised(row.north, row.south, row.to_sk, is_compound=name == "saisiot"),
                )
                for row in rows
            ),
        )
    shield({"nk": north.steady_beginnings(), "sk": south.steady_beginnings()})
