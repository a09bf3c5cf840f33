"""The public corpora: where they come from and how they are read."""
