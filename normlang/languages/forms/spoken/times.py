"""Parses a spoken time of day: tám giờ kém mười, บ่ายโมงครึ่ง."""

import re
from functools import cached_property

from normlang.languages.forms.grammar import Grammar
from normlang.languages.forms.spoken.scanner import Scanner, SpokenTime
from normlang.text.readings import alt, every, seq


class TimeParser:
    def __init__(self, grammar: Grammar) -> None:
        self._grammar = grammar

    @cached_property
    def _hours_by_wording(self) -> dict[str, frozenset[int]]:
        """The hours of the day that each reading of a full hour may mean, without its spaces."""
        read_clock = self._grammar.verbalizer.read_clock
        hours: dict[str, frozenset[int]] = {}
        for hour in range(24):
            options = [read_clock(hour, 0, 0)]
            if day_parts := self._grammar.day_parts.get(str(hour)):
                options.append(seq(read_clock(hour % 12 or 12, 0, 0), alt(*day_parts)))
            for reading in every(alt(*options)):
                wording = reading.replace(" ", "")
                hours[wording] = hours.get(wording, frozenset()) | {hour}
        return hours

    def take_key(self, scanner: Scanner, start: int, hour_words: str) -> str:
        """Consume the minutes and the part of the day after `hour_words`, and return the key.

        The time starts at the index `start`.
        """
        hour_words = hour_words.replace(" ", "")
        hours = self._hours_by_wording.get(hour_words)
        # The part of the day precedes the minutes in Thai, and follows them in Vietnamese.
        day_part = scanner.take("day_part")
        minutes = self._take_minutes(scanner)
        is_minute = re.fullmatch(r"-?\d{1,2}", minutes)
        if is_minute and hours and not day_part:
            scanner.components.append(SpokenTime(start, scanner.index, hours, int(minutes)))
        hour_words += day_part or scanner.take("day_part")
        if not is_minute:
            return f"{hour_words} {minutes}|"
        bare_hours, hours = hours, self._hours_by_wording.get(hour_words)
        # A part of the day that changes no hour is still a word that must be heard.
        if hours and hours != bare_hours:
            scanner.components.append(SpokenTime(start, scanner.index, hours, int(minutes)))
        if not hours or len(hours) > 1:
            return f"{hour_words} {minutes}|"
        return self.format_key(str(min(hours) * 60 + int(minutes)))

    def format_key(self, minutes: str) -> str:
        """Return the key of a time or a duration of `minutes`."""
        return f"{minutes} {self._grammar.get_words('minute')[0]}|"

    def _take_minutes(self, scanner: Scanner) -> str:
        if scanner.take("half"):
            return "30"
        sign, number = "-", scanner.take_number_after("before_hour")
        if not number:
            sign, number = "", scanner.take_number()
        if not number:
            return "0"
        scanner.take("minute")
        return sign + number.value.replace(",", "")
