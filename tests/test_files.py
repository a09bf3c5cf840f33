"""`hangul-rules convert` on files, folders and long streams."""

import json
import os
import random
import select
import signal
import subprocess
import time

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from test_cli import COMMAND, NORTH, SOUTH, run
from test_properties import norms, texts

from hangul_rules import Converter, convert
from hangul_rules.cuts import LONGEST_SENTENCE

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals, limits or terminals")


def tree(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def folder(tmp_path):
    files = {"a.txt": "로동", "b.pdf": "%PDF-1.7", "c/d.md": "`로동` 로동", "e.png": "로동", ".git/f.txt": "로동"}
    for name, text in files.items():
        (tmp_path / "in" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "in" / name).write_bytes(text.encode())
    return tmp_path / "in"


@pytest.mark.parametrize("jobs", [1, 2])
def test_one_bad_file_does_not_stop_a_folder(folder, jobs):
    result = run("--to", "sk", folder, "--output", folder / "out", "--jobs", jobs)
    assert result.returncode == 1
    assert result.stderr.decode().startswith(f"hangul-rules: {folder / 'b.pdf'}: it is a PDF")
    assert tree(folder / "out") == {"a.txt": "노동".encode(), "c/d.md": "`로동` 노동".encode()}


@posix
def test_in_place_keeps_permissions_and_links(folder, tmp_path):
    (folder / "a.txt").chmod(0o640)
    (tmp_path / "link.txt").symlink_to(folder / "a.txt")
    assert run("--to", "sk", "--in-place", tmp_path / "link.txt").returncode == 0
    converted = (folder / "a.txt").stat()
    assert ((folder / "a.txt").read_text("utf-8"), converted.st_mode & 0o777) == ("노동", 0o640)
    assert run("--to", "sk", folder / "a.txt", "-o", folder / "a.txt").returncode == 0
    assert (folder / "a.txt").stat().st_mtime_ns == converted.st_mtime_ns


def test_two_results_cannot_take_one_name(folder, tmp_path):
    (folder / "c" / "a.txt").write_text("a")
    result = run("--to", "sk", folder / "a.txt", folder / "c" / "a.txt", "-o", tmp_path / "out")
    assert b"would both be" in result.stderr
    assert not (tmp_path / "out").exists()


@pytest.fixture
def long_file(tmp_path):
    (tmp_path / "long.txt").write_bytes(f"{NORTH}\n".encode() * 300_000)
    return tmp_path / "long.txt"


@posix
def test_a_full_disk_leaves_the_original(long_file):
    import resource

    before = tree(long_file.parent)
    result = subprocess.run(
        [*COMMAND, "--to", "sk", "--in-place", long_file],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (500_000, 500_000)),
        capture_output=True,
        check=False,
    )
    assert (result.returncode, result.stderr.count(b"\n"), tree(long_file.parent)) == (1, 1, before)


@posix
@pytest.mark.parametrize(("how", "jobs"), [("SIGINT", "1"), ("SIGINT", "2"), ("SIGTERM", "1"), ("SIGKILL", "2")])
def test_a_stop_in_the_middle_is_quiet_and_leaves_the_original(long_file, how, jobs):
    before = long_file.read_bytes()
    command = [*COMMAND, "--to", "sk", "--in-place", "--jobs", jobs, long_file]
    with subprocess.Popen(command, stderr=subprocess.PIPE, start_new_session=True) as process:
        while not list(long_file.parent.glob(".*.part")):
            time.sleep(0.002)
        (os.killpg if how == "SIGINT" else os.kill)(process.pid, getattr(signal, how))
        assert process.communicate(timeout=60)[1] == b""  # and no worker lives on to hold the pipe
    assert process.returncode != 0
    assert long_file.read_bytes() == before
    assert how == "SIGKILL" or len(tree(long_file.parent)) == 1


def test_jobs_change_nothing(tmp_path):
    text = "".join(f"{number} 《{NORTH}\n근\n로자》 협\n력\n" for number in range(15_000))
    assert run("--to", "sk", "--jobs", 2, given=text.encode()).stdout.decode() == convert(text, "sk")


def test_check_sets_the_status_and_writes_nothing(folder):
    before = tree(folder)
    assert run("--to", "nk", "--check", folder / "a.txt").returncode == 0
    result = run("--to", "sk", "--check", folder / "a.txt")
    assert (result.returncode, result.stdout, tree(folder)) == (1, b"", before)
    assert b"a.txt: not in the Southern norm" in result.stderr


def test_explain_gives_lines_and_offsets_into_the_file():
    text = "😀\r\n" * 100_000 + NORTH
    edits = list(map(json.loads, run("--to", "sk", "--explain", given=text.encode()).stdout.splitlines()))
    assert {edit["line"] for edit in edits} == {100_001}
    assert all(text[edit["start"] : edit["end"]] == edit["source"] for edit in edits)
    assert [edit["rule"] for edit in edits] == ["initial_sound", "spacing"]


def test_diff_shows_changed_lines_and_colours_them_on_request(monkeypatch):
    given = f"가\n\x1b{NORTH}\n".encode()
    assert run("--to", "sk", "--diff", given=given).stdout.decode() == f"-:2\n-  {NORTH}\n+  {SOUTH}\n"
    monkeypatch.setenv("FORCE_COLOR", "1")
    assert "\x1b[1;4;32m역사" in run("--to", "sk", "--diff", given=given).stdout.decode()


@posix
def test_a_terminal_gets_a_progress_bar(tmp_path):
    import pty
    import termios

    screen, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    with subprocess.Popen(
        [*COMMAND, "--to", "sk", "-o", tmp_path / "out"], stdin=subprocess.PIPE, stderr=terminal
    ) as process:
        shown = b""
        for _ in range(300):
            process.stdin.write(f"{NORTH}\n".encode())
            process.stdin.flush()
            time.sleep(0.1)
            if select.select([screen], [], [], 0)[0]:
                shown = os.read(screen, 999)
                break
    assert b"B/s" in shown


def in_blocks(text, sizes):
    start = 0
    while start < len(text):
        yield text[start : (start := start + next(sizes))]


@given(texts, norms, st.integers(1, 9))
@example("가 〉\n〈", "sk", 1)
def test_a_stream_converts_as_the_whole_text(text, to, size):
    text = f"{text}근\n로자 《{text}\n》"
    assert "".join(Converter(to).convert_stream(in_blocks(text, iter(lambda: size, 0)))) == convert(text, to)


@pytest.mark.parametrize(
    "unit", [f"{NORTH} ", f"《{NORTH} {NORTH}》 ", "로동 ", "로동", "《로동\n", "협\n력을 근\n로자 협"]
)
def test_an_endless_line_is_cut_alike_however_it_arrives(unit):
    text, converter = unit * (2 * LONGEST_SENTENCE // len(unit)), Converter("sk", ["initial_sound", "punctuation"])
    sizes = iter(random.Random(0).sample(range(1, 90_000), 200))
    parts = list(converter.convert_stream(in_blocks(text, sizes)))
    assert max(map(len, parts)) <= LONGEST_SENTENCE
    assert "".join(parts) == "".join(converter.convert_stream([text]))
    assert unit == "로동" or "".join(parts) == converter.convert(text)
