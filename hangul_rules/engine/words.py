"""Finds the words of a vocabulary in a text, and makes the edits that replace, gloss or flag them."""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from hangul_rules.edits import Edit
from hangul_rules.engine.boundaries import stands
from hangul_rules.engine.cells import SENTENCE_END
from hangul_rules.engine.protect import Protection
from hangul_rules.finder import Finder
from hangul_rules.rules import nouns, particles, vocabulary
from hangul_rules.rules.homographs import CUE_REACH, homographs
from hangul_rules.rules.pattern import Norm, Reason
from hangul_rules.rules.vocabulary import CUED, FLAG, NEVER, Entry

_SYLLABLES = re.compile("[가-힣]*")
_QUOTES = r"""(?:[》〉”’"'」』\]*_`]|</\w{1,10}>){0,6}"""
# A particle agrees with the word before a closing quote, markup or a remark in brackets: 《독일》이, 독일(Germany)이.
_ASIDE = re.compile(f"{_QUOTES}(?:\\((?:(?!{SENTENCE_END.pattern})[^()]){{0,80}}\\))?{_QUOTES}")
_EITHER_FORM = re.compile(r"[은는이가을를과와]\([은는이가을를과와]\)")


class Words:
    """`reason`, if given, stands for the reasons of the entries' kinds."""

    def __init__(self, entries: Sequence[Entry], to: Norm, reason: Reason | None = None) -> None:
        self._to, self._reason = to, reason
        self._entries = entries
        self._finder = Finder([entry.word for entry in entries])

    def edits(self, text: str, protection: Protection, annotate: bool) -> list[Edit]:
        edits: list[Edit] = []
        locked = None
        for start, end, entry in self._matches(text):
            locked = locked or protection.mask(text)
            # A word in a remark waits for the next round, if the particle after that remark has just changed.
            if locked.find(1, start, end) < 0 and not (edits and start < edits[-1].end):
                edits += self._edits_at(text, start, end, entry, annotate, locked)
        return edits

    def glossed(self, text: str) -> Iterator[tuple[int, int]]:
        """The spans of the words that are followed by their own gloss, with that gloss: 곽밥(도시락)."""
        for start, end, entry in self._matches(text):
            word_end, gloss = _gloss(text, end, entry)
            if text.startswith(gloss, word_end):
                yield start, word_end + len(gloss)

    def _matches(self, text: str) -> list[tuple[int, int, Entry]]:
        """From left to right, the longest word that really stands there."""
        hits = self._finder.find(text)
        if len(hits) > 1:
            hits.sort(key=lambda hit: (hit[1], -hit[2], hit[0]))
        matches, done = [], 0
        for number, start, end in hits:
            if start >= done and stands(entry := self._entries[number], text, start, end):
                done = end
                if entry.scope != NEVER:
                    matches.append((start, end, entry))
        return matches

    def _edits_at(self, text: str, start: int, end: int, entry: Entry, annotate: bool, locked: bytearray) -> list[Edit]:
        source, equivalents, kind, scope, confidence, follower, _ = entry
        replacement = equivalents[0]
        if source == replacement or _is_paired_with_gloss(text, start, end, entry):
            return []
        reason = self._reason or vocabulary.KINDS[kind]
        if scope == FLAG or (scope == CUED and not self._is_cued(text, start, end, entry)):
            why = (reason if reason is vocabulary.FALSE_FRIEND else vocabulary.DOUBT).going(self._to)
            end = _end_of(_SYLLABLES, text, end) if follower else end
            word = text[start:end]
            return [Edit(start, end, word, word, reason.rule, why, vocabulary.CONFIDENCES[FLAG], equivalents)]
        rule, why = reason.rule, reason.going(self._to)
        if annotate:
            end, gloss = _gloss(text, end, entry)
            return [Edit(start, end, text[start:end], text[start:end] + gloss, rule, why, confidence)]
        edit = Edit(start, end, source, replacement, rule, why, confidence)
        if follower or particles.ending(source) == (ending := particles.ending(replacement)):
            return [edit]
        place = _end_of(_ASIDE, text, end)
        particle = _particle_at(text, place)
        agreeing = particles.agreeing(particle, ending, self._to)
        after = place + len(particle)
        if (particle, agreeing) == ("야", "이야") and text.startswith((",", "!"), after):
            agreeing = "아"  # a call, and not the copula
        if agreeing == particle or locked.find(1, place, after) >= 0:
            return [edit]
        if place == end:
            return [Edit(start, after, source + particle, replacement + agreeing, rule, why, confidence)]
        return [edit, Edit(place, after, particle, agreeing, rule, vocabulary.AGREEMENT, confidence)]

    def _is_cued(self, text: str, start: int, end: int, entry: Entry) -> bool:
        homograph = homographs(self._to, "vocabulary_cues")[entry.row or (entry.word, entry.equivalents[0])]
        before = SENTENCE_END.split(text[max(0, start - 2 * CUE_REACH) : start])[-1]
        after = SENTENCE_END.split(text[end : end + 2 * CUE_REACH])[0]
        verdict = homograph.verdict_in(before + after, len(before), len(before))
        return homograph.usually_changes if verdict is None else verdict


def _end_of(pattern: re.Pattern[str], text: str, start: int) -> int:
    match = pattern.match(text, start)
    return match.end() if match else start


def _particle_at(text: str, place: int) -> str:
    if _EITHER_FORM.match(text, place):
        return ""
    particle = particles.varying_particle(text, place)
    # Where a typist left out the space after a particle, only the commonest ones can be told.
    is_run_on = particle in ("은", "는", "을", "를", "가", "로")
    return particle if particles.TAIL.match(text, place) or (is_run_on and not nouns.word_goes_on(text, place)) else ""


def _gloss(text: str, end: int, entry: Entry) -> tuple[int, str]:
    """Where a gloss goes, and its text. A predicate is glossed with its ending: 건느고(건너고)."""
    word_end = _end_of(_SYLLABLES, text, end) if entry.follower else end
    return word_end, f"({entry.equivalents[0]}{text[end:word_end]})"


def _is_paired_with_gloss(text: str, start: int, end: int, entry: Entry) -> bool:
    """A text that names both words means both: 곽밥(도시락), 도시락(곽밥)."""
    if not (entry.follower or text.startswith(("(", ")"), end)):
        return False
    word_end, gloss = _gloss(text, end, entry)
    is_the_gloss = text.startswith(")", word_end) and text.endswith(f"{gloss[1:-1]}(", 0, start)
    return is_the_gloss or text.startswith(gloss, word_end)


@cache
def built_in(to: Norm, flags: bool = False) -> Words:
    """The words to replace, or those to flag. They are kept apart, so that a flag never alters the output."""
    rows = (row for row in vocabulary.table_rows(to).values() if flags == (row.scope == FLAG))
    shields_first = sorted(rows, key=lambda row: row.scope != NEVER)  # 얼굴 is a face, not a form of 얼구다
    return Words(vocabulary.written_forms(shields_first, to), to)
