"""What a rule hands to the engine: spellings that may change, how far each can be trusted, and why."""

from collections.abc import Iterator
from enum import StrEnum
from typing import Literal, NamedTuple

from hangul_rules.tables import read_table

Norm = Literal["nk", "sk"]
NORMS: tuple[Norm, ...] = ("nk", "sk")


def other(norm: str) -> Norm:
    return "sk" if norm == "nk" else "nk"


class Standing(StrEnum):
    """How much a match says by itself. Where it does not settle the matter, context decides."""

    ALWAYS = "always"  # wherever it stands
    SURE = "sure"  # at the start of a word; inside one it counts as common
    COMMON = "common"  # an everyday dictionary word with one reading
    RARE = "rare"  # an obscure word or a name, which chance can also spell
    HOMOGRAPH = "homograph"  # has a second reading that stays as written
    INITIAL = "initial"  # a surname or one-syllable word, looked at only at the start of a word
    POSSIBLE = "possible"  # has the right sounds, and nothing more is known
    NEVER = "never"  # at the start of a word, a word that only looks as if it should change (등록금 has 록금)


class Reason(NamedTuple):
    rule: str
    north: str
    south: str

    def going(self, to: Norm) -> str:
        return self.north if to == "nk" else self.south


# Source, replacement of the same length, standing and reason. A plain tuple, since every start makes thousands.
Pattern = tuple[str, str, str, Reason]
# A regular expression whose group is a gap, what the gap must hold, and why. It looks at no gap or letter that a
# conversion can alter, or it would find something new the second time.
# If it starts with a plain character, every match must start with that.
FixedGap = tuple[str, str, Reason]


def oriented(to: Norm, south: str, north: str, to_nk: str, to_sk: str, reason: Reason) -> Iterator[Pattern]:
    """The pattern for one direction, unless its standing that way is `-`."""
    pattern = (south, north, to_nk, reason) if to == "nk" else (north, south, to_sk, reason)
    if pattern[2] != "-":
        yield pattern


def table_patterns(name: str, to: Norm, reasons: dict[str, Reason]) -> list[Pattern]:
    """Read rows of Southern spelling, Northern spelling, standing each way, and the key of a reason."""
    rows = read_table(name)
    if to == "nk":
        return [(south, north, standing, reasons[key]) for south, north, standing, _, key in rows if standing != "-"]
    return [(north, south, standing, reasons[key]) for south, north, _, standing, key in rows if standing != "-"]
