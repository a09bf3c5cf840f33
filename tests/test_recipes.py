"""Recipes, the files that they name, and the examples that come of them."""

import lzma
import unicodedata

import pytest
from conftest import ROWS

from hangul_rules.nmt.examples import dev_sentences, training_and_dev
from hangul_rules.nmt.recipe import Data, Recipe, read_recipe
from hangul_rules.nmt.rows import read_rows

TABLE = 'nk\tsk\n력사, 리론\t"역사", 이론\n로동\t노동\n'
EXPECTED = [{"nk": "력사, 리론", "sk": '"역사", 이론'}, {"nk": "로동", "sk": "노동"}]
DATA = 'data = [{file = "a.tsv"}]\n'


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.tsv", TABLE.encode()),
        ("a.tsv", TABLE.replace("\n", "\r\n").encode("utf-8-sig")),
        ("a.tsv", TABLE.replace("\n", "\r").encode()),
        ("a.tsv", unicodedata.normalize("NFD", TABLE + "\t\n\n").encode()),
        ("a.tsv", TABLE.replace('"역사", 이론', '"""역사"", 이론"').encode()),
        ("a.txt", TABLE.encode("utf-16")),
        ("a.txt", 'nk\tsk\r\n"력사, 리론"\t"""역사"", 이론"\r\n로동\t노동'.encode("utf-16")),
        ("a.tsv", '"nk"\t"sk"\n"력사, 리론"\t"""역사"", 이론"\n"로동"\t"노동"'.encode()),
        ("a.csv", 'nk;sk\n력사, 리론;"""역사"", 이론"\n로동;노동'.encode()),
        ("a.csv", 'sep=;\nnk;sk\n력사, 리론;"""역사"", 이론"\n로동;노동'.encode()),
        ("a.tsv.xz", lzma.compress(TABLE.encode())),
        ("a.CSV", 'id,SK, nk\n1,"""역사"", 이론","력사,\n리론"\n2,노동,로동'.encode()),
    ],
)
def test_tables_as_users_save_them(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    assert read_rows(Data(file=name), tmp_path, "train") == EXPECTED


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (TABLE.encode("cp949"), "line 2: not UTF-8"),
        (TABLE.encode() + b"\0", "NUL"),
        (b"", "name the columns"),
        ("력사\t역사\n".encode(), "name the columns"),
        ((TABLE + "가\t나\t다\n").encode(), "line 4: 3 columns"),
    ],
)
def test_a_bad_table_is_named(tmp_path, content, message):
    (tmp_path / "a.tsv").write_bytes(content)
    with pytest.raises(ValueError, match=f"a.tsv.*{message}"):
        read_rows(Data(file="a.tsv"), tmp_path, "train")


@pytest.mark.parametrize("north", ["《가자, 어서.》", "《가자 어서.》"])
def test_a_sentence_keeps_its_own_quotes(tmp_path, north):
    rows = [{"nk": north, "sk": '"가자, 어서."'}, {"nk": "《응.》", "sk": '"응."'}]
    (tmp_path / "a.tsv").write_text("nk\tsk\n" + "".join("{nk}\t{sk}\n".format(**row) for row in rows), "utf-8")
    assert read_rows(Data(file="a.tsv"), tmp_path, "train") == rows


def test_parallel_files_stay_in_step(tmp_path):
    (tmp_path / "n").write_text("력사\n\n로\u2028동\n리론\n", "utf-8")
    (tmp_path / "s").write_text("역사\n빈 줄\n노동\n\n", "utf-8")
    assert read_rows(Data(nk="n", sk="s"), tmp_path, "train") == [
        {"nk": "력사", "sk": "역사"},
        {"nk": "로 동", "sk": "노동"},
    ]
    (tmp_path / "s").write_text("역사\n", "utf-8")
    with pytest.raises(ValueError, match="n has 4 and .*s has 1"):
        read_rows(Data(nk="n", sk="s"), tmp_path, "train")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (DATA + "[training]\nstepz = 3", "unknown field `stepz`"),
        (DATA + "[training]\nsteps = 0", "training.steps"),
        (DATA + "[model]\nwidth = 30", "multiple of heads"),
        (DATA + "[tokenizer]\nscheme = 'bpe'", "unknown scheme 'bpe'"),
        (DATA + "directions = ['nk-sk']\n[tokenizer]\nkeep_spaces = false", "needs keep_spaces"),
        (DATA + "directions = ['sk-en']\nsegments = true", "not English"),
        ("data = [{weight = 2}]", "give one of"),
        ("data = [", "Invalid"),
        ("", "`data`"),
    ],
)
def test_a_bad_recipe_is_explained(tmp_path, text, message):
    (tmp_path / "r.toml").write_text(text)
    with pytest.raises(ValueError, match=f"r.toml: .*{message}"):
        read_recipe(tmp_path / "r.toml")


def test_text_in_one_norm_is_the_target_and_the_rules_write_the_source(tmp_path):
    (tmp_path / "south.txt").write_text("\n".join(row[1] for row in ROWS), "utf-8")
    examples, dev = training_and_dev(Recipe((Data(sk="south.txt", weight=3),), directions=("nk-sk",)), tmp_path)
    assert {example.target for example in examples} == {row[1] for row in ROWS} - {example.target for example in dev}
    assert len(examples) == 3 * (len(ROWS) - len(dev))
    assert sum([example.source, example.target] in [row[:2] for row in ROWS] for example in examples) > 60


def test_segments_are_short_and_cut_at_the_same_words_on_both_sides(workshop):
    recipe = Recipe((Data(file="toy.tsv"),), directions=("nk-sk",), segments=True, longest=10)
    examples, _ = training_and_dev(recipe, workshop.folder)
    assert len(examples) > len(ROWS)
    for source, target, _ in examples:
        assert max(len(source), len(target)) <= 10
        assert len(source.replace(" ", "")) == len(target.replace(" ", ""))


def test_doubts_are_the_passages_that_the_fallback_asks_about_decided_as_in_the_target(tmp_path):
    source = "로동자가 국제경제협력문제를 다루었다."
    rows = [(source, "노동자가 국제경제협력문제를 다루었다."), ("되였다.", "되었다."), (f"또 {source}", "또")]
    (tmp_path / "a.tsv").write_text("nk\tsk\n" + "".join(f"{nk}\t{sk}\n" for nk, sk in rows), "utf-8")
    data, dev = Data(file="a.tsv", doubts=True, rows=(0, 2)), Data(file="a.tsv", doubts=True, rows=(2, 3))
    recipe = Recipe((data,), (dev,), ("nk-sk",), segments=True, longest=40)
    [example], _ = training_and_dev(recipe, tmp_path)
    assert dev_sentences(recipe, tmp_path) == [(*rows[2], "sk")]
    assert example == (*rows[0], "sk")


def test_a_target_needs_examples_in_the_plain_style(workshop):
    with pytest.raises(ValueError, match="without a style"):
        training_and_dev(Recipe((Data(file="toy.tsv", style="legal"),), directions=("nk-sk",)), workshop.folder)


def test_data_without_the_target_language_is_an_error(tmp_path):
    (tmp_path / "north.txt").write_text("력사\n로동\n", "utf-8")
    with pytest.raises(ValueError, match="entry 1 gives no examples for nk-sk"):
        training_and_dev(Recipe((Data(nk="north.txt"),), directions=("nk-sk",)), tmp_path)
