"""The text that a recipe's `data` entry names, as rows with a sentence in each of their languages."""

from collections.abc import Iterator
from glob import iglob
from pathlib import Path
from typing import get_args

from hangul_rules.corpus.files import read_columns, read_lines
from hangul_rules.corpus.monolingual import Split, northern_documents, southern_lines
from hangul_rules.corpus.parallel import Pair, kpc_pairs, news_pairs
from hangul_rules.corpus.records import read_records
from hangul_rules.corpus.sentences import sentences_of
from hangul_rules.corpus.sentiment import labelled_sentences
from hangul_rules.corpus.stretches import alike_stretches
from hangul_rules.engine.tidy import cleaned
from hangul_rules.nmt.recipe import Data, Language

Row = dict[str, str]
_COLUMNS = {*get_args(Language), "text", "label"}


def read_rows(data: Data, folder: Path, split: Split) -> list[Row]:
    if data.corpus:
        try:
            rows = _corpus(data.corpus, folder, split)
        except FileNotFoundError as error:
            raise ValueError(
                f"there is no {error.filename}; give --data the folder that docs/data.md describes"
            ) from None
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
    if name == "new-year-sentiment":
        return [row._asdict() for row in labelled_sentences(folder, split)]
    if name == "kpc":
        return [pair._asdict() for pair in kpc_pairs(folder, split)]
    if name in ("economics-journal", "laws"):
        return [{"nk": text} for text in sentences_of(d["text"] for d in northern_documents(folder, name, split))]
    return [{"sk": text} for text in sentences_of(southern_lines(folder, name, split))]


def _file(path: Path, columns: tuple[str, ...] | None) -> Iterator[Row]:
    if ".jsonl" in path.suffixes:
        return ({"nk": text} for text in sentences_of(record.text for record in read_records(read_lines(path), path)))
    return _table(path, columns)


def _side_by_side(paths: dict[str, Path]) -> list[Row]:
    sides = {side: read_lines(path) for side, path in paths.items()}
    if len(set(map(len, sides.values()))) > 1:
        counts = " and ".join(f"{paths[side]} has {len(lines)}" for side, lines in sides.items())
        raise ValueError(f"parallel files need the same number of lines, but {counts}")
    return [dict(zip(sides, texts, strict=True)) for texts in zip(*sides.values(), strict=True)]


def _table(path: Path, columns: tuple[str, ...] | None) -> Iterator[Row]:
    header, rows = read_columns(path, columns)
    names = [name.strip().lower() for name in header]
    if not set(names) & _COLUMNS:
        raise ValueError(f"{path}: name the columns (nk, sk, en; text, label) in its first line or with `columns`")
    return ({name: cell for name, cell in zip(names, cells, strict=True) if name in _COLUMNS} for cells in rows)


def _alike(row: Row) -> list[Row]:
    if not {"nk", "sk"} <= row.keys():
        raise ValueError("`alike` needs text in both norms")
    pair = Pair(row["nk"], row["sk"])
    return [{"nk": pair.nk[stretch.nk], "sk": pair.sk[stretch.sk]} for stretch in alike_stretches(pair)]
