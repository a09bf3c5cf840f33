#!/bin/sh
# Adapt multilingual BERT and measure it. Takes the folder of the corpora.
set -e
hangul-rules train lm/north-bert-small.toml --data "$1"
hangul-rules perplexity --data "$1" --sentences 300 --adapted models/north-bert-small \
    --model google-bert/bert-base-multilingual-cased
