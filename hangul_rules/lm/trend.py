"""Sentiment over time."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from datetime import date
from typing import BinaryIO

PERIODS = {"year": 4, "month": 7, "day": 10}  # the length of each in ISO form
Counts = Mapping[str, Counter[str]]  # of the labels, by date
_MOST_POINTS = 120


def by_period(counts: Counts, period: str | None = None) -> Counts:
    """In order. The default is the shortest period that all dates have and that gives few enough points."""
    known = [name for name, length in PERIODS.items() if all(len(day) >= length for day in counts)]
    if period and period not in known:
        raise ValueError(f"the date {min(counts, key=len)} has no {period}")
    few = [name for name in known if len({day[: PERIODS[name]] for day in counts}) <= _MOST_POINTS]
    length = PERIODS[period or (few or known[:1])[-1]]
    totals: dict[str, Counter[str]] = defaultdict(Counter)
    for day in sorted(counts):
        totals[day[:length]] += counts[day]
    return totals


def plot(counts: Counts, file: BinaryIO, format: str) -> None:
    from matplotlib.dates import ConciseDateFormatter
    from matplotlib.figure import Figure

    figure = Figure(figsize=(9, 4), layout="constrained")
    axes = figure.subplots()
    days = [date.fromisoformat(f"{period}-01-01"[:10]) for period in counts]
    for label, colour, marker in ("positive", "#0072b2", "o"), ("negative", "#d55e00", "s"):
        shares = [100 * found[label] / found.total() for found in counts.values()]
        axes.plot(days, shares, color=colour, marker=marker, markersize=3.5, label=label)  # type: ignore[arg-type]
    axes.xaxis.set_major_formatter(ConciseDateFormatter(axes.xaxis.get_major_locator()))  # type: ignore[no-untyped-call]
    axes.set(ylabel="% of all sentences, unsure ones included", ylim=(0, None))
    axes.grid(alpha=0.3)
    figure.legend(loc="outside upper center", ncols=2)
    figure.savefig(file, format=format)
