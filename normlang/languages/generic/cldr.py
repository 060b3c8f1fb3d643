"""A generic language's number separators and unit names, from Babel's CLDR data."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from babel import Locale
from babel.numbers import get_currency_name, get_decimal_symbol
from babel.units import format_unit

from normlang.languages.generic.data import LanguageData
from normlang.text.phrases import lower, table

NUMBER_PLACEHOLDER = "#"
# Between them, these counts select every plural form.
_SAMPLE_COUNTS = (5, 1, 2, 3, 11, 21, 100, 1.5)
_CLDR_UNITS = {
    "%": "concentr-percent",
    "km": "length-kilometer",
    "m": "length-meter",
    "cm": "length-centimeter",
    "mm": "length-millimeter",
    "km²": "area-square-kilometer",
    "m²": "area-square-meter",
    "ha": "area-hectare",
    "kg": "mass-kilogram",
    "g": "mass-gram",
    "mg": "mass-milligram",
    "l": "volume-liter",
    "ml": "volume-milliliter",
    "km/h": "speed-kilometer-per-hour",
    "m/s": "speed-meter-per-second",
    "mph": "speed-mile-per-hour",
    "°": "angle-degree",
    "°c": "temperature-celsius",
    "°f": "temperature-fahrenheit",
    "kw": "power-kilowatt",
    "mb": "digital-megabyte",
    "gb": "digital-gigabyte",
    "mhz": "frequency-megahertz",
    "ghz": "frequency-gigahertz",
}
# A currency's short name is the words that its name shares with a second currency's: dollar.
_CURRENCIES = {
    "$": ("USD", "AUD"),
    "us$": ("USD", "AUD"),
    "€": ("EUR", "EUR"),
    "£": ("GBP", "EGP"),
    "¥": ("JPY", "JPY"),
    "₽": ("RUB", "BYN"),
    "₹": ("INR", "PKR"),
}


class Unit(NamedTuple):
    kind: str
    """`measure`, `percent` or `money`."""
    patterns: tuple[tuple[str, str], ...]
    """The words before and after the number in each reading. The first is the default."""


def get_decimal_mark(data: LanguageData) -> str:
    return get_decimal_symbol(data["language"]["locale"])


def load_units(data: LanguageData) -> dict[str, Unit]:
    """Return the unit for each lower-case symbol. The language's own tables come first."""
    names: dict[str, tuple[str, list[str]]] = {}
    own_rows = (
        (kind, symbol, patterns)
        for kind in ("measure", "percent", "money")
        for symbol, patterns in table(data.get(kind, {})).items()
    )
    cldr_rows = _list_cldr_units(Locale.parse(data["language"]["locale"]))
    for kind, symbol, patterns in (*own_rows, *cldr_rows):
        names.setdefault(symbol, (kind, []))[1].extend(patterns)
    return {
        symbol: Unit(kind, tuple(dict.fromkeys(map(_split_pattern, patterns))))
        for symbol, (kind, patterns) in names.items()
        if patterns
    }


def _split_pattern(pattern: str) -> tuple[str, str]:
    before, _, after = pattern.rpartition(NUMBER_PLACEHOLDER)
    return before.strip(), after.strip()


def _list_cldr_units(locale: Locale) -> Iterator[tuple[str, str, tuple[str, ...]]]:
    """Yield the kind, a symbol and the spoken patterns of each unit."""
    for symbol, unit_id in _CLDR_UNITS.items():
        kind = "percent" if symbol == "%" else "measure"
        long_patterns = [_format_unit(count, unit_id, "long", locale) for count in _SAMPLE_COUNTS]
        # Where a locale has no name for a unit, CLDR falls back to a symbol.
        patterns = tuple(_remove_punctuation(p) for p in long_patterns if not re.search("[%٪°]", p))
        yield kind, symbol, patterns
        before, local_symbol = _split_pattern(_format_unit(5, unit_id, "short", locale))
        if local_symbol and not before:
            yield kind, local_symbol.rstrip("."), patterns
    for symbol, (currency, related_currency) in _CURRENCIES.items():
        for count in _SAMPLE_COUNTS:
            name, related_name = (
                _remove_punctuation(_clean_text(get_currency_name(code, count, locale)))
                for code in (currency, related_currency)
            )
            short_name = " ".join(word for word in name.split() if word in related_name.split())
            yield "money", symbol, (short_name or name, name)
            yield "money", currency.lower(), (short_name or name, name, currency.lower())


def _format_unit(count: float, unit_id: str, length: str, locale: Locale) -> str:
    text = format_unit(count, unit_id, length, format="0", locale=locale)  # type: ignore[arg-type]
    return _clean_text(re.sub("[0-9]+", NUMBER_PLACEHOLDER, text, count=1))


def _clean_text(text: str) -> str:
    visible = "".join(c for c in text if unicodedata.category(c) != "Cf")
    return " ".join(lower(visible).split())


def _remove_punctuation(text: str) -> str:
    return " ".join(re.sub("[-./()]", " ", text).split())
