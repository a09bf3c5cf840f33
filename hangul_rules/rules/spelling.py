"""The other regular differences in letters, and single words that the norms spell apart.

North: 맞춤법 제6항, 제10항, 제13항, 제14항, 제19항, 제26항.
South: 한글 맞춤법 제8항, 제18항, 제31항, 제40항, 제53항, 제54항, and 표준어 규정.
"""

from collections.abc import Iterator

from hangul_rules.rules.pattern import Norm, Pattern, Reason, Standing, oriented, table_patterns
from hangul_rules.syllables import syllables

REASONS = {
    "까": Reason(
        "spelling",
        "An ending after ㄹ is written plain though it sounds tense (North: 맞춤법 제6항)",
        "A question ending after ㄹ is written tense (South: 한글 맞춤법 제53항)",
    ),
    "꾼": Reason(
        "spelling",
        "A suffix keeps its plain form though it sounds tense (North: 맞춤법 제19항)",
        "Suffixes such as -꾼 and -깔 are written tense (South: 한글 맞춤법 제54항)",
    ),
    "폐": Reason(
        "spelling",
        "Sino-Korean words have ㅖ only in 계, 례, 혜 and 예 (North: 맞춤법 제26항)",
        "폐 keeps its ㅖ though it sounds like 페 (South: 한글 맞춤법 제8항)",
    ),
    "워": Reason(
        "spelling",
        "A ㅂ stem with ㅏ or ㅗ takes -와 (North: 맞춤법 제10항)",
        "A ㅂ stem takes -워, except 곱다 and 돕다 (South: 한글 맞춤법 제18항)",
    ),
    "퇘": Reason(
        "spelling",
        "A word keeps its own form after 암 and 수 (North: 맞춤법 제14항)",
        "Some words are written aspirated after 암 and 수 (South: 한글 맞춤법 제31항)",
    ),
    "치": Reason(
        "spelling",
        "A shortened 하 always aspirates the ending (North: 맞춤법 제13항)",
        "하 drops whole after a stop (South: 한글 맞춤법 제40항)",
    ),
    "word": Reason(
        "spelling",
        "The North's dictionaries spell this word so (North: 맞춤법 총칙)",
        "The South's standard spells this word so (South: 한글 맞춤법 제1항)",
    ),
}


def patterns(to: Norm) -> Iterator[Pattern]:
    possible = Standing.POSSIBLE
    for before in syllables(finals=("ㄹ",)):
        yield from oriented(to, before + "까", before + "가", possible, possible, REASONS["까"])
        yield from oriented(to, before + "꼬", before + "고", possible, "-", REASONS["까"])
    yield from table_patterns("generated/spelling", to, REASONS)
    yield from table_patterns("curated/spelling", to, REASONS)
