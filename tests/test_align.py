import csv
import io
import math
import unicodedata
from random import Random

import docx
import numpy as np
import pytest

from hangul_rules.cli import main
from hangul_rules.corpus import align as aligner
from hangul_rules.corpus.align import align, align_sentences
from hangul_rules.corpus.lattice import Lattice
from hangul_rules.corpus.splitting import split_corpus

PAIRS = [
    ("로동자들은 아침 일찍 공장으로 떠났다.", "노동자들은 이른 아침에 공장으로 출발했다."),
    (
        "그 녀자는 창가림을 걷고 바다가를 오래도록 바라보았으며 그러다가 조용히 편지를 쓰기 시작하였다.",
        "그 여자는 커튼을 걷고 바닷가를 오래 바라보았다. 그러다가 조용히 편지를 쓰기 시작했다.",
    ),
    (
        "력사선생은 교실에 들어오자 출석부를 펼쳤다. 학생들은 모두 입을 다물었다.",
        "역사 선생이 교실에 들어와 출석부를 펼치자 학생들은 모두 입을 다물었다.",
    ),
    ("래일은 눈이 많이 내릴것이라고 한다.", "내일은 눈이 많이 온다고 한다."),
]
NORTH = " ".join(
    [PAIRS[0][0], "멀리 산너머에서 뻐꾸기울음소리만 구슬프게 들려올뿐이였다.", *(nk for nk, _ in PAIRS[1:])]
)
SOUTH = " ".join([*(sk for _, sk in PAIRS), "옮긴이는 서울에서 태어나 대학에서 불문학을 전공했습니다."])


def made_up(random, count):
    """Pairs of nonsense sentences that share two words in three."""

    def word():
        return "".join(chr(0xAC00 + 28 * random.randrange(399)) for _ in range(3))

    sentences = [[word() for _ in range(random.randint(4, 12))] for _ in range(count)]
    return [(" ".join(s) + ".", " ".join(w if random.random() < 0.67 else word() for w in s) + ".") for s in sentences]


def printed(capsysbinary, *arguments):
    assert main(["align", *map(str, arguments)]) == 0
    text = capsysbinary.readouterr().out.decode()
    return list(csv.reader(io.StringIO(text), delimiter="\t"))


def test_one_to_many_and_gaps_on_both_sides():
    pairs = align(NORTH, SOUTH)
    assert [pair[:2] for pair in pairs] == PAIRS
    assert all(0.5 < pair.confidence <= 1 for pair in pairs)


@pytest.mark.parametrize("seed", range(3))
def test_missing_chapters_and_two_prefaces_do_not_derail_it(seed):
    pairs = made_up(Random(seed), 900)
    north, south = [nk for nk, _ in pairs[:40] + pairs[80:200] + pairs[450:]], [sk for _, sk in pairs[40:780]]
    found = {(" ".join(north[i]), " ".join(south[j])) for i, j, _ in align_sentences(north, south)}
    assert len(found ^ set(pairs[80:200] + pairs[450:780])) <= 12


@pytest.mark.parametrize("seed", range(20))
def test_the_lattice_agrees_with_trying_every_way(seed):
    shapes, (height, width) = [(1, 1), (1, 2), (2, 1)], np.random.default_rng(seed).integers(1, 5, 2)
    scores = np.random.default_rng(seed).normal(1, 2, (height + 1, len(shapes), width + 1)).astype(np.float32)

    def ways(i, j):
        if i == j == 0:
            yield 0, []
        for step, (a, b) in enumerate([*shapes, (1, 0), (0, 1)]):
            for total, matches in ways(i - a, j - b) if a <= i and b <= j else ():
                is_match = step < len(shapes)
                yield total + (scores[i, step, j] if is_match else 0), matches + [(i - a, i, j - b, j)] * is_match

    lattice, every = Lattice(shapes, [0] * (height + 1), list(scores)), list(ways(height, width))
    best = [(i.start, i.stop, j.start, j.stop) for i, j, _ in lattice.best()]
    assert best == max(every)[1]
    whole = sum(math.exp(total) for total, _ in every)
    expected = [sum(math.exp(total) for total, matches in every if match in matches) / whole for match in best]
    assert list(lattice.chances(lattice.best())) == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize(
    ("north", "south"),
    [("", SOUTH), (NORTH, " \n"), ("* * *", "---"), ("나는 학교에 간다.", "바다가 매우 푸르고 넓었다.")],
)
def test_nothing_pairs_with_nothing(north, south):
    assert align(north, south) == []


def test_too_long_a_book_is_refused(monkeypatch):
    monkeypatch.setattr(aligner, "MOST_SENTENCES", 3)
    with pytest.raises(ValueError, match="volume by volume"):
        align(NORTH, SOUTH)


def test_the_command_reads_books_as_they_are_saved(tmp_path, capsysbinary):
    (tmp_path / "north.txt").write_bytes(unicodedata.normalize("NFD", NORTH.replace(". ", ".\r\n")).encode("utf-16"))
    document = docx.Document()
    document.add_paragraph(SOUTH)
    document.save(tmp_path / "south.docx")
    header, *rows = printed(capsysbinary, tmp_path / "north.txt", tmp_path / "south.docx")
    assert header == ["nk", "sk", "confidence"]
    assert [tuple(row[:2]) for row in rows] == PAIRS


def test_a_sentence_is_no_formula_and_its_quotes_are_no_markup(tmp_path, capsysbinary):
    (tmp_path / "n").write_text("=1+1은\t얼마인가?", "utf-8")
    (tmp_path / "s").write_text('"1+1은 얼마인가?', "utf-8")
    assert printed(capsysbinary, tmp_path / "n", tmp_path / "s")[1][:2] == [" =1+1은 얼마인가?", ' "1+1은 얼마인가?']


@pytest.mark.parametrize("seed", range(5))
def test_no_sentence_is_in_two_parts(seed):
    random = Random(seed)
    pool = [nk for nk, _ in made_up(random, 900)]
    rows = [[random.sample(pool, random.choice([1, 1, 1, 2])) for _ in range(2)] for _ in range(200)]
    parts = split_corpus([[" ".join(side) for side in row] for row in rows], seed=seed)
    places = {(sentence, part) for row, part in zip(rows, parts, strict=True) for side in row for sentence in side}
    assert len(places) == len({sentence for sentence, _ in places})
    assert parts.count("dev") == parts.count("test") == 20


@pytest.mark.parametrize("seed", range(5))
def test_a_sentence_is_the_same_in_either_norm(seed):
    parts = split_corpus([("력사를 알수 있다.", "하나."), ("둘.", "역사를 알 수 있다!"), ("셋.", "넷.")], 0.34, seed)
    assert parts == ["train", "train", "test"]


def test_splitting_a_table_keeps_its_rows_and_overwrites_nothing(tmp_path, capsys):
    rows = [f"{number},{nk},{sk}" for number, (nk, sk) in enumerate(made_up(Random(1), 30))]
    (tmp_path / "pairs.csv").write_text("\r\n".join(["id,nk,sk", *rows]), "utf-8-sig")
    arguments = ["align", str(tmp_path / "pairs.csv"), "--split", str(tmp_path / "parts")]
    assert main(arguments) == 0
    parts = [(tmp_path / "parts" / f"{part}.tsv").read_text("utf-8").splitlines() for part in ("train", "dev", "test")]
    assert [len(part) - 1 for part in parts] == [24, 3, 3]
    assert sorted(row.replace("\t", ",") for part in parts for row in part[1:]) == sorted(rows)
    assert main(arguments) == 1
    assert "choose a new folder" in capsys.readouterr().err
