"""Conversions against references: the news corpus with its subsets, and KPC."""

from collections.abc import Collection, Mapping, Sequence
from functools import cache
from itertools import compress
from typing import Any

from kiwipiepy import Kiwi
from sacrebleu.metrics import BLEU, CHRF

from hangul_rules import RULES, Converter
from hangul_rules.benchmark.edits import LETTER_RULES, SCORED_RULES, Tally, changes, tally_sentences, tally_stretches
from hangul_rules.benchmark.report import Report, Row
from hangul_rules.benchmark.targets import KPC_CUT
from hangul_rules.corpus.parallel import Pair, kpc_pairs, news_pairs, oriented
from hangul_rules.rules.pattern import NORMS

OURS = "hangul-rules"
NEWS_RULES = ("initial_sound", "spacing")  # the news reference applies no others
RULE_GROUPS = {**{rule: (rule,) for rule in SCORED_RULES}, "letters": LETTER_RULES}
METRICS = {"BLEU": BLEU(force=True), "chrF": CHRF()}


def subsets(pairs: Sequence[Pair]) -> dict[str, list[bool]]:
    """Which pairs belong to the full set, to word segmentation (WS) and to the initial sound rule (ISR)."""
    return {
        "full": [True] * len(pairs),
        "WS": [len(nk.split()) != len(sk.split()) for nk, sk in pairs],
        "ISR": [any(change.rule == "initial_sound" for change in changes(nk, sk)) for nk, sk in pairs],
    }


def news(report: Report) -> None:
    pairs = news_pairs(report.folder, report.split)
    for to in NORMS:
        systems = _convert(pairs, to, NEWS_RULES)
        sentence_rows, edit_rows = [], []
        for subset, members in subsets(pairs).items():
            if not (chosen := list(compress(pairs, members))):
                continue
            for system, everything in systems.items():
                outputs = list(compress(everything, members))
                scores, tally = _sentence_scores(chosen, outputs, to), tally_sentences(chosen, outputs, to)
                label = {"subset": f"{subset} ({len(chosen)})", "system": system}
                sentence_rows.append(_sentence_row(label, scores))
                edit_rows += _edit_rows(label, tally, NEWS_RULES)
                if (subset, system) == ("full", OURS):
                    report.figures[f"bleu {to}"] = scores["BLEU"]
                    report.figures[f"initial-sound {to}"] = tally.score(["initial_sound"]).recall
        report.table(f"News to {to}, with {' and '.join(NEWS_RULES)} on: sentences", sentence_rows)
        report.table(f"News to {to}: edits", edit_rows)
    print_signatures()


def kpc(report: Report) -> None:
    pairs = kpc_pairs(report.folder, report.split)
    for to in NORMS:
        sentence_rows, edit_rows = [], []
        for system, outputs in _convert(pairs, to, RULES).items():
            tally = tally_stretches(pairs, outputs, to)
            sentence_rows.append(_sentence_row({"system": system}, _sentence_scores(pairs, outputs, to)))
            edit_rows += _edit_rows({"system": system}, tally, RULE_GROUPS)
            if system == OURS:
                for group in ("letters", "spacing"):
                    report.figures[f"{group} {to}"] = tally.score(RULE_GROUPS[group]).f1
        title = f"KPC ({KPC_CUT}, {len(pairs)} pairs) to {to}"
        report.table(f"{title}: whole sentences", sentence_rows)
        report.table(f"{title}: edits in the stretches worded alike", edit_rows)
    print_signatures()


@cache
def _kiwi() -> Any:
    return Kiwi()


def _convert(pairs: Sequence[Pair], to: str, rules: Sequence[str]) -> dict[str, list[str]]:
    sources = [oriented(pair, to)[0] for pair in pairs]
    return {
        "unchanged": sources,
        "Kiwi.space": [_kiwi().space(source) for source in sources],
        OURS: list(Converter(to, rules=rules).convert_many(sources)),
    }


def _sentence_scores(pairs: Sequence[Pair], outputs: Sequence[str], to: str) -> dict[str, float]:
    references = [oriented(pair, to)[1] for pair in pairs]
    scores = {name: metric.corpus_score(outputs, [references]).score for name, metric in METRICS.items()}
    return scores | {"exact %": 100 * sum(map(str.__eq__, outputs, references)) / len(pairs)}


def _sentence_row(label: Row, scores: Mapping[str, float]) -> Row:
    return {**label, **{name: f"{score:.2f}" for name, score in scores.items()}}


def _edit_rows(label: Row, tally: Tally, groups: Collection[str]) -> list[Row]:
    scores = {group: tally.score(RULE_GROUPS[group]) for group in groups}
    return [
        {
            **label,
            "rule": group,
            **score._asdict(),
            "precision": f"{score.precision:.3f}" if score.made else "-",
            "recall": f"{score.recall:.3f}" if score.wanted else "-",
            "F1": f"{score.f1:.3f}",
        }
        for group, score in scores.items()
    ]


def print_signatures() -> None:
    print("", *(f"{name}: {metric.get_signature()}" for name, metric in METRICS.items()), sep="\n")
