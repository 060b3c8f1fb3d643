"""Serializes transcripts, term lists and corrections as the documents of a history file.

These layouts are part of the file format. They name each field, so that a change of the model
does not change them.
"""

import hashlib
import json
from functools import cache
from itertools import zip_longest
from typing import Any, NamedTuple

from normlang.corpus.corrections.locator import list_row_ids
from normlang.corpus.corrections.model import Correction, Corrections
from normlang.entities.terms import Terms
from normlang.model import Choice, Lines, Region, Segment, Transcript, Word
from normlang.readers.alternations import attach_choices, get_choices
from normlang.readers.regions import get_channel
from normlang.readers.values import normalize_label

_PLAIN_SEGMENT_FIELDS = ("id", "session", "speaker", "start", "end")


class SavedCorrections(NamedTuple):
    corrections: Corrections = ()
    row_ids: tuple[str, ...] | None = None
    """The id of each row of the reference. A stored transcript has no line numbers or file name."""


def dump_transcript(transcript: Transcript, in_reference: bool = False) -> str:
    """Serialize `transcript`. `in_reference` is true for a column of the reference's table."""
    data: dict[str, object] = {
        "format": transcript.format,
        "in_reference": in_reference,
        "ignored": [[region.session, region.start, region.end] for region in transcript.ignored],
    }
    channels = [region.channel for region in transcript.ignored]
    if any(channels):
        data["ignored_channels"] = channels
    if isinstance(transcript.segments, Lines):
        data["lines"] = list(transcript.texts)
    else:
        data["segments"] = [_dump_segment(segment) for segment in transcript.segments]
    return _dump_json(data)


def load_transcript(document: str, name: str) -> Transcript:
    data = json.loads(document)
    segments = (
        Lines(data["lines"])
        if "lines" in data
        else [_load_segment(segment) for segment in data["segments"]]
    )
    ignored = tuple(
        Region(*region)._replace(channel=channel)
        for region, channel in zip_longest(data["ignored"], data.get("ignored_channels", ()))
    )
    path = "reference" if data["in_reference"] else name
    return Transcript(segments, name, path, ignored, format=data["format"])


def has_same_content(first_document: str, second_document: str) -> bool:
    """Compare two transcripts, ignoring their file names, formats and Unicode forms."""
    if first_document == second_document:
        return True
    return _hash_content(first_document) == _hash_content(second_document)


def dump_terms(terms: Terms) -> str:
    """Serialize `terms` sorted and in NFC, neither of which changes a score."""
    return _dump_json(sorted({tuple(normalize_label(form) for form in term) for term in terms}))


def load_terms(document: str) -> Terms:
    return tuple(tuple(term) for term in json.loads(document))


def dump_corrections(corrections: Corrections, reference: Transcript) -> str:
    rows = [correction.to_dict() for correction in sorted(corrections)]
    return _dump_json({"corrections": rows, "row_ids": list_row_ids(reference.segments)})


def load_corrections(document: str) -> SavedCorrections:
    data = json.loads(document)
    corrections = tuple(Correction(**row) for row in data["corrections"])
    return SavedCorrections(corrections, tuple(data["row_ids"]))


def _dump_json(data: object) -> str:
    text = json.dumps(data, ensure_ascii=False, sort_keys=True, separators=(",", ":"))
    # JSON input may contain a lone surrogate, which only an escape can represent in UTF-8.
    return text.encode(errors="backslashreplace").decode()


def _dump_segment(segment: Segment) -> dict[str, object]:
    data = {name: getattr(segment, name) for name in ("text", *_PLAIN_SEGMENT_FIELDS)}
    data["choices"] = [[c.start, c.end, c.options] for c in get_choices(segment.text)]
    data["words"] = [[w.first, w.last, w.start, w.end, w.confidence] for w in segment.words]
    if channel := get_channel(segment):
        data["channel"] = channel
    return data


def _load_segment(data: dict[str, Any]) -> Segment:
    choices = [Choice(start, end, tuple(options)) for start, end, options in data["choices"]]
    return Segment(
        attach_choices(data["text"], choices),
        words=tuple(Word(*word) for word in data["words"]),
        fields={"channel": data["channel"]} if "channel" in data else None,
        **{name: data[name] for name in _PLAIN_SEGMENT_FIELDS},
    )


@cache
def _hash_content(document: str) -> bytes:
    transcript = load_transcript(document, "")
    # The name of a single recording usually comes from its file name.
    has_several_sessions = len({segment.session for segment in transcript.segments}) > 1
    rows = [
        (
            normalize_label(segment.text),
            get_choices(segment.text),
            segment.id,
            segment.session if has_several_sessions else None,
            segment.speaker,
            segment.start,
            segment.end,
        )
        for segment in transcript.segments
    ]
    regions = [(region.start, region.end, region.channel) for region in transcript.ignored]
    return hashlib.sha256(_dump_json([rows, regions]).encode()).digest()
