"""A file of single cases, with the columns `to`, `rules`, `input` and `expected`."""

from collections import Counter

from hangul_rules import convert
from hangul_rules.benchmark.report import Report
from hangul_rules.corpus.files import read_lines
from hangul_rules.rules import ENGINE_RULES

COLUMNS = ["to", "rules", "input", "expected"]


def cases(report: Report) -> None:
    if report.cases is None:
        report.skip("cases", "name a file with --cases")
        return
    rows = [line.split("\t") for line in read_lines(report.cases) if line]
    if rows[:1] != [COLUMNS] or any(len(row) != len(COLUMNS) for row in rows):
        raise ValueError(f"{report.cases} must have a header and the tab-separated columns {', '.join(COLUMNS)}")
    failures = [
        {"to": to, "rules": rules, "input": text, "expected": expected, "output": output}
        for to, rules, text, expected in rows[1:]
        if (output := convert(text, to=to, rules=None if rules == "all" else rules.split(","))) != expected
    ]
    total, failed = Counter(row[1] for row in rows[1:]), Counter(failure["rules"] for failure in failures)
    engine = {rules for rules in total if set(rules.split(",")) <= set(ENGINE_RULES)}
    for name, group in (("letters and spaces", engine), ("other", total.keys() - engine)):
        if group:
            report.figures[f"cases {name}"] = 1 - sum(failed[r] for r in group) / sum(total[r] for r in group)
    report.table(
        f"Cases in {report.cases.name}",
        [{"rules": rules, "cases": count, "passed": count - failed[rules]} for rules, count in total.items()],
    )
    report.table("Failed cases", failures)
