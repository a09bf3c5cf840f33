"""The benchmark's sections on a tiny folder of corpora. What they time is never asserted."""

import argparse
import json
import lzma
import re
import shutil
from itertools import count

import pytest
from transformers import BertConfig, BertModel, BertTokenizer

from hangul_rules.benchmark import (
    accuracy,
    alignment,
    bertscore,
    footprint,
    interfaces,
    scale,
    speed,
    stability,
    vocabulary,
)
from hangul_rules.benchmark.cases import cases
from hangul_rules.benchmark.report import Report
from hangul_rules.benchmark.runner import run_sections
from hangul_rules.benchmark.targets import TARGETS, target_rows
from hangul_rules.cli import benchmark
from hangul_rules.corpus import sentiment
from hangul_rules.corpus.monolingual import split_of
from hangul_rules.corpus.parallel import Pair

PAIRS = [
    Pair("우리는 력사를 알수 있다.", "우리는 역사를 알 수 있다."),
    Pair("그는 어제 로동을 했다.", "그는 어제 노동을 했다."),
    Pair("오늘은 날씨가 참 좋다.", "오늘은 날씨가 참 좋다."),
]
CASES = "to\trules\tinput\texpected\nnk\tinitial_sound\t노동\t로동\nnk\tendings\t노동\t로동\nnk\tall\t가\t나\n"


def held_out(text):
    return next(line for n in count() if split_of(line := f"{text} {n}") == "dev")


@pytest.fixture
def report(tmp_path):
    kpc = "nk\tsk\n" + "".join(f"{nk}\t{sk}\n" for nk, sk in PAIRS)
    article = {"title": held_out("제목"), "north_spelling": 1, "text": "로동자의 력사\n새 역사를 쓴다"}
    files = {
        "news/northkorean-english.dev.nk": "\n".join(pair.nk for pair in PAIRS),
        "news/korean-english-park.dev.ko": "\n".join(pair.sk for pair in PAIRS),
        "kpc/dev.tsv": kpc,
        "kpc/train.tsv": "nk\tsk\n초불을 켠다.\t촛불을 켠다.\n",
        "north/economics-journal.jsonl.xz": json.dumps(article),
        "north/new-year.jsonl.xz": json.dumps({"year": 2000, "north_spelling": 1, "text": "승리했다. 비가 온다."}),
        "south/press-releases.txt.xz": held_out("노동자의 력사를 다시 쓴다"),
        "south/wikipedia.txt.xz": held_out("노동자의 역사를 누구나 쉽게 알 수 있도록 러시아 자료를 새로 옮겼다"),
        "cases.tsv": CASES,
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(lzma.compress(text.encode()) if name.endswith(".xz") else text.encode())
    return Report(tmp_path, "dev", tmp_path / "cases.tsv")


def test_subsets():
    assert accuracy.subsets(PAIRS) == {"full": [True] * 3, "WS": [True, False, False], "ISR": [True, True, False]}


def test_a_whole_run_measures_every_target(report, monkeypatch, capsys):
    monkeypatch.setattr(speed, "ROUNDS", 1)
    monkeypatch.setattr(scale, "ROUNDS", 1)
    monkeypatch.setattr(scale, "MEGABYTE", 10)
    monkeypatch.setattr(footprint, "ROUNDS", 1)
    monkeypatch.setattr(interfaces, "ROUNDS", 1)
    monkeypatch.setattr(interfaces, "MEGABYTE", 10)
    monkeypatch.setattr(alignment, "LONG_BOOK", 20)
    monkeypatch.setattr(sentiment, "read_table", lambda _: [[2000, 0, "positive"], [2000, 6, "neither"]])
    run_sections([section for section in benchmark.SECTIONS if section != "bertscore"], report)  # it is a download
    unmeasured = {"vocabulary-precision nk", "vocabulary-precision sk"}
    assert TARGETS.keys() - report.figures.keys() - {"decoding"} == unmeasured
    assert ("decoding" in report.figures) == bool(shutil.which("fairseq-generate"))
    assert report.figures["bleu nk"] == report.figures["bleu sk"] == pytest.approx(100)
    assert report.figures["initial-sound nk"] == report.figures["letters sk"] == report.figures["spacing nk"] == 1
    assert "tok:13a" in capsys.readouterr().out


def test_bertscore_is_one_for_the_reference_and_less_for_other_text(tmp_path, monkeypatch):
    tokens = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "a", "b", "c"]
    BertTokenizer({token: number for number, token in enumerate(tokens)}).save_pretrained(tmp_path)
    config = BertConfig(vocab_size=8, hidden_size=24, num_hidden_layers=1, intermediate_size=8)
    BertModel(config).save_pretrained(tmp_path)
    monkeypatch.setattr(bertscore, "MODEL", str(tmp_path))
    same, other, empty = bertscore.BertScore().f1([["a b", "b"], ["c c c", "a"], ["", ""]], ["a b", "b"])
    assert same == pytest.approx(1, abs=1e-3)
    assert empty == 0 < other < 0.99


def test_false_changes_are_counted_in_a_thousand_korean_words(report):
    stability.false_changes(report)
    assert report.figures == {"false economics-journal": 200, "false press-releases": 250, "false wikipedia": 0}


def test_the_round_trip_counts_only_words_that_changed_on_the_way_out(report):
    stability.round_trip(report)
    assert report.figures == {"round-trip": 1}


def test_the_second_pass_catches_a_converter_that_never_settles(report, monkeypatch):
    class Restless:
        def __init__(self, to):
            pass

        def convert_many(self, lines):
            return (line.replace("날씨", "날씨날씨") for line in lines)

    monkeypatch.setattr(stability, "Converter", Restless)
    stability.second_pass(report)
    assert report.figures == {"second-pass": 4}  # one sentence, on two sides, in two directions


def test_precision_waits_for_every_label(report, monkeypatch, capsys):
    vocabulary.precision(report)
    assert not report.figures
    (key,) = re.findall(r"\| (\w{8}) +\| 러시아", capsys.readouterr().out)
    monkeypatch.setattr(vocabulary, "read_table", lambda name: [["nk", key, "러시아", "로씨야", "wrong"]])
    vocabulary.precision(report)
    assert report.figures == {"vocabulary-precision nk": 0}


def test_cases_run_with_their_own_rules(report):
    cases(report)
    assert report.figures == {"cases letters and spaces": 0.5, "cases other": 0}


def test_a_malformed_cases_file_is_an_error(report):
    report.cases.write_text("nk,spacing\n")
    with pytest.raises(ValueError, match="to, rules, input, expected"):
        cases(report)


def test_absent_corpora_are_skipped_with_a_remedy(tmp_path, capsys):
    report = Report(tmp_path, "test")
    run_sections(["news", "round-trip", "second-pass", "cases", "speed"], report)
    out = capsys.readouterr().out
    assert not report.figures
    assert all(remedy in out for remedy in ("hangul-rules data", "--data", "--cases", "not run"))


def test_a_file_missing_elsewhere_is_not_taken_for_a_corpus(tmp_path):
    with pytest.raises(FileNotFoundError), Report(tmp_path / "corpora", "dev").skip_if_absent("news"):
        (tmp_path / "weights").read_bytes()


def test_a_mistyped_folder_is_an_error(tmp_path):
    with pytest.raises(ValueError, match="not a folder"):
        benchmark.run(argparse.Namespace(data=tmp_path / "typo"))


def test_targets_are_floors_or_ceilings():
    rows = dict(zip(TARGETS, target_rows({"bleu nk": 87, "bleu sk": 85.9, "memory": 201, "size": 1}), strict=True))
    assert [rows[key]["met"] for key in ("bleu nk", "bleu sk", "memory", "size", "round-trip")] == [
        "yes",
        "NO",
        "NO",
        "yes",
        "",
    ]
