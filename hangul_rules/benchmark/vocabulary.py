"""What the `vocabulary` rule gains on KPC, and how many of its edits are right in a labelled sample."""

import heapq
import zlib
from collections.abc import Iterator

from sacrebleu.metrics import CHRF

from hangul_rules import RULES, Converter, Edit
from hangul_rules.benchmark.report import Report
from hangul_rules.benchmark.targets import KPC_CUT
from hangul_rules.benchmark.texts import running_text
from hangul_rules.corpus.parallel import kpc_pairs, oriented
from hangul_rules.rules.pattern import NORMS
from hangul_rules.tables import read_table

SAMPLE = 300
_CONTEXT = 18


def gain(report: Report) -> None:
    pairs = kpc_pairs(report.folder, report.split)
    rows = []
    for to in NORMS:
        sources, references = zip(*(oriented(pair, to) for pair in pairs), strict=True)
        off, on = (
            CHRF().corpus_score(list(Converter(to, rules).convert_many(sources)), [references]).score
            for rules in (set(RULES) - {"vocabulary"}, RULES)
        )
        report.figures[f"vocabulary-gain {to}"] = on - off
        rows.append({"to": to, "without vocabulary": f"{off:.2f}", "with": f"{on:.2f}"})
    report.table(f"KPC ({KPC_CUT}): chrF", rows)


def precision(report: Report) -> None:
    labels = {(to, key, word, other): label for to, key, word, other, label in read_table("vocabulary-labels")}
    rows, unlabelled = [], []
    for to in NORMS:
        lines = [line for norm, lines in running_text(report).values() if norm != to for line in lines]
        found = []
        for key, line, edit in heapq.nsmallest(SAMPLE, _edits(lines, to), key=lambda item: item[0]):
            found.append(labels.get((to, key, edit.source, edit.replacement)))
            if not found[-1]:
                before, after = line[max(0, edit.start - _CONTEXT) : edit.start], line[edit.end : edit.end + _CONTEXT]
                unlabelled.append(
                    {"to": to, "key": key, "word": edit.source, "new": edit.replacement, "place": f"{before}_{after}"}
                )
        if found and all(found):
            report.figures[f"vocabulary-precision {to}"] = found.count("right") / len(found)
        rows.append({"to": to, "edits": len(found), "right": found.count("right"), "unlabelled": found.count(None)})
    report.table("A random sample of vocabulary edits in running text, model-labelled", rows)
    report.table("Edits to label in vocabulary-labels.tsv", unlabelled)


def _edits(lines: list[str], to: str) -> Iterator[tuple[str, str, Edit]]:
    """Each edit has a hash of its place for a key, so the lowest keys are a random sample that stays much the same."""
    converter = Converter(to)
    for line in dict.fromkeys(lines):
        for edit in converter.explain(line).changes:
            if edit.rule == "vocabulary":
                yield f"{zlib.crc32(f'{edit.start} {line}'.encode()):08x}", line, edit
