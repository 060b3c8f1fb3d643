"""Finds phrases that the hypothesis replaces with their opposite, or with another relative date."""

from collections.abc import Iterator, Sequence
from itertools import product, takewhile
from typing import NamedTuple

from normlang.align.edit_distance import Op
from normlang.entities.model import Finding, Range, overlaps
from normlang.entities.regions import RowSide
from normlang.text.language import Contrast, Tokenizer
from normlang.text.phrases import build_searcher
from normlang.text.vocabulary import Memo, Vocabulary

_MAX_PHRASE_TOKENS = 4
# In tokens. In a longer error region, two opposites are likely to meet by chance.
_MAX_REGION_LENGTH = 5

type _Meaning = tuple[int, int]
"""The index of a contrast, and that of one of its meanings."""


class _Occurrence(NamedTuple):
    range: Range
    meanings: Sequence[_Meaning]


class ContrastFinder:
    """With a `segmenter`, a phrase may also be one part of a compound token: ยอดขาย."""

    def __init__(
        self, contrasts: Sequence[Contrast], vocabulary: Vocabulary, segmenter: Tokenizer | None
    ) -> None:
        self._contrasts, self._vocabulary, self._segmenter = contrasts, vocabulary, segmenter
        self._separator = "" if segmenter else " "
        self._meanings: dict[str, list[_Meaning]] = {}
        self._masks_by_word: dict[str, int] = {}
        for contrast_index, contrast in enumerate(contrasts):
            for meaning_index, phrases in enumerate(contrast.meanings):
                for phrase in phrases:
                    self._meanings.setdefault(phrase, []).append((contrast_index, meaning_index))
                    for word in phrase.split():
                        mask = self._masks_by_word.get(word, 0)
                        self._masks_by_word[word] = mask | 1 << contrast_index
        self._all_words = " ".join(self._masks_by_word)
        self._search = build_searcher(self._masks_by_word if segmenter else ())
        self._masks = Memo(self._compute_mask)

    def select_rows(
        self, refs: Sequence[str], hyps: Sequence[str], batch_ops: Sequence[Sequence[Op]]
    ) -> set[int]:
        """Return the rows in which both texts have a word of the same contrast at an error."""
        masks, rows = self._masks, set()
        for row, ops in enumerate(batch_ops):
            ref, hyp, ref_mask, hyp_mask = refs[row], hyps[row], 0, 0
            for tag, ref_index, hyp_index in ops:
                if tag == "replace":
                    ref_mask |= masks[ref[ref_index]]
                    hyp_mask |= masks[hyp[hyp_index]]
                elif tag == "delete" and (mask := masks[ref[ref_index]]):
                    ref_mask |= mask
                    hyp_mask |= self._get_gap_mask(hyp, hyp_index)
                elif tag == "insert" and (mask := masks[hyp[hyp_index]]):
                    hyp_mask |= mask
                    ref_mask |= self._get_gap_mask(ref, ref_index)
            if ref_mask & hyp_mask:
                rows.add(row)
        return rows

    def find_errors(self, ref: RowSide, hyp: RowSide) -> Iterator[Finding]:
        """Yield a finding for each region in which one meaning replaces another of its contrast."""
        for ref_start, ref_end, hyp_start, hyp_end in ref.errors.regions:
            if max(ref_end - ref_start, hyp_end - hyp_start) > _MAX_REGION_LENGTH:
                continue
            if ref_phrases := self._find_phrases(ref.codes, ref_start, ref_end):
                hyp_phrases = self._find_phrases(hyp.codes, hyp_start, hyp_end)
                finding = self._compare_phrases(ref_phrases, hyp_phrases)
                # Next to a gap, a phrase counts only as a part of the other phrase.
                if finding and (
                    (ref_start < ref_end and hyp_start < hyp_end)
                    or overlaps(ref.errors.map_range(*finding.ref), finding.hyp)
                ):
                    yield finding

    def _get_gap_mask(self, codes: str, index: int) -> int:
        mask = 0
        for code in codes[max(0, index - 1) : index + 1]:
            mask |= self._masks[code]
        return mask

    def _compute_mask(self, code: str) -> int:
        """Return a bit for each contrast that has a phrase in which the token may take part."""
        token = self._vocabulary.words[code]
        if not self._segmenter:
            return self._masks_by_word.get(token, 0)
        words = [word for _, word in self._search(token)]
        if token in self._all_words:
            words += [word for word in self._masks_by_word if token in word]
        mask = 0
        for word in words:
            mask |= self._masks_by_word[word]
        return mask

    def _find_phrases(self, codes: str, start: int, end: int) -> list[_Occurrence]:
        """Return the phrases that overlap the range, except those inside a longer phrase.

        An empty range has the phrases next to it, which may lose or gain a word: tuần sau nữa.
        """
        if start == end:
            start, end = max(0, start - 1), min(len(codes), end + 1)
        masks = self._masks
        # A phrase that overlaps the range has only tokens with a mask.
        first, min_first = start, max(0, start - _MAX_PHRASE_TOKENS + 1)
        while first > min_first and masks[codes[first - 1]]:
            first -= 1
        occurrences, previous_end = [], start
        for index in range(first, end):
            if masks[codes[index]]:
                length, meanings = self._match_phrase(codes[index : index + _MAX_PHRASE_TOKENS])
                if meanings and index + length > previous_end:
                    previous_end = index + length
                    occurrences.append(_Occurrence((index, previous_end), meanings))
        return occurrences

    def _match_phrase(self, codes: str) -> tuple[int, Sequence[_Meaning]]:
        """Return the length and the meanings of the longest phrase that starts `codes`."""
        words = self._vocabulary.decode(takewhile(self._masks.__getitem__, codes))
        for length in range(len(words), 0, -1):
            if meanings := self._meanings.get(self._separator.join(words[:length])):
                return length, meanings
        return 1, self._match_compound(words[0]) if self._segmenter else ()

    def _match_compound(self, token: str) -> list[_Meaning]:
        """Return the meanings of the longest phrase that forms `token` with one other word."""
        phrases = [
            phrase
            for _, phrase in self._search(token)
            for rest in (token.removeprefix(phrase), token.removesuffix(phrase))
            if self._segmenter and rest != token and self._segmenter.is_word(rest)
        ]
        return self._meanings[max(phrases, key=len)] if phrases else []

    def _compare_phrases(self, ref: list[_Occurrence], hyp: list[_Occurrence]) -> Finding | None:
        """Return the first pair from one contrast, of which the other text has neither meaning."""
        ref_meanings = {meaning for phrase in ref for meaning in phrase.meanings}
        hyp_meanings = {meaning for phrase in hyp for meaning in phrase.meanings}
        for ref_phrase, hyp_phrase in product(ref, hyp):
            if hyp_meanings.isdisjoint(ref_phrase.meanings):
                contrast_indexes = {index for index, _ in ref_phrase.meanings}
                for meaning in hyp_phrase.meanings:
                    if meaning[0] in contrast_indexes and meaning not in ref_meanings:
                        kind = self._contrasts[meaning[0]].kind
                        return Finding(kind, kind, "wrong", ref_phrase.range, hyp_phrase.range)
        return None
