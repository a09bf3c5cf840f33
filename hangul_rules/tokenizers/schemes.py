"""What each scheme does to a text before any vocabulary is involved, and how that is undone."""

import re
from typing import NamedTuple

from hangul_rules.tokenizers.phonemes import compose, decompose

BOUNDARY = "▁"  # how sentencepiece writes the start of a unit
SPACE = "␣"  # a kept space in the schemes by character

# Whatever could not come back from a file of tokens is written as its code point: ␛9; is a tab.
_UNSAFE = f"[^\\S ]|[\0␛{BOUNDARY}{SPACE}\u2585\ud800-\udfff]"  # sentencepiece reserves U+2585
_TO_ESCAPE = {False: re.compile(_UNSAFE), True: re.compile(f"{_UNSAFE}|[ㄱ-ㅣ]")}
_ESCAPED = re.compile("␛([0-9a-f]{1,4});")
_CHARACTER = re.compile("␛[0-9a-f]+;|[A-Za-zÀ-ÖØ-öø-ɏ]+|[㐀-鿿\uf900-\ufaff]+|[^ ]")


class Scheme(NamedTuple):
    by_character: bool
    in_phonemes: bool
    with_bpe: bool
    vocab_size: int  # by default

    def units(self, text: str, keep_spaces: bool) -> str:
        """The words or characters, with a space between each two.

        >>> SCHEMES["char-phonbpe"].units("가ㅋ UN군", keep_spaces=True)
        'ㄱㅏ ␛314b; ␣ UN ㄱㅜㄴ'
        """
        text = _TO_ESCAPE[self.in_phonemes].sub(lambda match: f"␛{ord(match[0]):x};", text)
        if self.by_character:
            text = " ".join(_CHARACTER.findall(text.replace(" ", SPACE) if keep_spaces else text))
        return decompose(text) if self.in_phonemes else text

    def text(self, units: str) -> str:
        if self.in_phonemes:
            units = compose(units)
        if self.by_character:
            units = units.replace(" ", "").replace(SPACE, " ")
        return _ESCAPED.sub(lambda match: chr(int(match[1], 16)), units)


SCHEMES = {
    "word": Scheme(by_character=False, in_phonemes=False, with_bpe=False, vocab_size=250_000),
    "word-charbpe": Scheme(by_character=False, in_phonemes=False, with_bpe=True, vocab_size=30_000),
    "char": Scheme(by_character=True, in_phonemes=False, with_bpe=False, vocab_size=1_700),
    "word-phonbpe": Scheme(by_character=False, in_phonemes=True, with_bpe=True, vocab_size=30_000),
    "char-phonbpe": Scheme(by_character=True, in_phonemes=True, with_bpe=True, vocab_size=1_000),
}
