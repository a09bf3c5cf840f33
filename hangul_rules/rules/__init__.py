"""The differences between the norms, a module for each. Rules propose; `hangul_rules.engine` decides."""

from hangul_rules.rules import endings, initial_sound, saisiot, spelling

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
RULES = (*LETTER_PATTERNS, "spacing")
