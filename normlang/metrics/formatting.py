"""Punctuation and casing, compared as written at the aligned words."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import pairwise

from normlang.align.aligner import Aligner
from normlang.align.alignment import AlignedText, Alignment, AlignmentBatch
from normlang.align.edit_distance import expand_ops
from normlang.metrics.counts import ErrorCounts, compute_ratio
from normlang.metrics.metric import Metric, Totals
from normlang.metrics.row_statistics import RowStatistics, make_column
from normlang.settings import Settings

# Each mark that is scored: the name of its columns, and its variants in other scripts.
_MARKS = {
    ".": ("period", ".。．｡।۔។။…"),
    ",": ("comma", ",，、،၊"),
    "?": ("question_mark", "?？؟"),
    "!": ("exclamation_mark", "!！"),
    ":": ("colon", ":："),
    ";": ("semicolon", ";；؛"),
}
_MARK_NAMES = {variant: name for name, variants in _MARKS.values() for variant in variants}
_COUNTS = ("matched", "ref", "hyp")


@dataclass(frozen=True)
class PunctuationCounts:
    """The marks that are `matched`, among those of the reference and of the hypothesis."""

    matched: int
    ref_count: int
    hyp_count: int
    marks: Mapping[str, PunctuationCounts] = field(default_factory=dict)
    """The same for each mark that either side has."""

    @property
    def precision(self) -> float | None:
        return compute_ratio(self.matched, self.hyp_count)

    @property
    def recall(self) -> float | None:
        return compute_ratio(self.matched, self.ref_count)

    @property
    def f1(self) -> float | None:
        return compute_ratio(2 * self.matched, self.ref_count + self.hyp_count)


class PunctuationCounter:
    def __init__(self, aligner: Aligner, settings: Settings) -> None:
        pass

    def count_rows(self, batch: AlignmentBatch, statistics: RowStatistics) -> None:
        columns = {
            f"{name}_{count}": make_column(len(batch.word_ops))
            for name, _ in _MARKS.values()
            for count in _COUNTS
        }
        for row, alignment in enumerate(batch.list_rows()):
            ref_gaps, hyp_gaps = _find_marks(alignment.ref), _find_marks(alignment.hyp)
            pairs = [
                (0, 0),
                *_list_word_pairs(alignment, "replace")[1:],
                (len(ref_gaps), len(hyp_gaps)),
            ]
            # The marks after a deleted or inserted word count at the previous aligned pair.
            for (ref_start, hyp_start), (ref_end, hyp_end) in pairwise(pairs):
                if not any(ref_gaps[ref_start:ref_end]) and not any(hyp_gaps[hyp_start:hyp_end]):
                    continue
                ref_marks = Counter(mark for gap in ref_gaps[ref_start:ref_end] for mark in gap)
                hyp_marks = Counter(mark for gap in hyp_gaps[hyp_start:hyp_end] for mark in gap)
                for count, marks in zip(
                    _COUNTS, (ref_marks & hyp_marks, ref_marks, hyp_marks), strict=True
                ):
                    for name, number in marks.items():
                        columns[f"{name}_{count}"][row] += number
        statistics.columns |= columns


def _list_word_pairs(alignment: Alignment, *other_tags: str) -> list[tuple[int, int]]:
    """Return the word indexes of the hits, and of the operations with `other_tags`."""
    ops = expand_ops(alignment.ops, len(alignment.ref.words))
    return [(i, j) for tag, i, j in ops if tag == "equal" or tag in other_tags]


def _find_marks(side: AlignedText) -> list[set[str]]:
    """Return the marks between each word and the next. One inside a form, as in 8:30, is none."""
    starts = [start for start, _ in side.word_ranges[1:]] + [len(side.text)]
    return [
        {_MARK_NAMES[letter] for letter in side.text[end:start] if letter in _MARK_NAMES}
        for (_, end), start in zip(side.word_ranges, starts, strict=False)
    ]


class CasingCounter:
    def __init__(self, aligner: Aligner, settings: Settings) -> None:
        pass

    def count_rows(self, batch: AlignmentBatch, statistics: RowStatistics) -> None:
        alignments = batch.list_rows()
        comparisons = [list(_compare_casing(alignment)) for alignment in alignments]
        statistics.add_columns(
            cased_words=map(len, comparisons),
            casing_errors=(row.count(False) for row in comparisons),
            has_capitals=(a.ref.text != a.ref.text.lower() for a in alignments),
        )


def _compare_casing(alignment: Alignment) -> Iterator[bool]:
    """Yield, for each hit that both sides write in letters that have case, whether it agrees."""
    ref, hyp, _ = alignment
    for ref_index, hyp_index in _list_word_pairs(alignment):
        ref_range = ref.word_ranges[ref_index]
        if ref_index and ref_range == ref.word_ranges[ref_index - 1]:
            continue  # A written form counts once.
        ref_word, hyp_word = (
            ref.text[slice(*ref_range)],
            hyp.text[slice(*hyp.word_ranges[hyp_index])],
        )
        ref_case, hyp_case = (
            [letter.isupper() for letter in word if letter.lower() != letter.upper()]
            for word in (ref_word, hyp_word)
        )
        # Between two ways to write a form, such as TP and thành phố, case is not comparable.
        if ref_case and len(ref_case) == len(hyp_case):
            yield ref_case == hyp_case


def _sum_punctuation(totals: Totals) -> PunctuationCounts | None:
    marks = {}
    for mark, (name, _) in _MARKS.items():
        matched, ref_count, hyp_count = (totals.sums[f"{name}_{count}"] for count in _COUNTS)
        if ref_count or hyp_count:
            marks[mark] = PunctuationCounts(matched, ref_count, hyp_count)
    total = PunctuationCounts(
        sum(counts.matched for counts in marks.values()),
        sum(counts.ref_count for counts in marks.values()),
        sum(counts.hyp_count for counts in marks.values()),
        marks,
    )
    return total if total.ref_count else None


def _sum_casing(totals: Totals) -> ErrorCounts | None:
    sums = totals.sums
    return ErrorCounts(sums["casing_errors"], sums["cased_words"]) if sums["has_capitals"] else None


METRICS = (
    Metric(
        "punctuation",
        "formatting",
        _sum_punctuation,
        PunctuationCounter,
        requires="sources",
        is_default=False,
    ),
    Metric(
        "casing",
        "formatting",
        _sum_casing,
        CasingCounter,
        ("casing_errors", "cased_words"),
        requires="sources",
        is_default=False,
    ),
)
