"""The parts of a text that no rule may touch: addresses, and the words that the user keeps."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator

import numpy as np

from hangul_rules.engine.cells import Array, Cells
from hangul_rules.finder import Finder

# The rest of a word, from a sign that it may hold an address. The full pattern is slow, and reads only such words.
# A pattern that starts with one fixed character scans several times as fast as one that starts with a class.
_ADDRESS_SIGNS = [(sign, re.compile(re.escape(sign) + r"\S*")) for sign in "@/\\"]
_ADDRESS_SIGNS.append((".", re.compile(r"\.(?:(?=[a-z])|(?<=[Ww]{3}\.))\S*")))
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
Spans = Iterable[tuple[int, int]]


class Protection:
    """`finders` give more spans that stay as kept words do."""

    def __init__(self, keep: Collection[str], finders: Iterable[Callable[[str], Spans]] = ()) -> None:
        self._finders = list(finders)
        if keep:
            words = Finder(keep)
            self._finders.append(lambda text: (hit[1:] for hit in words.find(text)))

    def spans(self, text: str) -> Iterator[tuple[int, int]]:
        yield from _addresses(text)
        for finder in self._finders:
            yield from finder(text)

    def mask(self, text: str) -> bytearray:
        """1 for each protected character."""
        mask = bytearray(len(text))
        for start, end in self.spans(text):
            mask[start:end] = b"\1" * (end - start)
        return mask

    def lock(self, text: str, cells: Cells) -> Array:
        """Lock the protected letters, and return whether the gap before each cell must stay."""
        held = np.zeros(len(cells.offsets), bool)
        for start, end in _addresses(text):
            first, after = cells.offsets.searchsorted((start, end))
            cells.free_letters[first:after] = False
            held[first : after + 1] = True  # a word joined to an address would become part of it
        for finder in self._finders:
            for start, end in finder(text):
                first, after = cells.offsets.searchsorted((start, end))
                cells.free_letters[first:after] = False
                held[first + (text[start] != " ") : after + (text[end - 1] == " ")] = True
        return held


def _addresses(text: str) -> list[tuple[int, int]]:
    signs: list[tuple[int, int]] = []
    for character, rest in _ADDRESS_SIGNS:
        if character in text:
            signs += map(re.Match.span, rest.finditer(text))
    addresses: list[tuple[int, int]] = []
    done = 0
    for sign, end in sorted(signs):
        if sign >= done:
            start = max(done, *(text.rfind(space, done, sign) + 1 for space in " \n"))
            done = end
            addresses += map(re.Match.span, _ADDRESS.finditer(text, start, end))
    return addresses
