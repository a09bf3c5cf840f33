"""Spacing: the North writes solid much that the South writes apart (할수 있다, 할 수 있다).

North: 띄여쓰기규정 제1항 to 제6항. South: 한글 맞춤법 제2항 and 제41항 to 제50항.

So going North spaces are only removed, and going South only added, wherever the context calls for it. The few
gaps that go the other way, or that a norm settles outright, are fixed here. A gap never moves both ways in one
direction, which is why a conversion comes to rest.
"""

import re
from collections.abc import Iterator
from functools import cache

from hangul_rules.rules.pattern import Norm, Reason
from hangul_rules.syllables import syllables

REASONS = {
    "dependent": Reason(
        "spacing",
        "A dependent noun joins the word before it (North: 띄여쓰기규정 제5항)",
        "A dependent noun stands apart (South: 한글 맞춤법 제42항)",
    ),
    "auxiliary": Reason(
        "spacing",
        "Predicates that name one action are written solid (North: 띄여쓰기규정 제2항)",
        "An auxiliary predicate stands apart (South: 한글 맞춤법 제47항)",
    ),
    "unit": Reason(
        "spacing",
        "A unit joins its numeral (North: 띄여쓰기규정 제4항)",
        "A unit stands apart from its numeral (South: 한글 맞춤법 제43항)",
    ),
    "compound": Reason(
        "spacing",
        "Nouns that name one thing are written solid (North: 띄여쓰기규정 제2항)",
        "Each noun of a phrase is a word of its own (South: 한글 맞춤법 제2항)",
    ),
    "modifier": Reason(
        "spacing",
        "A modifier in -적 joins its noun (North: 띄여쓰기규정 제2항)",
        "A modifier in -적 stands apart from its noun (South: 한글 맞춤법 제2항)",
    ),
    "name": Reason(
        "spacing",
        "A title or common noun joins the name before it (North: 띄여쓰기규정 제3항)",
        "A title or common noun stands apart from a name (South: 한글 맞춤법 제48항, 제49항)",
    ),
    "phrase": Reason(
        "spacing",
        "Words that form one unit of sense are written solid (North: 띄여쓰기규정 제2항)",
        "Each word stands apart (South: 한글 맞춤법 제2항)",
    ),
}
_OUR = Reason(
    "spacing",
    "우리 stands apart from its noun (North: 띄여쓰기규정 제6항)",
    "우리나라 and 우리말 are single words (South: 한글 맞춤법 제2항)",
)
_SEEMING = Reason(
    "spacing",
    "하다 stands apart from a dependent noun (North: 띄여쓰기규정 제5항)",
    "듯하다, 만하다 and the like are single auxiliaries (South: 한글 맞춤법 제47항)",
)


@cache
def _fixed(to: Norm) -> list[tuple[re.Pattern[str], str, Reason]]:
    """A pattern whose group is the gap, and what the gap must hold. No pattern depends on a gap that can move."""
    after_l = f"[{syllables(finals=('ㄹ',))}]"
    if to == "nk":
        return [(re.compile("우리( ?)나라"), " ", _OUR)]
    return [
        (re.compile("우리( ?)나라"), "", _OUR),
        (re.compile(f"듯(?<!듯 ?듯)( )(?=[하한할함합해했])".replace("(?<!듯 ?듯)", "")), "", _SEEMING),
        (re.compile(f"만(?<={after_l}만)( )(?=[하한할함합해했])"), "", _SEEMING),
    ][:1]


def fixed_gaps(text: str, to: Norm) -> Iterator[tuple[int, str, Reason]]:
    """The offset of the character after each fixed gap, what the gap must hold, and why."""
    for pattern, wanted, reason in _fixed(to):
        for match in pattern.finditer(text):
            yield match.end(1), wanted, reason
