"""The public way in: `Converter`, and the functions that wrap it."""

import math
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain
from typing import cast

from hangul_rules.edits import Edit, Explanation, splice
from hangul_rules.engine.cells import LINE_ENDS, STOPS
from hangul_rules.engine.engine import Decisions, Engine, engine_for
from hangul_rules.engine.protect import Protection
from hangul_rules.engine.tidy import tidy, written_like
from hangul_rules.rules import RULES
from hangul_rules.rules.pattern import NORMS, Norm

PIECE = 16_000  # characters at a time: enough to spread the cost of a call, and small enough for the cache
LONGEST_SENTENCE = 200_000
_SENTENCE_END = re.compile(f"[{LINE_ENDS}]|[{STOPS}] ")


@dataclass(frozen=True, init=False)
class Converter:
    """Converts text to the North's norm (`"nk"`) or the South's (`"sk"`). Immutable, thread-safe and picklable.

    `rules` picks from `RULES`, and None means all. The words in `keep` stay as written wherever they occur.

    >>> Converter("sk", keep=["로동신문"]).convert("로동신문을 리용할수 있다.")
    '로동신문을 이용할 수 있다.'
    """

    to: Norm
    rules: tuple[str, ...]
    keep: frozenset[str]

    def __init__(self, to: str, rules: Iterable[str] | None = None, keep: Iterable[str] | None = None) -> None:
        if to not in NORMS:
            raise ValueError(f"to must be 'nk' (North) or 'sk' (South), not {to!r}")
        wanted = RULES if rules is None else _strings("rules", rules)
        if unknown := [rule for rule in wanted if rule not in RULES]:
            raise ValueError(f"unknown rule {unknown[0]!r}; the rules are {', '.join(RULES)}")
        kept = (tidy(word)[0].strip() for word in _strings("keep", keep or ()))
        vars(self).update(to=to, rules=tuple(rule for rule in RULES if rule in wanted), keep=frozenset(filter(None, kept)))

    def __reduce__(self) -> tuple[type["Converter"], tuple[object, ...]]:
        return Converter, (self.to, self.rules, self.keep)

    @cached_property
    def _engine(self) -> Engine:
        return engine_for(self.to, frozenset(self.rules))

    @cached_property
    def _protection(self) -> Protection:
        return Protection(self.keep)

    def convert(self, text: str) -> str:
        return "".join([splice(piece, _replacements(self._decide(piece, False))) for piece in _pieces(text)])

    def explain(self, text: str) -> Explanation:
        """The same text as `convert` gives, with each edit and its reason."""
        edits: list[Edit] = []
        offset = 0
        for piece in _pieces(text):
            edits += _edits(piece, self._decide(piece, True), self.to, offset)
            offset += len(piece)
        return Explanation(splice(text, ((edit.start, edit.end, edit.replacement) for edit in edits)), edits)

    def convert_many(self, texts: Iterable[str]) -> Iterator[str]:
        """Convert lazily and in order. Texts are read ahead in batches, which is many times faster than one by one."""
        if isinstance(texts, str):
            raise TypeError("convert_many takes an iterable of texts; use convert for one text")
        return chain.from_iterable(map(self._convert_batch, _batches(texts)))

    def _convert_batch(self, texts: list[str]) -> list[str]:
        # No rule adds, drops or looks across a line end.
        lines = self.convert("\n".join(texts)).split("\n")
        if len(lines) == len(texts):
            return lines
        rest = iter(lines)
        return ["\n".join([next(rest) for _ in range(text.count("\n") + 1)]) for text in texts]

    def _decide(self, text: str, with_doubts: bool) -> Decisions:
        clean, starts, ends = tidy(text)
        decisions = self._engine.decide(clean, self._protection, with_doubts)
        if clean is text:
            return decisions
        mapped: Decisions = {}
        for (start, end), (new, reason, log_odds, word_start, word_end) in decisions.items():
            span = starts[start], ends[start] if end > start else starts[start]
            word = (starts[word_start], ends[word_end - 1]) if word_end > word_start else span
            mapped[span] = written_like(text[slice(*span)], new), reason, log_odds, *word
        return mapped


def convert(text: str, to: str, rules: Iterable[str] | None = None, keep: Iterable[str] | None = None) -> str:
    """Convert `text` to the North's norm (`to="nk"`) or the South's (`to="sk"`). See `Converter` for the options.

    >>> convert("역사를 알 수 있게 되었다.", to="nk")
    '력사를 알수 있게 되였다.'
    """
    return Converter(to, rules, keep).convert(text)


def explain(text: str, to: str, rules: Iterable[str] | None = None, keep: Iterable[str] | None = None) -> Explanation:
    """Convert as `convert` does, and list the edits.

    >>> [(edit.source, edit.replacement, edit.rule) for edit in explain("바닷가의 노동", to="nk").edits]
    [('바닷가', '바다가', 'saisiot'), ('노동', '로동', 'initial_sound')]
    """
    return Converter(to, rules, keep).explain(text)


def _strings(name: str, values: Iterable[str]) -> tuple[str, ...]:
    """A lone string counts as one item, not as its characters."""
    items = (values,) if isinstance(values, str) or not isinstance(values, Iterable) else tuple(values)
    for item in items:
        if not isinstance(item, str):
            raise TypeError(f"{name} must hold strings, not {type(item).__name__}")
    return items


def _checked(text: object) -> str:
    if not isinstance(text, str):
        hint = "; decode it first" if isinstance(text, bytes) else ""
        raise TypeError(f"text must be a str, not {type(text).__name__}{hint}")
    return text


def _batches(texts: Iterable[str]) -> Iterator[list[str]]:
    batch, size = [], 0
    for text in texts:
        batch.append(_checked(text))
        size += len(text) + 8
        if size >= PIECE:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _pieces(text: str) -> Iterator[str]:
    """Cut at ends of sentences, which changes no result. A sentence past the limit is cut at a space, if it has one."""
    start = 0
    while len(_checked(text)) - start > 2 * PIECE:
        limit = start + PIECE + LONGEST_SENTENCE
        if sentence_end := _SENTENCE_END.search(text, start + PIECE, limit):
            end = sentence_end.end()
        else:
            end = limit if limit >= len(text) else text.rfind(" ", start + PIECE, limit) + 1 or limit
        yield text[start:end]
        start = end
    yield text[start:]


def _replacements(decisions: Decisions) -> list[tuple[int, int, str]]:
    return [(*span, decisions[span][0]) for span in sorted(decisions)]


def _edits(text: str, decisions: Decisions, to: Norm, offset: int) -> Iterator[Edit]:
    """Decisions as edits. A letter's edit covers its whole word, as far as its neighbours leave room."""
    spans = sorted(decisions)
    done = 0
    for span, following in zip(spans, [*spans[1:], (len(text),)], strict=False):
        new, reason, log_odds, word_start, word_end = decisions[span]
        start, end = max(word_start, done), min(word_end, following[0])
        source, other = text[start:end], text[start : span[0]] + new + text[span[1] : end]
        chosen, rejected = (other, source) if log_odds > 0 else (source, other)
        confidence = 1 / (1 + math.exp(-abs(log_odds)))
        alternatives = (rejected,) if confidence < 0.9 else ()
        yield Edit(offset + start, offset + end, source, chosen, reason.rule, reason.going(to), round(confidence, 3), alternatives)
        done = end
