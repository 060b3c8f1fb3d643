"""Listed abbreviations, units without a number, and words with hyphens or dots."""

import re
from collections.abc import Callable, Iterator

from normlang.languages.forms.grammar import Grammar
from normlang.languages.forms.lookup import LATIN, WORD_END, WORD_START
from normlang.languages.forms.written.amounts import read_unit
from normlang.text.edits import Edit, Rule, spoken
from normlang.text.lazy_pattern import LazyPattern
from normlang.text.phrases import build_searcher, lower
from normlang.text.readings import alt

_MAY_HAVE_COMPOUND = re.compile(f"[-‐‑.][{LATIN}]")
_KEY_START, _KEY_END = LazyPattern(WORD_START), LazyPattern(f"(?<![{LATIN}])|{WORD_END}")
_PART = f"[{LATIN}]{{1,12}}"
_COMPOUND = LazyPattern(
    rf"{WORD_START}(?:{_PART}(?:[-‐‑]{_PART}){{1,5}}|[A-Za-z](?:\.[A-Za-z]){{1,7}}){WORD_END}"
)

type AbbreviationTest = Callable[[str, int, int], bool]
"""Returns False if `text[start:end]` is only the end of a word, in a script without spaces."""


class AbbreviationRules:
    def __init__(self, grammar: Grammar, is_abbreviation: AbbreviationTest | None = None) -> None:
        self._grammar, self._is_abbreviation = grammar, is_abbreviation
        lone_units = [unit for unit in grammar.get_words("lone_units") if len(unit) > 1]
        self._keys = [*grammar.abbreviations, *lone_units]
        self._search_keys = build_searcher(self._keys)

    def build_rules(self) -> list[Rule]:
        may_match: Callable[[str], object] = self._has_key
        if not self._grammar.is_spaced:
            # Each key has an ASCII character or ends in a sign, which is quicker to search for.
            characters = "".join(
                next(filter(str.isascii, key.replace(" ", "")), key[-1]) for key in self._keys
            )
            may_match = re.compile(f"[{re.escape(characters + characters.upper())}]").search
        return [
            Rule("written_forms", self.find_abbreviation_edits, may_match, is_local=True),
            Rule(
                "written_forms",
                self.find_compound_edits,
                _MAY_HAVE_COMPOUND.search,
                is_local=True,
                on_words=False,
            ),
        ]

    def _find_keys(self, lowered: str) -> list[tuple[int, int]]:
        """Return the range of each key in `lowered` that does not split a Latin word."""
        ranges = []
        for last_index, key in self._search_keys(lowered):
            start, end = last_index + 1 - len(key), last_index + 1
            if _KEY_START.match(lowered, start) and _KEY_END.match(lowered, end):
                ranges.append((start, end))
        return ranges

    def _has_key(self, text: str) -> object:
        return self._find_keys(text.lower())

    def find_abbreviation_edits(self, text: str) -> Iterator[Edit]:
        """Yield an edit for the longest key at each index, from left to right."""
        grammar, lowered, min_start = self._grammar, lower(text), 0
        for start, end in sorted(self._find_keys(lowered), key=lambda span: (span[0], -span[1])):
            if start < min_start:
                continue
            if self._is_abbreviation and not self._is_abbreviation(text, start, end):
                min_start = start + 1
                continue
            key, min_start = lowered[start:end], end
            if key in grammar.abbreviations:
                spelled = grammar.spell_letters(re.sub(r"[./\s]", "", key))
                readings = alt(*grammar.abbreviations[key], spelled, key.replace(".", " ").strip())
            else:
                readings = read_unit(grammar, key)
            yield spoken(text, start, end, readings)

    def find_compound_edits(self, text: str) -> Iterator[Edit]:
        """Yield edits that let Wi-Fi match wifi, and U.S. match US."""
        for match in _COMPOUND.finditer(text):
            parts = re.split("[-‐‑.]", lower(match[0]))
            joined, separate = self._grammar.spell_letters("".join(parts)), " ".join(parts)
            readings = alt(joined, separate) if "." in match[0] else alt(separate, joined)
            yield spoken(text, *match.span(), readings)
