"""Markdown, as CommonMark with GitHub's extensions, front matter and mathematics."""

import re
from typing import Any

import pyromark
from pyromark import Options

from hangul_rules.documents.html import TagReader
from hangul_rules.documents.offsets import Offsets
from hangul_rules.documents.pieces import check_depth
from hangul_rules.prose import OBJECT, Prose

_OPTIONS = (
    Options.ENABLE_TABLES
    | Options.ENABLE_FOOTNOTES
    | Options.ENABLE_STRIKETHROUGH
    | Options.ENABLE_TASKLISTS
    | Options.ENABLE_HEADING_ATTRIBUTES
    | Options.ENABLE_MATH
    | Options.ENABLE_WIKILINKS
)
# The parser's own option would take any two rules in the text for front matter.
_PREAMBLE = re.compile(
    r"\A\ufeff?(?:(---|\+\+\+)[ \t]*\r?\n(?![\r\n]).*?^(?:\1|\.\.\.)[ \t]*\r?$)?", re.DOTALL | re.MULTILINE
)
_INLINE = ("Emphasis", "Strong", "Strikethrough", "Link", "Image")
_OBJECTS = ("Code", "InlineMath", "DisplayMath", "FootnoteReference")
_LINKS_WITH_TEXT = ("Inline", "Reference")  # in the others, the text is also the target
# Without its space, such emphasis would no longer open or close: _말_ 것, **“말”** 것.
_AFTER_FRAGILE, _BEFORE_FRAGILE = re.compile(r"(?:_|[^\w*~][*~]+)\Z"), re.compile(r"_|[*~]+[^\w*~]")
_BETWEEN_EMPHASES = re.compile("(?<=[*~]) [*~]")


def escape(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>|~&$]", r"\\\g<0>", text)


def read_markdown(source: str) -> Prose:
    # The parser takes a lone carriage return for a line end in some places only.
    body = _PREAMBLE.sub("", re.sub("\r(?!\n)", "\n", source), count=1)
    prose, offsets = Prose(source), Offsets(body, first=len(source) - len(body))
    tags = TagReader(prose)
    skipped: list[bool] = []  # for each open element, whether it is or lies in one that holds no prose
    for event, span in pyromark.events_with_range(body, options=_OPTIONS):
        kind, value = _named(event)
        if kind == "End":
            if not skipped.pop() and _named(value)[0] not in _INLINE:
                prose.add_fixed("\n")
                tags.stop_skipping(only_code=True)  # such as a <code> that was only mentioned
            continue
        start = offsets.character(span["start"])
        is_skipped = bool(skipped and skipped[-1])
        if kind == "Start":
            name, details = _named(value)
            is_target = name in ("Link", "Image") and details["link_type"] not in _LINKS_WITH_TEXT
            skipped.append(is_skipped or is_target or name in ("CodeBlock", "HtmlBlock"))
            check_depth(len(skipped))
            if name in _INLINE and not is_target:
                prose.open_markup(start)
            elif not is_skipped:
                prose.add_fixed(OBJECT if is_target else "\n")
            if name == "HtmlBlock":
                tags.read(start, offsets.character(span["end"]))
            continue
        end = offsets.character(span["end"])
        if kind == "InlineHtml":
            tags.read(start, end)
        elif kind == "InlineMath" and source[end : end + 1].isdigit() and not is_skipped:  # two prices: $5, US$10
            prose.add(start, end)
        elif kind == "Text" and not is_skipped and not tags.is_skipping:
            _add_text(prose, start, end, value)
        elif kind == "SoftBreak" and not is_skipped:
            prose.add_soft_break()
        elif kind != "Text" and not is_skipped:
            prose.add_fixed(OBJECT if kind in _OBJECTS else "\n")
    return prose


def _named(event: Any) -> tuple[str, Any]:
    return (event, None) if isinstance(event, str) else next(iter(event.items()))


def _add_text(prose: Prose, start: int, end: int, text: str) -> None:
    source = prose.source
    if text != source[start:end]:
        if len(text) == 1:
            prose.add(start, end, text)
        else:
            prose.add_fixed(OBJECT)
        return
    if text == " " and _BETWEEN_EMPHASES.match(source, start):
        prose.add_fixed(" ")
        return
    if source[start - 1 : start] == "\\" and text[0] in "\"'":
        prose.add(start - 1, start + 1, text[0])
        start += 1
    elif text[0] == " " and _AFTER_FRAGILE.search(source, max(0, start - 7), start):
        prose.add_fixed(" ")
        start += 1
    is_needed = start < end and text[-1] == " " and _BEFORE_FRAGILE.match(source, end) is not None
    prose.add(start, end - is_needed)
    if is_needed:
        prose.add_fixed(" ")
