"""The teacher's spacing as sentence pairs, for the translation model to learn from. They are model-labelled."""

from pathlib import Path

import numpy as np

from hangul_rules import Converter
from hangul_rules.edits import splice
from hangul_rules.engine.cells import Array, Cells
from hangul_rules.rebuild.labels import Labelled
from hangul_rules.rules import RULES
from hangul_rules.rules.pattern import NORMS, other


def write_pairs(folder: Path, name: str, southern: list[str], labelled: Labelled) -> None:
    """A file for each direction: the source as a writer might space it, and the target as most would."""
    cells = Cells.of(text := "\n".join(southern))
    respell = Converter("nk", [rule for rule in RULES if rule != "spacing"])
    folder.mkdir(parents=True, exist_ok=True)
    for column, to in enumerate(NORMS):
        given = labelled.spaced[:, 1 - column]
        spacings = {other(to): given, to: given ^ (labelled.chances[:, column] > 0.5)}
        north, south = (_respaced(text, cells, spacings[norm]).split("\n") for norm in NORMS)
        rows = (f"{nk}\t{sk}\n" for nk, sk in zip(respell.convert_many(north), south, strict=True))
        (folder / f"{name}-to-{to}.tsv").write_text("nk\tsk\n" + "".join(rows), encoding="utf-8")


def _respaced(text: str, cells: Cells, spaced: Array) -> str:
    moved = np.flatnonzero((spaced != cells.spaced.astype(bool)) & cells.free_gaps)
    gaps = zip(cells.offsets[moved].tolist(), spaced[moved].tolist(), strict=True)
    return splice(text, ((offset, offset, " ") if opens else (offset - 1, offset, "") for offset, opens in gaps))
