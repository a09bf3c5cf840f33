"""Whether a word that the text spells really stands there, between the boundaries of morphemes."""

import re

from hangul_rules.rules import nouns, particles
from hangul_rules.rules.vocabulary import ALWAYS, NEVER, WORD, Entry

_NUMBER = re.compile(r"(?:\d ?[십백천만억조]*여?|(?<![가-힣])[몇수일이삼사오륙육칠팔구]?[십백천만억]+여?|몇) ?\Z")
_ADVERB_TAIL = re.compile("[는도]?(?![가-힣])")
_INSIDE_LATIN = re.compile("(?<=[A-Za-z0-9])[A-Za-z0-9]")
_SHORTEST_SAFE = 3  # a word of fewer syllables is often spelt by the ends of two others


def stands(entry: Entry, text: str, start: int, end: int) -> bool:
    word, _, kind, scope, _, follower, _ = entry
    opens = nouns.starts_word(text, start)
    if follower:
        return opens and follower.match(text, end) is not None
    if kind == "glossary" and (word[0] < "가" or word[-1] < "가"):
        return (opens or word[0] < "가") and not (_INSIDE_LATIN.match(text, start) or _INSIDE_LATIN.match(text, end))
    if scope in (ALWAYS, NEVER):
        return True
    if kind == "adverb":
        return opens and _ADVERB_TAIL.match(text, end) is not None
    if kind == "unit":
        if not _NUMBER.search(text, max(0, start - 8), start):
            return False
    elif not opens and (scope == WORD or not _starts_a_part(text, start, end)):
        return False
    if tail := particles.TAIL.match(text, end):
        if opens and tail.end() == end:
            return True
        if particles.can_follow(particles.varying_particle(text, end), particles.ending(word)):
            is_trusted = opens and (end - start >= _SHORTEST_SAFE or kind == "glossary")
            return is_trusted or not nouns.is_inside_noun(text, start, end)
    return scope != WORD and _ends_a_part(text, start, end, kind) and not nouns.is_inside_noun(text, start, end)


def _starts_a_part(text: str, start: int, end: int) -> bool:
    is_prefixed = end - start >= _SHORTEST_SAFE and nouns.follows_prefix(text, start)
    return (is_prefixed or nouns.follows_noun(text, start)) and not nouns.loses_its_head(text, start, end)


def _ends_a_part(text: str, start: int, end: int, kind: str) -> bool:
    if kind in ("place", "person"):
        # At the start of a word a name is trusted: 독일어 is not 독 and 일어.
        is_whole = nouns.starts_word(text, start) or not nouns.loses_its_tail(text, start, end)
        return is_whole and nouns.word_goes_on(text, end, nouns.NAME_SUFFIXES)
    # A short word before 하다 is often another word: 대령하다.
    is_verb = (end - start >= _SHORTEST_SAFE or kind == "glossary") and nouns.LIGHT_VERB.match(text, end)
    goes_on = end - start > 1 and bool(is_verb or nouns.word_goes_on(text, end))
    return goes_on and not nouns.loses_its_tail(text, start, end)
