"""Splits a parallel corpus so that no sentence is in two parts."""

import re
from collections import defaultdict
from collections.abc import Sequence
from random import Random

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from hangul_rules.corpus.likeness import comparable
from hangul_rules.corpus.monolingual import Split
from hangul_rules.corpus.sentences import split_sentences


def split_corpus(pairs: Sequence[Sequence[str]], held_out: float = 0.1, seed: int = 1) -> list[Split]:
    """The part of each pair. `dev` and `test` each get up to the share `held_out`, as the groups allow."""
    if not 0 < held_out < 0.5:
        raise ValueError(f"the held-out share must be above 0 and under 0.5, not {held_out}")
    groups = _groups(pairs)
    Random(seed).shuffle(groups)
    parts: list[Split] = ["train"] * len(pairs)
    room: dict[Split, int] = dict.fromkeys(("test", "dev"), round(held_out * len(pairs)))
    for rows in groups:
        if part := next((part for part in room if len(rows) <= room[part]), None):
            room[part] -= len(rows)
            for row in rows:
                parts[row] = part
    return parts


def _groups(pairs: Sequence[Sequence[str]]) -> list[list[int]]:
    """The rows that a chain of shared sentences links, whatever their norm, spaces and punctuation."""
    found = [(row, sentence) for row, pair in enumerate(pairs) for side in pair for sentence in split_sentences(side)]
    keys = (re.sub("[?!]", "", key.lower()) for key in comparable([sentence for _, sentence in found]))
    first_row: dict[str, int] = {}
    links = [(row, first_row.setdefault(key, row)) for (row, _), key in zip(found, keys, strict=True) if key]
    graph = sparse.coo_array((np.ones(len(links)), np.array(links, int).reshape(-1, 2).T), shape=(len(pairs),) * 2)
    groups = defaultdict(list)
    for row, group in enumerate(connected_components(graph, directed=False)[1]):
        groups[group].append(row)
    return list(groups.values())
