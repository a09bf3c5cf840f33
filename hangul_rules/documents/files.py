"""One document from the library, and writing that leaves either the old file or the whole new one."""

import filecmp
import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from io import BufferedReader, BytesIO
from pathlib import Path
from typing import BinaryIO, TypedDict, Unpack

from hangul_rules.converter import Converter
from hangul_rules.documents.formats import Document, Settings
from hangul_rules.glossary import FilePath


class Reading(TypedDict, total=False):
    format: str | None
    encoding: str
    columns: Iterable[str | int]
    fields: Iterable[str]


def convert_file(source: FilePath, output: FilePath, converter: Converter, **reading: Unpack[Reading]) -> None:
    """`output` may be `source`. The format is told by the source's name, unless it is given."""
    with Path(source).open("rb") as file, replacing(Path(output)) as new:
        _convert(file, os.fspath(source), new, converter, reading)


def convert_document(content: bytes, name: str, converter: Converter, **reading: Unpack[Reading]) -> bytes:
    """The same for a file in memory.

    >>> convert_document("<b>로</b>동 <code>로동</code>".encode(), "page.html", Converter("sk")).decode()
    '<b>노</b>동 <code>로동</code>'
    """
    _convert(BufferedReader(BytesIO(content)), name, output := BytesIO(), converter, reading)
    return output.getvalue()


def prose_of(content: bytes, name: str, length: int, **reading: Unpack[Reading]) -> str:
    """The start of a document's prose, for telling its norm."""
    prose = ""
    for part in read_prose(BufferedReader(BytesIO(content)), name, **reading):
        if len(prose := prose + part) > length:
            break
    return prose[:length]


def read_prose(file: BufferedReader, name: str, **reading: Unpack[Reading]) -> Iterator[str]:
    with _document(file, name, reading) as document:
        yield from (piece.prose() + ("" if document.format == "text" else "\n") for piece in document.pieces)


def _convert(file: BufferedReader, name: str, output: BinaryIO, converter: Converter, reading: Reading) -> None:
    with _document(file, name, reading) as document:
        document.write((piece.convert(converter, explaining=False).output for piece in document.pieces), output)


@contextmanager
def _document(file: BufferedReader, name: str, reading: Reading) -> Iterator[Document]:
    columns, fields = _names(reading.get("columns", ())), _names(reading.get("fields", ()))
    settings = Settings(reading.get("format"), reading.get("encoding", "utf-8"), columns, fields)
    try:
        yield Document(file, name, settings)
    except ValueError as error:
        raise ValueError(problem(name, error)) from None


def _names(chosen: Iterable[object]) -> list[str]:
    return [chosen] if isinstance(chosen, str) else list(map(str, chosen))


def problem(name: str, error: Exception) -> str:
    if isinstance(error, OSError) and error.strerror:
        return f"{name}: {error.strerror}" + (f" ({error.filename})" if error.filename not in (None, name) else "")
    return f"{name}{',' if str(error).startswith('line ') else ':'} {error}"


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` when the block ends well. One that would not change is left alone."""
    if path.exists() and not path.is_file():  # a device or a pipe, which cannot be replaced
        with path.open("wb") as file:
            yield file
        return
    path = path.resolve()
    part = path.with_name(f".{path.name[:50]}.{os.urandom(4).hex()}.part")
    exists = path.exists()
    try:
        with open(part, "xb", opener=lambda name, flags: os.open(name, flags, 0o600 if exists else 0o666)) as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if exists and filecmp.cmp(part, path, shallow=False):
            return
        if exists:
            _copy_ownership(path, part)
        part.replace(path)
    finally:
        part.unlink(missing_ok=True)


def _copy_ownership(old: Path, new: Path) -> None:
    with suppress(PermissionError, AttributeError):  # only root may give a file away, and Windows has no such owners
        os.chown(new, old.stat().st_uid, old.stat().st_gid)
    shutil.copymode(old, new)
