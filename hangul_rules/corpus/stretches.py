"""The stretches that two independent translations happen to word alike.

There, each side is a real reference for the other's spelling and spacing. The definition uses phonology alone, and
nothing from the converter or its tables.
"""

from difflib import SequenceMatcher
from typing import NamedTuple

from hangul_rules.corpus.folding import fold
from hangul_rules.corpus.parallel import Pair
from hangul_rules.syllables import is_hangul

# Shorter words match by chance once folded: 이 and 니, 나 and 라, 것 and 거.
MINIMUM_SYLLABLES = 3


class Stretch(NamedTuple):
    """Where a stretch lies on each side: `pair.nk[stretch.nk]` and `pair.sk[stretch.sk]` are its two spellings."""

    nk: slice
    sk: slice


def letter_offsets(text: str) -> list[int]:
    """The offset of everything but white space."""
    return [offset for offset, character in enumerate(text) if not character.isspace()]


def alike_stretches(pair: Pair) -> list[Stretch]:
    """The runs of whole words that are equal once spaces are removed and letters folded, in order.

    >>> pair = Pair("그는 력사를 알수 있다고 했다.", "누구나 역사를 알 수 있다고 한다.")
    >>> [(pair.nk[stretch.nk], pair.sk[stretch.sk]) for stretch in alike_stretches(pair)]
    [('력사를 알수 있다고', '역사를 알 수 있다고')]
    """
    north, south = letter_offsets(pair.nk), letter_offsets(pair.sk)
    folded = [fold(pair.nk[i]) for i in north], [fold(pair.sk[j]) for j in south]
    stretches = []
    for a, b, size in SequenceMatcher(None, *folded, autojunk=False).get_matching_blocks():
        letters = [(i, j) for i, j in zip(north[a : a + size], south[b:], strict=False) if pair.nk[i].isalnum()]
        starts = [(i, j) for i, j in letters if _is_edge(pair.nk, i) and _is_edge(pair.sk, j)]
        ends = [(i + 1, j + 1) for i, j in letters if _is_edge(pair.nk, i + 1) and _is_edge(pair.sk, j + 1)]
        if starts and ends:
            stretch = Stretch(*map(slice, starts[0], ends[-1]))
            if sum(map(is_hangul, pair.nk[stretch.nk])) >= MINIMUM_SYLLABLES:
                stretches.append(stretch)
    return stretches


def _is_edge(text: str, offset: int) -> bool:
    return not (0 < offset < len(text) and text[offset - 1 : offset + 1].isalnum())
