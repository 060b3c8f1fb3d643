"""Loads the transcripts of a file or a directory, and validates them."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain, islice

from normlang.errors import InputError
from normlang.model import Transcript
from normlang.readers import detection
from normlang.readers.decoding import STDIN, format_path
from normlang.readers.options import NO_IDS, ReadOptions
from normlang.readers.source import (
    AmbiguousFormatError,
    Reader,
    Source,
    Table,
    UncertainPrefixError,
)
from normlang.readers.validation import is_declared_speech, validate_transcript
from normlang.readers.values import InvalidValueError

DIRECTORY_FORMAT = "folder"
_ROW_NUMBER_TRIGGER = r"\D{0,20}\d+ ?[:.)]\s"


class NoHypothesisError(InputError):
    """A file that holds only a reference, where it was expected to hold both sides."""


def load_transcripts(
    path: str, options: ReadOptions, reference_format: str | None = None
) -> list[Transcript]:
    """Return the reference at `path` or, on the hypothesis side, each of its systems.

    `reference_format` decides between two formats that the file could have.
    """
    if os.path.isdir(path):
        from normlang.readers.directories import load_directory

        return [load_directory(path, options)]
    return load_source(Source(path, options), reference_format)


def load_source(source: Source, reference_format: str | None = None) -> list[Transcript]:
    reader = detection.detect_reader(source, reference_format)
    content = reader.read(source)
    if isinstance(content, Transcript):
        return [finish_transcript(source, content, reader.name)]
    from normlang.readers import systems

    tables = _as_tables(content)
    if source.options.side == "hyp" and not source.options.text_column:
        transcripts = systems.read_hypotheses(source, tables)
    else:
        transcripts = [systems.read_reference(source, tables)]
    return [finish_transcript(source, transcript, reader.name) for transcript in transcripts]


def load_inputs(
    ref_path: str, hyp_paths: Sequence[str], options: ReadOptions
) -> tuple[Transcript, list[Transcript]]:
    """Return the reference and the systems. Without `hyp_paths`, one file holds both."""
    is_reference_file = [_is_same_file(path, ref_path) for path in hyp_paths]
    hyp_options = options.for_hypotheses()
    if hyp_paths and not any(is_reference_file):
        hyp_files = [(path, hyp_options) for path in hyp_paths]
        reference, file_systems = load_separate_sides(ref_path, options, hyp_files)
        return reference, list(chain.from_iterable(file_systems))
    reference, own_systems = _load_both_sides(ref_path, options, is_required=not hyp_paths)
    systems = [] if hyp_paths else own_systems
    for path, is_same in zip(hyp_paths, is_reference_file, strict=True):
        if is_same and own_systems:
            systems += own_systems
        else:
            systems += _load_side(path, hyp_options, [reference], reference.format)
    reference = _verify_prefixes(reference, options, systems)
    return reference, [_verify_prefixes(system, hyp_options, [reference]) for system in systems]


def load_separate_sides(
    ref_path: str, ref_options: ReadOptions, hyp_files: Sequence[tuple[str, ReadOptions]]
) -> tuple[Transcript, list[list[Transcript]]]:
    """Return the reference and the systems of each of `hyp_files`, which have their own options."""
    hypotheses = _iterate_readable_systems(hyp_files)
    [reference] = _load_side(ref_path, ref_options, hypotheses)
    file_systems = [_load_side(*file, [reference], reference.format) for file in hyp_files]
    reference = _verify_prefixes(reference, ref_options, list(chain.from_iterable(file_systems)))
    return reference, [
        [_verify_prefixes(system, options, [reference]) for system in systems]
        for (_, options), systems in zip(hyp_files, file_systems, strict=True)
    ]


def _load_side(
    path: str,
    options: ReadOptions,
    other_sides: Iterable[Transcript],
    reference_format: str | None = None,
) -> list[Transcript]:
    """Load `path`, and read its uncertain prefixes as speech if one of `other_sides` has them."""
    try:
        return load_transcripts(path, options, reference_format)
    except UncertainPrefixError as error:
        from normlang.readers.comparison import are_spoken

        is_resolvable = error.prefixes and os.path.isfile(path)
        if not is_resolvable or not any(are_spoken(error.prefixes, side) for side in other_sides):
            raise
        if isinstance(error, AmbiguousFormatError):
            return load_transcripts(path, replace(options, format="lines"))
        return load_transcripts(path, replace(options, markup="keep"), reference_format)


def _iterate_readable_systems(files: Sequence[tuple[str, ReadOptions]]) -> Iterator[Transcript]:
    for path, options in files:
        if os.path.isfile(path):
            with suppress(InputError):
                yield from load_transcripts(path, options)


def _verify_prefixes(
    side: Transcript, options: ReadOptions, other_sides: Sequence[Transcript]
) -> Transcript:
    """Return `side`, as plain lines if its speakers were said. Refuse row numbers that were not."""
    path = side.path or ""
    is_detected_dialogue = side.format == "dialogue" and not options.format and os.path.isfile(path)
    is_numbered = any(re.match(_ROW_NUMBER_TRIGGER, s.text) for s in islice(side.segments, 2))
    if not other_sides or not (is_detected_dialogue or is_numbered):
        return side
    from normlang.readers import comparison

    if is_detected_dialogue and comparison.are_speakers_spoken(side, other_sides):
        return load_transcripts(path, replace(options, format="lines"))[0]
    if not is_declared_speech(options):
        comparison.check_row_numbers(side, other_sides)
    return side


def _is_same_file(path: str, other_path: str) -> bool:
    return path != STDIN and os.path.realpath(path) == os.path.realpath(other_path)


def _load_both_sides(
    path: str, options: ReadOptions, is_required: bool
) -> tuple[Transcript, list[Transcript]]:
    """Return the reference and the other transcripts of its file."""
    source = Source(path, options)
    if not os.path.isdir(path):
        reader = detection.detect_reader(source)
        content = reader.read(source)
        if not isinstance(content, Transcript):
            return _split_sides(source, reader, _as_tables(content), is_required)
    if is_required:
        message = "no hypothesis was given; add its file after the reference"
        raise NoHypothesisError(message, format_path(path))
    return load_transcripts(path, options)[0], []


def _split_sides(
    source: Source, reader: Reader, tables: list[Table], is_required: bool
) -> tuple[Transcript, list[Transcript]]:
    from normlang.readers.layout import HYP_OPTION, Layout
    from normlang.readers.systems import read_both_sides

    options = source.options
    reference, systems = read_both_sides(source, tables)
    if not systems and options.sheet and tables[0].name:
        # The chosen sheet holds only the reference, so the other sheets are the systems.
        all_sheets = reader.read(replace(source, options=replace(options, sheet=None)))
        assert isinstance(all_sheets, list)
        others = [table for table in all_sheets if table.name != tables[0].name]
        reference, systems = read_both_sides(source, [*tables, *others])
    if not systems and (is_required or options.sheet):
        raise NoHypothesisError(
            "no hypothesis was given: add its file after the reference or, if it is in this "
            f"table, {Layout(source, tables[0]).format_choices(HYP_OPTION)}",
            format_path(source.path),
        )
    hyp_source = replace(source, options=replace(options, side="hyp"))
    systems = [finish_transcript(hyp_source, system, reader.name) for system in systems]
    return finish_transcript(source, reference, reader.name), systems


def _as_tables(content: Table | list[Table]) -> list[Table]:
    return [content] if isinstance(content, Table) else content


def finish_transcript(source: Source, transcript: Transcript, format_name: str) -> Transcript:
    """Validate the texts, apply the options that hold for every format, and set the metadata."""
    transcript = validate_transcript(source, transcript)
    if source.options.side == "ref":
        transcript = _parse_alternations(source, transcript)
    segments = transcript.segments
    if source.options.id_column == NO_IDS and segments and segments[0].id is not None:
        segments = [segment._replace(id=None) for segment in segments]
    name, path = transcript.name or source.name, format_path(source.path)
    return replace(transcript, segments=segments, name=name, path=path, format=format_name)


def _parse_alternations(source: Source, transcript: Transcript) -> Transcript:
    """Return `transcript` with each `{ a / b }` of its texts as an alternation."""
    texts = transcript.texts
    if not any("{" in block for block in getattr(texts, "blocks", texts)):
        return transcript
    from normlang.readers.alternations import get_choices, parse_brace_alternations

    new_texts = []
    for segment in transcript.segments:
        has_braces = "{" in segment.text and not get_choices(segment.text)
        try:
            new_texts.append(parse_brace_alternations(segment.text) if has_braces else segment.text)
        except InvalidValueError as error:
            raise source.error(str(error), segment.line) from None
    return transcript.with_texts(new_texts)
