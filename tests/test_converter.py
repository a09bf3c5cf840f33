import dataclasses
import itertools
import pickle
import unicodedata
from concurrent.futures import ThreadPoolExecutor

import pytest

from hangul_rules import RULES, Converter, convert, explain
from hangul_rules.cuts import LONGEST_SENTENCE, PIECE

SOUTH, NORTH = "역사를 알 수 있게 되었다.", "력사를 알수 있게 되였다."


def nfd(text):
    return unicodedata.normalize("NFD", text)


def test_edits_name_their_rule_article_and_place():
    edits = explain(SOUTH, "nk").edits
    assert [(e.start, e.end, e.source, e.replacement, e.rule) for e in edits] == [
        (0, 2, "역사", "력사", "initial_sound"),
        (5, 6, " ", "", "spacing"),
        (11, 13, "되었", "되였", "endings"),
    ]
    assert [edit.reason.rpartition("(")[2] for edit in edits] == [
        "North: 맞춤법 제25항)",
        "North: 띄여쓰기규정 제5항)",
        "North: 맞춤법 제11항)",
    ]


@pytest.mark.parametrize(
    ("text", "article"),
    [
        ("녀자", "제10항"),
        ("량심", "제11항"),
        ("락원", "제12항"),
        ("할수 있다", "제42항"),
        ("소 두마리", "제43항"),
        ("읽고있다", "제47항"),
    ],
)
def test_the_southern_article_fits_the_change(text, article):
    (edit,) = explain(text, "sk").changes
    assert article in edit.reason


def test_a_word_with_two_changed_syllables_is_one_edit():
    assert [(edit.source, edit.replacement) for edit in explain("아내와 남편", "nk").changes] == [("아내", "안해")]


@pytest.mark.parametrize("text", ["어제 노동을 했다.", "오늘 역사를 배웠다."])
def test_a_word_for_the_day_is_not_joined_to_a_noun(text):
    assert convert(text, "nk", rules=["spacing"]) == text


def test_a_match_across_a_removed_space_changes_its_own_syllable():
    assert convert("우리는 안전 율 문제를 살폈다.", "nk") == "우리는 안전률문제를 살폈다."


def test_joining_words_does_not_invent_a_rare_one():
    assert "열매" in convert("우리는 경제 열매 문제를 살폈다.", "nk")


def test_a_doubtful_homograph_is_left_with_its_alternative():
    result = explain("그 로고를 보았다.", "sk", rules=["initial_sound"])
    assert result.text == "그 로고를 보았다."
    assert [(e.source, e.replacement, e.alternatives) for e in result.edits] == [("로고", "로고", ("노고",))]
    assert result.changes == []


@pytest.mark.parametrize(
    "text",
    [
        "",
        " \t\r\n\n",
        "https://example.org/노동/로동?q=역사",
        "www.노동.kr/역사",
        "example.org/노동/로동",
        "s3://노동/로동",
        "WWW.노동.KR/로동",
        "192.168.0.1/노동/로동",
        "localhost:80/노동/로동",
        "a.kr?q=노동&r=로동",
        "노동.com 로동.txt",
        "https://example.org/노동_(로동)_역사",
        r"\\server\노동\로동",
        "노동.로동@example.org",
        r"C:\노동\로동.txt",
        "😀 ㅋㅋ ㄴㅗ 勞動 \uf914 labor \ud800 \0",
    ],
)
@pytest.mark.parametrize("to", ["nk", "sk"])
def test_what_is_not_prose_passes_through(text, to):
    assert convert(text, to) == text


def test_prose_beside_an_address_is_converted():
    assert (
        convert("로동자는a@b.kr로 련락 (www.a.kr)로동", "sk", rules=["initial_sound"])
        == "노동자는a@b.kr로 연락 (www.a.kr)노동"
    )
    assert convert("노동 https://example.org/노동 노동/역사", "nk") == "로동 https://example.org/노동 로동/력사"


@pytest.mark.parametrize("gap", ["  ", "\t", "\xa0", "\u3000", "\n", "\r\n", " \n"])
def test_only_a_single_plain_space_is_removed(gap):
    assert convert(f"알{gap}수 있는 역사", "nk") == f"알{gap}수 있는 력사"


def test_decomposed_text_stays_decomposed():
    assert convert(nfd(SOUTH), "nk") == nfd(NORTH)
    assert convert(nfd(NORTH), "sk") == nfd(SOUTH)


@pytest.mark.parametrize("invisible", "\u200b\u200c\u200d\u2060\ufeff\xad")
def test_a_zero_width_character_is_read_past_and_kept(invisible):
    assert convert(f"역{invisible}사를 알 수 있다", "nk") == f"력{invisible}사를 알수 있다"
    assert convert(f"참{invisible}여성", "nk") == f"참{invisible}여성"


@pytest.mark.parametrize("dot", "ㆍ·・")
def test_a_list_dot_separates_words(dot):
    assert convert(dot.join(["노동", "역사", "이론"]), "nk") == dot.join(["로동", "력사", "리론"])


def test_keep_holds_under_particles_and_inside_compounds():
    assert (
        convert("로동신문은 오늘 로동신문에서 로동을", "sk", keep=["로동신문"]) == "로동신문은 오늘 로동신문에서 노동을"
    )
    assert convert("노동 신문의 역사", "nk", keep=["노동 신문"]) == "노동 신문의 력사"


def test_keep_matches_either_normal_form():
    assert convert(nfd("로동을"), "sk", keep=["로동"]) == nfd("로동을")
    assert convert("로동을", "sk", keep=[nfd("로동")]) == "로동을"


def test_one_string_is_one_rule_or_word():
    assert convert("역사와 노동", "nk", rules="initial_sound", keep="노동") == "력사와 노동"


def test_no_rules_return_the_input():
    assert convert(SOUTH, "nk", rules=()) == SOUTH


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"text": "가", "to": "north"}, ValueError, "'nk'.*'sk'"),
        ({"text": "가", "to": None}, ValueError, "'nk'.*'sk'"),
        ({"text": "가", "to": "nk", "rules": ["spaces"]}, ValueError, ", ".join(RULES)),
        ({"text": "가", "to": "nk", "keep": [1]}, TypeError, "keep must hold strings"),
        ({"text": b"x", "to": "nk"}, TypeError, "decode it first"),
        ({"text": None, "to": "nk"}, TypeError, "must be a str"),
    ],
)
def test_bad_arguments(arguments, error, message):
    with pytest.raises(error, match=message):
        convert(**arguments)


def test_a_converter_is_an_immutable_picklable_value():
    converter = Converter("nk", rules=["spacing", "endings"], keep=["노동"])
    converter.convert(SOUTH)
    with pytest.raises(dataclasses.FrozenInstanceError):
        converter.to = "sk"
    copy = pickle.loads(pickle.dumps(converter))
    assert {copy} == {converter}
    assert copy.convert(SOUTH) == "역사를 알수 있게 되였다."


def test_threads_share_a_converter():
    converter = Converter("nk")
    texts = [f"{number}. {SOUTH}" * (number % 7) for number in range(200)]
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(converter.convert, texts)) == [text.replace(SOUTH, NORTH) for text in texts]


def test_convert_many_is_lazy():
    assert list(itertools.islice(Converter("nk").convert_many(itertools.repeat(SOUTH)), 2)) == [NORTH, NORTH]


def test_convert_many_refuses_one_string():
    with pytest.raises(TypeError, match="use convert"):
        Converter("nk").convert_many(SOUTH)


@pytest.mark.parametrize("separator", ["\n", " "])
def test_long_text_converts_as_its_sentences_do(separator):
    count = 5 * PIECE // len(SOUTH)
    text = separator.join([SOUTH] * count)
    result = explain(text, "nk")
    assert convert(text, "nk") == result.text == separator.join([NORTH] * count)
    assert all(text[edit.start : edit.end] == edit.source for edit in result.edits)


@pytest.mark.parametrize("unit", ["일", "년", "리", "만 ", "노동 "])
@pytest.mark.parametrize("to", ["nk", "sk"])
def test_a_run_of_one_word_comes_to_rest_and_spares_its_neighbours(unit, to):
    expected = NORTH if to == "nk" else SOUTH
    once = convert(f"{SOUTH}\n{unit * 300}\n{NORTH}", to)
    assert once.split("\n")[::2] == [expected, expected]
    assert convert(once, to) == once


def test_a_sentence_past_the_limit_is_cut_between_words():
    count = LONGEST_SENTENCE // 2
    assert convert("역사를 " * count, "nk") == "력사를 " * count


def test_a_particle_at_a_line_end_starts_no_word():
    assert convert("마쟈르로\n고와", "sk") == convert("헝가리로\n고와", "sk") == "헝가리로\n고와"
