"""Compound verbs, which the South writes solid (받아들이다, 떨어지다; 한글 맞춤법 제15항, 제47항).

So does the North today, but from 2000 to 2003 its norm split them: 받아 들이다, 떨어 지다.
"""

import re
from collections.abc import Iterator
from functools import cache

from hangul_rules.rules.conjugation import with_final
from hangul_rules.tables import read_table

# The verbs that end compounds, with their forms in -어.
SECOND_VERBS = {"가": "가", "오": "와", "지": "져", "나": "나", "내": "내", "보": "봐", "서": "서", "치": "쳐"}
SECOND_VERBS |= {"들이": "들여", "나가": "나가", "나오": "나와", "나서": "나서", "다니": "다녀", "보내": "보내"}
LONGEST_FIRST_PART = 4
# Words of their own that start as these verbs do: a shop, the ground, a report, the coming date, 짓다.
_OTHER_WORDS = r"가게 ?[가를에로는들의와도앞]|[가지내]면[의이을에과적]|보고[서를가의]|오는 ?[0-9주달해봄]|지[어었]"


def _forms(stem: str, eo_form: str) -> dict[str, str]:
    """Each form of a verb, and enough of an ending to rule out a noun: 지고 and 졌, but not 지역."""
    return {
        eo_form: "[서야]",
        stem: "[고는며다게기면려어여었였]|도록|지 ?[않못]" + ("|[서야]" if stem == eo_form else ""),
        with_final(stem, "ㄴ"): "다| ?것",
        with_final(stem, "ㄹ"): " ?[수것때뿐]",
        with_final(stem, "ㅂ"): "니",
        with_final(eo_form, "ㅆ"): "",
    }


def _in_either_norm(word: str) -> str:
    return word.replace("여", "어")


@cache
def _finder() -> tuple[re.Pattern[str], dict[str, list[str]]]:
    seconds = {_in_either_norm(first): verbs.split(",") for first, verbs in read_table("generated/compound_verbs")}
    forms = {stem: _forms(stem, eo_form) for stem, eo_form in SECOND_VERBS.items()}
    verbs = "|".join(
        f"(?P<{stem}>{'|'.join(f'{form}(?:{ending})' for form, ending in endings.items())})"
        for stem, endings in forms.items()
    )
    # The two classes of syllables turn nearly every place down before the long pattern is tried.
    before = "".join({first[-1] for first in seconds} | {"여"})
    after = "".join({form[0] for endings in forms.values() for form in endings})
    return re.compile(f"[{before}] ?(?=[{after}])(?!{_OTHER_WORDS})(?={verbs})"), seconds


def inner_gaps(text: str) -> Iterator[int]:
    """The offset of the second part of each compound, whether or not a space comes before it."""
    finder, seconds = _finder()
    for match in finder.finditer(text):
        before = _in_either_norm(text[max(0, match.start() + 1 - LONGEST_FIRST_PART) : match.start() + 1])
        verbs = next((seconds[before[cut:]] for cut in range(len(before)) if before[cut:] in seconds), ())
        if match.lastgroup in verbs:
            yield match.end()
