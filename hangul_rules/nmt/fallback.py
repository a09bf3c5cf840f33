"""`neural=True`: the model's second opinion at the places where the rules are unsure, as ordinary edits."""

import math
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import compress, pairwise

from hangul_rules.edits import Edit
from hangul_rules.engine.cells import SENTENCE_END
from hangul_rules.engine.draft import Draft, changed_places
from hangul_rules.glossary import FilePath
from hangul_rules.nmt.model import Model, load_model
from hangul_rules.nmt.passages import Cutter, overruled
from hangul_rules.nmt.reranker import Candidate, Features, candidates, weights_of

_BEAM = 2
_MOST_CONTEXT = 60  # characters, also for a model that reads whole sentences
_MOST_ROUNDS = 8


def rewrite(text: str, rules: Callable[[str], list[Edit]], name: FilePath | None, to: str) -> Draft:
    """Like the rules, it goes over the sentences that changed until none does, so a second conversion does nothing."""
    model = load_model(name, to)
    draft = Draft(text, keeps_edits=True)
    edits = _reviewed(text, rules(text), model, to)
    for _ in range(_MOST_ROUNDS):
        draft.revise(edits)
        if not (places := changed_places(edits)):
            break
        changed = _only_sentences_at(draft.text, places)
        edits = [edit for edit in _reviewed(changed, rules(changed), model, to) if edit.replacement != edit.source]
    return draft


def context(model: Model) -> int:
    return min(model.card.longest, _MOST_CONTEXT)


def _reviewed(text: str, edits: list[Edit], model: Model, to: str) -> list[Edit]:
    passages = Cutter(text, edits, context(model)).around_doubts()
    asked = [passage for passage in passages if model.fits(passage.source) and model.fits(passage.reading())]
    weights = weights_of(model, to)
    verdicts: dict[Edit, Edit] = {}
    for passage, found in zip(asked, candidates(model, asked, to, _BEAM, free=False), strict=True):
        verdicts.update(_verdicts(passage.doubts, found, weights))
    return [verdicts.get(edit, edit) for edit in edits]


def _verdicts(doubts: Sequence[Edit], found: list[Candidate], weights: Features) -> Iterator[tuple[Edit, Edit]]:
    scores = [candidate.score(weights) for candidate in found]
    winner = found[scores.index(best := max(scores))]
    chances = [math.exp(score - best) for score in scores]
    for edit in doubts:
        agreeing = ((edit in candidate.overrules) == (edit in winner.overrules) for candidate in found)
        confidence = round(sum(compress(chances, agreeing)) / sum(chances), 3)
        if edit in winner.overrules:
            yield edit, replace(overruled(edit), confidence=confidence, reason=f"{edit.reason}; the model decided")
        else:
            yield edit, replace(edit, confidence=confidence)


def _only_sentences_at(text: str, places: list[int]) -> str:
    """The text with every other sentence blanked out, so that offsets hold."""
    starts = [0, *(end.end() for end in SENTENCE_END.finditer(text))]
    wanted = {bisect_right(starts, place) - 1 for place in places}
    spans = enumerate(pairwise([*starts, len(text)]))
    return "".join(text[start:end] if number in wanted else "\n" * (end - start) for number, (start, end) in spans)
