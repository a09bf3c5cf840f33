"""The parts of a text that no rule may touch: addresses, and the words that the user keeps."""

import re
from collections.abc import Collection, Iterator

from hangul_rules.engine.cells import Cells

# The rest of a word from a sign that it may hold an address. The full pattern is slow, so it reads only such words.
_ADDRESS_SIGN = re.compile(r"[@/\\w](?:(?<!w)|(?<=w)ww\.)\S*")
_ADDRESS = re.compile(
    r"""
    (?<![A-Za-z]) (?: [A-Za-z]++:// | www\. | [A-Za-z]:\\ ) [^\s<>"“”《》]*  # a URL or a Windows path
    | (?<![\w.+-]) [\w.+-]+? (?: @[\w-]+\.[\w.-]+                          # an e-mail address
                              | \.(?:[A-Za-z]{2,63}+|한국)(?::\d+)?/ [^\s<>"“”《》]* )  # a URL without its scheme
    """,
    re.VERBOSE,
)


class Protection:
    def __init__(self, keep: Collection[str]) -> None:
        self._kept: dict[str, list[str]] = {}
        for word in keep:
            self._kept.setdefault(word[0], []).append(word)
        self._kept_start = re.compile(f"[{''.join(map(re.escape, self._kept))}]") if keep else None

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
            yield from ((start, start + len(word)) for word in self._kept[match[0]] if text.startswith(word, start))


def _addresses(text: str) -> Iterator[tuple[int, int]]:
    done = 0
    for sign in _ADDRESS_SIGN.finditer(text):
        start = max(done, *(text.rfind(space, done, sign.start()) + 1 for space in " \n"))
        done = sign.end()
        yield from (address.span() for address in _ADDRESS.finditer(text, start, done))
