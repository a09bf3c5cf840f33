"""Spells real Northern text the Southern way, to label it.

The tables propose each change, and it is taken if a Southern analyser then finds the word more likely.
"""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache

from tqdm import tqdm

from hangul_rules.engine.cells import Cells
from hangul_rules.engine.index import SETTLED
from hangul_rules.rebuild.analysis import Analysis, Morpheme, kiwi
from hangul_rules.rebuild.north_spelling import NorthSpeller
from hangul_rules.rebuild.word_tables import full_index
from hangul_rules.rules.homographs import homographs
from hangul_rules.rules.pattern import Pattern, Standing

# What the analyser's log-probability must gain for a change to be taken. It knows some Northern words, so a
# common one may even lose a little.
_MARGINS: dict[str, float] = {
    Standing.COMMON: -1.5,
    Standing.POSSIBLE: 2,
    Standing.RARE: 2,
    Standing.INITIAL: 2,
    Standing.HOMOGRAPH: 4,
}
_CLEAR = 5  # a word that wins or loses by less is tried again between its neighbours


@cache
def _likelihood(text: str) -> float:
    return float(kiwi().analyze(text)[0][1])


class SouthSpeller:
    def __init__(self, north_speller: NorthSpeller, northern_loans: Iterable[str]) -> None:
        self._north_speller = north_speller
        self._read = cache(self._analysed)
        self._index = full_index("sk")
        # To the analyser, 로씨야 is no better a word than 노씨야.
        for loan in northern_loans:
            kiwi().add_user_word(loan, "NNP")

    def __call__(self, sentences: list[str]) -> list[str]:
        proposals = self._proposals(sentences)
        numbered = tqdm(enumerate(sentences), "spelling", len(sentences), disable=None)
        return [self._respelled(sentence, proposals[number]) for number, sentence in numbered]

    def _proposals(self, sentences: list[str]) -> defaultdict[int, list[tuple[int, Pattern, bool]]]:
        proposals = defaultdict(list)
        for number, sentence in enumerate(sentences):
            cells = Cells.of(sentence)
            for site, pattern, verdict in zip(*self._index.unvetoed(cells), strict=True):
                start = int(cells.offsets[site] - self._index.leads[pattern])
                proposals[number].append((start, self._index.patterns[pattern], verdict == SETTLED))
        return proposals

    def _respelled(self, sentence: str, proposals: list[tuple[int, Pattern, bool]]) -> str:
        text = sentence
        # The surest first, so that the analyser reads the doubtful ones in Southern surroundings.
        for start, (source, replacement, standing, _), settled in sorted(proposals, key=_surest_first):
            end = start + len(source)
            pairs = list(zip(text[start:end], source, replacement, strict=True))
            if any(now != old for now, old, new in pairs if old != new):
                continue
            changed = text[:start] + "".join(now if old == new else new for now, old, new in pairs) + text[end:]
            verdict = True if settled else None
            if homograph := homographs("sk").get((source, replacement)):
                verdict = homograph.verdict_in(text, start, end)
                if verdict is None and len(source) > 1 and not text[start - 1 : start].isalnum():
                    verdict = homograph.usually_changes
            if verdict is None:
                margin = _MARGINS.get(standing, _MARGINS[Standing.COMMON])
                if (
                    standing == Standing.COMMON
                    and not text[start - 1 : start].isalnum()
                    and source[0] != replacement[0]
                ):
                    margin = -_CLEAR
                verdict = _gain(text, changed, start, margin) > 0 and self._is_explained(text, changed, start, end)
            if verdict:
                text = changed
        return text

    def _is_explained(self, text: str, changed: str, start: int, end: int) -> bool:
        """Whether the change gives a morpheme of its own, or one that the North spells as it stood."""
        first, last = _words_around(text, start + 1, start)
        if end - start == 1:
            first, last = _words_around(text, first, last)
        morphemes, north = self._read(changed[first:last])
        if any((first + m.start, first + m.end) == (start, end) and m.tag in ("NNG", "XR") for m in morphemes):
            return True
        return all(north[at - first] == text[at] for at in range(start, end) if text[at] != changed[at])

    def _analysed(self, southern: str) -> tuple[list[Morpheme], str]:
        analysis = Analysis.of(southern, kiwi().tokenize(southern))
        return analysis.morphemes, self._north_speller(analysis)


def _surest_first(proposal: tuple[int, Pattern, bool]) -> tuple[bool, float, int]:
    _, (source, _, standing, _), settled = proposal
    return not settled, _MARGINS.get(standing, -2), -len(source)


def _words_around(text: str, start: int, end: int) -> tuple[int, int]:
    """Widen a span to the next space on each side."""
    return text.rfind(" ", 0, max(start - 1, 0)) + 1, min((text + "  ").find(" ", end + 1), len(text))


def _gain(text: str, changed: str, offset: int, margin: float) -> float:
    start, end = offset + 1, offset
    for _ in ("the word", "with its neighbours"):
        start, end = _words_around(text, start, end)
        gain = _likelihood(changed[start:end]) - _likelihood(text[start:end]) - margin
        if abs(gain) > _CLEAR:
            break
    return gain
