"""Morphology from Kiwi, laid out by character so that it lines up with either spelling of a sentence."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any, NamedTuple

from kiwipiepy import Kiwi
from tqdm import tqdm


class Morpheme(NamedTuple):
    start: int
    end: int
    tag: str


class Analysis(NamedTuple):
    """A sentence in Southern spelling. The tags are one string: millions of tuples would not fit in memory."""

    text: str
    packed: str

    @classmethod
    def of(cls, text: str, tokens: Iterable[Any]) -> "Analysis":
        return cls(text, " ".join(f"{token.start} {token.end} {token.tag.partition('-')[0]}" for token in tokens))

    @property
    def morphemes(self) -> list[Morpheme]:
        fields = self.packed.split()
        return list(map(Morpheme, map(int, fields[::3]), map(int, fields[1::3]), fields[2::3]))


@cache
def kiwi() -> Any:
    # The dictionary of many-word names would hide the very spaces that we study.
    return Kiwi(load_multi_dict=False, load_typo_dict=False)


def analyse(sentences: list[str]) -> list[Analysis]:
    analysed = tqdm(zip(sentences, kiwi().tokenize(sentences), strict=True), "analysing", len(sentences), disable=None)
    return [Analysis.of(text, tokens) for text, tokens in analysed]


def sentences_of(lines: Iterable[str]) -> Iterator[str]:
    """The distinct sentences that are mostly Hangul, with single spaces."""
    pieces = (piece for line in lines for piece in re.split(r"\n|(?<=[가-힣][.?!])\s+|(?<=[가-힣]．)", line))
    for sentence in dict.fromkeys(" ".join(piece.split()) for piece in pieces):
        if len(sentence) < 600 and 2 * len(re.findall("[가-힣]", sentence)) > len(sentence):
            yield sentence
