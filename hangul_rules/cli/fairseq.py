"""Export data and models to fairseq, and import the checkpoints that it trains."""

import argparse
from pathlib import Path

from hangul_rules.cli.train import add_recipe_arguments, recipe_and_output

EXTRA = "train"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", required=True)
    data = actions.add_parser("export-data", help="write a recipe's examples as tokens, with dictionaries")
    add_recipe_arguments(data)
    model = actions.add_parser("export-model", help="write a model as checkpoint.pt, with dictionaries")
    model.add_argument("--model", metavar="FOLDER", help="default: the shipped model")
    back = actions.add_parser("import", help="make a model of a checkpoint that fairseq trained")
    back.add_argument("checkpoint", type=Path, metavar="CHECKPOINT")
    back.add_argument("--exported", type=Path, required=True, metavar="FOLDER", help="the export it was trained from")
    for action in (model, back):
        action.add_argument("--output", type=Path, required=True, metavar="FOLDER")


def run(args: argparse.Namespace) -> int:
    from hangul_rules.nmt import fairseq
    from hangul_rules.nmt.folder import located

    if args.action == "export-data":
        recipe, output = recipe_and_output(args)
        fairseq.export_data(recipe, args.data, output, located(recipe.pretrained) if recipe.pretrained else None)
    elif args.action == "export-model":
        fairseq.export_model(located(args.model), args.output)
    else:
        fairseq.import_checkpoint(args.checkpoint, args.exported, args.output)
    return 0
