"""Dates and fractions, which share the slash."""

import re

from normlang.languages.forms.grammar import Grammar
from normlang.languages.forms.lookup import LATIN, skip_space
from normlang.languages.forms.written.amounts import match_unit, read_unit
from normlang.languages.forms.written.form import NUMBER_END, WrittenForm
from normlang.languages.forms.written.numbers import read_fraction, read_integer, read_label
from normlang.text.lazy_pattern import LazyPattern
from normlang.text.readings import Readings, alt, maybe, seq

_TWO_NUMBERS = LazyPattern(r"\d++[-./⁄,\s]{1,3}\d")
_DATE = LazyPattern(rf"(\d\d?)([-./])(\d\d?)\2(\d{{4}}|\d\d){NUMBER_END}")
_ISO_DATE = LazyPattern(rf"(\d{{4}})([-./])(\d\d?)\2(\d\d?){NUMBER_END}")
_PAIR = LazyPattern(rf"(\d{{1,12}})(\s?[/⁄]\s?|[-.])(\d{{1,12}}){NUMBER_END}")
_MIXED_NUMBER = LazyPattern(r"(\d{1,3})\s(?=(\d\d?)[/⁄](\d\d?)(?![./]?\d))")
_YEAR = r"(?:19|20|25)\d\d"
_MONTH_AND_YEAR = LazyPattern(rf"(1[0-2]|0?[1-9]),?\s({_YEAR}){NUMBER_END}(?![{LATIN}])")
_SLASHED_YEAR = LazyPattern(rf"(?<=\w/){_YEAR}(?![.,]?\d)")
_DAY = LazyPattern(rf"(3[01]|[12]\d|0?[1-9])(?P<suffix>st|nd|rd|th)?{NUMBER_END}(?![{LATIN}])")


def match_date(grammar: Grammar, text: str, start: int) -> WrittenForm | None:
    """Match a date or a fraction at `start`."""
    if not _TWO_NUMBERS.match(text, start):
        return _match_ordinal_day(grammar, text, start)
    if match := _ISO_DATE.match(text, start):
        date = _read_date(grammar, text, start, int(match[4]), int(match[3]), match[1])
    elif (match := _DATE.match(text, start)) and (len(match[4]) == 4 or match[2] == "/"):
        first, second = int(match[1]), int(match[3])
        orders = [(first, second)]
        if grammar.style["month_first"]:
            orders.insert(0, (second, first))
        elif second > 12:
            orders = [(second, first)]
        dates = [_read_date(grammar, text, start, day, month, match[4]) for day, month in orders]
        date = alt(*dates) if any(dates) else None
    else:
        return (
            _match_mixed_number(grammar, text, start)
            or _match_pair(grammar, text, start)
            or _match_month_and_year(grammar, text, start)
            or _match_ordinal_day(grammar, text, start)
        )
    if not date:
        return None
    numbers = [read_integer(grammar, digits) for digits in match[0].split(match[2])]
    slash = grammar.get_readings("slash")
    slashed = seq(numbers[0], slash, numbers[1], slash, numbers[2])
    return WrittenForm(match.end(), alt(date, slashed), "date")


def match_slashed_year(grammar: Grammar, text: str, start: int) -> WrittenForm | None:
    """Match the year of Q4/2024, whose digits start at `start`. The readings include the slash."""
    if not (match := _SLASHED_YEAR.match(text, start)):
        return None
    return WrittenForm(
        match.end(), seq(read_year_slash(grammar), read_integer(grammar, match[0], "year")), "date"
    )


def read_year_slash(grammar: Grammar) -> Readings:
    """Return the readings of the slash before a year."""
    year, slash = grammar.get_readings("year"), grammar.get_readings("slash")
    return alt(year, slash, "") if grammar.style["says_year"] else alt(slash, year, "")


def _read_date(
    grammar: Grammar, text: str, start: int, day: int, month: int, year: str = ""
) -> Readings | None:
    """Return the readings of a date at `start`, or None if `day` or `month` is out of range."""
    if not (0 < day <= 31 and 0 < month <= 12):
        return None
    year_readings = _read_year(grammar, year) if year else ""
    if grammar.verbalizer.read_ordinal:
        ordinal, name = _read_ordinal_day(grammar, day), alt(*grammar.months[str(month)])
        day_first = seq(ordinal, maybe(grammar.get_readings("of")), name)
        return seq(alt(seq(name, ordinal), day_first), year_readings)
    has_cue = grammar.find_cue_before("day", text, start)
    return seq(
        "" if has_cue else maybe(grammar.get_readings("day")),
        maybe(grammar.get_readings("early_day")) if day <= 10 else "",
        grammar.read_cardinal(day),
        _read_month(grammar, month),
        year_readings,
    )


def _read_month(grammar: Grammar, month: int) -> Readings:
    numbered = seq(grammar.get_readings("month"), grammar.read_cardinal(month))
    return alt(*grammar.months[str(month)], numbered)


def _read_month_after_cue(grammar: Grammar, month: int, cue: str) -> Readings:
    special = grammar.special_readings.get(f"{cue} {month}", ())
    return alt(*special, grammar.read_cardinal(month), *grammar.months[str(month)])


def _read_year(grammar: Grammar, year: str) -> Readings:
    word = grammar.get_readings("year")
    prefix = alt(word, "") if grammar.style["says_year"] else maybe(word)
    if len(year) == 4:
        return seq(prefix, read_integer(grammar, year, "year"))
    full_years = [read_label(grammar, century + year) for century in grammar.get_words("centuries")]
    return seq(prefix, alt(read_integer(grammar, year), *full_years, grammar.spell_digits(year)))


def _read_ordinal_day(grammar: Grammar, day: int) -> Readings:
    assert grammar.verbalizer.read_ordinal
    names = alt(grammar.verbalizer.read_ordinal(day), grammar.read_cardinal(day))
    return seq(maybe(grammar.get_readings("definite_article")), names)


def _match_ordinal_day(grammar: Grammar, text: str, start: int) -> WrittenForm | None:
    """Match the day of January 5 or 5th January, in a language that reads it as an ordinal."""
    if not grammar.verbalizer.read_ordinal or not (match := _DAY.match(text, start)):
        return None
    day = _read_ordinal_day(grammar, int(match[1]))
    if grammar.find_cue_at("month_name", text, skip_space(text, match.end())):
        return WrittenForm(match.end(), seq(day, maybe(grammar.get_readings("of"))), "date")
    has_unit = match_unit(grammar, text, match.end())[1]
    if not has_unit and grammar.find_cue_before("month_name", text, start):
        return WrittenForm(match.end(), day, "date")
    return None


def _match_month_and_year(grammar: Grammar, text: str, start: int) -> WrittenForm | None:
    """Match the numbers of tháng 3 2025, between which a speaker says "year"."""
    match = _MONTH_AND_YEAR.match(text, start)
    cue = match and grammar.find_cue_before("month", text, start)
    if not match or not cue or match_unit(grammar, text, match.end())[1]:
        return None
    month = _read_month_after_cue(grammar, int(match[1]), cue)
    return WrittenForm(match.end(), seq(month, _read_year(grammar, match[2])), "date")


def _match_mixed_number(grammar: Grammar, text: str, start: int) -> WrittenForm | None:
    """Match a whole number and a proper fraction: 2 1/2."""
    match = _MIXED_NUMBER.match(text, start)
    if not match or not 0 < int(match[2]) < int(match[3]) <= 10:
        return None
    fraction = _match_pair(grammar, text, match.end())
    if not fraction:
        return None
    half = grammar.get_readings("half") if (match[2], match[3]) == ("1", "2") else None
    rest = alt(seq(maybe(grammar.get_readings("and")), fraction.readings), half)
    return fraction._replace(readings=seq(grammar.read_cardinal(int(match[1])), rest))


def _match_pair(grammar: Grammar, text: str, start: int) -> WrittenForm | None:
    """Match two numbers: a day and a month, a month and a year, or a fraction."""
    if not (match := _PAIR.match(text, start)):
        return None
    first, second = int(match[1]), int(match[3])
    has_date_cue = bool(grammar.find_cue_before("date", text, start))
    is_label = not has_date_cue and grammar.find_usage(text, start) != "quantity"
    date = None
    if not grammar.style["month_first"]:
        if 0 < first <= 12 and _is_year(match[3]):
            cue = grammar.find_cue_before("month", text, start)
            month = (
                _read_month_after_cue(grammar, first, cue) if cue else _read_month(grammar, first)
            )
            date = seq(month, _read_year(grammar, match[3]))
            has_date_cue = has_date_cue or bool(cue) or second > 1900
        elif len(match[1] + match[3]) < 5:
            date = _read_date(grammar, text, start, first, second)
    if match[2] not in "-.":
        return _resolve_slashed_pair(grammar, text, match, date, has_date_cue, is_label)
    if not date or not (has_date_cue or (match[2] == "-" and first > 12 >= second)):
        return None
    if match_unit(grammar, text, match.end())[1] in grammar.get_words("frequency_units"):
        return None  # ngày 2-3 lần
    separator = grammar.get_readings("dot")
    if match[2] == "-":
        separator = alt(grammar.get_readings("to"), "" if first % 10 else None)
    numbers = seq(read_integer(grammar, match[1]), separator, read_integer(grammar, match[3]))
    is_date = has_date_cue and (match[2] == "." or first > second)
    return WrittenForm(match.end(), alt(date, numbers) if is_date else alt(numbers, date), "date")


def _is_year(digits: str) -> bool:
    return len(digits) == 4 and 1000 <= int(digits) < 2700


def _resolve_slashed_pair(
    grammar: Grammar,
    text: str,
    match: re.Match[str],
    date: Readings | None,
    has_date_cue: bool,
    is_label: bool,
) -> WrittenForm:
    """Choose the default among the readings of a/b as a date, a fraction and a label."""
    first, second = int(match[1]), int(match[3])
    # 120/80 and 2023/24 may be read without the slash, but 2/3 is not "two three".
    slash = alt(grammar.get_readings("slash"), "" if min(first, second) > 12 else None)
    read_part = read_label if is_label else read_integer
    slashed = seq(
        read_part(grammar, match[1]),
        read_year_slash(grammar) if _is_year(match[3]) else slash,
        read_part(grammar, match[3]),
    )
    special = grammar.special_readings.get(f"{first}/{second}", ())
    is_proper = first < second and (second <= 10 or len(match[3].rstrip("0")) == 1)
    options = [read_fraction(grammar, first, second), slashed]
    fraction = alt(*(options if is_proper and not is_label else options[::-1]), *special)
    if special and not has_date_cue and not is_proper:
        return WrittenForm(match.end(), alt(*special, fraction, date), "number")
    is_padded = "0" in (match[1][0], match[3][0])
    if date and not is_label and (has_date_cue or not is_proper or is_padded):
        return WrittenForm(match.end(), alt(date, fraction), "date")
    end, written_unit = match_unit(grammar, text, match.end())
    if written_unit in grammar.units.by_symbol:
        return WrittenForm(end, seq(fraction, read_unit(grammar, written_unit)), "measure")
    return WrittenForm(match.end(), alt(fraction, date), "number")
