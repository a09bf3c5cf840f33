import csv
import json
import re
import subprocess
import sys

import pytest
from conftest import ROWS
from hypothesis import given, settings
from sentencepiece import SentencePieceTrainer
from test_properties import norms, texts
from transformers import M2M100Config, M2M100ForConditionalGeneration, M2M100Tokenizer

from hangul_rules import convert
from hangul_rules.cli import main
from hangul_rules.nmt.model import load_model
from hangul_rules.nmt.reranker import Features
from hangul_rules.nmt.translator import Translator
from hangul_rules.tokenizers import SCHEMES

NORTH = "로동자들은 국제경제협력문제를 해결할수 있다고 말했다. 그 녀성은 1,250명의 NGO성원들과 함께 일하고있다."


def run(*arguments, given):
    command = [sys.executable, "-m", "hangul_rules", "translate", *map(str, arguments)]
    return subprocess.run(command, input=given.encode(), capture_output=True, check=False)


def test_n_best_lists_are_ordered_distinct_and_hold_the_rules_output():
    [found] = Translator("sk").n_best([NORTH], 64)
    assert [option.score for option in found] == sorted((option.score for option in found), reverse=True)
    assert len({option.text for option in found}) == len(found) > 4
    assert all(option.features.keys() == set(Features._fields) for option in found)
    assert {option.text for option in found if option.features["agreement"] == 0} == {convert(NORTH, "sk")}


@settings(max_examples=30)
@given(texts, norms)
def test_no_translation_loses_a_number_a_foreign_word_or_a_line(text, to):
    fixed = re.compile("[0-9A-Za-z]+(?:[.@][0-9A-Za-z]+)*|[《》“”😀勞\u200b\n]")
    [found] = Translator(to).n_best([text], 3)
    assert all(fixed.findall(option.text) == fixed.findall(convert(text, to)) for option in found)


def test_no_hypothesis_takes_back_a_sure_change():
    [found] = Translator("sk").n_best(["파일로트가 애급의 우뢰를 좀체로 못 들었다."], 20)
    assert not [option.text for option in found if re.search("파일로트|애급|우뢰|좀체로", option.text)]


def test_the_command_keeps_marks_and_line_ends():
    layout = "\ufeff{0}\r\n\r\n  OK\n{0}"
    assert run("--to", "sk", given=layout.format("로동을 할수 있다.")).stdout.decode() == layout.format(
        "노동을 할 수 있다."
    )


def test_the_command_writes_n_best_lists_as_json_lines():
    first, empty = map(json.loads, run("--to", "sk", "--n-best", 3, given=f"{NORTH}\n\n").stdout.splitlines())
    assert first["source"] == NORTH
    assert [option.keys() for option in first["translations"]] == [{"text", "score", "features"}] * 3
    assert [option["text"] for option in empty["translations"]] == [""]


def test_the_rules_stand_in_front_of_an_english_model(english_model):
    north, south, english = ROWS[0]
    bare = Translator("en", english_model, rules=())
    assert list(Translator("en", english_model).n_best([north], 2)) == list(bare.n_best([south], 2))
    assert list(bare.n_best([north], 2)) != list(bare.n_best([south], 2))
    assert (
        run("--to", "en", "--model", english_model, given=f"{north} {north}\n").stdout.decode()
        == f"{english} {english}\n"
    )


def test_a_model_of_many_languages_is_told_korean_and_english(tmp_path, monkeypatch):
    pieces = str(tmp_path / "pieces")
    SentencePieceTrainer.train(
        sentence_iterator=iter(ROWS[0]), model_prefix=pieces, vocab_size=50, hard_vocab_limit=False, minloglevel=2
    )
    (tmp_path / "words.json").write_text(json.dumps({"<s>": 0, "<pad>": 1, "</s>": 2, "<unk>": 3, "▁": 4}))
    tokenizer = M2M100Tokenizer(str(tmp_path / "words.json"), f"{pieces}.model")
    tokenizer.save_pretrained(tmp_path / "model")
    config = M2M100Config(vocab_size=120, d_model=16, encoder_layers=1, decoder_layers=1)
    M2M100ForConditionalGeneration(config).save_pretrained(tmp_path / "model")
    model = load_model(tmp_path / "model", "en")
    assert model.batch([("가", "a", "en")])["labels"].shape[1] > 1
    network, calls = model.network, []
    monkeypatch.setattr(network, "generate", lambda run=network.generate, **given: calls.append(given) or run(**given))
    Translator("en", tmp_path / "model").translate("로동")
    assert calls[0]["input_ids"][0, 0] == tokenizer.get_lang_id("ko")
    assert calls[0]["forced_bos_token_id"] == tokenizer.get_lang_id("en")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [("--to en", "the shipped model translates to sk and nk, not to en"), ("--to sk --n-best 0", "n must be from 1")],
)
def test_a_request_that_cannot_be_met_is_explained(arguments, message):
    result = run(*arguments.split(), given="가\n")
    assert result.returncode == 1
    assert message in result.stderr.decode()


def test_the_comparison_covers_each_scheme_input_and_subset(workshop, capsys):
    (workshop.folder / "news").mkdir()
    names = "northkorean-english.dev.nk", "korean-english-park.dev.ko", "korean-english-park.dev.en"
    for name, lines in zip(names, zip(*ROWS[::5], strict=True), strict=True):
        (workshop.folder / "news" / name).write_text("\n".join(lines), "utf-8")
    top = 'tokenizer = {keep_spaces = false}\ntarget_tokenizer = {scheme = "word"}'
    assert main(["compare", *workshop.arguments(directions=["sk-en"], top=top, steps=40), "--split", "dev"]) == 0
    with (workshop.folder / "model" / "comparison.csv").open(encoding="utf-8") as file:
        losses = {
            (row["scheme"], row["subset"], row["input"]): float(row["cross-entropy"]) for row in csv.DictReader(file)
        }
    assert len(losses) == len(SCHEMES) * 3 * 3
    assert losses["word", "ISR", "Northern"] > losses["word", "ISR", "Northern, rules first"]
    assert "gap closed" in capsys.readouterr().out
    assert (workshop.folder / "model" / "comparison.png").read_bytes().startswith(b"\x89PNG")
