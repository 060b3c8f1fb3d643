"""Finds the spoken figures for which another wording of the same value costs no error.

The parser is lenient, so that a garbled figure still gets a key. A wording must also be one of
the readings that the generator gives its value: two wordings are then equal exactly where one
written form would match both.
"""

from collections.abc import Iterator

from normlang.languages.forms.spoken.figures import DECIMAL, FigureFinder
from normlang.languages.forms.spoken.scanner import (
    Component,
    SpokenAmount,
    SpokenMonth,
    SpokenNumber,
    SpokenTime,
)
from normlang.languages.forms.written.amounts import read_amount
from normlang.languages.forms.written.numbers import Number, read_integer, read_number
from normlang.text.language import Mention, MentionFinder
from normlang.text.readings import Alt, Readings, Seq, alt, seq

_MAX_VALUE_LENGTH = 16
_YEARS = range(1900, 2700)

type _Candidate = tuple[str, Readings]
"""The key of a value, and its readings."""


def is_reading(text: str, readings: Readings) -> bool:
    """Return True if `text` is one of `readings`, ignoring spaces.

    >>> is_reading("hai ngàn", seq("hai", alt("nghìn", "ngàn")))
    True
    """
    letters = text.replace(" ", "")
    return len(letters) in _match_ends(letters, {0}, readings)


def _match_ends(letters: str, starts: set[int], readings: Readings) -> set[int]:
    """Return the indexes in `letters` at which a reading ends that begins at one of `starts`."""
    if not starts:
        return starts
    if isinstance(readings, str):
        words = readings.replace(" ", "")
        return {start + len(words) for start in starts if letters.startswith(words, start)}
    if isinstance(readings, Alt):
        return {end for option in readings.options for end in _match_ends(letters, starts, option)}
    for part in readings.parts if isinstance(readings, Seq) else [readings.words]:
        starts = _match_ends(letters, starts, part)
    return starts


def build_wording_finder(figures: FigureFinder) -> MentionFinder:
    """Return a finder of wordings. They may overlap: an amount precedes the number inside it."""
    patterns = figures.patterns
    time_cues = figures.grammar.cues["time"].phrases
    phrases = (*patterns.get_list("exceptions"), *patterns.paraphrases, *time_cues)
    words = patterns.words_before | patterns.words_after | patterns.trigger_words
    words |= {word for phrase in phrases for word in phrase.split()}
    # Text without spaces is split into these words, and กิโลครึ่ง must not hide the unit กิโล.
    half = figures.grammar.get_words("half")[0]
    words -= {unit + half for unit in patterns.get_list("halved")}
    return MentionFinder(_WordingFinder(figures).find, patterns.trigger_words & words, words, words)


class _WordingFinder:
    def __init__(self, figures: FigureFinder) -> None:
        self._figures, self._grammar = figures, figures.grammar

    def find(self, text: str) -> list[Mention]:
        wordings = []
        for mention, components in self._figures.find_figures(text):
            if mention.is_ambiguous:
                continue
            for component in components:
                start, end = component.start, component.end
                for key, readings in self._list_candidates(component):
                    if is_reading(text[start:end], readings):
                        wordings.append(Mention(start, end, mention.kind, key))
        return sorted(wordings, key=lambda wording: (wording.start, -wording.end))

    def _list_candidates(self, component: Component) -> Iterator[_Candidate]:
        match component:
            case SpokenMonth(month=month):
                numbered = seq(
                    self._grammar.get_readings("month"), self._grammar.read_cardinal(int(month))
                )
                yield f"month {month}", alt(numbered, *self._grammar.months[month])
            case SpokenTime(hours=hours, minute=minute):
                yield self._read_time(hours, minute)
            case SpokenAmount() if _is_decimal(component.value):
                yield from self._list_amounts(component)
            case SpokenNumber() if _is_decimal(component.value):
                yield from self._list_numbers(component)

    def _list_numbers(self, spoken: SpokenNumber) -> Iterator[_Candidate]:
        grammar, number = self._grammar, Number(*spoken.value.split("."))
        options = [read_number(grammar, number, spoken.usage)]
        options += grammar.special_readings.get(f"{spoken.cue} {spoken.value}", ())
        # Digits one by one are a label or a year. Otherwise they may be someone counting.
        if not number.fraction and (spoken.usage != "quantity" or int(number.whole) in _YEARS):
            options.append(read_integer(grammar, number.whole, spoken.usage))
        yield spoken.value, alt(*options)
        if number.fraction == "5" and int(number.whole) < 24:  # tám rưỡi
            yield self._read_time(frozenset([int(number.whole)]), 30)

    def _list_amounts(self, spoken: SpokenAmount) -> Iterator[_Candidate]:
        grammar, number = self._grammar, Number(*spoken.value.split("."))
        numbers = [number]
        if len(number.fraction) == 1:  # một mét bảy mươi
            numbers.append(number._replace(fraction=number.fraction + "0"))
        is_distinct = spoken.unit_name in grammar.get_words("distinct_units")
        for unit in grammar.units.by_name[spoken.unit_name]:
            options = [
                read_amount(grammar, one, read_number(grammar, one), unit, spoken.unit_name)
                for one in numbers
            ]
            unit_key = f"only {spoken.unit_name}" if is_distinct else unit.names[0]
            yield f"{spoken.value} {unit_key}", alt(*options)

    def _read_time(self, hours: frozenset[int], minute: int) -> _Candidate:
        grammar = self._grammar
        clock_hours = sorted((hour + minute // 60) % 24 for hour in hours)
        hour, minute = clock_hours[0], minute % 60
        options = [grammar.verbalizer.read_clock(hour, minute, 0)]
        if day_parts := grammar.day_parts.get(str(hour)):
            twelve_hour = grammar.verbalizer.read_clock(hour % 12 or 12, minute, 0)
            options.append(seq(twelve_hour, alt(*day_parts)))
        return f"{clock_hours}:{minute}", alt(*options)


def _is_decimal(value: str) -> bool:
    return len(value) <= _MAX_VALUE_LENGTH and bool(DECIMAL.fullmatch(value))
