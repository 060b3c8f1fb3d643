"""The saved runs of each system over time, scored by the current rules."""

import calendar
import datetime
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from normlang.study.archive import SavedCorrections, has_same_content
from normlang.study.conditions import Mismatch
from normlang.study.drift import (
    DEFAULT_THRESHOLD,
    Drift,
    find_drifts,
    list_unjudged_dimensions,
)
from normlang.study.entries import Entry, build_entry
from normlang.study.store import SavedRun

type Status = Literal["drift", "not_comparable", "baseline", "stable"]

_RERUN_INTERVAL_MONTHS = 3


@dataclass(frozen=True)
class Series:
    """The runs of one system in one language."""

    system: str
    lang: str
    entries: tuple[Entry, ...]
    """The oldest first."""
    drifts: tuple[Drift, ...]
    due_date: datetime.date
    """Three months after the latest run."""
    is_due: bool

    @property
    def baselines(self) -> list[Entry]:
        """The earlier runs that are comparable with the latest."""
        return [entry for entry in self.entries[:-1] if not entry.differences]

    @property
    def previous_entry(self) -> Entry | None:
        """The last earlier run. The latest transcript scored on a corrected test is not one."""
        latest = self.entries[-1]
        for entry in reversed(self.entries[:-1]):
            is_same_output = has_same_content(entry.inputs.hypothesis, latest.inputs.hypothesis)
            if entry.date != latest.date or not is_same_output:
                return entry
        return None

    @property
    def is_latest_incomparable(self) -> bool:
        """True if there are earlier runs, and none is comparable with the latest."""
        return not self.baselines and self.previous_entry is not None

    @property
    def status(self) -> Status:
        if self.drifts:
            return "drift"
        if self.is_latest_incomparable:
            return "not_comparable"
        return "stable" if self.baselines else "baseline"

    @property
    def unjudged_dimensions(self) -> list[str]:
        """The dimensions without an alarm that have too few occurrences to rule out drift."""
        latest = self.entries[-1]
        alarm_keys = {drift.key for drift in self.drifts if drift.after is latest}
        keys = list_unjudged_dimensions(latest) if self.baselines else []
        return [key for key in keys if key not in alarm_keys]

    @property
    def uncompared_dimensions(self) -> list[str]:
        """The dimensions that either the latest run or its baselines have, but not both."""
        if not self.baselines:
            return []
        return [
            dimension.key
            for dimension in self.entries[-1].dimensions
            if (dimension.score is None)
            != all(entry.get_dimension(dimension.key).score is None for entry in self.baselines)
        ]


@dataclass(frozen=True)
class History:
    series: tuple[Series, ...]
    today: datetime.date
    threshold: float
    """The points by which an error rate may change without an alarm."""

    @property
    def drifts(self) -> list[Drift]:
        return [drift for series in self.series for drift in series.drifts]

    @property
    def has_alarm(self) -> bool:
        """True if a system has drifted, or if its latest run could not be checked for drift."""
        return any(series.status in ("drift", "not_comparable") for series in self.series)


def build_history(
    runs: Sequence[SavedRun], today: datetime.date, threshold: float = DEFAULT_THRESHOLD
) -> History:
    """Return the history of `runs`, which are in chronological order."""
    runs_by_system: dict[tuple[str, str], list[SavedRun]] = {}
    for run in runs:
        runs_by_system.setdefault((run.inputs.settings.lang, run.system), []).append(run)
    series = (
        _build_series(runs_by_system[key], today, threshold) for key in sorted(runs_by_system)
    )
    return History(tuple(series), today, threshold)


def compute_due_date(last_run_date: datetime.date) -> datetime.date:
    """Return the date three months later, or the last day of that month if it is shorter.

    >>> print(compute_due_date(datetime.date(2025, 11, 30)))
    2026-02-28
    """
    year_offset, month_index = divmod(last_run_date.month - 1 + _RERUN_INTERVAL_MONTHS, 12)
    year, month = last_run_date.year + year_offset, month_index + 1
    return datetime.date(year, month, min(last_run_date.day, calendar.monthrange(year, month)[1]))


def _build_series(runs: Sequence[SavedRun], today: datetime.date, threshold: float) -> Series:
    entries = [build_entry(run, _find_current_corrections(run, runs)) for run in runs]
    latest = entries[-1]
    entries = [_compare_with_latest(entry, latest) for entry in entries]
    drifts: list[Drift] = []
    # A change of conditions does not clear an alarm: the last run under each set is checked.
    for index, entry in enumerate(entries):
        if all(_find_differences(entry, later) for later in entries[index + 1 :]):
            baselines = [other for other in entries[:index] if not _find_differences(other, entry)]
            drifts += find_drifts(baselines, entry, threshold)
    due_date = compute_due_date(latest.date)
    lang = latest.inputs.settings.lang
    return Series(latest.system, lang, tuple(entries), tuple(drifts), due_date, today >= due_date)


def _find_current_corrections(run: SavedRun, runs: Sequence[SavedRun]) -> SavedCorrections:
    """Return the corrections that were saved last with any of `runs` on the reference of `run`."""
    related_runs = (other for other in runs if other.inputs.has_same_reference(run.inputs))
    return max(related_runs, key=lambda other: other.scoring_id).corrections


def _compare_with_latest(entry: Entry, latest: Entry) -> Entry:
    differences = _find_differences(entry, latest)
    has_comparable_total = not differences and _has_same_weighting(entry, latest)
    return replace(entry, differences=differences, has_comparable_total=has_comparable_total)


def _find_differences(entry: Entry, other: Entry) -> tuple[Mismatch, ...]:
    """Return why two runs are not comparable. A condition that either leaves open is no change."""
    differences = entry.inputs.find_mismatches(other.inputs)
    if not differences and entry.signature != other.signature:
        differences.append(Mismatch("signature"))
    return (*differences, *entry.conditions.find_changes(other.conditions))


def _has_same_weighting(entry: Entry, other: Entry) -> bool:
    """Return True if the two totals have the same dimensions, with the same relative weights."""
    fractions, other_fractions = entry.weight_fractions, other.weight_fractions
    if fractions.keys() != other_fractions.keys():
        return False
    if "readability" in fractions and entry.worst_marks != other.worst_marks:
        return False
    return all(math.isclose(fractions[key], other_fractions[key]) for key in fractions)
