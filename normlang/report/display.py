"""Measures, pads and truncates text for display, in any script."""

import re
import unicodedata
from collections.abc import Iterator, Sequence

ELLIPSIS = "…"
# Control characters, line separators and bidirectional overrides.
_CONTROL_CHARACTERS = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_ZERO_WIDTH_CATEGORIES = ("Mn", "Me", "Cf")


def replace_control_characters(text: str) -> str:
    """Return `text` without the characters that a terminal or a browser would act on."""
    return _CONTROL_CHARACTERS.sub(
        lambda match: " " if match[0].isspace() else "\N{REPLACEMENT CHARACTER}", text
    )


def measure_width(text: str) -> int:
    """Return the number of terminal cells that `text` occupies. Combining marks occupy none.

    >>> measure_width("น้ำที่"), measure_width("Việt")
    (3, 4)
    """
    if text.isascii():
        return len(text)
    width = 0
    for character in text:
        if unicodedata.category(character) not in _ZERO_WIDTH_CATEGORIES:
            width += 2 if unicodedata.east_asian_width(character) in "WF" else 1
    return width


def pad_text(text: str, width: int, align_right: bool = False) -> str:
    padding = " " * (width - measure_width(text))
    return padding + text if align_right else text + padding


def truncate_text(text: str, max_width: int, focus_index: int = 0) -> str:
    """Return at most `max_width` cells of `text`, which include the character at `focus_index`.

    >>> truncate_text("chúng ta không nên ký", 10)
    'chúng ta …'
    """
    if measure_width(text) <= max_width:
        return text
    start = max(0, min(focus_index - max_width // 2, len(text) - max_width))
    while start and not measure_width(text[start]):
        start -= 1
    prefix = ELLIPSIS if start else ""
    remaining_width = max_width - len(prefix) - len(ELLIPSIS)
    for end in range(start, len(text)):
        remaining_width -= measure_width(text[end])
        if remaining_width < 0:
            return prefix + text[start:end] + ELLIPSIS
    return prefix + text[start:]


def wrap_text(text: str, max_width: int) -> list[str]:
    """Break `text` into lines at spaces. `textwrap` would count combining marks as cells."""
    lines: list[str] = []
    for word in text.split(" "):
        if lines and measure_width(f"{lines[-1]} {word}") <= max_width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def measure_column(texts: Sequence[str]) -> int:
    return max(measure_width(text) for text in texts)


def align_columns(
    rows: Sequence[Sequence[str]], is_numeric: Sequence[bool], separator: str = "  "
) -> Iterator[str]:
    """Yield each row as a line. Columns that are empty in all rows are omitted."""
    widths = [measure_column(column) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = zip(row, widths, is_numeric, strict=True)
        padded_cells = [pad_text(text, width, right) for text, width, right in cells if width]
        yield separator.join(padded_cells).rstrip()
