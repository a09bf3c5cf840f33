"""Only the prose changes."""

import csv
import io
import json
import re
import zipfile

import docx
import pytest
from hypothesis import given
from hypothesis import strategies as st
from test_properties import norms, prose, texts

from hangul_rules import Converter, convert, explain
from hangul_rules.documents import convert_document, convert_file, encodings, pieces, zipped
from hangul_rules.edits import splice

SOUTH, NORTH = Converter("sk"), Converter("nk")


def converted(text, name, converter=SOUTH, **reading):
    return convert_document(text.encode(), name, converter, **reading).decode()


def both(template):
    """`{a|b}` is a before the conversion and b after it."""
    return tuple(re.sub(r"\{([^{}|]*)\|([^{}|]*)\}", rf"\{side}", template) for side in (1, 2))


@pytest.mark.parametrize(
    ("name", "template"),
    [
        ("a.txt", "\ufeff{로|노}동\r\n\r\n근\r\n로자의 협\n력과 {리|이}\n용"),
        (
            "a.md",
            "---\ntitle: 로동\n---\n# {로|노}동 {#로동}\n\n`로동` [{력|역}사](로동.md '로동') ![{녀|여}성](로동.png)",
        ),
        ("a.md", "---\rtitle: 로동\r---\r{로|노}동\r\r```\r로동\r```\r{력|역}사"),
        ("a.md", "\ufeff```\n로동\n```\n\n    로동\n\n> - **{로|노}**동\r\n>   근*로*자 $로동$ <code>로동</code>"),
        ("a.md", "[로동] [{로|노}동][로동] <http://a.kr/로동> [^로동]\n\n[로동]: /로동\n[^로동]: {력|역}사"),
        ("a.md", "할{| }**수** 있다. **할**{| }수 있다.\n\n<p title='로동'>{로|노}동</p>\n\n<pre>\n로동\n</pre>"),
        ("a.html", '<title>{로|노}동</title><a href="로동" title=로동>{로|노}<b>동</b></a> 근<i>로</i>자<!-- 로동 -->'),
        ("a.html", "<script>'로동'</script><pre><pre></pre>로동</pre><p translate=no>로동</p><p>할{| }<b>수</b> 있다"),
        ("a.html", "{&#47196;|노}동&nbsp;&amp; 1 < 2 & {력|역}사<br>{《|“}말<em>이다</em>{》|”} &#x1F600; <a 로동"),
        ("a.html", "<b>{도이췰|독일이}</b>{란드가|} 이겼다."),
        ("a.srt", "1\r\n00:00:01,000 --> 00:00:02,000\r\n{\\an8}<i>{로|노}</i>동\r\n<{력|역}사>\r\n\r\n2\r\n"),
        (
            "a.vtt",
            "WEBVTT 로동\n\nNOTE 로동\n\n로동\n00:01.000 --> 00:02.000 region:로동\n<v 리설주>{로|노}<00:01.500>동",
        ),
        ("a.vtt", ""),
        ("a.vtt", "WEBVTT\n\n00:00.000 --> 00:02.000\n \n{로|노}동<c> {력|역}사</c>\n\nNOTE 로동"),
        ("a.srt", "1\r\r\n00:00:01:000 --> 00:00:02:000\r\r\n학교<br>{로|노}동\r\r\n\r\r\n{력|역}사"),
        ("a.md", "{로|노}동\n\n---\n## {력|역}사\n\n---\n\n<code> 태그\n\n$5, {로|노}동자는 US$10"),
        ("a.html", "<![if x]><ul><li translate=no>로동<li>{력|역}사</ul><a>정치</a><a>경제</a><p>근\n  로자"),
        ("a.txt", "근 \n로자와 협\n\f력"),
    ],
)
def test_markup_stays(name, template):
    before, after = both(template)
    assert converted(before, name) == after
    assert converted(after, name) == after


@pytest.mark.parametrize(
    ("name", "template"),
    [
        ("a.md", "**먹을** **것**이다. ~~먹을~~ ~~것~~"),
        ("a.md", "**할**{ |}수 있다. _할_ 수 있다."),
        ("a.md", '{\\"|《}{노|로}동{\\"|》} \\* 1\\.'),
        ("a.html", '<a href="x">{&quot;|《}{노|로}동{"|》}</a>'),
    ],
)
def test_going_north_breaks_no_markup(name, template):
    before, after = both(template)
    assert converted(before, name, NORTH) == after


@pytest.mark.parametrize(
    ("name", "expected"), [("a.html", "&lt;b&gt;*R&amp;D*"), ("a.md", r"\<b\>\*R\&D\*"), ("a.txt", "<b>*R&D*")]
)
def test_a_glossarys_text_stays_text(name, expected):
    assert converted("연구", name, Converter("sk", glossary={"연구": "<b>*R&D*"})) == expected


@given(prose, norms, st.lists(st.integers(0, 60), max_size=6))
def test_formatting_runs_change_nothing(text, to, places):
    cuts = sorted({place for place in places if place < len(text)})
    page = splice(text, ((place, place, ("<b>", "</b>")[number % 2]) for number, place in enumerate(cuts)))
    output = converted(page, "a.html", Converter(to))
    assert re.findall("</?b>", output) == re.findall("</?b>", page)
    assert re.sub("</?b>", "", output) == convert(text, to)


@pytest.mark.parametrize(
    ("text", "to", "expected"),
    [
        ("우리의 근\n로자들은", "sk", "우리의 근\n로자들은"),
        ("로동\n력을 쓴다", "sk", "노동\n력을 쓴다"),
        ("사회주의협\r\n력", "sk", "사회주의 협\r\n력"),
        ("기록으\n로 새\n로운 것과 달\n리", "sk", "기록으\n로 새\n로운 것과 달\n리"),
        ("생산물의\n량과 질", "sk", "생산물의\n양과 질"),
        ("노\n동을 한다", "nk", "로\n동을 한다"),
        ("경기\n력사\n리용\n로동", "sk", "경기\n역사\n이용\n노동"),
    ],
)
def test_a_word_broken_by_a_line_wrap_is_one_word(text, to, expected):
    assert convert(text, to) == explain(text, to).text == expected
    assert list(Converter(to).convert_many([text, "가"])) == [expected, "가"]


def test_separate_texts_are_never_one_word():
    assert list(SOUTH.convert_many(["근", "로자"])) == [convert("근", "sk"), convert("로자", "sk")]


@pytest.mark.parametrize(
    ("name", "columns", "template"),
    [
        ("a.csv", ["로동"], '\ufeffid,로동,남\r\n로동,"{로|노}동, ""가""\r\n{력|역}사",로동\r\n\r\n2,{리|이}용'),
        ("a.csv", [2], 'sep=;\n"로동";"{로|노}동"\n1,5;{로|노}동;\n'),
        ("a.csv", "text", "text\n{로|노}동\r{력|역}사\r"),
        ("a.tsv", ["1", "3"], '"{로|노}동, 하고\t로동\t{력|역}사"\n"{리|이}용\n{리|이}용"\t로동'),
        ("a.csv", [1], ""),
        ("a.csv", [1], '"{로|노}동" 하고,로동'),
        ("a.tsv", "z", 'id\ttext\tz\n1\t"로동\t력사"\t{녀|여}자\n'),
        ("a.csv", "text", '"긴\n제목";text\n로동;{로|노}동\n'),
    ],
)
def test_only_chosen_columns_change(name, columns, template):
    before, after = both(template)
    assert converted(before, name, columns=columns) == after


@given(st.lists(st.tuples(texts, texts), min_size=1, max_size=4), st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]))
def test_a_cell_converts_as_a_text_of_its_own(rows, quoting):
    rows = [[cell.replace("\0", "") for cell in row] for row in rows]
    csv.writer(table := io.StringIO(), quoting=quoting).writerows([("a", "b"), *rows])
    output = csv.reader(io.StringIO(converted(table.getvalue(), "a.csv", columns="b"), newline=""))
    assert list(output)[1:] == [[first, convert(second, "sk")] for first, second in rows]


def test_only_chosen_fields_change():
    line = '{"로동":1.50, "text" : "%s동\\n\\ud83d", '
    line += '"m":{"t":["%s동",{"x":"\\%s\\ub3d9"}],"text":"로동"},"text2":"로동"}\r\n\n'
    output = converted(line % ("로", "로", "ub85c"), "a.jsonl", fields=["text", "m.t"])
    assert output == line % ("노", "노", "ub178")


def test_records_may_cross_the_blocks_that_are_read(monkeypatch):
    monkeypatch.setattr(encodings, "_BLOCK", 7)
    table, line = 'a,b\r\n"로동\r\n""로동""\n",로동\r\n' * 3, json.dumps({"a": "로동"}, ensure_ascii=False) + "\n"
    assert converted(table, "a.csv", columns=[1]) == table.replace("로동", "노동").replace(",노동", ",로동")
    assert converted(line * 3, "a.jsonl", fields="a") == line.replace("로", "노") * 3


def word_file():
    document = docx.Document()
    paragraph = document.add_paragraph("근")
    for text, bold in ("로자와 로", True), ("동자가 쉴", False), ("수 있다 <R&D>.", True):
        paragraph.add_run(text).bold = bold
    document.styles.add_style("Verbatim Char", docx.enum.style.WD_STYLE_TYPE.CHARACTER)
    paragraph.add_run("로동", style="Verbatim Char")
    document.add_table(1, 1).cell(0, 0).text = "력사\t리용"
    document.sections[0].header.paragraphs[0].text = "녀성"
    document.save(file := io.BytesIO())
    return file.getvalue()


def parts(content):
    archive = zipfile.ZipFile(io.BytesIO(content))
    return [(part.filename, part.compress_type, archive.read(part)) for part in archive.infolist()]


def test_a_word_document_keeps_its_formatting():
    output = convert_document(original := word_file(), "a.docx", SOUTH)
    document = docx.Document(io.BytesIO(output))
    runs = [(run.text, run.bold) for run in document.paragraphs[0].runs]
    assert runs == [("근", None), ("로자와 노", True), ("동자가 쉴", False), (" 수 있다 <R&D>.", True), ("로동", None)]
    assert (document.tables[0].cell(0, 0).text, document.sections[0].header.paragraphs[0].text) == (
        "역사\t이용",
        "여성",
    )
    changed = {new[0]: new[2] for old, new in zip(parts(original), parts(output), strict=True) if old != new}
    assert changed.keys() == {"word/document.xml", "word/header1.xml"}
    assert '<w:t xml:space="preserve"> 수'.encode() in changed["word/document.xml"]


def hangul_file(body, prologue=""):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("mimetype", "application/hwp+zip", zipfile.ZIP_STORED)
        namespace = 'xmlns:hp="http://www.hancom.co.kr/hwpml/2011/paragraph"'
        archive.writestr("Contents/section0.xml", f"{prologue}<sec {namespace}><hp:p>{body}</hp:p></sec>")
    return file.getvalue()


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("로동 가".encode()[:-1], "노동 ".encode()),
        ("로동".encode("utf-16"), "노동".encode("utf-16")),
        (unreadable := "가".encode("utf-16-le") + "로동".encode(), unreadable),
    ],
)
def test_a_preview_is_converted_or_left_whole(before, after):
    with zipfile.ZipFile(file := io.BytesIO(hangul_file("")), "a") as archive:
        archive.writestr("Preview/PrvText.txt", before)
    assert parts(convert_document(file.getvalue(), "a.hwpx", SOUTH))[-1][2] == after


def test_a_hangul_document_keeps_its_runs_and_drops_its_stale_layout():
    before, after = both(
        "<hp:run><hp:t>근</hp:t></hp:run><hp:run charPrIDRef='1'><hp:t>로자의 {로|노}<hp:markpenBegin/>동<hp:tab/>"
        "<hp:deleteBegin/>리용<hp:deleteEnd/>"
        "{력|역}사</hp:t></hp:run>{<hp:linesegarray><hp:lineseg textpos='0'/></hp:linesegarray>|}"
    )
    assert parts(convert_document(hangul_file(before), "a.HWPX", SOUTH)) == parts(hangul_file(after))


@pytest.mark.parametrize(
    ("encoding", "given_as"),
    [
        ("utf-16-le", "utf-8"),
        ("utf-16-be", "utf-16"),
        ("utf-8", "cp949"),
        ("utf-8", "utf-8-sig"),
        ("utf-32-le", "utf-8"),
    ],
)
def test_a_byte_order_mark_decides_and_stays(encoding, given_as):
    output = convert_document("\ufeff로동\r\n".encode(encoding), "a.txt", SOUTH, encoding=given_as)
    assert output == "\ufeff노동\r\n".encode(encoding)


@pytest.mark.parametrize(
    ("name", "content", "reading", "message"),
    [
        ("a.txt", b"ok\n" + "로동".encode("cp949"), {}, "a.txt, line 2: not utf-8.*--encoding"),
        ("a.txt", "a b".encode("utf-16-le"), {}, "line 1: a NUL.*--encoding"),
        ("a.txt", "\n베트남".encode("euc-kr"), {"encoding": "euc-kr"}, "line 2: euc_kr cannot hold the '윁'"),
        ("a.html", b"&#45432;&#46041;", {"encoding": "ascii"}, "ascii cannot hold"),
        ("a.pdf", b"%PDF-1.7", {}, "save it as DOCX"),
        ("a.hwpx", b"\xd0\xcf\x11\xe0\xa1\xb1", {}, "save it as HWPX"),
        ("a.docx", word_file()[:-500], {}, "not a whole DOCX"),
        ("a.docx", hangul_file(""), {}, "no text where a DOCX has"),
        ("a.hwpx", hangul_file("<a>"), {}, "damaged"),
        ("a.hwpx", hangul_file("", '<!DOCTYPE sec [<!ENTITY a "b">]>'), {}, "DOCTYPE"),
        ("a.hwpx", hangul_file("<a>" * 600), {}, "nested deeper"),
        ("a.md", b">" * 100_000, {}, "nested deeper"),
        ("a.jsonl", b"[" * 100_000, {"fields": "a"}, "line 1: it is nested deeper"),
        ("a.jsonl", b'{"a":"b"}\n{"a":', {"fields": "a"}, "line 2: not JSON"),
        ("a.jsonl", b'{"a":"b"}', {"fields": "txet"}, "no record has text in the field 'txet'"),
        ("a.jsonl", b"{}", {}, "--fields"),
        ("a.csv", b"id,text\n", {}, "--columns, by number or from: id, text"),
        ("a.csv", b"id,text\n", {"columns": "txet"}, "no column 'txet'"),
        ("a.csv", b'a\n"b\nc\n', {"columns": "a"}, "line 2: a quoted cell is never closed"),
        ("a.srt", b"no cues", {}, "--format text"),
        ("a.csv", b",0,1\n", {"columns": "1"}, "both a position and the name"),
        ("a.txt", b"a,b", {"columns": "a"}, "add --format"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_is_named_and_left_whole(tmp_path, name, content, reading, message):
    (path := tmp_path / name).write_bytes(content)
    with pytest.raises(ValueError, match=message):
        convert_file(path, path, NORTH, **reading)
    assert [(file, file.read_bytes()) for file in tmp_path.iterdir()] == [(path, content)]


def test_what_is_too_large_is_refused(monkeypatch):
    monkeypatch.setattr(pieces, "LARGEST", 1000)
    for name, content in ("a.html", b" " * 1001), ("a.hwpx", hangul_file(" " * 1000)):
        with pytest.raises(ValueError, match="past the limit of 1,000"):
            convert_document(content, name, SOUTH)
    monkeypatch.setattr(zipped, "LARGEST_ARCHIVE", 5000)
    with pytest.raises(ValueError, match="unpacked, it is past the limit"):
        convert_document(hangul_file(" " * 9000), "a.hwpx", SOUTH)


def test_a_zipped_document_with_nothing_to_change_is_the_same_bytes():
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("word/document.xml", f"<document>{'<p>노동 0123</p>' * 999}</document>")
    assert convert_document(content.getvalue(), "a.docx", Converter("sk")) == content.getvalue()


def test_a_semicolon_in_prose_is_no_delimiter():
    converted = convert_document("로동; 력사,녀성\n리용,력사".encode(), "a.csv", Converter("sk"), columns=[1])
    assert converted.decode() == "노동; 역사,녀성\n이용,력사"


def test_a_letter_keeps_its_markup_when_the_space_before_it_goes():
    converter = Converter("nk", glossary={"책상 위": "책상우"})
    assert convert_document("책상 **위**에".encode(), "a.md", converter).decode() == "책상**우**에"
