"""Identifies the format of a JSON file by what it contains, never by what it lacks."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from normlang.readers.columns import TEXT_ROLES, get_column_role
from normlang.readers.decoding import DecodeError
from normlang.readers.formats.json.jobs import check_status
from normlang.readers.formats.json.paths import get_value, matches_any
from normlang.readers.formats.json.schema import Message, Schema
from normlang.readers.jsontext import Record
from normlang.readers.source import Source
from normlang.readers.values import InvalidValueError, normalize_label

_SAMPLED_RECORDS = 1000
_MAX_SHAPES = 20
_MAX_KEYS = 100
# Operations, webhooks and hosting services put the response under one of these keys.
_ENVELOPE_KEYS = (
    "response", "result", "data", "payload", "output", "body", "transcription", "transcript",
)  # fmt: skip
_MAX_ENVELOPE_DEPTH = 2
_LOGGED_MESSAGE = "message|data|payload"
_RECORD_FORMATS = {
    "seglst": ("session_id & words:string",),
    "lhotse": ("supervisions:list", "tracks.0.cut", "type=PaddingCut"),
    "label-studio": (
        "data & annotations|completions|predictions:list",
        "annotation_id & annotator & labels|label|transcription:list",
    ),
}


class Match(NamedTuple):
    schema: Schema
    messages: Sequence[Record]
    recording_ids: Sequence[str] = ()
    """In a batch of responses, the recording of each message."""


def detect_format(source: Source) -> str | None:
    """Return the name of the file's format, or None if no built-in reader recognizes it."""
    load_records(source)
    first = source.first_object
    for format, conditions in _RECORD_FORMATS.items():
        if matches_any(first, conditions):
            return format
    roles = get_key_roles(first)
    is_supervision = {"id", "recording_id", "start", "duration"} <= first.keys()
    if is_supervision and roles.isdisjoint(("reference", "hypothesis")):
        return "lhotse"
    # Rows with ids are a table, whatever else they hold. Streamed events have ids and a type.
    is_event = "type" in first or "Offset" in first
    has_id = not roles.isdisjoint(("id", "file")) and _is_table_row(first) and not is_event
    if has_id and has_text(first) and len(source.records) > 1:
        return "json"
    if match := find_schema(source):
        return match.schema.name
    return "json" if has_text(first) else None


def load_records(source: Source) -> list[Record]:
    """Return `source.records`, which for whisper.cpp may come from invalid UTF-8."""
    try:
        return source.records
    except DecodeError:
        from normlang.readers.formats.json.whisper_cpp import read_split_characters

        records = read_split_characters(source)
        if records is None:
            raise
        source.records = records
        return records


def get_key_roles(value: Message) -> set[str]:
    """Return the column roles of the keys of `value`, such as `id` and `text`."""
    return {get_column_role(key) for key in islice(value, _MAX_KEYS)}


def has_text(value: Message) -> bool:
    """Return True if `value` has a string or a list under a usual name for a text."""
    texts = {key: member for key, member in value.items() if isinstance(member, str | list)}
    return not get_key_roles(texts).isdisjoint(TEXT_ROLES)


def has_selected_key(source: Source) -> bool:
    """Return True if the first record has a key that the user named as a text column."""
    options = source.options
    return any(key in source.first_object for key in (options.text_column, *options.hyp_columns))


def find_schema(source: Source, format: str | None = None) -> Match | None:
    """Return the first schema that detects the file. `format` restricts the search to its own."""
    records = source.records
    if len(records) > 1:
        return _match_log(source, format)
    match = _match_document(source, format, records[0]) if records else None
    if format is None and match and match.schema.is_generic and not match.schema.is_log:
        # `[{"text": ...}]` is a list of one utterance.
        return None if source.sample[0].startswith("[") else match
    return match


def _match_log(source: Source, format: str | None) -> Match | None:
    records = source.records
    schemas = [
        schema for schema in _list_schemas(source, format, source.first_object) if schema.is_log
    ]
    if schema := _match_messages(schemas, list(_sample_shapes(records))):
        return Match(schema, records)
    if not format and has_text(source.first_object):
        return None
    if batch := _match_batch(source, format):
        return batch
    # A logger may put each message under a key, beside the time at which it arrived.
    if get_value(source.first_object, _LOGGED_MESSAGE) is not None:
        messages = [Record(line, get_value(entry, _LOGGED_MESSAGE)) for line, entry in records]
        schema = _match_messages(schemas, list(_sample_shapes(messages)))
        if schema and not schema.answer_end:
            return Match(schema, messages)
    if _match_document(source, format, records[0]):
        raise source.error(
            f"holds {len(records)} responses, each for its own recording; save each in a file "
            "that is named after the recording, and pass their directory",
            records[1].line,
        )
    return None


def _match_batch(source: Source, format: str | None) -> Match | None:
    """Match records that each hold the id of a recording, and its response in an envelope."""
    first = source.first_object
    id_keys = [key for key in first if get_column_role(key) in ("id", "file")]
    first_match = _match_document(source, format, source.records[0]) if id_keys else None
    if first_match is None or first_match.messages[0].value is first:
        return None
    id_key = source.options.id_column if source.options.id_column in first else id_keys[0]
    recording_ids = [get_value(entry, id_key) for _, entry in source.records]
    is_named = all(isinstance(recording_id, str) for recording_id in recording_ids)
    if not is_named or len(set(recording_ids)) < len(recording_ids):
        return None
    messages: list[Record] = []
    for record in source.records:
        match = _match_document(source, first_match.schema.name, record)
        messages += match.messages if match else [record]
    return Match(first_match.schema, messages, list(map(normalize_label, recording_ids)))


def _match_document(
    source: Source, format: str | None, record: Record, depth: int = 0
) -> Match | None:
    """Match the object of `record`, or the one that it holds under an envelope key."""
    line, document = record
    if not isinstance(document, dict):
        return None
    if schema := _match_messages(_list_schemas(source, format, document), [document]):
        return Match(schema, [record])
    if depth == _MAX_ENVELOPE_DEPTH or has_text(document):
        return None
    for key in _ENVELOPE_KEYS:
        if match := _match_document(source, format, Record(line, document.get(key)), depth + 1):
            try:
                check_status(document)
            except InvalidValueError as error:
                raise source.error(str(error), line) from None
            return match
    return None


def _list_schemas(source: Source, format: str | None, message: Message) -> list[Schema]:
    from normlang.readers.formats.json import toolkits, vendors

    schemas = [*vendors.SCHEMAS, *toolkits.SCHEMAS]
    if format:
        return [schema for schema in schemas if schema.name == format]
    if has_selected_key(source) or source.options.id_column in message or _is_table_row(message):
        return [schema for schema in schemas if not schema.is_generic]
    return schemas


def _match_messages(schemas: Iterable[Schema], messages: Sequence[Message]) -> Schema | None:
    for schema in schemas:
        if any(matches_any(message, schema.detect) for message in messages):
            return schema
    return None


def _sample_shapes(records: Sequence[Record]) -> Iterator[Message]:
    """Yield the first message of each type, since a log may start with other events."""
    shapes: set[tuple[object, ...]] = set()
    for _, message in records[:_SAMPLED_RECORDS]:
        if not isinstance(message, dict):
            continue
        types = [str(message.get(key))[:60] for key in ("type", "message", "message_type")]
        shape = (*types, *[(key, value in ([], {})) for key, value in message.items()])
        if shape not in shapes and len(shapes) < _MAX_SHAPES:
            shapes.add(shape)
            yield message


def _is_table_row(value: Message) -> bool:
    """Return True if `value` names its utterance or its recording, or holds both sides."""
    roles = get_key_roles(value)
    is_numbered_segment = "start" in value and str(value.get("id")).removesuffix(".0").isdigit()
    if "id" in roles and not is_numbered_segment:
        return True
    return not roles.isdisjoint(("file", "session", "reference", "hypothesis"))
