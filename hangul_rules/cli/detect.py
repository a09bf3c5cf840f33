"""Tell which norm each file is written in: nk, sk, mixed or unknown."""

import argparse
import json
import re
import sys
from collections.abc import Iterator
from dataclasses import asdict

from hangul_rules.cli.reading import add_file_arguments, blocks_of_lines
from hangul_rules.detection import Detection, detect_many, detect_stream

_SHOWN = 5  # pieces of evidence


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_file_arguments(parser)
    parser.add_argument("--lines", action="store_true", help="judge each line by itself")
    parser.add_argument("--json", action="store_true", help="write JSON Lines, with the score and all the evidence")


def run(args: argparse.Namespace) -> int:
    for name in args.files:
        blocks = blocks_of_lines(name, args.encoding)
        if args.lines:
            for number, detection in enumerate(_by_line(blocks), 1):
                _write({"file": name, "line": number}, detection, args.json)
        else:
            _write({"file": name}, detect_stream(blocks), args.json)
    return 0


def _by_line(blocks: Iterator[str]) -> Iterator[Detection]:
    for block in filter(None, blocks):
        yield from detect_many(re.split("\r\n?|\n", block.removesuffix("\n").removesuffix("\r")))
        sys.stdout.flush()


def _write(place: dict[str, object], detection: Detection, as_json: bool) -> None:
    if as_json:
        line = json.dumps(place | asdict(detection), ensure_ascii=False)
    else:
        shown = (item for item in detection.evidence if detection.variety in (item.variety, "mixed", "unknown"))
        evidence = list(dict.fromkeys(f"{item.text} ({item.variety} {item.rule})" for item in shown))[:_SHOWN]
        line = "\t".join([detection.variety, ":".join(map(str, place.values())), ", ".join(evidence)])
    sys.stdout.buffer.write(f"{line}\n".encode(errors="backslashreplace"))
