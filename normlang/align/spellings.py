"""Accepts another spelling of a name or loanword in an error region: Shopee and sốp pi."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from heapq import nsmallest
from itertools import accumulate
from operator import itemgetter
from typing import NamedTuple

from normlang.align.edit_distance import Op, compute_distance
from normlang.text.edits import Edit, Span
from normlang.text.encoded import EncodedBatch, EncodedText
from normlang.text.encoder import CharacterEncoder, Encoder
from normlang.text.readings import SPELLING, Form
from normlang.text.spellings import Excerpt, SpellingPair, Spellings, TokenProfile
from normlang.text.vocabulary import Memo

# In words: the correct context on each side of a region, which a name may extend into.
_CONTEXT_WORDS = 4
# In words: a longer run of errors is examined in parts, which keeps the time linear.
_MAX_REGION_WORDS = 32
# A name that both sides repeat gives a pair for each two occurrences.
_MAX_CANDIDATES = 128
# In characters: how far an alignment between two scripts may misplace the ends of a word.
_TOLERANCE = 2
_get_ref_index: Callable[[Op], int] = itemgetter(1)
_get_hyp_index: Callable[[Op], int] = itemgetter(2)


class _Window(NamedTuple):
    """One side of an error region with its context."""

    start: int
    symbols: str
    excerpt: Excerpt
    symbol_starts: Sequence[int]
    """The index in `excerpt.text` of each symbol, and then its length."""

    def get_text(self, start: int, end: int) -> str:
        """Return the text of `symbols[start:end]`."""
        return self.excerpt.text[self.symbol_starts[start] : self.symbol_starts[end]].strip()

    def convert_range(self, start: int, end: int) -> tuple[int, int] | None:
        """Return the range of `symbols` for `excerpt.text[start:end]`, or None if it cuts one."""
        symbol_range = bisect_left(self.symbol_starts, start), bisect_left(self.symbol_starts, end)
        return (
            symbol_range if self.get_text(*symbol_range) == self.excerpt.text[start:end] else None
        )


class _Path(NamedTuple):
    error_count: int
    length: int
    pairs: list[SpellingPair]


class SpellingMatcher:
    def __init__(self, encoder: Encoder, spellings: Spellings) -> None:
        self._encoder, self._spellings = encoder, spellings
        self._has_spaces = not isinstance(encoder, CharacterEncoder)
        self._context_length = _CONTEXT_WORDS * encoder.word_length
        self._max_region_length = _MAX_REGION_WORDS * encoder.word_length
        self._profiles = Memo[str, TokenProfile](
            lambda symbol: spellings.profile_token(encoder.decode(symbol))
        )

    def select_rows(
        self, refs: EncodedBatch, hyps: EncodedBatch, ops: Sequence[Sequence[Op]]
    ) -> Iterable[int]:
        return [
            row
            for row, row_ops in enumerate(ops)
            if row_ops and self._filter_ops(refs.symbols[row], hyps.symbols[row], row_ops)
        ]

    def find_edits(self, ref: EncodedText, hyp: EncodedText, ops: Sequence[Op]) -> list[Edit]:
        edits: list[Edit] = []
        region_end = 0
        for op_index in self._filter_ops(ref.symbols, hyp.symbols, ops):
            if op_index < region_end:
                continue
            region_start, region_end = self._find_region(ops, op_index, region_end)
            for edit in self._match_region(ref, hyp, ops, region_start, region_end):
                if not edits or edit.start >= edits[-1].end:
                    edits.append(edit)
        return edits

    def _filter_ops(self, ref: str, hyp: str, ops: Sequence[Op]) -> list[int]:
        """Return in order the indexes of the `ops` that may be part of another spelling."""
        if self._has_spaces:
            return self._filter_token_ops(ref, hyp, ops)
        return self._filter_character_ops(ref, hyp, ops)

    def _filter_token_ops(self, ref: str, hyp: str, ops: Sequence[Op]) -> list[int]:
        """Return the substitutions within one listed word, or of a foreign token in a run."""
        op_indexes, profiles = [], self._profiles
        for op_index, (tag, ref_index, hyp_index) in enumerate(ops):
            if tag == "replace":
                is_ref_foreign, ref_ids = profiles[ref[ref_index]]
                is_hyp_foreign, hyp_ids = profiles[hyp[hyp_index]]
                if not ref_ids.isdisjoint(hyp_ids) or (
                    (is_ref_foreign or is_hyp_foreign) and not _is_isolated(ops, op_index)
                ):
                    op_indexes.append(op_index)
        return op_indexes

    def _filter_character_ops(self, ref: str, hyp: str, ops: Sequence[Op]) -> list[int]:
        """Return the index of the first operation in each term that the other side may respell."""
        op_indexes = []
        for own, other, get_own_index, get_other_index in (
            (ref, hyp, _get_ref_index, _get_hyp_index),
            (hyp, ref, _get_hyp_index, _get_ref_index),
        ):
            for start, end in self._spellings.find_terms(own):
                op_index = bisect_left(ops, start, key=get_own_index)
                term_ops = ops[op_index : bisect_right(ops, end, op_index, key=get_own_index)]
                if not term_ops:
                    continue
                first_op, last_op = term_ops[0], term_ops[-1]
                other_start = start + get_other_index(first_op) - get_own_index(first_op)
                other_end = end + get_other_index(last_op) - get_own_index(last_op)
                counterpart = other[max(0, other_start - _TOLERANCE) : other_end + _TOLERANCE]
                term = own[start:end]
                if term in counterpart:
                    continue
                if self._spellings.may_respell(term, counterpart, len(term_ops)):
                    op_indexes.append(op_index)
        return sorted(op_indexes)

    def _find_region(self, ops: Sequence[Op], op_index: int, min_start: int) -> tuple[int, int]:
        """Return the range of `ops` around `op_index` with no long run of hits inside it."""
        start, end = op_index, op_index + 1
        first_start = max(min_start, op_index - self._max_region_length // 2)
        while start > first_start and self._are_near(ops[start - 1], ops[start]):
            start -= 1
        last_end = min(len(ops), op_index + self._max_region_length)
        while end < last_end and self._are_near(ops[end - 1], ops[end]):
            end += 1
        return start, end

    def _are_near(self, first: Op, second: Op) -> bool:
        return _get_ref_index(second) - _get_ref_index(first) <= self._context_length

    def _match_region(
        self, ref: EncodedText, hyp: EncodedText, ops: Sequence[Op], start: int, end: int
    ) -> Iterator[Edit]:
        region = ops[start:end]
        ref_window = self._build_window(ref, region, _get_ref_index, "insert")
        hyp_window = self._build_window(hyp, region, _get_hyp_index, "delete")
        offset = hyp_window.start
        candidates = set(self._find_candidates(ref_window, hyp_window, hyp.spans))
        for pair in _select_pairs(ref_window.symbols, hyp_window.symbols, candidates):
            ref_symbols = ref_window.symbols[pair.ref_start : pair.ref_end]
            ref_spelling = ref_window.get_text(pair.ref_start, pair.ref_end)
            form = Form(ref_spelling, SPELLING, hyp_window.get_text(pair.hyp_start, pair.hyp_end))
            yield Edit(offset + pair.hyp_start, offset + pair.hyp_end, ref_symbols, form)

    def _find_candidates(
        self, ref: _Window, hyp: _Window, hyp_spans: Sequence[Span]
    ) -> Iterator[SpellingPair]:
        """Yield the equivalent ranges of the symbols of two windows."""
        for pair in self._spellings.find_pairs(ref.excerpt, hyp.excerpt):
            ref_range = ref.convert_range(pair.ref_start, pair.ref_end)
            hyp_range = hyp.convert_range(pair.hyp_start, pair.hyp_end)
            if not ref_range or not hyp_range:
                continue
            # A form such as abc@abc.com has its own spaced readings, and an edit would remove them.
            ref_letters = ref.get_text(*ref_range).replace(" ", "")
            is_respacing = ref_letters == hyp.get_text(*hyp_range).replace(" ", "")
            start, end = hyp.start + hyp_range[0], hyp.start + hyp_range[1]
            if not (is_respacing and _splits_form(hyp_spans, start, end)):
                yield SpellingPair(*ref_range, *hyp_range)

    def _build_window(
        self, text: EncodedText, region: Sequence[Op], get_index: Callable[[Op], int], gap_tag: str
    ) -> _Window:
        """`gap_tag` is the operation that consumes no symbol of `text`."""
        start = max(0, get_index(region[0]) - self._context_length)
        end = get_index(region[-1]) + (region[-1][0] != gap_tag) + self._context_length
        symbols = text.symbols[start:end]
        if self._has_spaces:
            parts = [self._encoder.decode(symbol) + " " for symbol in symbols]
        else:
            parts = list(symbols)
            first_break = bisect_left(text.breaks, start + 1)
            for position in text.breaks[first_break : bisect_left(text.breaks, start + len(parts))]:
                # A break is also the end of a turn, which may cut a word of the local script.
                if text.symbols[position].isascii():
                    parts[position - start - 1] += " "
        symbol_starts = list(accumulate(map(len, parts), initial=0))
        error_indexes = {get_index(op) - start for op in region}
        error_indexes.update(get_index(op) - start - 1 for op in region if op[0] == gap_tag)
        errors = [symbol_starts[index] for index in error_indexes if 0 <= index < len(symbols)]
        return _Window(start, symbols, Excerpt("".join(parts), errors), symbol_starts)


def _splits_form(spans: Sequence[Span], start: int, end: int) -> bool:
    """Return True if the range from `start` to `end` covers only part of one of `spans`."""
    first_index = bisect_right(spans, start, key=itemgetter(1))
    overlapping = spans[first_index : bisect_left(spans, end, key=itemgetter(0))]
    return any(span.start < start or span.end > end for span in overlapping)


def _is_isolated(ops: Sequence[Op], op_index: int) -> bool:
    """Return True if the substitution `ops[op_index]` has a hit or an end on both sides."""
    ref_index = _get_ref_index(ops[op_index])
    if op_index > 0:
        tag, previous_index, _ = ops[op_index - 1]
        if previous_index + (tag != "insert") == ref_index:
            return False
    return op_index + 1 == len(ops) or _get_ref_index(ops[op_index + 1]) > ref_index + 1


def _select_pairs(ref: str, hyp: str, candidates: Iterable[SpellingPair]) -> list[SpellingPair]:
    """Return the sequence of `candidates` that leaves the fewest errors, and then is shortest."""
    start, end = SpellingPair(0, 0, 0, 0), SpellingPair(len(ref), len(ref), len(hyp), len(hyp))

    def compute_gap_cost(first: SpellingPair, second: SpellingPair) -> int:
        ref_gap = ref[first.ref_end : second.ref_start]
        return compute_distance(ref_gap, hyp[first.hyp_end : second.hyp_start])

    def compute_cost_alone(pair: SpellingPair) -> tuple[int, SpellingPair]:
        return compute_gap_cost(start, pair) + compute_gap_cost(pair, end), pair

    paths = {start: _Path(0, 0, [])}
    for pair in [*sorted(nsmallest(_MAX_CANDIDATES, candidates, compute_cost_alone)), end]:
        paths[pair] = min(
            _Path(
                path.error_count + compute_gap_cost(previous, pair),
                path.length + pair.ref_end - pair.ref_start,
                [*path.pairs, pair],
            )
            for previous, path in paths.items()
            if previous.ref_end <= pair.ref_start and previous.hyp_end <= pair.hyp_start
        )
    return paths[end].pairs[:-1]
