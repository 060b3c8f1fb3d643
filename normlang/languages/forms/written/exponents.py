"""Powers and scientific notation: `10^-4`, `10⁻⁴`, `1.5e-3`."""

import re
import unicodedata
from collections.abc import Iterator

from normlang.languages.forms.grammar import Grammar
from normlang.languages.forms.lookup import LATIN
from normlang.languages.forms.written.amounts import match_unit, read_unit
from normlang.languages.forms.written.form import WrittenForm
from normlang.languages.forms.written.numbers import parse_digits, read_number, read_special
from normlang.text.edits import Edit
from normlang.text.lazy_pattern import LazyPattern
from normlang.text.readings import Readings, alt, maybe, seq

_SUPERSCRIPTS = "⁰¹²³⁴-⁹"
MAY_NEED_EXPANSION = re.compile(f"[¼-¾⅐-⅞₀-₉Ⅰ-Ⅻ^{_SUPERSCRIPTS}]")
_COMPATIBILITY_CHARACTERS = LazyPattern(
    rf"(?P<fraction>[¼-¾⅐-⅞])|(?P<plain>[₀-₉]+|[Ⅰ-Ⅻ]+)|(?P<square>(?<=[A-Za-z])\^[23](?!\d))"
    rf"|(?P<power>(?:(?<=\d)|(?![²³](?![{_SUPERSCRIPTS}])))[⁺⁻]?[{_SUPERSCRIPTS}]+)"
)
_DECIMAL = r"\d{1,9}(?:[.,]\d{1,9})?"
_EXPONENT = rf"(?P<sign>[-−–+])?(?P<exponent>{_DECIMAL})"
_POWER = LazyPattern(
    rf"(?P<base>{_DECIMAL})(?:\^|(?<!\d{{4}})\*\*(?!\d{{3}}))(?P<bracket>[({{])?{_EXPONENT}(?(bracket)[)}}])(?!\d)"
)
# Without a point or a sign, 10e1 is more likely a class or an address.
_SCIENTIFIC = LazyPattern(
    rf"(?=\d[.,]|\d+e[-−+])(?P<base>{_DECIMAL})e{_EXPONENT}(?![{LATIN}\d]|[.,]\d)"
)
_NAMED_POWERS = {"2": "squared", "3": "cubed"}


def expand_compatibility_characters(text: str) -> Iterator[Edit]:
    """Yield edits that write ½ as 1/2, CO₂ as CO2, Ⅳ as IV, 10⁻⁶ as 10^-6 and m^2 as m²."""
    for match in _COMPATIBILITY_CHARACTERS.finditer(text):
        expanded = unicodedata.normalize("NFKC", match[0])
        if match["power"]:
            expanded = "^" + expanded
        elif match["square"]:
            expanded = "²" if expanded[1] == "2" else "³"
        elif match["fraction"] and text[match.start() - 1 : match.start()].isdigit():
            expanded = " " + expanded
        yield Edit(*match.span(), expanded)


def match_power(grammar: Grammar, text: str, start: int) -> WrittenForm | None:
    """Match a power or a number in scientific notation at `start`, with its unit."""
    if match := _POWER.match(text, start):
        readings = seq(_read_decimal(grammar, match["base"]), _read_power(grammar, match))
    elif match := _SCIENTIFIC.match(text, start):
        times_ten = seq(grammar.get_readings("times"), grammar.read_cardinal(10))
        as_letter = seq(grammar.spell_letters("e"), _read_exponent(grammar, match))
        scale = alt(seq(times_ten, _read_power(grammar, match)), as_letter)
        readings = seq(_read_decimal(grammar, match["base"]), scale)
    else:
        return None
    end, written_unit = match_unit(grammar, text, match.end())
    if not written_unit:
        return WrittenForm(end, readings, "number")
    unit = grammar.units.get_unit(written_unit)
    return WrittenForm(end, seq(readings, read_unit(grammar, written_unit)), unit.kind, unit=unit)


def _read_decimal(grammar: Grammar, written: str) -> Readings:
    return alt(*(read_number(grammar, number) for number in parse_digits(grammar, written)))


def _read_exponent(grammar: Grammar, match: re.Match[str]) -> Readings:
    sign: Readings = ""
    if match["sign"] == "+":
        sign = maybe(grammar.get_readings("plus"))
    elif match["sign"]:
        sign = alt(*grammar.get_words("minus", "subtraction"))
    exponent = match["exponent"]
    special = read_special(grammar, grammar.get_words("power"), exponent)
    return seq(sign, alt(_read_decimal(grammar, exponent), special))


def _read_power(grammar: Grammar, match: re.Match[str]) -> Readings:
    name = "" if match["sign"] else _NAMED_POWERS.get(match["exponent"], "")
    power = seq(grammar.get_readings("power"), _read_exponent(grammar, match))
    return alt(power, *grammar.get_words(name))
