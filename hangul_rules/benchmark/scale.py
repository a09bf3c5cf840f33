"""The command on very large files: its memory, and what a second process gains."""

import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from hangul_rules.benchmark.footprint import measured
from hangul_rules.benchmark.report import Report
from hangul_rules.benchmark.texts import source_sentences

MEGABYTE, ROUNDS = 1_000_000, 3
_FILES = {"lines": (1000, "\n"), "one line": (100, " ")}


def large_files(report: Report) -> None:
    if sys.platform == "win32":
        report.skip("large-files", "Windows has no getrusage")
        return
    rows = []
    for name, (megabytes, separator) in _FILES.items():
        with TemporaryDirectory() as folder:
            seconds, peak = _run(_written(report, Path(folder), megabytes, separator), jobs=1)
        report.figures[f"memory {name}"] = peak
        rows.append(
            {"input": f"{megabytes} MB, {name}", "MB/s": f"{megabytes / seconds:.1f}", "peak, MB": f"{peak:.0f}"}
        )
    report.table("The command on copies of the Northern news and KPC sentences", rows)


def jobs(report: Report) -> None:
    if sys.platform == "win32":
        report.skip("jobs", "Windows has no getrusage")
        return
    with TemporaryDirectory() as folder:
        path = _written(report, Path(folder), megabytes := 100, "\n")
        rounds = [[_run(path, jobs)[0] for jobs in (1, 2)] for _ in range(ROUNDS)]
    report.figures["jobs"] = median(one / two for one, two in rounds)
    rows = [{"--jobs 1": f"{megabytes / one:.1f}", "--jobs 2": f"{megabytes / two:.1f}"} for one, two in rounds]
    report.table(f"MB/s of the command on {megabytes} MB, in alternating rounds", rows)


def _written(report: Report, folder: Path, megabytes: int, separator: str) -> Path:
    text = "".join(line + separator for line in source_sentences(report.folder, report.split, "sk")).encode()
    with (path := folder / "large.txt").open("wb") as file:
        file.writelines([text] * -(-megabytes * MEGABYTE // len(text)))
    return path


def _run(path: Path, jobs: int) -> tuple[float, float]:
    return measured(["convert", "--to", "sk", "--jobs", str(jobs), str(path)])
