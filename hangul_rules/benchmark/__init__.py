"""Accuracy and speed of the converter, beside its peers. docs/benchmark.md gives the method."""
