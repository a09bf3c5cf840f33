"""Training examples from a recipe's data. Text in one norm is back-translated: the rules write its source side."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein
from tqdm import tqdm

from hangul_rules import Converter
from hangul_rules.converter import batches
from hangul_rules.corpus.monolingual import Split
from hangul_rules.edits import splice
from hangul_rules.nmt.entries import Entry, dev_rows, held_out_rows, weighted
from hangul_rules.nmt.passages import Cutter, Passage, is_doubtful, overruled
from hangul_rules.nmt.recipe import LONGEST, Recipe
from hangul_rules.nmt.rows import Row
from hangul_rules.rules.pattern import NORMS

_UNTOUCHED = 0.08  # of back-translated sentences, since users also bring text that is in the target norm already


class Example(NamedTuple):
    source: str
    target: str
    tag: str  # the target language, and after a colon the style if there is one


def training_and_dev(recipe: Recipe, folder: Path) -> tuple[list[Example], list[Example]]:
    if not recipe.directions:
        raise ValueError("the recipe has no directions")
    training, dev = held_out_rows(recipe, folder)
    examples = _examples(recipe, training, "train")
    if unlearnt := {direction[-2:] for direction in recipe.directions} - {example.tag for example in examples}:
        raise ValueError(f"no data entry without a style has text in the target language {min(unlearnt)}")
    return examples, _examples(recipe, dev, "dev")


def dev_sentences(recipe: Recipe, folder: Path) -> list[Example]:
    """The dev examples uncut, as users bring their text."""
    return _examples(recipe, dev_rows(recipe, folder), "dev", cut=False)


def _examples(recipe: Recipe, entries: Sequence[Entry], split: Split, cut: bool = True) -> list[Example]:
    in_segments, longest = (recipe.segments, recipe.longest) if cut else (False, LONGEST)
    random = Random(f"{recipe.seed} {split}")
    everything = []
    for number, (data, rows) in enumerate(tqdm(entries, f"Preparing {split} data", disable=None), 1):
        rows = weighted(rows, data, random)
        examples = []
        for direction in recipe.directions:
            source, target = direction.split("-")
            pairs = _pairs(rows, source, target, random) if data.to in (None, target) else []
            if in_segments and data.doubts:
                converter = Converter(target)
                pairs = [passage for pair in pairs for passage in _doubts(*pair, converter, recipe.longest, random)]
            elif in_segments:
                pairs = [segment for pair in pairs for segment in _segments(*pair, recipe.longest, random)]
            tag = f"{target}:{data.style}" if data.style else target
            examples += [Example(*pair, tag) for pair in pairs if max(map(len, pair)) <= longest]
        if not examples:
            raise ValueError(
                f"{split} data entry {number} gives no examples for {' or '.join(recipe.directions)}: "
                f"it needs several rows with the target language, of at most {recipe.longest} characters"
            )
        everything += examples
    return everything


def _pairs(rows: list[Row], source: str, target: str, random: Random) -> list[tuple[str, str]]:
    real = [(row[source], row[target]) for row in rows if source in row and target in row]
    alone = [row[target] for row in rows if source not in row and target in row and target in NORMS]
    sources = (text for batch in batches(alone) for text in _drawn("\n".join(batch), source, random).split("\n"))
    drawn = zip(sources, alone, strict=True)
    return real + [(text if random.random() < _UNTOUCHED else other, text) for other, text in drawn]


def _drawn(text: str, to: str, random: Random) -> str:
    """The rules' conversion, each doubtful place drawn by its confidence. Writers vary too, and the model must know."""
    edits = Converter(to).explain(text).edits
    drawn = (overruled(edit) if is_doubtful(edit) and random.random() > edit.confidence else edit for edit in edits)
    return splice(text, ((edit.start, edit.end, edit.replacement) for edit in drawn))


def _doubts(source: str, target: str, rules: Converter, longest: int, random: Random) -> Iterator[tuple[str, str]]:
    """The passages that the fallback would ask about, with each doubt decided as in the target."""
    edits = rules.explain(source).edits
    whole = Passage(source, 0, len(source), edits, list(filter(is_doubtful, edits)))
    wrong = whole.overruled_by(target)
    for passage in Cutter(source, edits, random.randint(2 * longest // 3, longest)).around_doubts():
        yield passage.source, passage.reading(wrong)


def _segments(source: str, target: str, longest: int, random: Random) -> Iterator[tuple[str, str]]:
    """Both sides, cut at spaces that they share into pieces of varied length."""
    shared = [
        (block.a + offset, block.b + offset)
        for block in Levenshtein.opcodes(source, target).as_matching_blocks()
        for offset in range(block.size)
        if source[block.a + offset] == " "
    ]
    cuts = [*shared, (len(source), len(target))]
    first, start, limit = 0, 0, random.randint(longest // 3, longest)
    for (after, end), following in zip(cuts, [*cuts[1:], None], strict=True):
        if not following or max(following[0] - first, following[1] - start) > limit:
            yield source[first:after], target[start:end]
            first, start, limit = after + 1, end + 1, random.randint(longest // 2, longest)
