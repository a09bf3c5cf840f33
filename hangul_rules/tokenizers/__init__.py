"""The five ways to tokenize Korean of Kim, Hirasawa and Komachi 2020."""

from hangul_rules.tokenizers.phonemes import compose, decompose
from hangul_rules.tokenizers.schemes import SCHEMES
from hangul_rules.tokenizers.tokenizer import Tokenizer

__all__ = ["SCHEMES", "Tokenizer", "compose", "decompose"]
