"""What the project holds itself to."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from hangul_rules.benchmark.report import Row
from hangul_rules.rules.pattern import NORMS

KPC_CUT = "our cut of the published test file"


class Target(NamedTuple):
    measure: str
    sense: Literal[">=", "<="]
    bound: float
    style: str

    def is_met(self, figure: float) -> bool:
        return figure >= self.bound if self.sense == ">=" else figure <= self.bound


def _each_way(key: str, target: Target) -> dict[str, Target]:
    return {f"{key} {to}": target._replace(measure=f"{target.measure}, to {to}") for to in NORMS}


_FALSE = "Words changed in 1,000"
TARGETS = {
    "bleu nk": Target("News BLEU, to nk", ">=", 87, ".2f"),
    "bleu sk": Target("News BLEU, to sk", ">=", 86, ".2f"),
    **_each_way("initial-sound", Target("News recall of initial-sound changes", ">=", 0.95, ".3f")),
    **_each_way("letters", Target(f"KPC ({KPC_CUT}) stretches, F1 of letters", ">=", 0.88, ".3f")),
    **_each_way("spacing", Target(f"KPC ({KPC_CUT}) stretches, F1 of spaces", ">=", 0.83, ".3f")),
    "false economics-journal": Target(f"{_FALSE}: Northern journal, to nk", "<=", 1, ".2f"),
    "false press-releases": Target(f"{_FALSE}: Southern press releases, to sk", "<=", 1, ".2f"),
    "false wikipedia": Target(f"{_FALSE}: Wikipedia, to sk", "<=", 1, ".2f"),
    "round-trip": Target("Journal to sk and back: changed words restored", ">=", 0.97, ".2%"),
    "second-pass": Target("Lines that change when converted again", "<=", 0, ".0f"),
    **_each_way("vocabulary-gain", Target("KPC chrF gained by the vocabulary rule", ">=", 0.01, ".2f")),
    **_each_way("vocabulary-precision", Target("Vocabulary edits right, model-labelled", ">=", 0.97, ".1%")),
    "detect-right": Target("Sentences that detect gets right", ">=", 0.95, ".1%"),
    "detect-wrong": Target("Sentences that detect gives to the other side", "<=", 0.01, ".2%"),
    "cases letters and spaces": Target("Cases passed, letters and spaces", ">=", 0.98, ".1%"),
    "cases other": Target("Cases passed, vocabulary, punctuation and all rules", ">=", 0.98, ".1%"),
    "neural-least": Target("BLEU gained by neural=True: the least on news and KPC", ">=", 0, ".2f"),
    "neural-most": Target("BLEU gained by neural=True: the most that is significant", ">=", 1, ".2f"),
    "neural-errors": Target("Errors removed by neural=True (the long-term aim)", ">=", 0.25, ".1%"),
    **_each_way("fallback", Target("Sentences a second with neural=True", ">=", 100, ".0f")),
    "decoding": Target("Decoding, times as fast as fairseq", ">=", 2, ".2f"),
    **_each_way("batch", Target("convert_many, times as fast as mecab-ko -Owakati", ">=", 2, ".2f")),
    **_each_way("call", Target("One convert call, times as fast as Kiwi.space", ">=", 3, ".2f")),
    **_each_way("startup", Target("Start to first output, times as long as importing numpy", "<=", 4, ".2f")),
    "phonemes": Target("Decomposing into phonemes, times as fast as hgtk", ">=", 20, ".1f"),
    "memory": Target("Peak memory of the command, MB", "<=", 200, ".0f"),
    "memory lines": Target("Peak memory on 1 GB, MB", "<=", 300, ".0f"),
    "memory one line": Target("Peak memory on one line of 100 MB, MB", "<=", 300, ".0f"),
    "jobs": Target("--jobs 2, times as fast as one", ">=", 1.7, ".2f"),
    "align": Target("Alignment F1", ">=", 0.95, ".3f"),
    "align errors": Target("Alignment errors, as a share of Gale-Church's", "<=", 0.5, ".2f"),
    "align speed": Target("Alignment, times as fast as Gale-Church", ">=", 2, ".1f"),
    "long-book seconds": Target("Aligning 20,000 sentences, seconds", "<=", 60, ".0f"),
    "long-book memory": Target("Aligning 20,000 sentences, MB", "<=", 1000, ".0f"),
    "sentiment accuracy": Target("Sentiment accuracy, choosing between two as the paper does", ">=", 0.906, ".1%"),
    "sentiment f1": Target("Sentiment F1, choosing between two as the paper does", ">=", 0.925, ".1%"),
    "size": Target("The rules' data, MB", "<=", 15, ".1f"),
    "model-size": Target("The shipped model, MB", "<=", 15, ".1f"),
}


def target_rows(figures: Mapping[str, float]) -> list[Row]:
    return [
        {
            "measure": target.measure,
            "target": f"{target.sense} {target.bound:{target.style}}",
            "measured": format(figures[key], target.style) if key in figures else "not run",
            "met": ("yes" if target.is_met(figures[key]) else "NO") if key in figures else "",
        }
        for key, target in TARGETS.items()
    ]
