"""Numbers with their scales and units: `1.500`, `2,5 tỷ`, `25.50 บาท`, `1m75`, `27"`."""

import re
from functools import lru_cache

from normlang.languages.forms.grammar import Grammar, Usage
from normlang.languages.forms.lookup import LATIN_LETTER, skip_space
from normlang.languages.forms.units import Unit
from normlang.languages.forms.written.form import NUMBER_END, WrittenForm
from normlang.languages.forms.written.numbers import (
    Number,
    parse_digits,
    read_fraction_digits,
    read_in_english,
    read_integer,
    read_number,
    read_special,
    read_split_decimal,
    read_whole_part,
)
from normlang.languages.forms.written.scales import TAIL_DIGITS, match_scaled_number
from normlang.text.lazy_pattern import LazyPattern
from normlang.text.readings import Readings, Value, alt, default, maybe, seq

_NUMBER = LazyPattern(
    r"""[1-9]\d{0,2}(?P<mark>[.,])\d{3}(?:(?P=mark)\d{3})*(?:(?!(?P=mark))[.,]\d+)?(?![.,]?\d)
    | (?<!\d,)\d++[.,]\d++(?![.,]\d) | \d+""",
    re.VERBOSE,
)
_SPACED_GROUPS = LazyPattern(rf"[1-9]\d{{0,2}}(?:\s\d{{3}}){{1,4}}{NUMBER_END}")
_PRIME = LazyPattern(r"""(?P<double>″|["”]|''|’’)|′|['’](?![A-Za-z])""")
_MAX_SCALED_LENGTH = 20


def match_unit(grammar: Grammar, text: str, number_end: int) -> tuple[int, str]:
    """Return the end and the text of the unit after `number_end`, or `number_end` and ""."""
    start = skip_space(text, number_end)
    written = grammar.unit_lookup.match_at(text, start)
    if written in grammar.units.by_symbol:
        following = text[start + len(written) : start + len(written) + 1]
        is_abbreviation = len(grammar.dotted_lookup.match_at(text, start)) > len(written)  # ม.ค.
        # In a script without spaces, a symbol needs its dot or a space: 5 กม. but 5 กมล.
        starts_word = written[-1].isalpha() and following.isalpha() and not following.isascii()
        is_prefix = written[-1] == "." and following.isdigit()  # 14 ม.6
        is_detached = (start > number_end or following.isdigit()) and written in grammar.get_words(
            "attached_units"
        )
        if is_abbreviation or starts_word or is_prefix or is_detached:
            return number_end, ""
        if written[-1].isdigit() and following.isdigit():  # 1m25 is no square metre.
            written = grammar.unit_lookup.match_at(written[:-1], 0)
    return (start + len(written), written) if written else (number_end, "")


@lru_cache(maxsize=1024)
def read_unit(grammar: Grammar, written: str) -> Readings:
    """Return the readings of a unit that is `written` as a symbol or as one of its names."""
    units = grammar.units
    if written not in units.by_symbol:
        distinct_names = grammar.get_words("distinct_units")
        names = [name for unit in units.by_name[written] for name in unit.names]
        synonyms = [name for name in names if name not in distinct_names]
        return written if written in distinct_names else alt(*dict.fromkeys([written, *synonyms]))
    # Text in lower case may have lost the case of its symbols, so mw is both mW and MW.
    symbols = [written, *units.cased_symbols.get(written, ())]
    options: list[Readings] = []
    for symbol in symbols:
        unit = units.by_symbol[symbol]
        options.append(
            Value(unit.names[0], alt(*unit.names, *units.other_readings.get(symbol, ())))
        )
    letters = written.replace(".", "")
    if letters.isalpha():
        spelled = grammar.spell_letters(letters.lower())
        options.append(spelled if letters == letters.lower() else Value(written, spelled))
    return alt(*dict.fromkeys(options))


def read_amount(
    grammar: Grammar, number: Number, readings: Readings, unit: Unit, unit_readings: Readings
) -> Readings:
    """Return the readings of `number` with `unit`, given the readings of each alone."""
    options = [seq(readings, unit_readings)]
    if number.fraction.strip("0") and len(number.fraction) <= 2:
        options += read_split_decimal(grammar, number, unit, unit_readings)
        if subunit_names := grammar.units.subunits.get(unit.names[0]):
            cents = seq(
                grammar.read_cardinal(int(number.fraction.ljust(2, "0"))), alt(*subunit_names)
            )
            split = seq(read_whole_part(grammar, number.whole), unit_readings, cents)
            index = 0 if len(number.fraction) == 2 else 1
            options.insert(index, alt(cents, split) if number.whole == "0" else split)
    return alt(*options, read_prefixed_percent(grammar, readings, unit))


def read_prefixed_percent(grammar: Grammar, readings: Readings, unit: Unit) -> Readings | None:
    """Return the readings of a percentage with its word in front, as in ร้อยละเจ็ด, or None."""
    prefix = grammar.get_readings("percent_before")
    return seq(prefix, readings) if prefix and unit == grammar.units.percent else None


def match_amount(
    grammar: Grammar, text: str, start: int, currency: str = "", is_money: bool = False
) -> WrittenForm:
    """Match the amount whose digits start at `start`.

    `currency` is a symbol before them. With it or with `is_money`, a suffix such as b is a scale.
    """
    end, numbers, readings = _match_digits(grammar, text, start)
    if not numbers[0].fraction and grammar.verbalizer.is_absorbed(
        text, start, end, numbers[0].whole
    ):
        return WrittenForm(end, Value(numbers[0].whole, default(readings)), "number")
    word_start = skip_space(text, end)
    if word := grammar.non_scale_lookup.match_at(text, word_start):  # 4 triệu chứng
        return WrittenForm(word_start + len(word), seq(readings, Value(word, word)), "number")

    scaled = None
    if end - start < _MAX_SCALED_LENGTH:
        is_money = is_money or bool(currency) or _has_money_suffix(grammar, text, end)
        scaled = match_scaled_number(grammar, text, end, numbers, readings, is_money)
    end, readings, scale = scaled or (end, readings, "")

    unit_end, written_unit = match_unit(grammar, text, end)
    get_unit = grammar.units.get_unit
    if currency and not (written_unit and get_unit(written_unit) == get_unit(currency)):
        unit_end, written_unit = end, currency
    if not written_unit:
        number_form = WrittenForm(end, readings, "number", readings, None, scale)
        return number_form if scaled else _add_prime(grammar, text, start, number_form)

    unit, unit_readings = get_unit(written_unit), read_unit(grammar, written_unit)
    is_integer = not scaled and not currency and not numbers[0].fraction
    tail = is_integer and LATIN_LETTER.match(written_unit[-1]) and TAIL_DIGITS.match(text, unit_end)
    if tail:  # 1m75
        decimal = Number(numbers[0].whole, tail[0])
        as_written = seq(readings, unit_readings, read_fraction_digits(grammar, tail[0]))
        as_decimal = read_amount(
            grammar, decimal, read_number(grammar, decimal), unit, unit_readings
        )
        return WrittenForm(tail.end(), alt(as_written, as_decimal), unit.kind)
    number = Number(numbers[0].whole) if scaled else numbers[0]
    amount = read_amount(grammar, number, readings, unit, unit_readings)
    return WrittenForm(unit_end, amount, unit.kind, readings, unit, scale, currency)


def _match_digits(grammar: Grammar, text: str, start: int) -> tuple[int, list[Number], Readings]:
    """Return the end, the possible values and the readings of the digits at `start`."""
    if match := _SPACED_GROUPS.match(text, start):
        groups = match[0].split()
        joined = read_integer(grammar, "".join(groups))
        separate = seq(*(read_integer(grammar, group) for group in groups))
        is_one_number = match[0].endswith("00") or any(group[0] == "0" for group in groups)
        readings = alt(joined, separate) if is_one_number else alt(separate, joined)
        return match.end(), [Number("".join(groups))], readings
    match = _NUMBER.match(text, start)
    assert match
    written = match[0]
    numbers = parse_digits(grammar, written)
    usage: Usage = "quantity" if "," in written else grammar.find_usage(text, start)
    if written.isdigit():
        readings = _read_integer_in_context(grammar, text, match, usage)
    else:
        readings = alt(*(read_number(grammar, number, usage) for number in numbers))
    return match.end(), numbers, readings


def _read_integer_in_context(
    grammar: Grammar, text: str, match: re.Match[str], usage: Usage
) -> Readings:
    """Return the readings of the digits of `match`, which depend on the preceding word."""
    digits, start = match[0], match.start()
    readings = read_integer(grammar, digits, usage)
    if len(digits) > 3:
        return readings
    special_cue = grammar.special_cue_lookup.match_before(text, start)
    if special := read_special(grammar, [special_cue], digits):
        return alt(special, readings)
    if int(digits) <= 10 and grammar.find_cue_before("day", text, start):
        return seq(maybe(grammar.get_readings("early_day")), readings)
    if grammar.find_cue_before("english", text, start):
        return alt(readings, read_in_english(grammar, digits))
    is_score = len(digits) == 2 and grammar.find_cue_before("score", text, start)
    if is_score and not match_unit(grammar, text, match.end())[1]:
        # The short reading of 32 would be the score 3-2.
        return Value(str(int(digits)), default(readings))
    return readings


def _has_money_suffix(grammar: Grammar, text: str, digits_end: int) -> bool:
    """Return True if a magnitude suffix and a currency follow `digits_end`: 5b USD."""
    suffix = grammar.money_scale_lookup.match_at(text, digits_end)
    written_unit = suffix and match_unit(grammar, text, digits_end + len(suffix))[1]
    return bool(written_unit) and grammar.units.get_unit(written_unit).kind == "money"


def _add_prime(grammar: Grammar, text: str, start: int, form: WrittenForm) -> WrittenForm:
    """Extend `form` over a following prime: 90' or 27".

    A quotation mark looks the same, so it is read by default only where a unit is likely.
    """
    if not (prime := _PRIME.match(text, form.end)):
        return form
    names = grammar.get_readings("double_prime" if prime["double"] else "prime")
    is_short = form.end - start < 4 and text[start - 1 : start] not in tuple("\"“'‘")
    is_size = grammar.find_cue_before("size", text, start) or not text[start : form.end].isdigit()
    # In phút 90+3', the unit has been read already.
    is_redundant = text[start - 1 : start] == "+" or grammar.find_cue_before("minute", text, start)
    if is_redundant:
        return WrittenForm(prime.end(), seq(form.readings, maybe(names)), "number")
    if prime[0] in "′″" or (is_short and (is_size or not prime["double"])):
        return WrittenForm(prime.end(), seq(form.readings, names), "measure")
    return (
        WrittenForm(prime.end(), seq(form.readings, maybe(names)), "number") if is_short else form
    )
