"""One run in a history, rescored if it was saved under other rules or corrections."""

from dataclasses import dataclass, replace

from normlang.errors import InputError
from normlang.evaluation import score
from normlang.metrics.counts import ErrorCounts
from normlang.study.archive import SavedCorrections, load_transcript
from normlang.study.conditions import Mismatch
from normlang.study.dimensions import METRIC_BY_DIMENSION, measure_text_dimension
from normlang.study.store import SavedRun


@dataclass(frozen=True)
class Entry(SavedRun):
    is_rescored: bool = False
    rescoring_error: str | None = None
    """Why this release cannot score the stored texts. The saved scores are kept in that case."""
    differences: tuple[Mismatch, ...] = ()
    """Why this run is not comparable with the system's latest. Empty if it is comparable."""
    has_comparable_total: bool = True
    """False if the total has other weights, dimensions or inputs than the latest run's."""

    @property
    def terms(self) -> ErrorCounts:
        """The counts of the term error rate."""
        dimension = self.get_dimension("terms")
        return ErrorCounts(dimension.errors, int(dimension.length))


def build_entry(run: SavedRun, corrections: SavedCorrections) -> Entry:
    """Return `run` as the current rules score it with `corrections`. It keeps weights and marks."""
    entry = Entry(**vars(run))
    settings = replace(run.inputs.settings, corrections=corrections.corrections)
    try:
        if settings.signature == run.signature:
            return entry
        reference = load_transcript(run.inputs.reference, "reference")
        hypothesis = load_transcript(run.inputs.hypothesis, "hypothesis")
        row_ids = corrections.row_ids
        if row_ids and len(row_ids) != len(reference.segments):
            row_ids = None  # Another release split the same file into other rows.
        [result] = score(reference, [hypothesis], settings, index=row_ids)
    except InputError as error:
        return replace(entry, rescoring_error=str(error))
    dimensions = tuple(
        measure_text_dimension(result, saved.key, saved.weight)
        if saved.key in METRIC_BY_DIMENSION
        else saved
        for saved in run.dimensions
    )
    return replace(
        entry,
        dimensions=dimensions,
        critical_count=result.critical_count,
        signature=result.signature,
        corrections=corrections,
        is_rescored=True,
    )
