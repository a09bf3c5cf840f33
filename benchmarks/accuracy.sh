#!/bin/sh
# Score the conversions. Takes the options of `hangul-rules benchmark`.
exec hangul-rules benchmark --only news kpc false-changes round-trip second-pass \
    vocabulary-gain vocabulary-precision detect cases neural bertscore tokenizers align sentiment "$@"
