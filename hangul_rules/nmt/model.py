"""What a translation model does, and ours doing it in CTranslate2."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import Protocol

import ctranslate2

from hangul_rules.extras import needs_extra
from hangul_rules.glossary import FilePath
from hangul_rules.nmt.codec import Side
from hangul_rules.nmt.folder import CARD, COMPILED, POSITIONS, Card, card_of, located

_BATCH = 1024  # tokens
THREADS = min(8, len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1)


class Model(Protocol):
    card: Card

    def fits(self, text: str) -> bool:
        """Whether the model can read all of this text, and has room to write its translation."""

    def hypotheses(self, sources: Sequence[str], to: str, beam: int) -> list[list[tuple[str, float]]]:
        """For each source, the best translations with their mean log-probability per token."""

    def log_probabilities(self, pairs: Sequence[tuple[str, str]], to: str) -> list[list[float]]:
        """For each source and translation, that of every token and of the end."""


class CompiledModel:
    def __init__(self, folder: Path, card: Card) -> None:
        self.card = card
        self.source, self.target = Side.load(folder / "source"), Side.load(folder / "target")
        # It sets OpenMP to one thread for the thread that loads it, which would slow the caller's torch.
        with ThreadPoolExecutor(1) as loader:
            options = {"compute_type": "int8", "inter_threads": THREADS, "intra_threads": 1}
            self._engine = loader.submit(ctranslate2.Translator, str(folder / COMPILED), **options).result()

    def fits(self, text: str) -> bool:
        return 8 * len(text) < POSITIONS // 2 or len(self.source.tokens(text)) < POSITIONS // 2

    def hypotheses(self, sources: Sequence[str], to: str, beam: int) -> list[list[tuple[str, float]]]:
        results = self._engine.translate_batch(
            [self.source.tokens(source, to) for source in sources],
            max_batch_size=_BATCH // beam,
            batch_type="tokens",
            beam_size=beam,
            num_hypotheses=beam,
            return_scores=True,
            max_decoding_length=min(POSITIONS - 1, longest_output(sources)),
        )
        return [list(zip(map(self.target.text, found.hypotheses), found.scores, strict=True)) for found in results]

    def log_probabilities(self, pairs: Sequence[tuple[str, str]], to: str) -> list[list[float]]:
        results = self._engine.score_batch(
            [self.source.tokens(source, to) for source, _ in pairs],
            [self.target.tokens(target) for _, target in pairs],
            max_batch_size=_BATCH,
            batch_type="tokens",
        )
        return [result.log_probs for result in results]


def longest_output(sources: Sequence[str]) -> int:
    """In tokens. A model that gets this far is repeating itself."""
    return 3 * max(map(len, sources), default=0) + 10


def load_model(name: FilePath | None, to: str) -> Model:
    """The shipped model, a folder, or a name on the Hugging Face hub. No code in it is ever run."""
    folder = located(name)
    saved = (folder / CARD).stat().st_mtime_ns if (folder / CARD).exists() else None
    model = _loaded(folder, saved, os.getpid())
    if (targets := model.card.targets) and to not in targets:
        what = f"the model in {name}" if name else "the shipped model"
        raise ValueError(f"{what} translates to {' and '.join(targets)}, not to {to}; name one that does")
    return model


@cache
def _loaded(folder: Path, saved: int | None, process: int) -> Model:
    """Anew once it has been saved again, and in a forked process, where its threads are gone."""
    card = card_of(folder)
    if card.heads:
        return CompiledModel(folder, card)
    with needs_extra("train"):
        from hangul_rules.nmt.pretrained import Pretrained
    return Pretrained(folder, card)
