"""Loading and feeding the models that transformers knows."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import torch
from transformers import AutoTokenizer

Item = TypeVar("Item")
_BATCH = 16
IGNORED = -100  # transformers' label for padding


def load_pretrained(name: Path, kind: Any, **options: Any) -> tuple[Any, Any]:
    """The network as one of transformers' `AutoModel` kinds, on the GPU if there is one, and its tokenizer."""
    try:
        network = kind.from_pretrained(name.as_posix(), trust_remote_code=False, **options)
        tokenizer = AutoTokenizer.from_pretrained(name.as_posix(), trust_remote_code=False)
    except ImportError:
        raise
    except Exception as error:  # each library underneath has errors of its own
        raise ValueError(f"cannot load the model {name}: {str(error).strip().splitlines()[0]}") from error
    if tokenizer.get_vocab().keys() <= set(tokenizer.all_special_tokens):  # transformers makes up an empty one
        raise ValueError(f"cannot load the model {name}: it has no tokenizer")
    # Otherwise a checkpoint gets the file's old names (LayerNorm.gamma), and `Trainer` reads it back without them.
    network.save_pretrained = partial(network.save_pretrained, save_original_format=False)
    return network.to(torch.accelerator.current_accelerator(check_available=True) or "cpu"), tokenizer


def parts(items: Sequence[Item]) -> Iterator[Sequence[Item]]:
    return (items[first : first + _BATCH] for first in range(0, len(items), _BATCH))
