"""The parts of a text that no rule may touch: addresses, and the words that the user keeps."""

import re
from collections.abc import Iterator

from hangul_rules.engine.cells import Cells

# The rest of a word, from a sign that it may hold an address. The full pattern is slow, and reads only such words.
_ADDRESS_SIGN = re.compile(r"[@/\\.](?:(?<!\.)|(?=[a-z])|(?<=[Ww]{3}\.))\S*")
_REST = r"""(?:[^\s<>"“”《》()\[\]]|\([^\s()]{0,200}\))*"""
# A name is in Latin letters or it is not, so that in 문의는a@b.kr로 the Korean words are no part of it.
_NAME = r"(?:(?<![A-Za-z0-9_.+-])[A-Za-z0-9_.+-]++|(?<![\w.+-])[\w.+-]+?(?<![A-Za-z0-9_+-]))"
_ADDRESS = re.compile(
    rf"""
    # A URL or a Windows path
      (?<![A-Za-z0-9]) (?: [A-Za-z][A-Za-z0-9]*+:// | [Ww]{{3}}\. | [A-Za-z]:[\\/] | \\\\ ) {_REST}
    # An e-mail address
    | {_NAME} @ (?: [A-Za-z0-9.-]+\.[A-Za-z]+ | [\w-]++\.[\w.-]+ )
    # A host with a path or a query
    | (?<![A-Za-z0-9.-]) (?: [A-Za-z0-9.-]+?\.[a-z]{{2,}}+ | localhost | \d++(?:\.\d++){{3}} ) (?::\d+)? [/?] {_REST}
    # A host or a file with a Korean name
    | (?<![\w-]) [\w-]++ (?<![A-Za-z0-9]) (?: (?:\.[a-z]{{2,}}+)++ | \.한국(?=/) ) (?: [/?] {_REST} )?
    """,
    re.VERBOSE,
)


class Protection:
    def __init__(self, keep: frozenset[str]) -> None:
        self._keep = keep
        self._lengths: dict[str, set[int]] = {}  # of the kept words, by their first character
        for word in keep:
            self._lengths.setdefault(word[0], set()).add(len(word))
        self._kept_start = re.compile(f"[{''.join(map(re.escape, self._lengths))}]") if keep else None

    def lock(self, text: str, cells: Cells) -> None:
        for start, end in _addresses(text):
            first, after = cells.offsets.searchsorted((start, end))
            cells.free_letters[first:after] = False
            cells.free_gaps[first : after + 1] = False  # a word joined to an address would become part of it
        for start, end in self._kept_words(text):
            first, after = cells.offsets.searchsorted((start, end))
            cells.free_letters[first:after] = False
            cells.free_gaps[first + 1 : after] = False

    def _kept_words(self, text: str) -> Iterator[tuple[int, int]]:
        for match in self._kept_start.finditer(text) if self._kept_start else ():
            start = match.start()
            ends = (start + length for length in self._lengths[match[0]])
            yield from ((start, end) for end in ends if end <= len(text) and text[start:end] in self._keep)


def _addresses(text: str) -> Iterator[tuple[int, int]]:
    done = 0
    for sign in _ADDRESS_SIGN.finditer(text):
        start = max(done, *(text.rfind(space, done, sign.start()) + 1 for space in " \n"))
        done = sign.end()
        yield from (address.span() for address in _ADDRESS.finditer(text, start, done))
