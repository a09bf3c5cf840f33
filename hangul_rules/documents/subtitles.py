"""SRT and WebVTT: the lines of each cue. Numbers, times, settings, notes and tags stay as they are."""

import re

from hangul_rules.documents.html import add_with_references
from hangul_rules.prose import Prose

_TIME = r"[ \t]*(?:\d+:)?\d+:\d+(?:[.,]\d+)?[ \t]*-->"
_CUE = re.compile(rf"(?<![^\r\n\ufeff]){_TIME}[^\r\n]*+((?:(?>\r\n?|\n)(?!{_TIME})[ \t]*+\S[^\r\n]*+)*)")
# A tag starts with a Latin letter or is a time, so that <로동신문> is text.
_TAG = re.compile(r"</?(?:[A-Za-z]|\d+:)[^<>\r\n]*>|\{\\[^{}\r\n]*\}")


def read_subtitles(source: str) -> Prose:
    prose = Prose(source)
    cues = [cue.span(1) for cue in _CUE.finditer(source)]
    if not cues and source.strip("\ufeff \r\n") and not source.lstrip("\ufeff").startswith("WEBVTT"):
        raise ValueError("no line gives a cue's times, such as 00:00:01,000 --> 00:00:02,000; try --format text")
    for start, end in cues:
        for tag in _TAG.finditer(source, start, end):
            add_with_references(prose, start, tag.start())
            if not tag[0].startswith("</"):
                prose.open_markup(tag.start())
            start = tag.end()
        add_with_references(prose, start, end)
        prose.add_fixed("\n")
    return prose
