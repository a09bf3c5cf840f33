"""A recipe: the TOML file that says what to train, on what, and for how long. docs/training.md lists its keys."""

import tomllib
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct, field
from msgspec.structs import replace

from hangul_rules.tokenizers import SCHEMES

LONGEST = 1000  # characters in an example
KR_BERT = "snunlp/KR-BERT-char16424"
Language = Literal["nk", "sk", "en"]
Direction = Literal["nk-sk", "sk-nk", "sk-en", "nk-en"]
Corpus = Literal[
    "economics-journal", "laws", "wikipedia", "press-releases", "treebanks", "kpc", "news", "new-year-sentiment"
]
Count = Annotated[int, Meta(gt=0)]
Amount = Annotated[float, Meta(gt=0, le=1e6)]
Seed = Annotated[int, Meta(ge=0, lt=2**32)]
Share = Annotated[float, Meta(ge=0, lt=1)]


class _Table(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Tokens(_Table, frozen=True):
    scheme: str = "char-phonbpe"
    vocab_size: int | None = None
    keep_spaces: bool = True


class Shape(_Table, frozen=True):
    width: Count = 256
    heads: Count = 4
    encoder_layers: Count = 3
    decoder_layers: Count = 3
    encoder_feedforward: Count = 1024
    decoder_feedforward: Count = 1024

    def __post_init__(self) -> None:
        if self.width % self.heads or self.width % 2:
            raise ValueError("width must be even, and a multiple of heads")


class Training(_Table, frozen=True):
    steps: Count | None = None
    epochs: Amount = 1
    minutes: Amount | None = None
    batch_size: Count = 64
    optimizer: Literal["muon", "adamw"] = "muon"
    learning_rate: Amount = 2e-3
    warmup: Share = 0.03
    weight_decay: Share = 0.01
    dropout: Share = 0.1
    precision: Literal["auto", "bf16", "fp16", "fp32"] = "auto"
    check_every: Count = 500
    patience: Count = 10


class Data(_Table, frozen=True):
    corpus: Corpus | None = None
    file: str | None = None
    columns: tuple[str, ...] | None = None
    nk: str | None = None
    sk: str | None = None
    en: str | None = None
    rows: tuple[int, int] | None = None
    weight: Amount = 1
    alike: bool = False
    doubts: bool = False
    to: Language | None = None
    style: Annotated[str, Meta(pattern="^[a-z]+$")] | None = None

    def __post_init__(self) -> None:
        if sum(map(bool, (self.corpus, self.file, self.nk or self.sk or self.en))) != 1:
            raise ValueError("give one of: corpus, file, or a file for each language (nk, sk, en)")


class Recipe(_Table, frozen=True):
    data: Annotated[tuple[Data, ...], Meta(min_length=1)]
    dev: tuple[Data, ...] = ()
    directions: tuple[Direction, ...] = ()  # with none, only the tokenizer is trained
    seed: Seed = 1
    longest: Annotated[int, Meta(ge=8, le=LONGEST)] = 400
    segments: bool = False
    pretrained: str | None = None
    tokenizer: Tokens = field(default_factory=Tokens)
    target_tokenizer: Tokens | None = None
    model: Shape = field(default_factory=Shape)
    training: Training = field(default_factory=Training)
    vocab_sizes: dict[str, int] = field(default_factory=dict)  # by scheme, for `compare`

    def __post_init__(self) -> None:
        target = self.target_tokenizer or self.tokenizer
        if unknown := {self.tokenizer.scheme, target.scheme, *self.vocab_sizes} - SCHEMES.keys():
            raise ValueError(f"unknown scheme {min(unknown)!r}; the schemes are {', '.join(SCHEMES)}")
        if self.directions and SCHEMES[target.scheme].by_character and not target.keep_spaces:
            raise ValueError("the target's tokenizer needs keep_spaces = true, or the model would write no spaces")
        if len({direction[-2:] for direction in self.directions}) < len(self.directions):
            raise ValueError("two directions have the same target")
        if not self.segments and any(data.doubts for data in self.data + self.dev):
            raise ValueError("doubts = true needs segments = true")
        if self.segments and any(direction.endswith("en") for direction in self.directions):
            raise ValueError("only text in the two norms can be cut into segments, not English")


class FineTuning(Training, frozen=True):
    batch_size: Count = 32
    optimizer: Literal["muon", "adamw"] = "adamw"
    learning_rate: Amount = 5e-5


class BertRecipe(_Table, frozen=True):
    task: Literal["masked-lm", "sentiment"]
    data: Annotated[tuple[Data, ...], Meta(min_length=1)]
    dev: tuple[Data, ...] = ()
    pretrained: str = KR_BERT
    seed: Seed = 1
    masked: Annotated[float, Meta(gt=0, lt=1)] = 0.15
    freeze_embeddings: bool = False
    training: FineTuning = field(default_factory=FineTuning)


def read_recipe(path: Path, minutes: float | None = None) -> Recipe | BertRecipe:
    try:
        keys = tomllib.loads(path.read_text("utf-8-sig"))
        recipe = msgspec.convert(keys, BertRecipe) if "task" in keys else msgspec.convert(keys, Recipe)
    except UnicodeDecodeError:
        raise ValueError(f"{path} is not UTF-8; save it as that") from None
    except (tomllib.TOMLDecodeError, msgspec.ValidationError) as error:
        raise ValueError(f"{path}: {str(error).replace('$.', '')}") from None
    if minutes is not None and not minutes > 0:
        raise ValueError(f"minutes must be more than 0, not {minutes}")
    return replace(recipe, training=replace(recipe.training, minutes=minutes)) if minutes else recipe
