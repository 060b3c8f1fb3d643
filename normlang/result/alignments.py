"""The alignments of a list of utterances, which are rebuilt on request to save memory."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache, partial
from itertools import accumulate, batched
from typing import Protocol

from normlang.align.aligner import Aligner
from normlang.align.alignment import Alignment, EditPasses, WordBatch
from normlang.align.edit_distance import Op
from normlang.metrics.scorer import Texts, get_scorer, split_batches
from normlang.parallel import Workers
from normlang.readers.alternations import get_choices
from normlang.settings import Settings

_BLOCK_ROWS = 256

type Confusions = Counter[tuple[str, str]]


class Alignments(Protocol):
    def get_row(self, row: int) -> Alignment: ...

    def iter_rows(self, rows: Iterable[int]) -> Iterator[Alignment]: ...

    def count_confusions(self) -> Confusions:
        """Count each (reference word, hypothesis word) error. An empty string is no word."""


class StoredAlignments:
    """The alignments of turns, which depend on the whole recording and so are kept."""

    def __init__(self, alignments: Sequence[Alignment]) -> None:
        self._alignments = alignments

    def get_row(self, row: int) -> Alignment:
        return self._alignments[row]

    def iter_rows(self, rows: Iterable[int]) -> Iterator[Alignment]:
        return map(self.get_row, rows)

    def count_confusions(self) -> Confusions:
        return Counter(
            pair
            for ref, hyp, ops in self._alignments
            for pair in _list_errors(ref.words, hyp.words, ops)
        )


class ListAlignments:
    """Encodes rows again, and replays the edits that scoring made to them."""

    def __init__(
        self,
        settings: Settings,
        refs: Sequence[str],
        hyps: Sequence[str],
        edits: Mapping[int, EditPasses],
    ) -> None:
        self._settings, self._refs, self._hyps = settings, refs, hyps
        self._edits = edits
        self._cache: dict[int, Alignment] = {}

    def get_row(self, row: int) -> Alignment:
        row = range(len(self._refs))[row]
        cache = self._cache
        if row not in cache:
            # Sequential access prefetches a block, since a batch is faster than single rows.
            size = _BLOCK_ROWS if row - 1 in cache else 1
            rows = range(row, min(row + size, len(self._refs)))
            self._cache = cache = dict(zip(rows, self.iter_rows(rows), strict=True))
        return cache[row]

    def iter_rows(self, rows: Iterable[int]) -> Iterator[Alignment]:
        for block in batched(rows, _BLOCK_ROWS, strict=False):
            aligner = get_scorer(self._settings).aligner
            refs = tuple([self._refs[row] for row in block])
            ref = _encode_reference(aligner, refs, tuple(map(get_choices, refs)))
            hyps = aligner.encoder.encode_batch(
                [self._hyps[row] for row in block], with_sources=True
            )
            edits = {
                index: self._edits[row] for index, row in enumerate(block) if row in self._edits
            }
            yield from aligner.replay_batch(ref, hyps, edits).list_rows()

    def count_confusions(self) -> Confusions:
        get_batch, batch_count = split_batches(self._settings, self._refs, [self._hyps])
        total: Confusions = Counter()
        for counts in Workers().map(
            partial(_count_confusions, self._settings), get_batch, batch_count
        ):
            total.update(counts)
        return total


@lru_cache(maxsize=16)
def _encode_reference(aligner: Aligner, texts: tuple[str, ...], choices: Hashable) -> WordBatch:
    """Systems share their reference. `choices` distinguishes equal texts with alternations."""
    return aligner.encode_reference(texts, with_sources=True)


def _count_confusions(settings: Settings, texts: Texts) -> Confusions:
    [batch] = get_scorer(settings).aligner.align_texts(*texts)
    code_pairs = Counter(
        pair
        for ref, hyp, ops in zip(batch.ref.codes, batch.hyp.codes, batch.word_ops, strict=True)
        for pair in _list_errors(ref, hyp, ops)
    )
    words = batch.vocabulary.words
    return Counter(
        {
            (ref and words[ref], hyp and words[hyp]): count
            for (ref, hyp), count in code_pairs.items()
        }
    )


def _list_errors(
    ref: Sequence[str], hyp: Sequence[str], ops: Sequence[Op]
) -> list[tuple[str, str]]:
    return [
        ("" if tag == "insert" else ref[ref_index], "" if tag == "delete" else hyp[hyp_index])
        for tag, ref_index, hyp_index in ops
    ]


class ConcatenatedAlignments:
    """The alignments of a sum of results. Each part is given with its number of rows."""

    def __init__(self, *parts: tuple[Alignments, int]) -> None:
        self._parts: list[tuple[Alignments, int]] = []
        for part in parts:
            self._parts += part[0]._parts if isinstance(part[0], ConcatenatedAlignments) else [part]
        self._starts = list(accumulate((row_count for _, row_count in self._parts), initial=0))

    def get_row(self, row: int) -> Alignment:
        row = range(self._starts[-1])[row]
        index = bisect_right(self._starts, row) - 1
        return self._parts[index][0].get_row(row - self._starts[index])

    def iter_rows(self, rows: Iterable[int]) -> Iterator[Alignment]:
        return map(self.get_row, rows)

    def count_confusions(self) -> Confusions:
        total: Confusions = Counter()
        for alignments, _ in self._parts:
            total.update(alignments.count_confusions())
        return total
