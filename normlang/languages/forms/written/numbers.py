"""The readings of whole numbers, decimals and fractions."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from normlang.languages.forms.grammar import Grammar, Usage
from normlang.languages.forms.units import Unit
from normlang.text.readings import Readings, Value, alt, maybe, seq

MAX_CARDINAL_DIGITS = 24
_SEPARATOR = re.compile("[.,]")
_FINAL_DIGIT_NAMES = {"1": "final_one", "4": "final_four"}


class Number(NamedTuple):
    """The digits before and after the decimal point."""

    whole: str
    fraction: str = ""


def parse_digits(grammar: Grammar, written: str) -> list[Number]:
    """Return the possible values of digits with separators, the likeliest first.

    `1.500` has two values in a language that uses both conventions for separators.
    """
    if not (separators := _SEPARATOR.findall(written)):
        return [Number(written)]
    *groups, last_group = _SEPARATOR.split(written)
    integer, decimal = Number("".join(groups) + last_group), Number("".join(groups), last_group)
    if len(separators) > 1:
        return [integer if separators[0] == separators[-1] else decimal]
    if len(last_group) != 3 or len(groups[0]) > 3 or written[0] == "0":
        return [decimal]
    has_decimal_mark = separators[0] == grammar.style["decimal_mark"]
    if not grammar.style["both_conventions"]:
        return [decimal if has_decimal_mark else integer]
    # A decimal seldom ends in 0, so 1,500 is more likely an integer.
    return [decimal, integer] if has_decimal_mark and last_group[-1] != "0" else [integer, decimal]


@lru_cache(maxsize=4096)
def read_quantity(grammar: Grammar, value: int) -> Readings:
    """Return the cardinal readings of `value`, and those as a decimal of a scale: 2.5 million."""
    decimals = list(_read_scaled_decimals(grammar, value))
    cardinal = grammar.read_cardinal(value)
    return alt(cardinal, Value(str(value), alt(*decimals))) if decimals else cardinal


def _read_scaled_decimals(grammar: Grammar, value: int) -> Iterator[Readings]:
    for word, scale in grammar.lexicon.scales.items():
        if scale < 1000 or value % (scale // 100):
            continue
        whole, hundredths = divmod(value * 100 // scale, 100)
        if 0 < whole < 1000 and hundredths:
            fraction = _read_short_fraction(grammar, f"{hundredths:02}".rstrip("0"))
            yield seq(grammar.read_cardinal(whole), grammar.get_readings("point"), fraction, word)


@lru_cache(maxsize=4096)
def read_integer(grammar: Grammar, digits: str, usage: Usage = "quantity") -> Readings:
    """Return the readings of `digits` written without separators, digit by digit included."""
    is_label = usage != "quantity"
    spelled = grammar.spell_digits(digits)
    if len(digits) > MAX_CARDINAL_DIGITS or (digits[0] == "0" and len(digits) > 2):
        return spelled
    cardinal = read_quantity(grammar, int(digits))
    if len(digits) == 1:
        return cardinal
    if digits[0] == "0":
        return alt(spelled, cardinal) if is_label else alt(cardinal, spelled)
    label_words = grammar.verbalizer.read_label(digits, usage)
    label = Value(digits, label_words) if label_words else None
    if len(digits) == 2:
        # One value for both digits: room 45 may be "four five", but is not rooms 4 and 5.
        pair = Value(digits, seq(*map(grammar.get_readings, digits))) if is_label else None
        return alt(cardinal, pair, label)
    if len(digits) > 15 or (is_label and len(digits) > 4 and not digits.endswith("000")):
        return alt(spelled, cardinal, label)
    return alt(cardinal, spelled, label)


def read_label(grammar: Grammar, digits: str) -> Readings:
    """Return the readings of `digits` inside a code, a date or an address."""
    return read_integer(grammar, digits, "label")


def read_whole_part(grammar: Grammar, digits: str) -> Readings:
    """Return the readings of `digits` that have a separator or a fraction: as a quantity only."""
    if len(digits) > MAX_CARDINAL_DIGITS or (digits[0] == "0" and len(digits) > 2):
        return grammar.spell_digits(digits)
    return read_quantity(grammar, int(digits))


def read_fraction_digits(grammar: Grammar, digits: str) -> Readings:
    """Return the readings of `digits` after the point: one by one, or as zeros and a number."""
    spelled, significant = grammar.spell_digits(digits, counts_repeats=False), digits.lstrip("0")
    if not 1 < len(significant) < 5:
        return spelled
    zeros = grammar.spell_digits(digits.removesuffix(significant), counts_repeats=False)
    counted = seq(zeros, grammar.read_cardinal(int(significant)))
    if len(digits) == 2 and grammar.style["counted_decimals"]:
        return alt(counted, spelled)
    return alt(spelled, counted)


def _read_short_fraction(grammar: Grammar, digits: str) -> Readings:
    """Return `read_fraction_digits`, and the final name of a single digit: hai phẩy tư."""
    final_name = grammar.get_readings(_FINAL_DIGIT_NAMES.get(digits, ""))
    final_digit = Value(digits, final_name) if final_name else None
    return alt(read_fraction_digits(grammar, digits), final_digit)


@lru_cache(maxsize=4096)
def read_number(grammar: Grammar, number: Number, usage: Usage = "quantity") -> Readings:
    """Return the readings of `number`, which was written with a separator or in words."""
    whole = read_whole_part(grammar, number.whole)
    if not number.fraction:
        return whole
    point = grammar.get_readings("point" if usage == "quantity" else "dot")
    if number.fraction == "00":
        return alt(whole, seq(whole, point, read_fraction_digits(grammar, "00")))
    # The zeros of 1.500 may be those of a thousand, and those of version 3.10 are significant.
    keeps_zeros = usage != "quantity" or len(number.fraction) == 3
    trimmed = number.fraction if keeps_zeros else number.fraction.rstrip("0")
    half = grammar.get_readings("half") if trimmed == "5" and number.whole != "0" else None
    options: list[Readings] = []
    for digits in dict.fromkeys((number.fraction, trimmed)):
        if digits:
            fraction = alt(seq(point, _read_short_fraction(grammar, digits)), half)
            options.append(Value(f"{number.whole}.{digits}", seq(whole, fraction)))
        else:
            options.append(whole)
    return alt(*options)


def read_split_decimal(
    grammar: Grammar, number: Number, unit: Unit, unit_readings: Readings
) -> Iterator[Readings]:
    """Yield the readings of a short decimal with its unit before its fraction: hai cân rưỡi."""
    is_half = number.fraction.rstrip("0") == "5"
    if number.whole == "0":
        if is_half:
            yield seq(grammar.get_readings("a_half"), unit_readings)
        return
    whole = seq(read_whole_part(grammar, number.whole), unit_readings)
    short_whole = alt(whole, unit_readings) if number.whole == "1" else whole
    name = unit.names[0]
    if name not in grammar.get_words("non_decimal_units"):
        # mét bảy is 1.7 metres, but điểm bảy is a mark of seven.
        is_counted = name in grammar.get_words("counted")
        fraction = _read_short_fraction(grammar, number.fraction)
        yield seq(whole if is_counted else short_whole, fraction)
    if is_half:
        yield seq(short_whole, grammar.get_readings("half"))


def read_fraction(grammar: Grammar, numerator: int, denominator: int) -> Readings:
    """Return the readings of `numerator`/`denominator`."""
    special = grammar.special_readings.get(f"{grammar.get_words('over')[0]} {denominator}", ())
    return seq(
        maybe(grammar.get_readings("numerator")),
        grammar.read_cardinal(numerator),
        grammar.get_readings("over"),
        alt(*special, grammar.read_cardinal(denominator)),
    )


def read_special(grammar: Grammar, cues: Iterable[str], digits: str) -> Readings | None:
    """Return the names that `digits` have after any of `cues`, as 4 has in thứ tư."""
    names = [name for cue in cues for name in grammar.special_readings.get(f"{cue} {digits}", ())]
    return Value(digits, alt(*dict.fromkeys(names))) if names else None


def read_in_english(grammar: Grammar, digits: str) -> Readings | None:
    """Return the English name of `digits` in a code, as the language spells it: B2B, 5G."""
    names = grammar.english_numbers.get(digits)
    return Value(digits, alt(*names)) if names else None
