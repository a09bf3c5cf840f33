"""A scheme with a trained vocabulary."""

import hashlib
import io
import json
import os
import re
from collections import Counter
from collections.abc import Iterable
from itertools import chain
from pathlib import Path
from types import ModuleType
from typing import Any

from hangul_rules.extras import needs_extra
from hangul_rules.tokenizers.schemes import BOUNDARY, SCHEMES

FORMAT_VERSION = 1
_SETTINGS, _MODEL = "tokenizer.json", "sentencepiece.model"
_LONGEST_UNIT = 500  # characters; a longer one is no word, and stays out of training
_MOST_REMEMBERED = 30_000


class Tokenizer:
    """Turns text into tokens with no white space in them, and back. Thread-safe and picklable.

    >>> tokenizer = Tokenizer.train(["롱구는 운동이다"], scheme="char", keep_spaces=True)
    >>> tokenizer.encode("운동은 OK")
    ['운', '동', '은', '␣', 'OK']
    >>> tokenizer.decode(_)
    '운동은 OK'
    """

    def __init__(self, scheme: str, keep_spaces: bool, model: bytes) -> None:
        """Use `train` or `load`."""
        self.scheme, self.keep_spaces = scheme, keep_spaces
        self._scheme, self._model = SCHEMES[scheme], model
        self._processor = _sentencepiece().SentencePieceProcessor(model_proto=model)
        self._pieces = _Pieces(self._processor)

    @classmethod
    def train(
        cls, lines: Iterable[str], scheme: str, vocab_size: int | None = None, keep_spaces: bool = False
    ) -> "Tokenizer":
        """The vocabulary comes out smaller if the text has too little in it. The same lines give the same tokenizer."""
        if scheme not in SCHEMES:
            raise ValueError(f"unknown scheme {scheme!r}; the schemes are {', '.join(SCHEMES)}")
        if isinstance(lines, str | bytes):
            raise TypeError("lines must be an iterable of lines, not one text")
        size = SCHEMES[scheme].vocab_size if vocab_size is None else vocab_size
        if not 1 < size < 2**31:
            raise ValueError(f"vocab_size must be at least 2, not {size}")
        counts: Counter[str] = Counter()
        for line in lines:
            counts.update(SCHEMES[scheme].units(line.strip("\r\n\ufeff"), keep_spaces).split())
        return cls(scheme, keep_spaces, _trained(counts, SCHEMES[scheme].with_bpe, size))

    def encode(self, text: str) -> list[str]:
        """A token that is not in the vocabulary keeps its spelling, so that nothing is lost."""
        units = self._scheme.units(text, self.keep_spaces)
        if self._scheme.with_bpe and self._scheme.by_character:
            return list(chain.from_iterable(map(self._pieces.__getitem__, units.split())))
        if self._scheme.with_bpe:
            tokens: list[str] = self._processor.encode(units, out_type=str)
            return tokens
        if self._scheme.by_character:
            return units.split()
        return [BOUNDARY + word for word in units.split(" ")] if units else []

    def decode(self, tokens: Iterable[str]) -> str:
        return self._scheme.text("".join(tokens).replace(BOUNDARY, " ").removeprefix(" "))

    @property
    def vocabulary(self) -> list[str]:
        """The known tokens. Any other is a model's unknown token."""
        pieces: list[str] = self._processor.id_to_piece(list(range(1, len(self._processor))))
        is_bare = self._scheme.by_character and not self._scheme.with_bpe
        return [piece.removeprefix(BOUNDARY) for piece in pieces] if is_bare else pieces

    def save(self, folder: str | os.PathLike[str]) -> None:
        settings = {"format": FORMAT_VERSION, "scheme": self.scheme, "keep_spaces": self.keep_spaces}
        Path(folder).mkdir(parents=True, exist_ok=True)
        files = {_MODEL: self._model, _SETTINGS: json.dumps(settings | {"sha256": _digest(self._model)}).encode()}
        for name, content in files.items():
            Path(folder, f"{name}.part").write_bytes(content)
        for name in files:
            Path(folder, f"{name}.part").replace(Path(folder, name))

    @classmethod
    def load(cls, folder: str | os.PathLike[str]) -> "Tokenizer":
        path = Path(folder, _SETTINGS)
        try:
            settings = json.loads(path.read_bytes())
            version = settings["format"]
            if version == FORMAT_VERSION:
                model = Path(folder, _MODEL).read_bytes()
                if settings["sha256"] != _digest(model):
                    raise ValueError(f"{_MODEL} is not the one that was saved")
                return cls(settings["scheme"], bool(settings["keep_spaces"]), model)
        except (ValueError, KeyError, TypeError) as error:
            raise ValueError(f"the tokenizer in {folder} is damaged ({error}); train it again") from None
        raise ValueError(f"{path} has format {version}, and this version reads {FORMAT_VERSION}; upgrade hangul-rules")


class _Pieces(dict[str, list[str]]):
    """The tokens of each unit. The same few thousand syllables recur, and looking one up is faster than merging it."""

    def __init__(self, processor: Any) -> None:
        self._processor = processor

    def __missing__(self, unit: str) -> list[str]:
        pieces: list[str] = self._processor.encode(unit, out_type=str)
        if len(unit) <= len("ㄱㅏㄱ") and len(self) < _MOST_REMEMBERED:
            self[unit] = pieces
        return pieces


def _trained(counts: Counter[str], with_bpe: bool, size: int) -> bytes:
    rows = [f"{unit}\t{count}" for unit, count in sorted(counts.items()) if len(unit) <= _LONGEST_UNIT]
    if not rows:
        raise ValueError("there is no text to train on")
    model = io.BytesIO()
    try:
        _sentencepiece().SentencePieceTrainer.train(
            sentence_iterator=iter(rows),
            input_format="tsv",
            model_writer=model,
            model_type="bpe" if with_bpe else "word",
            vocab_size=size + 1,  # and the unknown token
            hard_vocab_limit=False,
            character_coverage=0.9995 if with_bpe else 1.0,
            max_sentencepiece_length=48,
            normalization_rule_name="identity",  # the default, NFKC, would rewrite the letters
            remove_extra_whitespaces=False,
            bos_id=-1,
            eos_id=-1,
            minloglevel=2,
        )
    except RuntimeError as error:
        if needed := re.search(r"smaller than required_chars\. \d+ vs (\d+)", str(error)):
            raise ValueError(f"vocab_size must be at least {int(needed[1]) - 1} for this text's characters") from None
        raise
    return model.getvalue()


def _digest(model: bytes) -> str:
    return hashlib.sha256(model).hexdigest()


def _sentencepiece() -> ModuleType:
    with needs_extra("tokenizers"):
        import sentencepiece
    module: ModuleType = sentencepiece
    return module
