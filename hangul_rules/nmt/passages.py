"""Cuts a text into the short passages that a model reads, never through one of the rules' edits."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from rapidfuzz.distance.Levenshtein import distance

from hangul_rules.edits import Edit, splice
from hangul_rules.engine.cells import SENTENCE_END
from hangul_rules.engine.tidy import cleaned
from hangul_rules.rules import ENGINE_RULES

_WORD = re.compile(r"\S+")


def is_doubtful(edit: Edit) -> bool:
    """Letters and spaces only. Whether to replace a flagged word is a matter of its sense, and left to the reader."""
    other = edit.alternatives if edit.replacement == edit.source else edit.source in edit.alternatives
    return bool(other) and edit.rule in ENGINE_RULES and edit.confidence < 1


def overruled(edit: Edit) -> Edit:
    """A doubtful edit, decided the other way."""
    return replace(edit, replacement=_other_reading(edit), alternatives=(edit.replacement,))


def _other_reading(edit: Edit) -> str:
    return edit.alternatives[0] if edit.replacement == edit.source else edit.source


@dataclass(frozen=True, slots=True)
class Passage:
    """`text[start:end]` with the rules' edits there. `doubts` are the ones that the model is asked about.

    `source` and `reading` are for the model, which sees clean text only.
    """

    text: str
    start: int
    end: int
    edits: Sequence[Edit]
    doubts: Sequence[Edit]

    @property
    def source(self) -> str:
        return cleaned(self.text[self.start : self.end])

    def reading(self, otherwise: Collection[Edit] = ()) -> str:
        return cleaned(self.written(otherwise))

    def overruled_by(self, text: str) -> tuple[Edit, ...]:
        """The doubts that this other version of the passage decides against the rules."""
        return tuple(self._contradicted(self.doubts, text))

    def is_undone_by(self, text: str) -> bool:
        """Whether it takes back a change that the rules are sure of."""
        sure = [edit for edit in self.edits if edit.replacement != edit.source and not is_doubtful(edit)]
        return any(self._contradicted(sure, text))

    def _contradicted(self, edits: Sequence[Edit], text: str) -> Iterator[Edit]:
        apart = distance(self.reading(), text) if edits else 0
        return (edit for edit in edits if distance(self.reading((edit,)), text) < apart)

    def written(self, otherwise: Collection[Edit] = ()) -> str:
        """The rules' output, with these doubts decided the other way."""
        others = {(edit.start, edit.end): _other_reading(edit) for edit in otherwise}
        replacements = (
            (edit.start - self.start, edit.end - self.start, others.get((edit.start, edit.end), edit.replacement))
            for edit in self.edits
        )
        return splice(self.text[self.start : self.end], replacements)


class _Word(NamedTuple):
    """A stretch between two spaces that no edit touches."""

    start: int
    end: int
    size: int  # with its space, and with Hangul composed
    opens_sentence: bool


class Cutter:
    def __init__(self, text: str, edits: Sequence[Edit], longest: int) -> None:
        self._text, self._edits, self._longest = text, edits, longest
        self._starts = [edit.start for edit in edits]
        self._words = list(self._find_words())

    def around_doubts(self) -> Iterator[Passage]:
        """Each word with a doubt in it, in the middle of as much of its sentence as there is room for."""
        words = self._words
        starts = [word.start for word in words]
        for number in dict.fromkeys(bisect_right(starts, e.start) - 1 for e in self._edits if is_doubtful(e)):
            first = last = number
            before = after = 0
            while True:
                room = self._longest + 1 - words[number].size - before - after
                back = not words[first].opens_sentence and words[first - 1].size <= room
                on = last + 1 < len(words) and not words[last + 1].opens_sentence and words[last + 1].size <= room
                if back and (before < after or not on):
                    first -= 1
                    before += words[first].size
                elif on:
                    last += 1
                    after += words[last].size
                else:
                    break
            yield self._passage(words[first].start, words[last].end, words[number].start, words[number].end)

    def end_to_end(self) -> Iterator[Passage]:
        """All the words, each in one passage."""
        spans: list[tuple[int, int]] = []
        size = 0
        for word in self._words:
            if word.opens_sentence or size + word.size > self._longest + 1:
                spans.append((word.start, word.end))
                size = 0
            spans[-1] = spans[-1][0], word.end
            size += word.size
        return (self._passage(*span, *span) for span in spans)

    def _passage(self, start: int, end: int, asked_from: int, asked_to: int) -> Passage:
        edits = self._edits[bisect_left(self._starts, start) : bisect_left(self._starts, end)]
        doubts = [edit for edit in edits if asked_from <= edit.start < asked_to and is_doubtful(edit)]
        return Passage(self._text, start, end, edits, doubts)

    def _find_words(self) -> Iterator[_Word]:
        text = self._text
        # An edit glues its span together, spaces included.
        glued = splice(text, ((edit.start, edit.end, "\0" * (edit.end - edit.start)) for edit in self._edits))
        sentence_ends = {match.end() for match in SENTENCE_END.finditer(text)}
        done = None
        for match in _WORD.finditer(glued):
            start, end = match.span()
            opens = done is None or text[done:start] != " " or not sentence_ends.isdisjoint((done, start))
            while start < end:
                stop = end if len(cleaned(text[start : min(end, start + 4 * self._longest)])) <= self._longest else 0
                stop = stop or self._after_edit(start + self._longest)
                yield _Word(start, stop, len(cleaned(text[start:stop])) + 1, opens)
                start, opens = stop, False
            done = end

    def _after_edit(self, offset: int) -> int:
        """The offset itself, or the end of the edit that it lies inside."""
        before = bisect_left(self._starts, offset)
        return max(offset, self._edits[before - 1].end) if before else offset
