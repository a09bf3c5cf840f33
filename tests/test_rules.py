"""Each rule alone, in both directions, on the examples in `cases/`."""

import re
from pathlib import Path

import pytest

from hangul_rules import RULES, convert
from hangul_rules.rules.fixed_gaps import _by_first_character

CASES = Path(__file__).parent / "cases"
SHARED_CASES = Path(__file__).parents[2] / "shared" / "cases" / "convert.tsv"


def rows(path):
    return [line.split("\t") for line in path.read_text(encoding="utf-8").splitlines() if not line.startswith("#")]


KNOWN_FAILURES = {tuple(row) for row in rows(CASES / "known_failures.tsv")}


def examples():
    for rule in RULES:
        for row in rows(CASES / f"{rule}.tsv"):
            south, north = row[0], row[-1]
            for to, text, expected in (("nk", south, north), ("sk", north, south)):
                marks = [pytest.mark.xfail(reason="a known failure")] if (to, text) in KNOWN_FAILURES else []
                yield pytest.param(rule, to, text, expected, marks=marks)


@pytest.mark.parametrize(("rule", "to", "text", "expected"), list(examples()))
def test_example(rule, to, text, expected):
    assert convert(text, to, rules=[rule]) == expected


@pytest.mark.parametrize(
    ("south", "north"),
    [
        ("노동자들은 바닷가에서 여행을 할 수 있게 되었다.", "로동자들은 바다가에서 려행을 할수 있게 되였다."),
        ("일꾼들은 오랫동안 그 이유를 알고 있었다.", "일군들은 오래동안 그 리유를 알고있었다."),
        ("노잣돈이 모자랄까 걱정이었다.", "로자돈이 모자랄가 걱정이였다."),
        ("논란이 되었던 것이다.", "론난이 되였던것이다."),
    ],
)
def test_all_rules_together(south, north):
    assert convert(south, "nk") == north
    assert convert(north, "sk") == south


def test_mixed_text_goes_all_the_way():
    mixed = "로동자와 노동자는 할수 있고 갈 수 있게 되었다."
    assert convert(mixed, "nk") == "로동자와 로동자는 할수 있고 갈수 있게 되였다."
    assert convert(mixed, "sk") == "노동자와 노동자는 할 수 있고 갈 수 있게 되었다."


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("《개방》정책과 《시장경제》론자, 《세계화》론의 뿌리", "“개방” 정책과 “시장경제”론자, “세계화”론의 뿌리"),
        ("(1) 론의할 문제, 《기본법》론의를 하였다.", "(1) 논의할 문제, “기본법” 논의를 하였다."),
        ("《자유》이지만 《평등》이라는 말을 《해결》하였다.", "“자유”이지만 “평등”이라는 말을 “해결”하였다."),
    ],
)
def test_a_noun_stands_apart_from_a_quote_and_a_particle_does_not(text, expected):
    assert convert(text, "sk") == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("이른바《원조》를 받았다.", "이른바 “원조”를 받았다."),
        ("반《테로》", "반“테러”"),
        ("제2차7개년, 3월25일, 제4대, 주체100년", "제2차 7개년, 3월 25일, 제4대, 주체100년"),
    ],
)
def test_a_quotation_or_a_number_starts_a_word_going_south(text, expected):
    assert convert(text, "sk") == expected


@pytest.mark.parametrize(
    ("to", "text", "expected"),
    [
        ("sk", "빠른 장성을 보장하였다.", "빠른 성장을 보장하였다."),
        ("sk", "만리장성을 보았다.", "만리장성을 보았다."),
        ("sk", "로력과 설비가 있다.", "노동력과 설비가 있다."),
        ("sk", "류산과 염산을 섞는다.", "황산과 염산을 섞는다."),
        ("nk", "40억달러를 냈다.", "40억딸라를 냈다."),
    ],
)
def test_a_word_is_replaced_where_its_neighbours_tell_its_sense(to, text, expected):
    assert convert(text, to) == expected


@pytest.mark.parametrize(
    ("to", "text", "part"),
    [
        ("nk", "그는 참치 맛을 좋아하고 된장 맛 비법을 안다.", "치맛을"),
        ("nk", "강도짓을 하다", "강도짓을"),
        ("nk", "중세에서 근대로 이행하는 시기", "이행"),
        ("nk", "12월 8일 이상민 행정안전부 장관", "8일 리상민"),
        ("nk", "모두 300억 원 미만이며", "300억원미만"),
        ("nk", "감각 기관이 있다.", "감각기관"),
        ("nk", "그는 한동안 대표를 맡았다.", "한동안 대표"),
        ("nk", "50% 이상@a.kr", " 이상@"),
        ("sk", "고구려는 높은 장성을 쌓았다.", "장성"),
        ("sk", "이번 대회의 초대국은 중국이다.", " 초대국"),
        ("sk", "《푸에블로》호가 《인도》적지원을 받았다.", "”호가 “인도”적"),
        ("sk", "택시운전사와 현대보수주의자", "택시 운전사"),
        ("sk", "창립두돐을 맞았다.", "두 돌"),
        ("sk", "코로나19대응", "코로나19"),
        ("sk", "50%이상기록하였다.", "50% 이상"),
        ("sk", "지난두달동안", "두 달"),
        ("sk", "선출된지 3일만에", "선출된 지 3일 만에"),
        ("sk", "아직 안왔니?", "안 왔니"),
        ("nk", "티가 나진 않았다.", "나진"),
        ("sk", "그는 내 안해가 된것입니다.", "된 것입니다"),
        ("sk", "경제관리의 여러분야에", "여러 분야"),
        ("sk", "뿐만아니라 그 어느때보다도", "뿐만 아니라 그 어느 때보다도"),
        ("sk", "총 륙십여정을 받았다.", "육십여 정을"),
        ("sk", "우리다같이 가자.", "다 같이"),
        ("sk", "죽을번 했다.", "죽을 뻔했다"),
        ("sk", "누가 막을소냐.", "막을쏘냐"),
        ("sk", "그렇게 말 안해도 다 알아.", "안해도"),
        ("sk", "11m벌차기를 얻었다.", "벌차기"),
        ("nk", "문화체육관광부(장관 이철조)는", "리철조"),
        ("nk", "총리, 장관 임명에", "임명"),
        ("nk", "참여학교는 경찰 고위층의", "참여학교"),
        ("nk", "경찰 고위층의", "고위층"),
        ("nk", "스물한 살의 청년", "스물한살"),
        ("sk", "송진우로부터 좌에서 우로 쓴다.", "송진우로부터 좌에서 우로"),
        ("sk", "하늘우로 날아올랐다.", "위로"),
        ("sk", "그곳은 신의주시였다.", "시였다"),
        ("sk", "남아있을고장", "고장"),
        ("sk", "인천여대를 나왔다.", "여대를"),
    ],
)
def test_a_word_that_only_looks_like_a_listed_one(to, text, part):
    assert part in (converted := convert(text, to))
    assert convert(converted, to) == converted


def test_a_gap_after_a_sign_stays_in_an_address_or_a_kept_phrase():
    assert convert("http://a.kr/5m 이상", "nk") == "http://a.kr/5m 이상"
    assert convert("50%이상, 60%이상", "sk", keep=["50%이상"]) == "50%이상, 60% 이상"


@pytest.mark.parametrize("to", ["nk", "sk"])
def test_a_fixed_gap_is_skipped_only_where_it_cannot_match(to):
    text = "\n".join(path.read_text(encoding="utf-8") for path in CASES.glob("*.tsv"))
    found = [(first, match) for first, row in _by_first_character(to) for match in re.finditer(row[0], text)]
    assert found
    assert [match for first, match in found if not match[0].startswith(first)] == []


def test_an_auxiliary_is_closed_up_going_south():
    assert convert("비가 올듯 하다. 읽을만 한 책이다.", "sk") == "비가 올 듯하다. 읽을 만한 책이다."


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("기술을 받아 들이고", "기술을 받아들이고"),
        ("값이 떨어 졌다.", "값이 떨어졌다."),
        ("꽃이 피여 났다.", "꽃이 피어났다."),
    ],
)
def test_a_compound_verb_is_closed_up_going_south(text, expected):
    assert convert(text, "sk") == expected


@pytest.mark.parametrize(
    "text",
    [
        "이에 따라 오는 10일부터",
        "올해 들어 오는 5월까지",
        "차에서 내려 가게로 갔다.",
        "둘로 나누어 지었다.",
        "죽은 듯 한참을 누워 있었다.",
        "물 쓰듯 한다.",
    ],
)
def test_words_that_only_look_like_one_stay_apart(text):
    assert convert(text, "sk") == text


@pytest.mark.parametrize("text", ["뛰여올라섰다", "기여올라섰다", "뛰여들어왔다"])
def test_a_compound_verb_is_found_in_either_spelling(text):
    once = convert(text, "sk")
    assert convert(once, "sk") == once


@pytest.mark.skipif(not SHARED_CASES.exists(), reason="the worked examples are not beside this checkout")
def test_worked_examples():
    cases = rows(SHARED_CASES)[1:]
    wrong = [row for row in cases if convert(row[2], row[0], None if row[1] == "all" else [row[1]]) != row[3]]
    assert len(wrong) <= 0.02 * len(cases), wrong
