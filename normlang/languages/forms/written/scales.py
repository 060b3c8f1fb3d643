"""Digits with scale words or magnitude suffixes: `2,5 tỷ`, `2tr5`, `1 tỷ 200 triệu`, `$5M`."""

from collections.abc import Sequence
from decimal import Decimal
from math import prod
from typing import NamedTuple

from normlang.languages.forms.grammar import Grammar
from normlang.languages.forms.lookup import skip_space
from normlang.languages.forms.written.form import NUMBER_END
from normlang.languages.forms.written.numbers import (
    MAX_CARDINAL_DIGITS,
    Number,
    read_fraction_digits,
    read_quantity,
)
from normlang.text.lazy_pattern import LazyPattern
from normlang.text.readings import Readings, Value, alt, seq

TAIL_DIGITS = LazyPattern(rf"\d{{1,3}}{NUMBER_END}")
"""The digits that may follow a scale or a unit: the 5 of 2tr5, the 75 of 1m75."""
_MAX_SCALE = 10**18


class ScaledNumber(NamedTuple):
    end: int
    readings: Readings
    scale: str
    """The name of the scale, if a single scale word ends the number."""


class _Scale(NamedTuple):
    """One or more scale words, or the addends after them."""

    end: int
    parts: list[Readings]
    value: Decimal
    prefers_total: bool = False
    """True if the words as written are no natural reading, so that the total is the default."""


def match_scaled_number(
    grammar: Grammar,
    text: str,
    digits_end: int,
    numbers: Sequence[Number],
    readings: Readings,
    is_money: bool,
) -> ScaledNumber | None:
    """Match the scale after the digits that end at `digits_end`.

    `numbers` are the possible values of the digits, and `readings` their readings. The result is
    read as written, or as the total. Single letters such as b are scales only if `is_money`.
    """
    scale = _match_scale_words(grammar, text, digits_end, is_money)
    if scale.value == 1:
        return None
    addend = _match_addends(grammar, text, scale.end, scale.value)
    # 3.000 tỷ may be read "ba chấm không không không tỷ", but its total is never 3 tỷ.
    counts = [numbers[0], *(number for number in numbers[1:] if not number.fraction)]
    totals = []
    for count in counts:
        total = Decimal(f"{count.whole}.{count.fraction}") * scale.value + addend.value
        if total == int(total) < 10**MAX_CARDINAL_DIGITS:
            totals.append(read_quantity(grammar, int(total)))
    as_written = seq(readings, *scale.parts, *addend.parts)
    prefers_total = addend.prefers_total if addend.parts else scale.prefers_total
    options = [*totals, as_written] if prefers_total else [as_written, *totals]
    written_scale = text[digits_end : addend.end].strip()
    return ScaledNumber(addend.end, alt(*options), _get_scale_name(grammar, written_scale))


def _get_scale_name(grammar: Grammar, written: str) -> str:
    if written in grammar.lexicon.scales:
        return written
    return (grammar.short_scales.get(written) or grammar.money_scales.get(written) or ("",))[0]


def _match_scale_words(grammar: Grammar, text: str, end: int, is_money: bool) -> _Scale:
    scales = grammar.lexicon.scales
    parts: list[Readings] = []
    value, prefers_total = 1, False
    while value < _MAX_SCALE:
        start = skip_space(text, end)
        word = grammar.scale_lookup.match_at(text, start)
        if not word and is_money:
            word = grammar.money_scale_lookup.match_at(text, start)
        if not word or (parts and word not in scales):
            break
        factor = prod(scales[name] for name in _get_scale_name(grammar, word).split())
        if factor < value < 10**6:
            break
        parts.append(word if word in scales else _read_suffix(grammar, word))
        value, end = value * factor, start + len(word)
        prefers_total = word not in scales and not grammar.is_spaced
    return _Scale(end, parts, Decimal(value), prefers_total)


def _read_suffix(grammar: Grammar, suffix: str) -> Readings:
    if suffix not in grammar.short_scales:
        # As a value, the tỷ of 12B does not match the tỷ that 12T may also mean.
        names = grammar.money_scales[suffix]
        return alt(Value(names[0], alt(*names)), grammar.spell_letters(suffix))
    names = grammar.short_scales[suffix]
    other_names = grammar.units.other_readings.get(suffix)
    if not other_names:
        return alt(*names, grammar.spell_letters(suffix.lower()))
    # With a value key of its own, the M of 100M matches the spoken "mét" but not a written m.
    return alt(*names, Value(suffix, alt(*other_names, *grammar.letter_names[suffix.lower()])))


def _match_addends(grammar: Grammar, text: str, end: int, scale: Decimal) -> _Scale:
    """Match what is added to a multiple of `scale`: 200 triệu, the 5 of 2tr5, or a half."""
    parts: list[Readings] = []
    total = Decimal(0)
    while tail := TAIL_DIGITS.match(text, start := skip_space(text, end)):
        word_start = skip_space(text, tail.end())
        word = grammar.scale_lookup.match_at(text, word_start)
        if not word and (start == end or len(tail[0]) != 2):
            parts.append(read_fraction_digits(grammar, tail[0]))
            return _Scale(tail.end(), parts, total + Decimal(f"0.{tail[0]}") * scale, start == end)
        factor = grammar.lexicon.scales.get(word, scale)
        if int(tail[0]) * factor >= scale:
            return _Scale(end, parts, total)
        parts += (grammar.read_cardinal(int(tail[0])), word)
        scale, end = Decimal(factor), word_start + len(word)
        total += int(tail[0]) * scale
    if half := grammar.half_lookup.match_at(text, start):
        return _Scale(start + len(half), [*parts, half], total + scale / 2)
    return _Scale(end, parts, total)
