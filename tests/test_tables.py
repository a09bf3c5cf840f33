"""The tables are edited by people, so their form is checked here and not at every start."""

import pytest

from hangul_rules import convert
from hangul_rules.engine.index import REACH
from hangul_rules.rules import LETTER_PATTERNS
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
