"""Converts the prose of files, and leaves every other byte as it was."""

from hangul_rules.documents.files import convert_document, convert_file
from hangul_rules.documents.formats import FORMATS

__all__ = ["FORMATS", "convert_document", "convert_file"]
