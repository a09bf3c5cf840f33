"""The table of compound verbs."""

from hangul_rules.rebuild.lexicon import Lexicon
from hangul_rules.rebuild.word_tables import write_rows
from hangul_rules.rules.compound_verbs import LONGEST_FIRST_PART, SECOND_VERBS

# After these, 지다 is a verb of its own: 책임을 대신하여 지다, 싸워 지다.
_BEFORE_A_FREE_VERB = {"하여", "싸워", "위해", "의해", "대해", "통해", "따라", "나눠", "누어"}


def write_compound_verbs(lexicon: Lexicon) -> None:
    headwords = {row["headword"] for row in lexicon.rows("learners-dictionary") if row["pos"] in ("동사", "형용사")}
    eo_forms = {
        row["eo_form"] for row in lexicon.predicates if row["headword"] in headwords and row["north_flag"] == "0"
    }
    unsafe = _BEFORE_A_FREE_VERB | lexicon.nouns
    seconds = {}
    for first in (form for form in eo_forms if 1 < len(form) <= LONGEST_FIRST_PART):
        # 따라 mostly ends the phrase 에 따라, whatever comes next.
        verbs = {verb for verb in SECOND_VERBS if f"{first}{verb}다" in headwords and first != "따라"}
        # -어지다 follows any predicate, but a form that also spells a noun (기여, 부어) proves nothing.
        if first[-2:] not in unsafe and first[-1] in "아어여워져겨려혀쳐":
            verbs.add("지")
        seconds[first] = verbs

    def shorter(first: str) -> set[str]:
        return next((seconds[first[cut:]] for cut in range(1, len(first)) if first[cut:] in seconds), set())

    # The longest first part counts, so 만들어 keeps 만들어 내다 from matching as 들어내다.
    rows = ((first, ",".join(sorted(verbs)) or "-") for first, verbs in seconds.items() if verbs != shorter(first))
    write_rows("compound_verbs", "the first part of a compound verb, and the verbs that follow it", rows)
