import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hangul_rules.corpus.sentences import sentence_spans, split_sentences, unwrapped


@pytest.mark.parametrize(
    "marked",
    [
        "비가 온다.| 간다?| 가자!",
        "비가 온다．|바람도 분다．",
        "《가자.》| 그는 일어섰다.",
        "《가자.》 하고 그가 말했다.| 나도 갔다.",
        '"가자."라고 했다.| "그래."| 나도 갔다.',
        "3.5톤을 1. 2. 3. 차례로 날랐다.",
        "가. 첫째 조항이다.",
        "보고서.txt를 열었다.",
        "정말인가?!| 그렇다...| 고기를 잡자.",
        "《가자》.| 성장률은 25%.| 하고 싶은 말이다.",
        "제목|\r\n본문이다.",
        "끝났다 .| 고향에 간다.",
    ],
)
def test_sentence_ends(marked):
    assert split_sentences(marked.replace("|", "")) == [part.strip() for part in marked.split("|")]


@settings(derandomize=True, max_examples=300)
@given(st.text('가다하고 .?!《》"\n\r1a'))
def test_only_space_lies_between_sentences(text):
    assert "".join("".join(text[start:end] for start, end in sentence_spans(text)).split()) == "".join(text.split())


def test_lines_broken_at_a_margin_are_joined():
    paragraph = "우리 마을의 근로자들은 아침 일찍 일어나 강가에 있는 공장으로 걸어서 일하러 나갔다. " * 6
    wrapped = f"{'-' * 70}.\n제목\n{textwrap.fill(paragraph, 21)}\n끝말이다."
    assert split_sentences(unwrapped(wrapped)) == ["-" * 70 + ".", "제목", *split_sentences(paragraph), "끝말이다."]


def test_lines_that_merely_lack_stops_stay_apart():
    lines = "산에 들에 진달래가 붉게 피여나는 우리 마을\n" * 4
    assert unwrapped(lines) == lines
