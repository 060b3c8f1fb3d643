"""Reads lhotse manifests: supervisions, and the mono, multi and mixed cuts that hold them."""

from collections.abc import Iterator
from typing import Any

from normlang.readers.formats.json.records import build_table
from normlang.readers.jsontext import Record
from normlang.readers.source import Source, Table
from normlang.readers.values import InvalidValueError, parse_seconds

_ROLES = {
    "id": "id",
    "session": "recording_id",
    "text": "text",
    "speaker": "speaker",
    "start": "start",
    "duration": "duration",
}

type _Supervision = dict[str, Any]


def read_lhotse(source: Source) -> Table:
    records = []
    recording_by_id: dict[object, object] = {}
    for line, entry in source.records:
        try:
            for supervision in _list_supervisions(entry):
                id, recording = supervision.get("id"), supervision.get("recording_id")
                # A supervision that crosses the edge of a window recurs in the next cut.
                if "supervisions" in entry and recording and recording_by_id.get(id) == recording:
                    continue
                if "tracks" in entry and id in recording_by_id:
                    supervision["id"] = f"{recording}/{id}@{supervision['start']}"
                recording_by_id[id] = recording
                records.append(Record(line, {"text": None, **supervision}))
        except InvalidValueError, TypeError, KeyError, AttributeError:
            message = "the entry is no lhotse supervision or cut; export the manifest again"
            raise source.error(message, line) from None
    return build_table(source, records, _ROLES) if records else Table(["text"], [])


def _list_supervisions(entry: dict[str, Any]) -> list[_Supervision]:
    """Return the supervisions of `entry`, with times from the start of their recording."""
    if "tracks" in entry:
        # A mixed cut is a new recording.
        supervisions = _shift_cut_supervisions(entry, 0)
        return [{**supervision, "recording_id": entry["id"]} for supervision in supervisions]
    if "supervisions" in entry:
        return list(_shift_cut_supervisions(entry, parse_seconds(entry["start"])))
    return [] if entry.get("type") == "PaddingCut" else [entry]


def _shift_cut_supervisions(cut: dict[str, Any], offset: float) -> Iterator[_Supervision]:
    """Yield the supervisions of `cut`, whose times count from its start, with `offset` added."""
    for supervision in cut.get("supervisions", ()):
        start = offset + parse_seconds(supervision["start"])
        yield {**supervision, "start": str(round(start, 6))}
    for track in cut.get("tracks", ()):
        if not track.get("mute"):
            track_offset = offset + parse_seconds(track.get("offset", 0))
            yield from _shift_cut_supervisions(track["cut"], track_offset)
