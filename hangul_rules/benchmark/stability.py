"""Checks that need no reference: right text stays, a round trip comes home, and a second conversion does nothing."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice

from hangul_rules import Converter, explain
from hangul_rules.benchmark.edits import LETTER_RULES
from hangul_rules.benchmark.report import Report, Row
from hangul_rules.benchmark.texts import JOURNAL, NORM_OF, monolingual_lines, source_sentences
from hangul_rules.rules.pattern import NORMS
from hangul_rules.syllables import is_hangul


def word_pairs(lines: Iterable[str], outputs: Iterable[str]) -> list[tuple[str, str]]:
    """Each Korean word of the input beside the letters that it became, however the output is spaced.

    >>> word_pairs(["역사를 알 수 OK"], ["력사를 알수 OK"])
    [('역사를', '력사를'), ('알', '알'), ('수', '수')]
    """
    pairs = []
    for line, output in zip(lines, outputs, strict=True):
        letters = iter("".join(output.split()))
        pairs += [(word, "".join(islice(letters, len(word)))) for word in line.split()]
    return [(word, new) for word, new in pairs if any(map(is_hangul, word))]


def false_changes(report: Report) -> None:
    rows = []
    for name, to in NORM_OF.items():
        with report.skip_if_absent(f"false-changes on {name}"):
            text = "\n".join(monolingual_lines(report.folder, name, report.split))
            words = sum(any(map(is_hangul, word)) for word in text.split())
            edits = [edit for edit in explain(text, to).changes if edit.rule != "spacing"]
            changed = [(edit.source, edit.replacement) for edit in edits if edit.rule != "punctuation"]
            if words:
                report.figures[f"false {name}"] = 1000 * len(changed) / words
            counts = {"words": words, "changed": len(changed), "quotation marks changed": len(edits) - len(changed)}
            rows.append({"text": name, "to": to, **counts, **_top(report, changed)})
    report.table("Words respelled or replaced in text that is already in the target norm, all rules", rows)


def round_trip(report: Report) -> None:
    lines = monolingual_lines(report.folder, JOURNAL, report.split)
    south = list(Converter("sk", rules=LETTER_RULES).convert_many(lines))
    back = Converter("nk", rules=LETTER_RULES).convert_many(south)
    trips = zip(word_pairs(lines, south), word_pairs(lines, back), strict=True)
    changed = [home for (word, abroad), home in trips if word != abroad]
    lost = [pair for pair in changed if pair[0] != pair[1]]
    if changed:
        report.figures["round-trip"] = 1 - len(lost) / len(changed)
    row = {"text": JOURNAL, "words changed": len(changed), "not restored": len(lost), **_top(report, lost)}
    report.table("Letters to sk and back", [row])


def second_pass(report: Report) -> None:
    texts = {}
    with report.skip_if_absent("second-pass on news and KPC"):
        texts["news and KPC"] = [line for to in NORMS for line in source_sentences(report.folder, report.split, to)]
    for name in NORM_OF:
        with report.skip_if_absent(f"second-pass on {name}"):
            texts[name] = monolingual_lines(report.folder, name, report.split)
    counts = {(name, to): _count_unsettled(lines, to) for name, lines in texts.items() for to in NORMS}
    if counts:
        report.figures["second-pass"] = sum(counts.values())
    rows = [{"text": name, "to": to, "lines": len(texts[name]), "changed": n} for (name, to), n in counts.items()]
    report.table("Lines that change when converted a second time", rows)


def _count_unsettled(lines: Sequence[str], to: str) -> int:
    converter = Converter(to)
    once = list(converter.convert_many(lines))
    return sum(map(str.__ne__, once, converter.convert_many(once)))


def _top(report: Report, errors: Iterable[tuple[str, str]]) -> Row:
    """Errors are shown on the dev split only, so that nobody tunes on the test split by accident."""
    commonest = ", ".join(f"{word}>{new} {count}" for (word, new), count in Counter(errors).most_common(6))
    return {"commonest": commonest} if report.split == "dev" else {}
