"""Morphology from Kiwi, laid out by character so that it lines up with either spelling of a sentence."""

from collections.abc import Iterable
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
