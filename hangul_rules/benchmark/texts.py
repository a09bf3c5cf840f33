"""The held-out lines of each corpus, for the sections that need no reference."""

from pathlib import Path

from hangul_rules.corpus.monolingual import Split, northern_documents, southern_lines
from hangul_rules.corpus.parallel import kpc_pairs, news_pairs, oriented

JOURNAL = "economics-journal"
NORM_OF = {JOURNAL: "nk", "press-releases": "sk", "wikipedia": "sk"}


def monolingual_lines(folder: Path, name: str, split: Split) -> list[str]:
    if NORM_OF[name] == "sk":
        return list(southern_lines(folder, name, split))
    return [line for document in northern_documents(folder, name, split) for line in document["text"].splitlines()]


def source_sentences(folder: Path, split: Split, to: str) -> list[str]:
    """The news and KPC sentences in the norm opposite to `to`, each once. Only KPC has a training split."""
    pairs = kpc_pairs(folder, split) + (news_pairs(folder, split) if split != "train" else [])
    return list(dict.fromkeys(oriented(pair, to)[0] for pair in pairs))
