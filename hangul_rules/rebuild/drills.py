"""Made-up Southern phrases that show the network the dictionary words and forms that the corpora rarely use."""

import random
from collections import defaultdict
from collections.abc import Iterator
from itertools import product

from hangul_rules.rebuild.analysis import Analysis
from hangul_rules.rebuild.grammar_drills import SPACE, Phrase, adnominal, grammar_phrases
from hangul_rules.rebuild.words import SURNAMES, Speller
from hangul_rules.rules.endings import STEM_ENDS
from hangul_rules.syllables import is_hangul, split
from hangul_rules.tables import read_table

_TITLES = ["씨", "동지", "선생", "교수", "박사", "장관", "대표", "동무", "위원장", "감독", "여사"]


def _phrase_of(analysis: Analysis) -> Phrase | None:
    """A contraction stays whole, under the tag of its first morpheme."""
    phrase: Phrase = []
    done = 0
    for start, end, tag in analysis.morphemes:
        if start > done:
            phrase.append(SPACE)
        if end > done:
            phrase.append((analysis.text[max(start, done) : end], tag))
            done = end
    return phrase if "".join(form for form, _ in phrase) == analysis.text else None


def _analysis_of(phrase: Phrase) -> Analysis:
    text, fields = "", []
    for form, tag in phrase:
        if tag:
            fields.append(f"{len(text)} {len(text) + len(form)} {tag}")
        text += form
    return Analysis(text, " ".join(fields))


def _slot_kind(word: str, tag: str) -> tuple[str, str]:
    """Words of one kind take the same particles."""
    final = split(word[-1]).final
    return tag, final if final in ("", "ㄹ") else "closed"


class Drills:
    def __init__(self, speller: Speller, sentences: list[Analysis]) -> None:
        self._speller, self._lexicon = speller, speller.lexicon
        self._random = random.Random(0)
        self._slots: defaultdict[tuple[str, str], list[tuple[Phrase, Phrase]]] = defaultdict(list)
        self._slot_nouns: list[str] = []
        for phrase in filter(None, map(_phrase_of, sentences)):
            spaces = [-1, *(index for index, part in enumerate(phrase) if part == SPACE), len(phrase)]
            for number, (space, next_space) in enumerate(zip(spaces, spaces[1:], strict=False)):
                (form, tag), rest = phrase[space + 1], phrase[space + 2 : next_space]
                if (
                    is_hangul(form)
                    and len(form) > 1
                    and tag in ("NNG", "NNP", "VV")
                    and all(t[0] in "JVESX" and t != "XSV" for _, t in rest)
                ):
                    before = phrase[spaces[max(0, number - 2)] + 1 : space + 1]
                    after = phrase[space + 2 : spaces[min(len(spaces) - 1, number + 3)]]
                    self._slots[_slot_kind(form, tag)].append((before, after))
                    self._slot_nouns += [form] * (tag == "NNG")
        self._subject_slots = [slot for slot in self._slots["NNG", ""] if slot[1][:1] == [("가", "JKS")]]
        self._nouns_by_head: dict[str, list[str]] = {}
        for noun in self._slot_nouns:
            self._nouns_by_head.setdefault(noun[0], []).append(noun)

    def words(self) -> list[Analysis]:
        return [
            _analysis_of(phrase)
            for phrase in (*self._nouns(), *self._northern_words(), *self._names(), *self._predicates())
        ]

    def compounds(self) -> list[Analysis]:
        return list(map(_analysis_of, self._compounds()))

    def grammar(self) -> list[Analysis]:
        phrases = (self._as_predicate(*phrase) for phrase in grammar_phrases(self._lexicon, self._random))
        return [_analysis_of(phrase + self._sequel(phrase)) for phrase in phrases]

    def _sequel(self, phrase: Phrase) -> Phrase:
        """A full stop, a few more words, or nothing."""
        if self._random.random() < 0.25:
            return []
        if "".join(form for form, _ in phrase)[-1] in "다요야자":
            return [(".", "SF")]
        words, _ = self._random.choice(self._slots["NNG", "closed"])
        return [SPACE, *words[:-1]] if words else []

    def _in_a_slot(self, word: str, tag: str, first: Phrase | None = None, with_particle: bool = False) -> Phrase:
        before, after = self._random.choice(self._slots[_slot_kind(word, tag)])
        while with_particle and not (after and after[0][1].startswith("J")):
            before, after = self._random.choice(self._slots[_slot_kind(word, tag)])
        alone: Phrase = [*(first or []), (word, tag)]
        chance = self._random.uniform(0.2 * with_particle, 1)
        if chance < 0.1:
            return alone
        if chance < 0.2:
            return [*before[:-1], (",", "SP"), SPACE, *alone, (",", "SP")] if before else alone
        return (before if chance < 0.8 else []) + alone + after

    def _as_predicate(self, *parts: tuple[str, str]) -> Phrase:
        before, _ = self._random.choice(self._slots["VV", ""])
        return [*(before if self._random.random() < 0.8 else []), *parts]

    def _nouns(self) -> Iterator[Phrase]:
        listed = {row[0] for name in ("saisiot", "spelling") for row in read_table(f"curated/{name}")}
        for word in sorted({*self._lexicon.senses, *self._lexicon.segmentations}):
            established = self._speller.is_established(word)
            rare_kind = word in listed or self._speller.without_saisiot(word) != word or "폐" in word or "꾼" in word
            differs = self._speller.initial_sounds(word) != word
            if not is_hangul(word) or not 1 < len(word) < 5:
                continue
            times = (10 if rare_kind else 3 if differs else 1) if established else int(rare_kind or differs)
            bare = self._speller.without_saisiot(word)
            if bare != word and established:
                yield from self._near_misses(word, bare)
            for _ in range(times):
                yield self._in_a_slot(word, "NNG", with_particle=bare != word and word[-1] == "가")
            if established:
                yield from self._with_copula(word, "NNG")

    def _northern_words(self) -> Iterator[Phrase]:
        for word, tag in sorted(self._lexicon.northern_only.items()):
            if tag == "XR":
                yield self._as_predicate(
                    (word, tag), (self._random.choice(["하게", "한", "하다", "하여", "히"]), "XSA")
                )
            else:
                yield self._in_a_slot(word, "NNG")

    def _near_misses(self, word: str, bare: str) -> Iterator[Phrase]:
        """The first part of a saisiot compound before its particle, or before another noun that starts alike."""
        stem, head = bare[:-1], bare[-1]
        if word[-2] == stem[-1] or stem not in self._lexicon.nouns:
            return
        for _ in range(12 if head == "가" else 0):
            _, after = self._random.choice(self._subject_slots)
            yield self._as_predicate((stem, "NNG"), *after)
        for noun in self._random.choices(self._nouns_by_head.get(head, [head]), k=4):
            if len(noun) > 1 and len(stem) > 1:
                yield self._in_a_slot(noun, "NNG", first=[(stem, "NNG"), SPACE])

    def _with_copula(self, word: str, tag: str) -> Iterator[Phrase]:
        if word[-1] in STEM_ENDS:
            ending = self._random.choice(
                ["였다", "였다", "였고", "였던", "였으며", "였소", "였습니다", "여서", "여야", "여"]
            )
            yield self._as_predicate((word, tag), (ending, "VCP"))

    def _compounds(self) -> Iterator[Phrase]:
        """Every known noun beside an everyday one, so that rare nouns have edges too."""
        nouns = sorted(word for word in self._lexicon.nouns if is_hangul(word) and 1 < len(word) < 5)
        names = sorted(
            {row["word"] for row in self._lexicon.rows("compounds") if row["pos"] == "NNP" and not row["segmentation"]}
        )
        for word, tag in [*product(nouns, ["NNG", "NNG"]), *product(names, ["NNP"])]:
            if is_hangul(word) and len(word) > 1:
                other = self._random.choice(self._slot_nouns)
                if tag == "NNG" and self._random.random() < 0.5:
                    word, other = other, word
                yield self._in_a_slot(other, "NNG", first=[(word, tag), SPACE])

    def _names(self) -> Iterator[Phrase]:
        given = sorted(name for name in self._lexicon.given_names if len(name) == 2 and is_hangul(name))
        for _ in range(12_000):
            name = self._random.choice("김박최정강조한오이이이임" + "".join(SURNAMES)) + self._random.choice(given)
            title = self._random.choice(_TITLES)
            _, after = self._random.choice(self._slots[_slot_kind(title, "NNG")])
            titled = self._as_predicate((name, "NNP"), SPACE, (title, "NNG"), *after)
            yield titled if self._random.random() < 0.4 else self._in_a_slot(name, "NNP")
        for row in self._lexicon.rows("compounds"):
            word = row["word"]
            may_mislead = is_hangul(word) and split(word[0]).initial in "ㄴㄹㅇ"
            if row["pos"] == "NNP" and may_mislead and len(word) > 1 and not row["segmentation"]:
                yield self._in_a_slot(word, "NNP")
            if row["pos"] == "NNP" and is_hangul(word) and len(word) > 2 and self._random.random() < 0.3:
                yield from self._with_copula(word, "NNP")

    def _predicates(self) -> Iterator[Phrase]:
        choose = self._random.choice
        stems = sorted({row["headword"][:-1] for row in self._lexicon.predicates} - {""})
        everyday = {
            row["headword"][:-1]
            for row in self._lexicon.rows("learners-dictionary")
            if row["pos"] in ("동사", "형용사")
        }
        for stem in stems:
            if stem[-1] in STEM_ENDS and stem[-1] not in "지":
                for _ in range(12 if len(stem) == 1 else 2 if stem in everyday else 0):
                    ending = choose(
                        ["었다", "었고", "었던", "었으며", "었소", "었습니다", "어", "어서", "어야", "어도"]
                    )
                    yield self._as_predicate((stem, "VV"), (ending, "EC"))
            if stem in everyday and split(stem[-1]).final not in ("ㄷ", "ㅂ", "ㅅ", "ㅎ") and stem[-1] not in "하되":
                question: Phrase = choose(
                    [[("까", "EF"), ("?", "SF")], [("까요", "EF"), ("?", "SF")], [("까", "EC"), SPACE, ("봐", "VX")]]
                )
                yield self._as_predicate((adnominal(stem, "ㄹ"), "VV"), *question)
        for stem in sorted(self._lexicon.bright_stems):
            for _ in range(8):
                yield self._as_predicate(
                    (stem, "VA"), (choose(["워", "워요", "워서", "워도", "웠다", "웠던", "워졌다"]), "EC")
                )
        for root in sorted(self._lexicon.stop_roots):
            for _ in range(6 if self._speller.is_established(root, 100) else 1):
                negation = choose(["않다", "않은", "않게", "않았다", "못하다", "못한", "않아"])
                yield self._as_predicate((root, "XR"), ("", "XSA"), ("지", "EC"), SPACE, (negation, "VX"))
