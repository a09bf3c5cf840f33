"""Data and checkpoints for fairseq, and its checkpoints for us. fairseq itself is never imported."""

import pickle
import re
import shutil
from argparse import Namespace
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import torch
from msgspec.structs import replace

from hangul_rules.nmt.codec import Side
from hangul_rules.nmt.examples import training_and_dev
from hangul_rules.nmt.folder import POSITIONS, Card, card_of, check_empty, check_targets, read_card, write_card
from hangul_rules.nmt.recipe import Recipe
from hangul_rules.nmt.vocabularies import new_sides
from hangul_rules.nmt.weights import STACKS, Weights, is_pre_norm, read_weights, shape_of, write_weights

SIDES = ("source", "target")  # also the names of the two languages, for fairseq
CHECKPOINT, _SETTINGS = "checkpoint.pt", "settings"
# Options that change what a Transformer computes but not its parameters, and the values that we can decode.
_REQUIRED = {"activation_fn": "relu", "no_scale_embedding": False, "no_token_positional_embeddings": False}
_KNOWN = re.compile(
    r"(en|de)coder\.((embed_tokens|output_projection)\.weight|(layer_norm|layers\.\d+\."
    r"((self|encoder)_attn(\.([qkv]|out)_proj|_layer_norm)|fc[12]|final_layer_norm))\.(weight|bias))"
)
_BOOKKEEPING = (".version", "._float_tensor")


def export_data(recipe: Recipe, data: Path, output: Path, model: Path | None) -> None:
    """The recipe's examples as tokens, with new tokenizers or a model's, and then with its checkpoint too."""
    check_empty(output)
    if model and (start := card_of(model)).heads:
        check_targets(recipe, start)
    examples, dev = training_and_dev(recipe, data)
    if model:
        export_model(model, output)
    else:
        _write_settings(
            output, Card(directions=recipe.directions, longest=recipe.longest), *new_sides(recipe, examples)
        )
    source, target = (Side.load(output / _SETTINGS / side) for side in SIDES)
    for split, part in ("train", examples), ("valid", dev):
        write_tokens(output, split, "source", (source.tokens(example.source, example.tag) for example in part))
        write_tokens(output, split, "target", (target.tokens(example.target) for example in part))


def write_tokens(folder: Path, split: str, side: str, lines: Iterable[list[str]]) -> None:
    with (folder / f"{split}.source-target.{side}").open("w", encoding="utf-8", newline="\n") as file:
        file.writelines(" ".join(tokens) + "\n" for tokens in lines)


def export_model(model: Path, output: Path) -> None:
    check_empty(output)
    card = card_of(model)
    if not card.heads:
        raise ValueError(f"{model} is a transformers model, and only our own are fairseq Transformers")
    weights = read_weights(model)
    shape = shape_of(weights, card.heads)
    arguments: dict[str, Any] = {"task": "translation", "arch": "transformer", "criterion": "cross_entropy"}
    arguments |= {"data": ".", "source_lang": "source", "target_lang": "target", **_REQUIRED}
    arguments |= {"max_source_positions": POSITIONS, "max_target_positions": POSITIONS}
    for stack in STACKS:
        arguments |= {
            f"{stack}_layers": getattr(shape, f"{stack}_layers"),
            f"{stack}_embed_dim": shape.width,
            f"{stack}_ffn_embed_dim": getattr(shape, f"{stack}_feedforward"),
            f"{stack}_attention_heads": shape.heads,
            f"{stack}_normalize_before": is_pre_norm(weights),
        }
    state = {name: torch.from_numpy(array) for name, array in weights.items()}
    # fairseq drops the last layer norms of a checkpoint that gives no version.
    state |= {f"{stack}.version": torch.tensor([3.0]) for stack in STACKS}
    history = {"criterion_name": "CrossEntropyCriterion", "optimizer_name": "FairseqAdam", "num_updates": 0}
    checkpoint = {
        "args": Namespace(**arguments),
        "model": state,
        "optimizer_history": [history | {"lr_scheduler_state": {"best": None}}],
        "extra_state": {"train_iterator": {"epoch": 1, "iterations_in_epoch": 0}},
    }
    _write_settings(output, card, *(Side.load(model / side) for side in SIDES))
    torch.save(checkpoint, output / CHECKPOINT)
    # fairseq-train takes a model's shape from its flags, even when it starts from a checkpoint.
    sizes = {
        f"--{name.replace('_', '-')}": value for name, value in arguments.items() if name.startswith(STACKS) and value
    }
    flags = (flag if value is True else f"{flag} {value}" for flag, value in sizes.items())
    (output / "flags.txt").write_text(" ".join(["--arch transformer", *flags]) + "\n", encoding="utf-8")


def import_checkpoint(path: Path, exported: Path, output: Path) -> None:
    """A checkpoint that fairseq trained on the data or from the model in `exported`."""
    check_empty(output)
    if not (exported / _SETTINGS).is_dir():
        raise ValueError(f"{exported} is not a folder that `hangul-rules fairseq` exported")
    card = read_card(exported / _SETTINGS)
    source, target = (Side.load(exported / _SETTINGS / side) for side in SIDES)
    options, weights = _read_checkpoint(path)
    if problem := _unsupported(options, weights):
        raise ValueError(f"{path} is not a plain fairseq Transformer: {problem}")
    for stack, side in zip(STACKS, (source, target), strict=True):
        if (size := len(weights[f"{stack}.embed_tokens.weight"])) != len(side.vocabulary):
            raise ValueError(
                f"{path} has {size} {stack} tokens and {exported} has {len(side.vocabulary)}; "
                "train with the exported dictionaries"
            )
    heads = options["encoder_attention_heads"]
    write_weights(output, weights, heads, source, target)
    write_card(output, replace(card, heads=heads, run=None, steps=None))


def _write_settings(output: Path, card: Card, *sides: Side) -> None:
    for name, side in zip(SIDES, sides, strict=True):
        side.save(output / _SETTINGS / name)
        shutil.copyfile(output / _SETTINGS / name / "dict.txt", output / f"dict.{name}.txt")
    write_card(output / _SETTINGS, replace(card, heads=None))


def _read_checkpoint(path: Path) -> tuple[dict[str, Any], Weights]:
    with path.open("rb") as file:
        try:
            with torch.serialization.safe_globals([Namespace]):
                checkpoint = torch.load(file, map_location="cpu", weights_only=True)
            options = vars(checkpoint.get("args") or checkpoint["cfg"]["model"])
            tensors = {name: tensor for name, tensor in checkpoint["model"].items() if not name.endswith(_BOOKKEEPING)}
            return options, {name: tensor.float().numpy() for name, tensor in tensors.items()}
        except pickle.UnpicklingError:
            raise ValueError(
                f"{path} is no checkpoint of plain weights and settings; loading it could run code"
            ) from None
        except (RuntimeError, EOFError, OSError, LookupError, TypeError, AttributeError):
            raise ValueError(f"{path} is damaged, or not a checkpoint of fairseq-train --arch transformer") from None


def _unsupported(options: dict[str, Any], weights: Weights) -> str | None:
    for name, value in _REQUIRED.items():
        if options.get(name, value) != value:
            return f"{name} is {options[name]}"
    for name in "embed_dim", "attention_heads", "normalize_before":
        if options.get(f"encoder_{name}") != options.get(f"decoder_{name}"):
            return f"encoder_{name} and decoder_{name} differ"
    if unknown := [name for name in weights if not _KNOWN.fullmatch(name)]:
        return f"it has {unknown[0]}"
    return None if "decoder.output_projection.weight" in weights else "it has no decoder.output_projection.weight"
