"""The dictionaries in the data folder, read into what the tables need."""

import csv
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from hangul_rules.corpus.files import read_lines
from hangul_rules.rules.initial_sound import at_word_head
from hangul_rules.syllables import alter, is_hangul, split
from hangul_rules.tables import read_table

# How much a sense counts when the senses of a word disagree.
LEVEL_WEIGHTS = {"초급": 16.0, "중급": 6.0, "고급": 3.0}
LEARNERS, GENERAL, NAME, OBSCURE = 1.0, 0.3, 0.1, 0.01
# Hanja that the North, too, reads without their ㄹ: 노예, 예속, 유리.
_WORN = "隷隸琉瑠"


class Lexicon:
    def __init__(self, folder: Path) -> None:
        self._folder = folder / "lexicon"

    def rows(self, name: str) -> Iterator[dict[str, str]]:
        # NFC folds the compatibility hanja, which some rows use to mark a second reading.
        lines = (unicodedata.normalize("NFC", line) for line in read_lines(self._folder / f"{name}.tsv.xz"))
        return csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE, restval="")

    @cached_property
    def original_readings(self) -> dict[tuple[str, str], str]:
        """For a hanja and its Southern reading at the head of a word, the reading that the North keeps."""
        originals = {}
        for row in self.rows("hanja-readings"):
            if row["compat_of"]:
                continue
            # The reading taught in schools comes last and wins: 怒 is 노, though 대로 has 로.
            readings = sorted(row["kHangul"].split(), key=lambda r: ("E" in r, "N" in r, split(r[0]).initial == "ㄹ"))
            for reading in readings:
                originals[row["char"], at_word_head(reading[0])] = reading[0]
        attested: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        for row in self.rows("north-words"):
            if row["hanja"] and row["pos"] == "NNG" and is_hangul(first := row["headword"][0]):
                attested[row["hanja"][0], at_word_head(first)][first] += 1
        for key, counts in attested.items():
            if key not in originals or counts.total() >= 3:
                originals[key] = counts.most_common(1)[0][0]
        return {key: reading for key, reading in originals.items() if key[1] != reading and key[0] not in _WORN}

    def with_original_readings(self, word: str, hanja: str) -> str:
        if len(word) != len(hanja):
            return word
        return "".join(self.original_readings.get(pair, pair[1]) for pair in zip(hanja, word, strict=True))

    @cached_property
    def senses(self) -> dict[str, Counter[str]]:
        """For each Southern word that is not a predicate, the weight of each spelling under the initial sound rule."""
        weights: defaultdict[str, dict[str, float]] = defaultdict(dict)

        def add(word: str, hanja: str, weight: float) -> None:
            if is_hangul(word):
                hanja = hanja.split("/")[0] if len(hanja.split("/")[0]) == len(word) else word
                weights[word][hanja] = max(weight, weights[word].get(hanja, 0))

        for row in self.rows("learners-dictionary"):
            word, weight = row["headword"], LEVEL_WEIGHTS.get(row["level"], LEARNERS)
            # Some rows give the origin as records of a language and a spelling.
            origin = "".join(re.findall("'원어': '(.*?)'", row["origin"])) or row["origin"]
            if row["pos"] in ("명사", "부사", "관형사", "수사", "대명사", "관·명"):
                add(word, origin, weight)
            elif word[-2:] in ("하다", "되다") and len(word) > 3:
                add(word[:-2], origin[:-2], weight)
        for row in self.rows("south-words"):
            if row["pos"] in ("NNG", "NNP", "XR", "MAG", "MAJ", "NR") and not row["subclass"].endswith("/名"):
                add(row["headword"], row["hanja"], NAME if row["pos"] == "NNP" else GENERAL)
        for row in self.rows("north-words"):
            southern = row["south_norm_spelling"].replace(" ", "") or row["south_equiv"]
            if row["hanja"] and self.with_original_readings(southern, row["hanja"]) == row["headword"]:
                add(southern, row["hanja"], 2 * OBSCURE)
        for row in self.rows("hanja-words"):
            if len(row["hangul"]) > 1:
                add(row["hangul"], row["hanja"], OBSCURE)

        senses: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for word, by_hanja in weights.items():
            # A row without hanja is a native word or a loan, unless it is a place name that another row spells out.
            if by_hanja.get(word) == NAME and len(word) > 2 and list(by_hanja.values()).count(NAME) > 1:
                del by_hanja[word]
            for hanja, weight in by_hanja.items():
                senses[word][self.with_original_readings(word, hanja)] += round(weight / OBSCURE)
        for word, spelling in read_table("curated/readings"):
            senses[word][spelling] += 10 * senses[word].total() + 100
        return dict(senses)

    @cached_property
    def segmentations(self) -> dict[str, list[str]]:
        return {row["word"]: row["segmentation"].split("-") for row in self.rows("compounds") if row["segmentation"]}

    @cached_property
    def nouns(self) -> set[str]:
        """The common nouns of the Southern dictionaries."""
        nouns = {row["headword"] for row in self.rows("south-words") if row["pos"] == "NNG"}
        return nouns | {row["headword"] for row in self.rows("learners-dictionary") if row["pos"] == "명사"}

    @cached_property
    def northern_pairs(self) -> list[tuple[str, str]]:
        """Southern and Northern forms of the same length, as the Northern dictionary links them."""
        return sorted(
            {
                (southern, row["headword"])
                for row in self.rows("north-words")
                for southern in (row["south_equiv"].replace(" ", ""), row["south_norm_spelling"].replace(" ", ""))
                if len(southern) == len(row["headword"]) and southern != row["headword"]
                if is_hangul(southern + row["headword"])
            }
        )

    @cached_property
    def given_names(self) -> set[str]:
        return {row["headword"] for row in self.rows("south-words") if row["subclass"].endswith("/名")}

    @cached_property
    def predicates(self) -> list[dict[str, str]]:
        return [row for row in self.rows("eo-forms") if is_hangul(row["headword"] + row["eo_form"])]

    @cached_property
    def bright_stems(self) -> set[str]:
        """The ㅂ stems of two or more syllables that end in ㅏ or ㅗ, as they stand before a vowel: 고마, 괴로."""
        stems = (row["headword"][:-1] for row in self.predicates if row["eo_form"][-1] in "워와")
        bright = (stem for stem in stems if len(stem) > 1 and split(stem[-1])[1:] in (("ㅏ", "ㅂ"), ("ㅗ", "ㅂ")))
        return {stem[:-1] + alter(stem[-1], final="") for stem in bright}

    @cached_property
    def stop_roots(self) -> set[str]:
        """The roots that end in a stop and can drop 하 before an ending: 넉넉, 생각."""
        adjectives = {row["headword"] for row in self.predicates if row["pos"] == "VA"}
        adjectives |= {row["headword"] for row in self.rows("learners-dictionary") if row["pos"] == "형용사"}
        roots = {word[:-2] for word in adjectives if word.endswith("하다") and len(word) > 3 and is_hangul(word)}
        return {root for root in roots if split(root[-1]).final in ("ㄱ", "ㅂ", "ㅅ")} | {"생각", "짐작", "용납"}

    @cached_property
    def northern_loans(self) -> set[str]:
        """Northern nouns that begin with ㄹ and have no hanja."""
        rows = [row for row in self.rows("north-words") if row["pos"] in ("NNG", "NNP") and is_hangul(row["headword"])]
        sino_korean = {row["headword"][:2] for row in rows if row["hanja"] and len(row["headword"]) == 2}
        words = {row["headword"] for row in rows if not row["hanja"] and split(row["headword"][0]).initial == "ㄹ"}
        return {word for word in words if len(word) > 2 and word[:2] not in sino_korean} | {
            "로씨야",
            "로보트",
            "로케트",
            "라지오",
            "로므니아",
            "라틴",
            "레닌",
        }

    @cached_property
    def listings(self) -> Counter[str]:
        """How many of three dictionaries list each word."""
        compounds = {row["word"] for row in self.rows("compounds")}
        return Counter([*compounds, *{row["hangul"] for row in self.rows("hanja-words")}, *self.nouns])

    @cached_property
    def noun_classes(self) -> Counter[str]:
        """Twice the number of a noun's kind (place, action, state, site, country), and one more if it has hanja."""
        kinds = ["지명", "행위", "정적사태", "장소"]
        classes = {
            row["word"]: 1 + kinds.index(row["semantic_class"])
            for row in self.rows("compounds")
            if row["semantic_class"] in kinds
        }
        for row in self.rows("south-words"):
            if row["subclass"].endswith("国名"):
                classes[row["headword"]] = 1 + len(kinds)
            elif row["subclass"].endswith("動作"):
                classes.setdefault(row["headword"], 1 + kinds.index("행위"))
        return Counter({word: 2 * kind for word, kind in classes.items()}) + Counter(
            {row["hangul"] for row in self.rows("hanja-words")}
        )

    @cached_property
    def northern_only(self) -> dict[str, str]:
        """Short Northern nouns, adverbs and 하다 roots that the South would spell the same, with their tags."""
        words = {}
        for row in self.rows("north-words"):
            word = row["headword"].removesuffix("하다")
            tag = "XR" if word != row["headword"] else row["pos"]
            is_plain = not (row["south_norm_spelling"] or re.search("[라-맇녀-녛뇨-눃뉴-늏페]|여", word))
            if tag in ("XR", "NNG", "MAG") and is_plain and is_hangul(word) and 1 < len(word) < 4:
                words[word] = tag
        return {word: tag for word, tag in words.items() if not self.listings[word] or tag == "XR"}
