"""Builds the tables and weights in `hangul_rules/data`. Nothing here runs during a conversion."""
