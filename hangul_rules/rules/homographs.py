"""Words with two readings (이행, 회수), told apart by cues nearby. The cues are in `curated/homographs.tsv`."""

from functools import cache
from typing import NamedTuple

from hangul_rules.rules.initial_sound import at_word_head
from hangul_rules.rules.pattern import Norm
from hangul_rules.syllables import syllables
from hangul_rules.tables import read_table

CUE_REACH = 12  # characters on each side, spaces aside
_FOLDED = {ord(syllable): at_word_head(syllable) for syllable in syllables("ㄴㄹ")} | str.maketrans(
    "123456789", "0" * 9, " "
)


class Homograph(NamedTuple):
    usually_changes: bool
    needs_cue: bool  # the other norm has the same spelling as an everyday word
    # Whether each cue speaks for the change. A phrase holds the word itself, as `_`.
    cues: dict[str, bool]

    def verdict(self, before: str, after: str) -> bool | None:
        """Whether the word changes, or None if the cues are silent or disagree. The longest phrase wins."""
        found = list(filter(f"{before}_{after}".translate(_FOLDED).__contains__, self.cues))
        if not found:
            return None
        if phrases := [cue for cue in found if "_" in cue]:
            return self.cues[max(phrases, key=lambda cue: (len(cue), not self.cues[cue]))]
        verdicts = {self.cues[cue] for cue in found}
        return verdicts.pop() if len(verdicts) == 1 else None

    def verdict_in(self, text: str, start: int, end: int) -> bool | None:
        """The verdict on the word at `text[start:end]` of one sentence."""
        return self.verdict(text[:start].replace(" ", "")[-CUE_REACH:], text[end:].replace(" ", "")[:CUE_REACH])


@cache
def homographs(to: Norm, name: str = "homographs") -> dict[tuple[str, str], Homograph]:
    """By word and other spelling."""
    table = {}
    for direction, word, other, usual, to_change, to_leave in read_table(f"curated/{name}"):
        if direction == to:
            listed = ((cue, cues is to_change) for cues in (to_change, to_leave) for cue in cues.split(",") if cue)
            cues = {cue.translate(_FOLDED): changes for cue, changes in listed}
            table[word, other] = Homograph(usual == "change", usual == "cue", cues)
    return table
