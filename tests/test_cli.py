import json
import subprocess
import sys

import pytest

from hangul_rules import convert

COMMAND = [sys.executable, "-m", "hangul_rules", "convert"]
SOUTH, NORTH = "역사를 알 수 있다.", "력사를 알수 있다."


def run(*arguments, given=b""):
    return subprocess.run([*COMMAND, *map(str, arguments)], input=given, capture_output=True, check=False)


@pytest.mark.parametrize("layout", ["{0}\n", "{0}", "\ufeff{0}\r\n\r\n{0}\r\n", "{0}\r{0}\r", "{0}\n" * 9000, ""])
def test_the_filter_keeps_marks_and_line_ends(layout):
    result = run("--to", "nk", given=layout.format(SOUTH).encode())
    assert (result.returncode, result.stdout, result.stderr) == (0, layout.format(NORTH).encode(), b"")


def test_files_are_converted_in_order(tmp_path):
    for name, text in (("a", "로동\n"), ("b", NORTH)):
        (tmp_path / name).write_bytes(text.encode())
    assert run("--to", "sk", tmp_path / "a", tmp_path / "b").stdout.decode() == f"노동\n{SOUTH}"


def test_rules_and_keep():
    result = run(
        "--to",
        "nk",
        "--rules",
        "initial_sound,endings",
        "--keep",
        "노동",
        given="노동과 역사가 될 수 있게 되었다".encode(),
    )
    assert result.stdout.decode() == "노동과 력사가 될 수 있게 되였다"


@pytest.mark.parametrize("encoding", ["cp949", "utf-16"])
def test_output_keeps_the_given_encoding(encoding):
    result = run("--to", "nk", "--encoding", encoding, given=f"{SOUTH}\n{SOUTH}".encode(encoding))
    assert result.stdout == f"{NORTH}\n{NORTH}".encode(encoding)


@pytest.mark.parametrize(
    ("arguments", "given", "message"),
    [
        (["--to", "nk"], b"ok\n" + SOUTH.encode("cp949"), "line 2: not utf-8; give its encoding with --encoding"),
        (["--to", "nk"], SOUTH.encode()[:-2], "line 1: not utf-8"),
        (["--to", "nk", "--encoding", "nonsense"], b"", "unknown encoding"),
        (["--to", "nk", "--rules", "spaces"], b"", "the rules are initial_sound, saisiot"),
        (["--to", "nk", "missing.txt"], b"", "missing.txt"),
        (["--to", "north"], b"", "choose from"),
    ],
)
def test_bad_input_gets_a_message(arguments, given, message):
    result = run(*arguments, given=given)
    assert result.returncode != 0
    assert message in result.stderr.decode()
    assert b"Traceback" not in result.stderr


def test_lists_from_files(tmp_path):
    (tmp_path / "terms.csv").write_text("동무,벗\n", encoding="utf-8-sig")
    (tmp_path / "keep.txt").write_text("곽밥\n", encoding="utf-8")
    lists = ["--glossary", tmp_path / "terms.csv", "--keep-file", tmp_path / "keep.txt"]
    result = run("--to", "sk", *lists, "--keep-names", "--annotate", given="리설주 동무와 곽밥, 남새".encode())
    assert result.stdout.decode() == "리설주 동무(벗)와 곽밥, 남새(채소)"


def test_a_quotation_may_cross_the_blocks_that_are_read():
    text = "“첫 줄과\n‘둘째’ 줄과\n끝 줄”\n" * 9000 + "“열린 채"
    assert run("--to", "nk", given=text.encode()).stdout.decode() == convert(text, "nk")


def test_detect_judges_a_file_or_its_lines():
    def detect(*options):
        given = f"{NORTH}\r\n\r\n{SOUTH}".encode()
        return subprocess.check_output([*COMMAND[:-1], "detect", *options], input=given).decode().splitlines()

    assert [line.split("\t")[:2] for line in detect("--lines")] == [["nk", "-:1"], ["unknown", "-:2"], ["sk", "-:3"]]
    (whole,) = map(json.loads, detect("--json"))
    assert whole["variety"] == "mixed"
    assert {"력사를", "역사를"} <= {item["text"] for item in whole["evidence"]}


def test_a_line_is_answered_before_the_input_ends():
    with subprocess.Popen([*COMMAND, "--to", "nk"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdin.write(f"{SOUTH}\n".encode())
        process.stdin.flush()
        assert process.stdout.readline().decode() == f"{NORTH}\n"


def test_a_closed_pipe_ends_quietly(tmp_path):
    (tmp_path / "long").write_bytes(f"{SOUTH}\n".encode() * 50_000)
    with subprocess.Popen(
        [*COMMAND, "--to", "nk", tmp_path / "long"], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""
