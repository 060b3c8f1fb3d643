"""Reads the JSON export of Label Studio: whole-file transcripts and transcribed audio regions."""

import re
from collections.abc import Sequence
from typing import Any
from urllib.parse import parse_qs, unquote

from normlang.model import Segment, Transcript
from normlang.readers.columns import get_column_role
from normlang.readers.names import MEDIA_SUFFIX, strip_audio_path
from normlang.readers.source import Source
from normlang.readers.turns import sort_by_time
from normlang.readers.values import (
    InvalidValueError,
    check_interval,
    join_lines,
    normalize_label,
    parse_seconds,
    quote_value,
)

_ANNOTATIONS, _PREDICTIONS = "annotations", "predictions"
_UPLOAD_PREFIX = re.compile(r"^[0-9a-f]{8}-")
# The labels of the standard templates, which name a kind of region and no speaker.
_REGION_KINDS = ("speech", "noise", "segment")

type _Object = dict[str, Any]


def read_export(source: Source) -> Transcript:
    if "annotation_id" in source.first_object:
        raise source.error(
            "is a JSON-MIN export, which does not link each text to its region; export as JSON"
        )
    line = None
    try:
        kind = _select_kind(source)
        annotated_tasks = []
        notes = []
        for line, task in source.records:
            candidates = _list_annotations(task, kind)
            if candidates:
                # Of annotations without dates, the last in the list is the latest.
                annotation = max(reversed(candidates), key=_rank_annotation)
                annotated_tasks.append((line, task, annotation))
            if len(candidates) > 1:
                notes.append(f"of a task's {kind}, the ground truth or else the latest was read")
            elif not candidates:
                notes.append(f"tasks without {kind} were left out")
        field = _select_text_field(source, [annotation for _, _, annotation in annotated_tasks])
        segments = []
        for line, task, annotation in annotated_tasks:
            turns = _read_annotation(annotation, field, _get_recording_id(task))
            segments += [turn._replace(line=line) for turn in turns]
    except InvalidValueError as error:
        raise source.error(str(error), line) from None
    except LookupError, TypeError, AttributeError:
        message = "the entry is no Label Studio task; export the project again as JSON"
        raise source.error(message, line) from None
    if any(segment.session for segment in segments):
        segments = [s if s.session else s._replace(id=None, session=s.id) for s in segments]
    return Transcript(segments, notes=tuple(dict.fromkeys(notes)))


def _list_selected_columns(source: Source) -> list[str | None]:
    options = source.options
    return [options.text_column, *(options.hyp_columns if options.side == "hyp" else ())]


def _list_annotations(task: _Object, kind: str) -> list[_Object]:
    # Early versions call annotations completions.
    entries = task.get(kind) or (task.get("completions") if kind == _ANNOTATIONS else None) or ()
    # An export can list predictions by their ids only.
    return [
        entry for entry in entries if isinstance(entry, dict) and not entry.get("was_cancelled")
    ]


def _rank_annotation(annotation: _Object) -> tuple[bool, str]:
    saved_at = annotation.get("updated_at") or annotation.get("created_at") or ""
    return bool(annotation.get("ground_truth")), saved_at


def _select_kind(source: Source) -> str:
    """Return whether the annotations or the model's predictions are read."""
    for kind in (_ANNOTATIONS, _PREDICTIONS):
        if kind in _list_selected_columns(source):
            return kind
    has_annotations, has_predictions = (
        any(_list_annotations(task, kind) for _, task in source.records)
        for kind in (_ANNOTATIONS, _PREDICTIONS)
    )
    option = source.options.column_option
    if not has_predictions:
        return _ANNOTATIONS
    if source.options.side == "ref":
        if not has_annotations:
            raise source.error(
                f"has predictions and no annotations; submit them, or pass {option} predictions"
            )
        return _ANNOTATIONS
    if has_annotations:
        raise source.error(
            f"has annotations and predictions; pass {option} predictions or {option} annotations"
        )
    return _PREDICTIONS


def _select_text_field(source: Source, annotations: Sequence[_Object]) -> str | None:
    """Return the name of the text area that holds the transcript, or None if there is none."""
    fields = list(
        dict.fromkeys(
            item.get("from_name", "")
            for annotation in annotations
            for item in annotation["result"]
            if item.get("type") == "textarea"
        )
    )
    candidates = (
        [field for field in fields if field in _list_selected_columns(source)]
        or [field for field in fields if get_column_role(field) in ("text", "reference")]
        or fields
    )
    if len(candidates) > 1:
        raise source.error(
            f"several text areas could hold the transcript; pass {source.options.column_option} "
            f"with one of {', '.join(map(quote_value, candidates))}"
        )
    return candidates[0] if candidates else None


def _get_recording_id(task: _Object) -> str:
    """Return the name of the task's audio file, without the prefix that an upload adds."""
    for key, value in task["data"].items():
        if not isinstance(value, str):
            continue
        location, _, query = value.partition("?")
        path = parse_qs(query).get("d", [unquote(location)])[0]
        if MEDIA_SUFFIX.search(path) or get_column_role(key) == "file":
            name = strip_audio_path(path)
            return _UPLOAD_PREFIX.sub("", name) if "upload/" in path else name
    return normalize_label(task["id"])


def _read_annotation(annotation: _Object, field: str | None, recording_id: str) -> list[Segment]:
    """Return a turn for each transcribed region, or one utterance for a whole-file transcript."""
    speakers: dict[str, str] = {}
    for item in annotation["result"]:
        names_speaker = get_column_role(item.get("from_name", "")) == "speaker"
        value = item.get("value", {})
        labels = value.get("labels") or (value.get("choices") if names_speaker else None)
        is_preferred = names_speaker or item.get("id") not in speakers
        if labels and is_preferred and labels[0].lower() not in _REGION_KINDS:
            speakers[item.get("id")] = normalize_label(labels[0])
    turns, whole_file_texts = [], []
    for item in annotation["result"]:
        # Without a text area, the project labels speakers only.
        if item.get("type") != ("labels" if field is None else "textarea"):
            continue
        if field is not None and item.get("from_name", "") != field:
            continue
        value = item["value"]
        lines = value.get("text", [])
        text = join_lines(lines if isinstance(lines, str) else " ".join(lines))
        if "start" not in value:
            whole_file_texts.append(text)
            continue
        start, end = check_interval(parse_seconds(value["start"]), parse_seconds(value["end"]))
        turns.append(Segment(text, None, recording_id, speakers.get(item.get("id")), start, end))
    return sort_by_time(turns) or [Segment(" ".join(whole_file_texts), recording_id)]
