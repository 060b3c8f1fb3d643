"""Serializes transcripts in the formats that other scorers read."""

import json
import math
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator

from normlang.errors import InputError
from normlang.model import Segment, Transcript
from normlang.readers.alternations import get_choices
from normlang.readers.regions import IGNORE

_UNKNOWN_SPEAKER = "unknown"
_NAME_DELIMITERS = re.compile(r"[\s()]+")


def format_transcript(transcript: Transcript, format: str | None = None) -> str:
    """Return `transcript` in `format`, which is one of `FORMATS` and defaults to the closest."""
    format = format or choose_format(transcript)
    if format not in _FORMATTERS:
        raise InputError(f"cannot write the format {format!r}; use one of {', '.join(FORMATS)}")
    return "".join(f"{line}\n" for line in _FORMATTERS[format](transcript))


def choose_format(transcript: Transcript) -> str:
    """Return the input format if it can be written, and otherwise one that loses nothing."""
    if transcript.format in _FORMATTERS:
        return transcript.format
    segments = transcript.segments
    if any(segment.session is not None and segment.id is None for segment in segments):
        return "seglst"
    has_metadata = any(s.id is not None or s.speaker or s.fields for s in segments)
    return "jsonl" if has_metadata or transcript.format in ("json", "nemo") else "lines"


def _escape_name(name: str) -> str:
    return _NAME_DELIMITERS.sub("_", name)


def _assign_ids(transcript: Transcript) -> Iterator[tuple[str, Segment]]:
    """Yield each segment with its id, or with its number within the recording if it has none."""
    counts: Counter[str] = Counter()
    for segment in transcript.segments:
        prefix = segment.session or "utt"
        counts[prefix] += 1
        yield _escape_name(segment.id or f"{prefix}_{counts[prefix]:06}"), segment


def _format_alternations(text: str) -> str:
    parts, offset = [], 0
    for start, end, others in get_choices(text):
        options = " / ".join(option or "@" for option in (text[start:end], *others))
        parts += [text[offset:start].strip(), f"{{ {options} }}"]
        offset = end
    return " ".join(filter(None, [*parts, text[offset:].strip()]))


def _format_kaldi(transcript: Transcript) -> Iterator[str]:
    return (f"{id} {segment.text}".rstrip() for id, segment in _assign_ids(transcript))


def _format_trn(transcript: Transcript) -> Iterator[str]:
    return (
        f"{_format_alternations(segment.text)} ({id})".lstrip()
        for id, segment in _assign_ids(transcript)
    )


def _get_session(segment: Segment, transcript: Transcript) -> str:
    return segment.session or segment.id or transcript.name or "recording"


def _format_stm(transcript: Transcript) -> Iterator[str]:
    rows = []
    for segment in transcript.segments:
        if segment.start is None or segment.end is None:
            message = (
                "STM needs times at both ends of each segment; write it as trn, kaldi or jsonl"
            )
            raise InputError(message, transcript.path, segment.line)
        text = _format_alternations(segment.text)
        # sclite would take a first word in angle brackets for the labels.
        text = f"<> {text}" if text.startswith("<") else text
        channel = (segment.fields or {}).get("channel") or "1"
        speaker = segment.speaker or _UNKNOWN_SPEAKER
        session = _get_session(segment, transcript)
        rows.append(
            (
                _escape_name(session),
                _escape_name(channel),
                segment.start,
                segment.end,
                speaker,
                text,
            )
        )
    channels = {row[0]: row[1] for row in rows}
    last_end = max((row[3] for row in rows), default=0.0)
    for region in transcript.ignored:
        # A region from RTTM can be unbounded.
        region_end = max(region.start, last_end) if math.isinf(region.end) else region.end
        session = _escape_name(region.session)
        channel = region.channel or channels.get(session, "1")
        rows.append((session, channel, region.start, region_end, "excluded_region", IGNORE))
    # sclite needs this order.
    for session, channel, start, end, speaker, text in sorted(rows, key=lambda row: row[:3]):
        times = f"{_format_time(start)} {_format_time(end)}"
        yield f"{session} {channel} {_escape_name(speaker)} {times} {text}".rstrip()


def _format_time(seconds: float) -> str:
    return f"{seconds:.6f}".removesuffix("000")


def _format_entry(segment: Segment, values: dict[str, object]) -> str:
    entry = {
        key: round(value, 6) if isinstance(value, float) else value
        for key, value in values.items()
        if value is not None
    }
    others = {key: value for key, value in (segment.fields or {}).items() if key not in values}
    return json.dumps(entry | others, ensure_ascii=False)


def _format_seglst(transcript: Transcript) -> list[str]:
    entries = [
        _format_entry(
            segment,
            {
                "session_id": _get_session(segment, transcript),
                "speaker": segment.speaker or _UNKNOWN_SPEAKER,
                "start_time": segment.start,
                "end_time": segment.end,
                "words": segment.text,
            },
        )
        for segment in transcript.segments
    ]
    return ["[", ",\n".join(f"  {entry}" for entry in entries), "]"]


def _format_jsonl(transcript: Transcript) -> Iterator[str]:
    for segment in transcript.segments:
        yield _format_entry(
            segment,
            {
                "id": segment.id,
                "session_id": segment.session,
                "speaker": segment.speaker,
                "start_time": segment.start,
                "end_time": segment.end,
                "text": segment.text,
            },
        )


_FORMATTERS: dict[str, Callable[[Transcript], Iterable[str]]] = {
    "lines": lambda transcript: transcript.texts,
    "kaldi": _format_kaldi,
    "trn": _format_trn,
    "stm": _format_stm,
    "seglst": _format_seglst,
    "jsonl": _format_jsonl,
}
FORMATS = tuple(_FORMATTERS)
