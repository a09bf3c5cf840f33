"""The speed of the neural fallback, and of our decoding beside fairseq's."""

import os
import re
import shutil
import subprocess
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from hangul_rules import Converter
from hangul_rules.benchmark.report import Report
from hangul_rules.benchmark.texts import source_sentences
from hangul_rules.corpus.parallel import news_pairs, oriented
from hangul_rules.nmt.codec import Side
from hangul_rules.nmt.fairseq import CHECKPOINT, export_model, write_tokens
from hangul_rules.nmt.folder import SHIPPED
from hangul_rules.nmt.model import THREADS, load_model
from hangul_rules.nmt.passages import Cutter
from hangul_rules.rules.pattern import NORMS

_BEAM, _PASSAGES = 4, 2000
_BATCH_SIZES = (32, 128)  # fairseq gets the better one


def fallback(report: Report) -> None:
    rows = []
    for to in NORMS:
        converter = Converter(to, neural=True)
        list(converter.convert_many(source_sentences(report.folder, "train", to)[:200]))
        sentences = [oriented(pair, to)[0] for pair in news_pairs(report.folder, report.split)]
        start = time.perf_counter()
        list(converter.convert_many(sentences))
        middle = time.perf_counter()
        alone = list(map(converter.convert, sentences[::4]))
        report.figures[f"fallback {to}"] = rate = len(sentences) / (middle - start)
        rows.append(
            {"to": to, "convert_many": f"{rate:.0f}", "convert": f"{len(alone) / (time.perf_counter() - middle):.0f}"}
        )
    report.table(f"News sentences a second with neural=True, on {THREADS} cores", rows)


def against_fairseq(report: Report) -> None:
    if not shutil.which("fairseq-generate"):
        report.skip("decoding", "fairseq-generate is not on the PATH; docs/fairseq.md says how to install it")
        return
    model = load_model(None, "sk")
    lines = source_sentences(report.folder, report.split, "sk")
    sources = [passage.source for line in lines for passage in Cutter(line, [], model.card.longest).end_to_end()]
    sources = sources[:: len(sources) // _PASSAGES + 1]
    with TemporaryDirectory() as name:
        export_model(SHIPPED, folder := Path(name))
        side = Side.load(SHIPPED / "source")
        write_tokens(folder, "test", "source", (side.tokens(source, "sk") for source in sources))
        theirs, hypotheses = min(_fairseq(folder, size) for size in _BATCH_SIZES)
    start = time.perf_counter()
    found = model.hypotheses(sources, "sk", _BEAM)
    ours = time.perf_counter() - start
    same = sum(side.text(tokens) == best[0][0] for tokens, best in zip(hypotheses, found, strict=True))
    report.figures["decoding"] = theirs / ours
    rows = [{"ours, s": f"{ours:.1f}", "fairseq, s": f"{theirs:.1f}", "same output": f"{same / len(sources):.1%}"}]
    report.table(f"Decoding {len(sources)} passages with the shipped weights, beam {_BEAM}, on {THREADS} cores", rows)


def _fairseq(folder: Path, batch_size: int) -> tuple[float, list[list[str]]]:
    """The seconds that it reports for its search alone, and its hypotheses."""
    options = (
        f"--path {CHECKPOINT} -s source -t target --dataset-impl raw --cpu --beam {_BEAM} --batch-size {batch_size}"
    )
    environment = {**os.environ, "TORCH_FORCE_NO_WEIGHTS_ONLY_LOAD": "1", "OMP_NUM_THREADS": str(THREADS)}
    log = subprocess.check_output(
        ["fairseq-generate", ".", *options.split()],
        cwd=folder,
        env=environment,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    )
    [seconds] = re.findall(r"Translated .* in ([\d.]+)s", log)
    found = {int(number): text.split() for number, text in re.findall(r"^H-(\d+)\t\S+\t(.*)", log, re.MULTILINE)}
    return float(seconds), [found[number] for number in sorted(found)]
