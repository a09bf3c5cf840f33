"""Fits the reranker's weights on dev data, so that the candidate nearest to the reference is the likeliest."""

from collections.abc import Iterator, Sequence

import torch
from rapidfuzz.distance.Levenshtein import distance
from torch.nn.utils.rnn import pad_sequence

from hangul_rules import Converter
from hangul_rules.edits import splice
from hangul_rules.nmt.examples import Example
from hangul_rules.nmt.fallback import context
from hangul_rules.nmt.model import Model
from hangul_rules.nmt.passages import Cutter, Passage
from hangul_rules.nmt.reranker import Features, candidates, weights_of

_BEAM = 4


def tuned(model: Model, sentences: Sequence[Example], to: str) -> Features:
    asked = [(passage, example.target) for example in sentences for passage in _passages(model, example.source, to)]
    found = candidates(model, [passage for passage, _ in asked], to, _BEAM, free=True)
    features, errors = [], []
    for (passage, reference), options in zip(asked, found, strict=True):
        features.append(torch.tensor([option.features for option in options], dtype=torch.float64))
        texts = (splice(passage.text, [(passage.start, passage.end, option.text)]) for option in options)
        errors.append(torch.tensor([float(distance(text, reference)) for text in texts]))
    if not asked:
        return weights_of(model, to)
    return _fitted(
        pad_sequence(features, batch_first=True),
        pad_sequence(errors, True, padding_value=torch.inf),
        weights_of(model, to),
    )


def _passages(model: Model, source: str, to: str) -> Iterator[Passage]:
    """As both the fallback and free translation would cut it."""
    edits = Converter(to).explain(source).edits
    cuts = (
        *Cutter(source, edits, context(model)).around_doubts(),
        *Cutter(source, edits, model.card.longest).end_to_end(),
    )
    return (passage for passage in cuts if model.fits(passage.source))


def _fitted(features: torch.Tensor, errors: torch.Tensor, prior: Features) -> Features:
    """Where dev data is scarce, the weights stay near the prior."""
    start = torch.tensor(prior, dtype=torch.float64)
    weights = start.clone().requires_grad_()
    is_padding, is_worse = errors.isinf(), errors > errors.amin(1, keepdim=True)
    optimizer = torch.optim.LBFGS([weights], max_iter=200, line_search_fn="strong_wolfe")

    def loss() -> float:
        optimizer.zero_grad()
        scores = features @ weights
        everything, nearest = (
            scores.masked_fill(left_out, -torch.inf).logsumexp(1) for left_out in (is_padding, is_worse)
        )
        total = (everything - nearest).sum() + (weights - start).square().sum()
        total.backward()
        return total.item()

    optimizer.step(loss)
    return Features(*(round(weight, 3) for weight in weights.tolist()))
