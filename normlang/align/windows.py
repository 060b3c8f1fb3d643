"""Search windows: the ranges of an alignment in which written forms and errors are close."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from operator import itemgetter
from typing import NamedTuple

from normlang.align.edit_distance import Op, split_sides
from normlang.text.edits import Span
from normlang.text.encoded import EncodedText

# In words: the gap that separates two windows, and how far beyond its own length a form can
# account for errors. The second keeps a long run of errors from becoming one window.
MARGIN = 2
MAX_ERROR_DISTANCE = 16


class Window(NamedTuple):
    ref: EncodedText
    hyp: EncodedText
    hyp_start: int
    """The position of `hyp` in the whole hypothesis."""
    error_count: int


class _Form(NamedTuple):
    start: int
    end: int
    """The range of alignment columns."""
    is_ref: bool
    span: Span


class _Columns:
    """An alignment as one sequence of columns, which gives both texts common coordinates."""

    def __init__(self, ref: EncodedText, hyp: EncodedText, ops: Sequence[Op]) -> None:
        self._ref, self._hyp, self._ops = ref, hyp, ops
        self._ref_side, self._hyp_side = split_sides(ops)
        inserted = self._hyp_side.unpaired
        self.errors = [
            ref_index + bisect_left(inserted, hyp_index) for _, ref_index, hyp_index in ops
        ]

    def get_positions(self, column: int) -> tuple[int, int]:
        """Return the position of `column` in the reference and in the hypothesis."""
        column = max(0, column)
        if (index := bisect_left(self.errors, column)) < len(self._ops):
            _, ref_index, hyp_index = self._ops[index]
            distance = self.errors[index] - column
            return ref_index - distance, hyp_index - distance
        return (
            min(column - len(self._ref_side.gaps), len(self._ref.symbols)),
            min(column - len(self._hyp_side.gaps), len(self._hyp.symbols)),
        )

    def find_forms(self, margin: int) -> list[_Form]:
        """Return the forms that are near an error or opposite a different form, in order."""
        ref_forms, hyp_forms = (
            [
                _Form(side.get_column(s.start, False), side.get_column(s.end, True), is_ref, s)
                for s in text.spans
            ]
            for is_ref, side, text in (
                (True, self._ref_side, self._ref),
                (False, self._hyp_side, self._hyp),
            )
        )
        selected = []
        for forms, other_forms in ((ref_forms, hyp_forms), (hyp_forms, ref_forms)):
            for form in forms:
                index = bisect_left(self.errors, form.start - margin - 1)
                is_near_error = index < len(self.errors) and self.errors[index] <= form.end + margin
                if is_near_error or _faces_different_form(form, other_forms):
                    selected.append(form)
        return sorted(selected, key=itemgetter(0))


def _faces_different_form(form: _Form, other_forms: Sequence[_Form]) -> bool:
    index = bisect_left(other_forms, form.start + 1, key=itemgetter(1))
    if index == len(other_forms) or (other := other_forms[index]).start >= form.end:
        return False
    return other[:2] != form[:2] or other.span.form.digits != form.span.form.digits


def find_windows(
    ref: EncodedText, hyp: EncodedText, ops: Sequence[Op], word_length: int
) -> Iterator[Window]:
    """Yield disjoint windows, each with at least one form."""
    margin = MARGIN * word_length
    columns = _Columns(ref, hyp, ops)
    errors = columns.errors
    groups: list[tuple[int, int, list[_Form]]] = []
    for form in columns.find_forms(margin):
        # Extend the form over the chain of errors on either side.
        limit = 2 * (form.end - form.start) + MAX_ERROR_DISTANCE * word_length
        start, end = form.start, form.end
        index = bisect_left(errors, start)
        while index and max(start - margin - 1, form.start - limit) <= errors[index - 1]:
            index -= 1
            start = errors[index]
        index = bisect_left(errors, end)
        while index < len(errors) and errors[index] <= min(end + margin, form.end + limit):
            end = errors[index] + 1
            index += 1
        forms = [form]
        while groups and start <= groups[-1][1] + margin:
            previous_start, previous_end, previous_forms = groups.pop()
            previous_forms += forms
            start, end, forms = min(start, previous_start), max(end, previous_end), previous_forms
        groups.append((start, end, forms))
    for start, end, forms in groups:
        start, end = start - margin // 2, end + margin // 2
        ref_start, hyp_start = columns.get_positions(start)
        ref_end, hyp_end = columns.get_positions(end)
        yield Window(
            _extract_range(ref, ref_start, ref_end, [form.span for form in forms if form.is_ref]),
            _extract_range(
                hyp, hyp_start, hyp_end, [form.span for form in forms if not form.is_ref]
            ),
            hyp_start,
            bisect_left(errors, end) - bisect_left(errors, start),
        )


def _extract_range(text: EncodedText, start: int, end: int, spans: Sequence[Span]) -> EncodedText:
    """Return a hashable slice of `text` that has only `spans`."""
    shifted = [Span(span.start - start, span.end - start, span.form) for span in spans]
    return EncodedText(text.symbols[start:end], tuple(shifted))
