"""One system's scores, as accessors over its row statistics and alignments."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal

from normlang.align.alignment import Alignment
from normlang.align.columns import AlignmentColumn, CriticalRange, build_columns
from normlang.errors import InputError
from normlang.metrics.counts import Accuracy
from normlang.metrics.metric import Totals
from normlang.metrics.registry import METRICS, METRICS_BY_KEY
from normlang.metrics.row_statistics import (
    ENTITY_KINDS,
    CriticalRecord,
    RowStatistics,
    concatenate_statistics,
)
from normlang.metrics.speakers import Attribution
from normlang.model import Segment
from normlang.result.alignments import Alignments, ConcatenatedAlignments
from normlang.result.critical import MAX_QUOTE_LENGTH, CriticalError, quote_text
from normlang.result.groups import group_rows
from normlang.result.rates import Rates
from normlang.settings import Settings
from normlang.statistics.blocks import Blocks, derive_blocks
from normlang.statistics.intervals import Ratio, estimate_rate_interval
from normlang.statistics.resampling import Interval
from normlang.text.language import Slip

if TYPE_CHECKING:
    from pandas import DataFrame

# The columns of errors and of lengths behind each rate. The scorecard uses the last two.
_RATIOS = {metric.key: metric.ratio for metric in METRICS if metric.ratio} | {
    "figure_errors": ("figure_errors", "figures"),
    "attribution": ("unattributed", "length"),
}


@dataclass(frozen=True, repr=False)
class Result(Rates):
    """One system's scores. Each segment of the reference is a row, and rows count from 0."""

    name: str
    settings: Settings
    reference: Sequence[Segment]
    hypothesis: Sequence[Segment]
    """The system's text for each row."""
    row_statistics: RowStatistics
    alignments: Alignments = field(compare=False)
    missing: tuple[str, ...] = ()
    """The ids or recordings that the system lacks. They count as deleted."""
    notes: tuple[str, ...] = ()
    clock_offsets: Mapping[str | None, float] = field(default_factory=dict)
    """The seconds by which the system's clock is late, for each recording where it is off."""
    index: Sequence[Hashable] | None = field(default=None, compare=False)
    """The pandas index or the mapping keys of the reference, if it had any."""

    @classmethod
    def from_statistics(
        cls,
        statistics: RowStatistics,
        settings: Settings,
        attribution: Attribution | None = None,
        **fields: Any,
    ) -> Result:
        """Return the result for `statistics`, with the metrics that the input allows."""
        if not attribution:
            for metric in METRICS:
                if metric.requires == "speakers" and metric.ratio:
                    statistics.columns.pop(metric.ratio[0], None)
        is_lacking = {
            "terms": settings.terms is None,
            "speakers": not attribution,
            "times": not attribution or (attribution.tcp_errors is None and not attribution.der),
        }
        metrics = tuple(
            key
            for key in settings.metrics
            if key not in METRICS_BY_KEY or not is_lacking.get(METRICS_BY_KEY[key].requires)
        )
        totals = Totals(
            {name: sum(column) for name, column in statistics.columns.items()}, attribution
        )
        return cls(totals, metrics, settings=settings, row_statistics=statistics, **fields)

    def __repr__(self) -> str:
        counts = {"wer": self.wer, "cer": self.cer}
        rates = ", ".join(f"{key}={c.errors}/{c.length}" for key, c in counts.items() if c)
        return f"Result({self.name!r}, {rates}, critical={self.critical_count})"

    def __add__(self, other: Result) -> Result:
        """Return the result on both corpora together."""
        if self.settings != other.settings:
            raise InputError(
                "cannot add results that have different settings or metrics: "
                f"{self.signature} and {other.signature}"
            )
        has_index = self.index is not None and other.index is not None
        return Result.from_statistics(
            concatenate_statistics([self.row_statistics, other.row_statistics]),
            self.settings,
            self.attribution and other.attribution and self.attribution + other.attribution,
            name=self.name,
            reference=[*self.reference, *other.reference],
            hypothesis=[*self.hypothesis, *other.hypothesis],
            alignments=ConcatenatedAlignments(
                (self.alignments, len(self.reference)), (other.alignments, len(other.reference))
            ),
            missing=self.missing + other.missing,
            notes=tuple(dict.fromkeys(self.notes + other.notes)),
            clock_offsets={**self.clock_offsets, **other.clock_offsets},
            index=[*self.get_index(), *other.get_index()] if has_index else None,
        )

    def __radd__(self, zero: Literal[0]) -> Result:
        """Support `sum`, which starts from 0."""
        return self

    @property
    def signature(self) -> str:
        return self.settings.signature

    @property
    def headline(self) -> str:
        """The metric that ranks systems: `cer` in a script without spaces, and else `wer`."""
        is_unspaced = self.settings.normalizer.language.segmenter is not None
        return "cer" if is_unspaced and "cer" in self.metrics else "wer"

    @property
    def unmeasured(self) -> tuple[str, ...]:
        """The ids of what the language does not measure."""
        return self.settings.normalizer.language.unmeasured

    @property
    def attribution(self) -> Attribution | None:
        return self.totals.attribution

    @property
    def has_names(self) -> bool:
        return self.settings.terms is not None

    @property
    def has_reference_speakers(self) -> bool:
        """True if the reference is a dialogue, so that `ratio("attribution")` is available."""
        return "unattributed" in self.sums

    @property
    def entities_by_kind(self) -> dict[str, Accuracy]:
        totals, errors = self.row_statistics.entity_counts, self.row_statistics.wrong_entity_counts
        return {
            kind: Accuracy(totals[kind] - errors[kind], totals[kind])
            for kind in ENTITY_KINDS
            if totals[kind]
        }

    @property
    def unused_terms(self) -> list[str]:
        """The terms that never occur in the reference."""
        if not self.settings.terms or "names" not in self.sums:
            return []
        from normlang.entities.names import find_unused_terms

        return find_unused_terms(self.settings, self.row_statistics.used_names)

    @property
    def accepted_spellings(self) -> Counter[tuple[str, str]]:
        """Counts of (reference, hypothesis) spellings that were accepted as one word."""
        return self.row_statistics.accepted_spellings

    @property
    def hallucinations(self) -> list[tuple[int, str]]:
        """The rows that look invented, each with the reason."""
        return self.row_statistics.hallucinations

    def id(self, row: int) -> str:
        """Return the name of `row`: its id, or else its recording, or else its line number."""
        if self.index is not None:
            return str(self.index[row])
        segment = self.reference[row]
        return segment.id or segment.session or str(segment.line or row + 1)

    def get_index(self) -> Sequence[Hashable]:
        """Return a label for each row: the caller's index, or else the position."""
        return range(len(self.reference)) if self.index is None else self.index

    @property
    def critical_count(self) -> int:
        return len(self.row_statistics.critical_records)

    @property
    def critical_counts(self) -> Counter[str]:
        return Counter(record.kind for record in self.row_statistics.critical_records)

    @property
    def critical_index(self) -> list[tuple[int, str]]:
        """The row and the kind of each critical error. Unlike `critical`, it quotes no text."""
        return [(record.row, record.kind) for record in self.row_statistics.critical_records]

    @cached_property
    def critical(self) -> list[CriticalError]:
        return [self.get_critical(index) for index in range(self.critical_count)]

    def get_critical(self, index: int) -> CriticalError:
        """Return `critical[index]` without building the whole list."""
        row, kind, change, ref_words, hyp_words, _, _ = self.row_statistics.critical_records[index]
        segment = self.reference[row]
        ref, hyp = str(segment.text), str(self.hypothesis[row].text)
        if max(len(ref), len(hyp)) > MAX_QUOTE_LENGTH:
            segmenter = self.settings.normalizer.language.segmenter
            ref_range, hyp_range = self.locate_critical(index)
            ref, hyp = quote_text(ref, ref_range, segmenter), quote_text(hyp, hyp_range, segmenter)
        return CriticalError(
            kind,
            change,
            ref_words,
            hyp_words,
            ref,
            hyp,
            row,
            self.id(row),
            segment.speaker,
            segment.start,
        )

    def locate_critical(self, index: int) -> tuple[tuple[int, int], tuple[int, int]]:
        """Return the character ranges of `critical[index]` in its row's two texts."""
        record = self.row_statistics.critical_records[index]
        _, ref_range, hyp_range = _locate_record(record, self.alignments.get_row(record.row))
        return ref_range, hyp_range

    @cached_property
    def _critical_by_row(self) -> dict[int, list[CriticalRecord]]:
        records: dict[int, list[CriticalRecord]] = {}
        for record in self.row_statistics.critical_records:
            records.setdefault(record.row, []).append(record)
        return records

    def alignment(self, row: int) -> list[AlignmentColumn]:
        """Return the two texts of `row` side by side, in their original spelling."""
        return self._build_columns(range(len(self.reference))[row], self.alignments.get_row(row))

    def iter_alignments(self, rows: Sequence[int]) -> Iterator[list[AlignmentColumn]]:
        """Yield `alignment(row)` for each of `rows`, which is faster for scattered rows."""
        return map(self._build_columns, rows, self.alignments.iter_rows(rows), strict=True)

    def _build_columns(self, row: int, alignment: Alignment) -> list[AlignmentColumn]:
        critical = [
            _locate_record(record, alignment) for record in self._critical_by_row.get(row, ())
        ]
        return build_columns(alignment, critical, self.hypothesis[row].words)

    @cached_property
    def confusions(self) -> Counter[tuple[str, str]]:
        """Counts of (reference word, hypothesis word). An empty string is a missing word."""
        return self.alignments.count_confusions()

    @cached_property
    def slips(self) -> Counter[Slip]:
        """The substitutions by class, such as `Slip("tone", "sắc", "hỏi")`."""
        classify, counts = self.settings.normalizer.language.slip, Counter[Slip]()
        for (ref_word, hyp_word), count in self.confusions.items():
            if ref_word and hyp_word:
                counts[classify(ref_word, hyp_word)] += count
        return counts

    def ratio(self, metric: str) -> Ratio:
        """Return the errors and the length of each row for `metric`."""
        columns = self.row_statistics.columns
        if metric not in _RATIOS or not columns.keys() >= set(_RATIOS[metric]):
            available = ", ".join(key for key in self.metrics if key in _RATIOS)
            raise InputError(
                f"metric {metric!r} has no counts for each row; use one of {available}"
            )
        errors, lengths = _RATIOS[metric]
        return columns[errors], columns[lengths]

    @cached_property
    def blocks(self) -> Blocks:
        """The groups of rows that are resampled together."""
        return derive_blocks(self.reference)

    def interval(self, metric: str) -> Interval | None:
        """Return the 95% interval of the rate of `metric`, or None if there are too few rows."""
        interval = estimate_rate_interval(self.ratio(metric), self.blocks)
        if interval and isinstance(self.get(metric), Accuracy):
            return max(0.0, 1 - interval[1]), 1 - interval[0]
        return interval

    @cached_property
    def intervals(self) -> dict[str, Interval | None]:
        keys = [key for key in self.metrics if key in _RATIOS and self.get(key) is not None]
        keys += ["figure_errors"] if "figures" in keys else []
        return {key: self.interval(key) for key in keys}

    def utterances(self) -> Iterator[dict[str, Any]]:
        """Yield the counts and the texts of each row."""
        columns = self.row_statistics.columns
        for row, counts in enumerate(zip(*columns.values(), strict=True)):
            segment = self.reference[row]
            yield {
                "id": self.id(row),
                "speaker": segment.speaker,
                "start": segment.start,
                **dict(zip(columns, counts, strict=True)),
                "critical": len(self._critical_by_row.get(row, ())),
                "ref": str(segment.text),
                "hyp": str(self.hypothesis[row].text),
            }

    def by(self, column: str | Iterable[Any]) -> dict[Any, Rates]:
        """Return the metrics for each group of rows.

        `column` is `speaker`, `session`, another field of the reference, or a label for each row.
        """
        groups = {}
        for label, rows in group_rows(self.reference, column, self.index).items():
            sums = {
                name: sum([counts[row] for row in rows])
                for name, counts in self.row_statistics.columns.items()
            }
            sums["critical"] = sum(len(self._critical_by_row.get(row, ())) for row in rows)
            groups[label] = Rates(Totals(sums), self.metrics)
        return groups

    def to_dict(self) -> dict[str, Any]:
        """Return the result as one entry of `systems` in the output of `--json`."""
        from normlang.result.export import serialize_result

        return serialize_result(self)

    def to_pandas(self) -> DataFrame:
        """Return a row for each utterance, with its counts and rates, on the caller's index."""
        from normlang.result.export import build_data_frame

        return build_data_frame(self)


def _locate_record(record: CriticalRecord, alignment: Alignment) -> CriticalRange:
    ref, hyp, _ = alignment
    return CriticalRange(
        record.kind, ref.source.get_range(*record.ref), hyp.source.get_range(*record.hyp)
    )
