"""Parses JSON, JSON Lines and server-sent events into one list of values with line numbers."""

import json
import re
from collections import Counter
from typing import Any, NamedTuple

from normlang.errors import InputError
from normlang.readers.values import InvalidValueError, quote_value

MAX_DEPTH = 100

_SEPARATOR = re.compile(
    r"(?:[\s\N{ZERO WIDTH NO-BREAK SPACE}]+"  # Concatenated files may each have a byte-order mark.
    r"|data: ?(?:\[DONE])?|event:.*"  # The framing of server-sent events.
    r"|```(?:jsonl?)?)*+"  # The code fence of a chat model's answer.
)
_SCALARS = r'[^"\[\]{}]++|"[^"\\\n]*+(?:\\.[^"\\\n]*+)*+"?'
_BRACKET = r"(?:([\[{])|([\]}])|\Z)"
_NEXT_BRACKET = re.compile(rf"(?:{_SCALARS})*+{_BRACKET}")
_NEXT_OUTER_BRACKET = re.compile(rf"(?:{_SCALARS}|\{{(?:{_SCALARS})*+\}})*+{_BRACKET}")
"""Also skips the objects that hold only scalars, as most rows and words do."""
_SURROGATE_ESCAPE = re.compile(r"\\u[dD][89a-fA-F]")


class Record(NamedTuple):
    line: int
    value: Any


def _build_object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members = dict(pairs)
    if len(members) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise InvalidValueError(
            f"the key {quote_value(key)} is repeated; give each entry its own key"
        )
    return members


# Numbers keep their literals, since 40.000 may be a text and 1.10 an id.
_DECODER = json.JSONDecoder(
    object_pairs_hook=_build_object, parse_float=str, parse_int=str, parse_constant=lambda _: None
)


def parse_records(text: str, path: str, first_line: int = 1) -> list[Record]:
    """Return the values of JSON Lines, the items of an array, or the one value of a document."""
    _check_depth(text, path, first_line)
    records = []
    line, counted_offset = first_line, 0
    offset = _skip_separator(text, 0)
    is_array = text.startswith("[", offset)
    if is_array:
        offset = _skip_separator(text, offset + 1)
    has_surrogate_escape = _SURROGATE_ESCAPE.search(text)
    try:
        while offset < len(text) and not (is_array and text[offset] == "]"):
            line += text.count("\n", counted_offset, offset)
            counted_offset = offset
            value, end = _DECODER.raw_decode(text, offset)
            if has_surrogate_escape:
                json.dumps(value, ensure_ascii=False).encode()
            records.append(Record(line, value))
            offset = _skip_separator(text, end)
            if is_array and text.startswith(",", offset):
                offset = _skip_separator(text, offset + 1)
        is_closed = text.startswith("]", offset) and _skip_separator(text, offset + 1) == len(text)
        if is_array and not is_closed:
            raise json.JSONDecodeError("Expecting one ']' at the end", text, offset)
    except json.JSONDecodeError as error:
        raise InputError(
            f"is not valid JSON ({error.msg.removesuffix(' at')} at column {error.colno}); "
            "correct it there or, if it is truncated, export it again",
            path,
            first_line + error.lineno - 1,
        ) from None
    except UnicodeEncodeError:
        raise InputError("a \\u escape is half a character; remove it", path, line) from None
    except InvalidValueError as error:
        raise InputError(str(error), path, line) from None
    return records


def _check_depth(text: str, path: str, first_line: int) -> None:
    """Enforce MAX_DEPTH in constant memory, before the decoder builds any value."""
    depth = offset = 0
    while offset < len(text):
        pattern = _NEXT_BRACKET if depth == MAX_DEPTH else _NEXT_OUTER_BRACKET
        match = pattern.match(text, offset)
        assert match is not None
        offset = match.end()
        depth += 1 if match[1] else -1
        if depth > MAX_DEPTH:
            line = first_line + text.count("\n", 0, match.end())
            message = f"the JSON is nested too deeply (over {MAX_DEPTH} levels); export it again"
            raise InputError(message, path, line)


def _skip_separator(text: str, offset: int) -> int:
    if text.startswith("\n{", offset):  # Hot path: JSON Lines
        return offset + 1
    separator = _SEPARATOR.match(text, offset)
    return separator.end() if separator else offset
