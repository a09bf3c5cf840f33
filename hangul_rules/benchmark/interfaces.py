"""Each feature through the library, the command and the API, on Northern text of several sizes and shapes."""

import subprocess
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import cycle
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

import httpx
from kiwipiepy import Kiwi
from mecab_ko import Tagger

from hangul_rules import convert, detect, explain
from hangul_rules.benchmark.footprint import COMMAND
from hangul_rules.benchmark.report import Report
from hangul_rules.benchmark.texts import JOURNAL, monolingual_lines
from hangul_rules.corpus.sentences import split_sentences
from hangul_rules.cuts import pieces
from hangul_rules.lm.sentiment import sentiments
from hangul_rules.nmt.folder import SHIPPED
from hangul_rules.nmt.translator import Translator
from hangul_rules.tokenizers import Tokenizer

MEGABYTE, ROUNDS = 1_000_000, 5
_SOUTH = ["--to", "sk"]
_AWKWARD = {"no spaces": None, "one syllable": "로", "open quotes": "《“\"'", "broken words": "근\n로자"}
Call = Callable[[str], object]


class Feature(NamedTuple):
    call: Call
    command: list[str] | None = None
    api: tuple[str, dict[str, object]] | None = None
    is_slow: bool = False  # and so given a tenth of the text


def _by_line(call: Call) -> Call:
    return lambda text: deque(map(call, text.split("\n")), 0)


def _features() -> dict[str, Feature]:
    translator, tokenizer = Translator("sk"), Tokenizer.load(SHIPPED / "source")
    return {
        "convert": Feature(partial(convert, to="sk"), ["convert", *_SOUTH]),
        "explain": Feature(partial(explain, to="sk"), ["convert", "--explain", *_SOUTH], ("convert", {"to": "sk"})),
        "detect": Feature(detect, ["detect"], ("detect", {})),
        "tokenize": Feature(_by_line(tokenizer.encode), ["tokenize", "encode", "--tokenizer", str(SHIPPED / "source")]),
        "sentiment": Feature(lambda text: deque(sentiments(split_sentences(text)), 0), ["sentiment"]),
        "neural": Feature(
            partial(convert, to="sk", neural=True),
            ["convert", "--neural", *_SOUTH],
            ("convert", {"to": "sk", "neural": True}),
            is_slow=True,
        ),
        "translate": Feature(
            lambda text: deque(translator.n_best(text.split("\n"), 1), 0), ["translate", *_SOUTH], is_slow=True
        ),
    }


def _peers() -> dict[str, Feature]:
    return {
        "mecab-ko -Owakati": Feature(_by_line(Tagger("-Owakati").parse)),
        "Kiwi.space": Feature(_by_line(Kiwi(num_workers=1).space), is_slow=True),
    }


def interfaces(report: Report) -> None:
    lines, rows = _lines(report), []
    sentences = split_sentences("\n".join(lines))[-ROUNDS - 1 :]
    with _server() as client:
        for name, feature in (_features() | _peers()).items():
            calls = {"library": feature.call}
            if feature.command:
                calls["command"] = partial(_command, feature.command)
            if feature.api:
                calls["API"] = partial(_requests, client, *feature.api)
            for interface, call in calls.items():
                _, *seconds = (_seconds(call, sentence) for sentence in sentences)  # the first loads the tables
                figures = {"a sentence, ms": f"{1000 * median(seconds):.2f}", "MB/s": _speed(call, feature, lines, 1)}
                rows.append({"feature": name, "through": interface, **figures})
    report.table("Wall time on a sentence, and on 1 MB of the journal (a tenth for models)", rows)


def bulk(report: Report) -> None:
    """A command streams, so it is what users run at this size."""
    for name, feature in (_features() | _peers()).items():
        call = partial(_command, feature.command) if feature.command else feature.call
        speed = _speed(call, feature, _lines(report), 100)
        report.table(f"On {10 if feature.is_slow else 100} MB", [{"feature": name, "MB/s": speed}])


def awkward(report: Report) -> None:
    solid, rows = "".join(filter(str.isalpha, "".join(_lines(report)))), []
    for name, feature in _features().items():
        length, row = max(1, MEGABYTE // (1000 if feature.is_slow else 50)), {"feature": name}
        for shape, unit in _AWKWARD.items():
            short, long = (
                ((unit or solid) * (size // len(unit or solid) + 1))[:size] for size in (length, 10 * length)
            )
            less, more = (min(_seconds(feature.call, text) for _ in range(3)) for text in (short, long))
            row[shape] = f"{more / less:.1f}"
        rows.append(row)
    report.table("Times as long for ten times the text: from 20,000 characters, or 1,000 for models", rows)


def _lines(report: Report) -> list[str]:
    return monolingual_lines(report.folder, JOURNAL, report.split)


def _speed(call: Call, feature: Feature, lines: list[str], megabytes: int) -> str:
    chosen, size, endless = [], 0, cycle(lines)
    while size < megabytes * MEGABYTE / (10 if feature.is_slow else 1):
        chosen.append(next(endless))
        size += len(chosen[-1].encode()) + 1
    seconds = _seconds(call, "\n".join(chosen))
    return f"{size / 1e6 / seconds:.3g}"


def _seconds(call: Call, text: str) -> float:
    start = time.perf_counter()
    call(text)
    return time.perf_counter() - start


def _command(arguments: list[str], text: str) -> None:
    with TemporaryDirectory() as folder:
        (path := Path(folder, "north.txt")).write_text(text, encoding="utf-8")
        subprocess.run([COMMAND, *arguments, path], stdout=subprocess.DEVNULL, check=True)


def _requests(client: httpx.Client, path: str, options: dict[str, object], text: str) -> None:
    for piece in pieces(text):  # a request has a limit
        client.post(f"api/{path}", json={"text": piece, **options}).raise_for_status()


@contextmanager
def _server() -> Iterator[httpx.Client]:
    command = [COMMAND, "serve", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        assert server.stdout
        try:
            with httpx.Client(base_url=server.stdout.readline().split()[-1], timeout=None, trust_env=False) as client:
                yield client
        finally:
            server.terminate()
