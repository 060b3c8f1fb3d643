"""Reads a user's TOML file, such as a policy or a study, and validates its values."""

import re
import tomllib
from collections.abc import Collection
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

from normlang.errors import InputError
from normlang.readers import read_text
from normlang.readers.values import quote_value

_MAX_NUMBER = 1e9
_BOOLEANS = {"on": True, "yes": True, "true": True, "off": False, "no": False, "false": False}
_TABLE_HEADER = re.compile(r"\s*\[\[?\s*([\w.-]+)\s*\]\]?\s*(#.*)?$")
# Each pattern matches a common cause of a syntax error in a line. The first match wins.
_SYNTAX_REMEDIES = (
    (r"[“”‘’]", 'use straight quotes, "like this"'),
    ("\N{NO-BREAK SPACE}", "type the spaces of this line again: one is a no-break space"),
    (r"\\", "write a path with / in place of \\"),
    (r"^\s*\[\s*system\s*\]", "open each system with [[system]], in double brackets"),
    (r"^\s*date\s*=", "write the date as 2025-03-31"),
    (r"(?i)=\s*(true|false|yes|no|on|off)\s*(#|$)", "write true or false, in lower case"),
    (r"=\s*\d+(,\d+|\s*%)\s*(#|$)", "write a plain number, such as 12.5"),
    (r"""^\s*(?!["'#])[\w-]*[^\x00-\x7f][^=]*=""", 'put the key in quotes: "key" = ...'),
    (r"=\s*\[", 'write a list as ["one", "two"]'),
    (r"", 'write key = "value", with quotes around text and each key once in its section'),
)


@dataclass(frozen=True)
class ConfigTable:
    """One table of a TOML document. Each getter raises an `InputError` with the key's line.

    >>> ConfigTable.parse('lang = "vi"\\ncase = 2', Path("team.toml")).get_boolean("case")
    Traceback (most recent call last):
    normlang.errors.InputError: team.toml:2: case is '2'; write true or false
    """

    values: dict[str, Any]
    path: Path | None
    lines: list[str]
    header_line: int = 0
    """The line number of the table's header, or 0 for the top-level table."""

    @classmethod
    def load(cls, path: Path) -> Self:
        """Return the top-level table of the file at `path`."""
        return cls.parse(read_text(path), path)

    @classmethod
    def parse(cls, text: str, path: Path | None = None) -> Self:
        """Return the top-level table of `text`. `path` is for messages and relative paths."""
        lines = text.split("\n")
        try:
            return cls(tomllib.loads(text), path, lines)
        except (ValueError, RecursionError) as error:
            position = re.search(r"at line (\d+)", str(error))
            line_number = int(position[1]) if position else text.rstrip().count("\n") + 1
            line = lines[line_number - 1]
            remedy = next(hint for pattern, hint in _SYNTAX_REMEDIES if re.search(pattern, line))
            cause = str(error).split(" (at ")[0]
            raise InputError(f"not valid TOML ({cause}); {remedy}", path, line_number) from None

    def make_error(self, key: str, message: str) -> InputError:
        """Return an error at the line that defines `key`, or else at the table's header."""
        later_headers = (line for line in self._find_headers() if line > self.header_line)
        end_line = next(later_headers, len(self.lines) + 1)
        assignment = re.compile(rf"\s*[\"']?{re.escape(key)}[\"']?\s*[=.]")
        for line_number in range(self.header_line + 1, end_line):
            if assignment.match(self.lines[line_number - 1]):
                return InputError(message, self.path, line_number)
        return InputError(message, self.path, next(iter(self._find_headers(key)), self.header_line))

    def _find_headers(self, name: str | None = None) -> list[int]:
        """Return the line numbers of the table headers: all, or those of the table `name`."""
        return [
            line_number
            for line_number, line in enumerate(self.lines, 1)
            if (header := _TABLE_HEADER.match(line)) and name in (None, header[1])
        ]

    def check_format(self, document_kind: str, supported_format: int) -> None:
        """Raise an error if the key `format` is present and is not `supported_format`."""
        if self.get_number("format", supported_format) != supported_format:
            message = f"this release reads {document_kind} format {supported_format}"
            raise self.make_error("format", f"{message}; upgrade normlang")

    def check_keys(self, known_keys: Collection[str], top_level_keys: Collection[str] = ()) -> None:
        """Raise an error for a key that is not in `known_keys`.

        TOML assigns a key to the last header above it, so a key in `top_level_keys` is misplaced.
        """
        for key in self.values:
            if key in known_keys:
                continue
            from difflib import get_close_matches

            if key in top_level_keys:
                remedy = "move it above the first line in [brackets]"
            elif similar_keys := get_close_matches(key.lower(), known_keys, 1):
                remedy = f"did you mean {similar_keys[0]!r}?"
            else:
                remedy = f"use {', '.join(known_keys)}"
            raise self.make_error(key, f"unknown key {quote_value(key)}; {remedy}")

    def get_table(self, key: str) -> Self:
        """Return the table `[key]`, which is empty if the document has none."""
        values = self.values.get(key, {})
        if not isinstance(values, dict):
            raise self.make_error(key, f"write [{key}] on a line of its own, with its keys below")
        return replace(self, values=values, header_line=next(iter(self._find_headers(key)), 0))

    def get_tables(self, key: str) -> list[Self]:
        """Return the tables of the array `[[key]]`, which must have at least one."""
        tables = self.values.get(key)
        if not (tables and isinstance(tables, list) and all(isinstance(t, dict) for t in tables)):
            message = f"open each {key} with a line [[{key}]], in double brackets"
            raise self.make_error(key, message)
        header_lines = self._find_headers(key) + [0] * len(tables)  # An inline table has none.
        return [
            replace(self, values=values, header_line=header_line)
            for values, header_line in zip(tables, header_lines, strict=False)
        ]

    def get_value(self, key: str) -> Any:
        """Return the unvalidated value of `key`, or None if it is missing or a blank string."""
        value = self.values.get(key)
        if isinstance(value, str):
            return value.strip() or None
        return value

    def get_string(self, key: str) -> str | None:
        value = self.get_value(key)
        if value is not None and (not isinstance(value, str) or "\0" in value):
            raise self.make_error(key, f'{key} must be text; write it in quotes: {key} = "..."')
        return value

    def require_string(self, key: str, example: str) -> str:
        if (value := self.get_string(key)) is None:
            raise self.make_error(key, f'{key} is missing; add a line such as {key} = "{example}"')
        return value

    def get_boolean(self, key: str) -> bool | None:
        """Return a TOML boolean, or the meaning of a string such as "on" or "no"."""
        if (value := self.get_value(key)) is None:
            return None
        if str(value).lower() not in _BOOLEANS:
            raise self.make_error(key, f"{key} is {quote_value(value)}; write true or false")
        return _BOOLEANS[str(value).lower()]

    def get_number(self, key: str, default: float) -> float:
        """Return a finite number that is 0 or more."""
        value = self.values.get(key, default)
        if type(value) not in (int, float) or not 0 <= value < _MAX_NUMBER:
            message = f"{key} is {quote_value(value)}; write a number from 0 up, without quotes"
            raise self.make_error(key, message)
        return float(value)

    def resolve_path(self, name: str) -> Path:
        """Return `name` relative to the document's directory. Both separators are accepted."""
        directory = self.path.parent if self.path else Path()
        return directory / name.replace("\\", "/")

    def get_path(self, key: str) -> Path | None:
        """Return the existing path that `key` names, or None if `key` has no value."""
        return None if self.get_string(key) is None else self.require_path(key, "")

    def require_path(self, key: str, example: str) -> Path:
        path = self.resolve_path(self.require_string(key, example))
        try:
            path.stat()
        except OSError as error:
            remedy = "give the path from this file's directory, with / between its parts"
            raise self.make_error(key, f"{path}: {error.strerror}; {remedy}") from None
        return path
