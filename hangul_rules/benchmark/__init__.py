"""Accuracy and speed of the converter, beside its peers. docs/benchmark.md gives the method."""

# Each section and the function that runs it. Named rather than imported, since every command starts by reading this.
SECTIONS = {
    "news": "accuracy:news",
    "kpc": "accuracy:kpc",
    "false-changes": "stability:false_changes",
    "round-trip": "stability:round_trip",
    "second-pass": "stability:second_pass",
    "vocabulary-gain": "vocabulary:gain",
    "vocabulary-precision": "vocabulary:precision",
    "detect": "detection:detection",
    "cases": "cases:cases",
    "neural": "neural:accuracy",
    "bertscore": "neural:bertscore",
    "tokenizers": "tokenizers:schemes",
    "phonemes": "tokenizers:phonemes",
    "align": "alignment:accuracy",
    "sentiment": "sentiment:sentiment",
    "speed": "speed:speed",
    "fallback": "decoding:fallback",
    "decoding": "decoding:against_fairseq",
    "startup": "footprint:startup",
    "memory": "footprint:memory",
    "large-files": "scale:large_files",
    "jobs": "scale:jobs",
    "long-book": "alignment:long_book",
    "size": "footprint:size",
    "interfaces": "interfaces:interfaces",
    "awkward": "interfaces:awkward",
    "bulk": "interfaces:bulk",
}
USUAL = [name for name in SECTIONS if name != "bulk"]  # that one takes half an hour
