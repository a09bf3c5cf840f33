"""The stages of a rebuild, in order. Each keeps its result in the work folder; delete a file there to redo it."""

import pickle
import re
from collections import Counter
from collections.abc import Callable, Iterable
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
import torch

from hangul_rules.corpus.files import read_lines
from hangul_rules.corpus.monolingual import northern_documents, southern_lines
from hangul_rules.corpus.parallel import kpc_pairs, news_pairs
from hangul_rules.corpus.sentences import sentences_of
from hangul_rules.engine.network import WEIGHTS
from hangul_rules.rebuild.analysis import Analysis, analyse
from hangul_rules.rebuild.boundaries import Morphemes
from hangul_rules.rebuild.detector import write_detector
from hangul_rules.rebuild.drills import Drills
from hangul_rules.rebuild.habits import Habits
from hangul_rules.rebuild.labels import Labelled, Source, Teacher
from hangul_rules.rebuild.lessons import Lessons
from hangul_rules.rebuild.lexicon import Lexicon
from hangul_rules.rebuild.lookalikes import foreign_words, shield, words_that_stay
from hangul_rules.rebuild.narrowing import narrowed
from hangul_rules.rebuild.north_spelling import NOMINAL, NorthSpeller
from hangul_rules.rebuild.noun_table import write_nouns
from hangul_rules.rebuild.pairs import write_pairs
from hangul_rules.rebuild.referee import referee_for
from hangul_rules.rebuild.settle import settle
from hangul_rules.rebuild.south_spelling import SouthSpeller
from hangul_rules.rebuild.student import Student
from hangul_rules.rebuild.verb_table import write_compound_verbs
from hangul_rules.rebuild.vocabulary_tables import VocabularyMaker
from hangul_rules.rebuild.word_tables import TableMaker
from hangul_rules.rebuild.words import Speller
from hangul_rules.rules.pattern import NORMS, Norm

SOURCES = {
    "journal": Source("nk", is_news=True, trust=0.7, trust_in_compounds=0.4, repeats=1),
    "wikipedia": Source("sk", is_news=True, trust=0.7, trust_in_compounds=0.15, repeats=1),
    "press-releases": Source("sk", is_news=True, trust=0.6, trust_in_compounds=0.1, repeats=1),
    "everyday": Source("sk", is_news=True, trust=0.7, trust_in_compounds=0.2, repeats=4),
    "southern-fiction": Source("sk", is_news=False, trust=0.7, trust_in_compounds=0.6, repeats=6),
    "northern-fiction": Source("nk", is_news=False, trust=0.6, trust_in_compounds=0.6, repeats=6),
    "loosely-spaced": Source("nk", is_news=True, trust=0.15, trust_in_compounds=0.15, repeats=1),
    "news": Source("sk", is_news=True, trust=0.7, trust_in_compounds=0.7, repeats=4),
    "compound-drills": Source("sk", is_news=True, trust=0.7, trust_in_compounds=0.5, repeats=1),
    "word-drills": Source("sk", is_news=False, trust=1, trust_in_compounds=1, repeats=1),
    "grammar-drills": Source("sk", is_news=False, trust=1, trust_in_compounds=1, repeats=2),
}
# Whose spacing shows a habit. The referee compares neighbouring gaps by the first two.
_HABIT_SOURCES = list(SOURCES)[:6]
_REAL_SOURCES = list(SOURCES)[:7]
_PAIR_SOURCES = ("wikipedia", "wikipedia-dev", "everyday", "press-releases", "journal")
_EVERYDAY_SETS = ("ntrex", "flores200", "pud", "jhe", "wmt24pp", "tatoeba", "korsts")
_GAP_BIASES: dict[Norm, float] = {"nk": 0.15, "sk": 0.25}  # chosen on the development sets

Result = TypeVar("Result")


def _source(name: str) -> Source:
    return SOURCES[name.removesuffix("-dev")]


class Pipeline:
    def __init__(self, data: Path, work: Path) -> None:
        self._data, self._work = data, work
        self._lexicon = Lexicon(data)
        self._speller = Speller(self._lexicon)
        work.mkdir(parents=True, exist_ok=True)
        torch.manual_seed(0)

    def _kept(self, name: str, make: Callable[[], Result]) -> Result:
        path = self._work / f"{name}.pickle"
        if not path.exists():
            print("making", name, flush=True)
            unfinished = path.with_suffix(".part")
            unfinished.write_bytes(pickle.dumps(make()))
            unfinished.replace(path)
        result: Result = pickle.loads(path.read_bytes())
        return result

    def _lines(self, name: str) -> Iterable[str]:
        data = self._data
        if name.endswith("fiction"):
            return (getattr(pair, SOURCES[name].norm) for pair in kpc_pairs(data, "train"))
        if name == "wikipedia-dev":
            return southern_lines(data, "wikipedia", "dev")
        if name == "news":
            return (pair.sk for pair in news_pairs(data, "dev"))
        if name == "everyday":
            return (
                line.split("\t")[0] for part in _EVERYDAY_SETS for line in read_lines(data / "ko-en" / f"{part}.tsv.xz")
            )
        if SOURCES[name].norm == "sk":
            return southern_lines(data, name, "train")
        # From 2000 to 2003 the North had another spacing norm, and the laws lost spaces in copying.
        articles = northern_documents(data, "economics-journal", "train")
        wanted = (
            a
            for a in articles
            if ((a["north_spacing"] or 0) >= 0.95 and not 2000 <= a["year"] <= 2003) == (name == "journal")
        )
        laws = () if name == "journal" else northern_documents(data, "laws", "train")
        return (document["text"] for document in (*wanted, *laws))

    def _analysed(self, name: str) -> list[Analysis]:
        """The corpus in Southern spelling."""

        def make() -> list[Analysis]:
            if name.endswith("drills"):
                carriers = [
                    *self._analysed("southern-fiction"),
                    *self._analysed("everyday"),
                    *self._analysed("wikipedia")[:20_000],
                ]
                drills = Drills(self._speller, carriers)
                return {"word": drills.words, "compound": drills.compounds, "grammar": drills.grammar}[
                    name.partition("-")[0]
                ]()
            sentences = list(sentences_of(self._lines(name)))
            if _source(name).norm == "nk":
                return analyse(self._south_speller(sentences))
            return analyse([sentence for sentence in sentences if not self._not_southern.search(sentence)])

        return self._kept(f"analysed-{name}", make)

    def _northern(self, name: str) -> list[str]:
        if SOURCES[name].norm == "nk":
            return list(sentences_of(self._lines(name)))
        return self._kept(f"northern-{name}", lambda: list(map(NorthSpeller(self._speller), self._analysed(name))))

    def _morphemes(self, name: str) -> Morphemes:
        return self._kept(f"morphemes-{name}", lambda: Morphemes.of(self._analysed(name), self._lexicon))

    @cached_property
    def _not_southern(self) -> re.Pattern[str]:
        """Southern text that quotes the North, or leaves out a saisiot, would teach the network to do the same."""
        bare = {self._speller.without_saisiot(word) for word in self._lexicon.nouns} - self._lexicon.nouns
        misspelt = "|".join(sorted(word for word in bare if len(word) > 2 and word[-1] not in "가과"))
        return re.compile(f"로동|량강|조선민주주의인민|\\b(?:{misspelt})(?:\\b|[이을를은는의에으과와도])")

    @cached_property
    def _south_speller(self) -> SouthSpeller:
        return SouthSpeller(NorthSpeller(self._speller), self._lexicon.northern_loans)

    def _noun_counts(self) -> Counter[str]:
        counts: Counter[str] = Counter()
        for name in _HABIT_SOURCES:
            for analysis in self._analysed(name) if SOURCES[name].norm == "sk" else ():
                for start, end, tag in analysis.morphemes:
                    if tag in NOMINAL:
                        counts[analysis.text[start:end]] += SOURCES[name].repeats
        return counts

    @cached_property
    def _teacher(self) -> Teacher:
        habits = self._kept("habits", lambda: Habits({name: self._morphemes(name) for name in _HABIT_SOURCES}))
        news, fiction = news_pairs(self._data, "dev"), kpc_pairs(self._data, "train")
        return Teacher(habits, {to: referee_for(to, habits, self._lexicon, news, fiction) for to in NORMS})

    def _labelled(self, name: str) -> Labelled:
        def make() -> Labelled:
            southern = [analysis.text for analysis in self._analysed(name)]
            return self._teacher.label(name, SOURCES[name], southern, self._northern(name), self._morphemes(name))

        return self._kept(f"labelled-{name}", make)

    def settle_tables(self) -> None:
        """Draft the tables from the dictionaries, label the corpora with their help, and revise them by the labels."""
        counts = self._kept("noun-counts", self._noun_counts)
        TableMaker(self._speller, counts).write()
        shield({to: words_that_stay(self._speller, counts, to) + foreign_words(to) for to in NORMS})
        write_compound_verbs(self._lexicon)
        settle([self._labelled(name) for name in SOURCES])

    def write_vocabulary(self) -> None:
        """Comes last, since it leaves out what the letter rules already give."""
        write_nouns(self._lexicon, (analysis for name in _HABIT_SOURCES for analysis in self._analysed(name)))
        northern, southern = (
            "\n".join(line for name in _REAL_SOURCES if SOURCES[name].norm == norm for line in self._lines(name))
            for norm in NORMS
        )
        VocabularyMaker(self._lexicon, northern, southern, kpc_pairs(self._data, "train")).write()

    def fit_detector(self) -> None:
        write_detector({name: (SOURCES[name].norm, list(sentences_of(self._lines(name)))) for name in _REAL_SOURCES})

    def write_pairs(self, names: Iterable[str] = _PAIR_SOURCES) -> None:
        """Only spaces are labelled here, so the Southern spelling can stand for both."""
        for name in names:
            southern = [analysis.text for analysis in self._analysed(name)]
            labelled = self._teacher.label(name, _source(name), southern, southern, self._morphemes(name))
            write_pairs(self._data / "labelled", name, southern, labelled)

    def lessons(self) -> Lessons:
        parts = [part for name, source in SOURCES.items() for part in [self._labelled(name)] * source.repeats]
        return Lessons(Labelled.joined(parts), seed=0)

    def train(self, steps: int) -> None:
        lessons = self.lessons()

        def wide() -> dict[str, Any]:
            student = Student()
            student.fit(lessons, steps)
            return student.stored(_GAP_BIASES)

        np.savez(WEIGHTS, **narrowed(self._kept("wide-network", wide), lessons, steps // 12))
