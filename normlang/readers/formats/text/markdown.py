"""Splits a typed transcript into lines with at most one turn each, and removes its Markdown."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from normlang.readers.timestamps import split_inline_turns

_RULE = re.compile(r"(?:[-=_*–—~] ?){3,}|```\w*")
_HEADING = re.compile(r"#{1,6}\s+")
_EMPHASIS = re.compile(r"(?<![\w*])(\*{1,3}|__|`)(?=[^\s*])([^*`]{1,200}?)\1(?![\d*])")
_BOLD_LABEL = re.compile(r"^\*\*([^*:]{1,40})\*\* +(?=\w)")
"""Bold words before plain ones. A tab replaces their markup, since it too may end a name."""
_INLINE_MARKUP_TRIGGER = re.compile(r"[*_`\\]")
_ESCAPE = re.compile(r"\\(?=[-\[\]_.!#()])")


class Line(NamedTuple):
    """A line that is not blank, without its Markdown."""

    number: int
    text: str
    is_heading: bool = False
    is_bold: bool = False
    starts_block: bool = False
    follows_rule: bool = False


def split_lines(raw_lines: Iterable[str], is_ignored: Callable[[str], bool]) -> Iterator[Line]:
    """Yield the lines that are not blank, a horizontal rule, a code fence or `is_ignored`."""
    starts_block, follows_rule = True, False
    for number, text in enumerate(map(str.strip, raw_lines), 1):
        if not text or _RULE.fullmatch(text):
            starts_block, follows_rule = True, follows_rule or bool(text)
            continue
        heading = _HEADING.match(text)
        text = text[heading.end() :] if heading else text
        is_bold = text.startswith("**") and text.endswith("**") and text.count("**") == 2
        if _INLINE_MARKUP_TRIGGER.search(text):
            text = _ESCAPE.sub("", _EMPHASIS.sub(r"\2", _BOLD_LABEL.sub("\\1\t", text)))
        if is_ignored(text):
            continue
        for part in split_inline_turns(text):
            yield Line(number, part, bool(heading), is_bold, starts_block, follows_rule)
            starts_block = follows_rule = False


def keep_code_blocks(lines: Sequence[str]) -> Sequence[str]:
    """Return `lines` with all but the content of code blocks blank, or unchanged without one.

    >>> keep_code_blocks(["Đây là phụ đề:", "```srt", "1", "```", "Xong."])
    ['', '', '1', '', '']
    """
    kept_lines = []
    is_inside = False
    for line in lines:
        is_fence = line.startswith("```")
        is_inside ^= is_fence
        kept_lines.append(line if is_inside and not is_fence else "")
    return kept_lines if any(kept_lines) else lines
