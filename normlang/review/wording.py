"""Converts a system's error to words as written, which a corrections file can locate."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import islice
from typing import NamedTuple
from unicodedata import category

from normlang.align.alignment import AlignedText, Alignment
from normlang.align.edit_distance import compute_distance, split_sides
from normlang.corpus.corrections.search import Range, SearchableText, fold_text
from normlang.result import Result
from normlang.review.row_words import ErrorRegion
from normlang.text.word_boundaries import find_grapheme_boundary

_STYLE_SAMPLE_ROWS, _STYLE_SAMPLE_LENGTH = 100, 2000
_CONTEXT_WORD_COUNTS = (1, 2, 4, 16, 128)


class Wording(NamedTuple):
    """A replacement in the written text of one row."""

    span: Range
    """The characters of the reference that change. It is empty for an insertion."""
    replacement: str
    ref: str
    text: str
    """The old and the new words, with enough adjacent words for `ref` to occur once in the row."""


class SharedError(NamedTuple):
    row: int
    regions: Mapping[int, ErrorRegion]
    """The region of each system that has the error, by the system's index."""


class _WordingBuilder:
    def __init__(self, alignment: Alignment) -> None:
        self._ref, self._hyp, ops = alignment
        self._ref_side, _ = split_sides(ops)

    @cached_property
    def _searchable(self) -> SearchableText:
        return SearchableText(self._ref.text)

    def build_wording(self, region: ErrorRegion) -> Wording | None:
        """Return `region` as written, or None if the two sides are written alike."""
        region = self._extend_to_forms(region)
        text = self._ref.text
        start, end = get_character_range(self._ref, region.ref_start, region.ref_end)
        hyp_start, hyp_end = get_character_range(self._hyp, region.hyp_start, region.hyp_end)
        words = replacement = fold_text(self._hyp.text[hyp_start:hyp_end])
        if fold_text(text[start:end]) == words:
            return None
        if start == end and region.ref_start:
            replacement = self._get_separator(hyp_start - 1) + words
        elif start == end:
            replacement = words + self._get_separator(hyp_end)
        outer_start, outer_end = self._find_unique_range(start, end)
        new_text = text[outer_start:start] + replacement + text[end:outer_end]
        return Wording(
            (start, end), replacement, fold_text(text[outer_start:outer_end]), fold_text(new_text)
        )

    def _extend_to_forms(self, region: ErrorRegion) -> ErrorRegion:
        """Return `region` with all words of each written form, such as `25%`, that it touches."""
        ref_start, ref_end, hyp_start, hyp_end = region
        while ref_start and (
            _is_in_form(self._ref, ref_start) or _is_in_form(self._hyp, hyp_start)
        ):
            ref_start -= 1
            hyp_start = self._ref_side.map_position(ref_start, after_gap=False)
        while ref_end < len(self._ref.words) and (
            _is_in_form(self._ref, ref_end) or _is_in_form(self._hyp, hyp_end)
        ):
            ref_end += 1
            hyp_end = self._ref_side.map_position(ref_end, after_gap=True)
        return ErrorRegion(ref_start, ref_end, hyp_start, hyp_end)

    def _get_separator(self, hyp_offset: int) -> str:
        """Return a space, unless the hypothesis joins two words at the character `hyp_offset`."""
        character = self._hyp.text[max(0, hyp_offset) : hyp_offset + 1]
        return "" if character and category(character)[0] in "LMN" else " "

    def _find_unique_range(self, start: int, end: int) -> Range:
        """Return a short range of whole words around `start` to `end` whose text occurs once.

        In a passage that is repeated beyond the longest context, it is `start` to `end`.
        """
        text, ranges = self._ref.text, self._ref.word_ranges
        first = bisect_left(ranges, start, key=lambda word_range: word_range[0])
        last = bisect_right(ranges, end, key=lambda word_range: word_range[1]) - 1
        outer_start, outer_end = start, end
        for word_count in _CONTEXT_WORD_COUNTS:
            if self._is_unique(outer_start, outer_end):
                return outer_start, outer_end
            outer_start = min(start, ranges[first - word_count][0]) if word_count <= first else 0
            if self._is_unique(outer_start, outer_end):
                return outer_start, outer_end
            outer_end = len(text)
            if last + word_count < len(ranges):
                outer_end = find_grapheme_boundary(text, max(end, ranges[last + word_count][1]), 1)
        return (outer_start, outer_end) if self._is_unique(outer_start, outer_end) else (start, end)

    def _is_unique(self, start: int, end: int) -> bool:
        text = self._ref.text
        if (start, end) == (0, len(text)):
            return True
        words = text[start:end].strip()
        if start and words and category(words[0]) == "Lm":
            return False  # A repetition mark has no reading without the word before it.
        matches = list(islice(self._searchable.find_words(words), 2))
        return len(matches) == 1 and start <= matches[0][0] < end


def _is_in_form(side: AlignedText, index: int) -> bool:
    """Return True if the words before and at `index` come from the same characters."""
    ranges = side.word_ranges
    return 0 < index < len(ranges) and ranges[index][0] < ranges[index - 1][1]


def get_character_range(side: AlignedText, start: int, end: int) -> Range:
    """Return the range of the words `start` to `end`. An empty one follows the previous word."""
    ranges = side.word_ranges
    if not ranges:
        return len(side.text), len(side.text)
    if start == end == 0:
        return ranges[0][0], ranges[0][0]
    end_offset = find_grapheme_boundary(side.text, ranges[end - 1][1], 1)
    return (ranges[start][0] if start < end else end_offset), end_offset


def build_wordings(
    results: Sequence[Result], errors: Sequence[SharedError]
) -> list[Wording | None]:
    """Return the wording of each of `errors`. Only their rows are aligned with source maps.

    The words are those of the system whose spacing, case and digits are most like the reference's.
    """
    if not errors:
        return []
    style_keys = [(_measure_written_distance(result), result.name) for result in results]
    indices_by_system: dict[int, dict[int, list[int]]] = {}
    for index, (row, regions) in enumerate(errors):
        system = min(regions, key=style_keys.__getitem__)
        indices_by_system.setdefault(system, {}).setdefault(row, []).append(index)
    wordings: list[Wording | None] = [None] * len(errors)
    for system, indices_by_row in indices_by_system.items():
        alignments = results[system].alignments.iter_rows(indices_by_row)
        for indices, alignment in zip(indices_by_row.values(), alignments, strict=True):
            builder = _WordingBuilder(alignment)
            for index in indices:
                wordings[index] = builder.build_wording(errors[index].regions[system])
    return wordings


def _measure_written_distance(result: Result) -> int:
    """Return the character errors without normalization, in a sample of the rows."""
    row_count = len(result.reference)
    return sum(
        compute_distance(
            result.reference[row].text[:_STYLE_SAMPLE_LENGTH],
            result.hypothesis[row].text[:_STYLE_SAMPLE_LENGTH],
        )
        for row in range(0, row_count, row_count // _STYLE_SAMPLE_ROWS + 1)
    )
