"""Admits the Northern dictionary's equivalents to the vocabulary tables, by evidence.

docs/rules/vocabulary.md states the tests that an entry must pass.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from hangul_rules import Converter
from hangul_rules.corpus.folding import fold
from hangul_rules.corpus.parallel import Pair
from hangul_rules.edits import splice
from hangul_rules.engine.protect import Protection
from hangul_rules.engine.words import Words
from hangul_rules.finder import Finder
from hangul_rules.rebuild.lexicon import Lexicon
from hangul_rules.rebuild.word_tables import write_rows
from hangul_rules.rules import LETTER_PATTERNS
from hangul_rules.rules.conjugation import infinitives, paired_forms
from hangul_rules.rules.pattern import Norm
from hangul_rules.rules.vocabulary import COMPOUND, FLAG, WORD, Entry, table_rows, written_forms
from hangul_rules.syllables import is_hangul, split
from hangul_rules.tables import read_table

_KINDS = {"NNG": "word", "NNP": "word", "MAG": "adverb", "VV": "predicate", "VA": "predicate"}
_ONLY_A_POINTER = re.compile("‘[^’]+’의 북한어\\.(?: ?⇒.*| ‘.*다듬음\\.)?$")
_SHORTEST = 3  # syllables, of a word or a stem
_ENOUGH_PAIRS = 3
_ALIKE = 0.8
_SAME_SOUNDS = str.maketrans("ㄲㅋㄸㅌㅃㅍㅎㅆㅉㅊ", "ㄱㄱㄷㄷㅂㅂㅂㅅㅈㅈ", "ㅇ")
# Syllables that native and Sino-Korean words hardly have.
_FOREIGN = re.compile(
    "[스즈츠크트프브늄륨듐슘튬뮴븀샤셔쇼슈카칼캄캐커컨컬컴케켄켈코콘콜콤쿠클키킬테텐텔틴틸티퍼펄펌페펜펠플필디데덴델메멘멜레렌렐네넨넬베벤벨세센셀제젠젤]|[아어여]이|이[트드저터너]"
)


class Candidate(NamedTuple):
    word: str
    equivalents: tuple[str, ...]
    kind: str
    has_one_sense: bool

    @property
    def stem(self) -> str:
        return self.word[:-1] if self.kind == "predicate" else self.word


def occurrences(words: Iterable[str], text: str) -> Counter[str]:
    """Counted without spaces, so that a compound is found however it is written."""
    solid = list(set(map(_solid, words)))
    finder = Finder(solid)
    return Counter(solid[number] for line in text.splitlines() for number, _, _ in finder.find(_solid(line)))


def _solid(text: str) -> str:
    return text.replace(" ", "")


def _consonants(word: str) -> str:
    """What two spellings of one loanword share: 까딸로그 and 카탈로그."""
    letters = "".join(jamo.initial + jamo.final for jamo in map(split, _solid(word)))
    return re.sub(r"(.)\1", r"\1", letters.translate(_SAME_SOUNDS))


def _differ_in_a_loan(south: str, north: str) -> bool:
    """Whether the two sound alike wherever they differ, and look foreign there."""
    blocks = [block for block in SequenceMatcher(None, south, north).get_opcodes() if block[0] != "equal"]
    sound_alike = SequenceMatcher(None, _consonants(south), _consonants(north)).ratio() >= _ALIKE
    return sound_alike and all(_FOREIGN.search(south, max(0, first - 1), after + 1) for _, first, after, _, _ in blocks)


class VocabularyMaker:
    def __init__(self, lexicon: Lexicon, northern: str, southern: str, pairs: Sequence[Pair]) -> None:
        self._lexicon, self._northern, self._southern, self._pairs = lexicon, northern, southern, pairs
        self._respell = {to: Converter(to, rules=LETTER_PATTERNS) for to in ("nk", "sk")}
        self._southern_words = {
            row[column].replace("-", "").replace("^", "")
            for name, column in (
                ("south-words", "headword"),
                ("learners-dictionary", "headword"),
                ("compounds", "word"),
            )
            for row in lexicon.rows(name)
        }
        self._eo_forms = {(row["headword"], row["eo_form"]) for row in lexicon.predicates}

    def write(self) -> None:
        candidates = list(self._candidates())
        to_south = list(self._to_south(candidates))
        self._write("sk", to_south)
        self._write("nk", self._to_north(to_south))

    def _candidates(self) -> Iterator[Candidate]:
        senses = defaultdict(list)
        for row in self._lexicon.rows("north-words"):
            senses[row["headword"]].append(row)
        for word, rows in senses.items():
            found = [row["south_equiv"] or row["south_norm_spelling"] for row in rows]
            equivalents = tuple(dict.fromkeys(other for other in found if is_hangul(_solid(other))))
            kinds = {_KINDS.get(row["pos"]) for row in rows}
            if not (equivalents and is_hangul(word) and len(kinds) == 1 and (kind := kinds.pop())):
                continue
            is_spelling = any(list(map(fold, _solid(other))) == list(map(fold, word)) for other in equivalents)
            if is_spelling or any(other.endswith("다") != word.endswith("다") for other in equivalents):
                continue
            is_plain = all(row["south_norm_spelling"] or _ONLY_A_POINTER.match(row["definition"]) for row in rows)
            yield Candidate(word, equivalents, kind, is_plain and len(equivalents) == 1 and all(found))

    def _to_south(self, candidates: list[Candidate]) -> Iterator[tuple[str, str, str, str]]:
        respelt = dict(zip(candidates, self._respell["sk"].convert_many(c.word for c in candidates), strict=True))
        forms = {candidate: self._forms(candidate, word) for candidate, word in respelt.items()}
        in_south = occurrences((form for found in forms.values() for form in found), self._southern)
        aligned = self._alignments(candidates)
        for candidate in candidates:
            word, equivalents, kind, has_one_sense = candidate
            # 잠자기 and 내려앉음 are forms of Southern verbs.
            as_verb = re.sub("[기음]$", "다", word)
            if {word, respelt[candidate], as_verb} & self._southern_words or len(candidate.stem) < 2:
                continue
            met, agreed = aligned[word]
            is_confirmed = agreed >= _ENOUGH_PAIRS and 2 * agreed >= met
            is_refuted = met >= _ENOUGH_PAIRS and not agreed
            is_foreign = len(candidate.stem) >= _SHORTEST and not any(in_south[form] for form in forms[candidate])
            if has_one_sense and (is_confirmed or is_foreign) and not is_refuted and self._inflects(candidate):
                yield word, equivalents[0], kind, COMPOUND if kind == "word" and len(word) > 3 else WORD
            elif kind != "predicate" and sum(in_south[form] for form in forms[candidate]) < _ENOUGH_PAIRS:
                yield word, ",".join(equivalents), kind, FLAG

    def _forms(self, candidate: Candidate, respelt: str) -> set[str]:
        if candidate.kind == "predicate" and len(candidate.stem) > 1:
            return {form for form, _, _ in paired_forms(candidate.word, candidate.word, "sk")}
        return {candidate.word, respelt}

    def _alignments(self, candidates: list[Candidate]) -> defaultdict[str, list[int]]:
        """For each word, the KPC pairs whose Northern side has it, and those whose Southern side has its equivalent."""
        finder = Finder(candidate.stem for candidate in candidates)
        counts: defaultdict[str, list[int]] = defaultdict(lambda: [0, 0])
        for pair in self._pairs:
            for word, (equivalent, *_), kind, _ in {candidates[number] for number, _, _ in finder.find(pair.nk)}:
                counts[word][0] += 1
                counts[word][1] += _solid(equivalent[:-1] if kind == "predicate" else equivalent) in _solid(pair.sk)
        return counts

    def _inflects(self, candidate: Candidate) -> bool:
        """Whether the dictionaries bear out how we conjugate both predicates."""
        words = zip((candidate.word, candidate.equivalents[0]), ("nk", "sk"), strict=True)
        return candidate.kind != "predicate" or all(
            any((word, form) in self._eo_forms for form in infinitives(word[:-1], norm))  # type: ignore[arg-type]
            or word.endswith(("하다", "거리다", "대다"))
            for word, norm in words
        )

    def _to_north(self, to_south: list[tuple[str, str, str, str]]) -> Iterator[tuple[str, str, str, str]]:
        """A Southern word is good in the North too, unless it holds a loan that the North spells otherwise."""
        norths = defaultdict(list)
        for word, equivalent, kind, scope in to_south:
            if kind == "word" and scope != FLAG:
                norths[equivalent].append(word)
        headwords = {row["headword"] for row in self._lexicon.rows("north-words")}
        respelt = dict(zip(norths, self._respell["nk"].convert_many(map(_solid, norths)), strict=True))
        in_north = occurrences(respelt.values(), self._northern)
        for word, spelling in respelt.items():
            if len(spelling) < _SHORTEST or in_north[spelling] or spelling in headwords:
                continue
            loans = [north for north in norths[word] if _differ_in_a_loan(spelling, north)]
            if len(loans) == 1:
                yield word, loans[0], "loan", COMPOUND if len(spelling) > _SHORTEST else WORD

    def _write(self, to: Norm, rows: Iterable[tuple[str, str, str, str]]) -> None:
        """Leave out what the curated table or the letter rules already give, and what would be altered again."""
        listed = {row[0] for row in read_table(f"curated/vocabulary_to_{to}")}
        columns = "word, its equivalents (the first replaces it), kind, scope"
        curated = {word: row for word, row in table_rows(to).items() if word in listed}
        kept = [row for row in rows if row[0] not in curated]
        outputs = self._converted(to, curated.values(), [row[0] for row in kept])
        kept = [row for row, output in zip(kept, outputs, strict=True) if _solid(output) != _solid(row[1])]
        entries = [Entry(word, (other,), kind, scope, 1) for word, other, kind, scope in kept]
        outputs = self._converted(to, [*curated.values(), *entries], [row[1] for row in kept])
        settled = (row for row, output in zip(kept, outputs, strict=True) if row[3] == FLAG or output == row[1])
        write_rows(f"vocabulary_to_{to}", columns, settled)

    def _converted(self, to: Norm, rows: Iterable[Entry], words: list[str]) -> list[str]:
        text = "\n".join(words)
        edits = Words(written_forms(rows, to), to).edits(text, Protection(()), annotate=False)
        return self._respell[to].convert(splice(text, ((e.start, e.end, e.replacement) for e in edits))).split("\n")
