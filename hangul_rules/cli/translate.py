"""Translate lines freely with a model, reranked against the rules. The output is UTF-8."""

import argparse
import json
import re
import sys

from hangul_rules.cli.reading import add_file_arguments, add_rules_argument, blocks_of_lines

_LINE = re.compile(r"(\ufeff?)([^\r\n]*)(\r\n?|\n|\Z)")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_file_arguments(parser)
    parser.add_argument("--to", required=True, choices=("nk", "sk", "en"))
    parser.add_argument("--model", metavar="NAME_OR_FOLDER", help="a folder or a name on the Hugging Face hub")
    parser.add_argument(
        "--n-best", type=int, metavar="N", help="write each line's N best, with features, as JSON Lines"
    )
    parser.add_argument("--beam", type=int, default=4, metavar="N", help="default: %(default)s")
    parser.add_argument("--prefix", default="", metavar="TEXT", help="to English: an instruction that the model wants")
    add_rules_argument(parser)


def run(args: argparse.Namespace) -> int:
    from hangul_rules.nmt.translator import Translator

    translator = Translator(args.to, args.model, args.rules, beam=args.beam, prefix=args.prefix)
    for name in args.files:
        for block in blocks_of_lines(name, args.encoding):
            lines = [line for line in _LINE.findall(block) if any(line)]
            found = translator.n_best((text for _, text, _ in lines), 1 if args.n_best is None else args.n_best)
            for (mark, text, end), translations in zip(lines, found, strict=True):
                record = {"source": text, "translations": [translation._asdict() for translation in translations]}
                output = (
                    json.dumps(record, ensure_ascii=False) + "\n" if args.n_best else mark + translations[0].text + end
                )
                sys.stdout.buffer.write(output.encode())
            sys.stdout.buffer.flush()
    return 0
