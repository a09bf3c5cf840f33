"""Tables of text as spreadsheets save them."""

import json
import re
from collections.abc import Iterable
from pathlib import Path

SEPARATOR_LINE = re.compile('"?sep=."?')  # Excel's own first line, which names the delimiter


def decoded(data: bytes, name: object) -> str:
    try:
        return data.decode(json.detect_encoding(data))  # UTF-8, or what a byte-order mark says
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise ValueError(f"{name}, line {line}: not UTF-8 text; save it as CSV UTF-8 or Unicode text") from None


def delimiter_of(lines: Iterable[str], default: str) -> str:
    """The one that the first row uses, whatever the file is called."""
    first = re.sub('"[^"]*"', "", next((line for line in lines if line.strip()), ""))
    # With a space after it, a comma or semicolon is likelier to be prose.
    found = re.search("\t", first) or re.search("[,;](?! )", first) or re.search("[,;]", first)
    return found[0] if found else default


def usual_delimiter(path: Path) -> str:
    return "," if path.suffix.lower() == ".csv" else "\t"
