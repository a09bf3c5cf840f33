"""Finds and fetches Rodong Sinmun's articles of a range of dates, one request at a time."""

import time
from collections.abc import Callable, Iterator, Sequence
from datetime import date, timedelta
from itertools import count
from typing import TypeVar

import httpx

from hangul_rules import __version__
from hangul_rules.corpus.records import Record
from hangul_rules.corpus.rodong_pages import ONLY_PICTURES, Link, Page, token
from hangul_rules.documents.pieces import check_size

_LAST_OLD_YEAR = 2022
_CATEGORIES = range(1, 12)
_LONGEST_WAIT = 900
_MOST_IN_A_ROW = 3
Found = TypeVar("Found")


class _MissingPage(OSError):
    pass


class Site:
    """A page that fails is reported with `say` and counted, and the rest are still read. Three in a row end it."""

    def __init__(self, url: str, delay: float, retries: int, say: Callable[[str], None]) -> None:
        self._url, self._delay, self._retries, self._say = f"{url.rstrip('/')}/index.php?", delay, retries, say
        self._client = httpx.Client(timeout=60, headers={"User-Agent": f"hangul-rules/{__version__}"})
        self.failures = self._failures_in_a_row = 0
        self._unread: dict[str, Page] = {}  # lists that were fetched to see whether they exist

    def links(self, first: date, last: date, categories: Sequence[int] | None = None) -> Iterator[Link]:
        """From the generation that the site answers in. Some may come twice."""
        days = [first + timedelta(number) for number in range((last - first).days + 1)]
        lists = [f"strPageID=SF01_01_03&strDate={day}" for day in days]
        found = (link for query in lists for link in self._read(query, Page.links) or ())
        if not (first.year <= _LAST_OLD_YEAR and self._has_list(lists[0])):
            categories = categories or [n for n in _CATEGORIES if self._has_list(token(f"1@@{n}@1@"))]
            if categories:
                self._say(f"Reading the categories {', '.join(map(str, categories))}.")
                found = (link for category in categories for link in self._category(category, first))
        return (link for link in found if first <= link.date <= last)

    def record(self, link: Link) -> Record | str | None:
        """Or why there is none, unless it failed."""
        return self._read(link.query, lambda page: page.record(link.id) or ONLY_PICTURES)

    def _category(self, category: int, first: date) -> Iterator[Link]:
        """Its pages run from the newest back. Past the end, a site may repeat the last."""
        seen: set[str] = set()
        for number in count(1):
            failures = self.failures
            listed = self._read(token(f"1@@{category}@{number}@"), Page.links, may_be_missing=number > 1)
            if self.failures > failures:
                continue
            links = [link for link in listed or () if link.id not in seen]
            if all(link.date < first for link in links):
                return
            seen.update(link.id for link in links)
            yield from links

    def _has_list(self, query: str) -> bool:
        """The site answers an unknown address with a page of its own, or with none."""

        def is_list(page: Page) -> bool:
            if found := page.has_list() or (not page.has_menu() and bool(page.links())):
                self._unread[query] = page
            return found

        return bool(self._read(query, is_list, may_be_missing=True))

    def _read(self, query: str, read: Callable[[Page], Found], may_be_missing: bool = False) -> Found | None:
        url = self._url + query
        try:
            found = read(self._unread.pop(query) if query in self._unread else Page(self._fetch(url)))
        except (ValueError, OSError) as error:
            if may_be_missing and isinstance(error, _MissingPage):
                return None
            self.failures += 1
            self._failures_in_a_row += not isinstance(error, _MissingPage)
            if self._failures_in_a_row >= _MOST_IN_A_ROW:
                raise OSError(f"{url}: {error}. Stopped after {_MOST_IN_A_ROW} failures in a row") from None
            self._say(f"hangul-rules: {url}: {error}")
            return None
        self._failures_in_a_row = 0
        return found

    def _fetch(self, url: str) -> bytes:
        asked = 0.0
        for attempt in range(self._retries + 1):
            time.sleep(min(max(self._delay * 2**attempt, asked), _LONGEST_WAIT))
            try:
                with self._client.stream("GET", url) as response:
                    if response.is_success:
                        return _content(response)
            except (httpx.UnsupportedProtocol, httpx.InvalidURL) as error:
                raise ValueError(error) from None
            except httpx.RequestError as error:
                cause = str(error) or type(error).__name__
                continue
            cause = f"{response.status_code} {response.reason_phrase} {response.headers.get('Location', '')}".strip()
            if response.status_code in (404, 410):
                raise _MissingPage(cause)
            if not (response.is_server_error or response.status_code in (408, 429)):
                raise OSError(cause)  # a redirect too: a network that blocks the site answers so
            asked = float(seconds) if (seconds := response.headers.get("Retry-After", "")).isdecimal() else 0
        raise OSError(f"{cause}, also after {self._retries} retries; run the same command to go on")


def _content(response: httpx.Response) -> bytes:
    content = bytearray()
    for block in response.iter_bytes():
        content += block
        check_size(len(content), "it")
    return bytes(content)
