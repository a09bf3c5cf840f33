"""Reads the pages of both generations of Rodong Sinmun's site. docs/rodong.md lists what it expects of them."""

import base64
import datetime
import hashlib
import json
import re
from contextlib import suppress
from itertools import takewhile
from typing import Any, NamedTuple
from urllib.parse import unquote

from lxml import etree, html

from hangul_rules.corpus.records import Record
from hangul_rules.corpus.sentences import is_closed
from hangul_rules.engine.tidy import cleaned

ONLY_PICTURES = "only pictures"
_ID = re.compile(r"(\d{4})-(\d\d)-(\d\d)-N?\d+")
_DATE = re.compile(r"(\d{4})\D{1,3}(\d\d?)\D{1,3}(\d\d?)")
_QUERY = re.compile(r"index\.php\?([^'\"\s#]+)")
_BREAK = re.compile(r"<br\s*/?>", re.I)
# A parser would end the paragraph at a block inside it, and its text would be lost.
_PARAGRAPH = re.compile(r"<p\s[^<>]*(?:ArticleContent|TextP)[^<>]*>(?:(?!</?p[\s>]).)*+</p>", re.I | re.S)
_BLOCK = re.compile(r"</?(?:div|center|table|tr|td|h\d|ul|li|blockquote)\b[^<>]*>", re.I)
_CUT_OFF = re.compile(r"(?=.*?<(?:html|body))(?!.*</(?:html|body))", re.I | re.S)
_LISTS = ".ListNewsContainer, .ListNewsLineContainer, .date_news_list"
_ROWS = ".ListNewsLineContainer .ListNewsLineTitleW a, .date_news_list .media-body a"
_BOLD = "ancestor::*[self::b or self::strong or contains(@style, 'bold')]"
_LONGEST_TITLE = 4  # lines
_LONGEST_BYLINE = 40
_STRAY = 100  # letters that an article may have outside its paragraphs, such as its date and a caption


class LayoutError(ValueError):
    def __init__(self, what: str) -> None:
        super().__init__(f"the page does not look as expected: {what}")


class Link(NamedTuple):
    id: str
    date: datetime.date
    query: str


def token(text: str) -> str:
    return base64.b64encode(text.encode()).decode()


def id_in(address: str) -> str | None:
    """An article's id, in plain or in a token.

    >>> id_in("index.php?" + token("12@2024-04-04-N026@5@1@@0@8") + "==")
    '2024-04-04-N026'
    """
    readings = [address := unquote(address)]
    for candidate in re.findall("MTJA[A-Za-z0-9+/]{24}", address):  # 12@, and enough for the id
        readings.append(base64.b64decode(candidate).decode("latin-1"))
    return next((found[0] for reading in readings if (found := _ID.search(reading))), None)


class Page:
    def __init__(self, content: bytes) -> None:
        try:
            source = content.decode(json.detect_encoding(content))
        except UnicodeDecodeError:
            raise LayoutError("it is not whole UTF-8 text") from None
        if _CUT_OFF.match(source):
            raise LayoutError("it breaks off before its end")
        source = _PARAGRAPH.sub(lambda paragraph: _BLOCK.sub("<br>", paragraph[0]), source)
        marked = _BREAK.sub("\u2028", source).encode()  # bytes, since lxml refuses a string that names an encoding
        try:  # huge, since pictures are inline
            self._root = html.document_fromstring(marked, html.HTMLParser(encoding="utf-8", huge_tree=True))
        except etree.ParserError:
            raise LayoutError("it is empty") from None
        etree.strip_elements(self._root, "script", "style", with_tail=False)

    def has_list(self) -> bool:
        return bool(self._root.cssselect(_LISTS))

    def has_menu(self) -> bool:
        """As the site's own pages have, and a notice from a server or a network does not."""
        return any(map(_QUERY.search, self._root.xpath("//a/@href")))

    def has_article(self) -> bool:
        return bool(self._root.cssselect(".ArticleContent, #ContDIV, p.TextP"))

    def links(self) -> list[Link]:
        """None on a day without a paper, or past the last page."""
        if rows := self._root.cssselect(_ROWS):
            return [_link(row.get("href", "")) for row in rows]
        addresses = [address for part in self._root.cssselect(_LISTS) for address in part.xpath(".//a/@href")]
        has_rows = self._root.cssselect(".ListNewsLineContainer, .news_date") or any(map(id_in, addresses))
        if has_rows or not self.has_list():
            raise LayoutError("it has no list of articles in the known form")
        return []

    def record(self, id: str | None) -> Record | None:
        """None if it has only pictures. Without an id, it gets one from its date and text."""
        if not self.has_article():
            raise LayoutError("it has neither #ContDIV nor .ArticleContent")
        body = self._root.cssselect("#ContDIV")
        has_pictures = self._root.cssselect("#ContDIV img, #ContDIV video, .ArticleContent img")
        dated = " ".join(_lines(self._root.cssselect(".ArticleMenuDate, #article-homepage")))
        title, paragraphs = _new_article(body[0]) if body else _old_article(self._root.cssselect(".ArticleContent"))
        if not paragraphs and has_pictures:
            return None
        if not (title and paragraphs):
            raise LayoutError("the article has no text" if title else "the article has no title")
        text = "\n".join(paragraphs)
        date = _date(id or dated)
        id = id or f"{date}-x{hashlib.sha256(f'{title} {text}'.encode()).hexdigest()[:10]}"
        return Record(id, date.isoformat(), date.year, title, "rodong", "news_article", text)


def _link(address: str) -> Link:
    if not ((query := _QUERY.search(address)) and (id := id_in(query[1]))):
        raise LayoutError(f"the link {address[:80]!r} names no article")
    return Link(id, _date(id), query[1])


def _date(text: str) -> datetime.date:
    if found := _DATE.search(text):
        with suppress(ValueError):
            return datetime.date(*map(int, found.groups()))
    raise LayoutError(f"there is no date in {text[:80]!r}")


def _lines(elements: list[Any]) -> list[str]:
    lines = (" ".join(cleaned(line).split()) for element in elements for line in element.text_content().split("\u2028"))
    return list(filter(None, lines))


def _new_article(body: Any) -> tuple[str, list[str]]:
    found = [body.cssselect(f"p.{name}") for name in ("TitleP", "TextP", "WriterP")]
    title, paragraphs, _ = map(_lines, found)
    for element in {element for elements in found for element in elements}:
        element.drop_tree()
    stray = " ".join(_lines([body]))
    if len(stray) > _STRAY or re.search("[가-힣][.?!]", stray):
        raise LayoutError("the article has text outside p.TitleP, p.TextP and p.WriterP")
    return " ".join(title), paragraphs


def _old_article(elements: list[Any]) -> tuple[str, list[str]]:
    """The title ends with the bold lines that come before any sentence. A byline is no sentence either."""
    elements = [element for element in elements if _lines([element])]
    heading = takewhile(lambda element: not is_closed(_lines([element])[-1]), elements[:_LONGEST_TITLE])
    is_bold = [not element.xpath(f".//text()[normalize-space()][not({_BOLD})]") for element in heading]
    end = max((number for number, bold in enumerate(is_bold, 1) if bold), default=1)
    paragraphs = _lines(elements[end:])
    if paragraphs and len(last := paragraphs[-1]) <= _LONGEST_BYLINE and not is_closed(last):
        is_verse = len(paragraphs) > 1 and not is_closed(paragraphs[-2]) and not re.search("기자|통신|사진", last)
        paragraphs = paragraphs if is_verse else paragraphs[:-1]
    return " ".join(_lines(elements[:end])), paragraphs
