"""Aligns many rows at once, and runs the counters of the selected metrics on them."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial

from normlang.align.aligner import Aligner
from normlang.align.alignment import AlignmentBatch
from normlang.metrics.registry import METRICS, list_counters
from normlang.metrics.row_statistics import RowStatistics, concatenate_statistics
from normlang.packed import pack_lines
from normlang.parallel import Workers
from normlang.settings import Settings

_BATCH_CHARACTERS = 300_000
# The factor by which a tokenizer slows the scoring of a character.
_TOKENIZER_COST = 3

type Texts = tuple[Sequence[str], list[Sequence[str]]]
"""Some references, and each system's hypotheses for them."""


class Scorer:
    def __init__(self, settings: Settings) -> None:
        self.normalizer = settings.normalizer
        self.aligner = Aligner(self.normalizer, settings.unit)
        self.counters = [
            create(self.aligner, settings) for create in list_counters(settings.metrics)
        ]
        self._needs_sources = any(
            metric.requires == "sources" for metric in METRICS if metric.key in settings.metrics
        )

    def score_texts(
        self, refs: Sequence[str], systems: Sequence[Sequence[str]]
    ) -> list[RowStatistics]:
        batches = self.aligner.align_texts(refs, systems, self._needs_sources)
        return [self.count_rows(batch) for batch in batches]

    def count_rows(self, batch: AlignmentBatch) -> RowStatistics:
        statistics = RowStatistics(hypothesis_edits=batch.hyp_edits)
        for counter in self.counters:
            counter.count_rows(batch, statistics)
        return statistics


_get_cached_scorer = lru_cache(maxsize=16)(Scorer)


def get_scorer(settings: Settings) -> Scorer:
    """Return a scorer with warm caches. It is replaced when the normalizer resets its encoder."""
    scorer = _get_cached_scorer(settings)
    if scorer.aligner.encoder is not scorer.normalizer.get_encoder():
        _get_cached_scorer.cache_clear()
        scorer = _get_cached_scorer(settings)
    return scorer


def split_batches(
    settings: Settings, refs: Sequence[str], systems: Sequence[Sequence[str]]
) -> tuple[Callable[[int], Texts], int]:
    """Return a function from an index to a batch, and the number of batches.

    A batch is large enough for a task, and small enough for the workers to finish together.
    The first of many is smaller, since the parent process scores it before it forks.
    """
    sample = refs[:: len(refs) // 50 + 1]
    row_length = sum(map(len, sample)) // max(len(sample), 1) + 10
    has_tokenizer = settings.unit == "word" or settings.normalizer.language.segmenter
    characters = _BATCH_CHARACTERS // (_TOKENIZER_COST if has_tokenizer else 1)
    size = max(1, characters // (row_length * (len(systems) + 1)))
    first_size = size // 8 + 1 if len(refs) > 3 * size else size
    starts = [0, *range(first_size, len(refs), size), len(refs)]

    def get_batch(index: int) -> Texts:
        rows = slice(starts[index], starts[index + 1])
        return pack_lines(refs[rows]), [pack_lines(texts[rows]) for texts in systems]

    return get_batch, len(starts) - 1


def _score_batch(settings: Settings, texts: Texts) -> list[RowStatistics]:
    return get_scorer(settings).score_texts(*texts)


def score_lists(
    refs: Sequence[str], systems: Sequence[Sequence[str]], settings: Settings, workers: Workers
) -> list[RowStatistics]:
    """Return the statistics of each system, whose texts are paired with `refs` by position."""
    if not systems:
        return []
    get_batch, batch_count = split_batches(settings, refs, systems)
    batch_results = list(workers.map(partial(_score_batch, settings), get_batch, batch_count))
    if batch_count == 1:
        return batch_results[0]
    return [concatenate_statistics(parts) for parts in zip(*batch_results, strict=True)]
