"""Train a translation model, a tokenizer or a BERT from a recipe. Run it again to go on after a stop."""

import argparse
import sys
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from hangul_rules.nmt.recipe import BertRecipe, Recipe

EXTRA = "train"
_TRAINERS = {
    "translation": "hangul_rules.nmt.training",
    "masked-lm": "hangul_rules.lm.masked",
    "sentiment": "hangul_rules.lm.classifier",
}


def add_recipe_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("recipe", type=Path, metavar="RECIPE", help="a TOML file, such as those in nmt/ and lm/")
    parser.add_argument(
        "--data", type=Path, default=Path(), metavar="FOLDER", help="where the recipe's data is (default: here)"
    )
    parser.add_argument("--output", type=Path, metavar="FOLDER", help="default: models/ and the recipe's name")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_recipe_arguments(parser)
    parser.add_argument("--minutes", type=float, help="stop a model's training after so long, and save the best so far")


def any_recipe_and_output(args: argparse.Namespace) -> tuple["Recipe | BertRecipe", Path]:
    from hangul_rules.nmt.recipe import read_recipe

    if not args.data.is_dir():
        raise ValueError(f"--data: {args.data} is not a folder")
    return read_recipe(args.recipe, getattr(args, "minutes", None)), args.output or Path("models", args.recipe.stem)


def recipe_and_output(args: argparse.Namespace) -> tuple["Recipe", Path]:
    from hangul_rules.nmt.recipe import Recipe

    recipe, output = any_recipe_and_output(args)
    if not isinstance(recipe, Recipe):
        raise ValueError(f"{args.recipe} is a recipe for a BERT, and this needs one for a translation model")
    return recipe, output


def run(args: argparse.Namespace) -> int:
    from hangul_rules.nmt.recipe import Recipe

    recipe, output = any_recipe_and_output(args)
    if isinstance(recipe, Recipe) and not recipe.directions:
        from hangul_rules.nmt.folder import check_empty
        from hangul_rules.nmt.vocabularies import korean_tokenizer

        check_empty(output)
        korean_tokenizer(recipe, args.data).save(output)
        print(f"The tokenizer is in {output}.", file=sys.stderr)
        return 0
    train = import_module(_TRAINERS[getattr(recipe, "task", "translation")]).train
    advice = "" if train(recipe, args.data, output) else " The time ran out: run the same command to go on."
    print(f"The model is in {output}.{advice}", file=sys.stderr)
    return 0
