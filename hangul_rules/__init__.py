"""Convert Korean between the North's written norm and the South's."""

from hangul_rules.converter import Converter, convert, explain
from hangul_rules.edits import Edit, Explanation
from hangul_rules.rules import RULES

__version__ = "0.1.0"
__all__ = ["RULES", "Converter", "Edit", "Explanation", "convert", "explain"]
