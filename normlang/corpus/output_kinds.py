"""The kinds of output file, and how an existing file is recognized as one of a kind."""

import csv
import json
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

GENERATOR = "normlang"
"""The program name in the metadata of HTML reports and workbooks."""
JSON_LINES_SUFFIXES = (".jsonl", ".ndjson")
TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx", ".json", *JSON_LINES_SUFFIXES)

_HTML_HEAD_BYTES = 4096
_ZIP_SIGNATURE = b"PK\x03\x04"


@dataclass(frozen=True)
class OutputKind:
    name: str
    """A noun phrase for error messages. Workbooks store it, so it must not change."""
    suffixes: tuple[str, ...]
    """The supported suffixes in lower case. An empty tuple allows every suffix."""
    is_own_output: Callable[[Path], bool] = lambda path: False
    """Return True if normlang wrote the existing file at `path` as this kind of output.

    The default is for files that users edit, which only `--force` replaces.
    """


def _read_prefix(path: Path, byte_count: int) -> bytes:
    with path.open("rb") as file:
        return file.read(byte_count)


def _is_own_html(path: Path) -> bool:
    generator_tag = f'<meta name="generator" content="{GENERATOR} '
    return generator_tag.encode() in _read_prefix(path, _HTML_HEAD_BYTES)


def _is_own_workbook(path: Path, kind_name: str) -> bool:
    """A spreadsheet program resets `lastModifiedBy`, so an edited workbook returns False."""
    import zipfile
    from xml.etree import ElementTree

    try:
        with zipfile.ZipFile(path) as archive:
            properties = ElementTree.fromstring(archive.read("docProps/core.xml"))
    except zipfile.BadZipFile, KeyError, ElementTree.ParseError:
        return False
    return (
        properties.findtext("{*}lastModifiedBy") == GENERATOR
        and properties.findtext("{*}category") == kind_name
    )


def _read_column_names(path: Path) -> list[str]:
    """Return the header of a CSV or TSV file, or the keys of the first JSON record."""
    try:
        with path.open(encoding="utf-8-sig") as file:
            first_line = file.readline().removeprefix("[")
        if first_line.startswith("{"):
            return list(json.JSONDecoder().raw_decode(first_line)[0])
        return next(csv.reader([first_line], delimiter="\t" if "\t" in first_line else ","))
    except ValueError, csv.Error:
        return []


def _is_own_table(path: Path, kind_name: str, columns: tuple[str, ...]) -> bool:
    if _read_prefix(path, len(_ZIP_SIGNATURE)) == _ZIP_SIGNATURE:
        return _is_own_workbook(path, kind_name)
    header = _read_column_names(path)
    return set(columns) <= set(header) and (header[0], header[-1]) == (columns[0], columns[-1])


def define_table_kind(name: str, columns: tuple[str, ...]) -> OutputKind:
    """Return the kind of a table whose header always includes `columns`.

    `columns` begins with the table's first column and ends with its last one, so a file to which
    a user has appended a column is not recognized as normlang's own.
    """
    return OutputKind(name, TABLE_SUFFIXES, partial(_is_own_table, kind_name=name, columns=columns))


HTML_REPORT = OutputKind("HTML report", (".html", ".htm"), _is_own_html)
UTTERANCE_TABLE = define_table_kind(
    "utterance table", ("system", "id", "length", "errors", "ref", "hyp")
)
HISTORY_TABLE = define_table_kind(
    "history table", ("system", "run", "drift_points", "not_comparable", "signature")
)
# The history store verifies an existing database itself, and appends to it.
HISTORY_DATABASE = OutputKind("history database", (), lambda path: True)
# `normlang review` reads an existing file itself, and keeps the decisions in it.
REVIEW_WORKBOOK = OutputKind("review workbook", (".xlsx", ".csv", ".tsv"), lambda path: True)
STUDY_STARTER = OutputKind("study file", ())
READABILITY_SHEET = OutputKind("readability sheet", (".xlsx", ".csv"))
