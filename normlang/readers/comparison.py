"""Decides from both sides whether a recurring prefix is speech, where one file cannot show it.

A recognizer outputs what was said, so a prefix that starts texts on both sides is speech, and one
that only one side has is markup.
"""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import islice

from normlang.errors import InputError
from normlang.model import Transcript
from normlang.readers.keywords import fold_case
from normlang.readers.markup import find_row_numbers
from normlang.readers.speakers import has_role
from normlang.readers.values import quote_value

_SAMPLE_ROWS = 200
_MAX_PREFIX_LENGTH = 120


def are_spoken(prefixes: Sequence[str], other_side: Transcript) -> bool:
    """Return True if at least half of `prefixes` each start a text of `other_side`."""
    starts = [_fold_words(text) for text in islice(other_side.texts, _SAMPLE_ROWS)]
    spoken_count = 0
    for prefix, count in Counter(map(_fold_words, prefixes)).items():
        if not prefix.isascii() and prefix.lower() == prefix.upper():
            prefix = prefix.rstrip()  # A script without case has no spaces between words.
        spoken_count += min(count, sum(start.startswith(prefix) for start in starts))
    return 2 * spoken_count >= len(prefixes) > 0


def are_speakers_spoken(side: Transcript, other_sides: Sequence[Transcript]) -> bool:
    """Return True if the speakers of untimed turns are the first words of another side's texts."""
    turns = side.segments[:_SAMPLE_ROWS]
    if any(turn.start is not None for turn in turns):
        return False
    names = [turn.speaker for turn in turns if turn.speaker]
    # Where the speakers address each other by name, the other side has those names too.
    if has_role(names) or are_spoken(names, side):
        return False
    return any(are_spoken(names, other_side) for other_side in other_sides)


def check_row_numbers(side: Transcript, other_sides: Sequence[Transcript]) -> None:
    """Refuse `side` if its texts are numbered, as in `Câu 1:`, and no other side's are."""
    texts = [text for text in islice(side.texts, _SAMPLE_ROWS) if text.strip()]
    matches = find_row_numbers(texts)
    words = [match["word"] or match["number"] for match in matches]
    if matches and not any(are_spoken(words, other_side) for other_side in other_sides):
        raise InputError(
            f"the texts start with labels such as {quote_value(matches[0][0].strip())}, which the "
            "other side lacks; pass --markup remove to leave them out, or --markup keep if they "
            "are speech",
            side.path,
        )


def _fold_words(text: str) -> str:
    """Return the first words of `text` in lower case, each followed by one space."""
    return re.sub(
        r"[\s.,:：;!?()\[\]–—-]+", " ", fold_case(text[:_MAX_PREFIX_LENGTH]) + " "
    ).lstrip()
