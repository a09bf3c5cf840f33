import argparse
import hashlib
import tarfile
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from pathlib import Path

import pytest

from hangul_rules.cli import data
from hangul_rules.corpus import sources
from hangul_rules.corpus.download import download
from hangul_rules.corpus.kpc_cut import SPLITS, apply_cut
from hangul_rules.corpus.sources import Source, untar

TEXT = "력사를 배운다.\r\n".encode()
CHECKSUMS = {"news/sample.nk": hashlib.sha256(TEXT).hexdigest()}
SHARED = Path(__file__).parents[2] / "shared" / "data"


@pytest.fixture
def server(tmp_path_factory, monkeypatch):
    """The address of a local server that has `sample.nk`, alone and in an archive."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    root = tmp_path_factory.mktemp("served")
    (root / "sample.nk").write_bytes(TEXT)
    with tarfile.open(root / "sample.tar.gz", "w:gz") as archive:
        archive.add(root / "sample.nk", "inner/sample.nk")
        archive.add(root / "sample.nk", "unwanted.txt")
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=root)) as http:
        threading.Thread(target=http.serve_forever, args=(0.01,)).start()
        yield f"http://127.0.0.1:{http.server_port}"
        http.shutdown()


@pytest.mark.parametrize(("name", "unpack"), [("sample.nk", None), ("sample.tar.gz", untar)])
def test_only_the_listed_files_are_written(server, tmp_path, name, unpack):
    assert download(Source(f"{server}/{name}", CHECKSUMS, unpack), tmp_path)
    assert {path.name: path.read_bytes() for path in tmp_path.rglob("*.*")} == {"sample.nk": TEXT}


def test_an_intact_file_is_kept_and_a_damaged_one_fetched_again(server, tmp_path):
    source = Source(f"{server}/sample.nk", CHECKSUMS)
    assert [download(source, tmp_path), download(source, tmp_path)] == [True, False]
    (tmp_path / "news/sample.nk").write_bytes(TEXT[:3])
    assert download(source, tmp_path)
    assert (tmp_path / "news/sample.nk").read_bytes() == TEXT


@pytest.mark.parametrize(
    ("name", "checksums", "unpack", "message"),
    [
        ("sample.nk", {"news/sample.nk": "0" * 64}, None, "SHA-256"),
        ("sample.tar.gz", CHECKSUMS | {"news/other.nk": "0" * 64}, untar, "does not hold other.nk"),
        ("sample.nk", CHECKSUMS, untar, "cannot unpack"),
        ("gone.nk", CHECKSUMS, None, "404"),
    ],
)
def test_a_bad_download_writes_nothing(server, tmp_path, name, checksums, unpack, message):
    with pytest.raises((ValueError, OSError), match=message):
        download(Source(f"{server}/{name}", checksums, unpack), tmp_path)
    assert not list(tmp_path.iterdir())


def test_the_command_shows_progress_and_names_the_files(server, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(sources, "SOURCES", [Source(f"{server}/sample.nk", CHECKSUMS)])
    assert data.run(argparse.Namespace(folder=tmp_path)) == 0
    out, err = capsys.readouterr()
    assert out == f"downloaded  {tmp_path / 'news/sample.nk'}\n"
    assert "100%" in err


@pytest.mark.skipif(not SHARED.is_dir(), reason="needs a copy of the corpora in ../shared/data")
def test_the_checksums_and_the_cut_match_a_copy_of_the_corpora():
    rows = sorted(row for split in SPLITS for row in (SHARED / f"kpc/{split}.tsv").read_bytes().splitlines())
    files = {f"kpc/{name}": content for name, content in apply_cut(b"\n".join(rows)).items()}
    files |= {f"news/{path.name}": path.read_bytes() for path in (SHARED / "news").iterdir()}
    pinned = {name: checksum for source in sources.SOURCES for name, checksum in source.checksums.items()}
    assert {name: hashlib.sha256(files[name]).hexdigest() for name in pinned} == pinned
