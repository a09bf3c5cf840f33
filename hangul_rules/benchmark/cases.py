"""A file of single cases, with the columns `to`, `rules`, `input` and `expected`."""

from collections import Counter

from hangul_rules import convert
from hangul_rules.benchmark.edits import SCORED_RULES
from hangul_rules.benchmark.report import Report
from hangul_rules.corpus.parallel import lines_of

COLUMNS = ["to", "rules", "input", "expected"]


def cases(report: Report) -> None:
    if report.cases is None:
        report.skip("cases", "name a file with --cases")
        return
    rows = [line.split("\t") for line in lines_of(report.cases) if line]
    if rows[:1] != [COLUMNS] or any(len(row) != len(COLUMNS) for row in rows):
        raise ValueError(f"{report.cases} must have a header and the tab-separated columns {', '.join(COLUMNS)}")
    scored = [row for row in rows[1:] if set(row[1].split(",")) <= set(SCORED_RULES)]
    if not scored:
        report.skip("cases", f"{report.cases} has no case for {', '.join(SCORED_RULES)}")
        return
    failures = [
        {"to": to, "rules": rules, "input": text, "expected": expected, "output": output}
        for to, rules, text, expected in scored
        if (output := convert(text, to=to, rules=rules.split(","))) != expected
    ]
    total, failed = Counter(row[1] for row in scored), Counter(failure["rules"] for failure in failures)
    report.figures["cases"] = 1 - len(failures) / len(scored)
    report.table(
        f"Cases in {report.cases.name} ({len(rows) - 1 - len(scored)} for other rules left out)",
        [{"rules": rules, "cases": count, "passed": count - failed[rules]} for rules, count in total.items()],
    )
    report.table("Failed cases", failures)
