import json
import subprocess
import sys
import time
from pathlib import Path

import pytest
from conftest import ROWS
from tokenizers import ByteLevelBPETokenizer
from transformers import BartConfig, BartForConditionalGeneration, PreTrainedTokenizerFast

from hangul_rules import convert
from hangul_rules.cli import main
from hangul_rules.nmt.folder import read_card
from hangul_rules.nmt.model import load_model
from hangul_rules.nmt.recipe import read_recipe
from hangul_rules.nmt.reranker import UNTUNED
from hangul_rules.nmt.translator import Translator
from hangul_rules.tokenizers import SCHEMES, Tokenizer

ROOT = Path(__file__).parents[1]
COMMAND = ["-m", "hangul_rules", "train"]
BART_SIZES = {"layers": 1, "attention_heads": 2, "ffn_dim": 64}


def weights(folder):
    return (folder / "weights.safetensors").read_bytes()


def chance(folder):
    pairs = [(nk, sk) for nk, sk, _ in ROWS]
    return sum(map(sum, load_model(folder, "sk").log_probabilities(pairs, "sk")))


def test_one_model_learns_both_directions(toy_model):
    north, south, _ = ROWS[0]
    model = load_model(toy_model, "sk")
    assert model.hypotheses([north], "sk", 2)[0][0][0] == south
    assert model.hypotheses([south], "nk", 2)[0][0][0] == north
    assert not (toy_model / "checkpoints").exists()


def test_training_tunes_the_reranker(toy_model):
    reranker = read_card(toy_model).reranker
    assert reranker.keys() == {"nk", "sk"}
    assert reranker["nk"].keys() == UNTUNED._asdict().keys()


def test_the_seed_decides_the_model(workshop):
    first, again, other = workshop.train("a"), workshop.train("b"), workshop.train("c", top="seed = 2")
    assert weights(first) == weights(again) != weights(other)


@pytest.mark.parametrize("precision", ["bf16", "auto"])
def test_mixed_precision(workshop, precision):
    arguments = workshop.arguments()
    recipe = Path(arguments[0])
    recipe.write_text(recipe.read_text().replace("fp32", precision))
    assert main(["train", *arguments]) == 0
    assert chance(workshop.folder / "model") > chance(workshop.train("barely", steps=1))


def test_a_run_that_is_out_of_time_saves_a_model_and_goes_on_later(workshop, capsys):
    assert main(["train", *workshop.arguments(), "--minutes", "1e-9"]) == 0
    assert "The time ran out" in capsys.readouterr().err
    assert read_card(workshop.folder / "model").steps == 1
    assert weights(workshop.train()) == weights(workshop.train("whole"))


def test_a_killed_run_ends_as_an_undisturbed_one(workshop):
    settings = {"steps": 120, "check_every": 20}
    checkpoints = workshop.folder / "model" / "checkpoints"
    with subprocess.Popen([sys.executable, *COMMAND, *workshop.arguments(**settings)]) as process:
        while process.poll() is None and not (checkpoints / "checkpoint-40").exists():
            time.sleep(0.005)
        process.kill()
    assert not (workshop.folder / "model" / "model.json").exists()
    (checkpoints / "checkpoint-100").mkdir(exist_ok=True)
    (checkpoints / "checkpoint-100" / "trainer_state.json").write_text('{"global_st')
    assert weights(workshop.train(**settings)) == weights(workshop.train("whole", **settings))


def test_training_stops_when_the_dev_loss_does_not_fall(workshop):
    (workshop.folder / "dev.tsv").write_text("nk\tsk\n가나다라\t마바사아\n", "utf-8")
    model = workshop.train(top='dev = [{file = "dev.tsv"}]', steps=2000, check_every=5, patience=2)
    assert read_card(model).steps < 100


def test_two_processes_train_one_model(workshop):
    launcher = [sys.executable, "-m", "torch.distributed.run", "--nproc-per-node", "2", "--standalone"]
    arguments = workshop.arguments(epochs=2)
    Path(arguments[0]).write_text(Path(arguments[0]).read_text().replace("steps = 6", ""))
    subprocess.run([*launcher, "--local-addr", "127.0.0.1", *COMMAND, *arguments], check=True, timeout=300)
    assert read_card(workshop.folder / "model").steps == 6  # an epoch's six batches, shared by two
    assert chance(workshop.folder / "model") > chance(workshop.train("barely", steps=1))


def test_a_run_that_diverges_is_no_model(workshop, capsys):
    arguments = workshop.arguments()
    Path(arguments[0]).write_text(Path(arguments[0]).read_text().replace("0.02", "3e5"))
    assert main(["train", *arguments]) == 1
    assert "diverged" in capsys.readouterr().err
    assert not (workshop.folder / "model" / "model.json").exists()


def test_nothing_is_overwritten(workshop, capsys):
    model = workshop.train()
    before = weights(model)
    assert main(["train", *workshop.arguments()]) == 0
    assert main(["train", *workshop.arguments(steps=7)]) == 1
    assert "choose a new folder" in capsys.readouterr().err
    assert weights(model) == before


def test_our_own_model_trains_further(workshop, toy_model):
    model = workshop.train(top=f"pretrained = '{toy_model}'", steps=2)
    assert weights(model) != weights(toy_model)
    assert chance(model) > chance(workshop.train("fresh", steps=1)) / 2


@pytest.fixture
def tiny_bart(tmp_path):
    """Like KoBART's, its tokenizer adds no special tokens."""
    pieces = ByteLevelBPETokenizer()
    specials = {"bos_token": "<s>", "pad_token": "<pad>", "eos_token": "</s>"}
    pieces.train_from_iterator([text for row in ROWS for text in row], 400, special_tokens=list(specials.values()))
    pieces.save(str(tmp_path / "pieces.json"))
    tokenizer = PreTrainedTokenizerFast(tokenizer_file=str(tmp_path / "pieces.json"), **specials)
    sizes = {f"{stack}_{name}": size for stack in ("encoder", "decoder") for name, size in BART_SIZES.items()}
    config = BartConfig(vocab_size=len(tokenizer), d_model=32, max_position_embeddings=64, dropout=0.0, **sizes)
    BartForConditionalGeneration(config).save_pretrained(tmp_path / "bart")
    tokenizer.save_pretrained(tmp_path / "bart")
    return tmp_path / "bart"


def test_a_pretrained_model_is_fine_tuned_and_then_translates(workshop, tiny_bart):
    with (workshop.folder / "toy.tsv").open("a", encoding="utf-8") as file:
        file.write("\t".join(["너무 긴 줄" * 20] * 3))
    model = workshop.train(top=f"pretrained = '{tiny_bart}'", directions=["nk-sk"], optimizer="adamw", steps=120)
    north, south, _ = ROWS[0]
    assert chance(model) > chance(tiny_bart) / 3
    assert load_model(model, "sk").hypotheses([north], "sk", 2)[0][0][0].endswith("다.")
    assert Translator("sk", model).translate(f"{north} " * 9) == f"{south} " * 9
    assert convert(north, "sk", neural=model) == south


def test_code_in_a_model_folder_is_never_run(tiny_bart):
    config = {"model_type": "own", "auto_map": {"AutoConfig": "own.Config", "AutoModelForSeq2SeqLM": "own.Model"}}
    (tiny_bart / "config.json").write_text(json.dumps(config))
    (tiny_bart / "own.py").write_text(f"open({str(tiny_bart / 'ran')!r}, 'w')")
    with pytest.raises(ValueError, match="cannot load the model"):
        Translator("en", tiny_bart)
    assert not (tiny_bart / "ran").exists()


@pytest.mark.parametrize("path", sorted(ROOT.glob("nmt/*.toml")), ids=lambda path: path.stem)
def test_the_model_recipes_are_valid(path):
    assert read_recipe(path).directions


@pytest.mark.parametrize("scheme", SCHEMES)
def test_each_scheme_has_a_recipe(tmp_path, scheme):
    (tmp_path / "news").mkdir()
    (tmp_path / "news" / "korean-english-park.train.ko").write_text("\n".join(row[1] for row in ROWS), "utf-8")
    recipe = ROOT / "tokenizers" / f"{scheme}.toml"
    assert main(["train", str(recipe), "--data", str(tmp_path), "--output", str(tmp_path / "out")]) == 0
    assert Tokenizer.load(tmp_path / "out").scheme == scheme
    assert main(["train", str(recipe), "--data", str(tmp_path), "--output", str(tmp_path / "out")]) == 1


def test_using_a_model_leaves_torch_its_threads():
    script = (
        "import torch, hangul_rules; before = torch.get_num_threads(); "
        "hangul_rules.convert('국제협력문제', 'sk', neural=True); print(torch.get_num_threads() == before)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "True"
