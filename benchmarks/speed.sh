#!/bin/sh
# Measure speed, start-up, memory and size. Takes the options of `hangul-rules benchmark`.
exec hangul-rules benchmark --only phonemes speed fallback decoding startup memory large-files jobs long-book size \
    interfaces awkward "$@"
