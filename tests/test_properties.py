"""What holds for any text. The generator favours words that the rules act on, and whatever could confuse them."""

import re
import unicodedata
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from hangul_rules import RULES, Converter
from hangul_rules.rules import ENGINE_RULES
from hangul_rules.syllables import is_hangul

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=150, database=None)
settings.load_profile("seeded")

EXAMPLES = "".join(path.read_text(encoding="utf-8") for path in sorted((Path(__file__).parent / "cases").glob("*.tsv")))
words = st.sampled_from(sorted({word for word in EXAMPLES.split() if is_hangul(word[0])}))
syllables = st.text(st.characters(min_codepoint=0xAC00, max_codepoint=0xD7A3), min_size=1, max_size=2)
gaps = st.sampled_from(["", "", " ", " ", " ", " ", "  ", "\n", "\r\n", "\t", ". ", ", ", "ㆍ"])
oddities = st.sampled_from(
    [
        "\u200b",
        "\ufeff",
        "😀",
        "ㅋ",
        "\u1100",
        "\u11a8",
        "勞",
        "a.b/",
        "www.",
        "x@y.z",
        "3",
        "(",
        ")",
        *"《》〈〉“”‘’\"'",
    ]
)
decomposed = words.map(lambda word: unicodedata.normalize("NFD", word))


def joined(parts):
    return st.lists(st.tuples(parts, gaps).map("".join), max_size=14).map("".join)


prose = joined(st.one_of(words, words, syllables))
texts = joined(st.one_of(words, words, words, syllables, oddities, decomposed, st.text(max_size=2)))
rule_sets = st.sampled_from([None, None, None, ("initial_sound", "spacing"), *([rule] for rule in RULES)])
norms = st.sampled_from(["nk", "sk"])
rarely = st.sampled_from([False, False, False, True])
glossaries = st.sampled_from([None, None, {"동무": "벗", "노동": "근로", "곽밥": "로동 곽밥", "우": "위"}])
converters = st.builds(
    Converter, norms, rule_sets, st.lists(words, max_size=1), glossary=glossaries, keep_names=rarely, annotate=rarely
)


@given(converters, texts)
def test_a_second_conversion_changes_nothing(converter, text):
    once = converter.convert(text)
    assert converter.convert(once) == once


@given(converters, texts)
def test_edits_replay_to_the_output(converter, text):
    result = converter.explain(text)
    replayed, done = "", 0
    for edit in result.edits:
        assert done <= edit.start <= edit.end
        assert text[edit.start : edit.end] == edit.source
        assert edit.rule in (*converter.rules, "glossary")
        assert 0.5 <= edit.confidence <= 1
        assert edit.replacement != edit.source or edit.alternatives
        replayed += text[done : edit.start] + edit.replacement
        done = edit.end
    assert replayed + text[done:] == result.text == converter.convert(text)


@given(st.builds(Converter, norms, st.just(ENGINE_RULES)), texts)
def test_the_engine_changes_only_syllables_and_single_spaces(converter, text):
    def skeleton(text):
        return ["가" if is_hangul(c) else c for c in unicodedata.normalize("NFC", text.replace(" ", ""))]

    converted = converter.convert(text)
    assert skeleton(converted) == skeleton(text)
    assert converted.count("  ") == text.count("  ")


@given(converters, texts)
def test_nothing_but_hangul_spaces_and_quotes_changes(converter, text):
    def rest(text):
        return re.sub("[가-힣\u1100-\u11ff\u200b\ufeff ()《》〈〉“”‘’\"'-]", "", text)

    assert rest(converter.convert(text)) == rest(text)


@given(converters, st.lists(texts, max_size=5))
def test_a_batch_converts_as_its_texts_do(converter, batch):
    assert list(converter.convert_many(batch)) == [converter.convert(text) for text in batch]


@given(converters, prose)
def test_decomposed_text_converts_as_composed_text_does(converter, text):
    assert unicodedata.normalize("NFC", converter.convert(unicodedata.normalize("NFD", text))) == converter.convert(
        text
    )


@given(norms, prose, words, prose)
def test_a_kept_word_survives(to, before, word, after):
    text = before + word + after
    assert Converter(to, keep=[word]).convert(text).count(word) >= text.count(word)
