"""Parsers for the scalar values of a file: times, texts and labels."""

import math
import re
import unicodedata

MAX_SECONDS = 1e10
_MAX_QUOTED_LENGTH = 60
_CLOCK_TIME = re.compile(r"(-?)(?:(\d{1,6}):)?(\d{1,6}):(\d\d?(?:\.\d+)?)")
_TIMECODE = re.compile(r"(\d{1,3})[:;](\d\d?)[:;](\d\d?)[:;](?:(\d{3})|\d\d)")

DECODER_TOKEN = r"""
    (?:\b[Ll]anguage\ [A-Za-z]+\ ?)?<asr_text>  # Qwen3-ASR's prefix
    | <\|[^\s<>|]{0,40}\|>                      # Whisper, SenseVoice, Canary
    | <[a-z]{2,3}[-_][A-Z]{2}>                  # A locale
    | \[_TT_\d+\] | \[SPEAKER_TURN\]            # whisper.cpp
    | \[_(?:BEG|[ES]OT|SOLM|NOT|PREV)_\]
"""
"""A verbose pattern for the tokens that are no text under any policy."""
_SILENCE_TAGS = ("[silence]", "[blank_audio]", "[music]", "[noise]", "[environmental sounds]")


class InvalidValueError(ValueError):
    """A value that cannot be parsed. The caller adds the path and the line number."""


def quote_value(value: object) -> str:
    """Return `value` in quotes for an error message, truncated if it is long."""
    text = str(value)
    if len(text) > _MAX_QUOTED_LENGTH:
        text = text[: _MAX_QUOTED_LENGTH - 3] + "..."
    return repr(text)


def parse_seconds(value: str | float) -> float:
    """Return the seconds in a number or in a clock time.

    >>> parse_seconds("1.5"), parse_seconds("1,5"), parse_seconds("00:01:02,500")
    (1.5, 1.5, 62.5)

    A fourth field holds milliseconds, or video frames, which are dropped as their rate is unknown.

    >>> parse_seconds("0:01:02:500"), parse_seconds("00;01;02;12")
    (62.5, 62.0)
    """
    try:
        time = float(value)
    except ValueError:
        time = _parse_formatted_time(str(value).strip().replace(",", "."))
    if not -MAX_SECONDS < time < MAX_SECONDS:
        raise InvalidValueError(
            f"{quote_value(value)} is not a time; write seconds (62.5) or h:mm:ss (0:01:02.5)"
        )
    return time


def _parse_formatted_time(text: str) -> float:
    """Return the seconds in a clock time or in a number with a decimal comma, or else NaN."""
    if timecode := _TIMECODE.fullmatch(text):
        text = "{}:{}:{}.{}".format(*timecode.groups("0"))
    if clock := _CLOCK_TIME.fullmatch(text):
        time = int(clock[2] or 0) * 3600 + int(clock[3]) * 60 + float(clock[4])
        return round(-time if clock[1] else time, 6)
    try:
        return float(text)
    except ValueError:
        return math.nan


def check_interval(start: float, end: float) -> tuple[float, float]:
    """Return `(start, end)`, or raise InvalidValueError if `end` precedes `start`."""
    if end < start:
        raise InvalidValueError(
            f"the end ({end:g} s) is before the start ({start:g} s); correct the times"
        )
    return start, end


def make_interval(start: float, duration: float) -> tuple[float, float]:
    """Return `(start, end)`, or raise InvalidValueError if `duration` is negative."""
    return check_interval(start, start + duration)


def join_lines(text: str) -> str:
    """Return `text` stripped, with a space for each run of line breaks."""
    if "\n" in text or "\r" in text:
        text = re.sub(r"[\r\n]+", " ", text)
    return text.strip()


def strip_control_tokens(text: str) -> str:
    """Return `text` without the control tokens that a recognizer's decoder leaves in it.

    >>> strip_control_tokens("language Vietnamese<asr_text>xin chào<|2.00|>").strip()
    'xin chào'
    """
    has_bracket = "<" in text or "[" in text
    return re.sub(DECODER_TOKEN, " ", text, flags=re.VERBOSE) if has_bracket else text


def is_silence_tag(text: str) -> bool:
    """Return True if `text` is only a tag with which a recognizer marks the absence of speech."""
    return text.startswith("[") and text.lower() in _SILENCE_TAGS


def normalize_label(text: str) -> str:
    """Return an id or a name in NFC, with single spaces."""
    if text.isascii() and text.isprintable() and " " not in text:  # Hot path: most ids
        return str(text)
    return unicodedata.normalize("NFC", " ".join(text.split()))
