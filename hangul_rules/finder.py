"""Finds every occurrence of many strings in a text."""

import re
from bisect import bisect_left
from collections.abc import Iterable

from ahocorasick_rs import BytesAhoCorasick

_TWO_UNITS = re.compile("[\U00010000-\U0010ffff]")


def _encoded(text: str) -> bytes:
    """In UTF-16, an offset is nearly always half the byte's. Turning UTF-8's into characters outlasts the search."""
    return text.encode("utf-16-be", "surrogatepass")


class Finder:
    def __init__(self, strings: Iterable[str]) -> None:
        self._automaton = BytesAhoCorasick(list(map(_encoded, strings)))

    def find(self, text: str) -> list[tuple[int, int, int]]:
        """The number, start and end of each occurrence, in the order of their ends."""
        found = self._automaton.find_matches_as_indexes(data := _encoded(text), True)
        hits = [(number, start // 2, end // 2) for number, start, end in found if start % 2 == 0]
        if not hits or len(data) == 2 * len(text):
            return hits
        wide = [match.start() + before for before, match in enumerate(_TWO_UNITS.finditer(text))]
        return [(number, start - bisect_left(wide, start), end - bisect_left(wide, end)) for number, start, end in hits]
