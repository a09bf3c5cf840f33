"""A model's weights on disk: under fairseq's names in half precision, and compiled for CTranslate2 in int8."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.specs import TransformerSpec
from safetensors.numpy import load_file, save

from hangul_rules.engine.cells import Array
from hangul_rules.nmt.codec import END, PAD, SPECIALS, Side
from hangul_rules.nmt.folder import COMPILED, POSITIONS, WEIGHTS
from hangul_rules.nmt.recipe import Shape

Weights = Mapping[str, Array]
STACKS = ("encoder", "decoder")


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
    return {name: array.astype(np.float32) for name, array in load_file(folder / WEIGHTS).items()}


def shape_of(weights: Weights, heads: int) -> Shape:
    layers = [sum(name.startswith(stack) and name.endswith("fc1.bias") for name in weights) for stack in STACKS]
    feedforward = [len(weights[f"{stack}.layers.0.fc1.bias"]) for stack in STACKS]
    return Shape(weights["encoder.embed_tokens.weight"].shape[1], heads, *layers, *feedforward)


def is_pre_norm(weights: Weights) -> bool:
    return "encoder.layer_norm.weight" in weights


def _spec(weights: Weights, heads: int) -> Any:
    def linear(spec: Any, *names: str) -> None:
        spec.weight, spec.bias = (
            np.concatenate([weights[f"{n}.{kind}"] for n in names]) for kind in ("weight", "bias")
        )

    def norm(spec: Any, name: str) -> None:
        spec.gamma, spec.beta = weights[f"{name}.weight"], weights[f"{name}.bias"]

    def attention(spec: Any, name: str, *fused: str) -> None:
        for part, projections in zip(spec.linear, (*(list(letters) for letters in fused), ["out"]), strict=True):
            linear(part, *(f"{name}.{projection}_proj" for projection in projections))
        norm(spec.layer_norm, f"{name}_layer_norm")

    shape = shape_of(weights, heads)
    spec = TransformerSpec.from_config(
        (shape.encoder_layers, shape.decoder_layers), heads, pre_norm=is_pre_norm(weights)
    )
    spec.encoder.embeddings[0].weight = weights["encoder.embed_tokens.weight"]
    spec.decoder.embeddings.weight = weights["decoder.embed_tokens.weight"]
    spec.decoder.projection.weight = weights["decoder.output_projection.weight"]
    for stack in STACKS:
        half = getattr(spec, stack)
        half.position_encodings.encodings = _positions(shape.width)
        if is_pre_norm(weights):
            norm(half.layer_norm, f"{stack}.layer_norm")
        for number, layer in enumerate(half.layer):
            name = f"{stack}.layers.{number}"
            attention(layer.self_attention, f"{name}.self_attn", "qkv")
            if stack == "decoder":
                attention(layer.attention, f"{name}.encoder_attn", "q", "kv")
            norm(layer.ffn.layer_norm, f"{name}.final_layer_norm")
            linear(layer.ffn.linear_0, f"{name}.fc1")
            linear(layer.ffn.linear_1, f"{name}.fc2")
    return spec


def _positions(width: int) -> Array:
    """fairseq's sinusoids, which count from after the padding token's number."""
    angles = np.outer(np.arange(POSITIONS) + PAD + 1, np.geomspace(1, 1e-4, width // 2))
    return np.hstack((np.sin(angles), np.cos(angles))).astype(np.float32)
