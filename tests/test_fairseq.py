import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
import torch
from conftest import ROWS

from hangul_rules.cli import main
from hangul_rules.nmt.fairseq import write_tokens
from hangul_rules.nmt.model import load_model

with_fairseq = pytest.mark.skipif(
    not shutil.which("fairseq-train"), reason="fairseq is not on the PATH; see .ci/fairseq"
)
PAIRS = [(nk, sk) for nk, sk, _ in ROWS[::4]]
SHAPE = "--arch transformer --encoder-layers 1 --decoder-layers 1 --encoder-embed-dim 32 --encoder-attention-heads 2"
SHAPE += " --decoder-attention-heads 2 --encoder-ffn-embed-dim 64 --decoder-ffn-embed-dim 48"
PRE_NORM = "--encoder-normalize-before --decoder-normalize-before"


def ours(*arguments):
    return main(["fairseq", *map(str, arguments)])


def fairseq(command, folder):
    environment = os.environ | {"TORCH_FORCE_NO_WEIGHTS_ONLY_LOAD": "1"}
    return subprocess.check_output(
        f"fairseq-{command} -s source -t target".split(), cwd=folder, env=environment
    ).decode()


def fairseq_train(folder, options):
    common = "--optimizer adam --lr 0.01 --batch-size 9 --dropout 0 --cpu --num-workers 0"
    fairseq(f"train {options} {common} --no-epoch-checkpoints --validate-interval 99 --save-interval 99", folder)
    return folder / "checkpoints" / "checkpoint_last.pt"


def assert_same_as_fairseq(model, folder, checkpoint):
    """fairseq's best hypotheses are ours, and so are its scores for them, as far as int8 allows."""
    write_tokens(folder, "test", "source", (model.source.tokens(source, "sk") for source, _ in PAIRS))
    log = fairseq(f"generate . --dataset-impl raw --path {checkpoint} --beam 2 --cpu", folder)
    found = sorted((int(n), float(s), text) for n, s, text in re.findall(r"^H-(\d+)\t(\S+)\t(.*)", log, re.MULTILINE))
    hypotheses = model.hypotheses([source for source, _ in PAIRS], "sk", 2)
    assert [model.target.text(text.split()) for _, _, text in found] == [best[0][0] for best in hypotheses]
    assert sum(best[0][0] == target for best, (_, target) in zip(hypotheses, PAIRS, strict=True)) > len(PAIRS) / 2
    scores = model.log_probabilities([(s, best[0][0]) for (s, _), best in zip(PAIRS, hypotheses, strict=True)], "sk")
    bits = [sum(row) / len(row) / 0.6931 for row in scores]
    assert [score for _, score, _ in found] == pytest.approx(bits, abs=0.02)


@pytest.fixture
def exported(toy_model, tmp_path):
    assert ours("export-model", "--model", toy_model, "--output", tmp_path / "exported") == 0
    return tmp_path / "exported"


def test_an_exported_model_comes_back_unchanged(toy_model, exported, tmp_path):
    assert ours("import", exported / "checkpoint.pt", "--exported", exported, "--output", tmp_path / "back") == 0
    assert (tmp_path / "back" / "weights.safetensors").read_bytes() == (toy_model / "weights.safetensors").read_bytes()
    assert load_model(tmp_path / "back", "sk").card.reranker == load_model(toy_model, "sk").card.reranker


def test_a_checkpoint_cannot_run_code(exported, tmp_path, capsys):
    class Trap:
        def __reduce__(self):
            return Path.touch, (tmp_path / "ran",)

    torch.save({"model": Trap()}, tmp_path / "trap.pt")
    assert ours("import", tmp_path / "trap.pt", "--exported", exported, "--output", tmp_path / "back") == 1
    assert "could run code" in capsys.readouterr().err
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda checkpoint: vars(checkpoint["args"]).update(activation_fn="gelu"), "activation_fn is gelu"),
        (lambda checkpoint: checkpoint["model"].update({"encoder.embed_positions.weight": torch.ones(1)}), "it has"),
        (
            lambda checkpoint: checkpoint["model"].update({"encoder.embed_tokens.weight": torch.ones(8, 32)}),
            "8 encoder",
        ),
        (lambda checkpoint: checkpoint.pop("args"), "not a checkpoint"),
    ],
)
def test_what_we_cannot_decode_is_refused(exported, tmp_path, capsys, change, message):
    checkpoint = torch.load(exported / "checkpoint.pt", weights_only=False)
    change(checkpoint)
    torch.save(checkpoint, tmp_path / "odd.pt")
    assert ours("import", tmp_path / "odd.pt", "--exported", exported, "--output", tmp_path / "back") == 1
    assert message in capsys.readouterr().err


@with_fairseq
def test_fairseq_generates_from_our_model(toy_model, exported):
    assert_same_as_fairseq(load_model(toy_model, "sk"), exported, "checkpoint.pt")


@with_fairseq
@pytest.mark.parametrize("options", [PRE_NORM, "--share-decoder-input-output-embed"])
def test_fairseq_trains_on_our_data_and_we_decode_its_checkpoint(workshop, options):
    assert ours("export-data", *workshop.arguments("exported")) == 0
    folder = workshop.folder / "exported"
    files = "--trainpref train.source-target --validpref valid.source-target"
    fairseq(f"preprocess {files} --srcdict dict.source.txt --tgtdict dict.target.txt --destdir binary", folder)
    checkpoint = fairseq_train(folder, f"binary --max-update 400 {SHAPE} {options}")
    assert ours("import", checkpoint, "--exported", folder, "--output", workshop.folder / "back") == 0
    assert_same_as_fairseq(load_model(workshop.folder / "back", "sk"), folder, checkpoint)


@with_fairseq
def test_fairseq_trains_our_model_further(workshop, toy_model):
    assert ours("export-data", *workshop.arguments("exported", top=f"pretrained = '{toy_model}'")) == 0
    folder = workshop.folder / "exported"
    start = "--finetune-from-model checkpoint.pt --warmup-updates 100"
    checkpoint = fairseq_train(
        folder, f". --dataset-impl raw --max-update 2 {start} {(folder / 'flags.txt').read_text()}"
    )
    assert ours("import", checkpoint, "--exported", folder, "--output", workshop.folder / "back") == 0
    assert_same_as_fairseq(load_model(workshop.folder / "back", "sk"), folder, checkpoint)
