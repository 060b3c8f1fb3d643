"""Chart axes. Positions are percentages, so that a chart fits any width."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

MAX_TICK_STEPS = 5
_TIME_STEPS_SECONDS = (1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600)
_TOLERANCE = 1e-9


@dataclass(frozen=True)
class Axis:
    minimum: float
    maximum: float
    ticks: Sequence[float]

    def get_position(self, value: float) -> float:
        """Return the position of `value`, from 0 to 100."""
        fraction = (value - self.minimum) / (self.maximum - self.minimum)
        return round(100 * min(1.0, max(0.0, fraction)), 2)


def fit_axis(values: Iterable[float]) -> Axis:
    """Return an axis with round limits that contains `values`.

    >>> fit_axis([83.2, 100]).ticks
    [80, 85, 90, 95, 100]
    """
    sorted_values = sorted(values) or [0.0]
    minimum, maximum = sorted_values[0], sorted_values[-1]
    if math.isclose(minimum, maximum, abs_tol=1e-6):
        minimum, maximum = (minimum - 1, maximum) if minimum >= 1 else (minimum, maximum + 1)
    step = _round_step_up((maximum - minimum) / MAX_TICK_STEPS)
    first_index = math.floor(minimum / step + _TOLERANCE)
    last_index = math.ceil(maximum / step - _TOLERANCE)
    ticks = [index * step for index in range(first_index, last_index + 1)]
    return Axis(ticks[0], ticks[-1], ticks)


def fit_time_axis(start: float, end: float) -> Axis:
    """Return an axis from `start` to `end` seconds, with ticks at round times.

    >>> fit_time_axis(0, 134).ticks
    [0, 30, 60, 90, 120]
    """
    end = max(end, start + 1)
    min_step = (end - start) / (MAX_TICK_STEPS + 1)
    steps = [step for step in _TIME_STEPS_SECONDS if step >= min_step]
    step = steps[0] if steps else 3600 * _round_step_up(min_step / 3600)
    indices = range(math.ceil(start / step), math.floor(end / step) + 1)
    return Axis(start, end, [index * step for index in indices])


def _round_step_up(step: float) -> float:
    """Return the smallest number of at least `step` that is 1, 2 or 5 times a power of ten."""
    power: float = 10 ** math.floor(math.log10(step))
    return next(factor * power for factor in (1, 2, 5, 10) if factor * power >= step)
