"""The tables are edited by people, so their form is checked here and not at every start."""

import re

import pytest

from hangul_rules import Converter, convert
from hangul_rules.engine.index import REACH
from hangul_rules.rules import LETTER_PATTERNS, vocabulary
from hangul_rules.rules.homographs import homographs
from hangul_rules.rules.pattern import NORMS, Standing
from hangul_rules.syllables import is_hangul
from hangul_rules.tables import DATA, read_table

TABLES = sorted(f"{path.parent.name}/{path.stem}" for path in DATA.glob("*/*.tsv"))


@pytest.mark.parametrize("name", TABLES)
def test_rows_are_sorted_distinct_and_complete(name):
    rows = read_table(name)
    assert rows == sorted(rows)
    assert len({tuple(row) for row in rows}) == len(rows)
    assert len({len(row) for row in rows}) == 1


@pytest.mark.parametrize("to", NORMS)
@pytest.mark.parametrize("rule", LETTER_PATTERNS)
def test_patterns_fit_the_index(rule, to):
    for source, replacement, standing, _ in LETTER_PATTERNS[rule](to):
        assert is_hangul(source + replacement)
        assert standing in set(Standing)
        site = [old != new for old, new in zip(source, replacement, strict=True)].index(True)
        assert max(site, len(source) - 1 - site) <= REACH, source


@pytest.mark.parametrize("to", NORMS)
def test_every_homograph_has_a_pattern(to):
    patterns = {pattern[:2] for patterns in LETTER_PATTERNS.values() for pattern in patterns(to)}
    assert set(homographs(to)) - patterns == set()


@pytest.mark.parametrize("rule", LETTER_PATTERNS)
def test_curated_words_that_are_sure_convert(rule):
    for south, north, to_nk, to_sk, _ in read_table(f"curated/{rule}"):
        for to, word, expected, standing in (("nk", south, north, to_nk), ("sk", north, south, to_sk)):
            if standing in (Standing.SURE, Standing.ALWAYS):
                assert convert(word, to, rules=[rule]) == expected


@pytest.mark.parametrize("folder", ["curated", "generated"])
@pytest.mark.parametrize("to", NORMS)
def test_vocabulary_rows_are_well_formed(folder, to):
    rows = read_table(f"{folder}/vocabulary_to_{to}")
    assert len({row[0] for row in rows}) == len(rows)
    for word, equivalents, kind, scope in rows:
        assert kind in vocabulary.KINDS
        assert scope in vocabulary.SCOPES
        assert re.fullmatch("[가-힣]+(?:[ -][가-힣]+)*", word)
        assert (equivalents == "-") == (scope == "never"), word
        assert word not in equivalents.split(",")
        assert scope == "flag" or "," not in equivalents, word
        assert scope == "flag" or not kind.startswith("false-"), word
        assert not kind.endswith("predicate") or all(w.endswith("다") for w in (word, *equivalents.split(","))), word
        assert len(word) > 1 or scope in ("flag", "word", "cued"), word
        assert len(word) > 2 or scope != "always", word


@pytest.mark.parametrize("to", NORMS)
def test_every_entry_fires_and_its_replacement_stays(to):
    replaced = (row for row in vocabulary.table_rows(to).values() if row.scope in ("always", "compound", "word"))
    rows = [row for row in replaced if row.kind != "unit" and row.word != "마사지다"]  # its stem spells a noun
    replacements = [row.equivalents[0] for row in rows]
    outputs = Converter(to, rules=["vocabulary"]).convert_many(row.word for row in rows)
    assert [(row.word, out) for row, out in zip(rows, outputs, strict=True) if out != row.equivalents[0]] == []
    again = Converter(to, rules=[*LETTER_PATTERNS, "vocabulary"]).convert_many(replacements)
    assert [pair for pair in zip(replacements, again, strict=True) if pair[0] != pair[1]] == []


@pytest.mark.parametrize("to", NORMS)
def test_cued_words_and_their_cues_go_together(to):
    cued = {(row.word, row.equivalents[0]) for row in vocabulary.table_rows(to).values() if row.scope == "cued"}
    assert cued == set(homographs(to, "vocabulary_cues"))


@pytest.mark.parametrize("to", NORMS)
def test_no_political_name_is_in_the_vocabulary(to):
    political = re.compile("북한|남한|남조선|북조선|대한민국|조선민주|괴뢰|^미제|한반도|조선반도|^한국|수령")
    rows = vocabulary.table_rows(to).values()
    assert [row.word for row in rows if any(map(political.search, (row.word, *row.equivalents)))] == []
