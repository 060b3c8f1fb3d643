"""Splits a raw transcript into the rows of a readability sheet, one for each minute."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

from normlang.errors import InputError
from normlang.model import Segment, Transcript, group_by_session
from normlang.study.clip import has_times

CSV_LINE_SEPARATOR = " ¶ "

_ROW_CODE = re.compile(r"row([1-9]\d{0,4})-")
# Speaker labels, ellipses and white space, which depend on how a transcript is split.
_LAYOUT_TEXT = re.compile(r"(?m)^[^:\n]{1,40}: |[…\s]")


class Minute(NamedTuple):
    number: int
    """Counted from 1, across all recordings."""
    seconds: float
    """60, except at the end of a recording."""
    text: str
    """One line for each turn."""
    code: str
    """Identifies the row and its text. Filled sheets store it, so its format must not change."""


def split_into_minutes(transcript: Transcript, audio_seconds: float | None) -> list[Minute]:
    """Return the minutes that have text. A turn of up to 60 s belongs to its first minute."""
    if has_times(transcript):
        recordings = list(group_by_session(transcript.segments).values())
    elif audio_seconds:
        recordings = [_assign_uniform_times(transcript.segments, audio_seconds)]
    else:
        message = "has no times to split it into minutes; give audio_seconds in the study file"
        raise InputError(message, transcript.path)
    minutes: list[Minute] = []
    for turns in recordings:
        lines_by_minute = _group_lines_by_minute(turns)
        end_time = max(turn.end or 0 for turn in turns)
        last_index = max(lines_by_minute, default=0)
        for minute_index, lines in sorted(lines_by_minute.items()):
            number, text = len(minutes) + 1, "\n".join(lines)
            seconds = max(end_time - 60 * minute_index, 1) if minute_index == last_index else 60
            minutes.append(Minute(number, seconds, text, _make_row_code(number, text)))
    return minutes


def match_earlier_split(
    text_by_code: Mapping[str, str], minutes: Sequence[Minute]
) -> dict[str, Minute] | None:
    """Return the rows of a sheet as minutes, if together they have exactly the text of `minutes`.

    The release that wrote the sheet may have read other times or speakers from the same file.
    """
    sheet_characters = _count_characters(text_by_code.values())
    if not minutes or sheet_characters != _count_characters(minute.text for minute in minutes):
        return None
    numbers = {code: int(match[1]) for code in text_by_code if (match := _ROW_CODE.match(code))}
    last_number = max(numbers.values(), default=0)
    return {
        code: Minute(
            number, minutes[-1].seconds if number == last_number else 60, text_by_code[code], code
        )
        for code, number in numbers.items()
    }


def _count_characters(texts: Iterable[str]) -> Counter[str]:
    return Counter(_LAYOUT_TEXT.sub("", "\n".join(texts).replace(CSV_LINE_SEPARATOR, "\n")))


def _make_row_code(number: int, text: str) -> str:
    digest = hashlib.sha256("".join(text.split()).encode(errors="replace")).hexdigest()
    return f"row{number}-{digest[:6]}"


def _assign_uniform_times(segments: Sequence[Segment], seconds: float) -> list[Segment]:
    """Return `segments` with times over `seconds`, at a constant number of characters a second."""
    offsets = list(accumulate((len(segment.text) + 1 for segment in segments), initial=0))
    times = [seconds * offset / offsets[-1] for offset in offsets]
    return [
        segment._replace(start=times[index], end=times[index + 1])
        for index, segment in enumerate(segments)
    ]


def _group_lines_by_minute(turns: Sequence[Segment]) -> dict[int, list[str]]:
    lines_by_minute: dict[int, list[str]] = {}
    for turn in sorted(turns, key=lambda turn: turn.start or 0):
        label = f"{turn.speaker}: " if turn.speaker else ""
        for minute_index, text in _split_turn(turn):
            lines_by_minute.setdefault(minute_index, []).append(label + text)
    return lines_by_minute


def _split_turn(turn: Segment) -> Iterator[tuple[int, str]]:
    """Yield minute indices with text. A turn over 60 s is split at spaces, with ellipses."""
    start_time, text = turn.start or 0, turn.text.strip()
    duration = (turn.end or 0) - start_time
    parts: dict[int, str] = {}
    for word in re.finditer(r"\S+\s*" if duration > 60 else r"(?s).+", text):
        minute_index = int((start_time + duration * word.start() / len(text)) // 60)
        parts[minute_index] = parts.get(minute_index, "") + word[0]
    for number, (minute_index, part) in enumerate(parts.items(), 1):
        prefix = "… " if number > 1 else ""
        suffix = "…" if number < len(parts) else ""
        yield minute_index, prefix + part + suffix
