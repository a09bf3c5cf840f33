"""What in a sentence can tell its norm: the edits that either conversion would make, and the endings of its words."""

import re
from bisect import bisect
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from hangul_rules.converter import Converter
from hangul_rules.edits import Edit
from hangul_rules.engine.cells import SENTENCE_END
from hangul_rules.engine.tidy import WORD, cleaned
from hangul_rules.rules import RULES
from hangul_rules.rules.pattern import NORMS, Norm, other

WORDING = "wording"
FIRM = "0.95"
_LONGEST_ENDING = 4
_GRADES = (0.0, 0.5, 0.75, float(FIRM))  # of the chance that a place changes
_TOKEN = re.compile(f"{WORD}|[^\\w\\s]")
# Names follow their bearers, and quotation marks count among the words' endings.
_CONVERTERS: dict[Norm, Converter] = {
    norm: Converter(other(norm), set(RULES) - {"punctuation"}, keep_names=True) for norm in NORMS
}


class Sign(NamedTuple):
    start: int
    end: int
    rule: str
    norm: Norm | None  # the one that a rule would take this place out of
    features: tuple[tuple[str, float], ...]  # each with its share: a feature counts for less each time it comes again


def signs_by_sentence(text: str) -> Iterator[tuple[int, list[Sign]]]:
    """The start and the signs of each sentence that has a Korean word."""
    starts = [0, *(end.end() for end in SENTENCE_END.finditer(text))]
    edits: list[list[tuple[Norm, Edit]]] = [[] for _ in starts]
    for norm, converter in _CONVERTERS.items():
        for edit in converter.explain(text).edits:
            edits[bisect(starts, edit.start) - 1].append((norm, edit))
    for start, end, found in zip(starts, [*starts[1:], len(text)], edits, strict=True):
        tokens = [(token, cleaned(token[0])) for token in _TOKEN.finditer(text, start, end)]
        if any("가" <= word[:1] <= "힣" for _, word in tokens):
            yield start, list(_signs(found, tokens))


def _signs(edits: list[tuple[Norm, Edit]], tokens: list[tuple[re.Match[str], str]]) -> Iterator[Sign]:
    seen: Counter[str] = Counter()

    def counted(feature: str) -> tuple[str, float]:
        seen[feature] += 1
        return feature, 1 / seen[feature]

    for norm, edit in edits:
        changes = edit.replacement != edit.source
        grade = _GRADES[bisect(_GRADES, edit.confidence) - 1] if changes else 0.0
        feature = f"{edit.reason.partition(' (')[0]} {norm} {grade}"
        yield Sign(edit.start, edit.end, edit.rule, norm if changes else None, (counted(feature),))
    for token, word in tokens:
        endings = (f"^{word}"[-length:] for length in range(1, min(len(word) + 1, _LONGEST_ENDING) + 1))
        yield Sign(*token.span(), WORDING, None, tuple(map(counted, endings)))
