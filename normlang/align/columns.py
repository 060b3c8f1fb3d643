"""An alignment as columns for display, in the original spelling."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise, repeat
from operator import itemgetter
from typing import NamedTuple

from normlang.align.alignment import AlignedText, Alignment
from normlang.align.edit_distance import expand_ops
from normlang.model import Word

_OP_NAMES = {"replace": "substitution", "delete": "deletion", "insert": "insertion"}
_OPENING_PUNCTUATION = re.compile(r'["“‘(\[]+')
_IGNORED_CHARACTERS = re.compile(r"[\s.,;:!?\"'“”()]")

type Range = tuple[int, int]


class AlignmentColumn(NamedTuple):
    """A word, or a written form with the words that correspond to it."""

    op: str
    """`hit`, `substitution`, `deletion`, `insertion`, or `accepted` for another valid reading."""
    ref: str
    hyp: str
    """As written, with the punctuation, spaces and fillers that follow."""
    said: str
    heard: str
    """The normalized words of the reference and of the hypothesis."""
    critical: str = ""
    """The kind of critical error that the column is part of."""
    confidence: float | None = None


_make_column = partial(tuple.__new__, AlignmentColumn)


class CriticalRange(NamedTuple):
    """A critical error, as character ranges in the two texts."""

    kind: str
    ref: Range
    hyp: Range


def build_columns(
    alignment: Alignment, critical: Sequence[CriticalRange] = (), hyp_words: Sequence[Word] = ()
) -> list[AlignmentColumn]:
    """Return the columns of `alignment`. `hyp_words` supply the recognizer's confidence."""
    ref, hyp, _ = alignment
    ref_texts, hyp_texts = _partition_text(ref), _partition_text(hyp)
    confidences = {
        position: word.confidence
        for word in hyp_words
        if word.confidence is not None
        for position in range(word.first, word.last)
    }
    columns: list[AlignmentColumn] = []
    ref_end = hyp_end = 0
    for op, ref_indexes, hyp_indexes in _group_words(alignment, bool(confidences)):
        # Most columns are plain hits between two groups, and are built in bulk.
        ref_hits, hyp_hits = slice(ref_end, ref_indexes.start), slice(hyp_end, hyp_indexes.start)
        words = ref.words[ref_hits]
        hits = zip(
            repeat("hit"),
            ref_texts[ref_hits],
            hyp_texts[hyp_hits],
            words,
            words,
            repeat(""),
            repeat(None),
        )
        columns += map(_make_column, hits)
        if not op:
            break
        ref_end, hyp_end = ref_indexes.stop, hyp_indexes.stop
        ref_range, hyp_range = _get_range(ref, ref_indexes), _get_range(hyp, hyp_indexes)
        kinds = (
            e.kind
            for e in critical
            if _do_ranges_overlap(e.ref, ref_range) or _do_ranges_overlap(e.hyp, hyp_range)
        )
        positions = range(*hyp_range) if confidences else ()
        columns.append(
            AlignmentColumn(
                "accepted" if op == "hit" and _is_accepted(alignment, ref_range, hyp_range) else op,
                "".join(ref_texts[ref_indexes]),
                "".join(hyp_texts[hyp_indexes]),
                " ".join(ref.words[ref_indexes]),
                " ".join(hyp.words[hyp_indexes]),
                "" if op == "hit" else next(kinds, ""),
                min([confidences[i] for i in positions if i in confidences], default=None),
            )
        )
    return columns


def _group_words(alignment: Alignment, includes_hits: bool) -> Iterator[tuple[str, slice, slice]]:
    """Yield the operation and the words of each error and each form, and then an empty group.

    The words of one written form stay together. With `includes_hits`, every hit is a group too.
    """
    ref, hyp, ops = alignment
    ref_count, hyp_count = len(ref.words), len(hyp.words)
    ref_forms, hyp_forms = _find_form_words(ref), _find_form_words(hyp)
    if includes_hits or ref_forms or hyp_forms:
        ops = list(expand_ops(ops, ref_count))
    op, ref_start, hyp_start, ref_end, hyp_end = "", 0, 0, 0, 0
    for tag, ref_index, hyp_index in ops:
        name = _OP_NAMES.get(tag, "hit")
        if op and (ref_forms.get(ref_index) or hyp_forms.get(hyp_index)):
            op = op if name == op else "substitution"
        else:
            if op:
                yield op, slice(ref_start, ref_end), slice(hyp_start, hyp_end)
            is_group = (
                name != "hit" or includes_hits or ref_index in ref_forms or hyp_index in hyp_forms
            )
            op, ref_start, hyp_start = name if is_group else "", ref_index, hyp_index
        ref_end, hyp_end = ref_index + (tag != "insert"), hyp_index + (tag != "delete")
    if op:
        yield op, slice(ref_start, ref_end), slice(hyp_start, hyp_end)
    yield "", slice(ref_count, ref_count), slice(hyp_count, hyp_count)


def _find_form_words(side: AlignedText) -> dict[int, bool]:
    """Return the index of each word of a form, with True if it shares the previous one's source."""
    ranges, form_words = side.word_ranges, {}
    for start, end in side.form_ranges:
        first = bisect_right(ranges, start, key=itemgetter(1))
        for index in range(first, bisect_left(ranges, end, key=itemgetter(0))):
            form_words[index] = index > 0 and ranges[index][0] < ranges[index - 1][1]
    return form_words


def _partition_text(side: AlignedText) -> list[str]:
    """Divide the whole text among the words, each with what follows it."""
    text = side.text
    starts = [0, *[start for start, _ in side.word_ranges[1:]], len(text)]
    for match in _OPENING_PUNCTUATION.finditer(text):
        index = bisect_left(starts, match.end())
        while index < len(starts) - 1 and starts[index] == match.end():
            starts[index] = match.start()
            index += 1
    return [text[start:end] for start, end in pairwise(starts)]


def _get_range(side: AlignedText, indexes: slice) -> Range:
    ranges = side.word_ranges[indexes]
    return (ranges[0][0], ranges[-1][1]) if ranges else (0, 0)


def _do_ranges_overlap(first: Range, second: Range) -> bool:
    return max(first[0], second[0]) < min(first[1], second[1])


def _is_accepted(alignment: Alignment, ref_range: Range, hyp_range: Range) -> bool:
    """Return True if a hit involves a form, and differs in more than case and punctuation."""
    ref, hyp, _ = alignment
    ref_text, hyp_text = ref.text[slice(*ref_range)].lower(), hyp.text[slice(*hyp_range)].lower()
    return (
        ref_text != hyp_text
        and (_is_in_form(ref, *ref_range) or _is_in_form(hyp, *hyp_range))
        and _IGNORED_CHARACTERS.sub("", ref_text) != _IGNORED_CHARACTERS.sub("", hyp_text)
    )


def _is_in_form(side: AlignedText, start: int, end: int) -> bool:
    index = bisect_left(side.form_ranges, (end, 0))
    return index > 0 and side.form_ranges[index - 1][1] > start
