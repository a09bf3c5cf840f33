"""Text as an array of cells: one for each character that is not a space, with a flag for the gap before it.

Rules swap syllables and open or close gaps, so a cell keeps its place through a whole conversion. Sentences are
held apart by padding that no context reaches across, so a sentence converts the same wherever it stands.
"""

import re
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hangul_rules.syllables import FIRST, LAST

Array = NDArray[Any]

PADDING = 7
LINE_ENDS = "\n\r\v\f\x85\u2028\u2029"
STOPS = ".?!。．？！"
SENTENCE_END = re.compile(f"[{LINE_ENDS}]|[{STOPS}] ")

# Every syllable has a symbol of its own. All other characters share a few.
SPACE, BLANK, PAD, OTHER, STOP, COMMA, DOT, OPENING, CLOSING, QUOTE, HANJA, LATIN, DIGIT, SYLLABLE = range(14)
SYLLABLE_OFFSET = FIRST - SYLLABLE
SYMBOL_COUNT = LAST + 1 - SYLLABLE_OFFSET


def constant(value: float, dtype: Any = np.intp) -> Array:
    """NumPy takes nearly twice as long over a Python number, which shows on a single sentence."""
    return np.array(value, dtype)


def code_points(text: str) -> Array:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)


def _symbol_table() -> Array:
    table = np.full(0x10000, OTHER, np.uint16)
    table[FIRST : LAST + 1] = np.arange(SYLLABLE, SYMBOL_COUNT)
    for symbol, ranges in {
        HANJA: ("㐀鿿", "\uf900\ufaff"),
        LATIN: ("AZ", "az", "ＡＺ", "ａｚ"),
        DIGIT: ("09", "０９"),
    }.items():
        for first, last in map(code_points, ranges):
            table[first : last + 1] = symbol
    for symbol, characters in {
        SPACE: " ",
        BLANK: "\t\xa0\u2002\u2003\u2009\u202f\u3000",
        PAD: LINE_ENDS,
        STOP: STOPS,
        COMMA: ",，、;:",
        DOT: "·ㆍ・･‧∙•/",
        OPENING: "([{（《〈「『“‘≪<",
        CLOSING: ")]}）》〉」』”’≫>",
        QUOTE: "\"'",
        LATIN: "%％℃",
    }.items():
        table[code_points(characters)] = symbol
    return table


SYMBOLS = _symbol_table()
_WIDTHS = np.ones(SYMBOL_COUNT, np.intp)
_WIDTHS[[SPACE, BLANK, PAD]] = 0, 0, PADDING
_IS_SPACE = (np.arange(SYMBOL_COUNT) == SPACE).astype(np.intp)
_SENTENCE_ENDS = [(f"{stop} ", f"{stop}\n") for stop in STOPS]
_ONE = constant(1)
_PAD, _HANJA, _DIGIT, _SYLLABLE = (constant(symbol, np.uint16) for symbol in (PAD, HANJA, DIGIT, SYLLABLE))


class Cells:
    def __init__(self, slots: Array, offsets: Array, free_letters: Array, free_gaps: Array) -> None:
        self.slots = slots  # a row for each cell: whether a space comes before it, and its symbol
        self.spaced, self.symbols = slots[:, 0], slots[:, 1]
        self.offsets = offsets  # where each cell stands in the text
        self.free_letters = free_letters  # whether its syllable may change
        self.free_gaps = free_gaps  # whether the network may move the gap before it

    @classmethod
    def of(cls, text: str) -> "Cells":
        for sentence_end, with_line_end in _SENTENCE_ENDS:
            if sentence_end[0] in text:
                text = text.replace(sentence_end, with_line_end)
        characters = SYMBOLS.take(code_points(f"\n{text}\n"), mode="clip")
        places = np.arange(len(characters)).repeat(_WIDTHS.take(characters))
        offsets = places - _ONE
        slots = np.zeros((len(places), 2), np.uint16)
        slots[:, 1] = symbols = characters.take(places)
        before = characters.take(offsets)
        slots[1:, 0] = (before[1:] < _PAD) & (np.minimum(symbols[1:], symbols[:-1]) > _PAD)
        free_letters = symbols >= _SYLLABLE
        # Between a syllable or digit and a syllable, with nothing there but perhaps one plain space.
        free_gaps = free_letters & (characters.take(offsets - _IS_SPACE.take(before)) >= _DIGIT)
        return cls(slots, offsets, free_letters, free_gaps)

    def opens_word(self, cells: Array | int) -> Array:
        """After a space or punctuation. A syllable after a digit or a Latin letter goes on with that word."""
        opens: Array = self.spaced[cells] | (self.symbols[cells - _ONE] < _HANJA)
        return opens

    def sentences_around(self, cells: Array) -> Array:
        """The cells of the sentences that hold these."""
        padded = self.symbols == PAD
        sentence_numbers = np.zeros(len(padded), np.intp)
        np.cumsum(padded[:-1] > padded[1:], out=sentence_numbers[1:])
        wanted = np.zeros(sentence_numbers[-1] + 1, bool)
        wanted[0] = wanted[sentence_numbers[cells]] = True
        kept: Array = wanted.take(sentence_numbers).nonzero()[0]
        return kept

    def only(self, kept: Array) -> "Cells":
        return Cells(self.slots.take(kept, 0), self.offsets[kept], self.free_letters[kept], self.free_gaps[kept])


def windows(rows: Array, width: int) -> Array:
    """A view whose row `i` is rows `i` to `i + width` of a contiguous array, end to end.

    `sliding_window_view` gives the same at many times the cost, which shows on a single sentence.
    """
    count, size = rows.shape
    return np.ndarray((count - width + 1, width * size), rows.dtype, rows, 0, rows.strides)


def multipliers(count: int, bits: int, seed: int) -> Array:
    """Odd constants for hashing, from SplitMix64. The weights depend on them, so no library's generator will do."""
    state = np.arange(seed, seed + count, dtype=np.uint64) * np.uint64(0x9E3779B97F4A7C15)
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB), (31, 1)):
        state = (state ^ (state >> np.uint64(shift))) * np.uint64(factor)
    return (state >> np.uint64(64 - bits)) | np.uint64(1)
