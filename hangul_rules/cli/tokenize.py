"""Train a tokenizer, or turn lines of text into tokens and back."""

import argparse
import re
import sys
from collections.abc import Callable, Iterable, Iterator

from hangul_rules import Converter
from hangul_rules.cli.reading import add_file_arguments, blocks_of_lines
from hangul_rules.documents.pieces import whole_lines
from hangul_rules.rules.pattern import NORMS
from hangul_rules.tokenizers import SCHEMES, Tokenizer

EXTRA = "tokenizers"
_LINE = re.compile("[^\r\n\ufeff][^\r\n]*")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", required=True)
    train = actions.add_parser("train", help="learn a vocabulary from text, and save the tokenizer")
    encode = actions.add_parser("encode", help="write each line's tokens, separated by spaces, in UTF-8")
    decode = actions.add_parser("decode", help="write the text of each line of tokens, in UTF-8")
    for action in (train, encode, decode):
        action.add_argument("--tokenizer", required=True, metavar="FOLDER", help="where it is saved")
        add_file_arguments(action)
    for action in (train, encode):
        action.add_argument("--to", choices=NORMS, help="first convert the text to this norm")
    train.add_argument("--scheme", required=True, choices=SCHEMES)
    train.add_argument("--vocab-size", type=int, metavar="N", help="default: the scheme's own")
    train.add_argument("--keep-spaces", action="store_true", help="in the two char schemes, which drop them otherwise")
    decode.set_defaults(to=None)


def run(args: argparse.Namespace) -> int:
    if args.action == "train":
        lines = (line for block in _blocks(args) for line in _LINE.findall(block))
        Tokenizer.train(lines, args.scheme, args.vocab_size, args.keep_spaces).save(args.tokenizer)
        return 0
    tokenizer = Tokenizer.load(args.tokenizer)
    if args.action == "encode":
        _filter(_blocks(args), lambda line: " ".join(tokenizer.encode(line[0])))
    else:
        _filter(_blocks(args), lambda line: tokenizer.decode(line[0].split()))
    return 0


def _blocks(args: argparse.Namespace) -> Iterator[str]:
    for name in args.files:
        blocks = blocks_of_lines(name, args.encoding)
        yield from whole_lines(Converter(args.to).convert_stream(blocks)) if args.to else blocks


def _filter(blocks: Iterable[str], change: Callable[[re.Match[str]], str]) -> None:
    """Line ends and a byte-order mark pass through, and are in no token."""
    for block in blocks:
        sys.stdout.buffer.write(_LINE.sub(change, block).encode())
        sys.stdout.buffer.flush()
