"""The value of every metric over some rows."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, cast

from normlang.metrics.counts import Accuracy, ErrorCounts, WordErrors
from normlang.metrics.formatting import PunctuationCounts
from normlang.metrics.metric import Totals
from normlang.metrics.registry import METRICS_BY_KEY

if TYPE_CHECKING:
    from normlang.metrics.der import Diarization

type _OptionalDiarization = Diarization | None


class _MetricAttribute[Value]:
    """A typed attribute for the metric of the same name."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._key = name

    def __get__(self, rates: Rates | None, owner: type | None = None) -> Value:
        return cast(Value, self if rates is None else rates.get(self._key))


@dataclass(frozen=True)
class Rates:
    """A metric is None if it was not selected, or if the input lacks what it requires."""

    totals: Totals
    metrics: tuple[str, ...]
    """The keys of the metrics and findings that were computed."""

    wer = _MetricAttribute[WordErrors]()
    cer = _MetricAttribute[ErrorCounts]()
    toneless_wer = _MetricAttribute[ErrorCounts]()
    raw_wer = _MetricAttribute[ErrorCounts]()
    terms = _MetricAttribute[ErrorCounts]()
    figures = _MetricAttribute[Accuracy]()
    names = _MetricAttribute[Accuracy | None]()
    entities = _MetricAttribute[Accuracy]()
    cpwer = _MetricAttribute[ErrorCounts | None]()
    cpcer = _MetricAttribute[ErrorCounts | None]()
    tcpwer = _MetricAttribute[ErrorCounts | None]()
    attribution_gap = _MetricAttribute[ErrorCounts | None]()
    der = _MetricAttribute[_OptionalDiarization]()
    punctuation = _MetricAttribute[PunctuationCounts | None]()
    casing = _MetricAttribute[ErrorCounts | None]()

    def get(self, key: str) -> Any:
        """Return the value of the metric `key`."""
        return METRICS_BY_KEY[key].summarize(self.totals) if key in self.metrics else None

    @property
    def sums(self) -> Mapping[str, int]:
        """The sum of each column of counts."""
        return self.totals.sums
