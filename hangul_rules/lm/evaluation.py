"""A language model on held-out Northern text, with and without our help."""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from random import Random

from hangul_rules.converter import Converter
from hangul_rules.corpus.monolingual import new_year_addresses, northern_documents
from hangul_rules.corpus.sentences import sentences_of
from hangul_rules.finder import Finder
from hangul_rules.lm.masked import MaskedModel, Score


def held_out_sentences(folder: Path) -> dict[str, list[str]]:
    """The journal quotes speeches and itself, so what its training split holds is left out."""
    test, train = ([d["text"] for d in northern_documents(folder, "economics-journal", s)] for s in ("test", "train"))
    texts = {"journal": list(sentences_of(test)), "New Year addresses": list(sentences_of(new_year_addresses(folder)))}
    keys = [_letters(sentence) for sentences in texts.values() for sentence in sentences]
    finder = Finder(keys)
    seen = {keys[number] for text in train for number, _, _ in finder.find(_letters(text))}
    return {name: [s for s in sentences if _letters(s) not in seen] for name, sentences in texts.items()}


def scores(
    texts: Mapping[str, Sequence[str]], published: str, adapted: str | None, most: int
) -> Iterator[tuple[str, str, Score]]:
    """The text, the system and its score, on up to `most` sentences of each text."""
    if empty := [name for name, sentences in texts.items() if not sentences]:
        raise ValueError(f"{empty[0]} has no Korean sentences of under 600 characters")
    model = MaskedModel(published)
    systems = {"as published": (model, ()), "rules in front": (model, None)}
    if adapted:
        systems["adapted"] = MaskedModel(adapted), ()
    drawn = {name: Random(1).sample(sentences, min(most, len(sentences))) for name, sentences in texts.items()}
    return (
        (name, system, model.score(list(Converter("sk", rules).convert_many(sentences))))
        for name, sentences in drawn.items()
        for system, (model, rules) in systems.items()
    )


def _letters(text: str) -> str:
    return re.sub("[^가-힣]+", "", text)
