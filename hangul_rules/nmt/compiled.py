"""Reads CTranslate2's `model.bin`, which that library writes but does not give back."""

import struct
from pathlib import Path
from typing import Any

import numpy as np

from hangul_rules.engine.cells import Array

_VERSION = 6
_TYPES = ("float32", "int8", "int16", "int32", "float16")


def read_variables(path: Path) -> dict[str, Array]:
    """By name, with int8 matrices as floats again."""
    with path.open("rb") as file:

        def take(layout: str) -> tuple[Any, ...]:
            return struct.unpack(f"<{layout}", file.read(struct.calcsize(f"<{layout}")))

        def text() -> str:
            return file.read(*take("H"))[:-1].decode()

        if take("I") != (_VERSION,):
            raise ValueError(f"{path} is not in version {_VERSION} of CTranslate2's format")
        _, (_, count) = text(), take("II")  # after the architecture's name and revision
        stored = {}
        for _ in range(count):
            name, [rank] = text(), take("B")
            *shape, kind, size = take(f"{rank}IBI")
            stored[name] = np.frombuffer(file.read(size), _TYPES[kind]).reshape(shape)
        [count] = take("I")
        aliases = [(text(), text()) for _ in range(count)]  # equal variables are stored once
    variables = {
        name: array / stored[f"{name}_scale"][:, None] if f"{name}_scale" in stored else array
        for name, array in stored.items()
    }
    return variables | {alias: variables[name] for alias, name in aliases}
