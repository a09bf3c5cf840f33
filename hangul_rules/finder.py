"""Finds every occurrence of many strings in a text."""

import re
from collections.abc import Iterable

from ahocorasick_rs import AhoCorasick

_SURROGATE = re.compile("[\ud800-\udfff]")


class Finder:
    def __init__(self, strings: Iterable[str]) -> None:
        self._automaton = AhoCorasick(strings, store_patterns=False)

    def find(self, text: str) -> list[tuple[int, int, int]]:
        """The number, start and end of each occurrence, in the order of their ends."""
        try:
            return self._automaton.find_matches_as_indexes(text, True)
        except UnicodeEncodeError:  # it reads UTF-8, which cannot hold a lone surrogate
            return self.find(_SURROGATE.sub("\ufffd", text))
