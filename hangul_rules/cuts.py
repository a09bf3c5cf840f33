"""Where a long text can be cut, so that its pieces convert as the whole does."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

from hangul_rules.edits import splice
from hangul_rules.engine.cells import SENTENCE_END
from hangul_rules.rules import punctuation
from hangul_rules.rules.wraps import is_wrap, wraps

PIECE = 16_000  # characters at a time: enough to spread the cost of a call, and small enough for the cache
LONGEST_SENTENCE = 200_000
_LAST_LINE_END = re.compile(r"[가-힣] ?\r?\n(?=[ \t\f]*[가-힣]*\Z)")
_WORTH_A_CALL = 300  # characters
_LOOKAHEAD = 200  # of the quotation marks' rules, along a line


def pieces(text: str) -> Iterator[str]:
    """Cut at ends of sentences, which only quotation marks look across. A sentence past the limit is cut anyway."""
    start = 0
    while len(text) - start > 2 * PIECE:
        limit = start + PIECE + LONGEST_SENTENCE
        ends = (match.end() for match in SENTENCE_END.finditer(text, start + PIECE, limit))
        end = next((end for end in ends if not is_wrap(text, text.rfind("\n", end - 2, end))), None)
        end = end or (limit if limit >= len(text) else text.rfind(" ", start + PIECE, limit) + 1 or limit)
        yield text[start:end]
        start = end
    yield text[start:]


def apart_from_wraps(text: str, breaks: list[tuple[int, int]]) -> list[str]:
    """The text in parts, so that long stretches of lines without a broken word stand alone."""
    cuts: list[int] = []
    for (_, after), (before, _) in pairwise([(0, 0), *breaks, (len(text), 0)]):
        first = after and text.find("\n", after, before) + 1
        last = before if before == len(text) else text.rfind("\n", after, before) + 1
        if (first or not after) and last - first > _WORTH_A_CALL:
            cuts += first, last
    return [text[start:end] for start, end in pairwise([0, *cuts, len(text)]) if start < end]


def settled_pieces(blocks: Iterable[str]) -> Iterator[str]:
    """A stream's lines, as soon as nothing that follows can change them, and then the rest, even if it is empty."""
    held = ""
    for block in blocks:
        may_end = "\n" in block
        held += block
        while may_end or len(held) >= LONGEST_SENTENCE:
            # A forced cut goes by the text alone, so it is the same however the blocks were cut.
            window = held[:LONGEST_SENTENCE]
            length = _settled_length(window) or (_forced_length(window) if len(window) == LONGEST_SENTENCE else 0)
            if length:
                yield held[:length]
            held, may_end = held[length:], len(held) > LONGEST_SENTENCE
    yield held


def _settled_length(text: str) -> int:
    """The line ends that lie inside a word, or may turn out to, are hidden from the search."""
    hidden = {text.index("\n", start) for start, _ in wraps(text)}
    if undecided := _LAST_LINE_END.search(text, max(0, text.rfind("\n") - 3)):
        hidden.add(undecided.end() - 1)
    return punctuation.settled_length(splice(text, ((place, place + 1, "\v") for place in sorted(hidden))))


def _forced_length(text: str) -> int:
    """At a sentence's end or else a space, outside any quotation if that can be."""
    text = text[:-_LOOKAHEAD]
    for line_ends in (SENTENCE_END.sub(lambda end: end[0][:-1] + "\n", text), text.replace(" ", "\n")):
        if length := punctuation.settled_length(line_ends):
            return length
    return text.rfind(" ") + 1 or len(text)
