"""Flags the rows whose hypothesis looks invented."""

import re
from itertools import compress, count
from unicodedata import category

from normlang.align.aligner import Aligner
from normlang.align.alignment import AlignmentBatch
from normlang.metrics.row_statistics import RowStatistics
from normlang.settings import Settings

SILENCE, LOOP, ABOVE_100 = "text on silence", "repetition loop", "above 100%"
# Up to 12 words, at least 4 times in a row.
_WORD_LOOP = re.compile(r"(.{1,12}?)\1{3,}", re.DOTALL)
_MIN_LOOP_INSERTIONS = 5
# In text as written: a word at least 10 times in a row, or a character at least 20 times.
_WRITTEN_LOOP = re.compile(r"(\S.{1,23}?)\1{9,}", re.DOTALL)
_MIN_DELETED_WORDS = 6


class HallucinationDetector:
    def __init__(self, aligner: Aligner, settings: Settings) -> None:
        self._encoder = aligner.encoder

    def count_rows(self, batch: AlignmentBatch, statistics: RowStatistics) -> None:
        refs, hyps = batch.ref.codes, batch.hyp.codes
        insertions, errors = statistics.columns["insertions"], statistics.columns["errors"]
        reasons = {}
        for row in compress(count(), insertions):
            if not refs[row]:
                reasons[row] = SILENCE
            elif insertions[row] >= _MIN_LOOP_INSERTIONS and _has_word_loop(refs[row], hyps[row]):
                reasons[row] = LOOP
            elif errors[row] > len(refs[row]):
                reasons[row] = ABOVE_100
        # Normalization deletes a loop of fillers or diacritics, so that it costs no word error.
        min_deleted = _MIN_DELETED_WORDS * self._encoder.word_length
        hyp_batch, ref_batch = batch.hyp.encoded, batch.ref.encoded
        written_lengths = self._encoder.count_written_symbols(hyp_batch)
        for row, (length, symbols) in enumerate(
            zip(written_lengths, hyp_batch.symbols, strict=True)
        ):
            if length - len(symbols) >= min_deleted and _has_written_loop(
                ref_batch.texts[row], hyp_batch.texts[row]
            ):
                reasons.setdefault(row, LOOP)
        statistics.hallucinations = sorted(reasons.items())


def _has_word_loop(ref: str, hyp: str) -> bool:
    loops = (match[0] for match in _WORD_LOOP.finditer(hyp))
    return any(len(loop) > _MIN_LOOP_INSERTIONS and loop not in ref for loop in loops)


def _has_written_loop(ref: str, hyp: str) -> bool:
    """A run of punctuation, such as a dotted line, is no loop."""
    return any(
        match[0] not in ref and any(category(letter)[0] in "LM" for letter in match[1])
        for match in _WRITTEN_LOOP.finditer(hyp.lower() + " ")
    )
