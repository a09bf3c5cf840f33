"""Made-up Southern phrases for the grammar of spacing, in the plain and spoken styles that the corpora lack.

A template is morphemes with their tags, and `_` is a space. Its first slot names the form of a word to draw.
"""

import random
from collections.abc import Iterator

from hangul_rules.rebuild.lexicon import Lexicon
from hangul_rules.syllables import alter, is_hangul, split

Phrase = list[tuple[str, str]]  # forms and their tags; a space has no tag
SPACE = (" ", "")

_TEMPLATES = {
    "ㄹ": """
        _ 수/NNB _ 있다/VA | _ 수/NNB _ 없어요/VA | _ 수/NNB 가/JKS _ 없었다/VA | _ 수/NNB 밖에/JX _ 없다/VA
        _ 것/NNB 이다/VCP | _ 거/NNB 야/EF | _ 거/NNB 예요/EF | _ 거/NNB 요/EF | _ 겁/NNB 니다/EF | _ 게/NNB _ 없다/VA
        _ 바/NNB 를/JKO _ 모르다/VV | _ 바/NNB 를/JKO | _ 바/NNB 에는/JKB | _ 줄/NNB _ 안다/VV | _ 줄/NNB _ 몰랐다/VV
        _ 줄/NNB 은/JX | _ 뿐/NNB 이다/VCP | _ 뿐/NNB 이었다/VCP | _ 뿐/NNB 만/JX _ 아니라/VCN | _ 뿐/NNB | _ 만큼/NNB
        _ 대로/NNB | _ 데/NNB 가/JKS _ 없다/VA | _ 리/NNB 가/JKS _ 없다/VA | _ 리/NNB _ 없다/VA | _ 터/NNB 이다/VCP
        _ 테/NNB 니/EC | _ 텐/NNB 데/EC | _ 테/NNB 야/EF | _ 따름/NNB 이다/VCP | _ 나위/NNB _ 없다/VA
        _ 나위/NNB 가/JKS _ 없다/VA | _ 듯/NNB 이/JKB | _ 듯/NNB 하다/XSA | _ 만/NNB 하다/XSA | _ 만/NNB 한/XSA
        _ 뻔/NNB 했다/XSA | _ 법/NNB 하다/XSA | _ 겸/NNB | _ 즈음/NNB 에/JKB | _ 무렵/NNB | _ 적/NNB 에/JKB | _ 때/NNG
        _ 때/NNG 마다/JX | _ 정도/NNG 로/JKB | _ 사람/NNG | _ 필요/NNG 가/JKS | 지/EC _ 모른다/VV | 지라도/EC
        수록/EC | 걸/EF | 게/EF | 게요/EF | 망정/EC | 지언정/EC | 뿐더러/EC | 래/EF
    """,
    "ㄴ": """
        _ 것/NNB 을/JKO | _ 것/NNB _ 같다/VA | _ 거/NNB 야/EF | _ 건/NNB | _ 바/NNB 와/JKB _ 같이/MAG
        _ 바/NNB 가/JKS _ 있다/VA | _ 지/NNB _ 오래다/VA | _ 지/NNB _ 사흘/NNG 이/JKS | _ 지/NNB 가/JKS _ 벌써/MAG
        _ 지/NNB _ 10/SN 년/NNB 이/JKS | _ 지/NNB _ 얼마/NNG | _ 지/NNB _ 한/MM _ 달/NNB 이/JKS | _ 채/NNB
        _ 채/NNB 로/JKB | _ 적/NNB 이/JKS _ 있다/VA | _ 적/NNB _ 없다/VA | _ 만큼/NNB | _ 대로/NNB | _ 듯/NNB
        _ 김/NNB 에/JKB | _ 척/NNB 했다/XSV | _ 체/NNB 한다/XSV | _ 줄/NNB _ 알았다/VV | _ 분/NNB 이/JKS
        _ 자/NNB 는/JX | _ 이/NNB 들/XSN | _ 데/NNB 다가/JX | _ 후/NNG 에/JKB | _ 뒤/NNG 에/JKB | _ 다음/NNG
        _ 탓/NNG 에/JKB | _ 사람/NNG 이/JKS
    """,
    "는": """
        _ 것/NNB 이/JKS | _ 것/NNB 은/JX | _ 게/NNB _ 좋다/VA | _ 대로/NNB | _ 만큼/NNB | _ 중/NNB 이다/VCP
        _ 데/NNB 에/JKB | _ 데/NNB _ 필요한/VA | _ 데/NNB _ 도움/NNG 이/JKS | _ 데/NNB _ 사흘/NNG 이/JKS _ 걸렸다/VV
        _ 듯/NNB 했다/XSA | _ 척/NNB 하다/XSV | _ 줄/NNB _ 모른다/VV | _ 바/NNB 이다/VCP | _ 김/NNB 에/JKB
        _ 동안/NNG | 데/EC _ 비/NNG 가/JKS | 데/EC ,/SP | 데요/EF | 지/EC _ 모르겠다/VV | 지/EC _ 아니/VV | 지요/EF
        가/EF | 구나/EF
    """,
    "stem": """
        고/EC _ 있다/VX | 고/EC _ 있어요/VX | 고/EC _ 싶다/VX | 고/EC _ 싶어요/VX | 고/EC _ 말았다/VX
        고/EC _ 계신다/VX | 고/EC _ 나서/VX | 기/ETN _ 때문/NNB 이다/VCP | 기/ETN _ 때문/NNB 에/JKB
        기/ETN _ 전/NNG 에/JKB | 기/ETN _ 위해/VV | 지/EC _ 않다/VX | 지/EC _ 못한다/VX | 게/EC _ 되었다/VV
        곤/EC _ 했다/VX | 다시피/EC
    """,
    "어": """
        _ 보았다/VX | _ 보자/VX | _ 주었다/VX | _ 주세요/VX | _ 버렸다/VX | _ 놓았다/VX | _ 두었다/VX | _ 있다/VX
        _ 드렸다/VX | _ 왔다/VX | _ 간다/VX | _ 냈다/VX | 졌다/VX | 야/EC _ 한다/VX
    """,
    "noun": """
        뿐/JX 이다/VCP | 뿐/JX 이었다/VCP | 뿐/JX 만/JX _ 아니라/VCN | 만큼/JKB | 만큼/JKB 은/JX | 대로/JX
        밖에/JX _ 없다/VA | 처럼/JKB | 마저/JX | 조차/JX | _ 때문/NNB 에/JKB | _ 등/NNB 을/JKO | _ 따위/NNB
        _ 겸/NNB _ 회장/NNG
    """,
}
_PRONOUNS = "나 너 저 우리 그 당신 그것 이것 그들 너희 자네 하나 그녀".split()
_NUMERALS = "한 한 두 두 세 세 네 다섯 여섯 일곱 여덟 아홉 열 열두 스무 서른 몇 여러 한두 두세 십 백 천".split()
_UNITS = """
    개 명 번 살 마리 권 대 채 동 장 벌 켤레 그루 송이 자루 잔 병 그릇 시 시간 달 해 가지 차례 바퀴 걸음
    알 척 통 줄 쌍 분 곳 군데 마디 포기 톨 모금 방울 칸 층 편 곡 끼 판 봉지 상자 숟가락 조각 되 섬 필
    점 발 배 주일 평 톤 리 년 냥
""".split()
_TIMES = 250


def _parsed(template: str) -> Phrase:
    return [SPACE if part == "_" else (part.partition("/")[0], part.partition("/")[2]) for part in template.split()]


def _lead(word: str) -> str:
    """Up to the consonant of the last syllable, which conjugation leaves alone."""
    return word[:-1] + split(word[-1]).initial


def grammar_phrases(lexicon: Lexicon, chance: random.Random) -> Iterator[Phrase]:
    everyday = [
        row
        for row in lexicon.rows("learners-dictionary")
        if row["level"] in ("초급", "중급") and is_hangul(row["headword"])
    ]
    eo_forms = {row["headword"]: row["eo_form"] for row in lexicon.predicates if row["north_flag"] == "0"}
    verbs = [row["headword"][:-1] for row in everyday if row["pos"] == "동사" and row["headword"] in eo_forms]
    regular = [stem for stem in verbs if split(stem[-1]).final not in ("ㄷ", "ㅂ", "ㅅ")]
    regular += [stem for stem in regular if len(stem) == 1] * 4  # the shortest are the easiest to mistake
    nouns = [row["headword"] for row in everyday if row["pos"] == "명사"]
    compound_verbs = {_lead(verb[:-1]) for verb in eo_forms if len(verb) > 2}

    def head(form: str) -> Phrase:
        if form == "noun":
            return [(chance.choice(_PRONOUNS), "NP") if chance.random() < 0.4 else (chance.choice(nouns), "NNG")]
        stem = chance.choice(regular)
        if form in ("stem", "어"):
            return [(stem, "VV")] if form == "stem" else [(eo_forms[stem + "다"], "VV"), ("", "EC")]
        return [(adnominal(stem, form), "VV"), ("", "ETM")]

    for form, templates in _TEMPLATES.items():
        for template in filter(str.strip, templates.replace("\n", "|").split("|")):
            for _ in range(_TIMES):
                phrase = head(form) + _parsed(template)
                solid = "".join(part for part, tag in phrase if tag)[: len(phrase[0][0]) + 1]
                if form != "어" or _lead(solid) not in compound_verbs:  # 돌아보다 is one word in the South too
                    yield phrase
    for unit in _UNITS:
        subject, object_ = ("이", "을") if split(unit[-1]).final else ("가", "를")
        for _ in range(_TIMES):
            counted = [(chance.choice(nouns), "NNG"), SPACE] if chance.random() < 0.7 else []
            particle = chance.choice([subject, object_, object_, "", "도", "만", "씩", "의"])
            yield [*counted, (chance.choice(_NUMERALS), "MM"), SPACE, (unit, "NNB"), (particle, "JX")]


def adnominal(stem: str, ending: str) -> str:
    """A regular verb's form in -는, -ㄴ or -ㄹ."""
    final = split(stem[-1]).final
    if final not in ("", "ㄹ"):
        return stem + {"는": "는", "ㄴ": "은", "ㄹ": "을"}[ending]
    return stem[:-1] + (alter(stem[-1], final="") + "는" if ending == "는" else alter(stem[-1], final=ending))
