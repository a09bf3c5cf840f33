"""BERT models of Northern text: further pretraining, its evaluation, and fine-tuning for sentiment."""
