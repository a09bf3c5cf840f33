"""Both BERT recipes and the evaluation, on a tiny model."""

import json
import lzma
from pathlib import Path

import pytest
import torch
from conftest import ROWS
from safetensors.torch import load_file, save_file
from transformers import AutoModelForMaskedLM, BertConfig, BertForMaskedLM, BertTokenizer

from hangul_rules.cli import main
from hangul_rules.corpus.monolingual import split_of
from hangul_rules.lm.evaluation import held_out_sentences
from hangul_rules.lm.masked import MaskedModel
from hangul_rules.lm.sentiment import sentiments
from hangul_rules.nmt.recipe import read_recipe

NORTH = [row[0] for row in ROWS]


@pytest.fixture(scope="module")
def bert(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bert")
    letters = sorted(set("".join(row[0] + row[1] for row in ROWS)) - {" "})
    tokens = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *letters, *(f"##{letter}" for letter in letters)]
    BertTokenizer({token: number for number, token in enumerate(tokens)}, do_lower_case=False).save_pretrained(folder)
    torch.manual_seed(1)
    shape = {"hidden_size": 32, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 32}
    BertForMaskedLM(BertConfig(vocab_size=len(tokens), max_position_embeddings=40, **shape)).save_pretrained(folder)
    # The published BERTs have these old names.
    weights = load_file(path := folder / "model.safetensors")
    renamed = {k.replace("Norm.weight", "Norm.gamma").replace("Norm.bias", "Norm.beta"): v for k, v in weights.items()}
    save_file({name: weight.clone() for name, weight in renamed.items()}, path)
    return folder


def train(folder, bert, task, file, output="model", steps=150, *options):
    (folder / "r.toml").write_text(
        f'task = "{task}"\npretrained = {json.dumps(str(bert))}\ndata = [{{ file = "{file}" }}]\n[training]\n'
        f'steps = {steps}\nbatch_size = 16\nlearning_rate = 0.004\ndropout = 0\nprecision = "fp32"\n'
    )
    return main(["train", str(folder / "r.toml"), "--data", str(folder), "--output", str(folder / output), *options])


@pytest.fixture
def folder(tmp_path):
    lines = (json.dumps({"id": str(number), "data": text}) for number, text in enumerate(NORTH))
    (tmp_path / "north.jsonl").write_text("\n".join(lines))
    return tmp_path


def test_adapting_helps_and_gives_an_ordinary_model(folder, bert, capsysbinary):
    assert train(folder, bert, "masked-lm", "north.jsonl") == 0
    assert isinstance(AutoModelForMaskedLM.from_pretrained(folder / "model"), BertForMaskedLM)
    capsysbinary.readouterr()
    arguments = [str(folder / "north.jsonl"), "--model", str(bert), "--adapted", str(folder / "model")]
    assert main(["perplexity", *arguments]) == 0
    _, published, with_rules, adapted = (row.split("\t") for row in capsysbinary.readouterr().out.decode().splitlines())
    assert [published[1], with_rules[1], adapted[1]] == ["as published", "rules in front", "adapted"]
    assert float(adapted[2]) > float(published[2]) + 10
    assert float(adapted[3]) < float(published[3]) != float(with_rules[3])


def test_a_pause_changes_no_weight(folder, bert):
    assert train(folder, bert, "masked-lm", "north.jsonl", "whole", 6) == 0
    assert train(folder, bert, "masked-lm", "north.jsonl", "paused", 6, "--minutes", "1e-9") == 0
    assert (folder / "paused" / "checkpoints").exists()
    assert train(folder, bert, "masked-lm", "north.jsonl", "paused", 6) == 0
    whole, paused = (load_file(folder / name / "model.safetensors") for name in ("whole", "paused"))
    assert all(torch.equal(weight, paused[name]) for name, weight in whole.items())


def test_scoring_only_masked_places_gives_the_plain_loss(bert):
    model = MaskedModel(bert)
    tensors = model.masked([*NORTH, "알 [MASK] 뷁 " + "말 " * 99], 0.5, seed=1)
    assert model.tokenizer.unk_token_id not in tensors["labels"]
    plain = AutoModelForMaskedLM.from_pretrained(bert)(**tensors).loss.item()
    assert model.network(**tensors).loss.item() == pytest.approx(plain)
    assert model.score(NORTH) == model.score(NORTH)


def test_what_training_quotes_is_not_held_out(tmp_path):
    titles = {split_of(str(number)): str(number) for number in range(99)}
    files = {
        "economics-journal": [
            (titles["train"], "그는 《새해를  축하한다》고 썼다."),
            (titles["test"], "새해를 축하한다. 생산을 늘이자."),
        ],
        "new-year": [("", "새해를 축하한다! 봄이 온다.")],
    }
    (tmp_path / "north").mkdir()
    for name, rows in files.items():
        lines = (json.dumps({"title": title, "text": text, "north_spelling": 1}) for title, text in rows)
        (tmp_path / "north" / f"{name}.jsonl.xz").write_bytes(lzma.compress("\n".join(lines).encode()))
    assert held_out_sentences(tmp_path) == {"journal": ["생산을 늘이자."], "New Year addresses": ["봄이 온다."]}


@pytest.mark.parametrize(("third", "expected"), [("Neutral", "unsure"), ("부정", "negative")])
def test_a_bert_learns_a_users_labels(folder, bert, third, expected):
    labels = {"로": "positive", "녀": "negative", "학": third}
    rows = [f"{text},{labels[text[0]]}" for text in NORTH]
    (folder / "labels.csv").write_text("\r\n".join(["Text,Label", *rows]), "utf-8-sig")
    assert train(folder, bert, "sentiment", "labels.csv", steps=120) == 0
    answers = {"로": "positive", "녀": "negative", "학": expected}
    assert [found.label for found in sentiments(NORTH, folder / "model")] == [answers[text[0]] for text in NORTH]


@pytest.mark.parametrize(
    ("task", "table", "message"),
    [
        ("sentiment", "text,label\n말,good\n알,bad", "the label 'good'"),
        ("sentiment", "text,label\n말,positive\n알,positive", "no negative sentence"),
        ("sentiment", "nk\n말\n알", "columns text and label"),
        ("masked-lm", "sk\n말\n알", "no Northern text"),
        ("masked-lm", "nk\nabc\ndef", "too few Korean sentences"),
    ],
)
def test_unfit_data_is_explained(folder, bert, capsys, task, table, message):
    (folder / "a.csv").write_text(table, "utf-8")
    assert train(folder, bert, task, "a.csv") == 1
    assert message in capsys.readouterr().err


def test_a_language_model_is_no_classifier(bert):
    with pytest.raises(ValueError, match="not a sentiment model"):
        sentiments(NORTH, bert)


@pytest.mark.parametrize("path", sorted(Path(__file__).parents[1].glob("lm/*.toml")), ids=lambda path: path.name)
def test_the_recipes_use_a_rate_that_suits_a_bert(path):
    assert read_recipe(path).training.learning_rate < 2e-4


def test_a_kill_while_the_model_is_saved_loses_nothing(folder, bert):
    assert train(folder, bert, "masked-lm", "north.jsonl", "model", 4, "--minutes", "1e-9") == 0
    card = json.loads((folder / "model" / "model.json").read_bytes()) | {"sha256": {"model.safetensors": "an old one"}}
    (folder / "model" / "model.json").write_text(json.dumps(card))
    assert train(folder, bert, "masked-lm", "north.jsonl", "model", 4) == 0
    assert not (folder / "model" / "checkpoints").exists()


def test_a_model_without_its_tokenizer_is_refused(bert, tmp_path):
    BertForMaskedLM.from_pretrained(bert).save_pretrained(tmp_path)
    with pytest.raises(ValueError, match="no tokenizer"):
        MaskedModel(tmp_path)
