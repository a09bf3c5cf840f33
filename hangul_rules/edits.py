"""What a conversion did to a text, and how to replay it."""

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Edit:
    """One decision about `text[start:end]` of the input.

    A doubtful place that was left as written is an edit too: its replacement is its source, and the reading
    that was not taken is in `alternatives`.
    """

    start: int
    end: int
    source: str
    replacement: str
    rule: str
    reason: str
    confidence: float
    alternatives: tuple[str, ...] = ()

    def moved(self, by: int) -> "Edit":
        """The same edit further on. `dataclasses.replace` takes three times as long."""
        if not by:
            return self
        return Edit(
            self.start + by,
            self.end + by,
            self.source,
            self.replacement,
            self.rule,
            self.reason,
            self.confidence,
            self.alternatives,
        )


@dataclass(frozen=True, slots=True)
class Explanation:
    """The converted text, and the edits that lead to it, in order and without overlaps."""

    text: str
    edits: list[Edit]

    @property
    def changes(self) -> list[Edit]:
        """The edits that alter the text."""
        return [edit for edit in self.edits if edit.replacement != edit.source]


def splice(text: str, replacements: Iterable[tuple[int, int, str]]) -> str:
    """Apply ordered `(start, end, replacement)` triples.

    >>> splice("할 수 있는 노동", [(1, 2, ""), (7, 8, "로")])
    '할수 있는 로동'
    """
    parts: list[str] = []
    done = 0
    for start, end, replacement in replacements:
        parts += text[done:start], replacement
        done = end
    parts.append(text[done:])
    return "".join(parts)
