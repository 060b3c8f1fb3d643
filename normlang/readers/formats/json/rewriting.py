"""Writes a JSON file back with new texts. Every other character stays as it is."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from normlang.readers import tables
from normlang.readers.formats.json.paths import select_values
from normlang.readers.formats.json.records import read_json, read_seglst
from normlang.readers.jsontext import Record
from normlang.readers.source import Alternatives, Source, Table, TextTransform
from normlang.readers.values import join_lines, strip_control_tokens

# A string or a number. Group 1 matches after a key.
_LITERAL = re.compile(r'"(?:[^"\\]++|\\.)*+"(\s*:)?|-?\d[\d.eE+-]*|^event:.*()', re.MULTILINE)


class _Literal(str):
    """A string or number of the file, with the offsets of its literal."""

    span: tuple[int, int]


def rewrite_json(source: Source, transform: TextTransform) -> bytes:
    return _rewrite_texts(source, transform, lambda located: _list_cells(located, read_json))


def rewrite_seglst(source: Source, transform: TextTransform) -> bytes:
    return _rewrite_texts(source, transform, lambda located: _list_cells(located, read_seglst))


def rewrite_lhotse(source: Source, transform: TextTransform) -> bytes:
    def list_texts(entry: Any) -> Iterator[str]:
        yield from select_values(entry, "supervisions.*.text|text")
        for cut in select_values(entry, "tracks.*.cut"):
            yield from list_texts(cut)

    return _rewrite_texts(
        source, transform, lambda located: (t for _, e in located.records for t in list_texts(e))
    )


def _list_cells(source: Source, read_table: Callable[[Source], Table]) -> Iterator[str]:
    table = read_table(source)
    columns = tables.find_text_columns(source, table)
    for row in table.rows:
        for column in columns:
            cell = row.cells[column]
            yield from cell.texts if isinstance(cell, Alternatives) else [cell]


def _rewrite_texts(
    source: Source, transform: TextTransform, list_texts: Callable[[Source], Iterable[str]]
) -> bytes:
    """Apply `transform` to the literals that `list_texts` selects from the parsed file."""
    content = "\n".join(source.packed.blocks)
    spans = (match.span() for match in _LITERAL.finditer(content) if match.lastindex is None)
    located = source.with_text(content)
    located.records = [Record(line, _attach_spans(value, spans)) for line, value in source.records]
    literals = [text for text in list_texts(located) if isinstance(text, _Literal)]
    literals.sort(key=lambda literal: literal.span)
    new_texts = transform([join_lines(strip_control_tokens(literal)) for literal in literals])
    parts: list[str] = []
    offset = 0
    for literal, new_text in zip(literals, new_texts, strict=True):
        if new_text != literal:
            start, end = literal.span
            parts += content[offset:start], json.dumps(new_text, ensure_ascii=False)
            offset = end
    return "".join([*parts, content[offset:], "\n"]).encode()


def _attach_spans(value: Any, spans: Iterator[tuple[int, int]]) -> Any:
    """Return a copy of `value` whose strings are `_Literal`s. `spans` are in document order."""
    if isinstance(value, dict):
        return {key: _attach_spans(member, spans) for key, member in value.items()}
    if isinstance(value, list):
        return [_attach_spans(item, spans) for item in value]
    if isinstance(value, str):
        value = _Literal(value)
        value.span = next(spans)
    return value
