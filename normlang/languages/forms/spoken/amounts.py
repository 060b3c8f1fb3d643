"""Parses what follows a spoken number: its unit, a fraction after the unit, and a rate."""

from typing import NamedTuple

from normlang.languages.forms.spoken.scanner import Scanner, SpokenAmount, SpokenNumber

_QUARTER_HOURS = {"15": ".25", "30": ".5", "45": ".75"}


class NumberSuffix(NamedTuple):
    kind: str
    """The kind of the unit, or "" without one."""
    fraction: str = ""
    """With its point, as in .5 for the rưỡi of hai cân rưỡi."""
    unit: str = ""
    """The first name of each unit, or else a denominator or a keypad key."""


def take_number_suffix(
    scanner: Scanner, number: SpokenNumber, number_end: int, noun: str
) -> NumberSuffix:
    """Consume the rest of an amount, whose number and operands end at `number_end`.

    `noun` is the unit or the classifier that was consumed after them, or "".
    """
    units = scanner.grammar.units
    if noun in units.by_name:
        fraction = _take_fraction(scanner, noun)
        amount = SpokenAmount(number.start, scanner.index, number.value + fraction, noun)
        scanner.components.append(amount)
        return NumberSuffix(units.get_unit(noun).kind, fraction, _take_rate(scanner, noun))
    if noun:  # A classifier is no part of the figure.
        scanner.rewind(number_end)
        return NumberSuffix("")
    if denominator := scanner.take_number_after("over"):
        return NumberSuffix("", unit=f"/{denominator.value}")
    return NumberSuffix("", unit=scanner.patterns.suffixes.get(scanner.take("suffix"), ""))


def _take_fraction(scanner: Scanner, unit: str) -> str:
    """Consume the half, the cents, the minutes or the tenths after `unit`."""
    grammar, start = scanner.grammar, scanner.index
    if scanner.take("half"):
        return ".5"
    if number := scanner.take_number():
        if scanner.take("subunit"):
            return f".{number.value:0>2}".rstrip("0.")
        is_quarter = number.value in _QUARTER_HOURS and unit in grammar.get_words("hours")
        if is_quarter and scanner.take("minute"):  # một tiếng ba mươi phút
            return _QUARTER_HOURS[number.value]
    is_measure = grammar.units.get_unit(unit).kind == "measure"
    if is_measure and unit not in grammar.get_words("counted", "non_decimal_units"):
        words = number.words if number else scanner.take("final_digit")
        if tenths := words and _parse_tenths(scanner, words, start):
            return tenths
    scanner.rewind(start)
    return ""


def _parse_tenths(scanner: Scanner, words: str, start: int) -> str:
    """Parse the bảy of một mét bảy. Return "" if `words`, at `start`, count something else."""
    patterns = scanner.patterns
    match = patterns.by_name["start"].match(scanner.text, start)
    is_ordinary = words in patterns.ambiguous_runs or (match and match["exception"])
    if is_ordinary or scanner.is_inside_run or scanner.take("unit"):
        return ""
    digits = patterns.parser.parse(words).value
    return f".{digits}".rstrip("0") if digits.isdigit() and len(digits) <= 2 else ""


def _take_rate(scanner: Scanner, unit: str) -> str:
    """Consume any "per hour" after `unit`, and return the first name of each unit."""
    units, start, names = scanner.grammar.units, scanner.index, [unit]
    if scanner.take("per") and (divisor := scanner.take("unit")) in units.by_name:
        names.append(divisor)
    else:
        scanner.rewind(start)
    return " ".join(units.get_unit(name).names[0] for name in names)
