"""BERTScore (Zhang et al. 2020) with its authors' defaults for Korean: layer 9 of multilingual BERT, no idf."""

from collections.abc import Sequence
from functools import cache
from statistics import fmean

import torch
from transformers import AutoModel, AutoTokenizer

from hangul_rules.nmt.trainer import cpu_has_bf16

MODEL, LAYER = "google-bert/bert-base-multilingual-cased", 9
_BATCH = 32


class BertScore:
    def __init__(self) -> None:
        self._tokenizer = AutoTokenizer.from_pretrained(MODEL)
        self._model = AutoModel.from_pretrained(MODEL, dtype=torch.bfloat16 if cpu_has_bf16() else torch.float32)
        self._model.encoder.layer = self._model.encoder.layer[:LAYER]
        self._known: dict[str, torch.Tensor] = {}  # one direction's sources are the other's references

    def f1(self, systems: Sequence[Sequence[str]], references: Sequence[str]) -> list[float]:
        """The mean for each system. They are scored together, since most of their sentences are the same."""
        vectors = self._known
        vectors |= self._vectors({*references, *(output for outputs in systems for output in outputs)} - vectors.keys())

        @cache
        def one(output: str, reference: str) -> float:
            similarities = vectors[output].float() @ vectors[reference].float().T
            if min(similarities.shape) <= 2:
                return 0
            # [CLS] and [SEP] may be matched to, but need no match themselves.
            precision, recall = (similarities.amax(axis)[1:-1].mean().item() for axis in (1, 0))
            return 2 * precision * recall / (precision + recall)

        return [fmean(map(one, outputs, references)) for outputs in systems]

    @torch.inference_mode()
    def _vectors(self, texts: set[str]) -> dict[str, torch.Tensor]:
        ordered = sorted(sorted(texts), key=lambda text: len(self._tokenizer.tokenize(text)))
        vectors: dict[str, torch.Tensor] = {}
        for first in range(0, len(ordered), _BATCH):
            batch = ordered[first : first + _BATCH]
            inputs = self._tokenizer(batch, padding=True, truncation=True, return_tensors="pt")
            states = torch.nn.functional.normalize(self._model(**inputs).last_hidden_state.float(), dim=-1).half()
            vectors |= {
                text: row[real] for text, row, real in zip(batch, states, inputs.attention_mask > 0, strict=True)
            }
        return vectors
