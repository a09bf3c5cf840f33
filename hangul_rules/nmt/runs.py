"""A run of training, tied to its output folder so that the same command goes on with it."""

import hashlib
import os
import shutil
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from random import Random
from typing import TypeVar

import msgspec
from msgspec.structs import replace
from torch import Tensor, nn

from hangul_rules.nmt.folder import CARD, card_of, located, read_card
from hangul_rules.nmt.recipe import BertRecipe, Recipe
from hangul_rules.nmt.trainer import Batch, fit

Item = TypeVar("Item")
_POOL = 50  # batches whose examples are sorted by length together, so that little of a batch is padding


class Run:
    def __init__(self, recipe: Recipe | BertRecipe, examples: Sequence[object], output: Path) -> None:
        self._recipe, self._checkpoints = recipe, output / "checkpoints"
        timeless = replace(recipe, training=replace(recipe.training, minutes=None))  # more minutes continue a run
        start = card_of(located(recipe.pretrained)) if recipe.pretrained else None
        self.fingerprint = hashlib.sha256(msgspec.json.encode((timeless, start, examples))).hexdigest()[:16]
        self._mark = self._checkpoints / self.fingerprint
        # With the mark, a kill may have come while the model was being saved.
        self.is_done = (
            not self._mark.exists() and (output / CARD).exists() and read_card(output).run == self.fingerprint
        )
        if not (self.is_done or self._mark.exists()) and any(path.is_file() for path in output.rglob("*")):
            raise ValueError(
                f"{output} holds other files, or a run with another recipe or other data; choose a new folder"
            )

    def batches(self, examples: Sequence[Item], length: Callable[[Item], int]) -> list[list[Item]]:
        size, shuffled = self._recipe.training.batch_size, Random(self._recipe.seed).sample(examples, len(examples))
        pools = (shuffled[first : first + _POOL * size] for first in range(0, len(shuffled), _POOL * size))
        ordered = [example for pool in pools for example in sorted(pool, key=length)]
        return [ordered[first : first + size] for first in range(0, len(ordered), size)]

    def carry_out(
        self,
        network: nn.Module,
        batches: Sequence[Batch],
        dev: Sequence[Batch],
        tensors: Callable[[Batch], Mapping[str, Tensor]],
        save: Callable[[int], None],
    ) -> bool:
        """Train, and `save` the best model so far with its steps. False if the time ran out."""
        self._checkpoints.mkdir(parents=True, exist_ok=True)
        self._mark.touch()
        recipe = self._recipe
        steps, finished = fit(network, batches, dev, tensors, recipe.training, recipe.seed, self._checkpoints)
        if os.environ.get("RANK", "0") == "0":
            save(steps)
            if finished:
                self._mark.unlink()
                shutil.rmtree(self._checkpoints)
        return finished
