"""Spaces that are there only by chance, so that one row of training data stands for every way to space it."""

import re
from random import Random

import numpy as np

from hangul_rules.engine.cells import Array

# Unicode keeps these 32 code points for a program's own use, so no text has them.
_FIRST, _LEVELS, _STEP = 0xFDD0, 32, 0.25
_LOG_ODDS = _STEP * (np.arange(_LEVELS) - (_LEVELS - 1) / 2)
_CHANCES = dict(zip(map(chr, range(_FIRST, _FIRST + _LEVELS)), (1 / (1 + np.exp(-_LOG_ODDS))).tolist(), strict=True))
_MARK = re.compile(f"[{''.join(_CHANCES)}]")
_GAPS = np.array(["", *_CHANCES, " "])
_BOUNDS = 1 / (1 + np.exp(-_STEP * (np.arange(_LEVELS + 1) - _LEVELS / 2)))


def gaps(chances: Array) -> list[str]:
    """For each chance of a space: nothing, a mark, or a space."""
    written: list[str] = _GAPS[_BOUNDS.searchsorted(chances)].tolist()
    return written


def drawn(text: str, random: Random) -> str:
    """With each mark decided."""
    return _MARK.sub(lambda mark: " " * (random.random() < _CHANCES[mark[0]]), text)
