"""The `hangul-rules` command. Each subcommand is a module with `add_arguments` and `run`."""

import argparse
import gc
import os
import sys
from collections.abc import Sequence
from contextlib import nullcontext
from importlib import import_module

from hangul_rules import __version__
from hangul_rules.extras import needs_extra

_COMMANDS = (
    *("convert", "detect", "serve", "translate", "align", "rodong", "sentiment"),
    *("tokenize", "train", "fairseq", "compare", "perplexity", "benchmark", "data"),
)
_INTERRUPTED, _PIPE_CLOSED = 130, 141  # what a shell reports for SIGINT and SIGPIPE


def main(arguments: Sequence[str] | None = None) -> int:
    gc.set_threshold(200_000)  # loading the tables makes about that many objects, none of them garbage
    parser = argparse.ArgumentParser(
        prog="hangul-rules", description="Convert Korean between the North's norm and the South's."
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    commands = parser.add_subparsers(dest="command", required=True)
    arguments = sys.argv[1:] if arguments is None else arguments
    # A command does not wait for the others to load.
    names = [name for name in _COMMANDS if name in arguments[:1]] or _COMMANDS
    modules = {name: import_module(f"{__package__}.{name}") for name in names}
    for name, module in modules.items():
        module.add_arguments(commands.add_parser(name, help=module.__doc__, description=module.__doc__))
    args = parser.parse_args(arguments)
    command = modules[args.command]
    try:
        with needs_extra(command.EXTRA) if hasattr(command, "EXTRA") else nullcontext():
            status: int = command.run(args)
        sys.stdout.flush()
        return status
    except BrokenPipeError:
        # Python flushes standard output once more on exit, and would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _PIPE_CLOSED
    except KeyboardInterrupt:
        return _INTERRUPTED
    except ModuleNotFoundError as error:
        if not hasattr(error, "__notes__"):
            raise
        message = f"{args.command} needs {error.name}; {error.__notes__[-1]}"
    except (ValueError, OSError) as error:
        message = str(error)
    print(f"hangul-rules: {message}", file=sys.stderr)
    return 1
