"""Sentences given in both norms: the news corpus and the Korean Unification Parallel Corpus (KPC)."""

from pathlib import Path
from typing import NamedTuple, TypeVar

Side = TypeVar("Side")


class Pair(NamedTuple):
    nk: str
    sk: str


def lines_of(path: Path) -> list[str]:
    """The lines of a file, whatever its line ends. `str.splitlines` would also cut at characters inside a line."""
    with path.open(encoding="utf-8-sig") as file:
        return [line.rstrip("\n") for line in file]


def news_pairs(folder: Path, split: str) -> list[Pair]:
    """The `dev` or `test` news sentences. The Northern side changes only spacing and the initial sound rule."""
    north = lines_of(folder / "news" / f"northkorean-english.{split}.nk")
    south = lines_of(folder / "news" / f"korean-english-park.{split}.ko")
    return [Pair(nk.strip(), sk.strip()) for nk, sk in zip(north, south, strict=True)]


def news_english(folder: Path, split: str) -> list[str]:
    return [line.strip() for line in lines_of(folder / "news" / f"korean-english-park.{split}.en")]


def kpc_pairs(folder: Path, split: str) -> list[Pair]:
    """The `train`, `dev` or `test` part of our cut of KPC's published test file."""
    return [Pair(*line.split("\t")) for line in lines_of(folder / "kpc" / f"{split}.tsv")[1:]]


def oriented(sides: tuple[Side, Side], to: str) -> tuple[Side, Side]:
    """The source and the reference for a conversion to `to`, from the Northern and Southern sides of anything."""
    north, south = sides
    return (south, north) if to == "nk" else (north, south)
