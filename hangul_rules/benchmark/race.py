"""Time our converter and a peer on the same sentences, in a process that has seen none of them.

Run by `speed`, with the arguments of `race` as JSON on standard input.
"""

import json
import sys
import time
from collections.abc import Callable

from hangul_rules import Converter, convert

TURNS = 8  # the two take turns, so that a change in the machine's speed falls on both
Runner = Callable[[list[str]], list[str]]


def batch(to: str) -> tuple[Runner, Runner]:
    from mecab_ko import Tagger

    converter, tagger = Converter(to), Tagger("-Owakati")
    return lambda lines: list(converter.convert_many(lines)), lambda lines: list(map(tagger.parse, lines))


def call(to: str) -> tuple[Runner, Runner]:
    from kiwipiepy import Kiwi

    kiwi = Kiwi(num_workers=1)
    return lambda lines: [convert(line, to=to) for line in lines], lambda lines: list(map(kiwi.space, lines))


def race(kind: str, to: str, warm_up: list[str], sentences: list[str]) -> list[float]:
    """Our seconds and the peer's. Processor time leaves out other programs, and would count any second thread."""
    runners = {"batch": batch, "call": call}[kind](to)
    for runner in runners:
        runner(warm_up)
    seconds = [0.0, 0.0]
    for turn in range(TURNS):
        for number, runner in enumerate(runners):
            start = time.process_time()
            runner(sentences[turn::TURNS])
            seconds[number] += time.process_time() - start
    return seconds


if __name__ == "__main__":
    print(json.dumps(race(**json.load(sys.stdin))))
