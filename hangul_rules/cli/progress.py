"""A progress bar on a terminal, once a job has taken a second."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Self

from hangul_rules.cli.batch import Job
from hangul_rules.documents.pieces import Converted


class Progress:
    def __init__(self, jobs: list[Job], is_quiet: bool) -> None:
        self._bar: Any = None
        if sys.stderr.isatty() and not is_quiet:
            from tqdm import tqdm

            sizes = [Path(job.name).stat().st_size for job in jobs if Path(job.name).is_file()]
            self._bar = tqdm(total=sum(sizes) or None, unit="B", unit_scale=True, delay=1, leave=False)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._bar is not None:
            self._bar.close()

    def following(self, job: Job, results: Iterator[tuple[str, Converted]]) -> Iterator[tuple[str, Converted]]:
        counted = 0
        for source, result in results:
            if self._bar is not None:
                step = job.bytes_read - counted if job.bytes_read else len(source.encode())  # a pipe has no position
                self._bar.update(step)
                counted += step
            yield source, result

    def say(self, line: str) -> None:
        if self._bar is not None:
            self._bar.clear()
        print(line, file=sys.stderr)
