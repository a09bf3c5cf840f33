"""The parts that the plain install leaves out."""

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def needs_extra(name: str) -> Iterator[None]:
    """Tell how to install a module that the block lacks."""
    try:
        yield
    except ModuleNotFoundError as error:
        error.add_note(f'in the project folder, run: pip install ".[{name}]"')
        raise
