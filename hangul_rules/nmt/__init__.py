"""Translation models: decoding and reranking, which need no torch, and training, which does."""

from importlib import import_module

from hangul_rules.extras import needs_extra

with needs_extra("neural"):
    for module in ("ctranslate2", "msgspec", "rapidfuzz", "sentencepiece"):
        import_module(module)
