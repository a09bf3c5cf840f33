from hypothesis import given
from hypothesis import strategies as st

from hangul_rules.finder import Finder

# 가 and ¬ are each other's bytes swapped, so they match in the middle of a character.
LETTERS = "가¬ 😀𠀀"


@given(st.lists(st.text(LETTERS, min_size=1, max_size=3), unique=True), st.text(f"{LETTERS}\ud800"))
def test_it_finds_what_startswith_does(strings, text):
    expected = [
        (number, start, start + len(string))
        for number, string in enumerate(strings)
        for start in range(len(text))
        if text.startswith(string, start)
    ]
    assert sorted(Finder(strings).find(text)) == expected
