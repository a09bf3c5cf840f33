"""The text that a recipe's `data` entry names, as rows with a sentence in each of their languages."""

import csv
import io
import lzma
import re
from collections.abc import Iterator
from glob import iglob
from pathlib import Path
from typing import get_args

from hangul_rules.corpus.alignment import alike_stretches
from hangul_rules.corpus.monolingual import Split, northern_documents, southern_lines
from hangul_rules.corpus.parallel import Pair, kpc_pairs, news_pairs
from hangul_rules.corpus.records import read_records
from hangul_rules.corpus.sentences import sentences_of
from hangul_rules.engine.tidy import cleaned
from hangul_rules.nmt.recipe import Data, Language
from hangul_rules.spreadsheets import decoded, delimiter_of, usual_delimiter

Row = dict[str, str]
# A spreadsheet quotes a cell that holds a quote. In a corpus, a sentence may just as well begin with one.
_QUOTED = re.compile('"((?:[^"]*"")+[^"]*)"')
_QUOTED_HEADER = re.compile(r'"\w+"(?:\t"\w*")*')


def read_rows(data: Data, folder: Path, split: Split) -> list[Row]:
    if data.corpus:
        rows = _corpus(data.corpus, folder, split)
    elif data.file:
        paths = sorted(iglob(data.file, root_dir=folder)) or [data.file]  # noqa: PTH207 (the pattern may be absolute)
        rows = [row for path in paths for row in _file(folder / path, data.columns)]
    else:
        rows = _side_by_side({side: folder / name for side in get_args(Language) if (name := getattr(data, side))})
    rows = rows[slice(*data.rows)] if data.rows else rows
    rows = [{side: " ".join(cleaned(text).split()) for side, text in row.items()} for row in rows]
    rows = [row for row in rows if all(row.values())]
    return [part for row in rows for part in _alike(row)] if data.alike else rows


def _corpus(name: str, folder: Path, split: Split) -> list[Row]:
    if name == "news":
        return [pair._asdict() for pair in news_pairs(folder, "dev")]  # its only Northern text besides the test set
    if name == "kpc":
        return [pair._asdict() for pair in kpc_pairs(folder, split)]
    if name in ("economics-journal", "laws"):
        return [{"nk": text} for text in sentences_of(d["text"] for d in northern_documents(folder, name, split))]
    return [{"sk": text} for text in sentences_of(southern_lines(folder, name, split))]


def _file(path: Path, columns: tuple[str, ...] | None) -> Iterator[Row]:
    if ".jsonl" in path.suffixes:
        return ({"nk": text} for text in sentences_of(record.text for record in read_records(_lines(path), path)))
    return _table(path, columns)


def _lines(path: Path) -> list[str]:
    content = path.read_bytes()
    try:
        text = decoded(lzma.decompress(content) if path.suffix == ".xz" else content, path)
    except lzma.LZMAError as error:
        raise ValueError(f"{path} is damaged: {error}") from None
    if "\0" in text:
        raise ValueError(f"{path} is not text: it has a NUL character")
    return [line.rstrip("\n") for line in io.StringIO(text, newline=None)]


def _side_by_side(paths: dict[str, Path]) -> list[Row]:
    sides = {side: _lines(path) for side, path in paths.items()}
    if len(set(map(len, sides.values()))) > 1:
        counts = " and ".join(f"{paths[side]} has {len(lines)}" for side, lines in sides.items())
        raise ValueError(f"parallel files need the same number of lines, but {counts}")
    return [dict(zip(sides, texts, strict=True)) for texts in zip(*sides.values(), strict=True)]


def _table(path: Path, columns: tuple[str, ...] | None) -> Iterator[Row]:
    records = ((line, cells) for line, cells in _records(path) if any(map(str.strip, cells)))
    names = columns or [cell.strip().lower() for cell in next(records, (0, []))[1]]
    if not set(names) & set(get_args(Language)):
        raise ValueError(f"{path}: name the columns nk, sk or en, in its first line or with `columns`")
    for line, cells in records:
        if tuple(cells) == columns:
            continue
        if len(cells) < len(names) or any(cells[len(names) :]):
            raise ValueError(f"{path}, line {line}: {len(cells)} columns where {len(names)} are expected")
        yield {name: cell for name, cell in zip(names, cells, strict=False) if name in get_args(Language)}


def _records(path: Path) -> Iterator[tuple[int, list[str]]]:
    lines = _lines(path)
    delimiter = delimiter_of(lines, usual_delimiter(path))
    if delimiter == "\t" and not (lines and _QUOTED_HEADER.fullmatch(lines[0])):
        yield from enumerate(([_unquoted(cell) for cell in line.split("\t")] for line in lines), 1)
        return
    reader = csv.reader((f"{line}\n" for line in lines), delimiter=delimiter, strict=True)
    try:
        yield from ((reader.line_num, cells) for cells in reader)
    except csv.Error as error:
        raise ValueError(f"{path}, line {reader.line_num}: {error}") from None


def _unquoted(cell: str) -> str:
    return quoted[1].replace('""', '"') if (quoted := _QUOTED.fullmatch(cell)) else cell


def _alike(row: Row) -> list[Row]:
    if not {"nk", "sk"} <= row.keys():
        raise ValueError("`alike` needs text in both norms")
    pair = Pair(row["nk"], row["sk"])
    return [{"nk": pair.nk[stretch.nk], "sk": pair.sk[stretch.sk]} for stretch in alike_stretches(pair)]
