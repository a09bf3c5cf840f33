"""Kim, Hirasawa and Komachi's comparison: models that saw only Southern Korean and English, given Northern input."""

import csv
from collections.abc import Iterator
from itertools import chain, compress
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from matplotlib.figure import Figure
from msgspec.structs import replace

from hangul_rules import Converter
from hangul_rules.benchmark.accuracy import METRICS, print_signatures, subsets
from hangul_rules.benchmark.report import Report, Row
from hangul_rules.corpus.parallel import Pair, news_english, news_pairs
from hangul_rules.nmt.folder import read_card
from hangul_rules.nmt.model import load_model
from hangul_rules.nmt.recipe import Recipe
from hangul_rules.nmt.training import train
from hangul_rules.nmt.translator import Translator
from hangul_rules.tokenizers import SCHEMES

INPUTS = ("Southern", "Northern", "Northern, rules first")
MEASURES = {"BLEU": ".2f", "chrF": ".2f", "cross-entropy": ".4f"}
_LEAST_GAPS = {"BLEU": 0.1, "chrF": 0.1, "cross-entropy": 0.001}  # a share of less would be noise
_COLOURS = ("#0072b2", "#d55e00", "#009e73")
GAP_TARGET = 0.8


class Key(NamedTuple):
    scheme: str
    subset: str
    input: str


Scores = dict[Key, dict[str, float]]


def compare(recipe: Recipe, output: Path, report: Report) -> None:
    if recipe.directions != ("sk-en",) or recipe.pretrained or not recipe.target_tokenizer:
        raise ValueError(
            'compare needs a recipe with directions = ["sk-en"], a target_tokenizer and no pretrained model'
        )
    pairs, references = news_pairs(report.folder, report.split), news_english(report.folder, report.split)
    scores: Scores = {}
    for scheme in SCHEMES:
        if not train(with_scheme(recipe, scheme), report.folder, output / scheme):
            raise ValueError(f"the time ran out while training {scheme}; run the same command to go on")
        scores.update(_scores(output / scheme, scheme, pairs, references))
    budgets = [{"scheme": scheme, "steps": read_card(output / scheme).steps} for scheme in SCHEMES]
    report.table(f"Steps of {recipe.training.batch_size} sentences, the same for each scheme until it stops", budgets)
    for measure in MEASURES:
        report.table(f"{measure} ({report.split} split)", list(_rows(scores, measure)))
    report.table(f"Target: the rules close {GAP_TARGET:.0%} of the gap on the full set", list(_verdicts(scores)))
    print_signatures()
    with (output / "comparison.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([(*Key._fields, *MEASURES), *((*key, *row.values()) for key, row in scores.items())])
    _plot(scores).savefig(output / "comparison.png", dpi=110)
    print(f"\nThe figures and their plot are in {output}: comparison.csv and comparison.png.")


def with_scheme(recipe: Recipe, scheme: str) -> Recipe:
    return replace(
        recipe, tokenizer=replace(recipe.tokenizer, scheme=scheme, vocab_size=recipe.vocab_sizes.get(scheme))
    )


def _scores(
    folder: Path, scheme: str, pairs: list[Pair], references: list[str]
) -> Iterator[tuple[Key, dict[str, float]]]:
    northern, southern = [pair.nk for pair in pairs], [pair.sk for pair in pairs]
    inputs = southern, northern, list(Converter("sk").convert_many(northern))
    distinct = list(dict.fromkeys(chain(*inputs)))
    english = dict(zip(distinct, Translator("en", folder, rules=()).n_best(distinct, 1), strict=True))
    members = {subset: chosen for subset, chosen in subsets(pairs).items() if any(chosen)}
    for name, lines in zip(INPUTS, inputs, strict=True):
        tokens = load_model(folder, "en").log_probabilities(list(zip(lines, references, strict=True)), "en")
        for subset, chosen in members.items():
            outputs, wanted = (
                [english[line][0].text for line in compress(lines, chosen)],
                [*compress(references, chosen)],
            )
            row = {measure: metric.corpus_score(outputs, [wanted]).score for measure, metric in METRICS.items()}
            yield Key(scheme, subset, name), row | {"cross-entropy": -fmean(chain(*compress(tokens, chosen)))}


def _rows(scores: Scores, measure: str) -> Iterator[Row]:
    for scheme, subset in dict.fromkeys(key[:2] for key in scores):
        figures = {name: format(scores[Key(scheme, subset, name)][measure], MEASURES[measure]) for name in INPUTS}
        closed = _gap_closed(scores, scheme, subset, measure)
        yield {
            "scheme": scheme,
            "subset": subset,
            **figures,
            "gap closed": "no gap" if closed is None else f"{closed:.0%}",
        }


def _gap_closed(scores: Scores, scheme: str, subset: str, measure: str) -> float | None:
    south, north, converted = (scores[Key(scheme, subset, name)][measure] for name in INPUTS)
    gap = north - south if measure == "cross-entropy" else south - north
    return (converted - north) / (south - north) if gap >= _LEAST_GAPS[measure] else None


def _verdicts(scores: Scores) -> Iterator[Row]:
    for scheme in (name for name, scheme in SCHEMES.items() if not scheme.by_character):
        shares = {measure: _gap_closed(scores, scheme, "full", measure) for measure in MEASURES}
        met = {m: "no gap" if s is None else "yes" if s >= GAP_TARGET else "NO" for m, s in shares.items()}
        yield {"scheme": scheme, **met}


def _plot(scores: Scores) -> Figure:
    names = list(dict.fromkeys(key.subset for key in scores))
    figure = Figure(figsize=(3.4 * len(names) + 1, 7), layout="constrained")
    grid = figure.subplots(len(MEASURES), len(names), sharex="row", sharey=True, squeeze=False)
    for measure, row in zip(MEASURES, grid, strict=True):
        for subset, axes in zip(names, row, strict=True):
            for name, colour, marker in zip(INPUTS, _COLOURS, "osx", strict=True):
                figures = [scores[Key(scheme, subset, name)][measure] for scheme in SCHEMES]
                axes.scatter(figures, list(SCHEMES), label=name, color=colour, marker=marker)
            axes.set_title(
                f"{measure}, {subset}" + (" (lower is better)" if measure == "cross-entropy" else ""), size=10
            )
            axes.grid(axis="y", alpha=0.3)
    grid[0, 0].invert_yaxis()
    figure.legend(*grid[0, 0].get_legend_handles_labels(), loc="outside upper center", ncols=len(INPUTS))
    return figure
