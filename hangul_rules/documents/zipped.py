"""DOCX and HWPX as archives: their parts with prose are converted, and the rest are copied."""

import codecs
import re
import shutil
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from io import BufferedReader, BytesIO
from lzma import LZMAError
from typing import BinaryIO
from zipfile import BadZipFile, ZipFile, ZipInfo

from hangul_rules.documents.encodings import encoding_of, refuse_other_files
from hangul_rules.documents.html import escape
from hangul_rules.documents.office import mend_docx, mend_hwpx, read_office
from hangul_rules.documents.pieces import Markup, Piece, Text, check_size

LARGEST_ARCHIVE, MOST_PARTS = 1_000_000_000, 20_000  # unpacked
_PROSE = {
    "docx": re.compile(r"word/(?:document|header|footer|footnotes|endnotes|comments)\d*\.xml"),
    "hwpx": re.compile(r"Contents/(?:section|masterpage)\d+\.xml|Preview/PrvText\.txt"),
}


class Archive:
    def __init__(self, file: BufferedReader, format: str) -> None:
        head = file.peek(32)
        if not head.startswith(b"PK"):
            refuse_other_files(head)
        self._format = format
        # Read whole, since the file may be a pipe, or be replaced by the result.
        if len(data := file.read(LARGEST_ARCHIVE + 1)) > LARGEST_ARCHIVE:
            raise ValueError(f"it is past the limit of {LARGEST_ARCHIVE:,} bytes")
        with self._reading():
            self._data, self._zip = data, ZipFile(BytesIO(data))
        everything = self._zip.infolist()
        if len(everything) > MOST_PARTS or sum(part.file_size for part in everything) > LARGEST_ARCHIVE:
            raise ValueError(f"unpacked, it is past the limit of {LARGEST_ARCHIVE:,} bytes or {MOST_PARTS:,} parts")
        self.parts = [part for part in everything if _PROSE[format].fullmatch(part.filename)]
        if not self.parts:
            raise ValueError(f"it has no text where a {format.upper()} has; save it as one")
        check_size(sum(part.file_size for part in self.parts), "its unpacked text")
        self._read: dict[ZipInfo, tuple[str, str]] = {}  # each part's encoding and text

    def pieces(self) -> Iterator[Piece]:
        for part in self.parts:
            with self._reading():
                data = self._zip.read(part)
                encoding = encoding_of(data, "utf-8")
                source = data.decode(encoding) if part.filename.endswith(".xml") else _preview(data, encoding)
            self._read[part] = encoding, source
            if part.filename.endswith(".xml"):
                yield Markup(source, read_office, escape, mend_docx if self._format == "docx" else mend_hwpx)
            else:
                yield Text(source)

    def write(self, outputs: Iterator[str], file: BinaryIO) -> None:
        """The order and compression of the parts stay, since HWPX must start with its plain `mimetype`."""
        converted = {part: text for part, text in zip(self.parts, outputs, strict=True) if text != self._read[part][1]}
        if not converted:
            file.write(self._data)
            return
        # A zip that is written straight to a pipe has another layout, which not every program opens.
        with self._reading(), ZipFile(buffer := BytesIO(), "w") as archive:
            archive.comment = self._zip.comment
            for part in self._zip.infolist():
                with archive.open(copy(part), "w") as new, self._zip.open(part) as old:
                    if part in converted:
                        new.write(converted[part].encode(self._read[part][0]))
                    else:
                        shutil.copyfileobj(old, new)
        file.write(buffer.getbuffer())

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except (BadZipFile, zlib.error, LZMAError, OSError, EOFError, RuntimeError, UnicodeDecodeError) as error:
            raise ValueError(
                f"it is not a whole {self._format.upper()}, or is locked with a password ({error})"
            ) from None


def _preview(data: bytes, encoding: str) -> str:
    """It is cut off at a fixed size, even inside a character. One that we cannot read counts as empty, and so stays."""
    try:
        return codecs.getincrementaldecoder(encoding)().decode(data)
    except UnicodeDecodeError:
        return ""
