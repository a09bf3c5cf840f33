"""The rows of all a recipe's entries, with the dev rows kept out of training."""

from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import TypeVar

from msgspec.structs import replace

from hangul_rules.corpus.monolingual import split_of
from hangul_rules.nmt.recipe import BertRecipe, Data, Recipe
from hangul_rules.nmt.rows import Row, read_rows

Entry = tuple[Data, list[Row]]
Item = TypeVar("Item")
_MOST_HELD_OUT = 1000


def held_out_rows(recipe: Recipe | BertRecipe, folder: Path) -> tuple[list[Entry], list[Entry]]:
    """For training, and for dev."""
    dev = dev_rows(recipe, folder)
    unseen = {text for _, rows in dev for row in rows for text in _korean(row)}
    training = [
        (data, [row for row in read_rows(data, folder, "train") if unseen.isdisjoint(_korean(row))])
        for data in recipe.data
    ]
    return training, dev


def dev_rows(recipe: Recipe | BertRecipe, folder: Path) -> list[Entry]:
    """Without `dev` entries, up to a twentieth of each `data` entry is held out."""
    if recipe.dev:
        return [(data, read_rows(data, folder, "dev")) for data in recipe.dev]
    entries = ((replace(data, weight=1), read_rows(data, folder, "train")) for data in recipe.data)
    return [
        (data, [row for row in rows if split_of(min(_korean(row), default="")) == "dev"][:_MOST_HELD_OUT] or rows[-1:])
        for data, rows in entries
    ]


def weighted(items: Sequence[Item], data: Data, random: Random) -> list[Item]:
    return [item for item in items for _ in range(int(data.weight + random.random()))]


def _korean(row: Row) -> list[str]:
    return [text for column, text in row.items() if column in ("nk", "sk", "text")]
