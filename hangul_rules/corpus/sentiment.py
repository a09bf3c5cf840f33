"""The model-labelled sentences of the New Year addresses, split by year."""

from pathlib import Path
from typing import NamedTuple

from hangul_rules.corpus.monolingual import Split, new_year_records
from hangul_rules.corpus.sentences import sentence_spans
from hangul_rules.tables import read_table

_HELD_OUT: dict[int, Split] = {4: "test", 0: "dev"}  # by the year's remainder of five, so that each has every era


class Labelled(NamedTuple):
    text: str
    label: str


def labelled_sentences(folder: Path, split: Split, table: str = "sentiment-labels") -> list[Labelled]:
    sentences = {
        (record["year"], start): " ".join(record["text"][start:end].split())
        for record in new_year_records(folder)
        for start, end in sentence_spans(record["text"])
    }
    labels = {(int(year), int(position)): label for year, position, label in read_table(table)}
    return [
        Labelled(sentences[place], label)
        for place, label in labels.items()
        if place in sentences and _HELD_OUT.get(place[0] % 5, "train") == split
    ]
