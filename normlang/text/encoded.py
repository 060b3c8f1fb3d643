"""Normalized text as a string of symbols, the elements that alignment compares.

A symbol is the code of a token in a script with spaces, and a character in a script without.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from operator import itemgetter
from typing import NamedTuple

from normlang.text.edits import Edit, OffsetMap, Span, apply
from normlang.text.readings import SPELLING, Form
from normlang.text.source_map import SourceMap


class EncodedText(NamedTuple):
    symbols: str
    spans: Sequence[Span] = ()
    """The written forms."""
    breaks: Sequence[int] = ()
    """The positions that no word may cross: spaces between characters, and ends of turns."""
    source: SourceMap | None = None
    """The source of each symbol, if it was requested."""
    respellings: Sequence[Span] = ()
    """The ranges of a hypothesis that were accepted as another spelling of the reference."""

    def split(
        self, boundaries: Sequence[int], get_part_index: Callable[[Form], int] | None = None
    ) -> list[EncodedText]:
        """Return the parts between `boundaries`, which start at 0 and end at the length.

        A span goes to the part in which it starts, and may extend past its end. For an empty
        span on a boundary, `get_part_index` chooses among the adjacent parts.
        """
        part_count = len(boundaries) - 1
        spans: dict[int, list[Span]] = {}
        respellings: dict[int, list[Span]] = {}
        for all_spans, by_part in ((self.spans, spans), (self.respellings, respellings)):
            for start, end, form in all_spans:
                index = min(bisect_right(boundaries, start), part_count) - 1
                if start == end and get_part_index:
                    first_index = max(0, bisect_left(boundaries, start) - 1)
                    index = max(first_index, min(index, get_part_index(form)))
                offset = boundaries[index]
                by_part.setdefault(index, []).append(Span(start - offset, end - offset, form))
        parts = []
        for index, (start, end) in enumerate(pairwise(boundaries)):
            breaks = self.breaks[bisect_right(self.breaks, start) : bisect_left(self.breaks, end)]
            parts.append(
                EncodedText(
                    self.symbols[start:end],
                    spans.get(index, ()),
                    [position - start for position in breaks],
                    self.source and self.source.get_slice(start, end),
                    respellings.get(index, ()),
                )
            )
        return parts

    def clip_spans(self) -> EncodedText:
        """Return the text with no span extending into the next one, or past the end."""
        if not self.spans:
            return self
        limits = [*(span.start for span in self.spans[1:]), len(self.symbols)]
        spans = [
            Span(start, min(end, limit), form)
            for (start, end, form), limit in zip(self.spans, limits, strict=True)
        ]
        return self._replace(spans=spans)

    def apply_edits(self, edits: Sequence[Edit]) -> EncodedText:
        """Return the edited text. The form of an edit is recorded as a respelling."""
        offsets = OffsetMap(edits)
        spans, respellings = (
            [Span(offsets.map_start(start), offsets.map_end(end), form) for start, end, form in old]
            for old in (_drop_respelled_spans(self.spans, edits), self.respellings)
        )
        for edit, (start, end) in zip(edits, offsets.new_ranges, strict=True):
            if edit.form:
                respellings.append(Span(start, end, edit.form))
        return EncodedText(
            apply(self.symbols, edits),
            spans,
            sorted({offsets.map_end(position) for position in self.breaks}),
            self.source and self.source.apply_edits(self.symbols, edits),
            sorted(respellings, key=itemgetter(0)),
        )


def _drop_respelled_spans(spans: Sequence[Span], edits: Sequence[Edit]) -> Sequence[Span]:
    """Return `spans` without those that overlap an accepted spelling, which replaces them."""
    respelled = [edit for edit in edits if edit.form and edit.form.kind == SPELLING]
    if not respelled:
        return spans
    kept = []
    for span in spans:
        index = bisect_right(respelled, span.start, key=itemgetter(1))
        if index == len(respelled) or respelled[index].start >= span.end:
            kept.append(span)
    return kept


def _shift_spans(spans: Iterable[Span], offset: int) -> list[Span]:
    return [Span(start + offset, end + offset, form) for start, end, form in spans]


def concatenate_texts(parts: Sequence[EncodedText]) -> EncodedText:
    """Return `parts` as one text, with a break after each part."""
    spans: list[Span] = []
    respellings: list[Span] = []
    breaks: list[int] = []
    offset = 0
    for part in parts:
        if part.spans:
            spans += _shift_spans(part.spans, offset)
        if part.respellings:
            respellings += _shift_spans(part.respellings, offset)
        breaks += [offset + position for position in part.breaks]
        offset += len(part.symbols)
        breaks.append(offset)
    source = SourceMap.concatenate(part.source for part in parts if part.source)
    return EncodedText(
        "".join([part.symbols for part in parts]), spans, breaks, source, respellings
    )


class EncodedBatch(NamedTuple):
    """Many encoded texts. Most are only a string of symbols, so the others are stored by row."""

    texts: Sequence[str]
    """Each row as written."""
    symbols: list[str]
    annotated: dict[int, EncodedText]
    raw_tokens: Sequence[Sequence[str]]
    """The tokens of each row as written, or their codes."""

    def get_row(self, row: int) -> EncodedText:
        return self.annotated.get(row) or EncodedText(self.symbols[row])

    def get_spans(self, row: int) -> Sequence[Span]:
        return self.annotated[row].spans if row in self.annotated else ()

    def set_row(self, row: int, text: EncodedText) -> None:
        self.symbols[row] = text.symbols
        if any(text[1:]) or row in self.annotated:
            self.annotated[row] = text
