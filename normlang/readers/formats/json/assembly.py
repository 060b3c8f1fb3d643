"""Turns a recognizer's final results into the turns of one recording."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

from normlang.model import Segment
from normlang.readers.formats.json.schema import Result, Schema
from normlang.readers.formats.json.spacing import infer_spacing
from normlang.readers.turns import Token, attach_tokens, build_turns, sort_by_time
from normlang.readers.values import (
    InvalidValueError,
    is_silence_tag,
    join_lines,
    quote_value,
    strip_control_tokens,
)

_TIME_TOLERANCE_SECONDS = 1.0
_MIN_DUPLICATE_LENGTH = 12
"""Characters. Two callers may well say a shorter text, such as "alo", at the same time."""
_MIN_DUPLICATE_SIMILARITY = 80
"""Percent of characters in common. The two sides of a conversation share about 45."""
_COMPARED_CHARACTERS = 5000


def assemble_turns(
    schema: Schema, results: Sequence[Result], selected_channel: str | None, is_log: bool
) -> tuple[list[Segment], list[str]]:
    """Return the turns in spoken order, and notes for the user."""
    results_by_channel = {
        channel: _revise_results(schema, channel_results)
        for channel, channel_results in _group_by_channel(results, selected_channel).items()
    }
    notes = []
    may_restart = is_log or schema.times_may_restart
    if may_restart and any(map(_has_time_restart, results_by_channel.values())):
        notes.append("the times restart within the file, so they were left out")
        for channel, channel_results in results_by_channel.items():
            results_by_channel[channel] = list(map(_remove_times, channel_results))
    turns_by_channel = {
        channel: _build_channel_turns(channel_results)
        for channel, channel_results in results_by_channel.items()
    }
    _check_channels_differ(turns_by_channel)
    turns = []
    for channel, channel_turns in turns_by_channel.items():
        for turn in channel_turns:
            if len(turns_by_channel) > 1:
                turn = turn._replace(speaker=_qualify_speaker(turn.speaker, channel))
            turns.append(turn)
    return sort_by_time(turns), notes


def _group_by_channel(
    results: Sequence[Result], selected_channel: str | None
) -> dict[str | None, list[Result]]:
    results_by_channel: dict[str | None, list[Result]] = {}
    for result in results:
        results_by_channel.setdefault(result.channel, []).append(result)
    if selected_channel is None or len(results_by_channel) < 2:
        return results_by_channel
    if selected_channel not in results_by_channel:
        channels = ", ".join(quote_value(channel) for channel in results_by_channel if channel)
        raise InvalidValueError(
            f"has no channel {quote_value(selected_channel)}; pass --channel with one of {channels}"
        )
    return {selected_channel: results_by_channel[selected_channel]}


def _has_time_restart(results: Sequence[Result]) -> bool:
    """Return True if a speaker's times decrease, so that sorting would reorder the words."""
    latest_times: dict[str | None, float] = {}
    for result in results:
        for item in result.tokens if result.start is None and result.tokens else (result,):
            time = item.end if item.start is None else item.start
            if time is None:
                continue
            if time < latest_times.get(item.speaker, 0) - _TIME_TOLERANCE_SECONDS:
                return True
            latest_times[item.speaker] = time
    return False


def _remove_times(result: Result) -> Result:
    tokens = tuple(token._replace(start=None, end=None) for token in result.tokens)
    return result._replace(start=None, end=None, tokens=tokens)


def _revise_results(schema: Schema, results: list[Result]) -> list[Result]:
    if schema.tokens and schema.tokens.spans_results:
        results = [Result("", tokens=tuple(token for result in results for token in result.tokens))]
    if schema.tokens:
        spacing = schema.tokens.spacing
        results = [r._replace(tokens=tuple(infer_spacing(r.tokens, spacing))) for r in results]
    results = [result for result in results if result.text or result.tokens]
    return schema.revise(results) if schema.revise and results else results


def _build_channel_turns(results: Sequence[Result]) -> list[Segment]:
    turns: list[Segment] = []
    previous_end = 0.0
    for result in results:
        tokens = _clean_tokens(result.tokens)
        if result.start is None and result.end is not None:
            # Google gives only the end of a result. Word times are more exact, if present.
            if all(token.start is None for token in tokens):
                result = result._replace(start=min(previous_end, result.end))
            previous_end = result.end or 0.0
        turns += _build_result_turns(result, tokens)
    return [turn for turn in turns if turn.text and not is_silence_tag(turn.text)]


def _build_result_turns(result: Result, tokens: Sequence[Token]) -> list[Segment]:
    text = join_lines(strip_control_tokens(result.text))
    if result.start is None:
        turns = build_turns(tokens, text)
        return [turn._replace(speaker=turn.speaker or result.speaker) for turn in turns]
    start, end = result.start, max(result.start, result.end or result.start)
    turns = attach_tokens(Segment(text, speaker=result.speaker, start=start, end=end), tokens)
    return [turn._replace(start=start, end=end) if turn.start is None else turn for turn in turns]


def _clean_tokens(tokens: Sequence[Token]) -> list[Token]:
    """Give each timed token a valid interval, and punctuation the speaker of its word."""
    cleaned: list[Token] = []
    for token in tokens:
        if token.start is None or token.end is None or token.end < token.start:
            token = token._replace(end=token.start)
        if token.is_attached and cleaned and not any(map(str.isalnum, token.text)):
            token = token._replace(speaker=cleaned[-1].speaker, confidence=None)
        cleaned.append(token)
    return cleaned


def _qualify_speaker(speaker: str | None, channel: str | None) -> str | None:
    """Return a label that is unique across channels."""
    if channel is None or speaker in (None, channel):
        return speaker or channel
    return f"{channel}-{speaker}"


def _check_channels_differ(turns_by_channel: Mapping[str | None, Sequence[Segment]]) -> None:
    """Refuse mono audio that was saved as stereo and transcribed twice."""
    channels = [channel for channel, turns in turns_by_channel.items() if turns]
    for first, second in pairwise(channels):
        if _are_duplicates(turns_by_channel[first], turns_by_channel[second]):
            raise InvalidValueError(
                f"channels {first} and {second} hold nearly the same words at the same times, as "
                f"when mono audio is saved as stereo; pass --channel {first} to read one of them"
            )


def _are_duplicates(first: Sequence[Segment], second: Sequence[Segment]) -> bool:
    from rapidfuzz.fuzz import ratio

    if abs((first[0].start or 0) - (second[0].start or 0)) > _TIME_TOLERANCE_SECONDS:
        return False
    first_text, second_text = (
        " ".join(turn.text for turn in turns)[:_COMPARED_CHARACTERS].lower()
        for turns in (first, second)
    )
    is_long_enough = len(first_text) >= _MIN_DUPLICATE_LENGTH
    return is_long_enough and ratio(first_text, second_text) >= _MIN_DUPLICATE_SIMILARITY
