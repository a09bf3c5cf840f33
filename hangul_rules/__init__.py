"""Convert Korean between the North's written norm and the South's."""

from hangul_rules.converter import Converter, convert, explain
from hangul_rules.detection import Detection, Evidence, detect, detect_many
from hangul_rules.edits import Edit, Explanation
from hangul_rules.rules import RULES
from hangul_rules.search import spellings

__version__ = "0.1.0"
__all__ = [
    "RULES",
    "Converter",
    "Detection",
    "Edit",
    "Evidence",
    "Explanation",
    "convert",
    "detect",
    "detect_many",
    "explain",
    "spellings",
]
