"""The differences between the norms, a module for each. Rules propose; `hangul_rules.engine` decides."""

from collections.abc import Collection

from hangul_rules.rules import endings, initial_sound, saisiot, spelling
from hangul_rules.rules.pattern import Norm, Pattern

LETTER_PATTERNS = {
    "initial_sound": initial_sound.patterns,
    "saisiot": saisiot.patterns,
    "endings": endings.patterns,
    "spelling": spelling.patterns,
}
LETTER_REASONS = (
    *initial_sound.REASONS.values(),
    *saisiot.REASONS.values(),
    *endings.REASONS.values(),
    *spelling.REASONS.values(),
)
ENGINE_RULES = (*LETTER_PATTERNS, "spacing")  # which swap syllables and move spaces
RULES = (*ENGINE_RULES, "vocabulary", "punctuation")


def letter_patterns(to: Norm, rules: Collection[str] = RULES) -> list[Pattern]:
    return [pattern for rule, patterns in LETTER_PATTERNS.items() if rule in rules for pattern in patterns(to)]
