"""The XML inside DOCX and HWPX. Both keep a paragraph's text in `t` elements, one for each run of formatting."""

import re
from xml.parsers import expat

from hangul_rules.documents.offsets import Offsets
from hangul_rules.documents.pieces import check_depth
from hangul_rules.prose import OBJECT, Prose

_TEXT_NAMESPACE = re.compile(r".*(?:wordprocessingml(?:/2006)?/main|/paragraph)")
_READ_AS = {
    **dict.fromkeys(("p", "br", "cr", "lineBreak"), "\n"),
    **dict.fromkeys(("tab", "ptab"), "\t"),
    **dict.fromkeys(("nbSpace", "fwSpace"), "\xa0"),
    **dict.fromkeys(("drawing", "object", "pict", "sym", "noBreakHyphen", "oMath", "pic", "equation"), OBJECT),
}
_CODE_STYLE = re.compile("Verbatim(?:Char)?|SourceCode|HTML(?:Code|Preformatted)|Code(?:Char|Block)?")
_EDGE_SPACE = re.compile(r"<((?:\w+:)?t)>(?= |[^<]* <)")
_LAYOUT = re.compile(r"<((?:\w+:)?linesegarray)>(?:\s*<[^<>]*/>)*+\s*</\1>", re.IGNORECASE)


def mend_docx(xml: str) -> str:
    """Word drops a space at the edge of a run, unless it is told not to."""
    return _EDGE_SPACE.sub(r'<\1 xml:space="preserve">', xml)


def mend_hwpx(xml: str) -> str:
    """The stored line breaks point into the old text. Without them, Hangul lays the section out anew."""
    return _LAYOUT.sub("", xml)


def read_office(source: str) -> Prose:
    reader = _Reader(source)
    try:
        reader.parser.Parse(reader.offsets.data, True)
    except expat.ExpatError as error:
        raise ValueError(f"it is damaged, or locked with a password ({error})") from None
    return reader.prose


class _Reader:
    def __init__(self, source: str) -> None:
        self.prose, self.offsets = Prose(source), Offsets(source)
        self._open: list[str] = []
        self._skipped_depth: int | None = None  # of the open element that is deleted, or styled as code
        self._is_deleted = False  # HWPX marks that with two empty elements
        self.parser = parser = expat.ParserCreate("utf-8", " ")
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler, parser.StartDoctypeDeclHandler = self._characters, self._doctype

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        namespace, _, tag = name.rpartition(" ")
        self._open.append(tag if tag != "t" or _TEXT_NAMESPACE.fullmatch(namespace) else "")
        check_depth(len(self._open))
        if tag in ("deleteBegin", "deleteEnd"):
            self._is_deleted = tag == "deleteBegin"
        elif self._skipped_depth or self._is_deleted:
            return
        elif tag in ("del", "moveFrom"):
            self._skipped_depth = len(self._open)
        elif tag in _READ_AS:
            self.prose.add_fixed(_READ_AS[tag])
        elif tag in ("rStyle", "pStyle") and any(map(_CODE_STYLE.fullmatch, attributes.values())):
            self._skipped_depth = len(self._open) - 2
            self.prose.add_fixed(OBJECT)

    def _end(self, name: str) -> None:
        if self._skipped_depth == len(self._open):
            self._skipped_depth = None
        if self._open.pop() == "p":
            self.prose.add_fixed("\n")

    def _characters(self, text: str) -> None:
        if self._open[-1] == "t" and not (self._skipped_depth or self._is_deleted):
            source, start = self.prose.source, self.offsets.character(self.parser.CurrentByteIndex)
            if len(text) == 1 and source[start] == "&":
                self.prose.add(start, source.index(";", start) + 1, text)
            else:
                self.prose.add(start, start + len(text))

    def _doctype(self, *_: object) -> None:
        raise ValueError("it has a DOCTYPE, which these formats forbid")
