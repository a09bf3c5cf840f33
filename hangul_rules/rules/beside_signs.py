"""Spacing beside a sign, where the network does not look: 50%이상 and 50% 이상, 《개방》정책 and “개방” 정책.

North: 띄여쓰기규정 제2항 and 제4항. South: 한글 맞춤법 제2항.
"""

import re
from collections.abc import Iterator

from hangul_rules.rules.nouns import LIGHT_VERB, noun_starts
from hangul_rules.rules.particles import TAIL
from hangul_rules.rules.pattern import FixedGap, Norm, Reason

_BOUND = Reason(
    "spacing",
    "A word for a limit or degree joins its quantity (North: 띄여쓰기규정 제4항)",
    "A word for a limit or degree stands apart from its quantity (South: 한글 맞춤법 제2항)",
)
_QUOTED = _BOUND._replace(south="A noun stands apart from a quoted word (South: 한글 맞춤법 제2항)")
_NEW_WORD = _BOUND._replace(south="A quotation or a number starts a new word (South: 한글 맞춤법 제2항)")
LIMITS = "[이리]상|이하|이내|미만|정도|안팎|내외"
_QUANTITY = r"[0-9][만억천]?(?:[%％℃°㎀-㏟]|[kcm]?[mgl][²³23]?|[kMG]Wh?|ha|t|cc)"
_DEGREE = f"(?:{LIMITS}|수준|범위)"
_BEFORE_A_SIGN = r"""(?x)
    [《“0-9] (?<=[가-힣]().) (?:
        (?<=[가-힣]{2}[《“]) (?![을를은는의에과와로고][ ,]) [^《“》”.?!\n]{1,60}+ (?<!\s) [.?!]?[》”]
      | (?<=[0-9][차월년].|[가-힣]적.) (?<=[0-9]) [0-9]{0,3} (?=개년|개월|[년월일])
      | (?<=[가-힣]{2}[0-9]) (?<!제.) (?<!주체.) [0-9]{0,3} (?=대(?![0-9]|\ ?[응책류유비상])|[돌돐])
    )"""
FIXED: dict[Norm, list[FixedGap]] = {
    "nk": [(f"{_QUANTITY}( )(?={_DEGREE}{TAIL.pattern})", "", _BOUND)],
    "sk": [(f"{_QUANTITY}()(?={_DEGREE})", " ", _BOUND), (_BEFORE_A_SIGN, " ", _NEW_WORD)],
}
_QUOTE = r"[》〉”’」』](?<=\w.)"
_THEORY = "론(?=자|[의은](?![가-힣]))"  # -론 with what follows, and not the words 론자 and 론의
_BOUND_FORMS = "주의|적(?!용)|호[가의도]|화로|이란다|이리라"  # suffixes and copulas that spell nouns
_AFTER_A_QUOTE = re.compile(f"{_QUOTE}(?=[가-힣])(?!{_THEORY}|{_BOUND_FORMS})")
_SUFFIX = re.compile(f"{_QUOTE}({_THEORY})")


def nouns_after_quotes(text: str) -> Iterator[tuple[int, str, Reason]]:
    """The South sets them apart. In the North a quoted word joins only a noun that it modifies, which sense tells."""
    for match in _AFTER_A_QUOTE.finditer(text):
        start = match.end()
        if noun_starts(text, start) and not (TAIL.match(text, start) or LIGHT_VERB.match(text, start)):
            yield start, " ", _QUOTED


def suffixes_after_quotes(text: str) -> Iterator[tuple[int, int]]:
    """They head no word, so the South keeps their ㄹ too."""
    return (match.span(1) for match in _SUFFIX.finditer(text))
