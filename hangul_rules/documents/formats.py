"""The formats, and a file being read in one of them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from io import BufferedReader
from pathlib import PurePath
from typing import BinaryIO

from hangul_rules.cuts import settled_pieces
from hangul_rules.documents.encodings import decoded_blocks, encoded, encoding_of, known_encoding, refuse_other_files
from hangul_rules.documents.pieces import Markup, Piece, Text, check_size
from hangul_rules.prose import Prose

FORMATS = {
    "text": (".txt", ".text"),
    "markdown": (".md", ".markdown"),
    "html": (".html", ".htm", ".xhtml"),
    "csv": (".csv",),
    "tsv": (".tsv",),
    "jsonl": (".jsonl", ".ndjson"),
    "srt": (".srt",),
    "vtt": (".vtt",),
    "docx": (".docx",),
    "hwpx": (".hwpx",),
}
REFUSED = (".hwp", ".pdf", ".doc")  # in a folder these are reported, and not passed over like a picture
_BY_SUFFIX = {suffix: name for name, suffixes in FORMATS.items() for suffix in suffixes}


def format_of(name: str) -> str | None:
    return _BY_SUFFIX.get(PurePath(name).suffix.lower())


@dataclass(frozen=True)
class Settings:
    format: str | None = None
    encoding: str = "utf-8"
    columns: Sequence[str] = ()
    fields: Sequence[str] = ()

    def __post_init__(self) -> None:
        known_encoding(self.encoding)
        if self.format not in (None, *FORMATS):
            raise ValueError(f"unknown format {self.format!r}; the formats are {', '.join(FORMATS)}")


class Document:
    """Its pieces are read lazily, and `write` takes what each was converted to. A format loads only when it is met."""

    def __init__(self, file: BufferedReader, name: str, settings: Settings) -> None:
        self.format = settings.format or format_of(name) or "text"
        self.part_names: list[str] = []
        self.write: Callable[[Iterator[str], BinaryIO], None] = self._write_text
        if self.format in ("docx", "hwpx"):
            from hangul_rules.documents.zipped import Archive

            archive = Archive(file, self.format)
            self.pieces, self.write = archive.pieces(), archive.write
            self.part_names = [part.filename for part in archive.parts]
        else:
            refuse_other_files(head := file.peek(32))
            if (settings.columns or settings.fields) and self.format == "text":
                raise ValueError("as plain text it has no columns or fields; add --format csv, tsv or jsonl")
            self._encoding = encoding_of(head, known_encoding(settings.encoding))
            self.pieces = _pieces(decoded_blocks(file, self._encoding), self.format, settings)

    def _write_text(self, outputs: Iterator[str], file: BinaryIO) -> None:
        line = 1
        for output in outputs:
            file.write(encoded(output, self._encoding, line))
            file.flush()
            line += output.count("\n")


def _pieces(blocks: Iterator[str], format: str, settings: Settings) -> Iterator[Piece]:
    if format == "text":
        yield from map(Text, settled_pieces(blocks))
    elif format in ("csv", "tsv"):
        from hangul_rules.documents.tables import table_pieces

        yield from table_pieces(blocks, settings.columns, "," if format == "csv" else "\t")
    elif format == "jsonl":
        from hangul_rules.documents.json_lines import json_pieces

        yield from json_pieces(blocks, settings.fields)
    else:
        yield Markup(_whole(blocks), *_markup(format))


def _markup(format: str) -> tuple[Callable[[str], Prose], Callable[[str], str]]:
    from hangul_rules.documents import html, markdown, subtitles

    if format == "markdown":
        return markdown.read_markdown, markdown.escape
    if format == "html":
        return html.read_html, html.escape
    return subtitles.read_subtitles, html.escape if format == "vtt" else str


def _whole(blocks: Iterable[str]) -> str:
    parts, size = [], 0
    for block in blocks:
        parts.append(block)
        check_size(size := size + len(block), "it")
    return "".join(parts)
