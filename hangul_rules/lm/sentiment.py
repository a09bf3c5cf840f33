"""Whether a Northern sentence is positive or negative, by the shipped classifier or a fine-tuned BERT."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hangul_rules.converter import batches
from hangul_rules.corpus.folding import fold
from hangul_rules.engine.tidy import cleaned
from hangul_rules.extras import needs_extra
from hangul_rules.glossary import FilePath
from hangul_rules.tables import read_table

LABELS = ("negative", "positive", "neither")
BIAS = "bias"
# What denies the stem before it.
_DENIAL = (
    r"(?:[이가은는도] ?(?:전혀|별로|조금도|하나도)? ?)?없"
    r"|(?:[을를도] ?(?:거[두둘]|이[루룰]|이룩[하할]|얻을?|[보볼])|\w{0,2})"
    r"(?: ?수[가는도]? ?없|지[도는]? ?(?:않|못[하한할함합해했])(?!을? ?수 ?없))"
)
_STEM = 4  # a listed stem counts as so many other features


class Sentiment(NamedTuple):
    label: Literal["positive", "negative", "unsure"]
    confidence: float


def sentiments(sentences: Iterable[str], model: FilePath | None = None) -> Iterator[Sentiment]:
    """Lazily and in order.

    >>> [found.label for found in sentiments(["참으로 자랑찬 승리였다.", "피해가 컸다.", "회의는 3시에 한다."])]
    ['positive', 'negative', 'unsure']
    """
    chances = chances_by(model)
    return (decided(row) for batch in batches(sentences) for row in chances(batch))


def decided(chances: Sequence[float]) -> Sentiment:
    """A label must be the likeliest, and twice as likely as its opposite. A model may know only the first two."""
    negative, positive, *neither = chances
    if (most := max(negative, positive)) < max([2 * min(negative, positive), *neither]):
        return Sentiment("unsure", 1 - most)
    return Sentiment("positive" if positive > negative else "negative", most)


def chances_by(model: FilePath | None) -> Callable[[Sequence[str]], list[list[float]]]:
    """What gives each sentence's chances of `LABELS`."""
    if model is None:
        return _chances
    with needs_extra("train"):
        from hangul_rules.lm.classifier import Classifier
    return Classifier(model).chances


def features(sentence: str) -> tuple[list[str], float]:
    """Its short runs of syllables, its words' starts, its end and its stems' labels; and what each counts for."""
    stems: list[str] = []

    def noted(stem: re.Match[str]) -> str:
        denial = stem["not"] or stem["denied"]
        if stem["positive"] or not denial:  # no success is bad, and no damage is just not bad
            stems.append("positive" if stem["positive"] and not denial else "negative")
        return denial or stem[0]

    text = _stems().sub(noted, _folded(sentence))
    starts = {f"^{word[:length]}" for word in text.split() for length in (1, 2, 3)}
    text = text.replace(" ", "")
    ends = {f"{text[-length:]}$" for length in range(2, 7)}
    runs = {text[start : start + length] for length in (1, 2, 3) for start in range(len(text))}
    return [*runs, *starts, *ends, *stems * _STEM], (4 * len(text) + 4) ** -0.25


def _folded(text: str) -> str:
    """The same in either norm's spelling."""
    return "".join(map(fold, re.sub("[^가-힣]+", " ", cleaned(text))))


def _chances(sentences: Sequence[str]) -> list[list[float]]:
    numbers, weights = _table()
    log_odds = np.zeros((len(sentences), len(LABELS)))
    for row, (found, scale) in zip(log_odds, map(features, sentences), strict=True):
        row[:2] = scale * weights[[numbers[feature] for feature in found if feature in numbers]].sum(0)
    log_odds[:, :2] += weights[numbers[BIAS]]
    odds = np.exp(log_odds - log_odds.max(1, keepdims=True))
    chances: list[list[float]] = (odds / odds.sum(1, keepdims=True)).tolist()
    return chances


@cache
def _table() -> tuple[dict[str, int], NDArray[np.float64]]:
    rows = read_table("generated/sentiment")
    return {row[0]: number for number, row in enumerate(rows)}, np.array([row[1:] for row in rows], float)


@cache
def _stems() -> re.Pattern[str]:
    rows = read_table("curated/sentiment")
    negative, positive = (
        "|".join(_folded(stem) for its, stems in rows if its == label for stem in stems.split()) for label in LABELS[:2]
    )
    denial = "".join(map(fold, _DENIAL))
    return re.compile(rf"\b(?P<not>안 )?(?:{negative}|(?P<positive>{positive}))(?P<denied>{denial})?")
