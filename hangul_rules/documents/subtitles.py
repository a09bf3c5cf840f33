"""SRT and WebVTT: the lines of each cue. Numbers, times, settings, notes and tags stay as they are."""

import re
from itertools import zip_longest

from hangul_rules.documents.html import add_with_references
from hangul_rules.prose import Prose

_TIMES = re.compile(r"(?<![^\r\n\ufeff])[ \t]*+\d++:[\d:.,]++[ \t]*+-->[^\r\n]*")
_EMPTY_LINE = re.compile(r"(?>\r\n?|\n){2}")
# A tag starts with a Latin letter or is a time, so that <로동신문> is text.
_TAG = re.compile(r"</?(?:[A-Za-z]|\d+:)[^<>\r\n]*>|\{\\[^{}\r\n]*\}")


def read_subtitles(source: str) -> Prose:
    prose = Prose(source)
    times = list(_TIMES.finditer(source))
    is_vtt = source.lstrip("\ufeff").startswith("WEBVTT")
    if not (times or is_vtt) and source.strip("\ufeff \r\n"):
        raise ValueError("no line gives a cue's times, such as 00:00:01,000 --> 00:00:02,000; try --format text")
    for cue, following in zip_longest(times, times[1:]):
        start, end = cue.end(), following.start() if following else len(source)
        # After a cue, WebVTT may have notes and names. SRT has only the next number.
        if is_vtt and (empty_line := _EMPTY_LINE.search(source, start, end)):
            end = empty_line.start()
        for tag in _TAG.finditer(source, start, end):
            add_with_references(prose, start, tag.start())
            if tag[0].lower().startswith("<br"):
                prose.add_fixed("\n")
            elif not tag[0].startswith("</"):
                prose.open_markup(tag.start())
            start = tag.end()
        add_with_references(prose, start, end)
        prose.add_fixed("\n")
    return prose
