"""Words that the two sides do not share (곽밥, 도시락; 로씨야, 러시아). See docs/rules/vocabulary.md."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import NamedTuple

from hangul_rules.rules.conjugation import paired_forms
from hangul_rules.rules.nouns import known_nouns
from hangul_rules.rules.pattern import Norm, Reason
from hangul_rules.syllables import is_hangul
from hangul_rules.tables import read_table

# The scopes, which say where a word is replaced.
ALWAYS = "always"  # wherever it stands: nothing else spells it
COMPOUND = "compound"  # as a word, or as a part of one between known nouns
WORD = "word"  # only as a whole word, with its particles
CUED = "cued"  # as a compound is, where the cues nearby allow; elsewhere it is flagged
FLAG = "flag"  # nowhere: its equivalents are only offered
NEVER = "never"  # nowhere, and nor is any word inside it
SCOPES = (ALWAYS, COMPOUND, WORD, CUED, FLAG, NEVER)


def _reason(pattern: str) -> Reason:
    return Reason("vocabulary", pattern.format("North"), pattern.format("South"))


_WORD = _reason("The {} uses another word for this")
FALSE_FRIEND = _reason("Left as written: this word means something else in the {}")
KINDS = {
    "word": _WORD,
    "adverb": _WORD,
    "predicate": _WORD,
    "phrase": _reason("The {} has another set phrase for this"),
    "loan": _reason("The {} writes this loanword otherwise"),
    "place": _reason("The {} has another name for this place"),
    "person": _reason("The {} spells this foreign name otherwise"),
    "unit": _reason("The {} writes this unit otherwise"),
    "false-friend": FALSE_FRIEND,
    "false-predicate": FALSE_FRIEND,
}
DOUBT = _reason("Left as written: the {} has another word for only some of its senses")
AGREEMENT = "A particle agrees with the word that was replaced before it"
GLOSSARY = Reason("glossary", "The glossary gives this word", "The glossary gives this word")
# These rank the entries. They are not measured.
CONFIDENCES = {"generated": 0.9, "curated": 0.99, CUED: 0.8, FLAG: 0.5}
_DISTINCT = 4  # syllables that chance does not spell


class Entry(NamedTuple):
    word: str
    equivalents: tuple[str, ...]  # only a flag has several
    kind: str
    scope: str
    confidence: float
    follower: re.Pattern[str] | None = None  # what must come after this form of a predicate
    row: tuple[str, str] | None = None  # that predicate's dictionary forms


@cache
def table_rows(to: Norm) -> dict[str, Entry]:
    """By word. A curated row beats a generated one."""
    return {
        word: Entry(word, tuple(equivalents.split(",")), kind, scope, CONFIDENCES.get(scope, CONFIDENCES[folder]))
        for folder in ("generated", "curated")
        for word, equivalents, kind, scope in read_table(f"{folder}/vocabulary_to_{to}")
    }


def glossary_rows(glossary: Mapping[str, str]) -> Iterator[Entry]:
    # A replacement that holds its own word (서울, 서울특별시) must not grow with each conversion.
    for word, replacement in ({replacement: replacement for replacement in glossary.values()} | dict(glossary)).items():
        scope = WORD if len(word) == 1 else COMPOUND if len(word) < _DISTINCT else ALWAYS
        yield Entry(word, (replacement,), "glossary", scope, 1.0)
        if _may_be_predicate(word) and _may_be_predicate(replacement) and len(word) > 2:
            yield Entry(word, (replacement,), "predicate", scope, 1.0)


def _may_be_predicate(word: str) -> bool:
    return word[-1] == "다" and is_hangul(word[-2:-1]) and word not in known_nouns()


def written_forms(rows: Iterable[Entry], to: Norm) -> list[Entry]:
    """The rows as text spells them: predicates inflected, and phrases with their spaces and then without."""
    entries = [entry for row in rows for entry in (_inflected(row, to) if row.kind.endswith("predicate") else (row,))]
    phrases = (entry for entry in entries if " " in entry.word and entry.word != entry.equivalents[0])
    return entries + [entry._replace(word=entry.word.replace(" ", "")) for entry in phrases]


def _inflected(row: Entry, to: Norm) -> Iterator[Entry]:
    word, equivalents, kind, scope, confidence, *_ = row
    for form, other_form, follower in paired_forms(word, word if scope == NEVER else equivalents[0], to):
        # A doubtful predicate offers dictionary forms.
        offered = equivalents if scope == FLAG else (other_form,)
        yield Entry(form, offered, kind, scope, confidence, follower, (word, equivalents[0]))
