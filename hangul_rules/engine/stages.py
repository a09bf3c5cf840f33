"""The order in which the rules work: quotes, the user's words, the built-in words, then letters and spaces.

New spaces can lay bare a word that a compound hid, so words are looked for again until none is found.
"""

import re
from collections.abc import Callable, Iterator

from hangul_rules.edits import Edit, splice
from hangul_rules.engine.cells import SENTENCE_END
from hangul_rules.engine.decisions import Decisions
from hangul_rules.engine.draft import Draft, changed_places
from hangul_rules.engine.engine import engine_for
from hangul_rules.engine.protect import Protection, Spans
from hangul_rules.engine.tidy import needs_tidying, tidy, untidied, untidied_edit
from hangul_rules.engine.words import Words, built_in
from hangul_rules.rules import ENGINE_RULES, punctuation, vocabulary
from hangul_rules.rules.beside_signs import suffixes_after_quotes
from hangul_rules.rules.names import personal_names
from hangul_rules.rules.particles import TAIL
from hangul_rules.rules.pattern import Norm

_MOST_ROUNDS = 6


class Stages:
    def __init__(
        self,
        to: Norm,
        rules: tuple[str, ...],
        keep: frozenset[str],
        glossary: tuple[tuple[str, str], ...],
        keep_names: bool,
        annotate: bool,
    ) -> None:
        self._to, self._annotate = to, annotate
        self._punctuation, self._vocabulary = "punctuation" in rules, "vocabulary" in rules
        self._engine_rules = tuple(rule for rule in rules if rule in ENGINE_RULES)
        entries = vocabulary.written_forms(vocabulary.glossary_rows(dict(glossary)), to)
        self._glossary = Words(entries, to, vocabulary.GLOSSARY) if entries else None

        finders: list[Callable[[str], Spans]] = [personal_names] if keep_names else []
        if to == "sk":
            finders.append(suffixes_after_quotes)
        if self._glossary:
            finders.append(self._glossary.glossed)
        if annotate and self._vocabulary:
            finders.append(built_in(to).glossed)
        # What a glossary writes is final. One syllable is so only as a whole word, or 위 would hold 스위스.
        written = {entry.equivalents[0] for entry in entries}
        if syllables := "".join(word for word in written if len(word) == 1):
            lone = re.compile(f"(?<![가-힣])[{re.escape(syllables)}](?={TAIL.pattern})")
            finders.append(lambda text: (match.span() for match in lone.finditer(text)))
        self._kept = Protection(keep)
        self._settled = Protection(keep | {word for word in written if len(word) > 1}, finders)

    def punctuate(self, text: str) -> list[punctuation.Change]:
        """Quotes pair across lines, so this reads a whole text."""
        if not (self._punctuation and punctuation.may_change(text, self._to)):
            return []
        return punctuation.changes(text, self._to, self._kept.spans(text))

    def rewrite(self, text: str, explaining: bool) -> Draft:
        """Every other rule. None of them reads further than a sentence."""
        draft = Draft(text, explaining, needs_tidying(text))
        if self._glossary:
            draft.revise(self._find(self._glossary, draft, self._kept))
        if self._vocabulary:
            draft.revise(self._find(built_in(self._to), draft, self._settled))
            self._flag(draft)
        if self._engine_rules:
            decisions = self._decide(draft.text, draft.is_untidy, with_doubts=explaining)
            if explaining:
                draft.revise(list(decisions.edits(draft.text, self._to, 0)))
            else:
                draft.text = splice(draft.text, decisions.replacements())
        for _ in range(_MOST_ROUNDS if draft.text != text else 0):
            if not self._replace_more(draft):
                break
        if self._vocabulary:
            self._flag(draft)
        return draft

    def _replace_more(self, draft: Draft) -> bool:
        edits = self._find(self._glossary, draft, self._settled) if self._glossary else []
        if self._vocabulary and not edits:
            edits = self._find(built_in(self._to), draft, self._settled)
        draft.revise(edits)
        changed = changed_places(edits) if edits else []
        if changed and self._engine_rules:
            draft.revise(list(self._respelled(draft, changed)))
        return bool(changed)

    def _flag(self, draft: Draft) -> None:
        """Done both before and after respelling, which hides some words (로력) and lays others bare."""
        if draft.keeps_edits:
            draft.revise(self._find(built_in(self._to, flags=True), draft, self._settled))

    def _find(self, words: Words, draft: Draft, protection: Protection) -> list[Edit]:
        if not draft.is_untidy:
            return words.edits(draft.text, protection, self._annotate)
        clean, spans = tidy(draft.text)
        return [untidied_edit(edit, draft.text, spans) for edit in words.edits(clean, protection, self._annotate)]

    def _decide(self, text: str, is_untidy: bool, with_doubts: bool) -> Decisions:
        engine = engine_for(self._to, self._engine_rules)
        if not is_untidy:
            return engine.decide(text, self._settled, with_doubts)
        clean, spans = tidy(text)
        return untidied(engine.decide(clean, self._settled, with_doubts), spans)

    def _respelled(self, draft: Draft, places: list[int]) -> Iterator[Edit]:
        """The engine's changes to the sentences at these places."""
        text, done = draft.text, 0
        for place in places:
            if place >= done:
                start = max((end.end() for end in SENTENCE_END.finditer(text, done, place)), default=done)
                done = end.end() if (end := SENTENCE_END.search(text, place)) else len(text)
                sentence = text[start:done]
                yield from self._decide(sentence, draft.is_untidy, with_doubts=False).edits(sentence, self._to, start)
