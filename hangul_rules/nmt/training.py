"""Carries out a recipe: examples, a model, the training loop, and then the reranker."""

import hashlib
import os
import shutil
from collections.abc import Sequence
from pathlib import Path
from random import Random

import msgspec
from msgspec.structs import replace
from transformers import set_seed

from hangul_rules.nmt.examples import Example, dev_sentences, training_and_dev
from hangul_rules.nmt.folder import CARD, Card, card_of, located, read_card, write_card
from hangul_rules.nmt.model import load_model
from hangul_rules.nmt.pretrained import Pretrained
from hangul_rules.nmt.recipe import Recipe
from hangul_rules.nmt.trainer import fit
from hangul_rules.nmt.transformer import Transformer
from hangul_rules.nmt.tuning import tuned
from hangul_rules.nmt.vocabularies import new_sides
from hangul_rules.rules.pattern import NORMS

_POOL = 50  # batches whose examples are sorted by length together, so that little of a batch is padding


def train(recipe: Recipe, data: Path, output: Path) -> bool:
    """Leaves the best model so far in `output`. False if the time ran out, and another call would go on."""
    start = located(recipe.pretrained) if recipe.pretrained else None
    examples, dev = training_and_dev(recipe, data)
    checkpoints, run = output / "checkpoints", _fingerprint(recipe, examples)
    if (output / CARD).exists() and read_card(output).run == run and not checkpoints.exists():
        return True
    _check_free(output, mark := checkpoints / run)

    set_seed(recipe.seed)
    card = Card(
        directions=recipe.directions, longest=recipe.longest, run=run, reranker=card_of(start).reranker if start else {}
    )
    model = _model(recipe, start, examples, card)
    if isinstance(model, Pretrained):
        examples, dev = ([example for example in part if model.holds(example)] for part in (examples, dev))
    batches, checks = (_batches(part, recipe.training.batch_size, recipe.seed) for part in (examples, dev))
    checkpoints.mkdir(parents=True, exist_ok=True)
    mark.touch()
    network, heads = (model, model.shape.heads) if isinstance(model, Transformer) else (model.network, None)
    steps, finished = fit(network, batches, checks, model.batch, recipe.training, recipe.seed, checkpoints)

    if os.environ.get("RANK", "0") == "0":
        model.save(output)
        write_card(output, replace(card, heads=heads, steps=steps))
        tune(recipe, data, output)
        if finished:
            shutil.rmtree(checkpoints)
    return finished


def tune(recipe: Recipe, data: Path, folder: Path) -> None:
    """Fit the model's reranker on the recipe's dev data."""
    sentences, card = dev_sentences(recipe, data), read_card(folder)
    reranker = {
        to: tuned(load_model(folder, to), [example for example in sentences if example.tag == to], to)._asdict()
        for to in card.targets
        if to in NORMS
    }
    write_card(folder, replace(card, reranker=reranker))


def _fingerprint(recipe: Recipe, examples: Sequence[Example]) -> str:
    """Of all that a run depends on. More minutes continue the same run."""
    timeless = replace(recipe, training=replace(recipe.training, minutes=None))
    return hashlib.sha256(msgspec.json.encode((timeless, examples))).hexdigest()[:16]


def _check_free(output: Path, mark: Path) -> None:
    if any(path.is_file() for path in output.rglob("*")) and not mark.exists():
        raise ValueError(f"{output} holds other files, or a run with another recipe or other data; choose a new folder")


def _model(recipe: Recipe, start: Path | None, examples: Sequence[Example], card: Card) -> Transformer | Pretrained:
    if start is None:
        return Transformer(recipe.model, *new_sides(recipe, examples), recipe.training.dropout)
    known = card_of(start)
    if not known.heads:
        return Pretrained(start, card)
    if not set(card.targets) <= set(known.targets):
        raise ValueError(
            f"{recipe.pretrained} translates only to {' and '.join(known.targets)}, and cannot learn another target"
        )
    return Transformer.load(start, known.heads, recipe.training.dropout)


def _batches(examples: list[Example], size: int, seed: int) -> list[list[Example]]:
    shuffled = Random(seed).sample(examples, len(examples))
    pools = (shuffled[first : first + _POOL * size] for first in range(0, len(shuffled), _POOL * size))
    ordered = [example for pool in pools for example in sorted(pool, key=lambda example: len(example.target))]
    return [ordered[first : first + size] for first in range(0, len(ordered), size)]
