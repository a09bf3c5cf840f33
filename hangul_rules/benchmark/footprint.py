"""What the command costs besides its work: time to start, memory, and data on disk."""

import shutil
import subprocess
import sys
import sysconfig
import time
from pathlib import Path
from statistics import median

from hangul_rules.benchmark.report import Report
from hangul_rules.benchmark.texts import source_sentences
from hangul_rules.nmt.folder import SHIPPED
from hangul_rules.rules.pattern import NORMS

DATA = Path(__file__).parents[1] / "data"
COMMAND = shutil.which("hangul-rules", path=sysconfig.get_path("scripts")) or "hangul-rules"
ROUNDS = 9
COPIES = 10  # enough input that memory reaches its plateau
SAMPLE = {"nk": "노동자들이 바닷가에서 쉴 수 있게 되었다.\n", "sk": "로동자들이 바다가에서 쉴수 있게 되였다.\n"}
# A child starts with its parent's peak, and ours may hold Kiwi. So a small process stands between.
_PEAK = """\
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * (1 if sys.platform == "darwin" else 1024))
"""


def startup(report: Report) -> None:
    baseline = [sys.executable, "-c", "import numpy; print(flush=True)"]
    rows = []
    for to in NORMS:
        command = [COMMAND, "convert", "--to", to]
        rounds = [(_first_output(command, SAMPLE[to]), _first_output(baseline, "")) for _ in range(ROUNDS)]
        ours, numpy = map(median, zip(*rounds, strict=True))
        report.figures[f"startup {to}"] = ours / numpy
        rows.append({"to": to, "convert, ms": f"{1000 * ours:.0f}", "import numpy, ms": f"{1000 * numpy:.0f}"})
    report.table(f"Start to first output (median of {ROUNDS})", rows)


def memory(report: Report) -> None:
    if sys.platform == "win32":
        report.skip("memory", "Windows has no getrusage")
        return
    rows, peaks = [], []
    for to in NORMS:
        text = "".join(f"{line}\n" for line in source_sentences(report.folder, report.split, to)).encode() * COPIES
        peaks.append(measured(["convert", "--to", to], text)[1])
        rows.append({"to": to, "input, MB": f"{len(text) / 1e6:.1f}", "peak, MB": f"{peaks[-1]:.0f}"})
    report.figures["memory"] = max(peaks)
    report.table("Peak resident memory of the command", rows)


def size(report: Report) -> None:
    rows = []
    for key, name, folder in ("size", "the rules' data", DATA), ("model-size", "the model", SHIPPED):
        sizes = [path.stat().st_size for path in folder.rglob("*") if path.is_file()]
        report.figures[key] = sum(sizes) / 1e6
        rows.append({"part": name, "files": len(sizes), "MB": f"{sum(sizes) / 1e6:.2f}"})
    report.table("Data in the package, as installed", rows)


def measured(arguments: list[str], text: bytes = b"") -> tuple[float, float]:
    """The seconds that the command takes, and its peak memory in MB."""
    start = time.perf_counter()
    peak = subprocess.check_output([sys.executable, "-c", _PEAK, COMMAND, *arguments], input=text)
    return time.perf_counter() - start, int(peak) / 1e6


def _first_output(command: list[str], text: str) -> float:
    start = time.perf_counter()
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert process.stdin and process.stdout
        process.stdin.write(text.encode())
        process.stdin.close()
        process.stdout.readline()
        seconds = time.perf_counter() - start
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return seconds
