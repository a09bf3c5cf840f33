"""Spells analysed Southern text the Northern way. It is slow and needs the analyser, so it only labels corpora."""

import re
from collections.abc import Iterator

from hangul_rules.rebuild.analysis import Analysis, Morpheme
from hangul_rules.rebuild.words import SURNAMES, Speller
from hangul_rules.rules.endings import STEM_ENDS
from hangul_rules.rules.homographs import homographs
from hangul_rules.syllables import split
from hangul_rules.tables import read_table

NOMINAL = {"NNG", "NNP", "XR", "XPN", "XSN", "MM", "NR", "MAG", "MAJ", "NNB"}
# One-syllable nouns and determiners whose usual sense has ㄹ or ㄴ.
_SHORT_WORDS = {
    "NNG": dict(zip("양예용냉낙능연여", "량례룡랭락릉년녀", strict=True)),
    "MM": {"양": "량"},
    "XPN": {"여": "녀", "냉": "랭", "노": "로", "양": "량"},
    "NR": {"육": "륙"},
}
_TITLES = re.compile(
    " ?(씨|대통령|총리|장관|의원|대표|회장|교수|박사|선생|장군|후보|차관|위원장"
    "|동무|동지|기자|감독|선수|여사|부인|모 ?씨|전 )"
)
_SHORT_WORD_CUES = {
    "연": re.compile(r" ?(\d|평균|이율|매출|소득|수입|최대)"),
    "양": re.compile("[이은을의도과만에으]|[^가-힣]"),
    "예": re.compile("[로를가는다이]"),
}
_SHORTENED_HA = re.compile("지(?=[는도]? ?(?:않|못|아니하|마[라세]|말[고아]))|건(?=대)|다(?= ?못)")
_EO = re.compile(f"(?<=[{STEM_ENDS}])[어었]")


class NorthSpeller:
    def __init__(self, speller: Speller) -> None:
        self._speller = speller
        self._homographs: dict[str, list[str]] = {}
        for word, other in homographs("nk"):
            self._homographs.setdefault(word, []).append(other)
        rows = [
            row
            for name in ("initial_sound", "spelling", "endings")
            for row in read_table(f"curated/{name}")
            if row[2] != "-"
        ]
        self._words = {south: north for south, north, *_ in rows if len(south) > 1 and south[0] != "뻔"}
        self._word_finder = re.compile("|".join(sorted(self._words, key=len, reverse=True)))
        self._bright_stems = {stem[-2:] for stem in speller.lexicon.bright_stems}

    def __call__(self, analysis: Analysis) -> str:
        text, morphemes = analysis.text, analysis.morphemes
        letters = list(text.replace("폐", "페"))
        for changes in (self._nouns, self._endings, self._single_words):
            for start, spelling in changes(text, morphemes):
                for index, letter in enumerate(spelling, start):
                    if letter != text[index]:
                        letters[index] = letter
        return "".join(letters)

    def _nouns(self, text: str, morphemes: list[Morpheme]) -> Iterator[tuple[int, str]]:
        for start, end, tag in self._dictionary_words(text, morphemes):
            word = text[start:end]
            if len(word) == 1:
                yield start, self._short_word(text, start, tag)
                continue
            proper = tag == "NNP"
            if not proper or any(word[:length] in self._speller.lexicon.nouns for length in range(3, len(word) + 1)):
                yield start, self._speller.without_saisiot(word)
            yield start, self._in_context(text, start, end) or self._speller.initial_sounds(word, proper)
            if (
                proper
                and len(word) == 3
                and word[0] in SURNAMES
                and _TITLES.match(text, end)
                and not self._is_word(word)
            ):
                yield start, SURNAMES[word[0]]
            if not proper and re.match("(손|아래)?윗", word):
                yield start, word.replace("윗", "웃")
            if word.endswith("꾼"):
                yield end - 1, "군"

    def _is_word(self, word: str) -> bool:
        return word in self._speller.lexicon.senses or word in self._speller.lexicon.segmentations

    def _dictionary_words(self, text: str, morphemes: list[Morpheme]) -> Iterator[Morpheme]:
        """The nominal morphemes, merged where the analyser cut a dictionary word apart (양 + 강도)."""
        done = 0
        for index, first in enumerate(morphemes):
            if first.start < done or first.tag not in NOMINAL:
                continue
            word = first
            for later in morphemes[index + 1 : index + 3]:
                joined = text[first.start : later.end]
                if later.tag not in NOMINAL or first.tag == "NNB":
                    break
                if len(joined) > 2 and self._is_word(joined) and first.tag != "XSN":
                    word = Morpheme(first.start, later.end, "NNG")
            done = word.end
            yield word

    def _short_word(self, text: str, start: int, tag: str) -> str:
        word = text[start]
        opens = not text[start - 1 : start].isalnum()
        if word in "율꾼윗뻔":
            return {"율": "률", "꾼": "군", "윗": "웃", "뻔": "번" if tag == "NNB" else "뻔"}[word]
        if word in SURNAMES and opens and tag == "NNP" and _TITLES.match(text, start + 1):
            return SURNAMES[word]
        if tag == "NNG" and word in _SHORT_WORD_CUES and not _SHORT_WORD_CUES[word].match(text, start + 1):
            return word
        if (word, SURNAMES.get(word)) in homographs("nk") and self._in_context(text, start, start + 1) == word:
            return word
        if word == "돌" and re.search(r"(\d|첫|두) ?$", text[max(0, start - 2) : start]):
            return "돐"
        return _SHORT_WORDS.get(tag, {}).get(word, word) if opens else word

    def _in_context(self, text: str, start: int, end: int) -> str | None:
        word = text[start:end]
        usual = word if word in self._homographs else None
        for other in self._homographs.get(word, []):
            homograph = homographs("nk")[word, other]
            verdict = homograph.verdict_in(text, start, end)
            if verdict:
                return other
            if verdict is None and homograph.usually_changes:
                usual = other
        return usual

    def _endings(self, text: str, morphemes: list[Morpheme]) -> Iterator[tuple[int, str]]:
        for match in _EO.finditer(text):
            at = match.start()
            stems = [m for m in morphemes if m.start < at <= m.end]
            if stems and (stems[-1].tag[0] == "V" or stems[-1].tag in ("EP", "XSV", "XSA")):
                hides_final = stems[-1].tag == "VV" and re.search("지$|^(뒤|연|끝|줄)?이$", text[stems[-1].start : at])
                if not hides_final or text[at - 2 : at] == "가지":
                    yield at, "여" if match[0] == "어" else "였"
        for ending in morphemes:
            written = text[ending.start : ending.end]
            if ending.tag[0] != "E":
                continue
            if found := re.search("(?<=.)[까꼬]|쏘냐", text[max(0, ending.start - 1) : ending.end]):
                at = max(0, ending.start - 1) + found.start()
                if "가" <= text[at - 1] <= "힣" and split(text[at - 1]).final == "ㄹ":
                    yield at, {"까": "가", "꼬": "고", "쏘": "소"}[text[at]]
            if written.endswith("곤") and re.match(" ?[하한할함합해했]", text[ending.end : ending.end + 2]):
                yield ending.end - 1, "군"
        for match in _SHORTENED_HA.finditer(text):
            if any(
                text[max(0, match.start() - length) : match.start()] in self._speller.lexicon.stop_roots
                for length in (2, 3, 4)
            ):
                yield match.start(), {"지": "치", "건": "컨", "다": "타"}[match[0]]

    def _single_words(self, text: str, morphemes: list[Morpheme]) -> Iterator[tuple[int, str]]:
        starts = {morpheme.start: morpheme for morpheme in morphemes}
        for match in self._word_finder.finditer(text):
            morpheme = starts.get(match.start())
            if morpheme and _is_meant(match, morpheme) and self._in_context(text, *match.span()) != match[0]:
                yield match.start(), self._words[match[0]]
        for match in re.finditer("(?<=[가-힣])[워웠]", text):
            at = match.start()
            is_predicate = any(m.start < at <= m.end and m.tag in ("VA", "VV", "XSA") for m in morphemes)
            if is_predicate and (text[at - 2 : at] in self._bright_stems or text[at - 1] in "다로"):
                yield at, "와" if match[0] == "워" else "왔"


def _is_meant(match: re.Match[str], morpheme: Morpheme) -> bool:
    """Whether a listed word is the morpheme that starts with it, and not a chance match (알아내다, 아내)."""
    if morpheme.tag[0] in "EJ":
        return morpheme.end == match.end() and len(match[0]) > 2
    if morpheme.tag == "NNP":
        return morpheme.end >= match.end() and len(match[0]) > 2
    takes_an_ending = morpheme.tag[0] != "N" or match[0][-1] in "하한할해했함"
    return morpheme.end >= match.end() - takes_an_ending
