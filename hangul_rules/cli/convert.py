"""Convert the prose of files, folders or standard input."""

import argparse
import os
import signal
import sys
from collections import deque
from collections.abc import Iterator
from contextlib import nullcontext
from itertools import chain
from pathlib import Path

from hangul_rules import Converter
from hangul_rules.cli.batch import Job, converted, jobs_for
from hangul_rules.cli.progress import Progress
from hangul_rules.cli.reading import (
    add_file_arguments,
    add_format_arguments,
    add_list_argument,
    add_rules_argument,
    shown,
)
from hangul_rules.documents.files import problem, replacing
from hangul_rules.documents.formats import Settings
from hangul_rules.documents.pieces import Converted
from hangul_rules.glossary import read_glossary, read_keep_list
from hangul_rules.rules.pattern import NORMS

_MOST_JOBS = 256


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--to", required=True, choices=NORMS, help="nk for the North's norm, sk for the South's")
    add_rules_argument(parser)
    add_list_argument(parser, "--keep", "WORD", "words to leave as written")
    add("--keep-file", action="append", metavar="FILE", help="a list of such words, one to a line")
    add("--keep-names", action="store_true", help="leave Korean personal names as written")
    add("--glossary", action="append", metavar="FILE", help="a TSV or CSV of words and replacements; a later one wins")
    add("--annotate", action="store_true", help="add a word's equivalent in brackets, and do not replace it")
    add("--neural", action="store_true", help="ask the shipped model where the rules are unsure")
    add("--model", type=Path, metavar="FOLDER", help="ask this model instead")

    add_file_arguments(parser, "documents, or folders of them")
    add_format_arguments(parser)
    add_list_argument(parser, "--fields", "FIELD", "of JSON Lines, such as text,meta.title")
    add("--jobs", type=int, default=1, metavar="N", help="processes (default: 1)")

    add = parser.add_mutually_exclusive_group().add_argument
    add("-o", "--output", metavar="PATH", help="a file, or a folder for several (default: standard output)")
    add("--in-place", action="store_true", help="replace each file")
    add = parser.add_mutually_exclusive_group().add_argument
    add("--diff", action="store_true", help="print the changes, not the text")
    add("--explain", action="store_true", help="print the edits as JSON Lines, not the text")
    parser.add_argument("--check", action="store_true", help="print no text, and exit with 1 if any would change")


def run(args: argparse.Namespace) -> int:
    settings = Settings(args.format, args.encoding, args.columns or (), args.fields or ())
    if not 1 <= args.jobs <= _MOST_JOBS:
        raise ValueError(f"--jobs must be from 1 to {_MOST_JOBS}")
    converter = _converter(args)
    if args.output and args.output.endswith(("/", os.sep)):
        Path(args.output).mkdir(parents=True, exist_ok=True)
    args.output = args.output and Path(args.output)
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))  # so that a half-written file is removed
    outputs = _outputs(list(jobs_for(args.files, args.output)), args)
    status = 0
    with Progress(list(outputs), is_quiet=not (args.output or args.in_place) and sys.stdout.isatty()) as progress:
        for job, results in converted(outputs, settings, converter, args.diff or args.explain, args.jobs):
            try:
                if _finish(job, progress.following(job, results), outputs[job], args) and args.check:
                    progress.say(f"{shown(job.name)}: not in the {'Northern' if args.to == 'nk' else 'Southern'} norm")
                    status = 1
            except (BrokenPipeError, ChildProcessError):
                raise
            except (ValueError, OSError) as error:
                job.failure, status = error, 1
                is_write = isinstance(error, OSError) and outputs[job] and job.document and not args.in_place
                progress.say(f"hangul-rules: {problem(str(outputs[job]) if is_write else shown(job.name), error)}")
            job.document = None
    return status


def _converter(args: argparse.Namespace) -> Converter:
    keep = [*(args.keep or ()), *(word for path in args.keep_file or () for word in read_keep_list(path))]
    glossary = {word: other for path in args.glossary or () for word, other in read_glossary(path, args.to).items()}
    neural = args.model or args.neural
    return Converter(
        args.to, args.rules, keep, glossary=glossary, keep_names=args.keep_names, annotate=args.annotate, neural=neural
    )


def _prints_text(args: argparse.Namespace) -> bool:
    return not (args.output or args.in_place or args.diff or args.explain or args.check)


def _outputs(jobs: list[Job], args: argparse.Namespace) -> dict[Job, Path | None]:
    """The file that each job writes. Whatever would lose text is refused before anything is written."""
    has_folder = any(name != "-" and Path(name).is_dir() for name in args.files)
    if not jobs:
        raise ValueError(f"there are no documents in {', '.join(args.files)}")
    if has_folder and _prints_text(args):
        raise ValueError("a folder needs --output, --in-place, --check, --diff or --explain")
    into_folder = args.output and (has_folder or len(jobs) > 1 or args.output.is_dir())
    if "-" in args.files and (args.in_place or into_folder):
        raise ValueError("standard input has no name to be written under; give --output a file")
    if args.in_place:
        return {job: Path(job.name) for job in {Path(job.name).resolve(): job for job in jobs}.values()}
    if not args.output:
        for job in jobs:
            if Path(job.name).is_file() and os.path.samestat(Path(job.name).stat(), os.fstat(sys.stdout.fileno())):
                raise ValueError(f"{job.name} is also the output; use --in-place")
    if not into_folder:
        return dict.fromkeys(jobs, args.output)
    owners = {Path(job.name).resolve(): job for job in jobs}
    for job in jobs:
        if not job.failure and (other := owners.setdefault((args.output / job.below).resolve(), job)) is not job:
            raise ValueError(f"{job.name} and {other.name} would both be {args.output / job.below}")
    return {job: args.output / job.below for job in jobs}


def _finish(job: Job, results: Iterator[tuple[str, Converted]], output: Path | None, args: argparse.Namespace) -> bool:
    """Write and report one file. True if its text changes."""
    results = chain([next(results)], results)  # a file that cannot be read fails here
    document, changes = job.document, False
    assert document

    def texts() -> Iterator[str]:
        nonlocal changes
        for source, result in _reported(job, document.part_names, results, args):
            changes = changes or result.output != source
            yield result.output

    if output:
        output.parent.mkdir(parents=True, exist_ok=True)
    elif not _prints_text(args):
        deque(texts(), 0)
        return changes
    elif document.part_names and sys.stdout.isatty():
        raise ValueError("it is not for a terminal; use --output, --in-place or --diff")
    with replacing(output) if output else nullcontext(sys.stdout.buffer) as file:
        document.write(texts(), file)
    return changes


def _reported(
    job: Job, parts: list[str], results: Iterator[tuple[str, Converted]], args: argparse.Namespace
) -> Iterator[tuple[str, Converted]]:
    if not (args.diff or args.explain):
        yield from results
        return
    from hangul_rules.cli.reports import Place, difference, edits_as_json

    in_colour = bool(os.environ.get("FORCE_COLOR") or (sys.stdout.isatty() and not os.environ.get("NO_COLOR")))
    place = Place(job.name)
    for number, (source, result) in enumerate(results):
        place = Place(job.name, parts[number]) if parts else place
        lines = difference(place, source, result, in_colour) if args.diff else edits_as_json(place, source, result)
        sys.stdout.buffer.write("".join(lines).encode(errors="backslashreplace"))
        sys.stdout.buffer.flush()
        place.advance(source)
        yield source, result
