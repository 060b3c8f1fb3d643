"""Gives the hypothesis the reference's words wherever both are readings of one written form."""

import math
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from operator import itemgetter

from normlang.align.edit_distance import Op, compute_distance
from normlang.align.lattice import build_lattice
from normlang.align.lower_bounds import LowerBounds
from normlang.align.search import Bounds, find_cheapest_path, find_value_conflicts, get_path_edits
from normlang.align.separators import restrict_joined_figures
from normlang.align.windows import MARGIN, find_windows
from normlang.text.edits import Edit, Span, apply
from normlang.text.encoded import EncodedBatch, EncodedText
from normlang.text.encoder import Encoder
from normlang.text.readings import CHOICE, FIGURES, Alt, Readings, Value

# In words. The beam is narrower in a large window, such as a long list of wrong numbers.
BEAM, NARROW_BEAM, LARGE_WINDOW = 24, 6, 120
_CACHE_SIZE = 8192


class ReadingMatcher:
    """With `choices_only`, it matches only the alternations that a transcriber wrote."""

    def __init__(self, encoder: Encoder, choices_only: bool = False) -> None:
        self._encoder, self._choices_only = encoder, choices_only
        # Systems tend to write the same words around a form.
        self._search_cached: Callable[..., list[Edit]] = lru_cache(maxsize=_CACHE_SIZE)(
            self._search_window
        )
        self._bounds = LowerBounds(encoder.reading_symbols)

    def select_rows(
        self, refs: EncodedBatch, hyps: EncodedBatch, ops: Sequence[Sequence[Op]]
    ) -> Iterable[int]:
        return [
            row
            for row in refs.annotated.keys() | hyps.annotated.keys()
            if self._needs_search(refs.get_spans(row), hyps.get_spans(row), ops[row])
        ]

    def _needs_search(
        self, ref_spans: Sequence[Span], hyp_spans: Sequence[Span], ops: Sequence[Op]
    ) -> bool:
        margin = MARGIN * self._encoder.word_length
        return (
            _is_near_error(ref_spans, ops, 1, margin)
            or _is_near_error(hyp_spans, ops, 2, margin)
            or _have_different_figures(ref_spans, hyp_spans)
        )

    def find_edits(self, ref: EncodedText, hyp: EncodedText, ops: Sequence[Op]) -> list[Edit]:
        if self._choices_only:
            ref, hyp = (
                EncodedText(text.symbols, [s for s in text.spans if s.form.kind == CHOICE])
                for text in (ref, hyp)
            )
        edits = []
        for window in find_windows(ref, hyp, ops, self._encoder.word_length):
            offset = window.hyp_start
            for edit in self._search_cached(window.ref, window.hyp, window.error_count):
                edits.append(Edit(offset + edit.start, offset + edit.end, edit.text))
        return edits

    def _search_window(self, ref: EncodedText, hyp: EncodedText, error_count: int) -> list[Edit]:
        """Return the edits to the window `hyp` that lower `error_count` or expose a conflict."""
        error_limit: float = error_count
        if _have_different_figures(ref.spans, hyp.spans):
            ref, hyp = restrict_joined_figures(ref, hyp)
            error_limit = math.inf
        if not error_limit or not self._has_alternative(ref, hyp):
            return []
        ref_lower_bounds = self._bounds.compute_bounds(ref, hyp)
        hyp_lower_bounds = self._bounds.compute_bounds(hyp, ref)
        if max(ref_lower_bounds[0], hyp_lower_bounds[0]) >= error_limit:
            return []
        reading_symbols, word_length = self._encoder.reading_symbols, self._encoder.word_length
        is_small = len(ref.symbols) + len(hyp.symbols) < LARGE_WINDOW * word_length
        beam = (BEAM if is_small else NARROW_BEAM) * word_length
        path = find_cheapest_path(
            build_lattice(ref, reading_symbols),
            build_lattice(hyp, reading_symbols),
            reading_symbols,
            Bounds(beam, is_small, error_limit, ref_lower_bounds, hyp_lower_bounds),
        )
        if not path:
            return []
        edits, conflicts = (
            get_path_edits(path, ref.symbols, hyp.symbols),
            find_value_conflicts(path),
        )
        for start, end, form in (span for span in hyp.spans if span in conflicts):
            # Two different values must not result in the same words.
            first = bisect_left(edits, start + 1, key=itemgetter(1))
            last = bisect_left(edits, end, key=itemgetter(0))
            as_written = Edit(start, end, reading_symbols["".join(form.written.split())])
            edits[first:last] = [] if first < last else [as_written]
        if conflicts or compute_distance(ref.symbols, apply(hyp.symbols, edits)) < error_count:
            return edits
        return []

    def _has_alternative(self, ref: EncodedText, hyp: EncodedText) -> bool:
        """Return False if the search could take only default paths.

        Against a hypothesis without forms, an alternative reading must occur in it literally.
        """
        return bool(hyp.spans) or any(
            self._check_occurrence(span.form.readings, hyp.symbols) for span in ref.spans
        )

    def _check_occurrence(self, readings: Readings, hyp: str, is_default: bool = True) -> bool:
        """Return True if `hyp` has the words of an option other than the default one."""
        if isinstance(readings, str):
            return not is_default and self._encoder.reading_symbols[readings] in hyp
        if isinstance(readings, Value):
            return self._check_occurrence(readings.words, hyp, is_default)
        if isinstance(readings, Alt):
            first, *others = readings.options
            return self._check_occurrence(first, hyp, is_default) or any(
                self._check_occurrence(option, hyp, False) for option in others
            )
        occurrences = (self._check_occurrence(part, hyp, is_default) for part in readings.parts)
        return any(occurrences) if is_default else all(occurrences)


def _is_near_error(spans: Sequence[Span], ops: Sequence[Op], side: int, margin: int) -> bool:
    """`side` is the index in an operation of the position in the text that has `spans`."""
    for start, end, _ in spans:
        index = bisect_left(ops, start - margin - 1, key=itemgetter(side))
        if index < len(ops) and ops[index][side] <= end + margin:  # type: ignore[operator]
            return True
    return False


def _have_different_figures(ref_spans: Sequence[Span], hyp_spans: Sequence[Span]) -> bool:
    """Return True if each side writes a figure that the other does not. Their words may agree."""
    if not ref_spans or not hyp_spans:
        return False
    ref_digits = [form.digits for _, _, form in ref_spans if form.kind in FIGURES]
    hyp_digits = [form.digits for _, _, form in hyp_spans if form.kind in FIGURES]
    if not ref_digits or not hyp_digits or ref_digits == hyp_digits:
        return False
    ref_counts, hyp_counts = Counter(ref_digits), Counter(hyp_digits)
    return bool(ref_counts - hyp_counts and hyp_counts - ref_counts)
