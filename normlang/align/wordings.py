"""Accepts another spoken wording of a figure: năm chục ngàn for năm mươi nghìn.

A system that writes digits is never charged for its wording, so one that writes words must not
be either. Wordings are only looked for next to errors, which keeps encoding fast.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import accumulate
from operator import itemgetter
from typing import NamedTuple

from normlang.align.edit_distance import AlignmentSide, Op, split_sides
from normlang.text.edits import Edit, Span
from normlang.text.encoded import EncodedBatch, EncodedText
from normlang.text.encoder import CharacterEncoder, Encoder
from normlang.text.language import ELSEWHERE, MentionFinder
from normlang.text.phrases import any_of
from normlang.text.readings import FIGURES, Form

_ACCEPTED = Form("")
# How far from a trigger word two wordings may first differ.
_MARGIN_WORDS = 4


class _Range(NamedTuple):
    """A wording with the key of its value, or a run with its symbols as the key."""

    start: int
    end: int
    key: str


class WordingMatcher:
    """Respells a hypothesis where `finder` gives both sides the same key at the same position."""

    def __init__(self, encoder: Encoder, finder: MentionFinder) -> None:
        self._encoder, self._finder = encoder, finder
        self._segmenter = encoder.segmenter if isinstance(encoder, CharacterEncoder) else None
        self._find_in_run = lru_cache(maxsize=16384)(self._parse_run)

    @cached_property
    def _words(self) -> tuple[list[str], list[str]]:
        """The symbols of each trigger word, and of each word of the finder."""
        finder, encode = self._finder, self._encoder.encode_normalized
        all_words = finder.trigger_words | finder.before | finder.after
        return [encode(word) for word in sorted(finder.trigger_words)], [
            encode(word) for word in sorted(all_words)
        ]

    @cached_property
    def _symbol_sets(self) -> tuple[set[str], set[str]]:
        """The symbols that occur in `_words`. The second set also has "", for a gap."""
        triggers, words = self._words
        return set("".join(triggers)), {"", *"".join(words)}

    @cached_property
    def _trigger(self) -> re.Pattern[str]:
        return re.compile(any_of(self._words[0]))

    @cached_property
    def _word(self) -> re.Pattern[str]:
        return re.compile(any_of(self._words[1]))

    @cached_property
    def _run(self) -> re.Pattern[str]:
        """Matches consecutive words of the finder."""
        return re.compile(f"{self._word.pattern}++")

    def select_rows(
        self, refs: EncodedBatch, hyps: EncodedBatch, ops: Sequence[Sequence[Op]]
    ) -> Iterable[int]:
        has_trigger = self._trigger.search
        return [
            row
            for row, (ref, row_ops) in enumerate(zip(refs.symbols, ops, strict=True))
            if row_ops and has_trigger(ref) and self._select_ops(ref, hyps.symbols[row], row_ops)
        ]

    def _select_ops(self, ref: str, hyp: str, ops: Sequence[Op]) -> list[Op]:
        """Return the `ops` that may belong to two wordings, with a trigger near on both sides."""
        triggers, words = self._symbol_sets
        has_trigger, margin = self._trigger.search, _MARGIN_WORDS * self._encoder.word_length
        selected = []
        for op in ops:
            tag, ref_index, hyp_index = op
            old = "" if tag == "insert" else ref[ref_index]
            new = "" if tag == "delete" else hyp[hyp_index]
            if (
                ((old in words and new in words) or old in triggers or new in triggers)
                and has_trigger(ref, ref_index - margin, ref_index + margin)
                and has_trigger(hyp, hyp_index - margin, hyp_index + margin)
            ):
                selected.append(op)
        return selected

    def find_edits(self, ref: EncodedText, hyp: EncodedText, ops: Sequence[Op]) -> list[Edit]:
        selected_ops = self._select_ops(ref.symbols, hyp.symbols, ops)
        ref_runs = self._find_runs(ref, selected_ops, itemgetter(1))
        hyp_runs = self._find_runs(hyp, selected_ops, itemgetter(2)) if ref_runs else []
        if not hyp_runs:
            return []
        ref_side, _ = split_sides(ops)
        ref_wordings: dict[_Range, None] = {}
        hyp_wordings: dict[str, dict[_Range, None]] = {}
        for ref_run in ref_runs:
            for hyp_run in _list_opposite(ref_run, hyp_runs, ref_side):
                if ref_run.key != hyp_run.key:
                    ref_wordings |= dict.fromkeys(self._find_wordings(ref, ref_run))
                    for wording in self._find_wordings(hyp, hyp_run):
                        hyp_wordings.setdefault(wording.key, {})[wording] = None

        candidates = {key: list(wordings) for key, wordings in hyp_wordings.items()}
        edits: list[Edit] = []
        ref_end = hyp_end = 0
        for wording in ref_wordings:
            opposite = _list_opposite(wording, candidates.get(wording.key, []), ref_side)
            match = next((one for one in opposite if one.start >= hyp_end), None)
            if not match or wording.start < ref_end:
                continue
            ref_end, hyp_end = wording.end, match.end
            symbols = ref.symbols[wording.start : wording.end]
            if (
                symbols != hyp.symbols[match.start : match.end]
                and not self._starts_inside_word(ref.symbols, wording.start)
                and not self._starts_inside_word(hyp.symbols, match.start)
            ):
                edits.append(Edit(match.start, match.end, symbols, _ACCEPTED))
        return edits

    def _find_runs(
        self, text: EncodedText, ops: Sequence[Op], get_position: itemgetter[int]
    ) -> list[_Range]:
        """Return the runs that touch one of `ops`, and have a trigger word that was not digits."""
        runs = []
        for run in self._run.finditer(text.symbols):
            start, end = run.span()
            index = bisect_left(ops, start - 1, key=get_position)
            if index == len(ops):
                break
            if get_position(ops[index]) <= end and any(
                not _overlaps_figure(text.spans, *trigger.span())
                for trigger in self._trigger.finditer(text.symbols, start, end)
            ):
                runs.append(_Range(start, end, run[0]))
        return runs

    def _find_wordings(self, text: EncodedText, run: _Range) -> Iterator[_Range]:
        for start, end, key in self._find_in_run(run.key):
            wording = _Range(run.start + start, run.start + end, key)
            if not _overlaps_figure(text.spans, wording.start, wording.end):
                yield wording

    def _starts_inside_word(self, symbols: str, start: int) -> bool:
        """Return True if `start` is inside a word that is no part of a figure: เรียบ|ร้อย."""
        if not self._segmenter:
            return False
        margin = _MARGIN_WORDS * self._encoder.word_length
        word_start = max(0, start - margin)
        for word in self._segmenter.cut(symbols[word_start : start + margin]):
            if word_start < start < word_start + len(word):
                return not self._run.fullmatch(word[: start - word_start])
            word_start += len(word)
        return False

    def _parse_run(self, run: str) -> list[_Range]:
        """Return the wordings of the symbols `run`, with positions in symbols."""
        symbols = self._word.findall(run)
        words = [self._encoder.decode(word) for word in symbols]
        text_starts = accumulate((len(word) + 1 for word in words), initial=0)
        positions = dict(zip(text_starts, accumulate(map(len, symbols), initial=0), strict=True))
        return [
            _Range(positions[mention.start], positions[mention.end + 1], mention.key)
            for mention in self._finder.find(" ".join([*words, ELSEWHERE]))
            if mention.start in positions and mention.end + 1 in positions
        ]


def _list_opposite(
    ref_range: _Range, hyp_ranges: Sequence[_Range], ref_side: AlignmentSide
) -> Sequence[_Range]:
    """Return those of the sorted, disjoint `hyp_ranges` that are aligned with `ref_range`."""
    start = ref_side.map_position(ref_range.start, after_gap=False)
    end = ref_side.map_position(ref_range.end, after_gap=True)
    first_index = bisect_right(hyp_ranges, start, key=itemgetter(1))
    return hyp_ranges[first_index : bisect_left(hyp_ranges, end, key=itemgetter(0))]


def _overlaps_figure(spans: Sequence[Span], start: int, end: int) -> bool:
    index = bisect_right(spans, start, key=itemgetter(1))
    while index < len(spans) and spans[index].start < end:
        if spans[index].form.kind in FIGURES:
            return True
        index += 1
    return False
