"""Quotation marks, and the private-use letters in which the North prints its leaders' names.

North: 문장부호법 제10항 and 제11항. South: 한글 맞춤법, 문장 부호 (큰따옴표, 작은따옴표).
"""

import re
from collections import defaultdict
from collections.abc import Iterable

from hangul_rules.edits import Edit, splice
from hangul_rules.rules.pattern import Norm, Reason

LONGEST_QUOTATION = 20_000  # characters; a mark that stays open for longer has no partner
_MOST_PASSES = 8

_OUTER = Reason(
    "punctuation",
    "Quotations, titles and stressed words stand in 《》 (North: 문장부호법 제10항)",
    "A quotation stands in “” (South: 문장 부호, 큰따옴표)",
)
_INNER = Reason(
    "punctuation",
    "A quotation inside another stands in 〈〉 (North: 문장부호법 제11항)",
    "A stressed word, or a quotation inside another, stands in ‘’ (South: 문장 부호, 작은따옴표)",
)
_LEADER = "The North's fonts have private-use letters for this name, which other fonts lack"
_LEADERS = {"\uf113\uf114\uf115": "김일성", "\uf116\uf117\uf118": "김정일", "\uf120\uf121\uf122": "김정은"}
_LEADER_NAME = re.compile("|".join(_LEADERS))

# U+2329 and U+232A are the older code points of 〈 and 〉.
_OPENING, _CLOSING, _STRAIGHT = "《≪“「｢『〈\u2329‘", "》≫”」｣』〉\u232a’", "\"'"
# A mark closes the last open one of its family, so “가자." is a pair.
_FAMILIES = {
    mark: family for family in ("《≪》≫", '“”"', "「」｢｣", "『』", "〈\u2329〉\u232a", "‘’'") for mark in family
}
_SINGLE = "〈\u2329"
_NORTHERN = "《≪〈\u2329"
_MARK = re.compile(f"[{''.join(_FAMILIES)}\uf113\uf116\uf120]")
_FOREIGN_MARK = {"nk": _MARK, "sk": re.compile(f"[{_NORTHERN}\uf113\uf116\uf120]")}
_HANGUL = re.compile("[가-힣\u1100-\u11ff\uf113-\uf122]")
# Marks that are no quotes: it's, 5'11", 37°30' and ’24년.
_NO_QUOTE = re.compile(
    r"""(?<=[A-Za-z])['’](?=[A-Za-z]) | (?<=\d)['’](?=[ ]?\d+(?:\.\d+)?(?:["”]|'')) | (?<![^\s(\[~,])’
    | (?<=\d['’]\d)["”] | (?<=\d['’]\d\d)["”] | (?<=\d['’][ ]\d)["”] | (?<=\d['’][ ]\d\d)["”]
    | (?<=°\d)['’] | (?<=°\d\d)['’]
    """,
    re.VERBOSE,
)
_ATTRIBUTE = re.compile(r"""=(?:"[^"\n]*"|'[^'\n]*')""")
_SHORT_YEAR = re.compile(r"[‘']\d\d(?:[년.~]|학년)")

Change = tuple[int, int, str]


def may_change(text: str, to: Norm) -> bool:
    return _FOREIGN_MARK[to].search(text) is not None


def pair_marks(text: str) -> tuple[list[tuple[int, int]], Iterable[list[int]]]:
    """The two marks of each quotation, in order, and the marks that may yet find a partner."""
    crossed: list[int] = []
    quotations = []
    waiting: dict[str, list[int]] = defaultdict(list)
    for match in _MARK.finditer(text):
        place, mark = match.start(), match[0]
        if mark not in _FAMILIES or _NO_QUOTE.match(text, place):
            continue
        own = waiting[_FAMILIES[mark]]
        if own and place - own[-1] > LONGEST_QUOTATION:
            own.clear()
        if own and (mark in _CLOSING or (mark in _STRAIGHT and _closes(text, own[-1], place))):
            quotations.append((opening := own.pop(), place))
            # What opened inside this quotation and is still open has no partner, unless a later pass frees it.
            for marks in waiting.values():
                while marks and marks[-1] > opening:
                    crossed.append(marks.pop())
        elif mark in _OPENING or (mark in _STRAIGHT and _may_open(text, place)):
            own.append(place)
    return sorted(quotations), [*waiting.values(), crossed]


def settled_length(text: str) -> int:
    """How much of `text`, in whole lines, converts the same whatever follows: no quotation crosses that point."""
    quotations, waiting = pair_marks(text)
    live = (place for marks in waiting for place in marks if len(text) - place <= LONGEST_QUOTATION)
    end = text.rfind("\n", 0, min(live, default=len(text))) + 1
    for opening, closing in reversed(quotations):
        if opening < end <= closing:
            end = text.rfind("\n", 0, opening) + 1
    return end


def _may_open(text: str, place: int) -> bool:
    before, after = text[place - 1 : place], text[place + 1 : place + 2]
    return bool(after.strip()) and not (before.isascii() and before.isalnum())


def _may_close(text: str, place: int) -> bool:
    before, after = text[place - 1], text[place + 1 : place + 2]
    if before.isspace():
        return not after.strip()
    return before not in "([{" + _OPENING


def _closes(text: str, opening: int, place: int) -> bool:
    if text[place - 1].isdigit():
        # In "27" 모니터를 샀다" the first mark after the number is the inch.
        line = text[place + 1 : place + 200].partition("\n")[0]
        following = line.find(text[place])
        if following >= 0 and _may_close(text, place + 1 + following):
            return False
    return _may_close(text, place) and not ("\n" in text[opening:place] and _SHORT_YEAR.match(text, opening))


def changes(text: str, to: Norm, protected: Iterable[tuple[int, int]]) -> list[Change]:
    """In order. Marks in the `protected` spans are no marks, nor are those around an attribute's value."""
    if "=" in text:
        protected = [*protected, *(value.span() for value in _ATTRIBUTE.finditer(text))]
    if hidden := {match.start() for span in protected for match in _MARK.finditer(text, *span)}:
        text = splice(text, ((place, place + 1, "_") for place in sorted(hidden)))
    wanted: dict[int, str] = {}
    marked = text
    for _ in range(_MOST_PASSES):
        quotations = pair_marks(marked)[0]
        new_marks = _new_marks(marked, quotations, to)
        wanted |= new_marks
        if not new_marks or 2 * len(quotations) == len(_MARK.findall(text)):
            break
        # A stray mark may pair with one that has just changed its family.
        marked = splice(text, ((place, place + 1, wanted[place]) for place in sorted(wanted)))
    found = [(place, place + 1, mark) for place, mark in wanted.items() if mark != text[place]]
    if to == "sk":
        found += ((*name.span(), _LEADERS[name[0]]) for name in _LEADER_NAME.finditer(text))
    return sorted(found)


def explained(text: str, change: Change, to: Norm) -> Edit:
    start, end, new = change
    why = _LEADER if len(new) > 1 else (_INNER if new in "〈〉‘’" else _OUTER).going(to)
    return Edit(start, end, text[start:end], new, "punctuation", why, 1.0)


def _new_marks(text: str, quotations: list[tuple[int, int]], to: Norm) -> dict[int, str]:
    marks = {}
    around: list[int] = []  # where the enclosing quotations close
    for opening, closing in quotations:
        while around and around[-1] < opening:
            around.pop()
        if around or _is_korean(text, opening, closing):
            pair = _wanted(text[opening], bool(around), to)
            if pair and pair != text[opening] + text[closing]:
                marks[opening], marks[closing] = pair[0], pair[1]
            around.append(closing)
    return marks


def _is_korean(text: str, opening: int, closing: int) -> bool:
    """A quotation in a passage of another language follows that language's rules."""
    if _HANGUL.search(text, opening, closing):
        return True
    before = text[max(0, opening - 3) : opening].rpartition("\n")[2]
    return _HANGUL.search(before + text[closing : closing + 4].partition("\n")[0]) is not None


def _wanted(mark: str, is_inner: bool, to: Norm) -> str:
    """The two marks of a quotation that opens so, or none if the norm allows what it has."""
    if to == "nk":
        return "〈〉" if is_inner or mark in _SINGLE else "《》"
    if mark not in _NORTHERN:
        return ""
    return "‘’" if is_inner or mark in _SINGLE else "“”"
