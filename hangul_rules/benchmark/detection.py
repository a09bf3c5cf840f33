"""`detect` on single sentences whose norm is known from their corpus."""

import re
from collections import Counter
from collections.abc import Iterable

from hangul_rules import Converter, detect_many
from hangul_rules.benchmark.report import Report, Row
from hangul_rules.benchmark.texts import JOURNAL, running_text
from hangul_rules.corpus.parallel import news_pairs
from hangul_rules.corpus.sentences import sentences_of

SHORTEST = 31
_ABOUT_THE_NORTH = re.compile("북한|평양|김일성|김정일|김정은")


def detection(report: Report) -> None:
    corpora = {name: (norm, _long(lines)) for name, (norm, lines) in running_text(report).items()}
    verdicts = {name: _verdicts(norm, sentences) for name, (norm, sentences) in corpora.items()}
    if not (total := sum(verdicts.values(), Counter[str]())):
        return
    report.figures["detect-right"] = total["right"] / total.total()
    report.figures["detect-wrong"] = total["other side"] / total.total()
    report.table(f"detect on sentences over {SHORTEST - 1} characters, %", _rows({**verdicts, "all": total}))

    southern = (sentence for norm, sentences in corpora.values() if norm == "sk" for sentence in sentences)
    probes = {"Southern, about the North": _verdicts("sk", filter(_ABOUT_THE_NORTH.search, southern))}
    if JOURNAL in corpora:
        probes[f"{JOURNAL}, converted to sk"] = _verdicts("sk", Converter("sk").convert_many(corpora[JOURNAL][1]))
    with report.skip_if_absent("detect on the news reference"):
        references = _long(pair.nk for pair in news_pairs(report.folder, report.split))
        probes["news with Northern spacing and initial sounds only"] = _verdicts("nk", references)
    report.table("detect where topic and norm pull apart, %", _rows(probes))


def _long(lines: Iterable[str]) -> list[str]:
    return [sentence for sentence in sentences_of(lines) if len(sentence) >= SHORTEST]


def _verdicts(norm: str, sentences: Iterable[str]) -> Counter[str]:
    names = {"nk": "other side", "sk": "other side", norm: "right"}
    return Counter(names.get(found.variety, found.variety) for found in detect_many(sentences))


def _rows(verdicts: dict[str, Counter[str]]) -> list[Row]:
    outcomes = ("right", "other side", "mixed", "unknown")
    return [
        {"text": name, "sentences": counts.total(), **{o: f"{100 * counts[o] / counts.total():.1f}" for o in outcomes}}
        for name, counts in verdicts.items()
        if counts
    ]
