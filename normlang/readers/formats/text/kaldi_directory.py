"""A Kaldi data directory: `text`, with the optional `utt2spk` and `segments`."""

import os
from dataclasses import replace

from normlang.model import Segment, Transcript
from normlang.readers.formats.text.lists import read_kaldi
from normlang.readers.options import ReadOptions
from normlang.readers.source import Source
from normlang.readers.values import InvalidValueError, check_interval, parse_seconds, quote_value


def read_data_directory(directory: str, options: ReadOptions) -> Transcript:
    transcript = read_kaldi(Source(os.path.join(directory, "text"), options))
    segments = list(transcript.segments)
    if os.path.isfile(path := os.path.join(directory, "utt2spk")):
        entries = _read_entries(Source(path, options), segments)
        # Where speakers are unknown, Kaldi's recipes give each utterance its own id as one.
        if any(entry.text != entry.id for entry in entries):
            pairs = zip(segments, entries, strict=True)
            segments = [segment._replace(speaker=entry.text or None) for segment, entry in pairs]
    if os.path.isfile(path := os.path.join(directory, "segments")):
        source = Source(path, options)
        pairs = zip(segments, _read_entries(source, segments), strict=True)
        segments = [_add_times(source, segment, entry) for segment, entry in pairs]
    return replace(transcript, segments=segments, notes=())


def _read_entries(source: Source, segments: list[Segment]) -> list[Segment]:
    """Return the line of `source` for each of `segments`, with the value as its text."""
    entries = {entry.id: entry for entry in read_kaldi(source).segments}
    for segment in segments:
        if segment.id not in entries:
            raise source.error(
                f"has no line for {quote_value(segment.id)}; add one, or pass the file `text` alone"
            )
    return [entries[segment.id] for segment in segments]


def _add_times(source: Source, segment: Segment, entry: Segment) -> Segment:
    fields = entry.text.split()
    if len(fields) < 3:
        raise source.error("the line lacks a field; write: id recording start end", entry.line)
    try:
        start, end = parse_seconds(fields[1]), parse_seconds(fields[2])
        # An end of -1 means the end of the recording.
        times = (start, None) if end == -1 else check_interval(start, end)
    except InvalidValueError as error:
        raise source.error(str(error), entry.line) from None
    return segment._replace(session=fields[0], start=times[0], end=times[1])
