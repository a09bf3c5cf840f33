"""A toy corpus and recipe, small enough to train on in a second or two."""

from itertools import product

import pytest

from hangul_rules.cli import main

SUBJECTS = [("로동자가", "노동자가", "a worker"), ("녀성이", "여성이", "a woman"), ("학생이", "학생이", "a student")]
OBJECTS = [("력사를", "역사를", "history"), ("리론을", "이론을", "theory"), ("말을", "말을", "words")]
VERBS = [
    ("알수 있다.", "알 수 있다.", "can know"),
    ("배우고있다.", "배우고 있다.", "learns"),
    ("쓴다.", "쓴다.", "writes"),
]
ROWS = [[" ".join(words) for words in zip(*parts, strict=True)] for parts in product(SUBJECTS, OBJECTS, VERBS)]
RECIPE = """\
directions = {directions}
{top}
[model]
width = 32
heads = 2
encoder_layers = 1
decoder_layers = 1
encoder_feedforward = 64
decoder_feedforward = 48
[training]
batch_size = 9
learning_rate = 0.02
precision = "fp32"
{training}
[[data]]
file = "toy.tsv"
"""


class Workshop:
    def __init__(self, folder):
        self.folder = folder
        (folder / "toy.tsv").write_text("nk\tsk\ten\n" + "".join("\t".join(row) + "\n" for row in ROWS), "utf-8")

    def arguments(self, output="model", directions=("nk-sk", "sk-nk"), top="", **training):
        """What `train` and its relatives take."""
        settings = "\n".join(f"{key} = {value!r}" for key, value in ({"steps": 6} | training).items())
        recipe = self.folder / f"{output}.toml"
        recipe.write_text(RECIPE.format(directions=list(directions), top=top, training=settings), "utf-8")
        return [str(recipe), "--data", str(self.folder), "--output", str(self.folder / output)]

    def train(self, output="model", **settings):
        assert main(["train", *self.arguments(output, **settings)]) == 0
        return self.folder / output


@pytest.fixture
def workshop(tmp_path):
    return Workshop(tmp_path)


@pytest.fixture(scope="session")
def toy_model(tmp_path_factory):
    return Workshop(tmp_path_factory.mktemp("toy")).train(steps=200, dropout=0)


@pytest.fixture(scope="session")
def english_model(tmp_path_factory):
    top = '[target_tokenizer]\nscheme = "word"'
    return Workshop(tmp_path_factory.mktemp("english")).train(directions=["sk-en"], top=top, steps=150, dropout=0)
