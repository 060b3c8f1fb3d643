"""Lengths of time, and heights in feet and inches: `2h15m40s`, `4p30s`, `28:15:09`, `5'8"`."""

import re
from collections.abc import Sequence

from normlang.languages.forms.grammar import Grammar
from normlang.languages.forms.lookup import LATIN
from normlang.languages.forms.written.form import NUMBER_END, WrittenForm
from normlang.text.lazy_pattern import LazyPattern
from normlang.text.phrases import any_of
from normlang.text.readings import Readings, alt, maybe, seq

_SIXTIETHS = r"[0-5]?\d"
_END = rf"{NUMBER_END}(?![{LATIN}])"
_COLONS = LazyPattern(rf"(\d{{1,3}}):([0-5]\d):([0-5]\d){NUMBER_END}")
_PRIMES = LazyPattern(rf"""(\d{{1,3}})['’′]({_SIXTIETHS}){NUMBER_END}(?:["”″s]|''|’’)?{_END}""")
_MAX_FEET = 8


def read_duration(grammar: Grammar, counts: Sequence[int], units: Sequence[str]) -> Readings:
    """Return the readings of consecutive `counts` of `units`, which are keys of `[words]`.

    The last unit may be left out, and so may any later count of zero with its unit.
    """
    parts = [seq(grammar.read_cardinal(counts[0]), grammar.get_readings(units[0]))]
    for count, unit in zip(counts[1:], units[1:], strict=True):
        is_last = unit == units[-1]
        name = grammar.get_readings(unit)
        part = seq(grammar.read_cardinal(count), alt(name, "") if is_last else name)
        half = grammar.get_readings("half") if is_last and count == 30 else None
        parts.append(alt(part, half, None if count else ""))
    return seq(*parts)


class DurationMatcher:
    def __init__(self, grammar: Grammar) -> None:
        self._grammar = grammar
        minute_marks = any_of(("min", *grammar.get_words("minute_marks")))
        # A bare m is a minute only next to hours or seconds: 1m75 is a length.
        self._lettered = LazyPattern(
            rf"(?:(?P<hours>\d{{1,3}})h)?(?P<minute>{_SIXTIETHS})"
            rf"(?:{minute_marks}|m(?(hours)|(?=\d\d?s))|(?(hours)(?!\d)|(?!)))"
            rf"(?:(?P<second>{_SIXTIETHS})s?)?{_END}"
        )

    def match(self, text: str, start: int) -> WrittenForm | None:
        """Match a duration of two or three parts at `start`."""
        grammar = self._grammar
        if match := _COLONS.match(text, start):
            counts = [int(count) for count in match.groups()]
            readings = read_duration(grammar, counts, ("hours", "minute", "second"))
            return WrittenForm(match.end(), readings, "time")
        if match := _PRIMES.match(text, start):
            return self._read_primes(match)
        match = self._lettered.match(text, start)
        parts = {unit: int(n) for unit, n in match.groupdict().items() if n} if match else {}
        if not match or len(parts) < 2:
            return None
        readings = read_duration(grammar, list(parts.values()), list(parts))
        return WrittenForm(match.end(), readings, "time")

    def _read_primes(self, match: re.Match[str]) -> WrittenForm:
        grammar, first, second = self._grammar, int(match[1]), int(match[2])
        duration = read_duration(grammar, (first, second), ("minute", "second"))
        if first > _MAX_FEET or second >= 12 or match[2].startswith("0") or match[0].endswith("s"):
            return WrittenForm(match.end(), duration, "time")
        feet, inches = (grammar.units.by_symbol[symbol].names for symbol in ("ft", "in"))
        last_unit = alt(*inches, "") if match.end() > match.end(2) else maybe(alt(*inches))
        height = seq(
            grammar.read_cardinal(first), alt(*feet), grammar.read_cardinal(second), last_unit
        )
        return WrittenForm(match.end(), alt(height, duration), "measure")
