"""Reads numerals in a generic language, with their signs, scale words, units and suffixes."""

import re
from collections.abc import Iterator, Mapping
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple

import regex

from normlang.languages.generic.cldr import Unit, get_decimal_mark
from normlang.languages.generic.data import LanguageData, get_option, get_words
from normlang.languages.generic.numbers import (
    MAX_CARDINAL_DIGITS,
    NumberReader,
    join_words,
    list_readings,
)
from normlang.text.edits import ANY_WORD, Edit, Rule, spoken
from normlang.text.phrases import any_of, collect_words, lower
from normlang.text.readings import Readings, Value, alt, maybe, seq

_DIGIT = re.compile("[0-9]")
_TIME = re.compile(r"([01]?\d|2[0-4])([:.h])([0-5]\d)(?![.,:]?\d)")
_RANGE_DASH = re.compile(r"\s?[-–—~〜]\s?(?=\d)")
# A longer word after a number, as in 100-Dollarnote, is not part of the figure.
_SUFFIX = regex.compile(r"[-'’:]?(\p{L}[\p{L}\p{M}]{0,8})(?![\p{L}\p{M}])")
_ROMAN_NUMERALS = {
    "X" * tens + units: tens * 10 + value
    for tens in range(4)
    for value, units in enumerate(("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"))
}
_ROMAN = re.compile(r"(?<![A-Za-zÀ-ɏ\d])[IVX]+(?![A-ZÀ-Þ\d])")


class _Numeral(NamedTuple):
    end: int
    readings: Readings
    kind: str = "number"


class NumeralReader:
    """Each `_read` method returns the numeral at an index of lower-case text, or None."""

    def __init__(self, data: LanguageData, numbers: NumberReader, units: Mapping[str, Unit]):
        self._data, self._numbers, self._units = data, numbers, units
        self._is_unspaced = get_option(data, "unspaced")
        self._scales = {word: scale for scale, words in numbers.scales.items() for word in words}
        self._prefix_units = [
            symbol for symbol, unit in units.items() if unit.kind in ("money", "percent")
        ]

    def build_rules(self) -> list[Rule]:
        clock_words = get_words(self._data, "hour") + get_words(self._data, "minute")
        following = [*self._units, *self._scales, *clock_words]
        return [
            Rule(
                "written_forms",
                self.find_numerals,
                _DIGIT.search,
                key=_DIGIT.search,
                # A sign such as € or % can share its token with punctuation.
                before=frozenset({ANY_WORD}),
                lookahead=1,
                after=collect_words(following),
                on_words=False,
            ),
            Rule("written_forms", self.find_roman_numerals, _ROMAN.search, is_local=True),
        ]

    def _compile_following(self, *phrases: str) -> regex.Pattern[str]:
        """Return a pattern for one of `phrases` as the next word."""
        continues_word = r"(?<=\w)[\p{L}\p{M}]"
        if self._is_unspaced:
            continues_word = r"\p{M}|(?<=[a-z])[a-z]"
        return regex.compile(rf"\s?({any_of(phrases)})(?!{continues_word})")

    @cached_property
    def _patterns(self) -> dict[str, regex.Pattern[str]]:
        patterns = {
            name: self._compile_following(*get_words(self._data, name))
            for name in ("hour", "minute", "ordinal_marks", "year_marks")
        }
        patterns["unit"] = self._compile_following(*self._units)
        patterns["scale"] = self._compile_following(*self._scales)
        start = r"(?<![a-z\d])" if self._is_unspaced else r"(?<!\w)"
        patterns["start"] = regex.compile(
            rf"(?P<minus>(?<![^\s(\[])(?<!\d\s)[-−])?"
            rf"(?:(?:{start}|(?=\W))(?P<unit>{any_of(self._prefix_units)})\.?\s?"
            rf"|{start}(?P<ordinal>{any_of(get_words(self._data, 'ordinal_prefixes'))}))?(?=[0-9])"
        )
        # A point is a decimal mark in any language, unless it separates thousands.
        has_decimal_comma = get_decimal_mark(self._data) == ","
        group_mark, decimal_mark = (r"\.", ",") if has_decimal_comma else (",", r"\.")
        patterns["number"] = regex.compile(
            rf"(?<!\d[.,:])(?P<integer>[1-9]\d{{0,2}}(?:(?:[ '’]\d{{3}})+|(?:{group_mark}\d{{3}})+"
            rf"|(?:{decimal_mark}\d{{3}}){{2,}}|(?:,\d\d)+,\d{{3}}|,\d{{3}}(?=\.\d))(?!\d)|\d+)"
            rf"(?:(?:\.|{decimal_mark})(?P<fraction>\d++))?(?![.,]\d)|(?P<integer>\d+)",
            regex.ASCII,
        )
        return patterns

    def find_numerals(self, text: str) -> Iterator[Edit]:
        lowered, position = lower(text), 0
        while start_match := self._patterns["start"].search(lowered, position):
            numeral = self._read_quantity(lowered, start_match)
            position, readings = numeral.end, numeral.readings
            if start_match["minus"]:
                readings = seq(self._numbers.read_word("minus"), readings)
            if dash := _RANGE_DASH.match(text, position):
                position = dash.end()
                readings = seq(readings, maybe(self._numbers.read_word("to")))
            yield spoken(text, start_match.start(), position, readings, numeral.kind)

    def _read_quantity(self, text: str, prefix: regex.Match[str]) -> _Numeral:
        start = prefix.end()
        number = self._read_number(text, start)
        if prefix["unit"]:
            return self._add_unit(number, prefix["unit"])
        if prefix["ordinal"]:
            as_written = seq(prefix["ordinal"].strip("- "), number.readings)
            ordinal = self._read_as_ordinal(text[start : number.end])
            return number._replace(readings=alt(ordinal, as_written))
        time = self._read_time(text, start, number)
        if time and time.kind == "time":
            return time
        if unit_match := self._patterns["unit"].match(text, number.end):
            return self._add_unit(number._replace(end=unit_match.end()), unit_match[1])
        if number.end - start > MAX_CARDINAL_DIGITS:
            return number
        return time or self._read_ordinal(text, start, number) or self._add_suffix(text, number)

    def _read_number(self, text: str, start: int) -> _Numeral:
        """Read digits and any scale words after them: 1.500, 2,5 Millionen, 1万5000."""
        parts: list[Readings] = []
        total, previous_scale, position = Decimal(0), 0, start
        while match := self._patterns["number"].match(text, position):
            digits, fraction = re.sub(r"\D", "", match["integer"]), match["fraction"] or ""
            if len(digits) + len(fraction) > MAX_CARDINAL_DIGITS and parts:
                break
            is_year = bool(self._patterns["year_marks"].match(text, match.end())) and not parts
            readings = self._read_decimal(digits, fraction, is_year)
            scale_match = self._patterns["scale"].match(text, match.end())
            if not parts and (not scale_match or len(digits + fraction) > MAX_CARDINAL_DIGITS):
                return _Numeral(match.end(), readings)
            scale = self._scales[scale_match[1]] if scale_match else 1
            value = Decimal(f"{digits}.{fraction}") * scale
            if parts and value >= previous_scale:
                break
            total, previous_scale, position = total + value, scale, (scale_match or match).end()
            parts.append(readings)
            if not scale_match:
                break
            parts.append(alt(*dict.fromkeys((scale_match[1], *self._numbers.scales[scale]))))
        if total % 1 or total >= 10**MAX_CARDINAL_DIGITS:
            return _Numeral(position, seq(*parts))
        as_cardinal = self._numbers.read_cardinal(int(total))
        return _Numeral(position, Value(str(int(total)), alt(seq(*parts), as_cardinal)))

    def _read_decimal(self, digits: str, fraction: str, is_year: bool) -> Readings:
        integer = self._read_integer(digits, is_year and not fraction)
        if not fraction:
            return integer
        decimals = self._numbers.read_digits(fraction)
        significant_digits = fraction.lstrip("0")
        if 1 < len(significant_digits) <= 3:  # 1,025 as zero twenty-five
            zeros = self._numbers.read_digits(fraction.removesuffix(significant_digits))
            decimals = alt(
                decimals, seq(zeros, self._numbers.read_cardinal(int(significant_digits)))
            )
        point, place = map(self._numbers.read_word, ("point", "decimal_places"))
        return Value(f"{digits}.{fraction}", seq(integer, point, decimals, maybe(place)))

    def _read_integer(self, digits: str, is_year: bool) -> Readings:
        one_by_one = self._numbers.read_digits(digits)
        if len(digits) > MAX_CARDINAL_DIGITS or (len(digits) > 2 and digits[0] == "0"):
            return one_by_one
        number = int(digits)
        options: list[Readings | None] = [self._numbers.read_cardinal(number)]
        if len(digits) > 2 or (len(digits) == 2 and (digits[0] == "0" or is_year)):
            options.insert(0 if is_year and len(digits) == 4 else 1, one_by_one)
        if get_option(self._data, "bare_ordinals"):
            options.append(self._numbers.read_ordinal(number))
        return Value(str(number), alt(*options))

    def _add_unit(self, number: _Numeral, symbol: str) -> _Numeral:
        kind, patterns = self._units[symbol]
        if symbol.isalpha():
            # A single letter is often no unit: in Russian, г is also the year.
            as_written = (("", symbol),)
            patterns = as_written + patterns if len(symbol) == 1 else patterns + as_written
        suffixes_by_prefix: dict[str, list[str]] = {}
        for prefix, suffix in patterns:
            suffixes_by_prefix.setdefault(prefix, []).append(suffix)
        options = [
            seq(prefix, number.readings, alt(*suffixes))
            for prefix, suffixes in suffixes_by_prefix.items()
        ]
        return _Numeral(number.end, alt(*options), kind)

    def _read_time(self, text: str, start: int, number: _Numeral) -> _Numeral | None:
        """Read 10:30 and 10h30. Without an hour word, 10.30 is a decimal that can be a time."""
        match = _TIME.match(text, start)
        if not match or re.search(r"\d[.,:]$", text[max(0, start - 2) : start]):
            return None
        hour, minute = (self._numbers.read_cardinal(int(match[group])) for group in (1, 3))
        hour_word, minute_word = map(self._numbers.read_word, ("hour", "minute"))
        minutes = seq(maybe(self._numbers.read_digits("0")) if match[3][0] == "0" else "", minute)
        minutes = seq(minutes, maybe(minute_word))
        if match[3] == "00":
            minutes = maybe(minutes)
        if word_match := self._patterns["hour"].match(text, match.end()):
            word = alt(word_match[1], hour_word)
            readings = alt(seq(hour, word, minutes), seq(hour, minutes, word))
            return _Numeral(word_match.end(), readings, "time")
        readings = seq(hour, alt(hour_word, "") if hour_word else "", minutes)
        if match[2] == "." and number.end >= match.end():
            return number._replace(readings=alt(number.readings, readings))
        return _Numeral(match.end(), readings, "time")

    def _read_ordinal(self, text: str, start: int, number: _Numeral) -> _Numeral | None:
        """Read 1er and 2-й. A point may also end the sentence, so 3. is a cardinal by default."""
        mark = self._patterns["ordinal_marks"].match(text, number.end)
        if not mark or mark.start(1) > number.end:
            return None
        if not (ordinal := self._read_as_ordinal(text[start : number.end])):
            return None
        if mark[1] == ".":
            return number._replace(readings=alt(number.readings, ordinal))
        return _Numeral(mark.end(), alt(ordinal, number.readings))

    def _read_as_ordinal(self, written: str) -> Readings | None:
        is_integer = written.isdigit() and len(written) <= MAX_CARDINAL_DIGITS
        return self._numbers.read_ordinal(int(written)) if is_integer else None

    def _add_suffix(self, text: str, number: _Numeral) -> _Numeral:
        """Let the letters after a number join its last word: 20-jährig, 1984년."""
        match = _SUFFIX.match(text, number.end)
        if not match or self._is_unspaced:
            return number
        stems = dict.fromkeys([*join_words(number.readings), *list_readings(number.readings)])
        joined = (stem + match[1] for stem in stems)
        return _Numeral(match.end(), alt(seq(number.readings, match[1]), *joined))

    def find_roman_numerals(self, text: str) -> Iterator[Edit]:
        """Give XX its readings as a number. The letters stay the default reading."""
        for match in _ROMAN.finditer(text):
            mark = self._patterns["ordinal_marks"].match(text, match.end())
            end = mark.end() if mark and mark[0].isalpha() and len(match[0]) > 1 else match.end()
            number = _ROMAN_NUMERALS.get(match[0])
            if number and (self._is_unspaced or not text[end : end + 1].isalpha()):
                as_number = self._numbers.read_cardinal(number), self._numbers.read_ordinal(number)
                yield spoken(text, match.start(), end, alt(text[match.start() : end], *as_number))
