"""Trains the network of `engine.network` on the labelled corpora, and stores it as integers."""

import math
from collections.abc import Iterable
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, embedding_bag
from tqdm import trange

from hangul_rules.engine import network
from hangul_rules.engine.cells import Array
from hangul_rules.engine.index import CONDITION_SHAPE
from hangul_rules.engine.network import DIMENSIONS, NGRAMS, ROWS, WINDOW
from hangul_rules.rebuild.lessons import Lesson, Lessons
from hangul_rules.rules import spacing
from hangul_rules.rules.pattern import NORMS, Norm

_FIRST, _SECOND = 128, 48
TABLE_STEPS = 127 // len(NGRAMS)  # a cell's n-grams are summed in one byte
_GATE_SCALE, _GATE_BIAS, _GATE_THRESHOLD = 2.5, -2.0, -3.0
_SENTENCES = 160
LAYERS = (("first", "conditions"), ("second", "second_bias"), ("last", "last_bias"))


class Head(nn.Module):
    """The layers of one direction."""

    def __init__(self) -> None:
        super().__init__()
        reasons, standings, shapes = CONDITION_SHAPE
        self.first = nn.Linear(WINDOW * DIMENSIONS, _FIRST, bias=False)
        self.second, self.last = nn.Linear(_FIRST, _SECOND), nn.Linear(_SECOND, 1 + len(spacing.REASONS))
        # A condition is a sum of shared parts, so that a rare one borrows from the common ones.
        sizes = (
            (1, 1, 1),
            (reasons, 1, 1),
            (1, standings, 1),
            (1, 1, shapes),
            (reasons, standings, 1),
            (1, standings, shapes),
        )
        self.parts = nn.ParameterList(torch.zeros(*size, _FIRST) for size in sizes)
        self.gap = nn.Parameter(torch.zeros(1, _FIRST))

    def conditions(self) -> Tensor:
        return torch.cat([self.gap, 3 * sum(self.parts, torch.zeros(1)).flatten(0, 2)])

    def forward(self, contexts: Tensor, conditions: Tensor) -> Any:
        hidden = self.first(contexts) + self.conditions().index_select(0, conditions)
        return self.last(self.second(hidden.relu()).relu())


class Student:
    def __init__(self) -> None:
        self.table = torch.zeros(ROWS, DIMENSIONS).normal_(std=0.02)
        self.heads = nn.ModuleDict({to: Head() for to in NORMS})
        self._squares = torch.full((ROWS,), 0.02)

    def fit(self, lessons: Lessons, steps: int) -> None:
        optimiser = torch.optim.AdamW(self.heads.parameters(), weight_decay=0.05, fused=True)
        for step in trange(steps, desc="network", disable=None):
            pace = min(1, (step + 1) / 100, 1.5 * (1 - step / steps))
            optimiser.param_groups[0]["lr"] = 2e-3 * pace
            self._learn(lessons.draw(NORMS[step % 2], _SENTENCES), 0.12 * pace)
            optimiser.step()
            optimiser.zero_grad()

    def _learn(self, lesson: Lesson, table_rate: float) -> None:
        rows = torch.from_numpy(lesson.rows.T.copy())
        # Hiding the longer n-grams now and then makes the shorter ones carry unseen text.
        shown = (torch.rand(rows.shape) > torch.tensor([0, 0.03, 0.1, 0.1, 0.15])).float()
        vectors = embedding_bag(rows, self.table, mode="sum", per_sample_weights=shown).requires_grad_()
        self._loss(lesson, vectors).backward()
        assert vectors.grad is not None

        # Adagrad with one step size for each row, by hand: torch's sparse optimisers are several times slower.
        power = vectors.grad.square().mean(1)
        for column, weights in zip(rows.T, shown.T, strict=True):
            self._squares.index_add_(0, column, power * weights)
        for column, weights in zip(rows.T, shown.T, strict=True):
            sizes = -table_rate * weights * self._squares[column].rsqrt()
            self.table.index_add_(0, column, vectors.grad * sizes[:, None])
        if torch.rand(1) < 0.05:
            self.table.clamp_(-1, 1)

    def _loss(self, lesson: Lesson, vectors: Tensor) -> Tensor:
        gap_starts, chances = torch.from_numpy(network.window_starts(lesson.gaps)), torch.from_numpy(lesson.gap_chances)
        channel = network.gate_channel(lesson.to)
        gates = vectors[:-2, channel] + vectors[1:-1, channel + 1] + vectors[2:, channel + 2]
        gates = _GATE_SCALE * gates[gap_starts + network.BEFORE - 1] + _GATE_BIAS
        loss = 0.15 * binary_cross_entropy_with_logits(gates, chances, reduction="sum")

        # The layers only ever see gaps that pass the gate, so few of the others are worth their time.
        looked = (gates > _GATE_THRESHOLD - 1) | (chances > 0.3) | (torch.rand(len(gates)) < 0.03)
        chances, reasons = chances[looked], torch.from_numpy(lesson.gap_reasons).long()[looked]
        starts = torch.cat([gap_starts[looked], torch.from_numpy(network.window_starts(lesson.letters))])
        conditions = torch.cat([torch.zeros_like(reasons), torch.from_numpy(lesson.letter_conditions)])
        contexts = vectors.index_select(0, (starts[:, None] + torch.arange(WINDOW)).flatten()).view(len(starts), -1)
        gap_scores, letter_scores = self.heads[lesson.to](contexts, conditions).split(
            [len(chances), len(lesson.letters)]
        )

        changes = torch.from_numpy(lesson.letters_change).float()
        loss += binary_cross_entropy_with_logits(gap_scores[:, 0], chances, reduction="sum")
        loss += 2 * binary_cross_entropy_with_logits(letter_scores[:, 0], changes, reduction="sum")
        return (
            loss + 0.1 * (chances * cross_entropy(gap_scores[:, 1:], reasons, ignore_index=-1, reduction="none")).sum()
        )

    def stored(self, gap_biases: dict[Norm, float]) -> dict[str, Any]:
        arrays: dict[str, Any] = {"version": network.FORMAT_VERSION}
        arrays["table"] = _integers(self.table.clamp(-1, 1), TABLE_STEPS).astype(np.int8)
        for to in NORMS:
            head = self.heads[to]
            assert isinstance(head, Head)
            weights = head.first.weight.T, head.second.weight.T, head.last.weight.T
            arrays |= stored_layers(
                to, zip(weights, (head.conditions(), head.second.bias, head.last.bias), strict=True)
            )
            arrays[f"{to}_gap_bias"] = gap_biases[to]
            arrays[f"{to}_gate_threshold"] = math.floor((_GATE_THRESHOLD - _GATE_BIAS) / _GATE_SCALE * TABLE_STEPS)
        return arrays


def stored_layers(to: Norm, layers: Iterable[tuple[Tensor, Tensor]]) -> dict[str, Any]:
    arrays: dict[str, Any] = {}
    scale = float(TABLE_STEPS)
    for (name, bias_name), (weights, bias) in zip(LAYERS, layers, strict=True):
        steps = 127 / weights.detach().abs().max().item()
        scale *= steps
        arrays[f"{to}_{name}"] = _integers(weights, steps).astype(np.int8)
        arrays[f"{to}_{bias_name}"] = _integers(bias, scale)
    return arrays | {f"{to}_conditions": arrays[f"{to}_conditions"].astype(np.int32), f"{to}_scale": 1 / scale}


def _integers(weights: Tensor, steps: float) -> Array:
    return np.ascontiguousarray((weights.detach().double() * steps).round().long().numpy())
