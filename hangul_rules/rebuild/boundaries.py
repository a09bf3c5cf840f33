"""The boundaries between morphemes at which one norm or the other might put a space, as arrays."""

import zlib
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from hangul_rules.engine.cells import Array
from hangul_rules.rebuild.analysis import Analysis
from hangul_rules.rules.spacing import REASONS

TAGS = ["", *"NNG NNP NNB NR NP VV VA VX VCP VCN MM MAG MAJ IC JKS JKC JKG JKO JKB JKV JKQ JX JC".split()]
TAGS += "EP EF EC ETN ETM XPN XSN XSV XSA XSM XR SF SP SS SSO SSC SE SO SW SL SH SN".split()
TAG_NUMBERS = {tag: number for number, tag in enumerate(TAGS)}
REACH = 4  # morphemes on each side


def has_tag(tags: Array, names: str) -> Array:
    return np.isin(tags, [TAG_NUMBERS[name] for name in names.split()])


@dataclass
class Morphemes:
    """Those of many sentences in a row, with `REACH` blanks around each sentence."""

    sentences: Array
    starts: Array
    lengths: Array
    tags: Array
    forms: Array  # hashes of the written form
    spaced: Array
    joinable: Array  # a syllable that follows a syllable or a digit, and that the morpheme before has no part in

    @classmethod
    def of(cls, analyses: Iterable[Analysis]) -> "Morphemes":
        blanks = [0] * 7 * REACH
        chunks = [np.array(blanks)]
        for number, analysis in enumerate(analyses):
            text, done = analysis.text, 0
            fields: list[int] = []
            for start, end, tag in analysis.morphemes:
                spaced = text[start - 1 : start] == " "
                left = text[max(0, start - 1 - spaced) : start - spaced]
                joinable = done <= start < end and "가" <= text[start] <= "힣" and ("가" <= left <= "힣" or left.isdigit())
                form = _form(tag if tag == "SN" else text[start:end] + tag)
                fields += number, start, end - start, TAG_NUMBERS.get(tag, TAG_NUMBERS["SW"]), form, spaced, joinable
                done = max(done, end)
            chunks.append(np.array(fields + blanks, np.int32))
        return cls(*np.concatenate(chunks, dtype=np.int32).reshape(-1, 7).T.copy())

    def boundaries(self) -> Array:
        """The morphemes whose gap is in question. Particles and endings are joined in both norms."""
        bound = has_tag(self.tags, "VCP JKS JKC JKG JKO JKB JKV JKQ JX JC EP EF EC ETN ETM")
        return np.flatnonzero(self.joinable & (self.spaced | ~bound))

    def reasons(self, boundaries: Array) -> Array:
        """For each boundary, the place in `spacing.REASONS` of the article that governs it."""
        left, right = self.tags[boundaries - 1], self.tags[boundaries]
        before_noun = has_tag(right, "NNG NNP XPN XR")
        kinds = {
            "unit": has_tag(left, "NR SN") | (has_tag(left, "MM") & np.isin(self.forms[boundaries - 1], _COUNTERS)),
            "dependent": has_tag(right, "NNB"),
            "auxiliary": has_tag(right, "VX") | (has_tag(left, "EC") & has_tag(right, "VV VA")),
            "modifier": before_noun & (self.forms[boundaries - 1] == _form("적XSN")),
            "name": before_noun & has_tag(left, "NNP"),
            "compound": before_noun & has_tag(left, "NNG NNB XSN ETN"),
        }
        order = list(REASONS)
        return np.select(list(kinds.values()), [order.index(kind) for kind in kinds], order.index("phrase"))


def _form(tagged: str) -> int:
    return zlib.crc32(tagged.encode()) >> 1


_COUNTERS = [_form(f"{word}MM") for word in "한 두 세 네 다섯 여섯 일곱 여덟 아홉 열 스무 몇 여러 석 넉".split()]
