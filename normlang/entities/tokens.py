"""Presents aligned rows as tokens: syllables or words between spaces, or segmented words."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple, Protocol

from normlang.align.aligner import Aligner
from normlang.align.alignment import AlignmentBatch, WordBatch
from normlang.align.edit_distance import Op, compute_ops
from normlang.entities.model import Range
from normlang.text.edits import Span
from normlang.text.encoded import EncodedText
from normlang.text.encoder import CharacterEncoder
from normlang.text.phrases import build_searcher
from normlang.text.readings import FIGURES

_SIGNS = frozenset([*"<>≤≥≠±√↑↓", "<=", ">="])


class TokenBatch(NamedTuple):
    """One side of many rows."""

    codes: Sequence[str]
    """One vocabulary code for each token of each row."""
    symbols: Sequence[str]
    spans: dict[int, list[Span]]
    """By row: the written forms that have a kind, as ranges of tokens."""
    words: Sequence[Sequence[str]] | None = None
    """The symbols of each token of each row. None if each symbol is a token."""

    def keep_rows(self, is_kept: Sequence[object]) -> TokenBatch:
        """Return the batch with no tokens in the rows for which `is_kept` is false."""
        codes, symbols = (
            [text if flag else "" for text, flag in zip(texts, is_kept, strict=True)]
            for texts in (self.codes, self.symbols)
        )
        spans = {row: row_spans for row, row_spans in self.spans.items() if is_kept[row]}
        return TokenBatch(codes, symbols, spans, self.words)

    def list_offsets(self, row: int) -> Sequence[int]:
        """Return the index of the first symbol of each token, and then the number of symbols."""
        if self.words is None:
            return range(len(self.symbols[row]) + 1)
        return list(accumulate(map(len, self.words[row]), initial=0))


def convert_to_tokens(offsets: Sequence[int], start: int, end: int) -> Range:
    """Return the tokens that contain the symbols from `start` to `end`.

    >>> convert_to_tokens([0, 3, 5, 9], 4, 6)
    (1, 3)
    """
    return bisect_right(offsets, start) - 1, bisect_left(offsets, end)


class TokenSource(Protocol):
    def get_reference(self, ref: WordBatch) -> TokenBatch: ...

    def get_hypothesis(self, batch: AlignmentBatch) -> tuple[TokenBatch, Sequence[Sequence[Op]]]:
        """Return the tokens of the hypothesis, and the operations between the tokens."""


def create_token_source(aligner: Aligner, keywords: Iterable[str]) -> TokenSource:
    """`keywords` are the trigger words and the names, of which every entity contains one."""
    if isinstance(aligner.encoder, CharacterEncoder):
        return _SegmentedTokens(aligner.encoder, build_searcher(keywords))
    return _SpacedTokens()


def _collect_spans(side: WordBatch) -> dict[int, list[Span]]:
    """Return the spans that have a kind. That of a figure includes a sign such as < before it."""
    spans_by_row: dict[int, list[Span]] = {}
    for row, text in side.encoded.annotated.items():
        if not text.spans:
            continue
        spans, sign = [], None
        for span in text.spans:
            kind = span.form.kind
            if sign and sign.end == span.start and kind in FIGURES:
                spans.append(span._replace(start=sign.start))
            elif kind and span.start < span.end:
                spans.append(span)
            sign = span if not kind and span.form.written in _SIGNS else None
        if spans:
            spans_by_row[row] = spans
    return spans_by_row


class _SpacedTokens:
    """Each symbol is a token, even where WER counts compounds."""

    def get_reference(self, ref: WordBatch) -> TokenBatch:
        return TokenBatch(ref.encoded.symbols, ref.encoded.symbols, _collect_spans(ref))

    def get_hypothesis(self, batch: AlignmentBatch) -> tuple[TokenBatch, Sequence[Sequence[Op]]]:
        return self.get_reference(batch.hyp), batch.symbol_ops


class _SegmentedTokens:
    """Each symbol is a character, and each word is a token.

    The hypothesis has the word boundaries of the reference, which could cut ห้า out of ห้าง or
    hide it in another word. Errors near a keyword are therefore segmented again.
    """

    def __init__(self, encoder: CharacterEncoder, find_keywords: Callable[[str], Iterable[object]]):
        self._encoder, self._find_keywords = encoder, find_keywords

    def get_reference(self, ref: WordBatch) -> TokenBatch:
        return self._build_batch(ref, ref.codes, ref.words)

    def get_hypothesis(self, batch: AlignmentBatch) -> tuple[TokenBatch, Sequence[Sequence[Op]]]:
        hyp = batch.hyp
        codes, words, ops = list(hyp.codes), list(hyp.words), list(batch.word_ops)
        for row, row_ops in enumerate(batch.word_ops):
            if row_ops and any(self._find_keywords(hyp.encoded.symbols[row])):
                new_words = self._segment_errors(words[row], row_ops, hyp.encoded.get_spans(row))
                if new_words != words[row]:
                    words[row], codes[row] = new_words, batch.vocabulary.encode(new_words)
                    ops[row] = compute_ops(batch.ref.codes[row], codes[row], len(row_ops))
        return self._build_batch(hyp, codes, words), ops

    def _build_batch(
        self, side: WordBatch, codes: Sequence[str], words: Sequence[Sequence[str]]
    ) -> TokenBatch:
        tokens = TokenBatch(codes, side.encoded.symbols, {}, words)
        for row, spans in _collect_spans(side).items():
            offsets = tokens.list_offsets(row)
            tokens.spans[row] = [
                Span(*convert_to_tokens(offsets, start, min(end, offsets[-1])), form)
                for start, end, form in spans
            ]
        return tokens

    def _segment_errors(
        self, words: Sequence[str], ops: Sequence[Op], spans: Sequence[Span]
    ) -> list[str]:
        """Return `words`, with new boundaries in each run of errors that is near a keyword."""
        new_words: list[str] = []
        offsets: Sequence[int] = ()
        form_edges = sorted({edge for span in spans for edge in span[:2]})
        next_index = 0
        for start, end in _list_error_runs(ops):
            first, last = max(0, start - 1), min(len(words), end + 1)
            if any(self._find_keywords("".join(words[first:last]))):
                offsets = offsets or list(accumulate(map(len, words), initial=0))
                edges = form_edges[
                    bisect_right(form_edges, offsets[first]) : bisect_left(
                        form_edges, offsets[last]
                    )
                ]
                breaks = [edge - offsets[first] for edge in edges]
                new_words += words[next_index:first]
                new_words += self._segment_run(
                    words[first:last], start - first, end - first, breaks
                )
                next_index = last
        return [*new_words, *words[next_index:]]

    def _segment_run(
        self, words: Sequence[str], start: int, end: int, breaks: list[int]
    ) -> list[str]:
        """Return `words`, with the segmenter's words wherever those overlap `words[start:end]`."""
        text = "".join(words)
        old_edges = list(accumulate(map(len, words), initial=0))
        # Latin words have no dictionary, so their boundaries stay.
        breaks += [edge for edge in old_edges[1:-1] if text[edge - 1 : edge + 1].isascii()]
        segmented = self._encoder.segment(EncodedText(text, (), sorted(set(breaks))))
        new_edges = list(accumulate(map(len, segmented), initial=0))
        first, last = convert_to_tokens(new_edges, old_edges[start], old_edges[end])
        edges = [
            *old_edges[: bisect_left(old_edges, new_edges[first])],
            *new_edges[first : last + 1],
            *old_edges[bisect_right(old_edges, new_edges[last]) :],
        ]
        return [text[word_start:word_end] for word_start, word_end in pairwise(edges)]


def _list_error_runs(ops: Sequence[Op]) -> list[Range]:
    """Return the hypothesis ranges with errors. At least two correct words separate any two."""
    runs: list[Range] = []
    for tag, _, index in ops:
        start = runs.pop()[0] if runs and index < runs[-1][1] + 2 else index
        runs.append((start, index if tag == "delete" else index + 1))
    return runs
