"""The Northern spelling of a Southern noun, from its hanja and its parts."""

import re
from functools import cache

from hangul_rules.rebuild.lexicon import Lexicon
from hangul_rules.syllables import alter, is_hangul, split
from hangul_rules.tables import read_table

SURNAMES = dict(zip("이임유양노나여육염용", "리림류량로라려륙렴룡", strict=True))
# One-syllable nouns with the ㅅ on, where that spells nothing else. 빗, 햇, 깃 and the like are listed word by word.
_SHORT_STEMS = "뒷귓콧뱃핏촛찻냇혓볏잿쇳텃탯훗깻횟곗뼛죗젯툇멧쳇킷욧"
# Nouns that end the names of bodies and places, after any foreign name.
_NAME_ENDINGS = re.compile("(?<=..)(연맹|연합|연방|노조|열도|노동당|이사회|여관|역사관|영사관|여자)")
ESTABLISHED = 30  # the weight of a sense that a general dictionary lists


class Speller:
    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self.initial_sounds = cache(self._initial_sounds)
        self.without_saisiot = cache(self._without_saisiot)
        self._listed_saisiot = {row[0] for row in read_table("curated/saisiot")} | {
            south
            for south, north in lexicon.northern_pairs
            if len(south) == 2 and split(south[0]).final == "ㅅ" and alter(south[0], final="") + south[1] == north
        } - {"빗살"}

    def is_established(self, word: str, weight: int = ESTABLISHED) -> bool:
        return word in self.lexicon.senses and self.lexicon.senses[word].total() >= weight

    def is_personal_name(self, word: str) -> bool:
        return len(word) == 3 and word[0] in SURNAMES and word[1:] in self.lexicon.given_names

    def _initial_sounds(self, word: str, proper: bool = False) -> str:
        if len(word) > 2 and word[-1] == "율" and word[:-1] in self.lexicon.nouns:  # listed or not
            return self.initial_sounds(word[:-1]) + "률"
        senses = self.lexicon.senses.get(word)
        # An obscure Sino-Korean word can spell a short foreign name by chance.
        if senses and (not proper or len(word) > 2 or senses.total() >= 10):
            return max(senses, key=lambda spelling: (senses[spelling], spelling == word))
        if proper and self.is_personal_name(word):
            return SURNAMES[word[0]] + word[1:]
        if proper and (body := _NAME_ENDINGS.search(word)):
            return self.initial_sounds(word[: body.start()], True) + self.initial_sounds(body[0]) + word[body.end() :]
        parts = self._parts(word, proper)
        return "".join(self._part(part, index) for index, part in enumerate(parts)) if parts else word

    def _part(self, part: str, index: int) -> str:
        if len(part) > 1:
            return self.initial_sounds(part)
        return {"율": "률"}.get(part, part) if index else {"여": "녀", "냉": "랭"}.get(part, part)

    def _parts(self, word: str, proper: bool) -> list[str]:
        """A compound's parts, if all but an affix are established words."""
        if not proper and "".join(parts := self.lexicon.segmentations.get(word, [])) == word and len(parts) > 1:
            return parts
        for cut in sorted(range(1, len(word)), key=lambda cut: (cut == 1, abs(len(word) - 2 * cut))):
            head, tail = word[:cut], word[cut:]
            known = [self._is_made_of_words(part, proper) for part in (head, tail)]
            if all(known) or (any(known) and not proper and 1 in (len(head), len(tail))):
                return [head, tail]
        return []

    def _is_made_of_words(self, part: str, proper: bool) -> bool:
        # Foreign names fall apart into rare words by chance (티라노사우루스), so a name's parts must be everyday ones.
        is_word = self.is_established(part, 10 * ESTABLISHED if proper else ESTABLISHED)
        return 1 < len(part) < 9 and (is_word or (len(part) > 3 and bool(self._parts(part, True))))

    def _without_saisiot(self, word: str) -> str:
        letters = list(word)
        for index in range(len(word) - 1):
            if is_hangul(word[index : index + 2]) and self._has_saisiot(word[: index + 1], word[index + 1 :]):
                letters[index] = alter(word[index], final="")
        return "".join(letters)

    def _has_saisiot(self, head: str, tail: str) -> bool:
        initial, vowel, _ = split(tail[0])
        # The ㅅ stands for a tense consonant, or for an added ㄴ before ㄴ, ㅁ, i or y.
        if split(head[-1]).final != "ㅅ" or not (
            initial in "ㄱㄴㄷㅁㅂㅅㅈ" or (initial == "ㅇ" and vowel in "ㅑㅒㅕㅠㅣ")
        ):
            return False
        beginnings = [tail[:end] for end in range(1, len(tail) + 1)]
        if any(head + beginning in self._listed_saisiot for beginning in beginnings):
            return True
        nouns = self.lexicon.nouns
        if tail in ("이", "지") or head.endswith(tail) or nouns.isdisjoint(beginnings):  # 버젓이, 브릿지, 머뭇머뭇
            return False
        last_words = [head[-1] + beginning for beginning in beginnings if head[-1] + beginning in nouns]
        bare = head[:-1] + alter(head[-1], final="")
        # 고춧가루 has no word 춧가루, but 나무젓가락 has 젓가락.
        cut_earlier = head[:-1] in nouns and bare not in nouns and last_words
        if cut_earlier and not self._has_saisiot(head[-1], last_words[-1][1:]):
            return False
        for start in range(len(head) - 1):
            if head[start:] in nouns:  # 로봇, 버섯
                return False
            if bare[start:] in nouns:
                return head[-1] not in "헛첫옛덧풋맛옷짓것"
        return head[-1] in _SHORT_STEMS and (len(head) == 1 or head[:-1] in nouns)
