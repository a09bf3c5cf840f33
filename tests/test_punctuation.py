import pytest

from hangul_rules import Converter, convert
from hangul_rules.cuts import PIECE
from hangul_rules.rules.punctuation import LONGEST_QUOTATION, settled_length


@pytest.mark.parametrize(
    ("text", "to", "expected"),
    [
        ("그는 \"나는 '예'라고 했다\"고 했다.", "nk", "그는 《나는 〈예〉라고 했다》고 했다."),
        ('그는"가자"고', "nk", "그는《가자》고"),
        ('“가자."', "nk", "《가자.》"),
        ('"27" 화면을 샀다"고', "nk", '《27" 화면을 샀다》고'),
        ('"제3"이라는 말과 "제4"', "nk", "《제3》이라는 말과 《제4》"),
        ("‘혁신’과 「민법」", "nk", "《혁신》과 《민법》"),
        ("“열리고 ‘닫힌’ 말", "nk", "“열리고 《닫힌》 말"),
        ("“첫 줄\r\n\r\n‘둘째’ 줄”", "nk", "《첫 줄\r\n\r\n〈둘째〉 줄》"),
        ("《첫 줄\n둘째 줄》", "sk", "“첫 줄\n둘째 줄”"),
        ("《밖 《안》》, ≪말≫, 〈말〉", "sk", "“밖 ‘안’”, “말”, ‘말’"),
        ('"그대로" 「둔다」', "sk", '"그대로" 「둔다」'),
        ("\uf113\uf114\uf115, \uf116\uf117\uf118, \uf120\uf121\uf122", "sk", "김일성, 김정일, 김정은"),
        ("\uf120\uf121\uf122", "nk", "\uf120\uf121\uf122"),
    ],
)
def test_one_way(text, to, expected):
    assert convert(text, to, rules=["punctuation"]) == expected


def test_kept_marks_stay():
    assert convert("《로동신문》과 《책》", "sk", keep=["《로동신문》"]) == "《로동신문》과 “책”"


def test_marks_do_not_pair_across_the_texts_of_a_batch():
    texts = ["《열고", "닫는다》"]
    assert list(Converter("sk").convert_many(texts)) == texts


@pytest.mark.parametrize(("length", "marks"), [(LONGEST_QUOTATION - 9, "“”"), (LONGEST_QUOTATION + 9, "《》")])
def test_a_quotation_may_span_pieces_up_to_a_limit(length, marks):
    before, inside = "말.\n" * (PIECE // 4), "말.\n" * (length // 3)
    assert convert(f"{before}《{inside}》{before}", "sk") == f"{before}{marks[0]}{inside}{marks[1]}{before}"


@pytest.mark.parametrize(
    ("text", "settled"),
    [
        ("가\n나\n다", "가\n나\n"),
        ("가\n《나\n다\n", "가\n"),
        ("가\n《나\n다》 《라\n", "가\n"),
        ("《가\n나》\n", "《가\n나》\n"),
    ],
)
def test_a_stream_is_cut_outside_quotations(text, settled):
    assert text[: settled_length(text)] == settled
