"""The tab-separated tables in `data/`. Lines that start with `#` describe the table."""

from functools import cache
from pathlib import Path

DATA = Path(__file__).parent / "data"


def read_table(name: str) -> list[list[str]]:
    lines = (DATA / f"{name}.tsv").read_text(encoding="utf-8").splitlines()
    return [line.split("\t") for line in lines if line and line[0] != "#"]


@cache
def read_words(name: str) -> frozenset[str]:
    """A table whose rows are words with spaces between."""
    return frozenset(word for (words,) in read_table(name) for word in words.split())
