"""Maps each element of a rewritten text to its range in the text as written."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, Self

from rapidfuzz.distance import Postfix, Prefix

from normlang.text.edits import Edit


class SourceMap(NamedTuple):
    """Element `index` came from the characters `starts[index]` to `ends[index]`.

    >>> source = SourceMap.for_length(4).apply_edits("số 5", [Edit(3, 4, "năm")])
    >>> source.get_range(0, 2), source.get_range(4, 5)
    ((0, 2), (3, 4))
    """

    starts: list[int]
    ends: list[int]

    @classmethod
    def for_length(cls, length: int, offset: int = 0) -> Self:
        """Return the map of an unchanged text that begins at character `offset`."""
        positions = list(range(offset, offset + length + 1))
        return cls(positions[:-1], positions[1:])

    @classmethod
    def concatenate(cls, parts: Iterable[SourceMap]) -> Self:
        result = cls([], [])
        for starts, ends in parts:
            result.starts.extend(starts)
            result.ends.extend(ends)
        return result

    def get_range(self, start: int, end: int) -> tuple[int, int]:
        """Return the source of the elements `start` to `end`. It is empty if they are."""
        if start >= len(self.starts):
            position = self.ends[-1] if self.ends else 0
            return position, position
        position = self.starts[start]
        if start >= end:
            return position, position
        return position, max(position, self.ends[min(end, len(self.ends)) - 1])

    def get_slice(self, start: int, end: int) -> SourceMap:
        return SourceMap(self.starts[start:end], self.ends[start:end])

    def shift(self, offset: int) -> SourceMap:
        starts, ends = self
        return SourceMap([start + offset for start in starts], [end + offset for end in ends])

    def rebase(self, start: int, end: int, new_start: int = 0) -> SourceMap:
        """Return the map into the characters `start` to `end`, once moved to `new_start`."""
        source = self
        if self.starts and (min(self.starts) < start or max(self.ends) > end):
            source = SourceMap(*([min(max(i, start), end) for i in side] for side in self))
        return source.shift(new_start - start)

    def group(self, ranges: Sequence[tuple[int, int]]) -> SourceMap:
        """Return the map that has one element for each of the non-empty `ranges`."""
        starts, ends = self
        return SourceMap(
            [starts[start] for start, _ in ranges], [ends[end - 1] for _, end in ranges]
        )

    def apply_edits(self, text: str, edits: Iterable[Edit]) -> SourceMap:
        """Return the map of the result of applying `edits` to `text`, which this map describes."""
        starts: list[int] = []
        ends: list[int] = []
        position = 0
        for edit in edits:
            start, end, length = _get_changed_range(text, edit)
            if length == end - start and not edit.form:
                continue
            source_start, source_end = self.get_range(start, end)
            starts += self.starts[position:start]
            starts += [source_start] * length
            ends += self.ends[position:start]
            ends += [source_end] * length
            position = end
        return SourceMap(starts + self.starts[position:], ends + self.ends[position:])


def _get_changed_range(text: str, edit: Edit) -> tuple[int, int, int]:
    """Return the range of `text` that `edit` changes, and the length of its replacement.

    A written form is indivisible. Any other edit is narrowed to what differs, since composing
    one accent may replace a whole sentence of a script without spaces.
    """
    start, end, replacement, form = edit
    if form or min(end - start, len(replacement)) < 2:
        return start, end, len(replacement)
    original = text[start:end]
    limit = min(len(original), len(replacement)) - 1
    prefix = min(Prefix.similarity(original, replacement), limit)
    suffix = min(Postfix.similarity(original, replacement), limit - prefix)
    return start + prefix, end - suffix, len(replacement) - prefix - suffix
