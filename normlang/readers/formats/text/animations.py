"""Subtitles that show one line in several cues, to highlight or to reveal it word by word.

Each function returns the indexes of the cues that show one line, or [] if the file has no such
animation. The last cue of each range holds the whole line.
"""

import re
from collections.abc import Sequence
from itertools import pairwise

_HIGHLIGHT = re.compile(r"<[ub]>|<c\.|<font color|\{\\(?:1?c&|[ub]1)")
_MIN_GROWING_CUES = 3
_MAX_GAP_SECONDS = 0.5


def find_highlight_ranges(raw_texts: Sequence[str], visible_texts: Sequence[str]) -> list[range]:
    """Return the ranges of cues with one visible text, in which a highlight moves to the right.

    >>> find_highlight_ranges(["<u>a</u> b", "a <u>b</u>", "<u>a</u> b"], ["a b"] * 3)
    [range(0, 2), range(2, 3)]
    """
    first_indexes = []
    has_moving_highlight = False
    previous_offset = -1
    for index, raw_text in enumerate(raw_texts):
        highlight = _HIGHLIGHT.search(raw_text)
        is_new_text = index == 0 or visible_texts[index] != visible_texts[index - 1]
        previous_offset = -1 if is_new_text else previous_offset
        # A highlight that returns to the start means that the line is spoken again.
        if is_new_text or (highlight and highlight.start() <= previous_offset):
            first_indexes.append(index)
        elif highlight and previous_offset >= 0:
            has_moving_highlight = True
        previous_offset = highlight.start() if highlight else previous_offset
    return _make_ranges(first_indexes, len(raw_texts)) if has_moving_highlight else []


def find_growth_ranges(
    visible_texts: Sequence[str], intervals: Sequence[tuple[float, float]]
) -> list[range]:
    """Return the ranges of cues that each extend the text before them, if most cues do."""
    first_indexes = [0]
    for index, (previous, text) in enumerate(pairwise(visible_texts), 1):
        is_adjacent = intervals[index][0] - intervals[index - 1][1] <= _MAX_GAP_SECONDS
        if not (is_adjacent and previous and text != previous and text.startswith(previous)):
            first_indexes.append(index)
    growing_count = len(visible_texts) - len(first_indexes)
    is_animated = growing_count >= max(_MIN_GROWING_CUES, len(first_indexes))
    return _make_ranges(first_indexes, len(visible_texts)) if is_animated else []


def _make_ranges(first_indexes: Sequence[int], cue_count: int) -> list[range]:
    return [range(first, stop) for first, stop in pairwise([*first_indexes, cue_count])]
