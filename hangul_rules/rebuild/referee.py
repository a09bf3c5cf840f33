"""Weighs both norms' habits against real translations, to say what a translator would do at each gap."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.linear_model import LogisticRegression

from hangul_rules.corpus.alignment import Stretch, alike_stretches, letter_offsets
from hangul_rules.corpus.parallel import Pair, oriented
from hangul_rules.engine.cells import Array
from hangul_rules.rebuild.analysis import analyse
from hangul_rules.rebuild.boundaries import Morphemes, has_tag
from hangul_rules.rebuild.habits import Habits
from hangul_rules.rules.pattern import Norm

UNKNOWN = -1


class Evidence(NamedTuple):
    """A row for each gap that could change."""

    boundaries: Array
    features: Array
    readings: Array


def evidence(habits: Habits, morphemes: Morphemes, to: Norm, is_news: bool) -> Evidence:
    boundaries = morphemes.boundaries()
    log_odds, readings = habits.predict(morphemes, boundaries)
    tags, lengths = morphemes.tags, morphemes.lengths
    opens = (morphemes.spaced | (tags == 0) | np.roll(tags == 0, 1)).astype(bool)
    words = np.cumsum(opens)
    word_lengths = np.append(np.bincount(words, lengths), [0, 0])
    last_tags = np.append(0, tags[np.append(np.flatnonzero(opens)[1:], len(tags)) - 1])
    nominal = has_tag(tags, "NNG NNP XPN XSN XR")
    chains = np.cumsum(nominal & ~np.roll(nominal, 1))
    in_chain = np.cumsum(lengths * nominal)
    chain_ends = np.append(0, np.cumsum(np.bincount(chains, lengths * nominal)))
    in_word = np.cumsum(lengths) - lengths - np.append(0, np.cumsum(word_lengths))[words]

    adjacent = np.diff(words[boundaries], prepend=-9) <= 1
    before = np.where(adjacent[:, None], np.roll(log_odds, 1, 0), 12)
    after = np.where(np.roll(adjacent, -1)[:, None], np.roll(log_odds, -1, 0), 12)
    word = words[boundaries]
    columns = [
        *(tags[boundaries + step] for step in (-2, -1, 0, 1)),
        last_tags[word],
        *log_odds.T,
        log_odds[:, 1] - log_odds[:, 0],
        *before.T,
        *after.T,
        *(lengths[boundaries + step] for step in (-1, 0)),
        *(word_lengths[word + step] for step in (-2, -1, 0, 1)),
        in_word[boundaries],
        (in_chain[boundaries - 1] - chain_ends[chains[boundaries - 1]]) * nominal[boundaries - 1],
        (chain_ends[chains[boundaries] + 1] - in_chain[boundaries - 1]) * nominal[boundaries],
        np.full(len(boundaries), is_news),
    ]
    movable = morphemes.spaced[boundaries] == (to == "nk")
    return Evidence(boundaries[movable], np.stack(columns, 1, dtype=np.float32)[movable], readings[movable])


_TAG_COLUMNS = 5


class Referee:
    """Trees on the evidence and a line on the reading of the context, averaged: there are only a few thousand pairs."""

    def __init__(self, examples: Sequence[tuple[Evidence, Array]]) -> None:
        changed = np.concatenate([changed for _, changed in examples])
        known = changed != UNKNOWN
        features = np.concatenate([found.features for found, _ in examples])[known]
        readings = np.concatenate([found.readings for found, _ in examples])[known]
        self._trees = HistGradientBoostingClassifier(
            learning_rate=0.04,
            max_iter=220,
            max_leaf_nodes=14,
            l2_regularization=5,
            max_features=0.4,
            categorical_features=list(range(_TAG_COLUMNS)),
            early_stopping=False,
            random_state=0,
        ).fit(features, changed[known])
        self._line = LogisticRegression(C=0.1, max_iter=500).fit(_linear(features, readings), changed[known])

    def chance_of_change(self, found: Evidence) -> Array:
        trees = self._trees.decision_function(found.features)
        line = self._line.decision_function(_linear(found.features, found.readings))
        chance: Array = 1 / (1 + np.exp(-(0.6 * trees + 0.4 * line)))
        return chance


def _linear(features: Array, readings: Array) -> Array:
    return np.hstack([features[:, _TAG_COLUMNS:].clip(-8, 8) / 3, features[:, -1:] * 2, readings])


def changed_gaps(source: str, target: str) -> dict[int, bool]:
    """For two spellings of the same words: by offset in `source`, whether the gap before it differs."""
    old, new = letter_offsets(source), letter_offsets(target)
    if len(old) != len(new):
        return {}
    return {i: source[i - 1].isspace() != target[j - 1].isspace() for i, j in zip(old[1:], new[1:], strict=True)}


def referee_for(to: Norm, habits: Habits, news: list[Pair], fiction: list[Pair]) -> Referee:
    """News pairs differ only by rule. Of the fiction pairs, only the stretches worded alike say anything."""
    whole = Stretch(slice(0, None), slice(0, None))
    examples = []
    for pairs, is_news in ((news, True), (fiction, False)):
        sources, answers = [], []
        for pair in pairs:
            source, target = oriented(pair, to)
            letters, changed = list(source), {}
            for stretch in [whole] if is_news else alike_stretches(pair):
                here, there = oriented(stretch, to)
                old, new = letter_offsets(source[here]), letter_offsets(target[there])
                if len(old) == len(new):
                    for i, j in zip(np.add(old, here.start), np.add(new, there.start), strict=True):
                        letters[i] = source[i] if to == "nk" else target[j]  # the analyser reads Southern spelling
                        if i > here.start:
                            changed[i] = source[i - 1].isspace() != target[j - 1].isspace()
            if changed:
                sources.append("".join(letters))
                answers.append(changed)
        morphemes = Morphemes.of(analyse(sources))
        found = evidence(habits, morphemes, to, is_news)
        places = zip(morphemes.sentences[found.boundaries], morphemes.starts[found.boundaries], strict=True)
        examples.append((found, np.array([answers[number].get(start, UNKNOWN) for number, start in places], int)))
    return Referee(examples)
