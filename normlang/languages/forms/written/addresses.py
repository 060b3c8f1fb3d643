"""Web and e-mail addresses, identifiers and file names."""

import re
from collections.abc import Iterator
from functools import cached_property

from normlang.languages.forms.grammar import Grammar
from normlang.languages.forms.lookup import LATIN
from normlang.languages.forms.written.numbers import read_label
from normlang.text.edits import Edit, Rule, spoken
from normlang.text.lazy_pattern import LazyPattern
from normlang.text.phrases import any_of, lower
from normlang.text.readings import PLAIN, Readings, alt, maybe, seq

_MAY_HAVE_ADDRESS = re.compile(r"[.@](?<=[A-Za-z\d].)[A-Za-z\d]")
_IDENTIFIER_SEPARATOR = re.compile(
    r"[_.](?:(?<=[A-Za-z\d]_)(?=[A-Za-z\d])|(?<=[A-Za-z\d]{3}\.)(?=[a-z]{2,4}\d?\b))"
)
_ADDRESS_PART = LazyPattern(r"\d+|[a-z]+|.")
_SEPARATOR_NAMES = {
    ".": ("address_dot", "dot"),
    "/": ("slash", "address_slash"),
    "-": ("dash",),
    "_": ("underscore",),
    ":": ("colon",),
}
_MAX_SPLIT_INDEX = 20


class AddressRules:
    def __init__(self, grammar: Grammar) -> None:
        self._grammar = grammar
        self._address_words = grammar.load_table("address_words")

    def build_rules(self) -> list[Rule]:
        return [
            Rule("written_forms", edits, pattern.search, on_words=False, is_local=True)
            for edits, pattern in (
                (self.find_address_edits, _MAY_HAVE_ADDRESS),
                (self.find_separator_edits, _IDENTIFIER_SEPARATOR),
            )
        ]

    @cached_property
    def _address_pattern(self) -> re.Pattern[str]:
        domains = any_of(self._grammar.get_words("domains"))
        host = r"[a-z0-9-]{1,63}(?:\.[a-z0-9-]{1,63}){0,5}"
        return re.compile(
            rf"(?<![{LATIN}\d.])(?:(?P<prefix>https?://(?:www\.)?|www\.){host}"
            rf"|[a-z0-9_.+-]{{1,64}}@{host}|{host}\.{domains}(?![{LATIN}\d]))"
            r"(?:/[a-z0-9_/.?=&#%-]{0,200}[a-z0-9/])?"
        )

    def find_address_edits(self, text: str) -> Iterator[Edit]:
        """Yield an edit for each address. Its scheme identifies nothing, so it is no figure."""
        for match in self._address_pattern.finditer(lower(text)):
            start = match.start()
            for part in _ADDRESS_PART.findall(match["prefix"] or ""):
                yield spoken(text, start, start + len(part), self._read_part(part), PLAIN)
                start += len(part)
            readings = self._read_address(match[0][start - match.start() :])
            yield spoken(text, start, match.end(), readings, "code")

    def find_separator_edits(self, text: str) -> Iterator[Edit]:
        """Yield an edit for the _ of user_dev and the . of config.json, which may be silent."""
        for match in _IDENTIFIER_SEPARATOR.finditer(text):
            yield spoken(text, *match.span(), maybe(self._read_part(match[0])))

    def _read_address(self, address: str) -> Readings:
        return seq(*map(self._read_part, _ADDRESS_PART.findall(address)))

    def _read_part(self, part: str) -> Readings:
        grammar = self._grammar
        if part.isdigit():
            return read_label(grammar, part)
        if part.isalpha():
            # A speaker says gmail as "g mail", and names as their syllables.
            splits = [f"{part[:n]} {part[n:]}" for n in range(1, min(len(part), _MAX_SPLIT_INDEX))]
            return alt(grammar.spell_letters(part), *self._address_words.get(part, ()), *splits)
        if part in _SEPARATOR_NAMES:
            return alt(*grammar.get_words(*_SEPARATOR_NAMES[part]))
        return alt(*(name.strip("-") for name in grammar.symbols.get(part, ("",))))
