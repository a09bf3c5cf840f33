"""A model's weights on disk: under fairseq's names in half precision, and compiled for CTranslate2 in int8."""

from collections.abc import Iterator, Mapping
from functools import reduce
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.specs import TransformerSpec
from safetensors.numpy import load_file, save

from hangul_rules.engine.cells import Array
from hangul_rules.nmt.codec import END, PAD, SPECIALS, Side
from hangul_rules.nmt.compiled import read_variables
from hangul_rules.nmt.folder import COMPILED, POSITIONS, WEIGHTS
from hangul_rules.nmt.recipe import Shape

Weights = Mapping[str, Array]
STACKS = ("encoder", "decoder")

# CTranslate2's parts of a layer, and fairseq's that are stacked in each.
_ENCODER_LAYER = {
    "self_attention/layer_norm": ["self_attn_layer_norm"],
    "self_attention/linear_0": ["self_attn.q_proj", "self_attn.k_proj", "self_attn.v_proj"],
    "self_attention/linear_1": ["self_attn.out_proj"],
    "ffn/layer_norm": ["final_layer_norm"],
    "ffn/linear_0": ["fc1"],
    "ffn/linear_1": ["fc2"],
}
_DECODER_LAYER = _ENCODER_LAYER | {
    "attention/layer_norm": ["encoder_attn_layer_norm"],
    "attention/linear_0": ["encoder_attn.q_proj"],
    "attention/linear_1": ["encoder_attn.k_proj", "encoder_attn.v_proj"],
    "attention/linear_2": ["encoder_attn.out_proj"],
}


def write_weights(folder: Path, weights: Weights, heads: int, source: Side, target: Side) -> None:
    source.save(folder / "source")
    target.save(folder / "target")
    (folder / WEIGHTS).write_bytes(save({name: array.astype(np.float16) for name, array in weights.items()}))
    spec = _spec(read_weights(folder), heads)
    spec.register_source_vocabulary(list(source.vocabulary))
    spec.register_target_vocabulary(list(target.vocabulary))
    spec.config.add_source_eos, spec.config.decoder_start_token = True, SPECIALS[END]
    spec.validate()
    spec.optimize("int8")
    (folder / COMPILED).mkdir(exist_ok=True)
    spec.save(str(folder / COMPILED))


def read_weights(folder: Path) -> Weights:
    """The shipped model has room for the compiled ones only."""
    if (folder / WEIGHTS).exists():
        return {name: array.astype(np.float32) for name, array in load_file(folder / WEIGHTS).items()}
    variables = read_variables(folder / COMPILED / "model.bin")
    layers = [sum(n.startswith(stack) and n.endswith("ffn/linear_0/bias") for n in variables) for stack in STACKS]
    return {
        name: part
        for variable, names in _layout(layers, "encoder/layer_norm/gamma" in variables)
        for name, part in zip(names, np.split(variables[variable], len(names)), strict=True)
    }


def shape_of(weights: Weights, heads: int) -> Shape:
    layers = [sum(name.startswith(stack) and name.endswith("fc1.bias") for name in weights) for stack in STACKS]
    feedforward = [len(weights[f"{stack}.layers.0.fc1.bias"]) for stack in STACKS]
    return Shape(weights["encoder.embed_tokens.weight"].shape[1], heads, *layers, *feedforward)


def is_pre_norm(weights: Weights) -> bool:
    return "encoder.layer_norm.weight" in weights


def _layout(layers: list[int], pre_norm: bool) -> Iterator[tuple[str, list[str]]]:
    """Each of CTranslate2's variables, with the weights that it holds."""
    yield "encoder/embeddings_0/weight", ["encoder.embed_tokens.weight"]
    yield "decoder/embeddings/weight", ["decoder.embed_tokens.weight"]
    yield "decoder/projection/weight", ["decoder.output_projection.weight"]
    parts = {f"{stack}/layer_norm": [f"{stack}.layer_norm"] for stack in STACKS if pre_norm}
    for stack, count, layer in zip(STACKS, layers, (_ENCODER_LAYER, _DECODER_LAYER), strict=True):
        for number in range(count):
            for part, names in layer.items():
                parts[f"{stack}/layer_{number}/{part}"] = [f"{stack}.layers.{number}.{name}" for name in names]
    for part, names in parts.items():
        variables = ("gamma", "beta") if part.endswith("norm") else ("weight", "bias")
        for variable, kind in zip(variables, ("weight", "bias"), strict=True):
            yield f"{part}/{variable}", [f"{name}.{kind}" for name in names]


def _spec(weights: Weights, heads: int) -> Any:
    shape, pre_norm = shape_of(weights, heads), is_pre_norm(weights)
    layers = [shape.encoder_layers, shape.decoder_layers]
    spec = TransformerSpec.from_config(layers, heads, pre_norm=pre_norm)
    for variable, names in _layout(layers, pre_norm):
        *path, last = variable.split("/")
        setattr(reduce(_child, path, spec), last, np.concatenate([weights[name] for name in names]))
    for half in spec.encoder, spec.decoder:
        half.position_encodings.encodings = _positions(shape.width)
    return spec


def _child(spec: Any, name: str) -> Any:
    """`layer_2` is the third of `layer`."""
    members, _, number = name.rpartition("_")
    return getattr(spec, name) if hasattr(spec, name) else getattr(spec, members)[int(number)]


def _positions(width: int) -> Array:
    """fairseq's sinusoids, which count from after the padding token's number."""
    angles = np.outer(np.arange(POSITIONS) + PAD + 1, np.geomspace(1, 1e-4, width // 2))
    return np.hstack((np.sin(angles), np.cos(angles))).astype(np.float32)
