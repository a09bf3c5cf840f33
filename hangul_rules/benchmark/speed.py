"""Speed on one core against mecab-ko and Kiwi. Only the ratios carry over to another machine."""

import json
import os
import subprocess
import sys
from statistics import median

from hangul_rules.benchmark.report import Report
from hangul_rules.benchmark.texts import source_sentences
from hangul_rules.rules.pattern import NORMS

ROUNDS = 3
WARM_UP = 1000
ONE_THREAD = dict.fromkeys(
    ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1"
)
# Our function, the peer, and the step through the sentences: Kiwi is too slow to be given them all.
RACES = {"batch": ("convert_many", "mecab-ko -Owakati", 1), "call": ("convert", "Kiwi.space", 4)}


def speed(report: Report) -> None:
    rows = []
    for kind, (function, peer, step) in RACES.items():
        for to in NORMS:
            sentences = source_sentences(report.folder, report.split, to)[::step]
            warm_up = source_sentences(report.folder, "train", to)[:WARM_UP]
            job = json.dumps({"kind": kind, "to": to, "warm_up": warm_up, "sentences": sentences})
            ours, theirs = map(median, zip(*(_race(job) for _ in range(ROUNDS)), strict=True))
            megabytes = len("".join(sentences).encode()) / 1e6
            report.figures[f"{kind} {to}"] = theirs / ours
            rows.append(
                {
                    "function": function,
                    "to": to,
                    "sentences": len(sentences),
                    "µs each": f"{1e6 * ours / len(sentences):.0f}",
                    "MB/s": f"{megabytes / ours:.2f}",
                    "peer": peer,
                    "peer's MB/s": f"{megabytes / theirs:.2f}",
                    "times as fast": f"{theirs / ours:.2f}",
                }
            )
    report.table(f"Speed on one core, all rules, sentences seen once (median of {ROUNDS} fresh processes)", rows)


def _race(job: str) -> list[float]:
    command = [sys.executable, "-m", f"{__package__}.race"]
    seconds: list[float] = json.loads(
        subprocess.check_output(command, input=job, text=True, env=os.environ | ONE_THREAD)
    )
    return seconds
