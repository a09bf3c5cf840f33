"""Saisiot: the South writes ㅅ between the parts of some compounds (바닷가), the North does not (바다가).

North: 맞춤법 제14항. South: 한글 맞춤법 제30항.
"""

from collections.abc import Iterator

from hangul_rules.rules.pattern import Norm, Pattern, Reason, Standing, table_patterns
from hangul_rules.syllables import alter, syllables

REASONS = {
    "ㅅ": Reason(
        "saisiot",
        "The parts of a compound keep their own form, with no ㅅ between them (North: 맞춤법 제14항)",
        "ㅅ marks the tense or added sound between the parts of a compound (South: 한글 맞춤법 제30항)",
    )
}
# Nouns that form new compounds freely: 최댓값, 등굣길, 만둣국, 보랏빛, 맥줏집.
PRODUCTIVE_HEADS = "값길국빛집"
# Syllables that end words with a ㅅ of their own (옷, 그릇, 버섯, 로봇). Their true compounds are in the tables.
_OWN_FINAL = "갓것곳깃낫넷덧뜻릇맛못뭇봇붓빗섯셋숫엇엿옛옷웃윗잣젓짓첫켓킷풋햇헛"


def patterns(to: Norm) -> Iterator[Pattern]:
    if to == "nk":
        for syllable in sorted(set(syllables(finals=("ㅅ",))) - set(_OWN_FINAL)):
            bare = alter(syllable, final="")
            for head in PRODUCTIVE_HEADS:
                yield syllable + head, bare + head, Standing.POSSIBLE, REASONS["ㅅ"]
    yield from table_patterns("generated/saisiot", to, REASONS)
    yield from table_patterns("curated/saisiot", to, REASONS)
