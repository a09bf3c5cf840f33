"""`neural=True`, with the shipped model and with one that does its worst."""

import json
import multiprocessing
import pickle
import re
import shutil
import subprocess
import sys
import unicodedata

import pytest
from hypothesis import given, settings
from test_properties import norms, prose, rule_sets, texts

from hangul_rules import Converter, convert, explain
from hangul_rules.edits import splice
from hangul_rules.nmt import fallback
from hangul_rules.nmt.folder import SHIPPED, Card
from hangul_rules.nmt.passages import Cutter, is_doubtful

COMPOUNDS = "국제경제협력문제를 다룬 녀성대표단성원이 3명이다."
quick = settings(max_examples=40)


class Contrary:
    """Prefers the fewest spaces, by a wide margin, and makes up its hypotheses."""

    card = Card(directions=("nk-sk", "sk-nk"), longest=30)

    def __init__(self):
        self.read = []

    def fits(self, text):
        return True

    def hypotheses(self, sources, to, beam):
        return [[(source.replace(" ", ""), 0), ("없는말 99 x", 0), ("", 0)] for source in sources]

    def log_probabilities(self, pairs, to):
        self.read += [source for source, _ in pairs]
        return [[-100 * target.count(" "), 100 * ("99" in target)] for _, target in pairs]


@pytest.fixture
def contrary(monkeypatch):
    model = Contrary()
    monkeypatch.setattr(fallback, "load_model", lambda name, to: model)
    return model


def test_the_model_overrules_only_doubtful_places_and_says_so(contrary):
    text = f"{COMPOUNDS[:-1]}라고 말할수 있다."
    before, after = explain(text, "sk"), explain(text, "sk", neural=True)
    assert after.text.count(" ") < before.text.count(" ")
    assert after.text.replace(" ", "") == before.text.replace(" ", "")
    for old, new in zip(before.edits, after.edits, strict=True):
        assert (old.start, old.end, old.rule) == (new.start, new.end, new.rule)
        assert is_doubtful(old) or old == new
        assert new.reason.endswith("the model decided") == (old.replacement in new.alternatives)


def test_a_text_without_doubts_never_reaches_the_model(contrary):
    assert convert("되였다. OK 123", "sk", neural=True) == "되었다. OK 123"
    assert not contrary.read


def test_rules_keep_and_glossary_hold(contrary):
    text = "국제 경제 협력 문제를 다룬 여성 동무"
    assert convert(text, "nk", rules=(), neural=True) == text
    assert convert(text, "nk", rules="initial_sound", neural=True) == text.replace("여성", "녀성")
    assert "경제 협력" in convert(text, "nk", keep=["경제 협력"], neural=True)
    assert "노동 문제" in convert(text, "nk", glossary={"협력 문제": "노동 문제"}, neural=True)


def test_flagged_words_stay_as_written():
    assert convert("동무가 낙지를 먹었다.", "sk", neural=True) == "동무가 낙지를 먹었다."


@pytest.mark.parametrize("text", [COMPOUNDS[:-1] * 300, "경제협력문제" * 800, f"{COMPOUNDS}\r\n" * 1500], ids=len)
def test_long_input_is_split_and_all_of_it_is_read(contrary, text):
    assert convert(text, "sk", neural=True).replace(" ", "") == convert(text, "sk").replace(" ", "")
    assert max(map(len, contrary.read)) <= 35


@quick
@given(texts, norms, rule_sets)
def test_edits_replay_and_a_second_conversion_changes_nothing(text, to, rules):
    converter = Converter(to, rules, neural=True)
    result = converter.explain(text)
    assert all(text[edit.start : edit.end] == edit.source for edit in result.edits)
    assert splice(text, ((edit.start, edit.end, edit.replacement) for edit in result.edits)) == result.text
    assert converter.convert(text) == result.text == converter.convert(result.text)
    assert list(converter.convert_many([text, COMPOUNDS, text]))[::2] == [result.text] * 2


@quick
@given(texts, norms)
def test_numbers_and_latin_never_change(text, to):
    fixed = re.compile("[0-9A-Za-z\n]")
    assert fixed.findall(convert(text, to, neural=True)) == fixed.findall(convert(text, to))


@quick
@given(prose, norms)
def test_decomposed_text_converts_alike(text, to):
    decomposed = convert(unicodedata.normalize("NFD", text), to, neural=True)
    assert unicodedata.normalize("NFC", decomposed) == convert(text, to, neural=True)


@given(texts, norms)
def test_passages_hold_every_edit_once(text, to):
    edits = explain(text, to).edits
    cutter = Cutter(text, edits, longest=8)
    passages = list(cutter.end_to_end())
    assert [edit for passage in passages for edit in passage.edits] == edits
    assert not splice(text, ((passage.start, passage.end, "") for passage in passages)).strip()
    assert [edit for passage in cutter.around_doubts() for edit in passage.doubts] == list(filter(is_doubtful, edits))


def test_a_converter_survives_pickling_and_forking():
    converter = Converter("sk", neural=True)
    expected = converter.convert(COMPOUNDS)
    assert pickle.loads(pickle.dumps(converter)) == converter
    with multiprocessing.Pool(1) as pool:
        assert pool.apply_async(converter.convert, (COMPOUNDS,)).get(60) == expected


def python(code):
    return subprocess.run([sys.executable, "-c", code], input=COMPOUNDS.encode(), capture_output=True, check=False)


def test_the_command_needs_no_torch():
    code = "from hangul_rules.cli import main; main('convert --to sk --neural'.split())"
    result = python(f"import sys; {code}; assert 'torch' not in sys.modules")
    assert (result.returncode, result.stdout.decode()) == (0, convert(COMPOUNDS, "sk", neural=True))


@pytest.mark.parametrize(
    ("missing", "command", "extra"),
    [("ctranslate2", "convert --to sk --neural", "neural"), ("ctranslate2", "train recipe.toml", "train")],
)
def test_a_missing_extra_gives_one_line(missing, command, extra):
    result = python(
        f"import sys; sys.modules['{missing}'] = None; from hangul_rules.cli import main; main({command.split()})"
    )
    [line] = result.stderr.decode().splitlines()
    assert line.endswith(f'pip install ".[{extra}]"')


@pytest.mark.parametrize(
    "name", ["model.json", "ctranslate2/model.bin", "target/dict.txt", "source/sentencepiece.model"]
)
def test_a_damaged_model_is_refused(tmp_path, name):
    path = shutil.copytree(SHIPPED, tmp_path / "model") / name
    path.write_bytes(path.read_bytes()[:-20])
    with pytest.raises(ValueError, match="is damaged"):
        Converter("sk", neural=tmp_path / "model")


def test_a_later_format_asks_for_an_upgrade(tmp_path):
    (tmp_path / "model.json").write_text(json.dumps({"format": 2}))
    with pytest.raises(ValueError, match="upgrade hangul-rules"):
        Converter("sk", neural=tmp_path)


def test_a_folder_without_a_model_is_named(tmp_path):
    for folder in (tmp_path, tmp_path / "typo"):
        with pytest.raises(ValueError, match="there is no model in"):
            Converter("sk", neural=folder)
