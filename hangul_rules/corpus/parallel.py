"""Sentences given in both norms: the news corpus and the Korean Unification Parallel Corpus (KPC)."""

from pathlib import Path
from typing import NamedTuple, TypeVar

from hangul_rules.corpus.files import read_lines

Side = TypeVar("Side")


class Pair(NamedTuple):
    nk: str
    sk: str


def news_pairs(folder: Path, split: str) -> list[Pair]:
    """The `dev` or `test` news sentences. The Northern side changes only spacing and the initial sound rule."""
    north = read_lines(folder / "news" / f"northkorean-english.{split}.nk")
    south = read_lines(folder / "news" / f"korean-english-park.{split}.ko")
    return [Pair(nk.strip(), sk.strip()) for nk, sk in zip(north, south, strict=True)]


def news_english(folder: Path, split: str) -> list[str]:
    return [line.strip() for line in read_lines(folder / "news" / f"korean-english-park.{split}.en")]


def kpc_pairs(folder: Path, split: str) -> list[Pair]:
    """The `train`, `dev` or `test` part of our cut of KPC's published test file."""
    return [Pair(*line.split("\t")[:2]) for line in read_lines(folder / "kpc" / f"{split}.tsv")[1:]]


def oriented(sides: tuple[Side, Side], to: str) -> tuple[Side, Side]:
    """The source and the reference for a conversion to `to`, from the Northern and Southern sides of anything."""
    north, south = sides
    return (south, north) if to == "nk" else (north, south)
