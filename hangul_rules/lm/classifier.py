"""A BERT that labels sentiment, and its fine-tuning."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from random import Random
from typing import Any

import torch
from torch import Tensor
from transformers import AutoModelForSequenceClassification, set_seed

from hangul_rules.corpus.sentiment import Labelled
from hangul_rules.glossary import FilePath
from hangul_rules.lm.bert import Bert
from hangul_rules.lm.sentiment import LABELS
from hangul_rules.nmt.entries import Entry, held_out_rows, weighted
from hangul_rules.nmt.hub import parts
from hangul_rules.nmt.recipe import BertRecipe
from hangul_rules.nmt.runs import Run

_NAMES = {"neutral": "neither", "긍정": "positive", "부정": "negative", "중립": "neither"} | {
    name: name for name in LABELS
}


class Classifier(Bert):
    def __init__(self, name: FilePath, **options: Any) -> None:
        super().__init__(name, AutoModelForSequenceClassification, **options)
        labels = {_NAMES.get(label.lower()): number for number, label in self.network.config.id2label.items()}
        if labels.keys() not in ({*LABELS}, {*LABELS[:2]}):
            raise ValueError(
                f"{name} is not a sentiment model: its labels must be positive, negative and perhaps neither"
            )
        self._order = [labels[label] for label in LABELS[: len(labels)]]

    def chances(self, sentences: Sequence[str]) -> list[list[float]]:
        order = sorted(range(len(sentences)), key=lambda number: len(sentences[number]))
        logits = torch.cat([self.logits(self._inputs(sentences[number] for number in part)) for part in parts(order)])
        chances: list[list[float]] = logits.softmax(1)[torch.tensor(order).argsort()][:, self._order].tolist()
        return chances

    def batch(self, rows: Sequence[Labelled]) -> Mapping[str, Tensor]:
        labels = torch.tensor([LABELS.index(label) for _, label in rows])
        return {**self._inputs(text for text, _ in rows), "labels": labels}

    def _inputs(self, texts: Iterable[str]) -> Any:
        return self.tokens(list(texts), padding=True, return_tensors="pt")


def train(recipe: BertRecipe, data: Path, output: Path) -> bool:
    training, dev = (_labelled(entries, Random(recipe.seed)) for entries in held_out_rows(recipe, data))
    if lacking := set(LABELS[:2]) - {label for _, label in training}:
        raise ValueError(f"the recipe's data has no {min(lacking)} sentence to train on")
    run = Run(recipe, [training, dev], output)
    if run.is_done:
        return True
    labels = LABELS if any(label == "neither" for _, label in training + dev) else LABELS[:2]
    set_seed(recipe.seed)  # the output layer starts at random
    model = Classifier(
        recipe.pretrained,
        id2label=dict(enumerate(labels)),
        label2id={label: number for number, label in enumerate(labels)},
        ignore_mismatched_sizes=True,
    )
    batches, checks = (run.batches(part, lambda row: len(row.text)) for part in (training, dev))
    return model.train(recipe, run, batches, checks, model.batch, output)


def _labelled(entries: Sequence[Entry], random: Random) -> list[Labelled]:
    found: list[Labelled] = []
    for data, rows in entries:
        name = data.file or data.corpus or "a data entry"
        if not (rows and {"text", "label"} <= rows[0].keys()):
            raise ValueError(f"{name} needs rows with the columns text and label")
        if unknown := {row["label"].lower() for row in rows} - _NAMES.keys():
            raise ValueError(f"{name} has the label {min(unknown)!r}; the labels are positive, negative and neither")
        found += (Labelled(row["text"], _NAMES[row["label"].lower()]) for row in weighted(rows, data, random))
    return found
