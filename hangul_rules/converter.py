"""The public way in: `Converter`, and the functions that wrap it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain

from hangul_rules.edits import Edit, Explanation, splice
from hangul_rules.engine.cells import LINE_ENDS, STOPS
from hangul_rules.engine.decisions import Decisions
from hangul_rules.engine.engine import engine_for
from hangul_rules.engine.protect import Protection
from hangul_rules.engine.tidy import tidy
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
    _protection: Protection = field(init=False, repr=False, compare=False)

    def __init__(self, to: str, rules: Iterable[str] | None = None, keep: Iterable[str] | None = None) -> None:
        if to not in NORMS:
            raise ValueError(f"to must be 'nk' (North) or 'sk' (South), not {to!r}")
        kept = (
            frozenset(tidy(word)[0].strip() for word in _strings("keep", keep)) - {""}
            if keep is not None
            else frozenset()
        )
        chosen = RULES if rules is None else _known_rules(_strings("rules", rules))
        vars(self).update(to=to, rules=chosen, keep=kept, _protection=Protection(kept))  # frozen from here on

    def __reduce__(self) -> tuple[type["Converter"], tuple[object, ...]]:
        return Converter, (self.to, self.rules, self.keep)

    def convert(self, text: str) -> str:
        return "".join([splice(piece, self._decide(piece, False).replacements()) for piece in _pieces(_checked(text))])

    def explain(self, text: str) -> Explanation:
        """The same text as `convert` gives, with each edit and its reason."""
        edits: list[Edit] = []
        offset = 0
        for piece in _pieces(_checked(text)):
            edits += self._decide(piece, True).edits(piece, self.to, offset)
            offset += len(piece)
        return Explanation(splice(text, ((edit.start, edit.end, edit.replacement) for edit in edits)), edits)

    def convert_many(self, texts: Iterable[str]) -> Iterator[str]:
        """Convert lazily and in order. Texts are read ahead in batches, which is many times faster than one by one."""
        if isinstance(texts, str | bytes):
            raise TypeError("convert_many takes an iterable of texts; use convert for one text")
        return chain.from_iterable(map(self._convert_batch, _batches(iter(texts))))

    def _decide(self, piece: str, with_doubts: bool) -> Decisions:
        return engine_for(self.to, self.rules).decide(piece, self._protection, with_doubts)

    def _convert_batch(self, texts: list[str]) -> list[str]:
        # No rule adds, drops or looks across a line end.
        lines = self.convert("\n".join(texts)).split("\n")
        if len(lines) == len(texts):
            return lines
        rest = iter(lines)
        return ["\n".join([next(rest) for _ in range(text.count("\n") + 1)]) for text in texts]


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


def _known_rules(wanted: tuple[str, ...]) -> tuple[str, ...]:
    for rule in wanted:
        if rule not in RULES:
            raise ValueError(f"unknown rule {rule!r}; the rules are {', '.join(RULES)}")
    return tuple(rule for rule in RULES if rule in wanted)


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
    while len(text) - start > 2 * PIECE:
        limit = start + PIECE + LONGEST_SENTENCE
        if sentence_end := _SENTENCE_END.search(text, start + PIECE, limit):
            end = sentence_end.end()
        else:
            end = limit if limit >= len(text) else text.rfind(" ", start + PIECE, limit) + 1 or limit
        yield text[start:end]
        start = end
    yield text[start:]
