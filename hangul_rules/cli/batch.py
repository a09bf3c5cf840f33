"""The files of one `convert` command, as one stream of pieces, so that processes stay busy across small files too."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from io import BufferedReader
from itertools import groupby
from pathlib import Path

from hangul_rules import Converter
from hangul_rules.cli.reading import opened
from hangul_rules.documents.formats import REFUSED, Document, Settings, format_of
from hangul_rules.documents.pieces import Converted, Piece

Failure = ValueError | OSError


@dataclass(eq=False)
class Job:
    name: str
    below: Path  # where its result goes inside an output folder
    is_in_folder: bool = False
    failure: Failure | None = None
    document: Document | None = None
    bytes_read: int = 0


def jobs_for(names: Iterable[str], output: Path | None) -> Iterator[Job]:
    """In a folder: the documents, but not hidden files, links, Word's lock files or the output folder."""
    for name in names:
        if name == "-" or not Path(name).is_dir():
            yield Job(name, Path(Path(name).name))
            continue
        unreadable: list[OSError] = []
        for folder, folders, files in os.walk(name, onerror=unreadable.append):
            wanted = (f for f in folders if not (output and Path(folder, f).resolve() == output.resolve()))
            folders[:] = sorted(f for f in wanted if not f.startswith("."))
            for path in (Path(folder, file) for file in sorted(files) if not file.startswith((".", "~$"))):
                if (
                    (format_of(path.name) or path.suffix.lower() in REFUSED)
                    and path.is_file()
                    and not path.is_symlink()
                ):
                    yield Job(str(path), path.relative_to(name), is_in_folder=True)
        yield from (Job(error.filename, Path(), failure=error) for error in unreadable)


def converted(
    jobs: Iterable[Job], settings: Settings, converter: Converter, explaining: bool, processes: int
) -> Iterator[tuple[Job, Iterator[tuple[str, Converted]]]]:
    """Each job, with the source and the result of each piece. Reading those raises what went wrong with that file."""
    work = partial(_attempt, converter=converter, explaining=explaining)
    tasks = ((job, piece) for job in jobs for piece in _pieces(job, settings))
    results: Iterator[tuple[Job, Piece | Failure, Converted | Failure]]
    if processes == 1:
        results = ((job, piece, work(piece)) for job, piece in tasks)
    else:
        from hangul_rules.documents.workers import in_processes

        results = in_processes(work, tasks, processes)
    return ((job, _raising(group)) for job, group in groupby(results, lambda result: result[0]))


def _pieces(job: Job, settings: Settings) -> Iterator[Piece | Failure]:
    try:
        if job.failure:
            raise job.failure
        if job.is_in_folder and format_of(job.name) == "text" and not settings.format:
            settings = replace(settings, columns=(), fields=())  # those are for the tables beside it
        with opened(job.name) as file:
            job.document = Document(file, job.name, settings)
            for piece in job.document.pieces:
                if job.failure:  # found while converting or writing, so the rest is not needed
                    return
                job.bytes_read = _position(file)
                yield piece
    except (ValueError, OSError) as error:
        yield error


def _position(file: BufferedReader) -> int:
    return file.tell() if file.seekable() else 0


def _attempt(piece: Piece | Failure, converter: Converter, explaining: bool) -> Converted | Failure:
    try:
        return piece if isinstance(piece, Exception) else piece.convert(converter, explaining)
    except ValueError as error:
        return error


def _raising(results: Iterable[tuple[Job, Piece | Failure, Converted | Failure]]) -> Iterator[tuple[str, Converted]]:
    for _, piece, result in results:
        if isinstance(result, Exception):
            raise result
        assert not isinstance(piece, Exception)
        yield piece.source, result
