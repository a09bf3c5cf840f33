"""Free translation: a model's n-best lists, reranked against the rules' output or with the rules in front."""

import heapq
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from hangul_rules.converter import Converter, Rules, batches
from hangul_rules.edits import Edit, splice
from hangul_rules.engine.tidy import composed
from hangul_rules.glossary import FilePath
from hangul_rules.nmt.model import load_model
from hangul_rules.nmt.passages import Cutter, Passage
from hangul_rules.nmt.reranker import candidates, weights_of

TARGETS = ("nk", "sk", "en")
MOST_BEAMS = 64
_HANGUL = re.compile("[가-힣]")
_AT_ONCE = 1000  # passages


class Translation(NamedTuple):
    text: str
    score: float
    features: dict[str, float]


class Translator:
    """Translates to `"nk"` or `"sk"` with the shipped model, or to those or `"en"` with a folder or a name on the hub.

    `prefix` goes before each passage to English, for models that want an instruction.
    """

    def __init__(
        self, to: str, model: FilePath | None = None, rules: Rules = None, *, beam: int = 4, prefix: str = ""
    ) -> None:
        if to not in TARGETS:
            raise ValueError(f"to must be 'nk', 'sk' or 'en', not {to!r}")
        self._to, self._name, self._beam, self._prefix = to, model, _count("beam", beam), prefix
        directions = load_model(model, to).card.directions
        self._rules = Converter(to if to != "en" else "nk" if "nk-en" in directions else "sk", rules)

    def translate(self, text: str) -> str:
        return next(self.n_best([text], 1))[0].text

    def n_best(self, texts: Iterable[str], n: int) -> Iterator[list[Translation]]:
        """Up to `n` different translations of each text, the best first. Lazy, and in order."""
        _count("n", n)
        return chain.from_iterable(self._n_best(list(map(composed, batch)), n) for batch in batches(texts))

    def _n_best(self, texts: list[str], n: int) -> Iterator[list[Translation]]:
        if self._to == "en":
            texts = list(self._rules.convert_many(texts))
        cut = [self._cut(text, [] if self._to == "en" else self._rules.explain(text).edits) for text in texts]
        options = self._options(chain.from_iterable(cut), max(n, self._beam))
        for text, passages in zip(texts, cut, strict=True):
            yield _combined(text, passages, list(islice(options, len(passages))), n)

    def _cut(self, text: str, edits: Sequence[Edit]) -> list[Passage]:
        model = load_model(self._name, self._to)
        longest = model.card.longest
        while True:
            passages = list(Cutter(text, edits, longest).end_to_end())
            if all(model.fits(self._prefix + passage.source) for passage in passages):
                return passages
            if not (longest := longest // 2):
                raise ValueError("the prefix leaves the model no room for the text")

    def _options(self, passages: Iterator[Passage], beam: int) -> Iterator[list[Translation]]:
        """Each passage's translations. One without Hangul needs no model."""
        while some := list(islice(passages, _AT_ONCE)):
            found = iter(self._translated([passage for passage in some if _HANGUL.search(passage.source)], beam))
            for passage in some:
                yield next(found) if _HANGUL.search(passage.source) else [Translation(passage.written(), 0.0, {})]

    def _translated(self, passages: list[Passage], beam: int) -> list[list[Translation]]:
        model = load_model(self._name, self._to)
        if self._to == "en":
            found = model.hypotheses([self._prefix + passage.source for passage in passages], self._to, beam)
            # Different tokens can spell the same text, which then keeps its best score.
            distinct = (dict(reversed(options)) for options in found)
            return [[Translation(text, score, {"model": score}) for text, score in some.items()] for some in distinct]
        weights = weights_of(model, self._to)
        return [
            [Translation(option.text, option.score(weights), option.features._asdict()) for option in options]
            for options in candidates(model, passages, self._to, beam, free=True)
        ]


def _count(name: str, value: int) -> int:
    if not 1 <= value <= MOST_BEAMS:
        raise ValueError(f"{name} must be from 1 to {MOST_BEAMS}, not {value}")
    return value


def _combined(text: str, passages: list[Passage], options: list[list[Translation]], n: int) -> list[Translation]:
    """The best ways to take one option for each passage. Scores and features add up."""
    ranked = [sorted(some, key=lambda option: -option.score) for some in options]
    # A way is what it loses against the best one, and the passages where it departs from that.
    ways: list[tuple[float, dict[int, Translation]]] = [(0, {})]
    for number, (best, *others) in enumerate(ranked):
        more = [(loss + best.score - o.score, {**taken, number: o}) for loss, taken in ways for o in others[: n - 1]]
        ways = heapq.nsmallest(n, ways + more, key=lambda way: way[0])
    translations = []
    for _, taken in ways:
        chosen = [taken.get(number, some[0]) for number, some in enumerate(ranked)]
        features: Counter[str] = Counter()
        for option in chosen:
            features.update(option.features)
        whole = splice(
            text, ((part.start, part.end, option.text) for part, option in zip(passages, chosen, strict=True))
        )
        translations.append(Translation(whole, sum(option.score for option in chosen), dict(features)))
    return translations
