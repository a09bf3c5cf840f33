"""The public way in: `Converter`, and the functions that wrap it."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache, lru_cache
from itertools import chain
from typing import TypedDict, Unpack

from hangul_rules.cuts import PIECE, apart_from_wraps, pieces, settled_pieces
from hangul_rules.edits import Edit, Explanation, splice
from hangul_rules.engine.draft import Draft
from hangul_rules.engine.stages import Stages
from hangul_rules.glossary import FilePath, check_pair, read_glossary, read_keep_list, term
from hangul_rules.prose import Prose
from hangul_rules.rules import RULES, punctuation
from hangul_rules.rules.pattern import NORMS, Norm
from hangul_rules.rules.wraps import wraps

Rules = Iterable[str] | None
Keep = Iterable[str] | os.PathLike[str] | None
Glossary = Mapping[str, str] | FilePath | None


class Options(TypedDict, total=False):
    glossary: Glossary
    keep_names: bool
    annotate: bool
    neural: bool | FilePath


@dataclass(frozen=True, init=False)
class Converter:
    """Converts text to the North's norm (`"nk"`) or the South's (`"sk"`). Immutable, thread-safe and picklable.

    `rules` picks from `RULES`, and None means all. The words in `keep` stay as written wherever they occur, and so do
    Korean personal names with `keep_names`. `glossary` maps words to their replacements, and beats the built-in
    tables. Both lists may be the path of a TSV or CSV file. `annotate` adds a replacement after its word, in brackets.
    `neural` asks a model where the rules are unsure: the shipped one if True, or the one in that folder.

    >>> Converter("sk", keep=["로동신문"], glossary={"동무": "친구"}).convert("동무가 로동신문을 리용할수 있다.")
    '친구가 로동신문을 이용할 수 있다.'
    """

    to: Norm
    rules: tuple[str, ...]
    keep: frozenset[str]
    glossary: tuple[tuple[str, str], ...]
    keep_names: bool
    annotate: bool
    neural: bool | FilePath
    _stages: Stages = field(init=False, repr=False, compare=False)

    def __init__(
        self,
        to: str,
        rules: Rules = None,
        keep: Keep = None,
        *,
        glossary: Glossary = None,
        keep_names: bool = False,
        annotate: bool = False,
        neural: bool | FilePath = False,
    ) -> None:
        if to not in NORMS:
            raise ValueError(f"to must be 'nk' (North) or 'sk' (South), not {to!r}")
        options = {
            "to": to,
            "rules": RULES if rules is None else _known_rules(_strings("rules", rules)),
            "keep": frozenset() if keep is None else _kept_words(keep),
            "glossary": () if glossary is None else _glossary_pairs(glossary, to),
            "keep_names": bool(keep_names),
            "annotate": bool(annotate),
            "neural": neural if isinstance(neural, str | os.PathLike) else bool(neural),
        }
        self.__setstate__(options)

    def __getstate__(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if name != "_stages"}

    def __setstate__(self, options: Mapping[str, object]) -> None:
        stages = _stages_for(*(value for name, value in options.items() if name != "neural"))
        vars(self).update(options, _stages=stages)  # frozen from here on
        if self.neural:
            self._draft("", explaining=False)  # a missing or damaged model is reported now

    def convert(self, text: str) -> str:
        return self._rewritten(self._punctuated(_checked(text)), self._unwrapped)

    def explain(self, text: str) -> Explanation:
        """The same text as `convert` gives, with each edit and its reason."""
        draft = Draft(_checked(text), keeps_edits=True)
        draft.revise([punctuation.explained(text, change, self.to) for change in self._stages.punctuate(text)])
        edits: list[Edit] = []
        offset = 0
        for piece in pieces(draft.text):
            found = self._unwrapped(piece, explaining=True).edits
            edits += (edit.moved(offset) for edit in found)
            offset += len(piece)
        draft.revise(edits)
        return Explanation(draft.text, draft.edits)

    def convert_many(self, texts: Iterable[str]) -> Iterator[str]:
        """Convert lazily and in order. Texts are read ahead in batches, which is many times faster than one by one."""
        return chain.from_iterable(map(self._convert_batch, batches(texts)))

    def convert_stream(self, blocks: Iterable[str]) -> Iterator[str]:
        """Convert one text that comes in blocks, in constant memory. It does not matter where they were cut."""
        return map(self.convert, settled_pieces(map(_checked, blocks)))

    def _punctuated(self, text: str) -> str:
        changes = self._stages.punctuate(text)
        return splice(text, changes) if changes else text

    def _rewritten(self, text: str, draft: Callable[[str, bool], Draft]) -> str:
        if len(text) <= PIECE:
            return draft(text, False).text
        return "".join([draft(piece, False).text for piece in pieces(text)])

    def _unwrapped(self, piece: str, explaining: bool) -> Draft:
        """Reads a word that a line end has broken as the one word that it is."""
        if "\n" not in piece or not (breaks := list(wraps(piece))):
            return self._draft(piece, explaining)
        if not explaining and len(parts := apart_from_wraps(piece, breaks)) > 1:  # only those lines need the slow way
            return Draft("".join([self._unwrapped(part, False).text for part in parts]), False)
        prose = Prose(piece)
        starts, ends = zip(*breaks, strict=True)
        for start, end in zip((0, *ends), (*starts, len(piece)), strict=True):
            prose.add(start, end)
        edits = prose.in_source(self._draft(prose.text, explaining=True).edits)
        draft, line_starts = Draft(piece, explaining), set(ends)
        draft.revise([edit for edit in edits if edit.source or edit.start not in line_starts])
        return draft

    def _draft(self, piece: str, explaining: bool) -> Draft:
        if not self.neural:
            return self._stages.rewrite(piece, explaining)
        from hangul_rules.nmt.fallback import rewrite

        name = None if self.neural is True else self.neural
        return rewrite(piece, lambda text: self._stages.rewrite(text, explaining=True).edits, name, self.to)

    def _convert_batch(self, texts: list[str]) -> list[str]:
        if any("\n" in text and any(wraps(text)) for text in texts):
            return list(map(self.convert, texts))
        # Otherwise only punctuation looks across a line end, and no rule adds or drops one.
        lines = self._rewritten("\n".join(map(self._punctuated, texts)), self._draft).split("\n")
        if len(lines) == len(texts):
            return lines
        rest = iter(lines)
        return ["\n".join([next(rest) for _ in range(text.count("\n") + 1)]) for text in texts]


def convert(text: str, to: str, rules: Rules = None, keep: Keep = None, **options: Unpack[Options]) -> str:
    """Convert `text` to the North's norm (`to="nk"`) or the South's (`to="sk"`). See `Converter` for the options.

    >>> convert("역사를 알 수 있게 되었다.", to="nk")
    '력사를 알수 있게 되였다.'
    """
    is_plain = rules is None and keep is None and not options and to in NORMS
    return (_plain(to) if is_plain else Converter(to, rules, keep, **options)).convert(text)


def explain(text: str, to: str, rules: Rules = None, keep: Keep = None, **options: Unpack[Options]) -> Explanation:
    """Convert as `convert` does, and list the edits.

    >>> [(edit.source, edit.replacement, edit.rule) for edit in explain("바닷가의 노동", to="nk").edits]
    [('바닷가', '바다가', 'saisiot'), ('노동', '로동', 'initial_sound')]
    """
    return Converter(to, rules, keep, **options).explain(text)


_plain = cache(Converter)
_stages_for = lru_cache(maxsize=16)(Stages)


def _kept_words(keep: Iterable[str] | os.PathLike[str]) -> frozenset[str]:
    words = read_keep_list(keep) if isinstance(keep, os.PathLike) else _strings("keep", keep)
    return frozenset(map(term, words)) - {""}


def _glossary_pairs(glossary: Mapping[str, str] | FilePath, to: str) -> tuple[tuple[str, str], ...]:
    if isinstance(glossary, str | os.PathLike):
        return tuple(read_glossary(glossary, to).items())
    if not isinstance(glossary, Mapping):
        raise TypeError(f"glossary must be a mapping or the path of a file, not {type(glossary).__name__}")
    words, replacements = (map(term, _strings("glossary", part)) for part in (glossary, glossary.values()))
    pairs = tuple(zip(words, replacements, strict=True))
    for pair in pairs:
        check_pair(*pair)
    return pairs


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


def batches(texts: Iterable[str]) -> Iterator[list[str]]:
    if isinstance(texts, str | bytes):
        raise TypeError("expected an iterable of texts, not one text; use convert or detect for that")
    return _filled(iter(texts))


def _filled(texts: Iterator[str]) -> Iterator[list[str]]:
    batch, size = [], 0
    for text in texts:
        batch.append(_checked(text))
        size += len(text) + 8
        if size >= PIECE:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
