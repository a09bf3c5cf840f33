"""Precision, recall and F1 of edits.

Edits are read off the texts, a syllable or a gap at a time, and named by their form. So a reference, a peer and our
converter are all treated alike, and none is asked what it meant.
"""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from typing import NamedTuple

from hangul_rules.corpus.parallel import Pair, oriented
from hangul_rules.corpus.stretches import alike_stretches, letter_offsets
from hangul_rules.rules import LETTER_PATTERNS
from hangul_rules.syllables import is_hangul, split

LETTER_RULES = tuple(LETTER_PATTERNS)
SPACE_RULES = ("spacing",)
SCORED_RULES = LETTER_RULES + SPACE_RULES


class Change(NamedTuple):
    """A new letter at `offset` of the source, or a space added (" ") or removed ("") just before it."""

    offset: int
    rule: str
    replacement: str


class Score(NamedTuple):
    right: int
    made: int
    wanted: int

    @property
    def precision(self) -> float:
        return self.right / (self.made or 1)

    @property
    def recall(self) -> float:
        return self.right / (self.wanted or 1)

    @property
    def errors(self) -> int:
        return self.made + self.wanted - 2 * self.right

    @property
    def f1(self) -> float:
        return 2 * self.right / (self.made + self.wanted or 1)


@dataclass
class Tally:
    """The changes that a system made and that the references wanted, over many sentences."""

    right: list[Change] = field(default_factory=list)
    made: list[Change] = field(default_factory=list)
    wanted: list[Change] = field(default_factory=list)

    def add(self, made: set[Change], wanted: set[Change]) -> None:
        self.right += made & wanted
        self.made += made
        self.wanted += wanted

    def score(self, rules: Collection[str]) -> Score:
        return Score(*(sum(c.rule in rules for c in found) for found in (self.right, self.made, self.wanted)))


def rule_of(before: str, after: str) -> str:
    """The rule that a swap of two syllables looks like.

    >>> [rule_of(*swap) for swap in ("력역", "닷다", "었였", "까가")]
    ['initial_sound', 'saisiot', 'endings', 'spelling']
    """
    if not is_hangul(before + after):
        return "spelling"
    old, new = split(before), split(after)
    if old.vowel == new.vowel and (old.final == new.final or {old.final, new.final} == {"", "ㅅ"}):
        if old.initial == new.initial:
            return "saisiot"
        if {old.initial, new.initial} <= set("ㄴㄹㅇ"):
            return "initial_sound"
    return "endings" if {before, after} in ({"어", "여"}, {"었", "였"}) else "spelling"


def changes(source: str, target: str) -> set[Change]:
    """What turns `source` into `target`. Letters added or dropped (a reference's typos) belong to no rule."""
    old, new = letter_offsets(source), letter_offsets(target)
    found = set()
    for a, b in _matched([source[i] for i in old], [target[j] for j in new]):
        i, j = old[a], new[b]
        if source[i] != target[j]:
            found.add(Change(i, rule_of(source[i], target[j]), target[j]))
        if a and b and (spaced := target[j - 1].isspace()) != source[i - 1].isspace():
            found.add(Change(i, "spacing", " " if spaced else ""))
    return found


def _matched(old: list[str], new: list[str]) -> Iterable[tuple[int, int]]:
    if len(old) == len(new):
        return enumerate(range(len(new)))
    blocks = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    return ((a + k, b + k) for _, a, a_end, b, b_end in blocks if a_end - a == b_end - b for k in range(a_end - a))


def tally_sentences(pairs: Iterable[Pair], outputs: Iterable[str], to: str) -> Tally:
    """Score the conversions of whole sentences whose references differ only by rule, as in the news corpus."""
    tally = Tally()
    for pair, output in zip(pairs, outputs, strict=True):
        source, reference = oriented(pair, to)
        tally.add(changes(source, output), changes(source, reference))
    return tally


def tally_stretches(pairs: Iterable[Pair], outputs: Iterable[str], to: str) -> Tally:
    """Score the conversions of whole sentences, but only inside the stretches that both sides word alike."""
    tally = Tally()
    for pair, output in zip(pairs, outputs, strict=True):
        source, reference = oriented(pair, to)
        made = changes(source, output)
        for stretch in alike_stretches(pair):
            here, there = oriented(stretch, to)
            # The gap before a stretch is not part of it: the two sides have different words there.
            inside = {
                change._replace(offset=change.offset - here.start)
                for change in made
                if here.start + (change.rule == "spacing") <= change.offset < here.stop
            }
            tally.add(inside, changes(source[here], reference[there]))
    return tally
