"""Where the public corpora are published, and the checksums of the files that we take from them."""

import io
import tarfile
from collections.abc import Callable
from pathlib import PurePosixPath
from typing import NamedTuple

from hangul_rules.corpus.kpc_cut import apply_cut

_GITHUB = "https://raw.githubusercontent.com"
_NEWS = f"{_GITHUB}/jungyeul/korean-parallel-corpora/a1fb53dc5216f3a2d07d973456d8921ed23c88c6"
_KPC = f"{_GITHUB}/HandongSF/KoreanUnificationParallelCorpus/6d74f4bc44f9d3f3adc626f88b4791fa863d935e"


class Source(NamedTuple):
    url: str
    checksums: dict[str, str]  # the SHA-256 of each file taken from it, by its path in the data folder
    unpack: Callable[[bytes], dict[str, bytes]] | None = None  # the files in a download, by name; None for a plain file


def untar(content: bytes) -> dict[str, bytes]:
    with tarfile.open(fileobj=io.BytesIO(content)) as archive:
        return {
            PurePosixPath(member.name).name: file.read() for member in archive if (file := archive.extractfile(member))
        }


SOURCES = (
    Source(
        f"{_NEWS}/korean-english-news-v1/korean-english-park.dev.tar.gz",
        {
            "news/korean-english-park.dev.ko": "248e0dd8e560db90ea7b51e4959a33d67a7bba48872429bc90f416ea8acbac44",
            "news/korean-english-park.dev.en": "98e0d1284685328701410f9656098d9939ca69ab262bf69a9e1a7f9d716ef1dc",
        },
        untar,
    ),
    Source(
        f"{_NEWS}/korean-english-news-v1/korean-english-park.test.tar.gz",
        {
            "news/korean-english-park.test.ko": "02d1445fcdcd26f99b29a7d5bf692688634571310c1f2d1093cfb2e2d1eb6be4",
            "news/korean-english-park.test.en": "76e43f2ed5ce5d20e4187fb7bb167f5771db8d06ec34c66410ea044c35eed77c",
        },
        untar,
    ),
    Source(
        f"{_NEWS}/northkorean-english-news-v1/northkorean-english.dev.nk",
        {"news/northkorean-english.dev.nk": "61725046a026d253baeaf87225d4f3778962483fd4017029ff368313afedbb57"},
    ),
    Source(
        f"{_NEWS}/northkorean-english-news-v1/northkorean-english.test.nk",
        {"news/northkorean-english.test.nk": "00bcff492f36c9261d65f9562d18373ed740ca34c1d12ee16cefcd39533798b7"},
    ),
    Source(
        f"{_KPC}/data/experimental/kpc-test.tsv",
        {
            "kpc/train.tsv": "9f95dbffe0d326328f479c9dc2f48245adf1bac58f6601fd7073a4217a191f5a",
            "kpc/dev.tsv": "8874c3d70aed8d9ea291d439aa1fb16d88605ffb853be4f02eade55c2927964f",
            "kpc/test.tsv": "119be6978479f02c8c2de0985c7b31345b5bbefdd2f8e76a30863190f9aca921",
        },
        apply_cut,
    ),
)
