"""How likely it is that a few Northern sentences and a few Southern ones say the same."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer
from sklearn.preprocessing import normalize

from hangul_rules.converter import Converter
from hangul_rules.corpus.folding import fold
from hangul_rules.corpus.lattice import Scores
from hangul_rules.engine.tidy import cleaned

MOST = 4  # sentences on one side of a pair
SHAPES = [(north, south) for north in range(1, MOST + 1) for south in range(1, MOST // north + 1)]
FEATURES = (
    "likeness",  # the root of the cosine between the sides' syllables and pairs of them
    "likeness²",
    "likeness × size",
    "likeness of the weakest member",
    "likeness gained by the least needed end × size",
    "size",  # the mean of their log lengths
    "size²",
    "mismatch",  # the difference of those
    "mismatch² × size",
    "any pair",
    "more than one to one",
    "each further sentence",
    "two to two",
)


def comparable(sentences: Sequence[str]) -> list[str]:
    """In the Southern norm, with only what a translator would keep."""
    converted = Converter("sk").convert_many(map(cleaned, sentences))
    return ["".join(map(fold, re.sub(r"[^\w?!]", "", sentence))) for sentence in converted]


class Likeness:
    def __init__(self, north: Sequence[str], south: Sequence[str]) -> None:
        texts = comparable([*north, *south])
        counts = CountVectorizer(analyzer="char", ngram_range=(1, 2), dtype=np.float32).fit_transform(
            f"^{text}" for text in texts
        )
        self.counts = counts[: len(north)], counts[len(north) :]
        lengths = np.array([len(text) + 1 for text in texts], np.float32)
        self._lengths = lengths[: len(north)], lengths[len(north) :]
        self._vectors = weighted(*self.counts)

    def features(self, rows: range, columns: range) -> Scores:
        """For the match of each shape that ends at each node: features × shapes × rows × columns."""
        (north, above), (south, beside) = map(self._runs, (0, 1), (rows, columns))
        cosines = (north @ south.T).toarray().reshape(MOST, above.shape[1], MOST, beside.shape[1])
        roots = np.sqrt(cosines.transpose(0, 2, 1, 3))

        def likeness(height: int, width: int, up: int = 0, left: int = 0) -> Scores:
            part: Scores = roots[height - 1, width - 1, MOST - 1 - up :, MOST - 1 - left :]
            return part[: len(rows), : len(columns)]

        found = []
        for height, width in SHAPES:
            whole = likeness(height, width)
            members = [likeness(1, width, up=up) for up in range(height) if height > 1]
            members += [likeness(height, 1, left=left) for left in range(width) if width > 1]
            shorter = [likeness(height - 1, width, up=up) for up in (0, 1) if height > 1]
            shorter += [likeness(height, width - 1, left=left) for left in (0, 1) if width > 1]
            weakest, gain = (np.min(members, axis=0), whole - np.max(shorter, axis=0)) if members else (0, 0)
            northern, southern = above[height - 1, MOST - 1 :, None], beside[width - 1, None, MOST - 1 :]
            size, mismatch = (northern + southern) / 2, abs(northern - southern)
            wording = whole, whole**2, whole * size, weakest, gain * size
            shape = 1, height + width > 2, height + width - 2, min(height, width) > 1
            found.append(np.broadcast_arrays(*wording, size, size**2, mismatch, mismatch**2 * size, *shape))
        return np.array(found, np.float32).swapaxes(0, 1)

    def _runs(self, side: int, ends: range) -> tuple[Any, Scores]:
        """The vectors and log lengths of the 1 to MOST sentences before each end, from MOST - 1 ends earlier."""
        first, last = max(0, ends.start - 2 * MOST), ends.stop - 1
        back = np.arange(ends.start - MOST + 1, ends.stop)[:, None] - np.arange(first, last)
        members = sparse.csr_array(np.concatenate([(back > 0) & (back <= size) for size in range(1, MOST + 1)]))
        lengths = members @ self._lengths[side][first:last]
        return normalize(members @ self._vectors[side][first:last]), np.log1p(lengths).reshape(MOST, -1)


def weighted(north: Any, south: Any) -> tuple[Any, Any]:
    """Counts as TF-IDF weights."""
    weights = TfidfTransformer(norm=None, sublinear_tf=True).fit(sparse.vstack([north, south]))
    return weights.transform(north), weights.transform(south)
