"""Run sections of the benchmark, between a signature of the set-up and the table of targets."""

import platform
from collections.abc import Iterable
from importlib.metadata import version
from pkgutil import resolve_name

from hangul_rules.benchmark import SECTIONS
from hangul_rules.benchmark.report import Report
from hangul_rules.benchmark.targets import target_rows

PACKAGES = ("hangul-rules", "numpy", "sacrebleu", "kiwipiepy", "mecab-ko", "ctranslate2")


def run_sections(names: Iterable[str], report: Report) -> None:
    print(", ".join(f"{package} {version(package)}" for package in PACKAGES))
    print(f"Python {platform.python_version()} on {platform.system()} {platform.machine()}; {report.split} split")
    for name in names:
        with report.skip_if_absent(name):
            resolve_name(f"{__package__}.{SECTIONS[name]}")(report)
    report.table(f"Targets ({report.split} split)", target_rows(report.figures))
