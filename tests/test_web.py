"""The API, and the page in Chromium, both against a real `hangul-rules serve`."""

import base64
import http.client
import json
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect, sync_playwright

from hangul_rules import convert
from hangul_rules.web.guard import LARGEST_REQUEST

NORTH, SOUTH = "😀👩‍🎨 로동자가 곽밥을 먹을수 있다.", "😀👩‍🎨 노동자가 도시락을 먹을 수 있다."


@pytest.fixture(scope="module")
def address():
    command = [sys.executable, "-m", "hangul_rules", "serve", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as server:
        yield server.stdout.readline().split()[-1]
        server.terminate()
        assert server.stdout.read() == "Ctrl-C stops it.\n"  # nothing was logged


def request(address, path, body=None, **headers):
    connection = http.client.HTTPConnection(address.split("/")[2])
    headers = {"Content-Type": "application/json"} | {name.replace("_", "-"): value for name, value in headers.items()}
    connection.request("POST" if body else "GET", path, body and json.dumps(body), headers)
    response = connection.getresponse()
    return response.status, json.loads(response.read())


def test_the_direction_is_detected(address):
    status, answer = request(address, "/api/convert", {"text": NORTH})
    assert (status, answer["detected"], answer["to"], answer["text"]) == (200, "nk", "sk", SOUTH)
    assert all(NORTH[edit["start"] : edit["end"]] == edit["source"] for edit in answer["edits"])
    assert request(address, "/api/convert", {"text": SOUTH})[1]["to"] == "nk"
    assert request(address, "/api/detect", {"text": SOUTH})[1]["variety"] == "sk"


def test_a_document_goes_there_and_back(address):
    content = base64.b64encode(f"<p>{NORTH}</p>".encode()).decode()
    _, answer = request(address, "/api/document", {"name": "a.html", "content": content})
    assert base64.b64decode(answer["content"]).decode() == f"<p>{SOUTH}</p>"


def test_the_api_describes_itself(address):
    assert request(address, "/openapi.json")[1]["paths"].keys() == {"/api/convert", "/api/detect", "/api/document"}


@pytest.mark.parametrize(
    ("body", "headers", "status", "message"),
    [
        ({"text": "가"}, {"Origin": "http://example.org"}, 403, "own page"),
        ({"text": "가"}, {"Origin": "null"}, 403, "own page"),
        ({"text": "가"}, {"Host": "example.org"}, 403, "own page"),
        ({"text": "가"}, {"Content_Type": "text/plain"}, 415, "JSON"),
        ({"text": "가"}, {"Content_Length": str(LARGEST_REQUEST + 1)}, 413, "limit"),
        ({"text": "가" * 200_001}, {}, 422, "at most 200000"),
        ({"text": "가", "rules": ["spaces"]}, {}, 422, "the rules are"),
        ({"text": "가", "neural": "/tmp"}, {}, 422, "boolean"),
        ({"text": "\ud83d"}, {}, 422, "text"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_refusal_says_why(address, body, headers, status, message):
    found, answer = request(address, "/api/convert", body, **headers)
    assert found == status
    assert message in answer["detail"]


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")):
        pytest.skip("Chromium is not on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def page(browser, address):
    context = browser.new_context(locale="en-GB", permissions=["clipboard-read", "clipboard-write"])
    page, faults = context.new_page(), []
    page.on("pageerror", faults.append)
    page.on("request", lambda request: request.url.startswith((address, "blob:")) or faults.append(request.url))
    page.goto(address)
    page.fill("#input", NORTH)
    expect(page.locator("#output")).to_have_text(SOUTH)
    yield page
    assert not faults
    assert context.storage_state() == {"cookies": [], "origins": []}
    context.close()


def test_highlights_are_right_after_emoji(page):
    assert page.locator("mark.initial_sound").all_text_contents() == ["노동"]
    assert page.locator("mark.vocabulary").all_text_contents() == ["도시락"]


def test_a_change_is_explained_undone_and_copied_from_the_keyboard(page):
    for key in "Tab", "Tab", "ArrowRight":
        page.keyboard.press(key)
    expect(page.locator("#detail-rule")).to_have_text("Vocabulary")
    for key in "Enter", "Tab", "Enter", "Escape":
        page.keyboard.press(key)
    expect(page.locator("mark.vocabulary")).to_be_focused()
    page.fill("#input", f"력사. {NORTH}")
    expect(page.locator("#output")).to_have_text(undone := f"역사. {SOUTH.replace('도시락', '곽밥')}")
    page.press("#copy", "Enter")
    expect(page.locator("#copy")).to_have_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()") == undone


def test_switches_the_keep_list_and_the_direction(page):
    page.uncheck("#vocabulary")
    page.fill("#keep", "로동자")
    expect(page.locator("#output")).to_have_text(NORTH.replace("을수", "을 수"))
    page.click("#reverse")
    expect(page.locator("#to")).to_have_text("North")
    expect(page.locator("#output")).to_have_text(NORTH)


def test_the_neural_fallback(page):
    page.fill("#input", text := "국제경제협력문제를 다룬 녀성대표단성원이 로동자문화회관에 왔다.")
    with page.expect_request(lambda request: request.post_data_json["neural"]):
        page.check("#neural")
    expect(page.locator("#output")).to_have_text(convert(text, "sk", neural=True))


def test_text_stays_text(page):
    page.fill("#input", "<img src=x onerror=alert(1)> 로동을 할수 있다")
    expect(page.locator("#output")).to_have_text("<img src=x onerror=alert(1)> 노동을 할 수 있다")
    assert not page.locator("img").count()


def test_a_document_is_uploaded_and_downloaded(page):
    page.set_input_files("#file", {"name": "표.csv", "mimeType": "text/csv", "buffer": f"a,b\n로동,{NORTH}".encode()})
    page.fill("#columns", "b")
    with page.expect_download() as download:
        page.click("#download")
    assert download.value.suggested_filename == "표.sk.csv"
    assert download.value.path().read_text("utf-8") == f"a,b\n로동,{SOUTH}"
    page.set_input_files("#file", {"name": "a.pdf", "mimeType": "application/pdf", "buffer": b"%PDF-1.7"})
    expect(page.locator("#document-status")).to_contain_text("save it as DOCX")


def test_korean_at_phone_width(page):
    page.set_viewport_size({"width": 320, "height": 640})
    page.click("#language")
    page.click("mark.vocabulary")
    expect(page.locator("#detail-rule")).to_have_text("어휘")
    expect(page.locator("#readings")).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth") <= 320
