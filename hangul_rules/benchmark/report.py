"""What the sections of one run share: its inputs, its way of printing, and the figures that have targets."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from tabulate import tabulate

from hangul_rules.corpus.monolingual import Split

Row = Mapping[str, object]


@dataclass(frozen=True)
class Report:
    folder: Path
    split: Split
    cases: Path | None = None
    classifier: str | None = None
    figures: dict[str, float] = field(default_factory=dict)  # by their keys in `TARGETS`

    def table(self, title: str, rows: Sequence[Row]) -> None:
        if rows:
            print(f"\n{title}\n\n{tabulate(rows, 'keys', 'github', disable_numparse=True)}", flush=True)

    def skip(self, name: str, why: str) -> None:
        print(f"\nSkipped {name}: {why}", flush=True)

    @contextmanager
    def skip_if_absent(self, name: str) -> Iterator[None]:
        """Carry on after the block if it lacks a corpus. Any other missing file is still an error."""
        try:
            yield
        except FileNotFoundError as error:
            if not (error.filename and Path(error.filename).is_relative_to(self.folder)):
                raise
            public = Path(error.filename).parent.name in ("news", "kpc")
            remedy = "run `hangul-rules data`" if public else "it has no pinned source, so give a copy with --data"
            self.skip(name, f"there is no {error.filename}; {remedy}")
