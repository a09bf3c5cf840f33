import pytest

from hangul_rules.benchmark.edits import (
    LETTER_RULES,
    SPACE_RULES,
    Score,
    changes,
    rule_of,
    tally_sentences,
    tally_stretches,
)
from hangul_rules.corpus.parallel import Pair


@pytest.mark.parametrize(
    ("swap", "rule"),
    [
        ("노로", "initial_sound"),
        ("여녀", "initial_sound"),
        ("잇리", "initial_sound"),
        ("촛초", "saisiot"),
        ("어여", "endings"),
        ("폐페", "spelling"),
        ("아안", "spelling"),
        (".,", "spelling"),
    ],
)
def test_a_swap_is_named_by_its_form_either_way(swap, rule):
    assert rule_of(*swap) == rule_of(*reversed(swap)) == rule


def test_changes_are_placed_in_the_source():
    assert changes("새 역사를 알수", "새력사를 알 수") == {
        (2, "spacing", ""),
        (2, "initial_sound", "력"),
        (7, "spacing", " "),
    }


def test_the_width_of_a_gap_is_no_change():
    assert changes(" 가는  길", "가는 길 ") == set()


def test_a_letter_dropped_by_a_typo_does_not_shift_the_rest():
    assert changes("우리들의 오랜 역사", "우리의 오랜 력사") == {(8, "initial_sound", "력")}


def test_scores():
    score = Score(right=3, made=4, wanted=6)
    assert (score.precision, score.recall, score.f1) == (0.75, 0.5, 0.6)
    assert Score(0, 0, 0).f1 == 0


def test_sentences_count_right_wrong_and_missed_edits():
    tally = tally_sentences(
        [Pair("라면과 력사를 알수 있다", "라면과 역사를 알 수 있다")], ["나면과 역사를 알수있다"], "sk"
    )
    assert tally.score(LETTER_RULES) == Score(right=1, made=2, wanted=1)
    assert tally.score(SPACE_RULES) == Score(right=0, made=1, wanted=1)


def test_edits_outside_a_stretch_and_at_its_ends_are_not_scored():
    pair = Pair("누구든 력사를 알수 있으면 좋겠다", "노인도 역사를 알 수 있으면 한다")
    tally = tally_stretches([pair], ["로인도력사를 알수 있으면한다"], "nk")
    assert tally.score(LETTER_RULES) == tally.score(SPACE_RULES) == Score(1, 1, 1)
