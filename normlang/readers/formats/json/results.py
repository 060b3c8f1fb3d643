"""Extracts the final results from a recognizer's messages, as a schema describes them."""

import math
import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from normlang.readers.formats.json.jobs import check_status
from normlang.readers.formats.json.paths import (
    get_value,
    get_value_and_unit,
    matches_any,
    select_values,
)
from normlang.readers.formats.json.schema import Message, Result, Schema, TokenSchema
from normlang.readers.turns import Token
from normlang.readers.values import InvalidValueError, normalize_label, parse_seconds

_UNITS_PER_SECOND = {"": 1, "cs": 100, "ms": 1000, "ticks": 10_000_000}
_ISO_DURATION = re.compile(r"PT(?:([\d.]+)H)?(?:([\d.]+)M)?(?:([\d.]+)S)?")
_UNKNOWN_SPEAKERS = ("", "?", "uu", "unknown", "(speaker ?)")


class Candidate(NamedTuple):
    """A result, and what decides whether it is final."""

    result: Result
    is_partial: bool = False
    has_final_flag: bool = False
    revision_key: tuple[str | None, ...] = ()


def extract_candidates(schema: Schema, message: Message) -> Iterator[Candidate]:
    """Yield the results of `message`. Raises TypeError or LookupError for another layout."""
    if not isinstance(message, dict):
        raise TypeError
    check_status(message, schema.failed)
    if schema.prepare:
        message = schema.prepare(message)
    for index, item in enumerate(select_values(message, schema.results)):
        if not isinstance(item, dict):
            raise TypeError
        if matches_any(item, schema.skipped):
            continue
        result = _extract_result(schema, item)
        if schema.has_result_per_channel:
            result = result._replace(channel=str(index))
        yield Candidate(
            result,
            matches_any(item, schema.partial),
            matches_any(item, schema.final),
            tuple(_get_label(item, path) for path in schema.revision_key),
        )
    if matches_any(message, schema.answer_end):
        yield Candidate(Result("\n"))


def select_final_results(candidates: Sequence[Candidate]) -> tuple[list[Result], bool]:
    """Return the final results, and whether partial text follows the last of them."""
    uses_final_flag = any(candidate.has_final_flag for candidate in candidates)
    results: list[Result] = []
    previous_key = None
    ends_with_partial = False
    for result, is_partial, has_final_flag, revision_key in candidates:
        if is_partial or (uses_final_flag and not has_final_flag):
            if is_partial and (result.text.strip() or result.tokens):
                ends_with_partial = True
            continue
        if any(revision_key) and revision_key == previous_key:
            results.pop()
        results.append(result)
        previous_key, ends_with_partial = revision_key, False
    return results, ends_with_partial


def get_time(item: Any, path: str) -> float | None:
    """Return the time at `path` in seconds, or None if there is none.

    >>> times = ["1500", "1.5s", "PT1.5S", "00:00:01:500", {"seconds": "1", "nanos": "500000000"}]
    >>> {get_time({"start": time}, "start@ms") for time in times}
    {1.5}
    """
    value, unit = get_value_and_unit(item, path)
    if value is None or value == "":
        return None
    if isinstance(value, dict):
        nanoseconds = float(value.get("nanos", 0))
        return parse_seconds(float(value.get("seconds", 0)) + nanoseconds / 1e9)
    try:
        number = float(value)
    except ValueError:
        return _parse_formatted_time(value)
    return parse_seconds(number / _UNITS_PER_SECOND[unit])


def _parse_formatted_time(text: str) -> float:
    if duration := _ISO_DURATION.fullmatch(text):
        hours, minutes, seconds = map(parse_seconds, duration.groups("0"))
        return hours * 3600 + minutes * 60 + seconds
    return parse_seconds(text.removesuffix("s"))


def _get_interval(item: Any, paths: Schema | TokenSchema) -> tuple[float | None, float | None]:
    start, end = get_time(item, paths.start), get_time(item, paths.end)
    if start is not None and end is None:
        duration = get_time(item, paths.duration)
        end = None if duration is None else start + duration
    return start, end


def _get_text(item: Any, path: str) -> str | None:
    """Return the concatenated strings at `path`, or None if there is none."""
    parts = select_values(item, path)
    return "".join(parts) if parts else None


def _get_label(item: Any, path: str) -> str | None:
    value = get_value(item, path)
    # Some serializers write every number as a float.
    return None if value is None else normalize_label(value).removesuffix(".0")


def _get_speaker(item: Any, path: str) -> str | None:
    speaker = _get_label(item, path)
    return None if speaker is None or speaker.lower() in _UNKNOWN_SPEAKERS else speaker


def _extract_result(schema: Schema, item: Message) -> Result:
    text = _get_text(item, schema.text)
    tokens = tuple(_extract_tokens(schema.tokens, item)) if schema.tokens else ()
    if text is None and schema.text and not tokens:
        raise KeyError(schema.text.replace("|", " or "))
    speaker, channel = _get_speaker(item, schema.speaker), _get_label(item, schema.channel)
    return Result(text or "", *_get_interval(item, schema), speaker, channel, tokens)


def _extract_tokens(schema: TokenSchema, result: Message) -> Iterator[Token]:
    for item in select_values(result, schema.items):
        if matches_any(item, schema.skipped):
            continue
        if matches_any(item, schema.separator):
            yield Token(" ")
            continue
        text = _get_text(item, schema.text)
        if text is None:
            raise KeyError(schema.text.replace("|", " or "))
        yield Token(
            text,
            *_get_interval(item, schema),
            _get_speaker(item, schema.speaker),
            _get_confidence(item, schema),
            matches_any(item, schema.attaches_to_previous),
            matches_any(item, schema.attaches_to_next),
        )


def _get_confidence(item: Any, schema: TokenSchema) -> float | None:
    try:
        if value := get_value(item, schema.confidence):
            return float(value)
        if value := get_value(item, schema.log_probability):
            return math.exp(min(float(value), 0))
    except ValueError:
        raise InvalidValueError("a confidence is not a number; download the file again") from None
    return None
