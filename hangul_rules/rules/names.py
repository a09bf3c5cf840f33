"""Korean personal names, which their bearers spell by their own norm (리설주, 노무현)."""

import re
from collections.abc import Iterator

from hangul_rules.rules.initial_sound import at_word_head
from hangul_rules.rules.nouns import LIGHT_VERB, known_nouns, noun_starts, word_goes_on
from hangul_rules.rules.particles import TAIL
from hangul_rules.tables import read_words


def _in_both_norms(northern: str) -> str:
    return northern + "".join(map(at_word_head, northern))


SURNAMES = _in_both_norms(
    "김리박최정강조윤장림한오서신권황안송류전홍고문량손배백허남심로하곽성차주우구민진지엄채원천방공현함변렴려추도소석선"
    "설마길연위표명기반라왕금옥륙인맹제모탁국어은편룡예경봉사부가복태목형계피두감동호빈범승상시"
)
_IN_GIVEN_NAMES = _in_both_norms(
    "가각간갑강건걸결겸경계곤공관광교구국군권귀규균극근금기길나남녀년녕노늠다단달담당대덕도돈동두득라락란람랑래량려력련"
    "렬렴령례로록룡류륜률륭름리린림립마만매맹면명모목몽묘무묵문미민박배백범법별병보복본봉부분비빈사산삼상새샘생서석선설"
    "섭성세소솔송수숙순술숭슬습승시식신실심아안암애어언억엽예오옥온완왕요우욱운웅원월위은을음응의익일자장재전점정제조종"
    "주준중증지직진집찬창채천철청초추춘출충치칠탁태택판평표풍필하학한항해행향헌혁현협형혜호홍화환활황회효후훈휘휴흔흠흥희"
)
_TITLE = re.compile(
    " ?(?:전 ?|부)?(?:동지|동무|씨(?!야)|선생|[녀여]사|대통령|총리|총재|장관|차관|위원장|의원|대표|대사|회장|사장"
    "|교수|박사|기자|선수|감독|작가|장군|대장|차수|원수|비서"
    "|부장|국장|과장|반장|단장|외무상|지배인|아나운서|방송원|열사|렬사|시장|후보|당선[인자])님?"
)
_SPELT_TWO_WAYS = re.compile("[나-닣라-맇야-얗여-옣요-욯유-윻이-잏]")
_CANDIDATE = re.compile(f"(?<![0-9가-힣])(?:남궁|선우|독고|황보|제갈|[{SURNAMES}])(?=([{_IN_GIVEN_NAMES}]{{0,2}}))")
_SUFFIXES = "적화자성가별간상인률율량법식형품료비력사업제전학계내과부장군관국대물시실면중일"
_RARELY_ENDS_A_NAME = "가은을의도로만과다나기"
# For where no list of nouns is asked: the commonest surnames, and titles that follow little else than a name.
_COMMON_SURNAMES = _in_both_norms("김리박최정강조윤장림한오서신권황송류홍손배백허")
_NO_NAME_ENDS = f"{_RARELY_ENDS_A_NAME}{_SUFFIXES}이한린할선여당"
FULL_NAME = f"[{_COMMON_SURNAMES}](?<![가-힣].)[{_IN_GIVEN_NAMES}]{{2}}(?<![{_NO_NAME_ENDS}])(?<!한동안)"
OFFICES = (
    "동지|동무|선생|장관|차관|부?위원장|국무총리|원장|청장|(?:사무)?처장|교수"
    "|(?:대표|총리|박사|장군|(?:[총회사국과실단의팀]|본부|[이리]사)장)(?=[은는이가을를과와도의에님])"
)


def personal_names(text: str) -> Iterator[tuple[int, int]]:
    """Each name that the norms could spell apart. The spaces around it go with it, or it could not be told again.

    >>> text = "리설주는 리용자와 로 대통령을 만났다."
    >>> [text[start:end] for start, end in personal_names(text)]
    ['리설주', ' 로']
    """
    for match in _CANDIDATE.finditer(text):
        start, given = match.start(), match.end()
        for end in range(match.end(1), given - 1, -1):
            if _SPELT_TWO_WAYS.search(text, start, end) and _is_name(text, start, end, end - given):
                is_apart = text.startswith(" ", end) and not _TITLE.match(text, end)
                yield start - text.endswith(" ", 0, start), end + is_apart
                break


def _is_name(text: str, start: int, end: int, given_syllables: int) -> bool:
    nouns = known_nouns()
    if text[start:end] in nouns or (given_syllables == 2 and text[start : end + 1] in nouns):
        return False
    opens_with_noun = text[start : start + 2] in nouns
    title = _TITLE.match(text, end)
    if title and (TAIL.match(text, title.end()) or word_goes_on(text, title.end())):
        # 리용의 대표 has a particle, and 리사장 is not 리 and a title.
        return not (opens_with_noun and (given_syllables == 0 or text[end - 1] in _RARELY_ENDS_A_NAME))
    if given_syllables < 2 or not TAIL.match(text, end):
        return False
    is_derived = text[end - 1] in _SUFFIXES or TAIL.match(text, start + 2) or LIGHT_VERB.match(text, start + 2)
    # 경제리론 is two nouns, but in 리설주가 the second would take in a particle.
    is_compound = noun_starts(text, start + 2) and text[end : end + 1] not in "가의는은이를을와과도만에"
    return not (opens_with_noun and (is_derived or is_compound)) or text[start:end] in read_words("generated/names")
