"""Against a local server. Its pages are made up, in the layouts that docs/rodong.md lists."""

import base64
import json
import re
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from hangul_rules.cli import main
from hangul_rules.corpus import rodong
from hangul_rules.corpus.rodong_pages import Page, id_in, token

MENU = '<meta charset="utf-8"><a href="index.php?MUBAMUAxQA==">첫페지</a>'
PICTURE = '<img src="data:image/png;base64,AAAA">'


def new_article(id, body=None):
    body = body or f'<p class="TextP">{id} 모내기를 <b>끝</b>냈다.<br>비가&nbsp;왔다.</p><p class="TextP"> </p>'
    return (
        f'{MENU}<div id="article-homepage">2024년 4월 2일</div><div id="ContDIV"><p class="TitleP">봄철의</p>'
        f'<p class="TitleP">농장</p>{body}<p class="WriterP">본사기자</p><script>x = 1</script></div>'
    )


def old_article(id, body=None):
    paragraphs = [
        '<font style="font-size:14pt">단신</font>',
        '<font style="font-weight: bold">새 다리</font>',
        *(body or [f"<b>다리</b>가 {id}에 놓였다.", "&nbsp;", "차들이 달린다."]),
        "본사기자",
    ]
    return '<div class="ArticleMenuDate">주체107(2018)년 11월 9일</div>' + "".join(
        f'<p class="ArticleContent">{paragraph}</p>' for paragraph in paragraphs
    )


def new_query(id):
    return token(f"12@{id}@5@1@@0@13") + "=="


def new_list(*ids):
    rows = (f'<div class="media-body"><a href="index.php?{new_query(id)}">기사</a></div>' for id in ids)
    return f'{MENU}<div class="date_news_list">{"".join(rows)}</div>'


def old_list(*ids):
    rows = (
        '<div class="ListNewsLineContainer"><div class="ListNewsLineTitleW"><a href="javascript:article_open('
        f"'index.php?strPageID=SF01_02_01&amp;newsID={id}')\">기사</a></div></div>"
        for id in ids
    )
    return f'<div class="ListNewsContainer">{"".join(rows)}</div>'


class Server(HTTPServer):
    """`pages` has the answer to each query: a page, a status, or a list of those to give in turn."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.pages, self.asked, self.waits = {}, [], []


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(query := self.path.partition("?")[2])
        answer = self.server.pages.get(query, 404)
        answer = answer.pop(0) if isinstance(answer, list) else answer
        body = answer.encode() if isinstance(answer, str) else b""
        self.send_response(answer if isinstance(answer, int) else 200)
        self.send_header("Content-Length", "99" if answer is None else str(len(body)))  # None breaks off
        self.send_header("Retry-After", "40" if answer == 429 else "")
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


IDS = ["2024-04-04-N001", "2024-04-03-N002", "2024-04-02-N003", "2024-04-02-004", "2024-04-01-N005", "2024-03-30-N006"]


@pytest.fixture
def site(monkeypatch):
    server = Server()
    monkeypatch.setattr(rodong.time, "sleep", server.waits.append)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    server.pages = {new_query(id): new_article(id) for id in IDS} | {
        token("1@@1@1@"): new_list(*IDS[:3]),
        token("1@@1@2@"): new_list(*IDS[4:]),
        token("1@@1@3@"): new_list("2024-03-01-N001"),
        token("1@@5@1@"): new_list(*IDS[2:4]),
        token("1@@5@2@"): new_list(*IDS[2:4]),
    }
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    yield server
    server.shutdown()
    server.server_close()


@pytest.fixture
def output(tmp_path):
    return tmp_path / "rodong.jsonl"


def collect(site, output, first="2024-04-01", last="2024-04-03"):
    url = f"http://127.0.0.1:{site.server_port}/ko/"
    return main(["rodong", "--url", url, "--from", first, "--to", last, "--retries", "3", "-o", str(output)])


def records(path):
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def test_the_present_site_by_date_across_categories_and_pages(site, output):
    assert collect(site, output) == 0
    assert sorted(record["id"] for record in records(output)) == sorted(IDS[1:5])
    assert records(output)[0] == {
        "id": IDS[1],
        "date": "2024-04-03",
        "year": 2024,
        "title": "봄철의 농장",
        "source": "rodong",
        "type": "news_article",
        "data": f"{IDS[1]} 모내기를 끝냈다.\n비가 왔다.",
    }
    assert site.waits == [3] * len(site.asked) == [3] * len(set(site.asked))


def test_the_old_site(site, output):
    ids, day = ["2018-11-09-0001", "2018-11-09-0002", "2018-11-11-0001"], "strPageID=SF01_01_03&strDate=2018-11-"
    site.pages = {f"{day}09": old_list(*ids[:2]), f"{day}10": old_list(), f"{day}11": old_list(ids[2])}
    site.pages |= {f"strPageID=SF01_02_01&newsID={id}": old_article(id, [PICTURE] * (id == ids[1])) for id in ids}
    assert collect(site, output, "2018-11-09", "2018-11-11") == 0
    assert [(record["id"], record["title"], record["data"]) for record in records(output)] == [
        (id, "단신 새 다리", f"다리가 {id}에 놓였다.\n차들이 달린다.") for id in ids[::2]
    ]


def test_an_article_of_pictures_is_skipped(site, output, capsys):
    site.pages[new_query(IDS[1])] = new_article(IDS[1], f'<p class="TextP">{PICTURE}</p>')
    assert collect(site, output) == 0
    assert "3 new, 1 only pictures" in capsys.readouterr().err


def test_it_backs_off_and_heeds_retry_after(site, output):
    site.pages[query := new_query(IDS[1])] = [503, None, 429, new_article(IDS[1])]
    assert collect(site, output) == 0
    assert [wait for wait, asked in zip(site.waits, site.asked, strict=True) if asked == query] == [3, 6, 12, 40]


@pytest.mark.parametrize("cut", [0, 1, 2, 30, 101])
def test_it_goes_on_after_an_outage_or_a_kill(site, output, tmp_path, capsys, cut):
    assert collect(site, whole := tmp_path / "whole.jsonl") == 0
    page, site.pages[new_query(IDS[4])] = site.pages[new_query(IDS[4])], 500
    assert collect(site, output) == 1
    assert "after 3 retries" in capsys.readouterr().err
    output.write_bytes(output.read_bytes()[: -cut or None])
    site.pages[new_query(IDS[4])], site.asked[:] = page, []
    assert collect(site, output) == 0
    assert sorted(output.read_bytes().split(b"\n")) == sorted(whole.read_bytes().split(b"\n"))
    assert new_query(IDS[1]) not in site.asked


def test_a_dead_link_is_reported_and_the_rest_collected(site, output, capsys):
    del site.pages[new_query(IDS[1])]
    assert collect(site, output) == 1
    assert len(records(output)) == 3
    assert "404" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("query", "page"),
    [
        (new_query(IDS[1]), new_article(IDS[1]).replace("ContDIV", "Body")),
        (new_query(IDS[1]), new_article(IDS[1]).replace("TextP", "Text")),
        (new_query(IDS[1]), new_article(IDS[1]).replace("TitleP", "Title")),
        (new_query(IDS[1]), new_article(IDS[1], f'{PICTURE}<p class="Text">{"글 " * 200}</p>')),
        (new_query(IDS[1]), new_article(IDS[1], f'{PICTURE}<p class="Text">짧은 글이다.</p>')),
        (new_query(IDS[1]), f"<html><body>{new_article(IDS[1])[:-90]}"),
        (new_query(IDS[1]), ""),
        (token("1@@5@1@"), "<h1>점검중</h1>"),
        (token("1@@1@2@"), f"{MENU}<p>Database error</p>"),
        (token("1@@1@1@"), new_list(*IDS).replace("media-body", "card")),
        (token("1@@1@2@"), new_list(*IDS).replace("date_news_list", "list")),
        (token("1@@1@2@"), "<h1>점검중</h1>"),
        (token("1@@1@2@"), new_list(*IDS).replace("index.php?MTJA", "view/")),
    ],
)
def test_a_changed_page_is_a_failure_and_is_named(site, output, capsys, query, page):
    site.pages[query] = page
    assert collect(site, output) == 1
    assert f"{query}: the page does not look as expected" in capsys.readouterr().err


@pytest.mark.parametrize("answer", [302, 403, 404, "<p>차단된 주소입니다</p>"])
def test_a_site_that_is_not_there_is_no_empty_success(site, output, answer):
    site.pages = dict.fromkeys([*site.pages, "strPageID=SF01_01_03&strDate=2024-04-01"], answer)
    assert collect(site, output) == 1
    assert not output.exists()


@pytest.mark.parametrize(
    "content",
    [b"my notes", b'{"id": "a", "data": ""}\r{"id": "b", "data": ""}\r', b'{"id": "1"}\n{"id": "2', b"\xff\xfe"],
)
def test_a_file_of_something_else_is_left_alone(site, output, content):
    output.write_bytes(content)
    assert collect(site, output) == 1
    assert output.read_bytes() == content


def test_saved_pages(tmp_path, output, capsys):
    (folder := tmp_path / "saved").mkdir()
    (folder / "2018-11-09-0006.html").write_text(old_article("오늘"), "utf-8-sig")
    (folder / "article.htm").write_text(new_article("오늘"), "utf-16")
    (folder / "article (1).htm").write_text(new_article("오늘"), "utf-8")
    (folder / "list.html").write_text(new_list(*IDS), "utf-8")
    (folder / "._article.htm").write_bytes(b"\0\5\x16\7")
    (folder / "bad.html").write_text("<p>없음</p>", "utf-8")
    assert main(["rodong", str(folder), "-o", str(output)]) == 1
    assert [record["id"][:12] for record in records(output)] == ["2018-11-09-0", "2024-04-02-x"]
    errors = capsys.readouterr().err
    assert "bad.html: the page does not look" in errors
    assert "2 new, 1 already there, 1 failed, 1 lists" in errors


@pytest.mark.parametrize("tail", ["@5@1@@0@8", "@11@1@사설@0@23", "@3@1@@0"])
@pytest.mark.parametrize("id", ["2024-04-04-N026", "2025-10-10-013"])
def test_an_id_is_read_from_any_token(id, tail):
    assert id_in(f"index.php?{base64.b64encode(f'12@{id}{tail}'.encode()).decode()}==") == id


def test_three_failures_in_a_row_stop_it(site, output, capsys):
    site.pages |= {new_query(id): "<p>새 모습</p>" for id in IDS} | {token("1@@1@1@"): new_list(*IDS)}
    assert collect(site, output) == 1
    assert "3 failures in a row" in capsys.readouterr().err
    assert new_query(IDS[4]) not in site.asked


@pytest.mark.parametrize(
    "lines", [["첫 문단이다.", "“우리는 이긴다.”"], ["<b>굵은 문단이다.</b>", "끝이다."], ["봄이 오네", "꽃이 피네"]]
)
def test_no_line_of_an_old_article_is_taken_for_its_title_or_byline(lines):
    source = "".join(f'<p class="ArticleContent">{line}</p>' for line in ["<b>제목</b>", *lines])
    record = Page(source.encode()).record("2018-11-09-0001")
    assert (record.title, record.data) == ("제목", re.sub("</?b>", "", "\n".join(lines)))


def test_a_last_record_without_a_line_end_is_kept(site, output):
    output.write_bytes(b'{"id": "a", "data": "", "label": 1}')
    assert collect(site, output) == 0
    assert records(output)[0]["label"] == 1


def test_a_block_inside_a_paragraph_is_part_of_it():
    source = old_article("", ["첫 문장이다.", "<div>둘째 문장이다.</div><center>셋째다.</center>"])
    assert Page(source.encode()).record(None).data == "첫 문장이다.\n둘째 문장이다.\n셋째다."


def test_a_list_that_fails_does_not_hide_the_older_ones(site, output):
    site.pages |= {token("1@@1@2@"): 500, token("1@@1@3@"): new_list(*IDS[4:])}
    assert collect(site, output) == 1
    assert len(records(output)) == 4
