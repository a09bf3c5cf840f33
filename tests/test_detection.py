import unicodedata

import pytest

from hangul_rules import convert, detect, detect_many
from hangul_rules.detection import MOST_EVIDENCE, detect_stream
from hangul_rules.rules import LETTER_REASONS, spacing, vocabulary
from hangul_rules.tables import read_table

NORTH = "공장에서는 새 기술을 받아들여 로동생산능률을 두배로 높일수 있게 되였다."
SOUTH = "공장에서는 새 기술을 도입해 노동 생산성을 두 배로 높일 수 있게 되었다."


@pytest.mark.parametrize(
    ("text", "variety"),
    [
        (NORTH, "nk"),
        (SOUTH, "sk"),
        (unicodedata.normalize("NFD", NORTH), "nk"),
        (convert(NORTH, "sk"), "sk"),
        (convert(SOUTH, "nk"), "nk"),
        ("북한 김정은 위원장과 리설주 여사가 평양에서 열린 열병식에 참석한 것으로 알려졌다.", "sk"),
        ("서울의 증권시장에서는 주식값이 련일 떨어지고있다고 한다.", "nk"),
        (f"{NORTH}\n{SOUTH}", "mixed"),
        ("로동자들은 려행을 할 수 있게 되었고 여성들은 역사를 배울수 있다.", "mixed"),
        (f"{SOUTH} " * 30 + NORTH, "sk"),
        ("안녕하세요.", "unknown"),
        ("나는 학교에 간다.", "unknown"),
        ("He said 《no》 123.", "unknown"),
        ("", "unknown"),
    ],
)
def test_variety(text, variety):
    assert detect(text).variety == variety


def test_evidence_points_into_the_text_and_is_bounded():
    text = f"😀 {NORTH}\n" * 1000
    evidence = detect(text).evidence
    assert MOST_EVIDENCE <= len(evidence) <= 2 * MOST_EVIDENCE
    assert all(text[item.start : item.end] == item.text for item in evidence)
    assert evidence[0].variety == "nk"


def test_batches_and_streams_agree_with_single_calls():
    texts = [NORTH, "", SOUTH, f"{NORTH}\n{SOUTH}", "OK"]
    assert list(detect_many(texts)) == list(map(detect, texts))
    assert detect_stream(f"{text}\n" for text in texts) == detect("\n".join(texts))


def test_bytes_are_refused():
    with pytest.raises(TypeError, match="decode it first"):
        detect(NORTH.encode())


def test_the_weights_name_reasons_that_the_rules_still_give():
    reasons = [*LETTER_REASONS, *spacing.REASONS.values(), *vocabulary.KINDS.values()]
    known = {why.partition(" (")[0] for reason in reasons for why in reason[1:]}
    weighted = {feature.rsplit(" ", 2)[0] for _, feature in read_table("generated/detection") if " " in feature}
    assert len(weighted & known) >= 0.8 * len(weighted) > 0
