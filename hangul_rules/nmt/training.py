"""Carries out a recipe: examples, a model, the training loop, and then the reranker."""

from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace
from transformers import set_seed

from hangul_rules.nmt.examples import Example, dev_sentences, training_and_dev
from hangul_rules.nmt.folder import Card, card_of, check_targets, located, read_card, write_card
from hangul_rules.nmt.model import load_model
from hangul_rules.nmt.pretrained import Pretrained
from hangul_rules.nmt.recipe import Recipe
from hangul_rules.nmt.runs import Run
from hangul_rules.nmt.transformer import Transformer
from hangul_rules.nmt.tuning import tuned
from hangul_rules.nmt.vocabularies import new_sides
from hangul_rules.rules.pattern import NORMS


def train(recipe: Recipe, data: Path, output: Path) -> bool:
    """Leaves the best model so far in `output`. False if the time ran out, and another call would go on."""
    start = located(recipe.pretrained) if recipe.pretrained else None
    examples, dev = training_and_dev(recipe, data)
    run = Run(recipe, [examples, dev], output)
    if run.is_done:
        return True

    set_seed(recipe.seed)
    reranker = card_of(start).reranker if start else {}
    card = Card(directions=recipe.directions, longest=recipe.longest, run=run.fingerprint, reranker=reranker)
    model = _model(recipe, start, examples, card)
    if isinstance(model, Pretrained):
        examples, dev = ([example for example in part if model.holds(example)] for part in (examples, dev))
    batches, checks = (run.batches(part, lambda example: len(example.target)) for part in (examples, dev))
    network, heads = (model, model.shape.heads) if isinstance(model, Transformer) else (model.network, None)

    def save(steps: int) -> None:
        model.save(output)
        write_card(output, replace(card, heads=heads, steps=steps))
        tune(recipe, data, output)

    return run.carry_out(network, batches, checks, model.batch, save)


def tune(recipe: Recipe, data: Path, folder: Path) -> None:
    """Fit the model's reranker on the recipe's dev data."""
    sentences, card = dev_sentences(recipe, data), read_card(folder)
    reranker = {
        to: tuned(load_model(folder, to), [example for example in sentences if example.tag == to], to)._asdict()
        for to in card.targets
        if to in NORMS
    }
    write_card(folder, replace(card, reranker=reranker))


def _model(recipe: Recipe, start: Path | None, examples: Sequence[Example], card: Card) -> Transformer | Pretrained:
    if start is None:
        return Transformer(recipe.model, *new_sides(recipe, examples), recipe.training.dropout)
    known = card_of(start)
    if not known.heads:
        return Pretrained(start, card)
    check_targets(recipe, known)
    return Transformer.load(start, known.heads, recipe.training.dropout)
