"""Weighs both norms' habits against real translations, to say what a translator would do at each gap."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from sklearn.ensemble import ExtraTreesClassifier, HistGradientBoostingClassifier

from hangul_rules.corpus.parallel import Pair, oriented
from hangul_rules.corpus.stretches import Stretch, alike_stretches, letter_offsets
from hangul_rules.engine.cells import Array
from hangul_rules.rebuild.analysis import analyse
from hangul_rules.rebuild.boundaries import Morphemes, has_tag
from hangul_rules.rebuild.habits import READING_SIZE, Habits, Tally
from hangul_rules.rebuild.lexicon import Lexicon
from hangul_rules.rules.pattern import Norm

UNKNOWN = -1
_TAG_COLUMNS = 5  # the first features are categories
_ARTICLE_LENGTH, _FOLDS = 25, 20


class Evidence(NamedTuple):
    """A row for each gap that could change."""

    boundaries: Array
    features: Array
    keys: Array
    sentences: Array


def evidence(habits: Habits, morphemes: Morphemes, to: Norm, is_news: bool, kind: str | None = None) -> Evidence:
    """`kind` names the corpus, if the habits were learnt from these very morphemes."""
    boundaries = morphemes.boundaries()
    log_odds, readings = habits.read(morphemes, boundaries)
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
    before = np.where(adjacent[:, None], np.roll(log_odds[:, :2], 1, 0), 12)
    after = np.where(np.roll(adjacent, -1)[:, None], np.roll(log_odds[:, :2], -1, 0), 12)
    word = words[boundaries]
    columns = [
        *(tags[boundaries + step] for step in (-2, -1, 0, 1)),
        last_tags[word],
        *log_odds.T,
        log_odds[:, 1] - log_odds[:, 0],
        *habits.counted(morphemes, boundaries, kind),
        morphemes.listings[boundaries],
        *(part for step in (-1, 0) for part in np.divmod(morphemes.classes[boundaries + step], 2)),
        *before.T,
        *after.T,
        *(lengths[boundaries + step] for step in (-1, 0)),
        *(word_lengths[word + step] for step in (-2, -1, 0, 1)),
        in_word[boundaries],
        (in_chain[boundaries - 1] - chain_ends[chains[boundaries - 1]]) * nominal[boundaries - 1],
        (chain_ends[chains[boundaries] + 1] - in_chain[boundaries - 1]) * nominal[boundaries],
        np.full(len(boundaries), is_news),
        *readings.T,
    ]
    movable = morphemes.spaced[boundaries] == (to == "nk")
    features, gaps = np.stack([column[movable] for column in columns], 1, dtype=np.float32), boundaries[movable]
    return Evidence(gaps, features, np.stack(morphemes.keys(gaps), 1), morphemes.sentences[gaps])


class Referee:
    """Two kinds of forest, averaged, since there are only a few thousand pairs to learn from."""

    def __init__(self, examples: Sequence[tuple[Evidence, Array]]) -> None:
        changed = np.concatenate([changed for _, changed in examples])
        known = changed != UNKNOWN
        _, features, keys, sentences = (
            np.concatenate(column)[known] for column in zip(*(found for found, _ in examples), strict=True)
        )
        changed = changed[known]
        # What the translators did with the same words is evidence too, but only from other articles.
        self._precedents = [Tally(column, changed) for column in keys.T]
        precedents = np.zeros((len(changed), 2 * keys.shape[1]), np.float32)
        folds = sentences // _ARTICLE_LENGTH % _FOLDS
        for fold in range(_FOLDS):
            others = [Tally(column[folds != fold], changed[folds != fold]) for column in keys.T]
            precedents[folds == fold] = _looked_up(others, keys[folds == fold])
        features = _with_precedents(features, precedents)
        self._boosted = HistGradientBoostingClassifier(
            learning_rate=0.04,
            max_iter=220,
            max_leaf_nodes=14,
            l2_regularization=5,
            max_features=0.4,
            categorical_features=list(range(_TAG_COLUMNS)),
            early_stopping=False,
            random_state=0,
        ).fit(features[:, :-READING_SIZE], changed)
        self._random = ExtraTreesClassifier(80, min_samples_leaf=3, max_features=0.3, n_jobs=-1, random_state=0)
        self._random.fit(features[:, _TAG_COLUMNS:], changed)

    def chance_of_change(self, found: Evidence) -> Array:
        features = _with_precedents(found.features, _looked_up(self._precedents, found.keys))
        boosted = self._boosted.predict_proba(features[:, :-READING_SIZE])
        chance: Array = (boosted + self._random.predict_proba(features[:, _TAG_COLUMNS:]))[:, 1] / 2
        return chance


def _looked_up(tallies: list[Tally], keys: Array) -> Array:
    return np.stack([part for tally, column in zip(tallies, keys.T, strict=True) for part in tally.look_up(column)], 1)


def _with_precedents(features: Array, precedents: Array) -> Array:
    return np.hstack([features[:, :_TAG_COLUMNS], precedents, features[:, _TAG_COLUMNS:]], dtype=np.float32)


def referee_for(to: Norm, habits: Habits, lexicon: Lexicon, news: list[Pair], fiction: list[Pair]) -> Referee:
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
        morphemes = Morphemes.of(analyse(sources), lexicon)
        found = evidence(habits, morphemes, to, is_news)
        places = zip(morphemes.sentences[found.boundaries], morphemes.starts[found.boundaries], strict=True)
        examples.append((found, np.array([answers[number].get(start, UNKNOWN) for number, start in places], int)))
    return Referee(examples)
