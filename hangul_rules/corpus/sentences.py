"""Where Korean sentences begin and end."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

from hangul_rules.edits import splice
from hangul_rules.rules.wraps import wraps

_CLOSERS = "”’》〉」』"
_LAST = re.compile(f"[.?!．？！。…][{_CLOSERS}\"')]*$")
_INNER_END = re.compile("[가-힣][.?!．] ?[가-힣]")
_NARROWEST = 15  # characters in a line that reaches a margin
_END = re.compile(
    rf"""
    [\n\r\x85\u2028\u2029]
    # A stop after a word, and not after a number, an initial or the letter of a list
    | (?<=[가-힣\u1161-\u11ff)%{_CLOSERS}]) (?<!^[가나다라마바사아자차카타파하])
      \ ?[.?!．？！。] [.?!？！…]*+
      (?: \ ?[{_CLOSERS}]++ | ["')]++ (?!\S) )?+
      (?! [a-z,"'] | \s*(?:라고|라며|라는|하고(?!\ 싶)|하며|하는|하면서|고|며)(?![가-힣]) )  # in mid-sentence
    """,
    re.VERBOSE | re.MULTILINE,
)


def sentence_spans(text: str) -> Iterator[tuple[int, int]]:
    """Each sentence's offsets, without the space around it. A line end always ends one."""
    for start, end in pairwise([0, *(match.end() for match in _END.finditer(text)), len(text)]):
        if sentence := (piece := text[start:end]).strip():
            first = end - len(piece.lstrip())
            yield first, first + len(sentence)


def split_sentences(text: str) -> list[str]:
    """The sentences, with single spaces.

    >>> split_sentences("《가자!》 하고 그가 말했다.비는 3.5시간 왔다. 《정말?》")
    ['《가자!》 하고 그가 말했다.', '비는 3.5시간 왔다.', '《정말?》']
    """
    return [" ".join(text[start:end].split()) for start, end in sentence_spans(text)]


def is_closed(line: str) -> bool:
    return _LAST.search(line[-4:]) is not None


def unwrapped(text: str) -> str:
    """With its lines joined again, if they were broken at a margin, as in text from a PDF."""
    lines = [line.strip() for line in text.splitlines()]
    widths = sorted(filter(None, map(len, lines)))
    margin = max(_NARROWEST, 0.75 * widths[int(0.9 * len(widths))]) if widths else 0
    runs_on = [len(line) >= margin and not is_closed(line) for line in lines]
    # Headlines and verse also lack final stops, but no sentence ends in the middle of them.
    if sum(runs_on) <= len(widths) / 2 or len(_INNER_END.findall(text)) < len(widths) / 10:
        return text
    text = "".join(line + ("\n" if is_broken else "\n\n") for line, is_broken in zip(lines, runs_on, strict=True))
    return re.sub("\n(?!\n)(?<!\n\n)", " ", splice(text, ((*span, "") for span in wraps(text))))


def sentences_of(texts: Iterable[str]) -> Iterator[str]:
    """The distinct sentences that are mostly Hangul."""
    for sentence in dict.fromkeys(sentence for text in texts for sentence in split_sentences(text)):
        if len(sentence) < 600 and 2 * len(re.findall("[가-힣]", sentence)) > len(sentence):
            yield sentence
