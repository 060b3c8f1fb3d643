"""What a language supplies to the shared rules: its tables, and how it reads numbers aloud."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from itertools import groupby
from typing import Any, Literal, NamedTuple

from normlang.languages.forms.lexicon import DIGITS, Lexicon
from normlang.languages.forms.lookup import PhraseLookup
from normlang.languages.forms.units import UnitTable
from normlang.text.edits import Edit, apply
from normlang.text.phrases import any_of, entries, lower, table
from normlang.text.readings import Readings, Value, alt, seq

TOKEN_START, TOKEN_END = r"(?<!\S)", r"(?!\S)"
_MAX_SPELLED_LETTERS = 12
_REPEAT_WORDS = {2: "double", 3: "triple", 4: "quadruple", 5: "quintuple", 6: "sextuple"}

type Usage = Literal["quantity", "label", "year"]
"""What the context shows a number to be. Without a cue, it is a quantity."""


class Verbalizer(NamedTuple):
    """The part of a language's grammar that no table can hold."""

    lexicon: Lexicon
    read_cardinal: Callable[[int], Readings]
    read_clock: Callable[[int, int, int], Readings]
    """From an hour, a minute and a second."""
    read_label: Callable[[str, Usage], Readings | None]
    """Further readings of two or more digits that may be a year or a room number."""
    read_ordinal: Callable[[int], Readings] | None = None
    """For a language that has ordinal suffixes, and reads the day of a month as an ordinal."""
    is_absorbed: Callable[[str, int, int, str], bool] = lambda text, start, end, digits: False
    """Whether a short reading of the digits at `text[start:end]` would form an ordinary word
    with their neighbours."""


class Grammar:
    """The tables of a language's `forms.toml`, prepared for lookups."""

    def __init__(
        self, data: Mapping[str, Any], verbalizer: Verbalizer, is_spaced: bool = True
    ) -> None:
        self.data, self.verbalizer, self.is_spaced = data, verbalizer, is_spaced
        self.style = data["style"]
        self.lexicon = verbalizer.lexicon
        self.get_words, self.get_readings = self.lexicon.get_words, self.lexicon.get_readings
        self.read_cardinal = verbalizer.read_cardinal

        self.units = UnitTable(data, self.get_words("counted"))
        self.abbreviations = self.load_table("abbreviations")
        self.code_prefixes = self.load_table("code_prefixes")
        self.code_suffixes = self.load_table("code_suffixes")
        self.day_parts = self.load_table("day_parts")
        self.english_numbers = self.load_table("english_numbers")
        self.letter_names = self.load_table("letters")
        self.money_scales = self.load_table("money_scales")
        self.months = self.load_table("months")
        self.short_scales = self.load_table("short_scales")
        self.special_readings = self.load_table("special_readings")
        self.symbols = self.load_table("symbols")

        self.cues = {name: self.build_lookup(entries(cues)) for name, cues in data["cues"].items()}
        self.unit_lookup = self.build_lookup([*self.units.by_symbol, *self.units.by_name])
        self.scale_lookup = self.build_lookup([*self.lexicon.scales, *self.short_scales])
        self.money_scale_lookup = self.build_lookup(self.money_scales)
        self.non_scale_lookup = self.build_lookup(self.get_words("not_scales"))
        self.half_lookup = self.build_lookup(self.get_words("half"))
        self.dotted_lookup = self.build_lookup(key for key in self.abbreviations if "." in key)
        self.special_cue_lookup = self.build_lookup(
            key.rpartition(" ")[0] for key in self.special_readings if " " in key
        )
        self._digit_readings = {digit: Value(digit, self.get_readings(digit)) for digit in DIGITS}

    def load_table(self, name: str) -> dict[str, tuple[str, ...]]:
        """Return the table `name` of the rule data. An undefined table is empty."""
        return table(self.data.get(name, {}))

    def build_lookup(self, phrases: Iterable[str]) -> PhraseLookup:
        return PhraseLookup(phrases, self.is_spaced)

    def build_token_pattern(self, phrases: Iterable[str]) -> str:
        """Return a pattern for `phrases` in tokenized text. A segmenter may split them anywhere."""
        return any_of(phrases) + TOKEN_END if self.is_spaced else any_of(phrases, " ?")

    def find_cue_before(self, name: str, text: str, end: int) -> str:
        """Return the phrase of the cue list `name` that precedes `end`, or ""."""
        return self.cues[name].match_before(text, end) if name in self.cues else ""

    def find_cue_at(self, name: str, text: str, start: int) -> str:
        """Return the phrase of the cue list `name` that starts at `start`, or ""."""
        return self.cues[name].match_at(text, start) if name in self.cues else ""

    def find_usage(self, text: str, start: int) -> Usage:
        """Return the usage that the preceding word gives the number at `start`."""
        if self.find_cue_before("year", text, start):
            return "year"
        return "label" if self.find_cue_before("label", text, start) else "quantity"

    def spell_digits(self, digits: str, counts_repeats: bool = True) -> Readings:
        """Return the readings of `digits` one by one. With `counts_repeats`, 888 is "triple 8"."""
        parts: list[Readings] = []
        for digit, run in groupby(digits):
            names = [self._digit_readings[digit] for _ in run]
            repeat_word = self.get_readings(_REPEAT_WORDS.get(len(names), ""))
            if counts_repeats and repeat_word:
                parts.append(alt(seq(*names), seq(repeat_word, names[0])))
            else:
                parts += names
        return seq(*parts)

    def spell_letters(self, letters: str) -> Readings:
        """Return the readings of lower-case `letters`: as one word, or one by one."""
        has_names = all(letter.isascii() or letter in self.letter_names for letter in letters)
        if not has_names or len(letters) > _MAX_SPELLED_LETTERS:
            return letters
        if not self.is_spaced and not letters.isascii():
            # Each name starts with its letter, so a mixture would only add spurious readings.
            spelled = seq(*(alt(*self.letter_names.get(one, (one,))) for one in letters))
            return alt(letters, Value(letters, spelled))
        names = [self._letter_readings.get(letter, letter) for letter in letters]
        return alt(letters, seq(*names)) if len(names) > 1 else names[0]

    @cached_property
    def _letter_readings(self) -> dict[str, Readings]:
        """The readings of each letter. As values, the names of two letters never match.

        The letter itself is plain, so that the C of độ C matches °C, unless it is also the name
        of another letter, as a is of R.
        """
        all_names = {name for names in self.letter_names.values() for name in names}
        readings: dict[str, Readings] = {}
        for letter, names in self.letter_names.items():
            if letter in all_names:
                readings[letter] = Value(letter, alt(letter, *names))
            else:
                readings[letter] = alt(letter, Value(letter, alt(*names)))
        return readings

    def fold_case(self, text: str) -> str:
        """Return `text` in lower case, except where the case carries a value: 5 mW, 5 MW, 5M."""
        lowered = lower(text).replace("\n", " ")
        if lowered == text:
            return text
        matches = self._cased_symbol_pattern.finditer(text)
        return apply(lowered, (Edit(*match.span(), match[0]) for match in matches))

    @cached_property
    def _cased_symbol_pattern(self) -> re.Pattern[str]:
        units = [symbol for symbols in self.units.cased_symbols.values() for symbol in symbols]
        scales = [symbol for symbol in self.short_scales if symbol != symbol.lower()]
        return re.compile(
            rf"(?:(?:(?<=[\d/])|(?<=\d\s)){any_of(units)}|(?<=\d){any_of(scales)})(?![A-Za-z\d])"
        )
