"""Sentiment on the held-out years of the model-labelled New Year sentences."""

import time
from collections import Counter
from collections.abc import Sequence
from statistics import fmean

from hangul_rules.benchmark.report import Report, Row
from hangul_rules.corpus.sentiment import labelled_sentences
from hangul_rules.lm.sentiment import chances_by, decided


def sentiment(report: Report) -> None:
    labelled = labelled_sentences(report.folder, report.split)
    truth = [label for _, label in labelled]
    majority, _ = Counter(sorted((label for label in truth if label != "neither"), reverse=True)).most_common()[0]
    rows = [_row("majority class", [majority] * len(truth), truth)]
    for name, model in {"shipped": None, **({"BERT": report.classifier} if report.classifier else {})}.items():
        chances_of = chances_by(model)
        chances_of(["가"])
        start = time.process_time()
        chances = chances_of([text for text, _ in labelled])
        speed = {"sentences a second": f"{len(truth) / max(time.process_time() - start, 1e-9):.0f}"}
        choices = ["negative" if negative > positive else "positive" for negative, positive, *_ in chances]
        rows.append(_row(f"{name}, choosing between two", choices, truth))
        rows.append({**_row(f"{name}, unsure as wrong", [decided(row).label for row in chances], truth), **speed})
        if model is None:
            report.figures["sentiment accuracy"], report.figures["sentiment f1"] = _scores(choices, truth)
    counts = ", ".join(f"{count} {label}" for label, count in sorted(Counter(truth).items()))
    report.table(f"Sentiment, model-labelled: {counts}", rows)


def _row(name: str, answers: Sequence[str], truth: Sequence[str]) -> Row:
    accuracy, f1 = _scores(answers, truth)
    unsure = fmean([answer == "unsure" for answer, label in zip(answers, truth, strict=True) if label == "neither"])
    return {"system": name, "accuracy": f"{accuracy:.1%}", "F1": f"{f1:.1%}", "neither as unsure": f"{unsure:.1%}"}


def _scores(answers: Sequence[str], truth: Sequence[str]) -> tuple[float, float]:
    """Accuracy, and the positive class's F1, on the sentences that are positive or negative."""
    pairs = [pair for pair in zip(answers, truth, strict=True) if pair[1] != "neither"]
    f1 = 2 * pairs.count(("positive", "positive")) / sum(pair.count("positive") for pair in pairs)
    return fmean([answer == label for answer, label in pairs]), f1
