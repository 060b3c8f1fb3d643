"""Reads transcripts in any supported format."""

import os
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from normlang.errors import FilePath, InputError
from normlang.model import Lines, Region, Transcript
from normlang.readers import detection, names
from normlang.readers.decoding import STDIN, read_text
from normlang.readers.loading import load_inputs, load_transcripts
from normlang.readers.options import ReadOptions
from normlang.readers.source import Reader, Row, Source, Table

__all__ = [
    "ReadOptions",
    "Reader",
    "Row",
    "Source",
    "Table",
    "list_formats",
    "make_names_unique",
    "read",
    "read_inputs",
    "read_table",
    "read_text",
    "read_uem",
]

_DEFAULTS = ReadOptions()


def list_formats() -> list[str]:
    """Return the names that `--ref-format` and `--hyp-format` take."""
    return sorted(reader.name for reader in detection.list_readers())


def read(path: FilePath, options: ReadOptions = _DEFAULTS) -> Transcript:
    """Return the transcript in a file or a directory. `-` is standard input."""
    transcript, *others = load_transcripts(os.fspath(path), options)
    if others:
        raise InputError("holds several systems; choose one with --hyp-column", path)
    return transcript


def read_inputs(
    ref_path: FilePath, hyp_paths: Iterable[FilePath] = (), options: ReadOptions = _DEFAULTS
) -> tuple[Transcript, list[Transcript]]:
    """Return the reference and the systems. Without `hyp_paths`, the reference's file has both."""
    paths = [os.fspath(path) for path in hyp_paths]
    if [os.fspath(ref_path), *paths].count(STDIN) > 1:
        raise InputError("standard input can be read only once; pass the others as files")
    ref, systems = load_inputs(os.fspath(ref_path), paths, options)
    if _is_empty(ref):
        raise InputError("the reference is empty; pass the file of correct transcripts", ref.path)
    return ref, make_names_unique(systems)


def read_uem(path: FilePath, encoding: str | None = None) -> list[Region]:
    """Return the regions to score."""
    from normlang.readers.formats.nist.uem import read_regions

    regions = read_regions(Source(os.fspath(path), ReadOptions(encoding=encoding)))
    if not regions:
        raise InputError("holds no regions; write lines of: recording channel start end", path)
    return regions


def read_table(path: FilePath, options: ReadOptions = _DEFAULTS) -> list[Row]:
    """Return the non-empty rows of a CSV, TSV or xlsx file, including its title and header."""
    from normlang.readers.formats.text import delimited, workbook
    from normlang.readers.headers import is_blank

    source = Source(os.fspath(path), options)
    is_workbook = options.format == "xlsx" or names.get_suffix(source.path) in workbook.SUFFIXES
    rows = workbook.read_sheet_rows(source) if is_workbook else delimited.split_rows(source)
    return [row for row in rows if not is_blank(row)]


def _is_empty(ref: Transcript) -> bool:
    if isinstance(ref.segments, Lines):
        return not any(map(str.strip, ref.texts))
    return not any(s.text or s.id is not None or s.start is not None for s in ref.segments)


def make_names_unique(systems: Sequence[Transcript]) -> list[Transcript]:
    """Qualify equal system names by their directory, then by their file, then by a number."""
    system_names = [system.name for system in systems]
    candidate_lists = [_list_qualified_names(system, n) for n, system in enumerate(systems, 1)]
    for candidates in zip(*candidate_lists, strict=True):
        name_counts, candidate_counts = Counter(system_names), Counter(candidates)
        for index, candidate in enumerate(candidates):
            is_available = candidate_counts[candidate] == 1 and candidate not in name_counts
            if name_counts[system_names[index]] > 1 and is_available:
                system_names[index] = candidate
    return [replace(system, name=name) for system, name in zip(systems, system_names, strict=True)]


def _list_qualified_names(system: Transcript, number: int) -> list[str]:
    parent, file_name = os.path.split(os.path.abspath(system.path or ""))
    directory_name, stem = os.path.basename(parent), names.get_stem(file_name)
    name_with_file = file_name if stem == system.name else f"{stem}/{system.name}"
    return [
        f"{directory_name}/{system.name}",
        name_with_file,
        f"{directory_name}/{name_with_file}",
        f"{system.name} ({number})",
    ]
