"""A masked language model: training it further, and measuring it."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from random import Random
from statistics import fmean
from typing import Any, NamedTuple

import torch
from torch import Tensor
from transformers import AutoModelForMaskedLM, DataCollatorForLanguageModeling

from hangul_rules.corpus.sentences import sentences_of
from hangul_rules.glossary import FilePath
from hangul_rules.lm.bert import Bert
from hangul_rules.nmt.entries import Entry, held_out_rows, weighted
from hangul_rules.nmt.hub import IGNORED, parts
from hangul_rules.nmt.recipe import BertRecipe
from hangul_rules.nmt.runs import Run

_MASKED = 0.15  # BERT's share, which published figures use
_MASKINGS = 3


class Score(NamedTuple):
    accuracy: float
    log_perplexity: float
    tokens: int
    unknown: float  # the share of tokens that the tokenizer lacks, which are never masked


class MaskedModel(Bert):
    def __init__(self, name: FilePath) -> None:
        super().__init__(name, AutoModelForMaskedLM)
        if any("Classification" in kind for kind in self.network.config.architectures or ()):
            raise ValueError(f"{name} is a classifier, not a masked language model")
        # The output layer is as large as all the rest of multilingual BERT, and only masked places need it.
        self._is_masked: Tensor | slice = slice(None)
        self.network.register_forward_pre_hook(self._keep_masked_labels, with_kwargs=True)
        self.network.get_output_embeddings().register_forward_pre_hook(lambda _, states: states[0][self._is_masked])

    def _keep_masked_labels(self, _: object, args: Any, inputs: dict[str, Tensor]) -> tuple[Any, dict[str, Tensor]]:
        self._is_masked = inputs["labels"] != IGNORED
        return args, inputs | {"labels": inputs["labels"][self._is_masked]}

    def masked(self, texts: Sequence[str], share: float = _MASKED, seed: int | None = None) -> dict[str, Tensor]:
        collate = DataCollatorForLanguageModeling(self.tokenizer, mlm_probability=share, seed=seed)
        return dict(collate([{"input_ids": row} for row in self.tokens(texts).input_ids]))

    def score(self, sentences: Sequence[str]) -> Score:
        """The means over three maskings, which are the same for every model with this tokenizer."""
        batches = list(parts(sorted(sentences, key=len)))
        accuracies, losses = zip(*(self._one_masking(batches, masking) for masking in range(_MASKINGS)), strict=True)
        tokens = [token for row in self.tokens(sentences, add_special_tokens=False).input_ids for token in row]
        return Score(
            fmean(accuracies), fmean(losses), len(tokens), tokens.count(self.tokenizer.unk_token_id) / len(tokens)
        )

    def _one_masking(self, batches: Sequence[Sequence[str]], masking: int) -> tuple[float, float]:
        right, losses = [], []
        for seed, texts in enumerate(batches, 1 + masking * len(batches)):
            if len(labels := _answers(tensors := self.masked(texts, seed=seed))):
                logits = self.logits(tensors)
                right += (logits.argmax(1) == labels).tolist()
                losses += torch.nn.functional.cross_entropy(logits, labels, reduction="none").tolist()
        if not right:
            raise ValueError("there is too little text to mask")
        return fmean(right), fmean(losses)


def train(recipe: BertRecipe, data: Path, output: Path) -> bool:
    training, dev = (_sentences(entries, recipe.seed) for entries in held_out_rows(recipe, data))
    run = Run(recipe, [training, dev], output)
    if run.is_done:
        return True
    model = MaskedModel(recipe.pretrained)
    # Training masks anew in each epoch. The dev masks stay, so that one check compares with the next.
    checks = [model.masked(texts, seed=seed) for seed, texts in enumerate(run.batches(dev, len), 1)]
    checks = [tensors for tensors in checks if len(_answers(tensors))]
    if not (training and checks):
        raise ValueError("the recipe's data has too few Korean sentences to train on and to hold out")

    def tensors(batch: Any) -> Mapping[str, Tensor]:
        return model.masked(batch, recipe.masked) if isinstance(batch, list) else batch

    return model.train(recipe, run, run.batches(training, len), checks, tensors, output)


def _sentences(entries: Sequence[Entry], seed: int) -> list[str]:
    random = Random(seed)
    if lacking := [number for number, (_, rows) in enumerate(entries, 1) if rows and "nk" not in rows[0]]:
        raise ValueError(f"data entry {lacking[0]} has no Northern text")
    return [
        sentence
        for data, rows in entries
        for sentence in weighted(list(sentences_of(row["nk"] for row in rows)), data, random)
    ]


def _answers(tensors: Mapping[str, Tensor]) -> Tensor:
    return tensors["labels"][tensors["labels"] != IGNORED]
