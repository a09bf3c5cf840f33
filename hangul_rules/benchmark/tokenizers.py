"""How alike each scheme makes the two norms look, and how fast syllables become phonemes."""

import time
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import compress

import hgtk
import jamo

from hangul_rules import Converter
from hangul_rules.benchmark.accuracy import subsets
from hangul_rules.benchmark.report import Report
from hangul_rules.benchmark.texts import monolingual_lines, source_sentences
from hangul_rules.corpus.parallel import kpc_pairs, news_pairs
from hangul_rules.tokenizers import SCHEMES, Tokenizer, decompose

_ROUNDS = 5
_DECOMPOSERS: dict[str, Callable[[str], str]] = {
    "hangul-rules": decompose,
    "hgtk": hgtk.text.decompose,
    "jamo": lambda text: jamo.j2hcj(jamo.h2j(text)),
}


def schemes(report: Report) -> None:
    pairs = news_pairs(report.folder, report.split)
    training = [pair.sk for pair in kpc_pairs(report.folder, "train")]
    with report.skip_if_absent("Wikipedia as training text for the tokenizers"):
        training += monolingual_lines(report.folder, "wikipedia", "train")
    northern = [pair.nk for pair in pairs]
    inputs = {"as written": northern, "after the rules": list(Converter("sk").convert_many(northern))}
    members = {name: chosen for name, chosen in subsets(pairs).items() if name != "full" and any(chosen)}
    sizes, agreements = [], []
    for scheme in SCHEMES:
        tokenizer = Tokenizer.train(training, scheme)
        southern = [tokenizer.encode(pair.sk) for pair in pairs]
        tokens, known = Counter(token for line in southern for token in line), set(tokenizer.vocabulary)
        unknown = sum(count for token, count in tokens.items() if token not in known)
        counts = {"vocabulary": len(known), "types": len(tokens), "tokens": tokens.total()}
        sizes.append({"scheme": scheme, **counts, "unknown %": f"{100 * unknown / tokens.total():.1f}"})
        for name, lines in inputs.items():
            both = list(zip(map(tokenizer.encode, lines), southern, strict=True))
            scores = {subset: _agreement(list(compress(both, chosen))) for subset, chosen in members.items()}
            agreements.append({"scheme": scheme, "Northern text": name, **scores})
    report.table(f"Tokenizers trained on {len(training)} Southern lines, on the Southern news", sizes)
    report.table("Northern against Southern tokens: F1 / identical sequences, %", agreements)


def _agreement(pairs: Sequence[tuple[list[str], list[str]]]) -> str:
    shared = sum((Counter(north) & Counter(south)).total() for north, south in pairs)
    f1 = 2 * shared / sum(len(north) + len(south) for north, south in pairs)
    return f"{100 * f1:.1f} / {100 * sum(north == south for north, south in pairs) / len(pairs):.1f}"


def phonemes(report: Report) -> None:
    lines = source_sentences(report.folder, report.split, "nk")
    rounds = [{name: _seconds(function, lines) for name, function in _DECOMPOSERS.items()} for _ in range(_ROUNDS)]
    best = {name: min(times[name] for times in rounds) for name in _DECOMPOSERS}
    report.figures["phonemes"] = best["hgtk"] / best["hangul-rules"]
    megabytes = len("".join(lines).encode()) / 1e6
    rows = [{"system": name, "MB/s": f"{megabytes / seconds:.1f}"} for name, seconds in best.items()]
    report.table(f"Decomposing sentences into phonemes (best of {_ROUNDS} alternating rounds)", rows)


def _seconds(function: Callable[[str], str], lines: list[str]) -> float:
    start = time.perf_counter()
    for line in lines:
        function(line)
    return time.perf_counter() - start
