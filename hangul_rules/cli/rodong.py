"""Collect Rodong Sinmun articles as JSON Lines, from the site by date or from saved pages."""

import argparse
import sys
from collections import Counter
from collections.abc import Iterator
from datetime import date
from pathlib import Path

from tqdm import tqdm

from hangul_rules.corpus.records import Collection, Record
from hangul_rules.documents.files import problem
from hangul_rules.documents.pieces import check_size

EXTRA = "corpus"
_KNOWN, _FAILED = "already there", "failed"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("pages", nargs="*", type=Path, metavar="PAGE", help="saved pages, or folders of them")
    parser.add_argument("--from", dest="first", type=day, metavar="DAY", help="the first day, such as 2024-04-01")
    parser.add_argument("--to", dest="last", type=day, metavar="DAY", help="the last day (default: the first)")
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", help="add to this file what it lacks")
    parser.add_argument("--url", default="http://www.rodong.rep.kp/ko/", help="of the site (default: %(default)s)")
    parser.add_argument("--categories", nargs="+", type=int, metavar="N", help="on the present site (default: all)")
    parser.add_argument("--delay", type=float, default=3, metavar="SECONDS", help="before each request (default: 3)")
    parser.add_argument("--retries", type=int, default=6, metavar="N", help="each waits twice as long (default: 6)")


def day(text: str) -> date:
    return date.fromisoformat(text)


def run(args: argparse.Namespace) -> int:
    if bool(args.pages) == bool(args.first) or (args.pages and args.last):
        raise ValueError("give either saved pages, or --from DAY [--to DAY]")
    if args.first and (args.last or args.first) < args.first:
        raise ValueError("--to is before --from")
    if not (args.delay >= 0 and args.retries >= 0):
        raise ValueError("--delay and --retries cannot be negative")
    collection, counts = Collection(args.output), Counter({"new": 0})
    try:
        for found in _saved(args.pages) if args.pages else _fetched(args, collection):
            if isinstance(found, Record):
                found = "new" if collection.add(found) else _KNOWN
            counts[found] += 1
    finally:
        _say("Articles: " + ", ".join(f"{number} {what}" for what, number in counts.items()))
    return int(_FAILED in counts)


def _fetched(args: argparse.Namespace, collection: Collection) -> Iterator[Record | str]:
    from hangul_rules.corpus.rodong import Site

    site, seen = Site(args.url, args.delay, args.retries, _say), set()
    links = site.links(args.first, args.last or args.first, args.categories)
    for link in tqdm(links, unit=" articles", disable=None if args.output else True, leave=False):
        if link.id not in seen and (found := _KNOWN if link.id in collection.ids else site.record(link)):
            yield found
        seen.add(link.id)
    yield from [_FAILED] * site.failures


def _saved(places: list[Path]) -> Iterator[Record | str]:
    from hangul_rules.corpus.rodong_pages import ONLY_PICTURES, Page, id_in

    for path in (path for place in places for path in _pages_in(place)):
        try:
            check_size(path.stat().st_size, "it")
            page = Page(path.read_bytes())
            is_list = page.has_list() and not page.has_article()
            yield "lists" if is_list else page.record(id_in(path.name)) or ONLY_PICTURES
        except (ValueError, OSError) as error:
            _say(f"hangul-rules: {problem(str(path), error)}")
            yield _FAILED


def _pages_in(place: Path) -> list[Path]:
    """A browser keeps a page's pictures and frames in a folder beside it, and macOS adds hidden twins."""
    if not place.is_dir():
        return [place]
    paths = (path for path in place.rglob("[!.]*") if path.is_file() and not path.parent.name.endswith("_files"))
    pages = sorted(path for path in paths if path.suffix.lower() in (".html", ".htm") or "index.php" in path.name)
    if not pages:
        raise ValueError(f"{place} holds no .html pages")
    return pages


def _say(line: str) -> None:
    tqdm.write(line, file=sys.stderr)
