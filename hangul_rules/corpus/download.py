"""Fetch corpora into a data folder. Nothing is written there until it has matched its checksum."""

import hashlib
import tarfile
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

import pooch

from hangul_rules.corpus.sources import Source


def default_folder() -> Path:
    return Path(pooch.os_cache("hangul-rules"))


def download(source: Source, folder: Path) -> bool:
    """Put the files of `source` into `folder`. False if they were there already, intact."""
    wanted = {folder / name: checksum for name, checksum in source.checksums.items()}
    if all(path.is_file() and _sha256(path.read_bytes()) == checksum for path, checksum in wanted.items()):
        return False
    content = _fetch(source.url)
    try:
        files = source.unpack(content) if source.unpack else {PurePosixPath(source.url).name: content}
    except (tarfile.TarError, EOFError, ValueError) as error:
        raise ValueError(f"cannot unpack {source.url}: {str(error).splitlines()[0]}") from error
    for path, checksum in wanted.items():
        if path.name not in files:
            raise ValueError(f"{source.url} does not hold {path.name}")
        if (found := _sha256(files[path.name])) != checksum:
            raise ValueError(f"{path.name} from {source.url} has the SHA-256 {found}, not {checksum}")
    for path in wanted:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(files[path.name])
    return True


def _fetch(url: str) -> bytes:
    with TemporaryDirectory() as scratch:
        path = Path(scratch) / "download"
        pooch.HTTPDownloader(progressbar=True)(url, path, None)
        return path.read_bytes()


def _sha256(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
