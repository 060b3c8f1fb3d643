"""Converts a user's abbreviations and alias groups to replacements.

An alias is a reading of the entry as it is written. The entries of a group are equivalent, but
equivalence never passes from one group to another, or to the expansion of an abbreviation.
"""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from normlang.text.language import Language
from normlang.text.lazy_pattern import LazyPattern
from normlang.text.phrases import collect_words, lower
from normlang.text.readings import Readings, Value, alt
from normlang.text.replacements import Replacement
from normlang.text.rewriter import Rewriter

_LATIN_CONSONANTS = LazyPattern("[b-df-hj-np-tv-xzđ]+")


class Entry(NamedTuple):
    """A user's phrase, and what the language's rules make of it."""

    written: str
    """The phrase after Unicode repair."""
    normalized: str
    readings: Readings
    """All its readings. The default is `normalized`."""


def analyze_entries(
    phrases: Iterable[str], repairer: Rewriter, rewriter: Rewriter
) -> dict[str, Entry]:
    """Return the `Entry` of each phrase. `repairer` has only the first rules of `rewriter`."""
    distinct_phrases = list(dict.fromkeys(phrases))
    repaired_texts = repairer.rewrite_batch(distinct_phrases).texts
    rewrites = rewriter.rewrite_batch(distinct_phrases)
    entries = {}
    for index, phrase in enumerate(distinct_phrases):
        rewritten = rewrites.get_row(index)
        normalized = " ".join(rewritten.text.split())
        readings = alt(normalized, rewritten.build_readings()) if rewritten.spans else normalized
        entries[phrase] = Entry(repaired_texts[index].strip(), normalized, readings)
    return entries


def build_abbreviation_replacements(
    abbreviations: Iterable[tuple[str, Sequence[str]]], entries: Mapping[str, Entry]
) -> list[Replacement]:
    """Return a replacement that reads each abbreviation as an expansion or as its letters."""
    replacements = []
    for abbreviation, expansions in abbreviations:
        readings = alt(*(entries[phrase].readings for phrase in (*expansions, abbreviation)))
        replacements.append(Replacement(entries[abbreviation].written, readings, True))
    return replacements


class _Alias(NamedTuple):
    """The identity of an entry. Entries that match the same text have the same identity."""

    phrase: str
    is_literal: bool
    """True if it is matched in normalized text, and False if it is matched only as written."""
    is_case_sensitive: bool = False


class AliasReplacements(NamedTuple):
    written: list[Replacement]
    """For the rule that runs before case, punctuation and written forms."""
    normalized: list[Replacement]
    """For the rule that runs last."""


def build_alias_replacements(
    groups: Sequence[Sequence[Entry]], language: Language
) -> AliasReplacements:
    """Return the replacements that make the entries of each group equivalent.

    A group's canonical entry is its first literal entry that no other group has. It stays as it
    is, and is the default reading of the group's other unshared entries. An entry that several
    groups share keeps its own default reading.
    """
    entries_by_alias: dict[_Alias, list[Entry]] = defaultdict(list)
    alias_groups: dict[frozenset[_Alias], list[_Alias]] = {}
    for group in groups:
        aliases = []
        for position, entry in enumerate(entry for entry in group if entry.normalized):
            aliases.append(_identify_alias(entry, position == 0, language))
            entries_by_alias[aliases[-1]].append(entry)
        if len(set(aliases)) > 1:
            alias_groups.setdefault(frozenset(aliases), list(dict.fromkeys(aliases)))

    # Words inside a `Value` match plain words, but not the words of another `Value`. So two
    # entries of different groups do not match by way of a third entry that the groups share.
    group_readings: dict[_Alias, list[Readings]] = defaultdict(list)
    for group_index, aliases in enumerate(alias_groups.values()):
        literal_phrases = [alias.phrase for alias in aliases if alias.is_literal]
        for alias in aliases:
            words = alt(*literal_phrases or [entries_by_alias[alias][0].normalized])
            group_readings[alias].append(Value(f"alias {group_index}", words))

    canonical_aliases: dict[_Alias, _Alias] = {}
    for aliases in alias_groups.values():
        unshared = [alias for alias in aliases if len(group_readings[alias]) == 1]
        if canonical := next((alias for alias in unshared if alias.is_literal), None):
            canonical_aliases |= dict.fromkeys(unshared, canonical)

    replacements = AliasReplacements([], [])
    for alias, values in group_readings.items():
        canonical = canonical_aliases.get(alias)
        canonical_text = entries_by_alias[canonical][0].normalized if canonical else None
        for entry in dict.fromkeys(entries_by_alias[alias]):
            readings = None if canonical == alias else alt(canonical_text, entry.readings, *values)
            # An entry with written forms is replaced before the rules for those forms run.
            is_plain = alias.is_literal and isinstance(entry.readings, str)
            replacements.written.append(
                Replacement(entry.written, None if is_plain else readings, alias.is_case_sensitive)
            )
            if alias.is_literal:
                replacements.normalized.append(Replacement(alias.phrase, readings))
    return replacements


def _identify_alias(entry: Entry, is_first: bool, language: Language) -> _Alias:
    if _collides_with_word(entry.written, is_first, language):
        return _Alias(entry.written, is_literal=False, is_case_sensitive=True)
    if _is_expanded(entry):
        return _Alias(lower(entry.written), is_literal=False)
    return _Alias(lower(entry.normalized), is_literal=True)


def _collides_with_word(written: str, is_first: bool, language: Language) -> bool:
    """Return True if only its capitals distinguish `written` from an ordinary word: CA and ca.

    A name that is first in its group ignores case, like any term.
    """
    lowered = lower(written)
    if lowered == written or not written.isalpha() or (is_first and written.istitle()):
        return False
    if language.is_ordinary_word:
        return bool(language.is_ordinary_word(lowered))
    return not written.istitle() and not _LATIN_CONSONANTS.fullmatch(lowered)


def _is_expanded(entry: Entry) -> bool:
    """Return True if a rule has read the letters of `entry` as other words: TP as thành phố."""
    if isinstance(entry.readings, str):
        return False
    normalized = _get_base_letters(entry.normalized)
    words = collect_words([entry.written])
    return any(_get_base_letters(word) not in normalized for word in words)


def _get_base_letters(text: str) -> str:
    return "".join(filter(str.isalpha, unicodedata.normalize("NFD", lower(text))))
