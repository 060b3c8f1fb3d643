"""Times of day: `8:30`, `8h30`, `10.30 น.`, `8pm`."""

import re
from typing import NamedTuple

from normlang.languages.forms.grammar import Grammar
from normlang.languages.forms.lookup import LATIN, skip_space
from normlang.languages.forms.written.amounts import match_amount, match_unit, read_unit
from normlang.languages.forms.written.calendar import match_date
from normlang.languages.forms.written.durations import read_duration
from normlang.languages.forms.written.form import NUMBER_END, WrittenForm
from normlang.languages.forms.written.numbers import read_label
from normlang.text.lazy_pattern import LazyPattern
from normlang.text.phrases import any_of
from normlang.text.readings import Readings, Value, alt, maybe, seq

_DIGITAL = LazyPattern(
    rf"(?P<hour>\d\d?)(?P<separator>[:.])(?P<minute>[0-5]\d)(?::(?P<second>[0-5]\d))?{NUMBER_END}"
)
_RANGE_END = LazyPattern(r"\s?[-–]\s?\d\d?[.:]\d\d")
_MERIDIEM = LazyPattern(rf"\s?([ap])\.?m\b\.?(?![{LATIN}])")
_HOUR_BEFORE_MERIDIEM = LazyPattern(r"\d\d?(?=\s?[ap]\.?m\b)")


class _Time(NamedTuple):
    hour: int
    minute: int = 0
    second: int = 0


def _parse_time(match: re.Match[str]) -> _Time:
    return _Time(*(int(match[name] or 0) for name in _Time._fields))


class TimeMatcher:
    def __init__(self, grammar: Grammar) -> None:
        self._grammar = grammar
        hour, minute, clock = (
            any_of(grammar.get_words(f"{name}_marks")) for name in ("hour", "minute", "clock")
        )
        self._lettered = LazyPattern(
            rf"(?P<hour>\d\d?)\s?(?P<hour_mark>{hour})(?:\s?(?P<minute>[0-5]?\d){NUMBER_END}"
            rf"(?P<minute_mark>(?:\s?{minute}|m)(?![{LATIN}]))?(?:(?P<second>[0-5]?\d)s)?)?"
            rf"(?![{LATIN}\d])"
        )
        self._clock_mark = LazyPattern(rf"\s?{clock}(?:(?<=\.)|(?![^\W\d]))")

    def match(self, text: str, start: int) -> WrittenForm | None:
        """Match a time of day at `start`."""
        if match := _DIGITAL.match(text, start):
            return self._read_digital(text, match)
        if (match := self._lettered.match(text, start)) and int(match["hour"]) <= 24:
            return self._read_lettered(text, match)
        match = _HOUR_BEFORE_MERIDIEM.match(text, start)
        if match and self._grammar.style["converts_am_pm"] and 0 < int(match[0]) <= 12:
            return self._read_clock(text, match.end(), _Time(int(match[0])), is_24_hour=False)
        return None

    def _read_lettered(self, text: str, match: re.Match[str]) -> WrittenForm | None:
        """Read 8h, 8g30 or 8 giờ 30 phút. Return None if the letter is another unit."""
        grammar, time, end = self._grammar, _parse_time(match), match.end()
        if match["minute"] and not match["minute_mark"] and self._is_separate_amount(text, match):
            time, end = _Time(time.hour), match.end("hour_mark")
        as_amount = None
        if end == match.end("hour_mark"):
            is_hour = grammar.units.get_unit(match["hour_mark"]).names[0] in grammar.get_words(
                "hour"
            )
            has_cue = grammar.find_cue_before("time", text, match.start())
            if text[end : end + 1] == "/" or not (
                is_hour or has_cue or self._has_day_part(text, end)
            ):
                return None  # 5g is a weight.
            as_amount = seq(
                grammar.read_cardinal(time.hour), read_unit(grammar, match["hour_mark"])
            )
        form = self._read_clock(text, end, time, is_24_hour=match["hour"][0] == "0")
        options = [form.readings, as_amount]
        if match["second"]:
            options.append(read_duration(grammar, time, ("hours", "minute", "second")))
        elif match["minute_mark"]:
            options.insert(0, read_duration(grammar, time[:2], ("hour", "minute")))
        return form._replace(readings=alt(*options))

    def _is_separate_amount(self, text: str, match: re.Match[str]) -> bool:
        """Return True if the minutes of `match` count something else, as in 8 giờ 30 ngày."""
        grammar, end = self._grammar, match.end()
        if not text[match.start("minute") - 1].isspace() or self._has_day_part(text, end):
            return False
        return bool(
            match_unit(grammar, text, end)[1] or grammar.scale_lookup.match_at(text, end + 1)
        )

    def _read_digital(self, text: str, match: re.Match[str]) -> WrittenForm | None:
        """Read 8:30 or 8.30. Return None if it cannot be a time."""
        grammar, time = self._grammar, _parse_time(match)
        if time.hour > 24 or grammar.find_cue_before("score", text, match.start()):
            return None
        mark = self._clock_mark.match(text, match.end())
        end = mark.end() if mark else match.end()
        is_24_hour = time.hour > 0 and not self._has_day_part(text, end)
        form = self._read_clock(text, end, time, is_24_hour)
        if match["separator"] == ".":
            return self._resolve_dotted(text, match, form, bool(mark))
        options: list[Readings | None] = [form.readings]
        if match["second"]:
            options += (
                read_duration(grammar, time, (unit, "minute", "second"))
                for unit in ("hour", "hours")
            )
        elif form.end == match.end():
            first, second = grammar.read_cardinal(time.hour), grammar.read_cardinal(time.minute)
            against = alt(grammar.get_readings("against"), "")
            options.append(seq(first, against, second) if time.minute > 9 else None)
            for units in (("minute", "second"), ("hours", "minute")):
                options.append(read_duration(grammar, time[:2], units) if time.minute else None)
        return form._replace(readings=alt(*options))

    def _resolve_dotted(
        self, text: str, match: re.Match[str], form: WrittenForm, has_mark: bool
    ) -> WrittenForm | None:
        """Choose the default among the readings of 8.30 as the time `form` and as a number."""
        grammar, start = self._grammar, match.start()
        range_end = _RANGE_END.match(text, form.end)
        if has_mark or (range_end and self._clock_mark.match(text, range_end.end())):
            dotted = seq(
                grammar.read_cardinal(int(match["hour"])),
                grammar.get_readings("dot"),
                read_label(grammar, match["minute"]),
                maybe(grammar.get_readings("hour")),
            )
            return form._replace(readings=alt(form.readings, dotted))
        if form.end > match.end() or self._has_day_part(text, form.end):
            return form
        number = match_date(grammar, text, start) or match_amount(grammar, text, start)
        if number.end != form.end:
            return None
        if grammar.find_cue_before("time", text, start):
            return form._replace(readings=alt(form.readings, number.readings))
        return number._replace(readings=alt(number.readings, form.readings))

    def _has_day_part(self, text: str, end: int) -> bool:
        return bool(self._grammar.find_cue_at("day_part", text, skip_space(text, end)))

    def _read_clock(self, text: str, end: int, time: _Time, is_24_hour: bool) -> WrittenForm:
        """Read `time` on the 24-hour clock, and on the 12-hour clock with its part of the day.

        The form ends at `end`, or after an a.m. or p.m. there.
        """
        grammar, hour = self._grammar, time.hour

        def read_with_hour(clock_hour: int) -> Readings:
            words = grammar.verbalizer.read_clock(clock_hour, time.minute, time.second)
            return Value(f"{clock_hour}:{time.minute}:{time.second}", words)

        with_meridiem = None
        meridiem = _MERIDIEM.match(text, end) if grammar.style["converts_am_pm"] else None
        if meridiem and 0 < hour <= 12:
            face = alt(read_with_hour(hour), None if time.minute else grammar.read_cardinal(hour))
            with_meridiem = seq(face, grammar.spell_letters(f"{meridiem[1]}m"))
            hour = hour % 12 + (12 if meridiem[1] == "p" else 0)
            end, is_24_hour = meridiem.end(), True
        twelve_hour = None
        if self._has_day_part(text, end):
            twelve_hour = read_with_hour(hour - 12) if hour > 12 else None
        elif (is_24_hour or not 0 < hour <= 12) and (parts := grammar.day_parts.get(str(hour))):
            twelve_hour = seq(read_with_hour(hour % 12 or 12), alt(*parts))
        if with_meridiem:
            return WrittenForm(end, alt(twelve_hour, read_with_hour(hour), with_meridiem), "time")
        return WrittenForm(end, alt(read_with_hour(hour), twelve_hour), "time")
