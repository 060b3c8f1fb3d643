"""A directory with one file for each recording, or a Kaldi data directory."""

import os
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from normlang.errors import InputError
from normlang.model import Choice, Region, Segment, Transcript
from normlang.readers import detection
from normlang.readers.alternations import attach_choices, get_choices
from normlang.readers.decoding import make_read_error
from normlang.readers.loading import DIRECTORY_FORMAT, finish_transcript, load_source
from normlang.readers.names import MEDIA_SUFFIX, get_suffix, is_system_file
from normlang.readers.options import ReadOptions
from normlang.readers.source import Source
from normlang.readers.values import quote_value

_KALDI_FILES = {"utt2spk", "spk2utt", "wav.scp", "segments", "feats.scp"}


def load_directory(directory: str, options: ReadOptions) -> Transcript:
    paths = list(_walk_files(directory))
    name = os.path.basename(os.path.abspath(directory))
    if _is_kaldi_directory(directory, paths, options):
        from normlang.readers.formats.text.kaldi_directory import read_data_directory

        transcript = replace(read_data_directory(directory, options), name=name)
        return finish_transcript(
            Source(os.path.join(directory, "text"), options), transcript, "kaldi"
        )
    selected_paths = _select_files(directory, paths, options)
    paths_by_recording: dict[str, str] = {}
    segments: list[Segment] = []
    ignored: list[Region] = []
    notes: list[str] = []
    for path in selected_paths:
        source = Source(path, options, in_directory=True)
        if (other_path := paths_by_recording.setdefault(source.name, path)) != path:
            raise source.error(
                f"recording {quote_value(source.name)} is also in {other_path}; keep one file for "
                f"each recording, or choose the kind of file with {options.format_option}"
            )
        transcript, *others = load_source(source)
        if others:
            raise source.error("holds several systems; choose one with --hyp-column")
        transcript = _rename_recording(transcript, source.name)
        segments += transcript.segments
        ignored += transcript.ignored
        notes += transcript.notes
    if skipped_count := len(paths) - len(selected_paths):
        notes.append(f"files of other kinds that were left out: {skipped_count}")
    unique_notes = tuple(dict.fromkeys(notes))
    return Transcript(segments, name, directory, tuple(ignored), unique_notes, DIRECTORY_FORMAT)


def _walk_files(directory: str) -> Iterator[str]:
    try:
        entries = sorted(Path(directory).iterdir())
    except OSError as error:
        raise make_read_error(directory, error) from None
    for entry in entries:
        if is_system_file(entry.name):
            continue
        if entry.is_dir() and not entry.is_symlink():
            yield from _walk_files(str(entry))
        else:
            yield str(entry)


def _is_kaldi_directory(directory: str, paths: list[str], options: ReadOptions) -> bool:
    if not os.path.isfile(os.path.join(directory, "text")) or options.format not in (None, "kaldi"):
        return False
    has_kaldi_file = any(os.path.isfile(os.path.join(directory, name)) for name in _KALDI_FILES)
    return has_kaldi_file or not any(get_suffix(path) in (".txt", ".json") for path in paths)


def _select_files(directory: str, paths: list[str], options: ReadOptions) -> list[str]:
    """Return `paths` without audio and, if a format is named, without files of other formats."""
    paths = [path for path in paths if not MEDIA_SUFFIX.search(path)]
    if options.format:
        suffixes = detection.get_reader(options.format).suffixes
        paths = [path for path in paths if get_suffix(path) in suffixes] or paths
    if not paths:
        message = "the directory holds no transcripts; put in a file for each recording"
        raise InputError(message, directory)
    return paths


def _rename_recording(transcript: Transcript, name: str) -> Transcript:
    """Return a file's segments as the recording `name`, unless they are of several recordings."""
    segments = transcript.segments
    if len({segment.session for segment in segments}) > 1:
        return transcript
    if transcript.format == "lines" or not segments:
        return replace(transcript, segments=[Segment(_join_texts(transcript), name)])
    if len(segments) == 1 and segments[0].start is None and not transcript.ignored:
        utterance = segments[0]._replace(id=name, session=None, line=None)
        return replace(transcript, segments=[utterance])
    turns = [segment._replace(id=None, session=name, line=None) for segment in segments]
    regions = tuple(region._replace(session=name) for region in transcript.ignored)
    return replace(transcript, segments=turns, ignored=regions)


def _join_texts(transcript: Transcript) -> str:
    """Return the lines of `transcript` as one text, which keeps their alternations."""
    texts, choices, offset = [], [], 0
    for text in transcript.texts:
        line_choices = get_choices(text)
        if text := text if line_choices else text.strip():
            choices += [Choice(offset + a, offset + b, options) for a, b, options in line_choices]
            texts.append(text)
            offset += len(text) + 1
    return attach_choices(" ".join(texts), choices)
