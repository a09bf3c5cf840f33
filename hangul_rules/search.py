"""The spellings of a term in both norms, for expanding a search query."""

from collections import defaultdict
from functools import cache

from hangul_rules.converter import Converter
from hangul_rules.edits import splice
from hangul_rules.engine.tidy import cleaned
from hangul_rules.rules import ENGINE_RULES, LETTER_PATTERNS, RULES, vocabulary
from hangul_rules.rules.pattern import NORMS, Norm

MOST_SPELLINGS = 32
# Another writer may follow a norm in letters alone, in spaces too, or in words as well.
_DEPTHS = (RULES, ENGINE_RULES, tuple(LETTER_PATTERNS))


def spellings(term: str) -> list[str]:
    """The term as given, then its other spellings in either norm, the surest first.

    A doubtful reading is included, since a search should rather find too much. A false friend's other sense is not.

    >>> spellings("노동 시간")
    ['노동 시간', '로동시간', '로동 시간']
    >>> spellings("남새")
    ['남새', '채소', '야채']
    """
    explained = [Converter(to, rules).explain(term) for rules in _DEPTHS for to in NORMS]
    found = [term, *(result.text for result in explained)]
    false_friends = set(vocabulary.FALSE_FRIEND[1:])
    for result in explained[: len(NORMS)]:
        changes = [(edit.start, edit.end, edit.replacement) for edit in result.edits]
        for number, edit in enumerate(result.edits[:MOST_SPELLINGS]):
            for other in edit.alternatives if edit.reason not in false_friends else ():
                found.append(splice(term, [*changes[:number], (edit.start, edit.end, other), *changes[number + 1 :]]))
    words = [cleaned(result.text).replace(" ", "") for result in explained]
    found += (other for word in words for to in NORMS for other in _replaced_by(to).get(word, ()))
    return list(dict.fromkeys(found))[:MOST_SPELLINGS]


@cache
def _replaced_by(to: Norm) -> dict[str, list[str]]:
    """A table read backwards: 옥수수 is good in the North, but the North also writes 강냉이."""
    words = defaultdict(list)
    for entry in vocabulary.table_rows(to).values():
        if entry.scope not in (vocabulary.FLAG, vocabulary.NEVER) and entry.kind != "unit":
            words[entry.equivalents[0].replace(" ", "")].append(entry.word)
    return dict(words)
