"""Reads a recognizer's response or streaming log as one recording, following its schema."""

from normlang.model import Segment, Transcript
from normlang.readers.formats.json.assembly import assemble_turns
from normlang.readers.formats.json.paths import matches_any
from normlang.readers.formats.json.recognition import Match, find_schema, load_records
from normlang.readers.formats.json.records import check_is_transcript
from normlang.readers.formats.json.results import (
    Candidate,
    extract_candidates,
    select_final_results,
)
from normlang.readers.source import Source
from normlang.readers.values import InvalidValueError, quote_value


def read_response(source: Source, format: str) -> Transcript:
    load_records(source)
    match = find_schema(source, format)
    if match is None:
        check_is_transcript(source)
        raise source.error(
            f"does not have the layout of {format}; name another format with "
            f"{source.options.format_option}, or leave that option out"
        )
    if not match.recording_ids:
        return _read_recording(source, match, source.name)
    segments: list[Segment] = []
    notes: list[str] = []
    for message, recording_id in zip(match.messages, match.recording_ids, strict=True):
        if not matches_any(message.value, match.schema.detect):
            raise source.error(
                f"holds no {format} response for {quote_value(recording_id)}; run it again, or "
                "remove the entry to count the recording as missing",
                message.line,
            )
        recording = _read_recording(source, Match(match.schema, [message]), recording_id)
        segments += recording.segments
        notes += recording.notes
    return Transcript(segments, notes=tuple(dict.fromkeys(notes)))


def _read_recording(source: Source, match: Match, recording_id: str) -> Transcript:
    schema, messages, _ = match
    results, ends_with_partial = select_final_results(_extract_all_candidates(source, match))
    notes = [schema.note] if schema.note else []
    if ends_with_partial and not results:
        raise source.error("holds only partial results; log the stream until its final result")
    if ends_with_partial:
        notes.append(f"{recording_id} ends with a partial result, which is not scored")
    if schema.answer_end:
        from normlang.readers.formats.json.answers import parse_answer

        turns = parse_answer(source, "".join(result.text for result in results))
    else:
        try:
            turns, time_notes = assemble_turns(
                schema, results, source.options.channel, is_log=len(messages) > 1
            )
        except InvalidValueError as error:
            raise source.error(str(error)) from None
        notes += time_notes
    segments = [turn._replace(session=recording_id, line=None) for turn in turns or [Segment("")]]
    return Transcript(segments, notes=tuple(notes))


def _extract_all_candidates(source: Source, match: Match) -> list[Candidate]:
    candidates: list[Candidate] = []
    for line, message in match.messages:
        try:
            candidates += extract_candidates(match.schema, message)
        except InvalidValueError as error:
            raise source.error(str(error), line) from None
        except (LookupError, TypeError, AttributeError, ValueError) as error:
            detail = f": it lacks {quote_value(*error.args)}" if isinstance(error, KeyError) else ""
            raise source.error(
                f"does not have the layout of {match.schema.name}{detail}; download it again, "
                f"or name its format with {source.options.format_option}",
                line,
            ) from None
    return candidates
