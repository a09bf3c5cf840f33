import pickle
import unicodedata

import pytest

from hangul_rules import Converter, convert, explain, spellings
from hangul_rules.rules.conjugation import infinitives


@pytest.mark.parametrize(
    ("north", "south"),
    [
        ("그릇이 마사졌다.", "그릇이 부서졌다."),
        ("마사진 그릇", "부서진 그릇"),
        ("강을 건느고있다.", "강을 건너고 있다."),
        ("조국을 빛내이자.", "조국을 빛내자."),
        ("고르로운 발전", "고른 발전"),
        ("값눅은 제품", "값싼 제품"),
        ("실태를 료해하여야 한다.", "실태를 파악하여야 한다."),
        ("글을 배워주었다.", "글을 가르쳐 주었다."),
        ("책상우에 놓았다.", "책상 위에 놓았다."),
        ("360페지를 보라.", "360페이지를 보라."),
        ("제도를 페지한다.", "제도를 폐지한다."),
        ("50프로가 늘었다.", "50퍼센트가 늘었다."),
        ("우승은 도이췰란드다.", "우승은 독일이다."),
        ("도이췰란드예요.", "독일이에요."),
        ("도이췰란드여서 좋다.", "독일이어서 좋다."),
        ("《도이췰란드》가 이겼다.", "“독일”이 이겼다."),
        ("도이췰란드겠지. 도이췰란드잖아.", "독일이겠지. 독일이잖아."),
        ("로보트란것은", "로봇이란 것은"),
        ("인차 오겠다.", "곧 오겠다."),
    ],
)
def test_going_south(north, south):
    assert convert(north, "sk") == south


@pytest.mark.parametrize(
    ("stem", "south", "north"),
    [("듣", "들어", "들어"), ("잡", "잡아", "잡아"), ("짓", "지어", "지어"), ("괴롭", "괴로워", "괴로와"),
     ("따르", "따라", "따라"), ("바쁘", "바빠", "바빠"), ("뛰", "뛰어", "뛰여"), ("돌보", "돌봐", "돌봐"),
     ("빨갛", "빨개", "빨개"), ("그렇", "그래", "그래"), ("좋", "좋아", "좋아")],
)  # fmt: skip
def test_infinitives(stem, south, north):
    assert (infinitives(stem, "sk")[0], infinitives(stem, "nk")[0]) == (south, north)


def test_a_replaced_word_is_not_respelt():
    assert convert("밀라노와 나폴리에 대한 권리", "nk") == "밀라노와 나뽈리에 대한 권리"


def test_a_replacement_and_its_particle_are_one_edit_of_the_input():
    edits = explain("로동자와 도이췰란드가 할수 있다.", "sk").changes
    assert [(e.start, e.end, e.replacement, e.rule) for e in edits] == [
        (0, 2, "노동", "initial_sound"),
        (5, 11, "독일이", "vocabulary"),
        (13, 13, " ", "spacing"),
    ]


@pytest.mark.parametrize(
    ("text", "to", "word", "alternative"),
    [
        ("낙지를 잡았다.", "sk", "낙지", "오징어"),
        ("오징어를 잡았다.", "nk", "오징어", "낙지"),
        ("동무가 왔다.", "sk", "동무", "친구"),
        ("나는 일없다.", "sk", "일없다", "괜찮다"),
        ("가게의 상호를 바꾸었다.", "nk", "상호", "호상"),
    ],
)
def test_doubtful_words_stay_and_are_flagged(text, to, word, alternative):
    (edit,) = (edit for edit in explain(text, to).edits if edit.rule == "vocabulary")
    assert edit.source == edit.replacement == word
    assert alternative in edit.alternatives


def test_a_flag_outlives_respelling():
    (edit,) = explain("로력", "sk").edits
    assert (edit.replacement, edit.alternatives) == ("노력", ("노동력",))


def test_annotating_keeps_the_word_and_its_particle():
    annotated = "곽밥(도시락)을 들고 도이췰란드(독일)가 있는 쪽으로 강을 건느고(건너고) 노동했다."
    assert convert("곽밥을 들고 도이췰란드가 있는 쪽으로 강을 건느고 로동했다.", "sk", annotate=True) == annotated
    assert convert(annotated, "sk", annotate=True) == annotated


def test_a_kept_word_is_not_replaced():
    assert convert("곽밥은 남새와", "sk", keep=["곽밥"]) == "곽밥은 채소와"


def test_decomposed_words_are_replaced_and_stay_decomposed():
    source, expected = (unicodedata.normalize("NFD", text) for text in ("도이췰란드가 곽밥을", "독일이 도시락을"))
    assert convert(source, "sk") == expected


@pytest.mark.parametrize(
    ("text", "to", "expected"),
    [
        ("리설주녀사는 리용자를 만났다.", "sk", "리설주 여사는 이용자를 만났다."),
        ("리용호와 최룡해, 로두철이 리유를 말했다.", "sk", "리용호와 최룡해, 로두철이 이유를 말했다."),
        ("리설주가 리설주의 리상주의를", "sk", "리설주가 리설주의 이상주의를"),
        ("로씨야 대통령과 로동당 비서", "sk", "러시아 대통령과 노동당 비서"),
        ("배우 이영애와 이명박 정부, 이명박 대통령", "nk", "배우 이영애와 이명박 정부, 이명박대통령"),
        ("이승만은 노동을", "nk", "이승만은 로동을"),
        ("리동무는 로동자이다.", "sk", "리동무는 노동자이다."),
        ("노무현과 이순신, 윤석열은 역사를 이용한다.", "nk", "노무현과 이순신, 윤석열은 력사를 리용한다."),
    ],
)
def test_names_stay_on_request(text, to, expected):
    assert convert(text, to, keep_names=True) == expected


def test_names_are_converted_by_default():
    assert convert("리설주 동지", "sk") == "이설주 동지"


def test_every_option_survives_pickling():
    converter = Converter("sk", glossary={"동무": "벗"}, keep_names=True, annotate=True)
    assert pickle.loads(pickle.dumps(converter)).convert("리설주 동무") == "리설주 동무(벗)"


@pytest.mark.parametrize(
    ("term", "others"),
    [
        ("로동", ["노동"]),
        ("러시아", ["로씨야"]),
        ("강냉이", ["옥수수"]),
        ("컴퓨터 이용", ["콤퓨터리용", "컴퓨터 리용"]),
        ("주택", ["살림집"]),
        ("파리", ["빠리"]),
    ],
)
def test_spellings_start_with_the_term(term, others):
    found = spellings(term)
    assert found[0] == term
    assert set(others) <= set(found)
    assert len(set(found)) == len(found)


@pytest.mark.parametrize("term", ["동무", "사람", "labor", ""])
def test_a_shared_word_has_one_spelling(term):
    assert spellings(term) == [term]


@pytest.mark.parametrize(
    ("to", "text", "expected"),
    [
        ("sk", "투쟁을 힘있게 벌렸다.", "투쟁을 힘 있게 벌였다."),
        ("sk", "운동을 하며 팔을 벌렸다.", "운동을 하며 팔을 벌렸다."),
        ("sk", "자루를 벌리고", "자루를 벌리고"),
        ("sk", "생산을 늘여야 한다.", "생산을 늘려야 한다."),
        ("sk", "고무줄을 늘였다.", "고무줄을 늘였다."),
        ("sk", "튼튼한 토대우에서 땅우를 본다.", "튼튼한 토대 위에서 땅 위를 본다."),
        ("nk", "대형 화물 트럭이", "대형화물자동차가"),
        ("nk", "｢민법｣에 따라", "《민법》에 따라"),
    ],
)
def test_a_word_goes_by_its_neighbours(to, text, expected):
    assert convert(text, to) == expected


def test_a_flagged_word_that_is_partly_decomposed_stays_so():
    text = "일없는\u110a\u1161"
    assert explain(text, "nk").text == text
