"""Reads the user's term list: names, each with its aliases."""

import re
from collections.abc import Iterable, Mapping, Sequence
from os import PathLike
from typing import Any

from normlang.errors import InputError
from normlang.text.policy import MAX_ENTRY_LENGTH

type Terms = tuple[tuple[str, ...], ...]
"""Each term, followed by its aliases."""
type TermSource = str | PathLike[str] | Iterable[str] | Terms | Mapping[str, Iterable[str]]

MAX_TERM_COUNT = 100_000
_COMMENT = re.compile(r"(?:^|\s)#.*")
_ALIAS_SEPARATOR = re.compile(r"[=|]|[,;](?!\d)")
_SEVERAL_TERMS = re.compile(r"[,;][^\W\d]|[,;].*[,;]\s*[^\W\d]")


def load_terms(source: TermSource, encoding: str | None = None) -> Terms:
    """Return the terms in a file, in a list of its lines, or in a mapping from term to aliases."""
    if isinstance(source, str | PathLike):
        from normlang.readers import read_text

        if str(source).lower().endswith((".xlsx", ".xls", ".ods")):
            message = "a term list is a text file; copy the terms to one, one a line"
            raise InputError(message, source)
        return parse_terms(read_text(source, encoding).split("\n"), str(source))
    if not isinstance(source, Iterable):
        raise TypeError(f"terms must be a path, a list or a mapping, not {type(source).__name__}")
    items: list[Any] = list(source)
    if isinstance(source, Mapping):
        items = [
            (term, *(aliases if _is_collection(aliases) else [aliases]))
            for term, aliases in source.items()
        ]
    if not items or not all(isinstance(item, tuple) for item in items):
        return parse_terms(items)
    for spellings in items:
        if not spellings or not all(isinstance(spelling, str) for spelling in spellings):
            raise InputError(f"a term is {spellings!r}; give each term and alias as a string")
    return tuple(items)


def _is_collection(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str)


def parse_terms(lines: Iterable[str], path: str | None = None) -> Terms:
    """Return the terms in the `lines` of a term list. Error messages name `path`.

    >>> parse_terms(["# People", "Tuấn", "Philippines = Phi-líp-pin | Philipin  # a country"])
    (('Tuấn',), ('Philippines', 'Phi-líp-pin', 'Philipin'))
    """
    rows: dict[int, list[str]] = {}
    for line_number, line in enumerate(lines, 1):
        if not isinstance(line, str):
            raise InputError(f"term {line_number} is {line!r}; give each term as a string")
        if content := _COMMENT.sub("", line).strip():
            # Tabs around `=` only align a list. Other tabs separate a spreadsheet's columns.
            rows[line_number] = (
                [content.replace("\t", "|")] if "=" in content else content.split("\t")
            )
        if len(rows) > MAX_TERM_COUNT:
            message = f"over {MAX_TERM_COUNT:,} terms; keep those that matter"
            raise InputError(message, path, line_number)

    ignored_columns = _find_attribute_columns(list(rows.values()))
    terms = []
    for line_number, cells in rows.items():
        kept_cells = [cell for index, cell in enumerate(cells) if index not in ignored_columns]
        if spellings := _split_spellings("|".join(kept_cells)):
            _check_spellings(spellings, path, line_number)
            terms.append(spellings)
    if path and not terms:
        raise InputError("no terms; give one a line, or leave the term list out", path)
    return tuple(terms)


def _find_attribute_columns(rows: Sequence[Sequence[str]]) -> set[int]:
    """Return the indexes of the tab-separated columns that hold categories or counts, not aliases.

    Such a column has a number, or the same value for two terms.
    """
    attribute_columns = set()
    terms_by_cell: dict[tuple[int, str], str] = {}
    for term, *cells in rows:
        for index, cell in enumerate(cells, 1):
            value = cell.strip().lower()
            if value.isdecimal() or (
                value and terms_by_cell.setdefault((index, value), term) != term
            ):
                attribute_columns.add(index)
    return attribute_columns


def _split_spellings(text: str) -> tuple[str, ...]:
    """Split at bars and equals signs, and after the first equals sign also at commas."""
    term, _, aliases = text.partition("=")
    parts = [*term.split("|"), *_ALIAS_SEPARATOR.split(aliases)]
    return tuple(part.strip() for part in parts if part.strip())


def _check_spellings(spellings: Sequence[str], path: str | None, line_number: int) -> None:
    if any(len(spelling) > MAX_ENTRY_LENGTH for spelling in spellings):
        message = f"a term has over {MAX_ENTRY_LENGTH} characters; give one term a line"
        raise InputError(message, path, line_number)
    if _SEVERAL_TERMS.search(spellings[0]):
        message = "this looks like several terms; give one a line, with any aliases after ="
        raise InputError(message, path, line_number)
