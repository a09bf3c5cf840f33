"""Finds the places where a rule may apply, and decides each from its context, on whole arrays at once."""
