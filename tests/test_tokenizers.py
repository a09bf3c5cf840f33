import json
import pickle
import subprocess
import sys
import unicodedata

import hgtk
import jamo
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hangul_rules.syllables import syllables
from hangul_rules.tokenizers import SCHEMES, Tokenizer, compose, decompose

LINES = ["롱구는 운동이다.", "농구는 즐거운 운동이다.", "UN군은 大韓에서 3일 운동했다.", "값이 많이 올랐다."] * 5
TOKENIZERS = {scheme: Tokenizer.train(LINES, scheme, keep_spaces=True) for scheme in SCHEMES}
AWKWARD = [
    *("가ㅋ", "ㄱㅏ", "각ㅏ", "갘", "값ㅅ", unicodedata.normalize("NFD", "각오"), "😀👨‍👩‍👧", "\uf914", "ＡＢ①"),
    *(" ", "  ", "\t", "\r\n", "\xa0", "\u3000", "\0", "\ud800", "\ufeff", "▁", "␣", "␛", "␛9;", "▅", "<unk>", "⁇"),
]
texts = st.lists(st.one_of(st.sampled_from(AWKWARD + LINES), st.text(max_size=3)), max_size=8).map("".join)
seeded = settings(derandomize=True, deadline=None, max_examples=150, database=None)


def test_phonemes_agree_with_hgtk_and_jamo_on_every_syllable():
    every = syllables()
    assert len(every) == 11_172
    ours = list(map(decompose, every))
    assert ours == ["".join(hgtk.letter.decompose(syllable)) for syllable in every]
    assert ours == [jamo.j2hcj(jamo.h2j(syllable)) for syllable in every]
    assert compose("".join(ours)) == every


@pytest.mark.parametrize("scheme", SCHEMES)
@seeded
@given(texts)
def test_decoding_gives_back_the_input_even_through_a_file(scheme, text):
    line = " ".join(TOKENIZERS[scheme].encode(text)).encode()
    assert TOKENIZERS[scheme].decode(line.decode().split()) == text


@pytest.mark.parametrize("scheme", ["char", "char-phonbpe"])
def test_the_char_schemes_drop_spaces_unless_asked(scheme):
    tokenizer = Tokenizer.train(LINES, scheme)
    assert tokenizer.encode("할 수 있다") == tokenizer.encode("할수 있다")
    assert tokenizer.decode(tokenizer.encode("할 수  있다 ㅋ")) == "할수있다ㅋ"


@pytest.mark.parametrize(
    ("scheme", "text", "tokens"),
    [
        ("word", "롱구는 새 운동", ["▁롱구는", "▁새", "▁운동"]),
        ("char", "UN군은 大韓", ["UN", "군", "은", "␣", "大韓"]),
        ("word-charbpe", "롱구는 운동이다.", ["▁롱구는", "▁운동이다", "."]),
        ("word-phonbpe", "롱구는", ["▁ㄹㅗㅇㄱㅜㄴㅡㄴ"]),
        ("char-phonbpe", "롱구", ["▁ㄹㅗㅇ", "▁ㄱㅜ"]),
    ],
)
def test_tokens(scheme, text, tokens):
    assert TOKENIZERS[scheme].encode(text) == tokens


@pytest.mark.parametrize(("scheme", "size"), [("word", 3), ("char", 5), ("word-charbpe", 40), ("char-phonbpe", 45)])
def test_the_vocabulary_has_the_size_asked_for_and_holds_tokens(scheme, size):
    tokenizer = Tokenizer.train(LINES, scheme, vocab_size=size)
    assert len(tokenizer.vocabulary) == size
    assert set(tokenizer.vocabulary) & set(tokenizer.encode(LINES[0]))


@pytest.mark.parametrize("scheme", SCHEMES)
def test_a_tokenizer_survives_saving_and_pickling(tmp_path, scheme):
    original = TOKENIZERS[scheme]
    original.save(tmp_path / "new")
    retrained = Tokenizer.train(reversed(LINES), scheme, keep_spaces=True)
    for copy in (Tokenizer.load(tmp_path / "new"), pickle.loads(pickle.dumps(original)), retrained):
        assert (copy.vocabulary, copy.encode("롱구 운동")) == (original.vocabulary, original.encode("롱구 운동"))


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("sentencepiece.model", "", "damaged"),
        ("tokenizer.json", "{", "damaged"),
        ("tokenizer.json", "[]", "damaged"),
        ("tokenizer.json", json.dumps({"format": 2}), "upgrade"),
    ],
)
def test_a_bad_folder_gets_a_message(tmp_path, name, content, message):
    TOKENIZERS["char"].save(tmp_path)
    (tmp_path / name).write_text(content)
    with pytest.raises(ValueError, match=message):
        Tokenizer.load(tmp_path)


@pytest.mark.parametrize(
    ("lines", "scheme", "size", "message"),
    [
        (LINES, "bpe", None, "the schemes are word"),
        (["", " "], "word", None, "no text"),
        (LINES, "word-charbpe", 5, r"at least \d\d for"),
        (LINES, "word", 0, "at least 2"),
    ],
)
def test_bad_training_gets_a_message(lines, scheme, size, message):
    with pytest.raises(ValueError, match=message):
        Tokenizer.train(lines, scheme, size)


def test_the_command_trains_encodes_and_decodes(tmp_path):
    def tokenize(action, text, *options):
        command = [sys.executable, "-m", "hangul_rules", "tokenize", action, "--tokenizer", tmp_path, *options]
        return subprocess.check_output(command, input=text.encode()).decode()

    tokenize("train", "\n".join(LINES), "--scheme", "char", "--keep-spaces")
    text = "\ufeff로동 \t운동\r\n\r\n 가ㅋ"
    tokens = tokenize("encode", text)
    assert tokens == "\ufeff로 동 ␣ ␛9; 운 동\r\n\r\n␣ 가 ㅋ"
    assert tokenize("decode", tokens) == text
    assert tokenize("encode", "로동\n", "--to", "sk") == "노 동\n"
