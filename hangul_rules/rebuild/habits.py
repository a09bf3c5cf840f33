"""How often each kind of text puts a space between two morphemes, learnt from text in one norm alone.

There are two views. A network shares one reading of the context among all kinds, so that a word seen only in the
South still gets a Northern guess. Plain counts remember the exact pairs.
"""

import numpy as np
import torch
from torch import Tensor, nn
from tqdm import tqdm

from hangul_rules.engine.cells import Array
from hangul_rules.rebuild.boundaries import REACH, TAGS, Morphemes

_FORMS, _LONGEST, _SIZE = 1 << 18, 6, 32
READING_SIZE = 48
_BATCH = 1024
_FEWEST_PER_EPOCH = 300_000  # a smaller corpus is repeated


class Reader(nn.Module):
    def __init__(self, kinds: int) -> None:
        super().__init__()
        self.forms = nn.Embedding(_FORMS, _SIZE, sparse=True)
        self.shapes = nn.Embedding(len(TAGS) * (_LONGEST + 1), _SIZE)
        self.layers = nn.Sequential(
            nn.Linear(_SIZE * 2 * REACH, 192), nn.ReLU(), nn.Linear(192, READING_SIZE), nn.ReLU()
        )
        self.heads = nn.Linear(READING_SIZE, kinds)
        nn.init.zeros_(self.forms.weight)
        with torch.no_grad():
            self.shapes.weight.copy_(0.4 * torch.randn(len(TAGS), _SIZE).repeat_interleave(_LONGEST + 1, 0))

    def forward(self, features: Tensor) -> tuple[Tensor, Tensor]:
        """The log-odds of a space in each kind of text, and the reading that they come from."""
        forms, shapes = features.long().unbind(1)
        shown = (torch.rand(forms.shape) > 0.12 * self.training).unsqueeze(2)  # so that unknown words are familiar
        reading = self.layers((self.forms(forms) * shown + self.shapes(shapes)).flatten(1))
        return self.heads(reading), reading

    def fit(self, corpora: list[Morphemes], epochs: int = 2) -> None:
        parts = []
        for kind, corpus in enumerate(corpora):
            boundaries = corpus.boundaries()
            part = _features(corpus, boundaries), corpus.spaced[boundaries], np.full(len(boundaries), kind)
            parts += [part] * min(4, max(1, _FEWEST_PER_EPOCH // len(boundaries)))
        features, spaced, kinds = (torch.from_numpy(np.concatenate(column)) for column in zip(*parts, strict=True))
        optimisers = (
            torch.optim.Adagrad(self.forms.parameters(), 0.08, initial_accumulator_value=1e-7),
            torch.optim.Adam([weights for weights in self.parameters() if weights is not self.forms.weight], 3e-3),
        )
        batches = [batch for _ in range(epochs) for batch in torch.randperm(len(spaced)).split(_BATCH)]
        schedules = [torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0.02, len(batches)) for optimiser in optimisers]
        for batch in tqdm(batches, "habits", disable=None):
            log_odds = self(features[batch])[0].gather(1, kinds[batch, None])[:, 0]
            nn.functional.binary_cross_entropy_with_logits(log_odds, spaced[batch].float()).backward()
            with torch.sparse.check_sparse_tensor_invariants(False):
                for optimiser, schedule in zip(optimisers, schedules, strict=True):
                    optimiser.step()
                    optimiser.zero_grad()
                    schedule.step()
        self.eval()


def _features(morphemes: Morphemes, boundaries: Array) -> Array:
    around = boundaries[:, None] + np.arange(-REACH, REACH)
    shapes = morphemes.tags * (_LONGEST + 1) + morphemes.lengths.clip(0, _LONGEST)
    return np.stack([morphemes.forms[around] % _FORMS, shapes[around]], 1)


class Tally:
    """How often each key had a space, and how often none."""

    def __init__(self, keys: Array, spaced: Array) -> None:
        self._keys, numbers = np.unique(keys, return_inverse=True)
        self._counts = np.stack([np.bincount(numbers, 1 - spaced), np.bincount(numbers, spaced)], 1).astype(np.float32)

    def look_up(self, keys: Array, own: Array | None = None) -> tuple[Array, Array]:
        """The log-odds of a space, and the log of the count.

        `own` is the spacing that these very places were counted with. Leaving it out makes them look like new text.
        """
        places = self._keys.searchsorted(keys).clip(0, len(self._keys) - 1)
        counts = self._counts[places] * (self._keys[places] == keys)[:, None] + 0.5
        if own is not None:
            counts[np.arange(len(own)), own] -= 1
        return np.log(counts[:, 1] / counts[:, 0]), np.log(counts.sum(1))


class Habits:
    def __init__(self, corpora: dict[str, Morphemes]) -> None:
        self._reader = Reader(len(corpora))
        self._reader.fit(list(corpora.values()))
        self._spaced = {kind: corpus.spaced for kind, corpus in corpora.items()}
        self._tallies = {}
        for kind, corpus in corpora.items():
            boundaries = corpus.boundaries()
            self._tallies[kind] = [Tally(keys, corpus.spaced[boundaries]) for keys in corpus.keys(boundaries)]

    @torch.no_grad()
    def read(self, morphemes: Morphemes, boundaries: Array) -> tuple[Array, Array]:
        outputs = [
            self._reader(batch) for batch in torch.from_numpy(_features(morphemes, boundaries)).split(8 * _BATCH)
        ]
        log_odds, readings = (torch.cat(column).numpy() for column in zip(*outputs, strict=True))
        return log_odds, readings

    def counted(self, morphemes: Morphemes, boundaries: Array, own_kind: str | None) -> list[Array]:
        all_keys = morphemes.keys(boundaries)
        found = [
            tally.look_up(keys, self._spaced[kind][boundaries] if kind == own_kind else None)
            for kind, tallies in self._tallies.items()
            for tally, keys in zip(tallies, all_keys, strict=True)
        ]
        return [log_odds for log_odds, _ in found] + [count for _, count in found[: 2 * len(all_keys)]]
