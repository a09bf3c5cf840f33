"""Any encoder that transformers knows, with its tokenizer."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import torch
from torch import Tensor
from transformers import set_seed

from hangul_rules.glossary import FilePath
from hangul_rules.nmt.folder import Card, card_of, located, write_card
from hangul_rules.nmt.hub import load_pretrained
from hangul_rules.nmt.recipe import BertRecipe
from hangul_rules.nmt.runs import Run
from hangul_rules.nmt.trainer import Batch

_POSITIONS = 512


class Bert:
    def __init__(self, name: FilePath, kind: Any, **options: Any) -> None:
        card_of(folder := located(name))  # refuses a later format
        self.network, self.tokenizer = load_pretrained(folder, kind, **options)
        positions = getattr(self.network.config, "max_position_embeddings", _POSITIONS)
        self._longest = min(self.tokenizer.model_max_length, positions, _POSITIONS)

    def tokens(self, texts: Sequence[str], **options: Any) -> Any:
        # Someone who writes "[MASK]" means those letters.
        return self.tokenizer(
            list(texts), truncation=True, max_length=self._longest, split_special_tokens=True, **options
        )

    @torch.inference_mode()
    def logits(self, tensors: Mapping[str, Tensor]) -> Tensor:
        output = self.network(**{name: tensor.to(self.network.device) for name, tensor in tensors.items()})
        logits: Tensor = output.logits.float().cpu()
        return logits

    def train(
        self,
        recipe: BertRecipe,
        run: Run,
        batches: Sequence[Batch],
        dev: Sequence[Batch],
        tensors: Callable[[Batch], Mapping[str, Tensor]],
        output: Path,
    ) -> bool:
        for module in self.network.modules():
            if isinstance(module, torch.nn.Dropout):
                module.p = recipe.training.dropout
        self.network.get_input_embeddings().requires_grad_(not recipe.freeze_embeddings)
        set_seed(recipe.seed)
        return run.carry_out(self.network, batches, dev, tensors, partial(self._save, output, run))

    def _save(self, output: Path, run: Run, steps: int) -> None:
        self.network.save_pretrained(output)
        self.tokenizer.save_pretrained(output)
        write_card(output, Card(directions=(), run=run.fingerprint, steps=steps))
