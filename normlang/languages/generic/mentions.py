"""Finds the figures and negators of a generic language in normalized text."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property

from normlang.languages.generic.cldr import Unit
from normlang.languages.generic.data import LanguageData, get_option, get_words
from normlang.languages.generic.numbers import NumberReader, list_readings
from normlang.text.language import Mention, MentionFinder
from normlang.text.phrases import any_of, entries, groups

_LEXICON_NUMBERS = (*range(100), *range(100, 1000, 100), 1000, 2000, 10**6, 2 * 10**6)


class MentionParser:
    """Its lexicon keys have no spaces in a script without spaces, whose tokens are graphemes."""

    def __init__(self, data: LanguageData, numbers: NumberReader, units: Mapping[str, Unit]):
        self._is_unspaced = get_option(data, "unspaced")
        negators = data.get("negators", {})
        self._negators = {
            self._get_key(word): group[0]
            for group in groups(negators.get("groups", ""))
            for word in group
        }
        exceptions = entries(negators.get("exceptions", "")) + get_words(data, "not_numbers")
        self._exceptions = set(map(self._get_key, exceptions))
        self._conjunctions = set(get_words(data, "and"))
        self._points = set(get_words(data, "point"))
        self._scales = {word: scale for scale, words in numbers.scales.items() for word in words}
        self._values: dict[str, int] = {}
        self._ordinals: set[str] = set()
        self._prefixes = dict.fromkeys(get_words(data, "minus")[:1], ("number", "-"))
        self._suffixes: dict[str, tuple[str, str]] = {}
        # Where a whole number is one word, no finite lexicon holds the numbers.
        if get_option(data, "compounds"):
            self._scales.clear()
        else:
            self._add_numbers(numbers)
            self._add_units(units)

    def _get_key(self, phrase: str) -> str:
        return phrase.replace(" ", "") if self._is_unspaced else phrase

    def _add_numbers(self, numbers: NumberReader) -> None:
        for is_ordinal, read in ((False, numbers.read_cardinal), (True, numbers.read_ordinal)):
            for number in _LEXICON_NUMBERS:
                for index, phrase in enumerate(list_readings(read(number) or "")):
                    # Words add up to most numbers, but not to all: quatre vingt dix.
                    is_needed = " " not in phrase or (not index and number < 100)
                    key = self._get_key(phrase.replace("'", ""))
                    if key and is_needed and key not in self._values and key not in self._scales:
                        self._values[key] = number
                        if is_ordinal:
                            self._ordinals.add(key)

    def _add_units(self, units: Mapping[str, Unit]) -> None:
        for kind, patterns in units.values():
            name = "".join(patterns[0])
            for prefix, suffix in patterns:
                affixes = self._suffixes if suffix else self._prefixes
                affixes.setdefault(self._get_key(suffix or prefix), (kind, name))

    def _match_any(self, phrases: Iterable[str]) -> str:
        return any_of(phrases, " ?" if self._is_unspaced else "") + r"(?!\S)"

    @cached_property
    def _number_word(self) -> re.Pattern[str]:
        return re.compile(
            rf"(?<!\S){self._match_any([*self._values, *self._scales, *self._points])}"
        )

    @cached_property
    def _mention(self) -> re.Pattern[str]:
        word = self._match_any([*self._values, *self._scales])
        connector = self._match_any(self._conjunctions | self._points)
        return re.compile(
            rf"(?<!\S)(?:{self._match_any(self._exceptions)}"
            rf"|(?P<negator>{self._match_any(self._negators)})"
            rf"|(?:(?P<prefix>{self._match_any(self._prefixes)}) )?"
            rf"(?P<number>{word}(?: (?:{connector} )?{word})*)"
            rf"(?: (?P<suffix>{self._match_any(self._suffixes)}))?)"
        )

    def build_finder(self) -> MentionFinder:
        triggers = [*self._values, *self._scales, *self._negators]
        context = [*triggers, *self._exceptions, *self._conjunctions, *self._points]
        return MentionFinder(
            self.find_mentions,
            frozenset(phrase.split()[0] for phrase in triggers),
            frozenset(" ".join([*self._exceptions, *self._prefixes]).split()),
            frozenset(" ".join([*context, *self._suffixes]).split()),
        )

    def find_mentions(self, text: str) -> Iterator[Mention]:
        for match in self._mention.finditer(text):
            if match["negator"]:
                yield Mention(*match.span(), "negation", self._negators[self._get_key(match[0])])
            elif match["number"]:
                yield self._parse_figure(match)

    def _parse_figure(self, match: re.Match[str]) -> Mention:
        words = [self._get_key(word) for word in self._number_word.findall(match["number"])]
        kind, key = "number", self._parse_value(words)
        for group, affixes in (("prefix", self._prefixes), ("suffix", self._suffixes)):
            if match[group]:
                kind, name = affixes[self._get_key(match[group])]
                key += f" {name}"
        # One is also an article, and an ordinal or a single character is often no count.
        is_grapheme = self._is_unspaced and " " not in match[0]
        is_ambiguous = key in ("0", "1") or is_grapheme or match[0] in self._ordinals
        return Mention(*match.span(), kind, key, is_ambiguous)

    def _parse_value(self, words: list[str]) -> str:
        """Return the digits of `words`. A slash separates numbers that do not add up to one."""
        key = ""
        terms: list[int] = []
        for word in words:
            if word in self._scales:
                scale, count = self._scales[word], 0
                while terms and terms[-1] < scale:
                    count += terms.pop()
                terms.append((count or 1) * scale)
            elif word not in self._values:  # A decimal point.
                key, terms = f"{key}{sum(terms)}.", []
            else:
                value = self._values[word]
                if terms and (not sum(terms) or terms[-1] % 10 ** len(str(value))):
                    key, terms = f"{key}{sum(terms)}/", []
                terms.append(value)
        return f"{key}{sum(terms)}"
