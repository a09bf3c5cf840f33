"""Compound verbs, which the South writes solid (받아들이다, 떨어지다; 한글 맞춤법 제15항, 제47항).

So does the North today, but from 2000 to 2003 its norm split them: 받아 들이다, 떨어 지다.
"""

import re
from collections.abc import Iterator
from functools import cache

from hangul_rules.syllables import alter
from hangul_rules.tables import read_table

# The verbs that end compounds, with their forms in -어.
SECOND_VERBS = {"가": "가", "오": "와", "지": "져", "나": "나", "내": "내", "보": "봐", "서": "서", "치": "쳐"}
SECOND_VERBS |= {"들이": "들여", "나가": "나가", "나오": "나와", "나서": "나서", "다니": "다녀", "보내": "보내"}
LONGEST_FIRST_PART = 4


def _forms(stem: str, eo_form: str) -> str:
    """Enough of an ending to rule out a noun that starts alike: 지고 and 졌, but not 지역."""

    def closed(form: str, final: str) -> str:
        return form[:-1] + alter(form[-1], final=final)

    return (
        f"{stem}(?:[고는며다게기려여였{'' if stem == '지' else '어었'}]|면(?![의이을에과적])|도록|지 ?[않못])|{closed(stem, 'ㄴ')}(?:다| ?것)|{closed(stem, 'ㄹ')} ?[수것때뿐]"
        f"|{closed(stem, 'ㅂ')}니|{closed(eo_form, 'ㅆ')}|{eo_form}[서야]"
    )


@cache
def _finder() -> tuple[re.Pattern[str], dict[str, list[str]]]:
    seconds = {first: verbs.split(",") for first, verbs in read_table("generated/compound_verbs")}
    last_syllables = "".join(sorted({first[-1] for first in seconds}))
    verbs = "|".join(f"(?P<{stem}>{_forms(stem, eo_form)})" for stem, eo_form in SECOND_VERBS.items())
    first_syllables = "".join(sorted({*re.findall(r"[>|]([가-힣])", verbs)}))
    return re.compile(f"[{last_syllables}] ?(?=[{first_syllables}])(?={verbs})"), seconds


def inner_gaps(text: str) -> Iterator[int]:
    """The offset of the second part of each compound, whether or not a space comes before it."""
    finder, seconds = _finder()
    for match in finder.finditer(text):
        before = text[max(0, match.start() + 1 - LONGEST_FIRST_PART) : match.start() + 1]
        spellings = (
            before[cut:-1] + last for cut in range(len(before)) for last in (before[-1], before[-1].replace("여", "어"))
        )
        if match.lastgroup in next((seconds[first] for first in spellings if first in seconds), ()):
            yield match.end()
