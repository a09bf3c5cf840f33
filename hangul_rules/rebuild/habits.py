"""How often each norm puts a space between two morphemes, learnt from text in that norm alone.

Both norms share one reading of the context, so a word seen only in the South still gets a Northern guess.
"""

import numpy as np
import torch
from torch import Tensor, nn
from tqdm import tqdm

from hangul_rules.engine.cells import Array
from hangul_rules.rebuild.boundaries import REACH, TAGS, Morphemes
from hangul_rules.rules.pattern import NORMS, Norm

_FORMS, _PAIRS, _LONGEST = 1 << 18, 1 << 20, 6
_BATCH = 2048


class Habits(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.forms = nn.Embedding(_FORMS, 24, sparse=True)
        self.shapes = nn.Embedding(len(TAGS) * (_LONGEST + 1), 24)
        self.tags = nn.Embedding(len(TAGS), 24)
        self.pairs = nn.Embedding(_PAIRS, len(NORMS), sparse=True)
        self.reader = nn.Sequential(nn.Linear(24 * 2 * REACH, 128), nn.ReLU(), nn.Linear(128, 48), nn.ReLU())
        self.heads = nn.Linear(48, len(NORMS))
        for table, spread in ((self.forms, 0.0), (self.pairs, 0.0), (self.shapes, 0.1), (self.tags, 0.4)):
            nn.init.normal_(table.weight, std=spread)

    def forward(self, features: Tensor) -> tuple[Tensor, Tensor]:
        """The log-odds of a space in each norm, and the reading that they come from."""
        forms, tags, lengths = features.long().unbind(1)
        shown = (torch.rand(forms.shape) > 0.12 * self.training).unsqueeze(2)  # so that unknown words are familiar
        context = self.forms(forms % _FORMS) * shown + self.tags(tags) + self.shapes(tags * (_LONGEST + 1) + lengths)
        pair = self.pairs((forms[:, REACH - 1] * 31 + forms[:, REACH]) % _PAIRS)
        reading = self.reader(context.flatten(1))
        return self.heads(reading) + pair, reading

    def fit(self, corpora: list[tuple[Morphemes, Norm]], epochs: int = 2) -> None:
        parts = [(_features(m, b := m.boundaries()), m.spaced[b], np.full(len(b), NORMS.index(norm))) for m, norm in corpora]
        features, spaced, norms = (torch.from_numpy(np.concatenate(column)) for column in zip(*parts, strict=True))
        sparse = [self.forms.weight, self.pairs.weight]
        dense = [parameter for parameter in self.parameters() if all(parameter is not other for other in sparse)]
        optimisers = torch.optim.Adagrad(sparse, 0.08, initial_accumulator_value=1e-7), torch.optim.Adam(dense, 3e-3)
        batches = [batch for _ in range(epochs) for batch in torch.randperm(len(spaced)).split(_BATCH)]
        schedules = [torch.optim.lr_scheduler.LinearLR(o, 1, 0.02, len(batches)) for o in optimisers]
        self.train()
        for batch in tqdm(batches, "habits", disable=None):
            log_odds = self(features[batch])[0].gather(1, norms[batch, None])[:, 0]
            nn.functional.binary_cross_entropy_with_logits(log_odds, spaced[batch].float()).backward()
            for optimiser, schedule in zip(optimisers, schedules, strict=True):
                optimiser.step()
                optimiser.zero_grad()
                schedule.step()
        self.eval()

    @torch.no_grad()
    def predict(self, morphemes: Morphemes, boundaries: Array) -> tuple[Array, Array]:
        outputs = [self(batch) for batch in torch.from_numpy(_features(morphemes, boundaries)).split(8 * _BATCH)]
        log_odds, readings = (torch.cat(column).numpy() for column in zip(*outputs, strict=True))
        return log_odds, readings


def _features(morphemes: Morphemes, boundaries: Array) -> Array:
    around = boundaries[:, None] + np.arange(-REACH, REACH)
    return np.stack([morphemes.forms[around], morphemes.tags[around], morphemes.lengths[around].clip(0, _LONGEST)], 1)
