"""The text of the documents and records that a corpus command is given."""

import argparse
import io
from collections.abc import Iterator
from pathlib import PurePath

from hangul_rules.cli.reading import lines_in, opened, shown
from hangul_rules.corpus.records import Text, iso_date, read_records
from hangul_rules.corpus.sentences import unwrapped
from hangul_rules.documents.files import read_prose
from hangul_rules.documents.formats import format_of
from hangul_rules.documents.pieces import check_size
from hangul_rules.engine.tidy import cleaned
from hangul_rules.prose import OBJECT


def texts_in(name: str, args: argparse.Namespace) -> Iterator[Text]:
    """Each record of JSON Lines. Any other file is one text, dated by its name."""
    format = args.format or format_of(name)
    with opened(name) as file:
        if format == "jsonl" or (not format and file.peek(2).startswith(b'{"')):  # as `rodong` writes to a pipe
            blocks = lines_in(file, name, args.encoding)
            lines = (line.lstrip("\ufeff") for block in blocks for line in io.StringIO(block, newline=None))
            yield from read_records(lines, shown(name))
            return
        parts, size = [], 0
        for part in read_prose(file, shown(name), format=format, encoding=args.encoding, columns=args.columns or ()):
            check_size(size := size + len(part), shown(name))
            parts.append(cleaned(part).replace(OBJECT, " "))
    yield Text("" if name == "-" else name, iso_date(PurePath(name).name), unwrapped("".join(parts)))
