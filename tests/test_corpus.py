import pytest

from hangul_rules.corpus.kpc_cut import apply_cut, record_cut
from hangul_rules.corpus.parallel import Pair, kpc_pairs, news_pairs
from hangul_rules.corpus.stretches import alike_stretches


def write_news(folder, north, south):
    (folder / "news").mkdir()
    (folder / "news/northkorean-english.dev.nk").write_bytes(north.encode())
    (folder / "news/korean-english-park.dev.ko").write_bytes(south.encode())


def test_news_sides_may_have_different_line_ends(tmp_path):
    write_news(tmp_path, "력사\r\n할수 있다\r\n", "역사\n할 수 있다\n")
    assert news_pairs(tmp_path, "dev") == [("력사", "역사"), ("할수 있다", "할 수 있다")]


def test_news_sides_must_be_equally_long(tmp_path):
    write_news(tmp_path, "력사\n로동\n", "역사\n")
    with pytest.raises(ValueError, match="shorter"):
        news_pairs(tmp_path, "dev")


@pytest.mark.parametrize(
    ("nk", "sk", "expected"),
    [
        ("우리는 바다가에서 놀았다.", "아이들이 바닷가에서 논다.", [("바다가에서", "바닷가에서")]),
        ("녀학생이 되였을가?", "여학생이 되었을까?", [("녀학생이 되였을가", "여학생이 되었을까")]),
        ("페지가 고마와서", "폐지가 고마워서", [("페지가 고마와서", "폐지가 고마워서")]),
        (
            "갈수 있다면 좋고 먹을것도 많다",
            "갈 수 있다면 기쁘고 먹을 것도 적다",
            [("갈수 있다면", "갈 수 있다면"), ("먹을것도", "먹을 것도")],
        ),
        ("도서관에서는 조용히", "도서관에서도 가만히", []),  # not whole words
        ("이 집", "니 집", []),  # too short to trust
        ("노래를 들었다", "소리가 들렸다", []),
        ("", "", []),
    ],
)
def test_alike_stretches(nk, sk, expected):
    assert [(nk[stretch.nk], sk[stretch.sk]) for stretch in alike_stretches(Pair(nk, sk))] == expected


@pytest.fixture
def cut(tmp_path):
    (tmp_path / "kpc").mkdir()
    for split, rows in {"train": "로동\t노동\n력사\t역사\n", "dev": "녀자\t여자\n" * 2, "test": "초불\t촛불\n"}.items():
        (tmp_path / f"kpc/{split}.tsv").write_bytes(f"nk\tsk\n{rows}".encode())
    record_cut(tmp_path, tmp_path / "cut.tsv")
    return tmp_path / "cut.tsv"


def test_kpc_header_is_not_a_pair(tmp_path, cut):
    assert kpc_pairs(tmp_path, "test") == [Pair(nk="초불", sk="촛불")]


def test_the_cut_is_rebuilt_from_any_order_of_rows_and_columns(tmp_path, cut):
    published = "id\tsk\tnk\r\n1\t촛불\t초불\r\n2\t역사\t력사\r\n3\t내일\t래일\r\n4\t여자\t녀자\r\n5\t노동\t로동\r\n"
    assert apply_cut(published.encode(), cut) == {path.name: path.read_bytes() for path in (tmp_path / "kpc").iterdir()}


def test_a_published_file_without_our_rows_is_refused(cut):
    with pytest.raises(ValueError, match="lacks 4 of the 5 rows"):
        apply_cut("초불\t촛불\n".encode(), cut)
