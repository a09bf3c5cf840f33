import json
import unicodedata
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hangul_rules.cli import main
from hangul_rules.lm.sentiment import decided, sentiments
from hangul_rules.lm.trend import by_period
from hangul_rules.tables import read_table

GOOD, BAD, PLAIN = (
    "우리는 참으로 자랑찬 승리를 이룩하였다.",
    "가물로 농사가 큰 피해를 입었다.",
    "회의는 오후 3시에 한다.",
)


def run(capsysbinary, *arguments):
    assert main(["sentiment", *map(str, arguments)]) == 0
    return [line.split("\t") for line in capsysbinary.readouterr().out.decode().splitlines()]


@pytest.mark.parametrize(
    ("sentence", "label"),
    [
        (GOOD, "positive"),
        ("새해를 맞는 동무들을 열렬히 축하합니다.", "positive"),
        (BAD, "negative"),
        (unicodedata.normalize("NFD", BAD), "negative"),
        ("사람들은 굶주림과 고통에 시달렸다.", "negative"),
        ("아무런 성과도 없었다.", "negative"),
        ("전혀 기쁘지 않다.", "negative"),
        ("성과를 거둘수 없었다.", "negative"),
        ("성과가 전혀 없다.", "negative"),
        ("우리는 결코 승리할수 없다.", "negative"),
        ("조금도 자랑스럽지 않다.", "negative"),
        (PLAIN, "unsure"),
        ("대표단이 어제 도착하였다.", "unsure"),
        ("Hello, world.", "unsure"),
        ("", "unsure"),
    ],
)
def test_clear_sentences(sentence, label):
    assert next(sentiments([sentence])).label == label


@pytest.mark.parametrize(
    ("chances", "expected"),
    [
        ([0.1, 0.6, 0.3], ("positive", 0.6)),
        ([0.25, 0.05, 0.7], ("unsure", 0.75)),
        ([0.5, 0.4, 0.1], ("unsure", 0.5)),
        ([0.9, 0.1], ("negative", 0.9)),
        ([0.5, 0.5], ("unsure", 0.5)),
    ],
)
def test_a_mixed_or_plain_sentence_is_unsure(chances, expected):
    assert decided(chances) == expected


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.lists(st.text("승리피해없다 않지.a\n"), max_size=5))
def test_a_sentence_is_judged_alone(texts):
    together = list(sentiments(texts))
    assert together == [next(sentiments([text])) for text in texts]
    assert all(0 <= found.confidence <= 1 for found in together)


def test_the_labels_are_balanced_and_distinct():
    rows = read_table("sentiment-labels")
    counts = Counter(label for _, _, label in rows)
    assert counts["positive"] == counts["negative"] >= 500
    rows += read_table("sentiment-surplus")
    assert len({(year, position) for year, position, _ in rows}) == len(rows)


def test_the_command_labels_each_sentence(tmp_path, capsysbinary):
    (path := tmp_path / "2024.4.1 기사.txt").write_text(f"{GOOD} {BAD}\r\n\r\n={PLAIN}", "utf-8-sig")
    header, *rows = run(capsysbinary, path)
    assert header == ["label", "confidence", "sentence", "document", "date"]
    assert [(row[0], row[2], row[4]) for row in rows] == [
        (*pair, "2024-04-01") for pair in [("positive", GOOD), ("negative", BAD), ("unsure", f" ={PLAIN}")]
    ]


def test_the_trend_of_records_and_its_plot(tmp_path, capsysbinary):
    records = [
        {"date": "2024-05-01", "data": f"{GOOD}\n{PLAIN}"},
        {"date": "2023-04-02T09:00", "data": BAD},
        {"date": "2024-05-09", "text": GOOD},
    ]
    (path := tmp_path / "a.jsonl").write_text("\r\n".join(map(json.dumps, records)), "utf-8-sig")
    rows = run(capsysbinary, path, "--by", "month", "--plot", tmp_path / "trend.png")
    assert rows[1:] == [["2023-04", "0", "1", "0"], ["2024-05", "2", "0", "1"]]
    assert (tmp_path / "trend.png").read_bytes().startswith(b"\x89PNG")


def test_the_period_suits_the_dates():
    def periods(*dates):
        return list(by_period(dict.fromkeys(dates, Counter(["unsure"]))))

    assert periods("2024-01-02", "2023") == ["2023", "2024"]
    assert periods("2024-01-02", "2024-01-01") == ["2024-01-01", "2024-01-02"]
    assert len(periods(*(f"2024-{month:02}-{day:02}" for month in range(1, 13) for day in range(1, 20)))) == 12


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('{"data": "가."}', "has no date"),
        ('{"date": "4/1/2024", "data": "가."}', "has no date"),
        ('{"year": 2024, "data": "가."}\n{"year": 2', "line 2: not JSON"),
        ('{"year": 2024, "body": "가."}', "line 1: a record needs its text"),
        ('{"format": 2, "data": "가."}', "upgrade"),
        ("[" * 100_000, "line 1"),
        ('{"year": 2024, "data": "\\ud800"}', "line 1: its text has half"),
        ("", "no sentences"),
    ],
    ids=range(8),
)
def test_bad_records_are_explained(tmp_path, capsys, content, message):
    (tmp_path / "a.jsonl").write_text(content, "utf-8")
    assert main(["sentiment", "--trend", str(tmp_path / "a.jsonl")]) == 1
    assert message in capsys.readouterr().err


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.html", "<p>{}</p><p>{}</p>".format(GOOD.replace(" ", "\n", 1), BAD)),
        ("a.md", "{}\n\n{}".format(GOOD.replace(" ", "\n", 1), BAD)),
        ("a.jsonl", "\r".join(json.dumps({"data": text}) for text in (GOOD, BAD))),
        ("records", json.dumps({"data": f"{GOOD} {BAD}"})),
    ],
)
def test_sentences_are_read_out_of_their_format(tmp_path, capsysbinary, name, content):
    (tmp_path / name).write_text(content, "utf-8")
    assert [row[2] for row in run(capsysbinary, tmp_path / name)[1:]] == [GOOD, BAD]
