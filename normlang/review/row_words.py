"""The normalized words of one row in all systems, and the regions in which they differ."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import batched
from typing import NamedTuple

from normlang.align.edit_distance import Op
from normlang.metrics.scorer import get_scorer
from normlang.result import Result
from normlang.result.alignments import ListAlignments

_BATCH_ROWS = 256


class HypothesisWords(NamedTuple):
    words: Sequence[str]
    ops: Sequence[Op]


class RowWords(NamedTuple):
    row: int
    ref: Sequence[str]
    systems: Sequence[HypothesisWords]


class ErrorRegion(NamedTuple):
    """Ranges of words in a reference and a hypothesis that are aligned with each other."""

    ref_start: int
    ref_end: int
    hyp_start: int
    hyp_end: int

    @property
    def size(self) -> int:
        return max(self.ref_end - self.ref_start, self.hyp_end - self.hyp_start)


def iter_row_words(results: Sequence[Result], rows: Iterable[int]) -> Iterator[RowWords]:
    """Yield the words of `rows` for `results`, which share a reference."""
    is_list = all(isinstance(result.alignments, ListAlignments) for result in results)
    for batch_rows in batched(rows, _BATCH_ROWS, strict=False):
        yield from (_align_rows if is_list else _read_rows)(results, batch_rows)


def _align_rows(results: Sequence[Result], rows: Sequence[int]) -> Iterator[RowWords]:
    """Align without source maps, which would take several times as long."""
    refs = [results[0].reference[row].text for row in rows]
    systems = [[result.hypothesis[row].text for row in rows] for result in results]
    batches = list(get_scorer(results[0].settings).aligner.align_texts(refs, systems))
    decode = batches[0].vocabulary.decode
    for index, row in enumerate(rows):
        hyps = [HypothesisWords(decode(b.hyp.codes[index]), b.word_ops[index]) for b in batches]
        yield RowWords(row, decode(batches[0].ref.codes[index]), hyps)


def _read_rows(results: Sequence[Result], rows: Sequence[int]) -> Iterator[RowWords]:
    columns = [result.alignments.iter_rows(rows) for result in results]
    for row, *alignments in zip(rows, *columns, strict=True):
        ref_words = alignments[0].ref.words
        # A system that is paired differently may have other reference words; it gets no vote.
        hyps = [
            HypothesisWords(hyp.words, ops)
            if ref.words == ref_words
            else HypothesisWords(ref_words, ())
            for ref, hyp, ops in alignments
        ]
        yield RowWords(row, ref_words, hyps)


def list_error_regions(ops: Sequence[Op]) -> list[ErrorRegion]:
    """Return each run of consecutive errors.

    >>> list_error_regions([("replace", 1, 1), ("insert", 2, 2)])
    [ErrorRegion(ref_start=1, ref_end=2, hyp_start=1, hyp_end=3)]
    """
    regions: list[ErrorRegion] = []
    for tag, ref_start, hyp_start in ops:
        ref_end, hyp_end = ref_start + (tag != "insert"), hyp_start + (tag != "delete")
        if regions and (regions[-1].ref_end, regions[-1].hyp_end) == (ref_start, hyp_start):
            ref_start, _, hyp_start, _ = regions.pop()
        regions.append(ErrorRegion(ref_start, ref_end, hyp_start, hyp_end))
    return regions
