"""A model's folder. Its card is written last, so a folder with a card is whole."""

import hashlib
import re
from pathlib import Path
from typing import Annotated

import msgspec

from hangul_rules.documents.files import replacing
from hangul_rules.glossary import FilePath
from hangul_rules.nmt.recipe import Direction, Recipe

FORMAT_VERSION = 1
CARD, WEIGHTS, COMPILED = "model.json", "weights.safetensors", "ctranslate2"
SHIPPED = Path(__file__).parent / "north-south"
POSITIONS = 1024  # the most tokens on either side
_HUB_NAME = re.compile(r"\w[\w.-]*(?:/\w[\w.-]*)?", re.ASCII)


class _Versioned(msgspec.Struct, frozen=True, kw_only=True):
    format: int = FORMAT_VERSION


class Card(_Versioned, frozen=True, kw_only=True):
    directions: tuple[Direction, ...]
    longest: Annotated[int, msgspec.Meta(ge=8)] = 400  # characters of input at a time
    heads: int | None = None  # None for a fine-tuned transformers model, which has its own configuration
    steps: int | None = None
    run: str | None = None  # a fingerprint of the recipe and its examples
    reranker: dict[str, dict[str, float]] = {}  # the features' weights, by target
    sha256: dict[str, str] = {}

    @property
    def targets(self) -> list[str]:
        return [direction[-2:] for direction in self.directions]


def located(name: FilePath | None) -> Path:
    """A folder as its full path, and a name on the Hugging Face hub as it is."""
    if name is None or (name == SHIPPED.name and not Path(name).exists()):
        return SHIPPED
    if Path(name).is_dir():
        if not (Path(name, CARD).exists() or Path(name, "config.json").exists()):
            raise ValueError(f"there is no model in {name}: it has neither {CARD} nor config.json")
        return Path(name).resolve()
    if isinstance(name, str) and _HUB_NAME.fullmatch(name) and not Path(name.partition("/")[0]).exists():
        return Path(name)
    raise ValueError(f"there is no model in {name}: it is not a folder")


def check_empty(folder: Path) -> None:
    if folder.exists() and any(folder.iterdir()):
        raise ValueError(f"{folder} is not empty; choose a new folder")


def check_targets(recipe: Recipe, start: Card) -> None:
    if not {direction[-2:] for direction in recipe.directions} <= set(start.targets):
        raise ValueError(f"the model translates only to {' and '.join(start.targets)}, and cannot learn another target")


def card_of(folder: Path) -> Card:
    """A model that we did not train has none, and may be tried on any target."""
    return read_card(folder) if (folder / CARD).exists() else Card(directions=())


def write_card(folder: Path, card: Card) -> None:
    """CTranslate2 trusts its files, and a tokenizer could be swapped for another, so the card holds their digests."""
    files = sorted(
        [
            *folder.glob(f"{COMPILED}/*"),
            *folder.glob(WEIGHTS),
            *folder.glob("*/dict.txt"),
            *folder.glob("*/tokenizer.json"),
        ]
    )
    card = msgspec.structs.replace(card, sha256={path.relative_to(folder).as_posix(): _digest(path) for path in files})
    with replacing(folder / CARD) as file:
        file.write(msgspec.json.format(msgspec.json.encode(card)) + b"\n")


def read_card(folder: Path) -> Card:
    content = (folder / CARD).read_bytes()
    try:
        if (version := msgspec.json.decode(content, type=_Versioned).format) == FORMAT_VERSION:
            card = msgspec.json.decode(content, type=Card)
            if changed := [name for name, digest in card.sha256.items() if _digest(folder / name) != digest]:
                raise ValueError(f"{changed[0]} is not the one that was saved")
            return card
    except ValueError as error:
        raise ValueError(f"the model in {folder} is damaged ({error})") from None
    raise ValueError(
        f"{folder / CARD} has format {version}, and this version reads {FORMAT_VERSION}; upgrade hangul-rules"
    )


def _digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()
