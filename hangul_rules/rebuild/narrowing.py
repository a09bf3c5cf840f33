"""Halves the trained layers, which are most of a conversion's time.

Narrow layers that imitate wide ones do better than narrow layers trained on the labels.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy
from tqdm import trange

from hangul_rules.engine import network
from hangul_rules.engine.cells import Array, windows
from hangul_rules.rebuild.lessons import Lessons
from hangul_rules.rebuild.student import LAYERS, TABLE_STEPS, stored_layers
from hangul_rules.rules.pattern import NORMS, Norm

_FIRST, _SECOND = 64, 32
_SENTENCES, _PARTS = 400, 4
_TEMPERATURE = 2.0


class Layers(nn.Module):
    """One direction's layers, as the network stores them but in floats."""

    def __init__(self, arrays: Mapping[str, Array], to: Norm) -> None:
        super().__init__()
        scale = float(TABLE_STEPS)
        weights, biases = [], []
        for number, (name, bias_name) in enumerate(LAYERS):
            step = 1 / 127 if number < len(LAYERS) - 1 else float(arrays[f"{to}_scale"]) * scale
            scale /= step
            weights.append(torch.tensor(arrays[f"{to}_{name}"] * step, dtype=torch.float32))
            biases.append(torch.tensor(arrays[f"{to}_{bias_name}"] / scale, dtype=torch.float32))
        self.weights, self.biases = nn.ParameterList(weights), nn.ParameterList(biases)

    def activations(self, contexts: Tensor, conditions: Tensor) -> list[Tensor]:
        first = (contexts @ self.weights[0] + self.biases[0].index_select(0, conditions)).relu()
        second = (first @ self.weights[1] + self.biases[1]).relu()
        return [first, second, second @ self.weights[2] + self.biases[2]]

    @torch.no_grad()
    def prune(self, contexts: Tensor, conditions: Tensor) -> None:
        """Keep the units that move the next layer most."""
        for layer, (outputs, size) in enumerate(
            zip(self.activations(contexts, conditions), (_FIRST, _SECOND), strict=False)
        ):
            kept = (outputs.std(0) * self.weights[layer + 1].norm(dim=1)).topk(size).indices
            self.weights[layer], self.biases[layer] = self.weights[layer][:, kept], self.biases[layer][..., kept]
            self.weights[layer + 1] = self.weights[layer + 1][kept]


def narrowed(arrays: Mapping[str, Array], lessons: Lessons, steps: int) -> dict[str, Any]:
    result = dict(arrays)
    for to in NORMS:
        wide, narrow = Layers(arrays, to), Layers(arrays, to)
        narrow.prune(*_places(arrays["table"], lessons, to, arrays[f"{to}_gate_threshold"]))
        optimiser = torch.optim.Adam(narrow.parameters(), fused=True)
        for step in trange(steps, desc=f"narrowing, to {to}", disable=None):
            optimiser.param_groups[0]["lr"] = 3e-3 * min((step + 1) / 30, 1 - step / steps)
            contexts, conditions = _places(arrays["table"], lessons, to, arrays[f"{to}_gate_threshold"])
            with torch.no_grad():
                wanted = wide.activations(contexts, conditions)[-1]
            for part in torch.randperm(len(wanted)).chunk(_PARTS):
                _loss(narrow.activations(contexts[part], conditions[part])[-1], wanted[part]).backward()
                optimiser.step()
                optimiser.zero_grad()
        result |= stored_layers(to, zip(narrow.weights, narrow.biases, strict=True))
    return result


def _places(table: Array, lessons: Lessons, to: Norm, threshold: Array) -> tuple[Tensor, Tensor]:
    """The contexts and conditions of the places that the layers would be asked about."""
    lesson = lessons.draw(to, _SENTENCES)
    vectors = np.add.reduce(table.take(lesson.rows, 0), 0, np.int8)
    starts = network.window_starts(lesson.gaps)
    gates = sum(vectors[starts + network.BEFORE - 1 + n, network.gate_channel(to) + n].astype(int) for n in range(3))
    starts = np.concatenate((starts[gates > threshold], network.window_starts(lesson.letters)))
    conditions = np.pad(lesson.letter_conditions, (len(starts) - len(lesson.letters), 0))
    contexts = windows(vectors, network.WINDOW)[starts].astype(np.float32) / TABLE_STEPS
    return torch.from_numpy(contexts), torch.from_numpy(conditions)


def _loss(scores: Tensor, wanted: Tensor) -> Tensor:
    chances = (wanted[:, 0] / _TEMPERATURE).sigmoid()
    reasons = cross_entropy(scores[:, 1:], wanted[:, 1:].softmax(1), reduction="none")
    return binary_cross_entropy_with_logits(scores[:, 0] / _TEMPERATURE, chances) + 0.02 * (chances * reasons).mean()
