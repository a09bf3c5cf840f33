"""Finds and fetches Rodong Sinmun's articles of a range of dates, one request at a time."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import date, timedelta
from itertools import count

import httpx

from hangul_rules import __version__
from hangul_rules.corpus.records import Record
from hangul_rules.corpus.rodong_pages import LayoutError, Link, Page, token
from hangul_rules.documents.pieces import check_size
from hangul_rules.spreadsheets import decoded

_LAST_OLD_YEAR = 2022
_CATEGORIES = range(1, 12)
_LONGEST_WAIT = 900


class MissingPage(OSError):
    pass


class Site:
    def __init__(self, url: str, delay: float, retries: int, say: Callable[[str], None]) -> None:
        self._url, self._delay, self._retries, self._say = f"{url.rstrip('/')}/index.php?", delay, retries, say
        self._client = httpx.Client(timeout=60, headers={"User-Agent": f"hangul-rules/{__version__}"})

    def links(self, first: date, last: date, categories: Sequence[int] | None = None) -> Iterator[Link]:
        """From the generation that the site answers in. Some may come twice."""
        days = [first + timedelta(number) for number in range((last - first).days + 1)]
        lists = [f"strPageID=SF01_01_03&strDate={day}" for day in days]
        if not (first.year <= _LAST_OLD_YEAR and self._has_list(lists[0])):
            categories = categories or [n for n in _CATEGORIES if self._has_list(token(f"1@@{n}@1@"))]
            if categories:
                self._say(f"Reading the categories {', '.join(map(str, categories))}.")
                found = (link for category in categories for link in self._category(category, first))
                return (link for link in found if first <= link.date <= last)
        return (link for query in lists for link in self._listed(query) if first <= link.date <= last)

    def record(self, link: Link) -> Record | None:
        with self._page(link.query) as page:
            return page.record(link.id)

    def _category(self, category: int, first: date) -> Iterator[Link]:
        """Its pages run from the newest back. Past the end, a site may repeat the last."""
        seen: set[str] = set()
        for number in count(1):
            links = [link for link in self._listed(token(f"1@@{category}@{number}@")) if link.id not in seen]
            if all(link.date < first for link in links):
                return
            seen.update(link.id for link in links)
            yield from links

    def _has_list(self, query: str) -> bool:
        try:
            with self._page(query) as page:
                return page.has_list()
        except MissingPage:
            return False

    def _listed(self, query: str) -> list[Link]:
        with self._page(query) as page:
            return page.links()

    @contextmanager
    def _page(self, query: str) -> Iterator[Page]:
        """Names the page in any error about its layout."""
        url = self._url + query
        try:
            yield Page(decoded(self._fetch(url), url))
        except LayoutError as error:
            raise ValueError(f"{url}: {error}") from None

    def _fetch(self, url: str) -> bytes:
        asked = 0.0
        for attempt in range(self._retries + 1):
            time.sleep(min(max(self._delay * 2**attempt, asked), _LONGEST_WAIT))
            try:
                with self._client.stream("GET", url) as response:
                    if response.is_success:
                        return _content(response)
            except (httpx.UnsupportedProtocol, httpx.InvalidURL) as error:
                raise ValueError(f"{url}: {error}") from None
            except httpx.RequestError as error:
                cause = str(error) or type(error).__name__
                continue
            cause = f"{response.status_code} {response.reason_phrase} {response.headers.get('Location', '')}".strip()
            if response.status_code in (404, 410):
                raise MissingPage(f"{url}: {cause}")
            if not (response.is_server_error or response.status_code in (408, 429)):
                raise OSError(f"{url}: {cause}")  # a redirect too: a network that blocks the site answers so
            asked = float(seconds) if (seconds := response.headers.get("Retry-After", "")).isdecimal() else 0
        raise OSError(f"{url}: {cause}, also after {self._retries} retries; run the same command to go on")


def _content(response: httpx.Response) -> bytes:
    content = bytearray()
    for block in response.iter_bytes():
        content += block
        check_size(len(content), str(response.url))
    return bytes(content)
