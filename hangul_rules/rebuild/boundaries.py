"""The boundaries between morphemes at which one norm or the other might put a space, as arrays."""

import zlib
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from hangul_rules.engine.cells import Array
from hangul_rules.rebuild.analysis import Analysis
from hangul_rules.rebuild.lexicon import Lexicon
from hangul_rules.rules.pattern import Norm
from hangul_rules.rules.spacing import REASONS

TAGS = """
    blank NNG NNP NNB NR NP VV VA VX VCP VCN MM MAG MAJ IC JKS JKC JKG JKO JKB JKV JKQ JX JC
    EP EF EC ETN ETM XPN XSN XSV XSA XSM XR SF SP SS SSO SSC SE SO SW SL SH SN
""".split()
TAG_NUMBERS = {tag: number for number, tag in enumerate(TAGS)}
_HADA = set("하한할함합해했히")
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
    listings: Array  # how many dictionaries have this morpheme and the one before as one word
    classes: Array
    inside_root: Array  # the analyser cut a 하다 root that it does not know: 혹 + 심하

    @classmethod
    def of(cls, analyses: Iterable[Analysis], lexicon: Lexicon) -> "Morphemes":
        blanks = [0] * 10 * REACH
        chunks = [np.array(blanks)]
        for number, analysis in enumerate(analyses):
            text, done, previous = analysis.text, 0, ""
            fields: list[int] = []
            for start, end, tag in analysis.morphemes:
                spaced = text[start - 1 : start] == " "
                left = text[max(0, start - 1 - spaced) : start - spaced]
                joinable = (
                    done <= start < end and "가" <= text[start] <= "힣" and ("가" <= left <= "힣" or left.isdigit())
                )
                form = _form(tag if tag == "SN" else text[start:end] + tag)
                fields += number, start, end - start, TAG_NUMBERS.get(tag, TAG_NUMBERS["SW"]), form, spaced, joinable
                fields += lexicon.listings[previous + text[start:end]], lexicon.noun_classes[text[start:end]]
                root = text[start - 1 : start + 1] if len(previous) == 1 else ""
                fields.append(lexicon.northern_only.get(root) == "XR" and text[start + 1 : start + 2] in _HADA)
                done, previous = max(done, end), text[start:end]
            chunks.append(np.array(fields + blanks, np.int32))
        return cls(*np.concatenate(chunks, dtype=np.int32).reshape(-1, 10).T.copy())

    def boundaries(self) -> Array:
        """The morphemes whose gap is in question. Particles and endings are joined in both norms."""
        bound = has_tag(self.tags, "VCP JKS JKC JKG JKO JKB JKV JKQ JX JC EP EF EC ETN ETM")
        return np.flatnonzero(self.joinable & (self.spaced | ~bound))

    def keys(self, boundaries: Array) -> list[Array]:
        """What spaces are counted by: the two morphemes, and each with the tag of the other."""
        left, right = (self.forms[boundaries + step].astype(np.int64) for step in (-1, 0))
        return [left << 31 | right, left << 8 | self.tags[boundaries], right << 8 | self.tags[boundaries - 1]]

    def settled(self, boundaries: Array, to: Norm) -> tuple[Array, Array]:
        """Where the norm itself wants a space, and where it wants none, whatever translators do."""
        left, right = self.tags[boundaries - 1], self.tags[boundaries]
        left_forms, right_forms = self.forms[boundaries - 1], self.forms[boundaries]
        adnominal, dependent = has_tag(left, "ETM"), has_tag(right, "NNB") & ~np.isin(right_forms, _LISTING_NOUNS)
        bound = (
            (dependent & (adnominal | np.isin(left_forms, _COUNTERS) | has_tag(left, "ETN")))
            | ((left_forms == _form("고EC")) & has_tag(right, "VX"))
            | ((left_forms == _form("적XSN")) & has_tag(right, "NNG"))
            | (has_tag(left, "NNP") & np.isin(right_forms, _HONORIFICS))
        )
        apart = (
            (has_tag(left, "ETM ETN") & np.isin(right_forms, _TIME_NOUNS))
            | (has_tag(left, "NNG") & np.isin(right_forms, _COUNTERS))
            | (has_tag(left, "NNG NNP") & np.isin(right_forms, _LISTING_NOUNS))
        )
        return (apart, bound) if to == "nk" else (apart | bound, self.inside_root[boundaries] > 0)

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
_LISTING_NOUNS = [_form(f"{word}NNB") for word in "등 등등 등지 따위 겸 놈 녀석".split()]
_HONORIFICS = [_form("씨NNB"), *(_form(f"{word}NNG") for word in "동지 동무 선생 선생님 교수 박사 여사".split())]
_TIME_NOUNS = [_form(f"{word}NNG") for word in "전 후 뒤 때 다음 동안".split()]
