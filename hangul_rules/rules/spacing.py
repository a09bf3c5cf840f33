"""Spacing: the North writes solid much that the South writes apart (할수 있다, 할 수 있다).

North: 띄여쓰기규정 제1항 to 제6항. South: 한글 맞춤법 제2항 and 제41항 to 제50항.

So going North spaces are only removed, and going South only added, wherever the context calls for it. The few
gaps that go the other way, or that a norm settles outright, are in `fixed_gaps`. A gap never moves both ways
in one direction, which is why a conversion comes to rest.
"""

from hangul_rules.rules.pattern import Reason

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
