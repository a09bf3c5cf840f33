"""-여 and -였 in the North (되였다) for -어 and -었 in the South (되었다).

North: 맞춤법 제11항 3. South: 한글 맞춤법 제16항.
"""

from collections.abc import Iterator

from hangul_rules.rules.pattern import Norm, Pattern, Reason, Standing, oriented, table_patterns
from hangul_rules.syllables import OPEN, syllables

REASONS = {
    "여": Reason(
        "endings",
        "A stem that ends in ㅣ, ㅐ, ㅔ, ㅚ, ㅟ or ㅢ takes -여 and -였 (North: 맞춤법 제11항)",
        "A stem whose vowel is not ㅏ or ㅗ takes -어 and -었 (South: 한글 맞춤법 제16항)",
    )
}
STEM_ENDS = syllables(vowels="ㅣㅐㅔㅚㅟㅢ", finals=OPEN)
# 짓다 and 잇다 lose their ㅅ before the ending and keep -어 in both norms: 지었다, 이었다.
_MAY_HIDE_A_FINAL = "지이"


def patterns(to: Norm) -> Iterator[Pattern]:
    reason = REASONS["여"]
    for stem in STEM_ENDS:
        # 었 is always the ending. 어, 여 and 였 also come from nouns: 미디어, 기여, 문제였다.
        past = Standing.POSSIBLE if stem in _MAY_HIDE_A_FINAL else Standing.ALWAYS
        yield from oriented(to, stem + "었", stem + "였", past, Standing.POSSIBLE, reason)
        yield from oriented(to, stem + "어", stem + "여", Standing.POSSIBLE, Standing.POSSIBLE, reason)
    yield from table_patterns("generated/endings", to, REASONS)
    yield from table_patterns("curated/endings", to, REASONS)
