"""What a format makes of a file: pieces of its source that convert on their own, in any process."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple, Protocol

from hangul_rules.converter import Converter
from hangul_rules.cuts import PIECE, settled_pieces
from hangul_rules.edits import Edit, Explanation, splice
from hangul_rules.prose import Prose

LARGEST = 50_000_000  # characters that are held at once: a file with markup, a zipped file's part, or one record
DEEPEST = 500  # levels of nesting


class Converted(NamedTuple):
    """The last two are filled only when explaining."""

    output: str
    edits: list[Edit] = []  # of the piece's source
    passages: list[tuple[str, Explanation]] = []  # its prose, as a reader sees it


class Piece(Protocol):
    @property
    def source(self) -> str: ...

    def prose(self) -> str: ...

    def convert(self, converter: Converter, explaining: bool) -> Converted: ...


@dataclass(frozen=True)
class Text:
    source: str

    def prose(self) -> str:
        return self.source

    def convert(self, converter: Converter, explaining: bool) -> Converted:
        if not explaining:
            return Converted(converter.convert(self.source))
        result = converter.explain(self.source)
        return Converted(result.text, result.edits, [(self.source, result)])


@dataclass(frozen=True)
class Markup:
    """`escape` writes new text so that it stays text. `mend` makes a changed source valid again."""

    source: str
    read: Callable[[str], Prose]
    escape: Callable[[str], str]
    mend: Callable[[str], str] = str

    def prose(self) -> str:
        return self.read(self.source).flowing_text

    def convert(self, converter: Converter, explaining: bool) -> Converted:
        prose = self.read(self.source)
        edits, passages, changes, offset = [], [], [], 0
        for text in settled_pieces(_blocks(prose.text)):  # all the edits of a book would take gigabytes
            result = converter.explain(text)
            found = list(prose.in_source(replace(e, start=e.start + offset, end=e.end + offset) for e in result.edits))
            changes += [(e.start, e.end, self.escape(e.replacement)) for e in found if e.replacement != e.source]
            offset += len(text)
            if explaining:
                edits += found
                passages.append((text, result))
        return Converted(self.mend(splice(self.source, changes)) if changes else self.source, edits, passages)


def _blocks(text: str) -> Iterator[str]:
    return (text[start : start + PIECE] for start in range(0, len(text), PIECE))


class Field(NamedTuple):
    """A cell or a string that is a text of its own, and how to write another in its place."""

    start: int
    end: int
    text: str
    write: Callable[[str], str]


@dataclass(frozen=True)
class Records:
    source: str
    read: Callable[[str], Iterable[Field]]

    def prose(self) -> str:
        return "\n".join(field.text for field in self.read(self.source))

    def convert(self, converter: Converter, explaining: bool) -> Converted:
        fields = list(self.read(self.source))
        passages = [(field.text, converter.explain(field.text)) for field in fields] if explaining else []
        texts = (
            (result.text for _, result in passages) if explaining else converter.convert_many(f.text for f in fields)
        )
        changes = ((f.start, f.end, f.write(text)) for f, text in zip(fields, texts, strict=True) if text != f.text)
        edits = [
            edit for field, (_, result) in zip(fields, passages, strict=False) for edit in self._placed(field, result)
        ]
        return Converted(splice(self.source, changes), edits, passages)

    def _placed(self, field: Field, result: Explanation) -> Iterator[Edit]:
        """Where the field is written with escapes, each edit gets the whole field's span."""
        start = self.source.find(field.text, field.start, field.end)
        for edit in result.edits:
            span = (field.start, field.end) if start < 0 else (start + edit.start, start + edit.end)
            yield replace(edit, start=span[0], end=span[1])


def whole_lines(blocks: Iterable[str]) -> Iterator[str]:
    """As many lines as have arrived, and then the rest, even if it is empty."""
    unfinished: list[str] = []
    size = 0
    for block in blocks:
        if end := block.rfind("\n") + 1 or block.rfind("\r", 0, -1) + 1:
            yield "".join([*unfinished, block[:end]])
            unfinished, size = [], 0
        unfinished.append(block[end:])
        check_size(size := size + len(block) - end, "a line")
    yield "".join(unfinished)


def check_size(size: int, what: str) -> None:
    if size > LARGEST:
        raise ValueError(f"{what} is past the limit of {LARGEST:,} characters")


def check_depth(depth: int) -> None:
    if depth > DEEPEST:
        raise ValueError(f"it is nested deeper than the limit of {DEEPEST} levels")
