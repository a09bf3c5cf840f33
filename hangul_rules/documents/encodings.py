"""Between bytes and text, with no guessing: the North's KPS 9566 would decode as CP949 into nonsense, without error."""

import codecs
import re
from collections.abc import Iterator
from io import BufferedReader

_BLOCK = 1 << 18
# With its byte order named, a codec leaves the mark in the text, and so it is written back.
_MARKS = {"\ufeff".encode(name): name for name in ("utf-32-le", "utf-32-be", "utf-8", "utf-16-le", "utf-16-be")}
_UNMARKED = {"utf-8-sig": "utf-8", "utf-16": "utf-16-le", "utf-32": "utf-32-le"}
_ADVICE = "give its encoding with --encoding, such as cp949 or utf-16-le"
_OTHER_FILES = {
    b"%PDF-": "a PDF; save it as DOCX, or copy its text into a text file",
    b"\xd0\xcf\x11\xe0": "a binary HWP or DOC, or locked with a password; save it as HWPX or DOCX, without one",
    b"HWP Document File": "a binary HWP; save it as HWPX",
    b"\xfd7zXZ\0": "compressed with xz; unpack it first",
    b"\x1f\x8b\x08": "compressed with gzip; unpack it first",
    b"PK\x03\x04": "a zip archive, not text; `convert` reads DOCX and HWPX, by their names or with --format",
}


def known_encoding(name: str) -> str:
    try:
        "".encode(name)
    except LookupError:
        raise ValueError(f"unknown encoding {name!r}; try utf-8, utf-16 or cp949") from None
    name = codecs.lookup(name).name
    return _UNMARKED.get(name, name)


def refuse_other_files(head: bytes) -> None:
    for signature, what in _OTHER_FILES.items():
        if head.startswith(signature):
            raise ValueError(f"it is {what}")


def encoding_of(head: bytes, given: str) -> str:
    """That of the byte-order mark, if there is one."""
    return next((name for mark, name in _MARKS.items() if head.startswith(mark)), given)


def decoded_blocks(file: BufferedReader, encoding: str) -> Iterator[str]:
    """As much as has arrived, so that a pipe is answered at once and a file is read in large blocks."""
    decoder = codecs.getincrementaldecoder(encoding)()
    line = 1
    while True:
        block = file.read1(_BLOCK)
        try:
            text = decoder.decode(block, final=not block)
        except UnicodeDecodeError as error:
            line += error.object[: error.start].decode(encoding, "replace").count("\n")
            raise ValueError(f"line {line}: not {encoding}; {_ADVICE}") from None
        if "\0" in text:
            line += text.count("\n", 0, text.index("\0"))
            raise ValueError(f"line {line}: a NUL character, so not {encoding} text; if it is text, {_ADVICE}")
        line += text.count("\n")
        yield text
        if not block:
            return


def encoded(text: str, encoding: str, line: int) -> bytes:
    """`line` is the one that the text starts on."""
    try:
        data = text.encode(encoding)
        # For a syllable that EUC-KR lacks, Python writes four characters that few programs put together again.
        if encoding != "euc_kr" or not (lacking := _beyond_euc_kr(text)):
            return data
        place = lacking[0]
    except UnicodeEncodeError as error:
        place = error.start
    line += text.count("\n", 0, place)
    raise ValueError(f"line {line}: {encoding} cannot hold the {text[place]!r} of the result; save the input as UTF-8")


def _beyond_euc_kr(text: str) -> list[int]:
    return sorted(
        text.index(syllable) for syllable in set(re.findall("[가-힣]", text)) if len(syllable.encode("euc_kr")) > 2
    )
