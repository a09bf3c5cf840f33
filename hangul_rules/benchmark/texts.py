"""The held-out lines of each corpus, for the sections that need no reference."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from hangul_rules.benchmark.report import Report
from hangul_rules.corpus.monolingual import Split, new_year_addresses, northern_documents, southern_lines
from hangul_rules.corpus.parallel import kpc_pairs, news_pairs, oriented

JOURNAL = "economics-journal"
NORM_OF = {JOURNAL: "nk", "press-releases": "sk", "wikipedia": "sk"}


def monolingual_lines(folder: Path, name: str, split: Split) -> list[str]:
    if NORM_OF.get(name) == "sk":
        return list(southern_lines(folder, name, split))
    return [line for document in northern_documents(folder, name, split) for line in document["text"].splitlines()]


def running_text(report: Report) -> dict[str, tuple[str, list[str]]]:
    """The norm and the lines of each corpus that is there, as its own writers wrote it."""
    folder, split = report.folder, report.split
    readers: dict[str, tuple[str, Callable[[], list[str]]]] = {
        name: (norm, partial(monolingual_lines, folder, name, split))
        for name, norm in {**NORM_OF, "laws": "nk"}.items()
    }
    if split == "test":
        readers["new-year"] = "nk", lambda: "\n".join(new_year_addresses(folder)).splitlines()
    readers["KPC, North"] = "nk", lambda: [pair.nk for pair in kpc_pairs(folder, split)]
    readers["KPC, South"] = "sk", lambda: [pair.sk for pair in kpc_pairs(folder, split)]
    readers["news"] = "sk", lambda: [pair.sk for pair in news_pairs(folder, split)]
    corpora = {}
    for name, (norm, read) in sorted(readers.items(), key=lambda item: item[1][0]):
        with report.skip_if_absent(name):
            corpora[name] = norm, read()
    return corpora


def source_sentences(folder: Path, split: Split, to: str) -> list[str]:
    """The news and KPC sentences in the norm opposite to `to`, each once. Only KPC has a training split."""
    pairs = kpc_pairs(folder, split) + (news_pairs(folder, split) if split != "train" else [])
    return list(dict.fromkeys(oriented(pair, to)[0] for pair in pairs))
