"""The list of simple nouns, by which a compound is cut, and that of well-known personal names."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby

from hangul_rules import Converter
from hangul_rules.rebuild.analysis import Analysis
from hangul_rules.rebuild.lexicon import GENERAL, OBSCURE, Lexicon
from hangul_rules.rebuild.word_tables import write_rows
from hangul_rules.rules import LETTER_PATTERNS
from hangul_rules.rules.names import SURNAMES
from hangul_rules.rules.nouns import LONGEST, PREFIXES, SUFFIXES
from hangul_rules.rules.particles import TAIL
from hangul_rules.syllables import is_hangul

_LISTED, _UNLISTED = 3, 15  # how often a noun must occur, if a dictionary has it and if none does


def write_nouns(lexicon: Lexicon, analyses: Iterable[Analysis]) -> None:
    counts: Counter[str] = Counter()
    proper: Counter[str] = Counter()
    for analysis in analyses:
        for start, end, tag in analysis.morphemes:
            if tag in ("NNG", "NNP") and 1 < end - start <= LONGEST:
                counts[noun := analysis.text[start:end]] += 1
                proper[noun] += tag == "NNP"
    things = {row["word"] for row in lexicon.rows("compounds") if row["pos"][:2] == "NN"}  # it lists no people
    people = {word for word in counts.keys() - things if _looks_like_a_name(word) and 2 * proper[word] > counts[word]}
    places = {row["headword"] for row in lexicon.rows("south-words") if row["subclass"].endswith(("地名", "国名"))}
    everyday = {row["headword"] for row in lexicon.rows("learners-dictionary") if row["level"].endswith("급")}
    listed = (lexicon.nouns | places) - people
    # Personal names stay out, since being no noun is how they are told.
    nouns = everyday & listed | {
        noun
        for noun, count in counts.items()
        if count >= (_LISTED if noun in listed else _UNLISTED)
        if noun in listed or noun in things or (len(noun) > 2 and noun not in people)
    }
    nouns = {noun for noun in nouns if is_hangul(noun) and 1 < len(noun) <= LONGEST}
    names = {name for name in people if counts[name] >= _UNLISTED}
    simple = set()
    for noun, northern in zip(nouns, Converter("nk", rules=LETTER_PATTERNS).convert_many(nouns), strict=True):
        senses = lexicon.senses.get(noun, Counter[str]())
        spellings = {noun, northern, *(spelling for spelling in senses if senses[spelling] >= GENERAL / OBSCURE)}
        # A compound stays if it could be taken for a name that its bearer spells: 로동당, 리상주의.
        is_like_a_name = len(spellings) > 1 and _looks_like_a_name(noun[:3]) and noun[3:] in ("", "의")
        if is_like_a_name or not any(_readings_as_compound(noun, nouns, noun in listed)):
            simple |= spellings
    for table, words, what in (("nouns", simple, "simple nouns, in both spellings,"), ("names", names, "names")):
        rows = ((" ".join(group),) for _, group in groupby(sorted(words), lambda word: word[0]))
        write_rows(table, f"the {what} that start with one syllable", rows)


def _looks_like_a_name(noun: str) -> bool:
    return len(noun) == 3 and noun[0] in SURNAMES


def _readings_as_compound(noun: str, nouns: set[str], is_listed: bool) -> Iterator[bool]:
    yield noun[0] in PREFIXES and len(noun) > 3 and noun[1:] in nouns
    for cut in range(2, len(noun)):
        head, rest = noun[:cut], noun[cut:]
        # The analyser sometimes takes a particle for the end of an unknown noun.
        yield head in nouns and (rest in nouns or rest in set(SUFFIXES) or (not is_listed and bool(TAIL.match(rest))))
