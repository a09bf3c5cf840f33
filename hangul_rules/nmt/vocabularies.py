"""The tokenizers that a recipe asks for."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from hangul_rules.nmt.codec import Side
from hangul_rules.nmt.examples import Example
from hangul_rules.nmt.recipe import Recipe, Tokens
from hangul_rules.nmt.rows import read_rows
from hangul_rules.tokenizers import Tokenizer


def korean_tokenizer(recipe: Recipe, folder: Path) -> Tokenizer:
    rows = (row for data in recipe.data for row in read_rows(data, folder, "train"))
    return _trained(recipe.tokenizer, (text for row in rows for language, text in row.items() if language != "en"))


def new_sides(recipe: Recipe, examples: Sequence[Example]) -> tuple[Side, Side]:
    sources, targets, tags = zip(*examples, strict=True)
    if recipe.target_tokenizer:
        source, target = _trained(recipe.tokenizer, sources), _trained(recipe.target_tokenizer, targets)
    else:
        source = target = _trained(recipe.tokenizer, sources + targets)
    told = sorted(set(tags)) if len(set(tags)) > 1 else []
    return Side.of(source, told), Side.of(target)


def _trained(settings: Tokens, lines: Iterable[str]) -> Tokenizer:
    return Tokenizer.train(lines, settings.scheme, settings.vocab_size, settings.keep_spaces)
