"""Text that was copied from the transcript pane of Teams or YouTube.

These panes repeat each timestamp in words for screen readers, and copying includes that hidden
text: `0 minutes 3 seconds0:03`. The words are markup only if they equal the timestamp beside them.
"""

import re
from collections.abc import Sequence
from functools import cache

from normlang.readers.formats.text.markdown import Line
from normlang.readers.keywords import join_keywords
from normlang.readers.values import normalize_label, parse_seconds

_CLOCK = r"\d{1,3}(?::\d\d){1,2}"
_SECONDS_PER_UNIT = {"hours": 3600, "minutes": 60, "seconds": 1}
_MAX_HEADER_LENGTH = 120
_MAX_INITIALS_LENGTH = 3
_MIN_YOUTUBE_RATIO = 0.8
"""The share of timestamps that must be repeated in words. A speaker may say one by chance."""


def remove_screen_reader_text(lines: Sequence[Line]) -> Sequence[Line]:
    """Return `lines` with an ordinary header for each turn of a pane, or unchanged."""
    return _rewrite_teams_pane(lines) or _rewrite_youtube_pane(lines) or lines


@cache
def _compile_duration(before: str = "", after: str = "") -> re.Pattern[str]:
    """Return the pattern of a duration in words, between the patterns `before` and `after`."""
    fields = []
    for unit in _SECONDS_PER_UNIT:
        fields.append(rf"(?:(?P<{unit}>\d{{1,3}}) (?:{join_keywords(unit)}),? ?)?")
    return re.compile(rf"{before}(?=\d+ \D){''.join(fields)}{after}")


def _get_seconds(duration: re.Match[str]) -> int:
    return sum(int(duration[unit] or 0) * seconds for unit, seconds in _SECONDS_PER_UNIT.items())


def _equals_clock(duration: re.Match[str]) -> bool:
    has_words = any(duration[unit] for unit in _SECONDS_PER_UNIT)
    return has_words and _get_seconds(duration) == parse_seconds(duration["clock"])


def _format_timestamp(duration: re.Match[str]) -> str:
    minutes, seconds = divmod(_get_seconds(duration), 60)
    return f"[{minutes // 60}:{minutes % 60:02}:{seconds:02}]"


def _match_header(pattern: re.Pattern[str], line: Line) -> re.Match[str] | None:
    is_short = len(line.text) <= _MAX_HEADER_LENGTH
    return pattern.fullmatch(normalize_label(line.text)) if is_short else None


def _rewrite_teams_pane(lines: Sequence[Line]) -> list[Line] | None:
    """Rewrite the layout: initials, `Lan`, `0 minutes 3 seconds0:03`, `Lan 0 minutes 3 seconds`.

    The last of these lines also precedes each further paragraph of the turn.
    """
    time_pattern = _compile_duration(after=f"(?P<clock>{_CLOCK})")
    times = {}
    for index, line in enumerate(lines):
        time = _match_header(time_pattern, line) if index and line.text[0].isdigit() else None
        if time and _equals_clock(time):
            times[index] = time
    if not times:
        return None
    names = {normalize_label(lines[index - 1].text) for index in times}
    paragraph_pattern = _compile_duration(before=r"(?P<name>.+?) ")
    rewritten: list[Line] = []
    for index, line in enumerate(lines):
        if index in times:
            name = rewritten.pop().text
            if rewritten and _are_initials(rewritten[-1].text, name):
                rewritten.pop()
            line = line._replace(text=f"{name} {_format_timestamp(times[index])}:")
        elif (header := _match_header(paragraph_pattern, line)) and header["name"] in names:
            line = line._replace(text=f"{header['name']} {_format_timestamp(header)}:")
        rewritten.append(line)
    return rewritten


def _are_initials(text: str, name: str) -> bool:
    """Return True for the letters that an avatar without a picture shows."""
    letters = {word[0].upper() for word in normalize_label(name).split()}
    initials = normalize_label(text)
    return len(initials) <= _MAX_INITIALS_LENGTH and set(initials) <= letters


def _rewrite_youtube_pane(lines: Sequence[Line]) -> list[Line] | None:
    """Rewrite `1:031 minute, 3 secondsxin chào`, and the same with the clock on its own line."""
    pattern = _compile_duration(before=rf"(?P<clock>{_CLOCK})\s?")
    clock = re.compile(_CLOCK)
    rewritten: list[Line] = []
    clock_count = duration_count = 0
    for line in lines:
        if line.text[0].isdigit():
            follows_clock = bool(rewritten and clock.fullmatch(rewritten[-1].text))
            text = normalize_label(line.text)
            text = f"{rewritten[-1].text} {text}" if follows_clock else text
            clock_count += bool(clock.match(line.text))
            if (duration := pattern.match(text)) and _equals_clock(duration):
                duration_count += 1
                line = rewritten.pop() if follows_clock else line
                speech = text[duration.end() :]
                line = line._replace(text=f"{_format_timestamp(duration)} {speech}".rstrip())
        rewritten.append(line)
    return rewritten if duration_count >= max(1, _MIN_YOUTUBE_RATIO * clock_count) else None
