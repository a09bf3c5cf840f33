import unicodedata

import pytest

from hangul_rules import Converter, convert, explain
from hangul_rules.glossary import read_glossary, read_keep_list

PAIRS = {"동무": "친구", "곽밥": "점심, 도시락"}
CSV = '동무,친구\n곽밥,"점심, 도시락"\n'
TSV = "동무\t친구\n곽밥\t점심, 도시락\n"


@pytest.mark.parametrize(
    ("text", "glossary", "expected"),
    [
        ("동무가 동무를 동무와", {"동무": "벗"}, "벗이 벗을 벗과"),
        ("곽밥으로", {"곽밥": "런치"}, "런치로"),
        ("로동신문은 로동을", {"로동신문": "로동신문"}, "로동신문은 노동을"),
        ("신문을", {"신문": "로동신문"}, "로동신문을"),
        ("채소와 남새", {"채소": "남새"}, "남새와 남새"),
        ("콤퓨터비루스", {"콤퓨터": "전산기"}, "전산기 바이러스"),
        ("동무와 친구", {"동무": "친구", "친구": "동무"}, "친구와 동무"),
        ("평양과 평양직할시", {"평양": "평양직할시"}, "평양직할시와 평양직할시"),
        ("우를 본 경우와 스위스", {"우": "위"}, "위를 본 경우와 스위스"),
        ("노동무렵의 행동무대", {"동무": "벗"}, "노동 무렵의 행동 무대"),
        ("리용과 리유", {"마을": "리"}, "이용과 이유"),
        ("바다가 보인다", {"바다": "해양"}, "해양이 보인다"),
        ("동무야, 동무는요", {"동무": "벗"}, "벗아, 벗은요"),
        ("괜찮은 사람", {"괜찮다": "일없다"}, "일없는 사람"),
        ("PC로 본 PCB", {"PC": "노트북"}, "노트북으로 본 PCB"),
        ("일없는 날은 일없었다.", {"일없다": "괜찮다"}, "괜찮은 날은 괜찮았다."),
        ("https://a.kr/동무", {"동무": "벗"}, "https://a.kr/동무"),
    ],
)
def test_the_glossary_has_the_last_word(text, glossary, expected):
    assert convert(text, "sk", glossary=glossary).replace(" ", "") == expected.replace(" ", "")


def test_a_glossary_works_without_the_vocabulary_rule_and_yields_to_keep():
    result = explain("동무와 곽밥", "sk", rules=(), keep=["곽밥"], glossary=PAIRS)
    assert (result.text, [edit.rule for edit in result.edits]) == ("친구와 곽밥", ["glossary"])


@pytest.mark.parametrize(
    ("glossary", "error", "message"),
    [
        ({"동무": ""}, ValueError, "no replacement"),
        ({"동무": "친\n구"}, ValueError, "line break"),
        ({"동무": None}, TypeError, "must hold strings"),
        ([("동무", "친구")], TypeError, "mapping or the path"),
    ],
)
def test_a_bad_mapping_is_refused(glossary, error, message):
    with pytest.raises(error, match=message):
        convert("가", "sk", glossary=glossary)


@pytest.mark.parametrize(
    "data",
    [
        CSV.encode(),
        TSV.replace("\n", "\r").encode(),
        CSV.replace("\n", "\r\n").encode("utf-8-sig"),
        TSV.replace("\n", "\r\n").encode("utf-16"),
        unicodedata.normalize("NFD", TSV).encode(),
        "sep=;\n동무;친구;;\n;;;\n곽밥;점심, 도시락;;\n".encode(),
        f'# 용어, "초안\n\n{CSV}동무 , 친구'.encode(),
        '번호,남한 말,NK term\n1,친구,동무\n2,"점심, 도시락",곽밥\n'.encode(),
        "곽밥;점심, 도시락\n동무;친구".encode(),
        f"Source,Target\n{CSV}".encode(),
        '비고,남한어,북한어\n자주 씀,친구,동무\n,"점심, 도시락",곽밥\n'.encode(),
    ],
)
def test_files_as_spreadsheets_save_them(tmp_path, data):
    (path := tmp_path / "terms.csv").write_bytes(data)
    assert read_glossary(path, "sk") == PAIRS


def test_a_file_headed_by_the_norms_serves_both_ways(tmp_path):
    (path := tmp_path / "terms.tsv").write_text("nk\tsk\n동무\t벗\n길동무\t벗\n", encoding="utf-8")
    assert (convert("동무가", "sk", glossary=path), convert("벗이", "nk", glossary=str(path))) == ("벗이", "동무가")


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (f"{CSV}\n남새\n".encode(), "line 4: '남새' has no replacement"),
        (f"{CSV}동무,벗\n".encode(), "line 3: '동무' has another replacement on line 1"),
        (f"{CSV}남새,채소,야채\n".encode(), "line 3: more columns"),
        (f'{CSV}남새,"채소\n곽,갑\n'.encode(), "line 3: a quoted cell"),
        (f'{CSV}남새,"채\n소"\n'.encode(), "line 3: .* line break"),
        (b"a,b\n" + CSV.encode("cp949"), "line 2: not UTF-8"),
    ],
)
def test_a_bad_row_is_named(tmp_path, data, message):
    (path := tmp_path / "terms.csv").write_bytes(data)
    with pytest.raises(ValueError, match=f"terms.csv, {message}"):
        read_glossary(path, "sk")


def test_a_keep_list_is_the_first_column(tmp_path):
    (path := tmp_path / "keep.csv").write_text("단어,비고\r\n로동신문,제호\r\n\r\n 곽밥 \r\n", encoding="utf-8-sig")
    assert read_keep_list(path) == ["로동신문", "곽밥"]
    assert convert("로동신문과 곽밥과 로동", "sk", keep=path) == "로동신문과 곽밥과 노동"


@pytest.mark.parametrize("content", ["로동, 곽밥", "note,word\na,로동\nb,곽밥", "로동,a\n곽밥,b"])
def test_the_words_of_a_keep_list_are_found(tmp_path, content):
    (tmp_path / "keep.csv").write_text(content, "utf-8")
    assert Converter("sk", keep=tmp_path / "keep.csv").keep == {"로동", "곽밥"}


@pytest.mark.parametrize("content", ["id,nk,target\n1,동무,벗", "남조선,북조선\n벗,동무"])
def test_the_columns_of_a_glossary_are_found(tmp_path, content):
    (tmp_path / "words.csv").write_text(content, "utf-8")
    assert Converter("sk", glossary=tmp_path / "words.csv").glossary == (("동무", "벗"),)


def test_a_name_may_end_the_text():
    assert Converter("nk", keep_names=True).convert("남궁영웅") == "남궁영웅"
