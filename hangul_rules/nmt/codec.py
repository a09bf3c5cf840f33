"""Between text and the tokens of one of our models."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from hangul_rules.tokenizers import Tokenizer

SPECIALS = ("<s>", "<pad>", "</s>", "<unk>")  # in fairseq's order
PAD, END, UNKNOWN = 1, 2, 3


@dataclass(frozen=True)
class Side:
    """A tokenizer, and the model's tokens in the order of its embeddings."""

    tokenizer: Tokenizer
    vocabulary: Sequence[str]

    @classmethod
    def of(cls, tokenizer: Tokenizer, tags: Sequence[str] = ()) -> "Side":
        return cls(tokenizer, [*SPECIALS, *tokenizer.vocabulary, *(f"<{tag}>" for tag in tags)])

    @classmethod
    def load(cls, folder: Path) -> "Side":
        return cls(Tokenizer.load(folder), [*SPECIALS, *read_dictionary(folder / "dict.txt")])

    def save(self, folder: Path) -> None:
        self.tokenizer.save(folder)
        (folder / "dict.txt").write_bytes(
            "".join(f"{token} 1\n" for token in self.vocabulary[len(SPECIALS) :]).encode()
        )

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return {token: number for number, token in enumerate(self.vocabulary)}

    def tokens(self, text: str, tag: str = "") -> list[str]:
        """A model with several targets is told which one by a first token. An unknown style is left out."""
        known = [token for name in (tag, tag.partition(":")[0]) if (token := f"<{name}>") in self._numbers]
        return [*known[:1], *self.tokenizer.encode(text)]

    def numbers(self, text: str, tag: str = "") -> list[int]:
        return [*(self._numbers.get(token, UNKNOWN) for token in self.tokens(text, tag)), END]

    def text(self, tokens: Sequence[str]) -> str:
        return self.tokenizer.decode(token for token in tokens if token not in SPECIALS).strip()


def read_dictionary(path: Path) -> list[str]:
    """fairseq's format: a token and its count on each line."""
    return [line.rpartition(" ")[0] for line in path.read_text("utf-8").split("\n") if line]
