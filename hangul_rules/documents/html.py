"""HTML: the text between tags. Attributes stay as they are."""

import html
import re
from html.parser import HTMLParser

from hangul_rules.prose import OBJECT, Prose

_INLINE = set(
    "a abbr b bdi bdo big cite data del dfn em font i ins label mark nobr q rb ruby s small span strike strong time u "
    "wbr".split()
)
_CODE = {"code", "kbd", "samp", "tt", "var", "math", "svg"}
_NOT_PROSE = _CODE | {"pre", "script", "style", "textarea", "xmp"}
_OBJECTS = _CODE | {"img", "sub", "sup"}
_VOID = set("area base br col embed hr img input link meta source track wbr".split())
# These elements need no end tag.
_ENDED_BY = {
    "p": set("p div ul ol dl table pre blockquote section article body li td h1 h2 h3 h4 h5 h6".split()),
    "li": {"li", "ul", "ol"},
    "option": {"option", "select"},
    "tr": {"tr", "table"},
    **dict.fromkeys(("td", "th"), {"td", "th", "tr", "table"}),
    **dict.fromkeys(("dd", "dt"), {"dd", "dt", "dl"}),
}
_REFERENCE = re.compile("&(?:#[0-9]{1,8};?|#[xX][0-9a-fA-F]{1,8};?|[A-Za-z][A-Za-z0-9]{0,31};)")


def read_html(source: str) -> Prose:
    TagReader(prose := Prose(source)).read(0, len(source))
    return prose


def escape(text: str) -> str:
    return html.escape(text, quote=False)


def add_with_references(prose: Prose, start: int, end: int) -> None:
    for reference in _REFERENCE.finditer(prose.source, start, end):
        prose.add(start, reference.start())
        if len(character := html.unescape(reference[0])) == 1:
            prose.add(*reference.span(), character)
        else:
            prose.add_fixed(OBJECT)
        start = reference.end()
    prose.add(start, end)


class TagReader(HTMLParser):
    """Reads stretches of HTML into the prose. It builds no tree, so depth costs nothing."""

    def __init__(self, prose: Prose) -> None:
        super().__init__()
        self._prose = prose
        self._skipped, self._depth = "", 0  # the element whose content is no prose, and how many such are open

    @property
    def is_skipping(self) -> bool:
        return self._depth > 0

    def read(self, start: int, end: int) -> None:
        self.reset()
        self._end = end
        self._lines = [start, *(line.end() for line in re.compile("\n").finditer(self._prose.source, start, end)), end]
        # The line end flushes the last text. What the parser still holds then is a tag that never closes.
        self.feed(self._prose.source[start:end] + "\n")

    def stop_skipping(self, only_code: bool = False) -> None:
        if not only_code or self._skipped in _CODE:
            self._depth = 0

    def parse_marked_section(self, i: int, report: bool = True) -> int:
        """A browser reads `<![if …]>` as a comment. Older versions of the parser fail on it."""
        return self.parse_bogus_comment(i, report)

    def _offset(self) -> int:
        line, column = self.getpos()
        return self._lines[line - 1] + column

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in _ENDED_BY.get(self._skipped, ()):
            self.stop_skipping()
        if self.is_skipping:
            self._depth += tag == self._skipped
            return
        is_untranslated = ("translate", "no") in attrs
        if (
            tag == "a" and not is_untranslated and self._prose.source.endswith("</a>", 0, self._offset())
        ):  # two items of a menu
            self._prose.add_fixed("\n")
        elif tag in _INLINE and not is_untranslated:
            self._prose.open_markup(self._offset())
        else:
            self._prose.add_fixed(OBJECT if tag in _OBJECTS or tag in _INLINE else "\n")
        if (tag in _NOT_PROSE or is_untranslated) and tag not in _VOID:
            self._skipped, self._depth = tag, 1

    def handle_endtag(self, tag: str) -> None:
        if tag in _ENDED_BY.get(self._skipped, ()):
            self.stop_skipping()
        if self.is_skipping:
            self._depth -= tag == self._skipped
        elif tag not in _INLINE and tag not in _OBJECTS:
            self._prose.add_fixed("\n")

    def handle_data(self, data: str) -> None:
        if not self.is_skipping:
            source, start = self._prose.source, self._offset()
            end = start + 1 if source.startswith("<", start) else source.find("<", start, self._end)
            add_with_references(self._prose, start, min(end, self._end) if end >= 0 else self._end)
