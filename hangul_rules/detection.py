"""Tells which norm a text is written in, from the weights of its signs."""

import re
from bisect import bisect, insort
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import accumulate, chain
from typing import Literal

from hangul_rules.converter import batches
from hangul_rules.cuts import pieces
from hangul_rules.rules.pattern import NORMS, Norm
from hangul_rules.signs import FIRM, WORDING, Sign, signs_by_sentence
from hangul_rules.tables import read_table

Variety = Literal["nk", "sk", "mixed", "unknown"]
MOST_EVIDENCE = 20  # for each norm

# In log-odds.
_CLEAR, _CLEAR_BY_WORDING = 2.0, 1.5  # a low score beside a rule's sign means that the signs conflict
_WORTH_SHOWING = 0.7
_MOST_FOR_A_SENTENCE = 10.0
_SOUTHERN_LEAN = 0.6  # Southern writers drop a space more often than Northern ones add one
_SECOND_NORM = 4.0
_SECOND_SHARE = 0.25
_FEWEST_WORDS = 6  # for wording to decide, where no rule would change anything
_AROUND = 8  # characters shown on each side of a sign
_WORD_START, _WORD_REST = re.compile(r"\w*\Z"), re.compile(r"\w*")


@dataclass(frozen=True, slots=True)
class Evidence:
    """`text[start:end]` speaks for `variety`, by `rule` or by its `"wording"`. The weight is in log-odds."""

    start: int
    end: int
    text: str
    variety: Norm
    rule: str
    weight: float


@dataclass(frozen=True, slots=True)
class Detection:
    """`score` is above zero for the North and below it for the South. The strongest evidence comes first."""

    variety: Variety
    score: float
    evidence: list[Evidence]


def detect(text: str) -> Detection:
    """
    >>> found = detect("로동자들은 려행을 할수 있다.")
    >>> found.variety, found.evidence[0].text
    ('nk', '려행을')
    """
    return next(detect_many([text]))


def detect_many(texts: Iterable[str]) -> Iterator[Detection]:
    """Detect lazily and in order, several times as fast as one by one."""
    return (detection for batch in batches(texts) for detection in _detect_batch(batch))


def detect_stream(blocks: Iterable[str]) -> Detection:
    """One verdict on a text that comes in blocks of whole lines."""
    tally = _Tally()
    for _, signs, piece, offset in _sentences(blocks):
        tally.add(signs, piece, offset)
    return tally.detection()


def _detect_batch(texts: list[str]) -> Iterator[Detection]:
    tallies = [_Tally() for _ in texts]
    starts = list(accumulate((len(text) + 1 for text in texts), initial=0))
    for start, signs, piece, offset in _sentences(["\n".join(texts)]):
        number = bisect(starts, offset + start) - 1
        tallies[number].add(signs, piece, offset - starts[number])
    return (tally.detection() for tally in tallies)


def _sentences(blocks: Iterable[str]) -> Iterator[tuple[int, list[Sign], str, int]]:
    """Each one's start and signs, with the piece that those count from and its offset in the text."""
    offset = 0
    for piece in chain.from_iterable(map(pieces, blocks)):
        yield from ((start, signs, piece, offset) for start, signs in signs_by_sentence(piece))
        offset += len(piece)


@cache
def _weights() -> dict[str, float]:
    return {feature: float(weight) for weight, feature in read_table("generated/detection")}


class _Tally:
    def __init__(self) -> None:
        self._score = 0.0
        self._words, self._has_changes = 0, False
        self._firm = dict.fromkeys(NORMS, 0.0)
        self._strongest: dict[Norm, list[Evidence]] = {norm: [] for norm in NORMS}

    def add(self, signs: list[Sign], piece: str, offset: int) -> None:
        """Count one sentence of a piece that starts at `offset` in the text."""
        weights, score = _weights(), -_SOUTHERN_LEAN
        for sign in signs:
            start, end, rule, norm, features = sign
            weight = sum([weights.get(feature, 0.0) * share for feature, share in features])
            score += weight
            self._words += rule == WORDING and end - start > 1
            if norm:
                self._has_changes = True
                if features[0][0].endswith(FIRM):
                    self._firm[norm] += abs(weight) / (2 if rule == "spacing" else 1)  # a space may be a slip
            if abs(weight) >= _WORTH_SHOWING:
                start, end = _shown(piece, sign)
                side: Norm = "nk" if weight > 0 else "sk"
                self._keep(Evidence(start + offset, end + offset, piece[start:end], side, rule, round(abs(weight), 2)))
        self._score += max(-_MOST_FOR_A_SENTENCE, min(score, _MOST_FOR_A_SENTENCE))

    def _keep(self, evidence: Evidence) -> None:
        strongest = self._strongest[evidence.variety]
        insort(strongest, evidence, key=_rank)
        del strongest[MOST_EVIDENCE:]

    def detection(self) -> Detection:
        evidence = sorted(chain(*self._strongest.values()), key=_rank)
        return Detection(self._variety(), round(self._score, 2), evidence)

    def _variety(self) -> Variety:
        if min(self._firm.values()) >= max(_SECOND_NORM, _SECOND_SHARE * sum(self._firm.values())):
            return "mixed"
        is_clear = abs(self._score) >= (_CLEAR if self._has_changes else _CLEAR_BY_WORDING)
        if not (is_clear and (self._has_changes or self._words >= _FEWEST_WORDS)):
            return "unknown"
        variety: Norm = "nk" if self._score > 0 else "sk"
        return "mixed" if self._firm[variety] < max(self._firm.values()) >= _SECOND_NORM else variety


def _rank(evidence: Evidence) -> tuple[float, int]:
    return -evidence.weight, evidence.start


def _shown(piece: str, sign: Sign) -> tuple[int, int]:
    """A gap or a syllable alone would show little, so it takes in the words that it touches."""
    if sign.rule == WORDING:
        return sign.start, sign.end
    before = _WORD_START.search(piece, max(0, sign.start - _AROUND), sign.start)
    after = _WORD_REST.match(piece, sign.end, sign.end + _AROUND)
    return before.start() if before else sign.start, after.end() if after else sign.end
