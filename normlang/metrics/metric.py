"""What a metric consists of. `registry` lists them all."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from normlang.align.aligner import Aligner
from normlang.align.alignment import AlignmentBatch
from normlang.metrics.counts import ErrorCounts
from normlang.metrics.row_statistics import RowStatistics
from normlang.settings import Settings

if TYPE_CHECKING:
    from normlang.metrics.speakers import Attribution


class RowCounter(Protocol):
    """Adds columns or findings to the statistics of aligned rows. It may keep caches."""

    def count_rows(self, batch: AlignmentBatch, statistics: RowStatistics) -> None: ...


type CounterFactory = Callable[[Aligner, Settings], RowCounter]


class Totals(NamedTuple):
    """The sum of each column over some rows."""

    sums: Mapping[str, int]
    attribution: Attribution | None = None


class Metric(NamedTuple):
    key: str
    """The name in `--metrics`, the JSON key and the id of the label."""
    group: str
    """The report table that shows it: `words`, `entities`, `speakers` or `formatting`."""
    summarize: Callable[[Totals], Any]
    counter: CounterFactory | None = None
    """Provides the columns. Metrics may share one. None if the meeting scorer provides them."""
    ratio: tuple[str, str] | None = None
    """The columns of errors and of lengths, if the metric has an interval."""
    requires: str = ""
    """What the input must have: `terms`, `speakers`, `times`, or `sources` for source maps."""
    is_default: bool = True
    """False if it is computed only on request."""
    is_summary: bool = True
    """False if the one-screen summary omits it."""


def define_error_rate(key: str, group: str, errors: str, length: str, **fields: Any) -> Metric:
    """Return the metric that divides the sum of the column `errors` by that of `length`."""

    def summarize(totals: Totals) -> ErrorCounts:
        return ErrorCounts(totals.sums[errors], totals.sums[length])

    return Metric(key, group, summarize, ratio=(errors, length), **fields)
