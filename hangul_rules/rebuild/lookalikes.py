"""Finds words in which a pattern matches by chance, and shields them with `never` rows."""

from collections import Counter
from collections.abc import Iterator, Mapping

from hangul_rules.engine.cells import Cells
from hangul_rules.engine.index import REACH
from hangul_rules.rebuild.word_tables import NONE, Row, full_index, write_table
from hangul_rules.rebuild.words import ESTABLISHED, Speller
from hangul_rules.rules import LETTER_PATTERNS, endings, initial_sound, saisiot, spelling
from hangul_rules.rules.endings import STEM_ENDS
from hangul_rules.rules.pattern import Norm, Standing
from hangul_rules.syllables import is_hangul, split
from hangul_rules.tables import read_table

_REASON_KEYS = {
    reason: key for rule in (initial_sound, saisiot, endings, spelling) for key, reason in rule.REASONS.items()
}


def shield(staying: Mapping[Norm, list[str]]) -> None:
    found = [found for to, words in staying.items() for found in _shields(to, words)]
    for name in LETTER_PATTERNS:
        rows = {(fields[0], fields[1]): Row(*fields) for fields in read_table(f"generated/{name}")}
        for rule, row in found:
            if rule == name:
                old = rows.get(row[:2], row)
                rows[row[:2]] = old._replace(to_nk=row.to_nk) if row.to_nk != NONE else old._replace(to_sk=row.to_sk)
        write_table(name, rows.values())


def words_that_stay(speller: Speller, counts: Counter[str], to: Norm) -> list[str]:
    lexicon = speller.lexicon
    known = {word for word in lexicon.nouns if counts[word] >= 3 or speller.is_established(word, 3 * ESTABLISHED)}
    # Foreign names and loans, but not the Korean names among them, whose surnames do change.
    known |= {word for word, count in counts.items() if count >= 15 and len(word) > 3}
    same = {
        word
        for word in known
        if is_hangul(word) and speller.initial_sounds(word) == word == speller.without_saisiot(word)
    }
    # Two syllables are too easily the start of a name or a compound (이영, 경로), except for loans in ㄹ.
    words = {
        word for word in same if len(word) > 2 or (to == "sk" and len(word) == 2 and split(word[0]).initial == "ㄹ")
    }
    if to == "nk":
        # The dictionaries give no hanja for some compounds of a word that does change: 노천카페.
        words -= {
            word
            for word in words
            if speller.initial_sounds(word[:2]) != word[:2] and speller.is_established(word[2:]) and len(word) > 3
        }
        words = {word for word in words if all(split(syllable).final != "ㅅ" for syllable in word)}
    else:
        verbs = {row["headword"][:-1] for row in lexicon.predicates}
        nouns = (word for word in same if len(word) > 1 and word[-1] in STEM_ENDS and word in lexicon.nouns)
        # 종이였다 may also be 종 and the copula.
        words |= {
            word + "였"
            for word in nouns
            if word not in verbs and not (word[-1] == "이" and _is_closed_noun(word[:-1], known))
        }
    return sorted(words)


def foreign_words(to: Norm) -> list[str]:
    """What the vocabulary writes must not then be respelt: 나뽈리 does not start with the surname 나."""
    rows = read_table(f"curated/vocabulary_to_{to}")
    words = (word for _, word, kind, _ in rows if kind in ("loan", "place", "person"))
    return [word for word in words if is_hangul(word) and len(word) > 1]


def _is_closed_noun(word: str, nouns: set[str]) -> bool:
    return word in nouns and bool(split(word[-1]).final)


def _shields(to: Norm, words: list[str]) -> Iterator[tuple[str, Row]]:
    index = full_index(to)
    trusted = (Standing.ALWAYS, Standing.SURE, Standing.COMMON, Standing.HOMOGRAPH)
    beginnings = {source[:end] for source, _, standing, _ in index.patterns if standing in trusted for end in range(9)}
    text = "\n".join(words) + "\n"
    cells = Cells.of(text)
    for site, number, _ in zip(*index.find(cells), strict=True):
        offset = int(cells.offsets[site])
        start, end = max(text.rfind("\n", 0, offset) + 1, offset - REACH), text.find("\n", offset)
        source, replacement, standing, reason = index.patterns[number]
        word, lead = text[start : min(end, offset + 1 + REACH)], index.leads[number]
        # The words were checked for these two rules only, so the others shield nothing but a noun before 였.
        checked = reason.rule in ("initial_sound", "saisiot") or (
            reason.rule == "endings" and word[offset - start :] == "였"
        )
        if checked and word not in beginnings and standing != Standing.ALWAYS:
            other = word[: offset - start] + replacement[lead] + word[offset - start + 1 :]
            never, key = Standing.NEVER, _REASON_KEYS[reason]
            yield reason.rule, Row(word, other, never, NONE, key) if to == "nk" else Row(other, word, NONE, never, key)
