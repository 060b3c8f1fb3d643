"""The five dimensions of a scorecard, and their weighted total."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from normlang.result import Result
from normlang.statistics.resampling import Interval

DEFAULT_WEIGHTS = {
    "terms": 30.0,
    "attribution": 25.0,
    "figures": 20.0,
    "readability": 15.0,
    "wer": 10.0,
}
DIMENSION_KEYS = tuple(DEFAULT_WEIGHTS)
METRIC_BY_DIMENSION = {
    "terms": "terms",
    "attribution": "attribution",
    "figures": "figure_errors",
    "wer": "wer",
}
"""The key for `Result.ratio` of each dimension that is computed from the text."""


@dataclass(frozen=True)
class Weighting:
    weights: Mapping[str, float] = field(default_factory=DEFAULT_WEIGHTS.copy)
    worst_marks: float = 5.0
    """The marks per reader per minute at which readability scores 0."""


@dataclass(frozen=True)
class Marks:
    """What readers counted in one system's transcript, summed over the readers."""

    counts: Sequence[int]
    """The marks in each row of the readability sheet."""
    minutes: Sequence[float]
    """The minutes read in each row."""
    reader_count: int


@dataclass(frozen=True)
class Dimension:
    key: str
    weight: float
    errors: int = 0
    """For readability, the number of marks."""
    length: float = 0
    """The number of occurrences or words. For readability, the minutes read."""
    score: float | None = None
    """From 0 to 100, or None if the dimension was not measured."""
    interval: Interval | None = None
    """The 95% interval of `score`. None for readability, and if there are too few rows."""
    is_negations_only: bool = False
    """True for `terms` without a term list."""


@dataclass(frozen=True, kw_only=True)
class Scores:
    """The dimensions of one run, and its total. Nothing here depends on another system."""

    dimensions: tuple[Dimension, ...]
    """One for each of `DIMENSION_KEYS`, in that order, whether measured or not."""

    @property
    def weight_fractions(self) -> dict[str, float]:
        """The fraction of the total that each measured dimension with a weight makes up."""
        weights = {d.key: d.weight for d in self.dimensions if d.weight and d.score is not None}
        weight_sum = sum(weights.values())
        return {key: weight / weight_sum for key, weight in weights.items()}

    @property
    def total(self) -> float | None:
        """The weighted mean of the measured scores, or None if none of them has a weight."""
        scores = [(d.weight, d.score) for d in self.dimensions if d.score is not None]
        weight_sum = sum(weight for weight, _ in scores)
        return sum(weight * score for weight, score in scores) / weight_sum if weight_sum else None

    @property
    def is_provisional(self) -> bool:
        """True if a dimension with a weight is not measured, or lacks its term list."""
        return any(d.weight and (d.score is None or d.is_negations_only) for d in self.dimensions)

    def get_dimension(self, key: str) -> Dimension:
        return self.dimensions[DIMENSION_KEYS.index(key)]


def convert_rate_to_score(rate: float) -> float:
    """Return the score from 0 to 100 for an error rate.

    >>> convert_rate_to_score(0.25), convert_rate_to_score(1.5)
    (75.0, 0.0)
    """
    return 100 * min(1.0, max(0.0, 1 - rate))


def measure_dimensions(
    result: Result, marks: Marks | None, weighting: Weighting
) -> tuple[Dimension, ...]:
    """Return one system's dimensions, in the order of `DIMENSION_KEYS`."""
    return tuple(
        measure_text_dimension(result, key, weighting.weights[key])
        if key in METRIC_BY_DIMENSION
        else _measure_readability(marks, weighting)
        for key in DIMENSION_KEYS
    )


def measure_text_dimension(result: Result, key: str, weight: float) -> Dimension:
    """Return the dimension `key`. Whether it is measured depends on the reference alone."""
    if key == "attribution" and not result.has_reference_speakers:
        return Dimension(key, weight)
    is_negations_only = key == "terms" and result.settings.terms is None
    errors, length = (sum(column) for column in result.ratio(METRIC_BY_DIMENSION[key]))
    if not length:
        return Dimension(key, weight, is_negations_only=is_negations_only)
    interval = None
    if rate_interval := result.interval(METRIC_BY_DIMENSION[key]):
        interval = convert_rate_to_score(rate_interval[1]), convert_rate_to_score(rate_interval[0])
    score = convert_rate_to_score(errors / length)
    return Dimension(key, weight, int(errors), length, score, interval, is_negations_only)


def _measure_readability(marks: Marks | None, weighting: Weighting) -> Dimension:
    weight = weighting.weights["readability"]
    if marks is None:
        return Dimension("readability", weight)
    mark_count, minutes = sum(marks.counts), sum(marks.minutes)
    score = convert_rate_to_score(mark_count / minutes / weighting.worst_marks)
    return Dimension("readability", weight, mark_count, minutes, score)
