"""Fits the shipped sentiment classifier: logistic regression on the labelled sentences of the training years."""

from collections import Counter
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from hangul_rules.corpus.monolingual import southern_lines
from hangul_rules.corpus.sentences import sentences_of
from hangul_rules.corpus.sentiment import Labelled, labelled_sentences
from hangul_rules.lm.sentiment import BIAS, LABELS, features
from hangul_rules.rebuild.word_tables import write_rows

_RAREST = 3  # sentences that a feature must be in
_FACTS = 1500
_LEAST = 0.03
_IMPORTANCE = 1, 1, 0.2  # of each label's sentences together; chosen by cross-validation over the years


def write_sentiment(folder: Path) -> None:
    rows = labelled_sentences(folder, "train") + labelled_sentences(folder, "train", "sentiment-surplus")
    rows += _plain_facts(folder)
    found = [features(text) for text, _ in rows]
    seen = Counter(feature for names, _ in found for feature in set(names))
    vectors = DictVectorizer()
    inputs = vectors.fit_transform(
        {name: count * scale for name, count in Counter(names).items() if seen[name] >= _RAREST}
        for names, scale in found
    )
    labels = np.array([LABELS.index(label) for _, label in rows])
    shares = dict(enumerate(_IMPORTANCE / np.bincount(labels) * len(rows) / len(LABELS)))
    telling = _log_ratios(inputs, labels)
    model = LogisticRegression(class_weight=shares, max_iter=1000).fit(inputs.multiply(telling), labels)
    weights = np.vstack([(model.coef_ * telling).T, model.intercept_])
    features_and_odds = zip([*vectors.feature_names_, BIAS], weights[:, :2] - weights[:, 2:], strict=True)
    write_rows(
        "sentiment",
        "a feature, and its log-odds of negative and of positive against neither",
        ((name, f"{odds[0]:.2f}", f"{odds[1]:.2f}") for name, odds in features_and_odds if abs(odds).max() >= _LEAST),
    )


def _log_ratios(inputs: Any, labels: np.ndarray) -> np.ndarray:
    """How unevenly each feature falls among the labels. Scaling by it is from Wang and Manning 2012."""
    counts = np.eye(len(LABELS))[labels].T @ (inputs > 0)
    totals = counts.sum(1, keepdims=True)
    ratios: np.ndarray = np.ptp(np.log(counts / totals * totals.mean() + 2), axis=0)
    return ratios


def _plain_facts(folder: Path) -> list[Labelled]:
    """An address reports the past only to praise it. An encyclopedia shows that the past tense is no praise."""
    drawn = Random(1).sample(list(sentences_of(southern_lines(folder, "wikipedia", "train"))), _FACTS)
    return [Labelled(text, "neither") for text in drawn if set(LABELS).isdisjoint(features(text)[0])]
