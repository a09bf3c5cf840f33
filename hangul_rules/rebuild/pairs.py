"""The teachers' labels as sentence pairs, for the translation model to learn from. They are model-labelled."""

from pathlib import Path

import numpy as np

from hangul_rules import Converter
from hangul_rules.edits import Edit, splice
from hangul_rules.engine.cells import Array, Cells
from hangul_rules.nmt.chances import gaps
from hangul_rules.rebuild.labels import Labelled
from hangul_rules.rules.pattern import NORMS, Norm, other


def write_pairs(folder: Path, name: str, norm: Norm, spellings: dict[Norm, list[str]], labelled: Labelled) -> None:
    """Two files: the real text beside the teacher's conversion, and one such conversion beside the way back."""
    real, made = NORMS.index(norm), NORMS.index(other(norm))
    original, respelled = ("\n".join(spellings[side]) for side in (norm, other(norm)))
    words = Converter(other(norm), ("vocabulary", "punctuation")).explain(respelled).changes
    cells = Cells.of(original)
    spaced, chances = labelled.spaced.astype(np.float32), labelled.chances
    files = {
        name: (original, _respaced(respelled, cells, abs(spaced[:, real] - chances[:, made]), words)),
        f"{name}-back": (
            _respaced(original, cells, abs(spaced[:, made] - chances[:, real]), []),
            _respaced(respelled, cells, spaced[:, made], words),
        ),
    }
    folder.mkdir(parents=True, exist_ok=True)
    for stem, sides in files.items():
        rows = [(norm, other(norm)), *zip(*(side.split("\n") for side in sides), strict=True)]
        (folder / f"{stem}.tsv").write_text("".join("\t".join(row) + "\n" for row in rows), encoding="utf-8")


def _respaced(text: str, cells: Cells, chances: Array, edits: list[Edit]) -> str:
    """With these chances of a space before each cell. An edit keeps its own spaces."""
    is_edited = np.zeros(len(text) + 1, bool)
    for edit in edits:
        is_edited[edit.start + 1 : edit.end] = True
    ends = cells.offsets
    starts = ends - cells.spaced
    moved = (chances != cells.spaced) & cells.free_gaps & ~is_edited[starts] & ~is_edited[ends]
    spaces = zip(starts[moved].tolist(), ends[moved].tolist(), gaps(chances[moved]), strict=True)
    return splice(text, sorted([*spaces, *((edit.start, edit.end, edit.replacement) for edit in edits)]))
