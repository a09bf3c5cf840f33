"""Text as an array of cells: one for each character that is not a space, with a flag for the gap before it.

Rules swap syllables and open or close gaps, so a cell keeps its place through a whole conversion. Sentences are
held apart by padding that no context reaches across, so a sentence converts the same wherever it stands.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hangul_rules.syllables import FIRST, LAST

Array = NDArray[Any]

PADDING = 7
LINE_ENDS = "\n\r\v\f\x85\u2028\u2029"
STOPS = ".?!。．？！"

# Every syllable has a symbol of its own. All other characters share a few.
SPACE, PAD, OTHER, STOP, COMMA, DOT, OPENING, CLOSING, QUOTE, HANJA, LATIN, DIGIT, SYLLABLE = range(13)
SYLLABLE_OFFSET = FIRST - SYLLABLE
SYMBOL_COUNT = LAST + 1 - SYLLABLE_OFFSET


def code_points(text: str) -> Array:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)


def _symbol_table() -> Array:
    table = np.full(0x10000, OTHER, np.uint16)
    table[FIRST : LAST + 1] = np.arange(SYLLABLE, SYMBOL_COUNT)
    for symbol, ranges in {HANJA: ("㐀鿿", "\uf900\ufaff"), LATIN: ("AZ", "az", "ＡＺ", "ａｚ"), DIGIT: ("09", "０９")}.items():
        for first, last in map(code_points, ranges):
            table[first : last + 1] = symbol
    for symbol, characters in {
        SPACE: " \t\xa0\u2002\u2003\u2009\u202f\u3000",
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
_WIDTHS[[SPACE, PAD]] = 0, PADDING


@dataclass(slots=True)
class Cells:
    slots: Array  # a row for each cell: whether a space comes before it, and its symbol
    offsets: Array  # where each cell stands in the text
    free_letters: Array  # whether its syllable may change
    free_gaps: Array  # whether the gap before it may change

    @classmethod
    def of(cls, text: str) -> "Cells":
        codes = code_points(f"\n{text}\n")
        symbols = SYMBOLS.take(codes, mode="clip")
        following = symbols[1:]
        following[(following == SPACE) & (symbols[:-1] == STOP)] = PAD
        places = np.arange(len(codes)).repeat(_WIDTHS.take(symbols))
        symbols = symbols.take(places)
        steps = places[1:] - places[:-1]
        in_text = symbols != PAD

        slots = np.zeros((len(places), 2), np.uint16)
        slots[1:, 0] = (steps > 1) & in_text[1:] & in_text[:-1]
        slots[:, 1] = symbols
        offsets = places - 1
        free_letters = symbols >= SYLLABLE
        free_gaps = free_letters.copy()
        one_plain_space = (steps == 2) & (codes.take(offsets[1:]) == ord(" "))
        free_gaps[1:] &= ((steps == 1) | one_plain_space) & (symbols[:-1] >= DIGIT)
        return cls(slots, offsets, free_letters, free_gaps)

    @property
    def spaced(self) -> Array:
        return self.slots[:, 0]

    @property
    def symbols(self) -> Array:
        return self.slots[:, 1]

    def opens_word(self, cells: Array) -> Array:
        """After a space or punctuation. A syllable after a digit or a Latin letter goes on with that word."""
        opens: Array = (self.spaced[cells] != 0) | (self.symbols[cells - 1] < HANJA)
        return opens

    def sentences_around(self, cells: Array) -> "Cells":
        """A copy of only the sentences that hold these cells."""
        padded = self.symbols == PAD
        sentence_numbers = np.zeros(len(padded), np.intp)
        np.cumsum(padded[:-1] > padded[1:], out=sentence_numbers[1:])
        wanted = np.zeros(sentence_numbers[-1] + 1, bool)
        wanted[0] = wanted[sentence_numbers[cells]] = True
        kept = wanted.take(sentence_numbers).nonzero()[0]
        return Cells(self.slots.take(kept, 0), self.offsets[kept], self.free_letters[kept], self.free_gaps[kept])


def windows(rows: Array, width: int) -> Array:
    """A view whose row `i` is rows `i` to `i + width` of a contiguous array, end to end.

    `sliding_window_view` gives the same at twenty times the cost, which shows on a single sentence.
    """
    count, size = rows.shape
    return np.ndarray((count - width + 1, width * size), rows.dtype, rows, 0, rows.strides)


def multipliers(count: int, bits: int, seed: int) -> Array:
    """Odd constants for hashing, from SplitMix64. The weights depend on them, so no library's generator will do."""
    state = np.arange(seed, seed + count, dtype=np.uint64) * np.uint64(0x9E3779B97F4A7C15)
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB), (31, 1)):
        state = (state ^ (state >> np.uint64(shift))) * np.uint64(factor)
    return (state >> np.uint64(64 - bits)) | np.uint64(1)
