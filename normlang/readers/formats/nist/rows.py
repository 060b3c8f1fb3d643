"""The line syntax that NIST's formats share: fields separated by spaces, and comments."""

from collections.abc import Callable
from functools import lru_cache

from normlang.readers.source import Source
from normlang.readers.values import InvalidValueError, normalize_label

# The same few recording and speaker names recur on every line.
normalize_name = lru_cache(maxsize=1024)(normalize_label)


def parse_rows[T](source: Source, parse_row: Callable[[str, int], T]) -> list[T]:
    """Return `parse_row(line, line_number)` for each line that is not blank or a comment."""
    rows = []
    for line_number, line in enumerate(map(str.strip, source.packed), 1):
        if line and not is_comment(line):
            try:
                rows.append(parse_row(line, line_number))
            except InvalidValueError as error:
                raise source.error(str(error), line_number) from None
    return rows


def is_comment(line: str) -> bool:
    return line == "#" or line.startswith((";", "# "))


def make_layout_error(layout: str) -> InvalidValueError:
    return InvalidValueError(f"the line has the wrong fields; write it as: {layout}")
