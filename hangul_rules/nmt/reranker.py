"""Sets the rules' output and its alternatives beside the model's own hypotheses, and ranks them all."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from rapidfuzz.distance.Levenshtein import distance

from hangul_rules.edits import Edit
from hangul_rules.nmt.model import Model
from hangul_rules.nmt.passages import Passage

# What a hypothesis may not touch: numbers, Latin words, and quotes, whose partners may lie in another passage.
_FIXED = re.compile(r"[0-9A-Za-z]+(?:[^가-힣\s0-9A-Za-z]+[0-9A-Za-z]+)*|[^가-힣\s.,!?…·]")


class Features(NamedTuple):
    model: float  # the log-probability of the text
    agreement: float  # with the rules' output: minus the characters that differ
    confidence: float  # minus the rules' log-odds for each decision that the text overrules
    changes: float  # how many more changes it makes than the rules, at their doubtful places
    respellings: float  # how many of the overruled decisions are about letters
    strays: float  # the characters that differ anywhere else


# For a model whose reranker was never tuned.
UNTUNED = Features(model=0.5, agreement=0, confidence=1, changes=0, respellings=-0.5, strays=-4)


class Candidate(NamedTuple):
    text: str
    overrules: tuple[Edit, ...]
    features: Features

    def score(self, weights: Features) -> float:
        return sum(weight * feature for weight, feature in zip(weights, self.features, strict=True))


def weights_of(model: Model, to: str) -> Features:
    tuned: Mapping[str, float] = model.card.reranker.get(to, {})
    return Features(*(tuned.get(name, weight) for name, weight in UNTUNED._asdict().items()))


def candidates(model: Model, passages: Sequence[Passage], to: str, beam: int, free: bool) -> list[list[Candidate]]:
    """For each passage, the rules' output first. Unless `free`, a hypothesis counts only at the doubtful places."""
    # At a single place, a hypothesis can only repeat one of the two readings.
    asked = list(dict.fromkeys(passage.source for passage in passages if free or len(passage.doubts) > 1))
    hypotheses = dict(zip(asked, model.hypotheses(asked, to, beam), strict=True))
    readings = [
        dict(_readings(passage, [text for text, _ in hypotheses.get(passage.source, []) if model.fits(text)], free))
        for passage in passages
    ]
    pairs = {(passage.source, text): 0.0 for passage, found in zip(passages, readings, strict=True) for text in found}
    scores = dict(zip(pairs, map(sum, model.log_probabilities(list(pairs), to)), strict=True))
    return [
        [_candidate(passage, text, edits, scores[passage.source, text]) for text, edits in found.items()]
        for passage, found in zip(passages, readings, strict=True)
    ]


def _readings(passage: Passage, hypotheses: Sequence[str], free: bool) -> Iterator[tuple[str, tuple[Edit, ...]]]:
    yield passage.reading(), ()
    yield from ((passage.reading((edit,)), (edit,)) for edit in passage.doubts)
    for hypothesis in hypotheses:
        overrules = passage.overruled_by(hypothesis)
        yield passage.reading(overrules), overrules
        if free and hypothesis and _is_faithful(hypothesis, passage):
            yield hypothesis, overrules


def _is_faithful(hypothesis: str, passage: Passage) -> bool:
    """A model tends to copy a rare word that the tables know how to replace."""
    return _FIXED.findall(hypothesis) == _FIXED.findall(passage.written()) and not passage.is_undone_by(hypothesis)


def _candidate(passage: Passage, text: str, overrules: tuple[Edit, ...], log_probability: float) -> Candidate:
    features = Features(
        model=log_probability,
        agreement=-distance(passage.reading(), text),
        confidence=-sum(math.log(edit.confidence / (1 - edit.confidence)) for edit in overrules),
        changes=sum(1 if edit.replacement == edit.source else -1 for edit in overrules),
        respellings=sum(edit.rule != "spacing" for edit in overrules),
        strays=distance(passage.reading(overrules), text),
    )
    return Candidate(text if features.strays else passage.written(overrules), overrules, features)
