"""Open a page for converting text and documents. It works offline, and only this computer can reach it."""

import argparse
import socket
import sys
import webbrowser
from threading import Thread

EXTRA = "web"
_USUAL_PORT = 8750


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=int, default=_USUAL_PORT, help="0 takes any free one (default: %(default)s)")
    parser.add_argument("--no-browser", action="store_true", help="only print the address")


def run(args: argparse.Namespace) -> int:
    import uvicorn

    from hangul_rules.web.app import app

    try:
        listener = socket.create_server(("127.0.0.1", args.port))
    except (OSError, OverflowError) as error:
        raise ValueError(f"cannot listen on port {args.port} ({error}); choose another with --port") from None
    with listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or each answer waits 40 ms for an ACK
        address = f"http://127.0.0.1:{listener.getsockname()[1]}/"
        print(f"The page is at {address}", flush=True)
        print("Ctrl-C stops it.", file=sys.stderr)
        if not args.no_browser:
            Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        uvicorn.Server(uvicorn.Config(app, access_log=False, log_level="error", server_header=False)).run([listener])
    return 0
