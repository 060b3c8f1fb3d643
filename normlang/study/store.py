"""Saves runs to a history file, and loads them with everything needed to score them again."""

import datetime
import sqlite3
from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields, replace
from operator import attrgetter
from pathlib import Path
from typing import Any

from normlang.errors import InputError
from normlang.metrics.registry import select_metrics
from normlang.model import Transcript
from normlang.settings import Settings
from normlang.study import archive
from normlang.study.conditions import Conditions, Mismatch
from normlang.study.database import insert_document, insert_row, open_transaction, read_document
from normlang.study.dimensions import DIMENSION_KEYS, Dimension, Scores
from normlang.study.pipeline import StudyTranscripts
from normlang.study.scorecard import Scorecard
from normlang.study.systems import SystemScore
from normlang.text.policy import parse_policy

_CONDITION_COLUMNS = tuple(field.name for field in fields(Conditions))
_DIMENSION_COLUMNS = ("key", "weight", "errors", "length", "score")
_get_rules = attrgetter("lang", "policy", "unit", "collar", "der_collar")


@dataclass(frozen=True)
class RunInputs:
    """The inputs of a run. The transcripts are documents in the format of `archive`."""

    settings: Settings
    reference: str
    reference_digest: str | None
    hypothesis: str

    def has_same_reference(self, other: RunInputs) -> bool:
        """Compare the uncorrected references. One file is one reference, however it was parsed."""
        if self.reference_digest and self.reference_digest == other.reference_digest:
            return True
        return archive.has_same_content(self.reference, other.reference)

    def find_mismatches(self, other: RunInputs) -> list[Mismatch]:
        """Return the differences of the two tests. Corrections are none: they apply to both."""
        is_equal_by_key = {
            "reference": self.has_same_reference(other),
            "terms": self.settings.terms == other.settings.terms,
            "policy": _get_rules(self.settings) == _get_rules(other.settings),
        }
        return [Mismatch(key) for key, is_equal in is_equal_by_key.items() if not is_equal]


@dataclass(frozen=True)
class SavedRun(Scores):
    """A run with its most recent scoring."""

    run_id: int
    system: str
    date: datetime.date
    """The recorded run date, or else the date on which the run was saved."""
    conditions: Conditions
    inputs: RunInputs
    signature: str
    critical_count: int
    worst_marks: float
    scoring_id: int
    """It increases with each scoring that is saved."""
    corrections: archive.SavedCorrections


def save_scorecard(
    path: Path, card: Scorecard, transcripts: StudyTranscripts, now: datetime.datetime
) -> int:
    """Save all systems of `card` in one transaction. Return the number of new or changed runs."""
    saved_at = now.isoformat(timespec="seconds")
    changed_count = 0
    with open_transaction(path, write=True) as database:
        corrections_key = None
        if corrections := card.results[0].settings.corrections:
            document = archive.dump_corrections(corrections, transcripts.reference)
            corrections_key = insert_document(database, document)
        for system, hypothesis in zip(card.systems, transcripts.hypotheses, strict=True):
            previous_changes = database.total_changes
            inputs = _serialize_inputs(system.result.settings, transcripts, hypothesis)
            run_id = _save_run(database, system, inputs, card.title, saved_at)
            _save_scoring(
                database, run_id, system, card.weighting.worst_marks, corrections_key, saved_at
            )
            if database.total_changes > previous_changes:
                changed_count += 1
    return changed_count


def withdraw_run(path: Path, run_id: int) -> None:
    """Exclude a run from `load_runs`. It stays in the file, and saving it again restores it."""
    if all(run.run_id != run_id for run in load_runs(path)):
        raise InputError(f"has no run {run_id}; `normlang history` shows their numbers", path)
    with open_transaction(path, write=True) as database:
        database.execute("UPDATE runs SET withdrawn = 1 WHERE id = ?", [run_id])


def load_runs(path: Path) -> list[SavedRun]:
    """Return the runs that are not withdrawn, the oldest first."""
    with open_transaction(path) as database:
        try:
            rows = database.execute("SELECT * FROM runs WHERE NOT withdrawn").fetchall()
            runs = [_load_run(database, row) for row in rows]
        except (LookupError, TypeError, ValueError) as error:
            raise InputError(f"is damaged ({error}); restore it from a backup", path) from None
    return sorted(runs, key=lambda run: (run.date, run.run_id))


def _serialize_inputs(
    settings: Settings, transcripts: StudyTranscripts, hypothesis: Transcript
) -> RunInputs:
    """Return the inputs as `_load_inputs` will return them after they are saved."""
    if settings.terms is not None:
        settings = replace(settings, terms=archive.load_terms(archive.dump_terms(settings.terms)))
    reference = transcripts.reference
    return RunInputs(
        settings,
        archive.dump_transcript(reference),
        transcripts.reference_digest,
        archive.dump_transcript(hypothesis, in_reference=hypothesis.path == reference.path),
    )


def _save_run(
    database: sqlite3.Connection, system: SystemScore, inputs: RunInputs, title: str, saved_at: str
) -> int:
    """Insert the run, or update the conditions of its saved copy. Return its id."""
    conditions = asdict(system.conditions)
    conditions["date"] = conditions["date"] and conditions["date"].isoformat()
    if row := _find_saved_run(database, system.name, conditions, inputs):
        if row["withdrawn"] or any(row[name] != value for name, value in conditions.items()):
            assignments = ", ".join(f"{name} = :{name}" for name in _CONDITION_COLUMNS)
            query = f"UPDATE runs SET {assignments}, withdrawn = 0 WHERE id = :id"
            database.execute(query, conditions | {"id": row["id"]})
        return int(row["id"])
    settings = inputs.settings
    terms = None if settings.terms is None else archive.dump_terms(settings.terms)
    values = {
        "saved_at": saved_at,
        "study": title,
        "lang": settings.lang,
        "system": system.name,
        "reference": insert_document(database, inputs.reference),
        "reference_source": inputs.reference_digest,
        "hypothesis": insert_document(database, inputs.hypothesis),
        "terms": terms and insert_document(database, terms),
        "policy": insert_document(database, settings.policy.to_toml()),
        "unit": settings.unit,
        "collar": settings.collar,
        "der_collar": settings.der_collar,
    }
    return insert_row(database, "runs", conditions | values)


def _find_saved_run(
    database: sqlite3.Connection, system: str, conditions: Mapping[str, object], inputs: RunInputs
) -> sqlite3.Row | None:
    """Return the most complete saved run with the same texts and no conflicting condition."""
    rows: list[sqlite3.Row] = list(
        database.execute("SELECT * FROM runs WHERE system = ?", [system])
    )
    for row in sorted(rows, key=lambda row: sum(row[name] is None for name in conditions)):
        if all(row[name] in (None, value) for name, value in conditions.items()):
            saved_inputs = _load_inputs(database, row)
            is_same_text = archive.has_same_content(saved_inputs.hypothesis, inputs.hypothesis)
            if is_same_text and not saved_inputs.find_mismatches(inputs):
                return row
    return None


def _save_scoring(
    database: sqlite3.Connection,
    run_id: int,
    system: SystemScore,
    worst_marks: float,
    corrections_key: str | None,
    saved_at: str,
) -> None:
    """Append a scoring to the run, unless it equals the last one."""
    scoring = {
        "run": run_id,
        "signature": system.result.signature,
        "critical": system.result.critical_count,
        "worst_marks": worst_marks,
        "readers": system.marks.reader_count if system.marks else 0,
        "corrections": corrections_key,
    }
    dimensions = [
        {name: getattr(dimension, name) for name in _DIMENSION_COLUMNS}
        for dimension in system.dimensions
    ]
    last_scoring, last_dimensions = _read_last_scoring(database, run_id)
    if scoring.items() <= last_scoring.items() and dimensions == last_dimensions:
        return
    scoring_id = insert_row(database, "scorings", scoring | {"saved_at": saved_at})
    for dimension in dimensions:
        values = {"scoring": scoring_id, "counted": dimension["score"] is not None}
        insert_row(database, "dimensions", dimension | values)


def _read_last_scoring(
    database: sqlite3.Connection, run_id: int
) -> tuple[dict[str, Any], list[dict[str, Any]]]:
    """Return the last row of `scorings` and its dimensions. Both are empty for a new run."""
    query = "SELECT * FROM scorings WHERE run = ? ORDER BY id DESC"
    if (scoring := database.execute(query, [run_id]).fetchone()) is None:
        return {}, []
    query = f"SELECT {', '.join(_DIMENSION_COLUMNS)} FROM dimensions WHERE scoring = ?"
    row_by_key = {row["key"]: dict(row) for row in database.execute(query, [scoring["id"]])}
    return dict(scoring), [row_by_key[key] for key in DIMENSION_KEYS]


def _load_inputs(database: sqlite3.Connection, row: sqlite3.Row) -> RunInputs:
    settings = Settings(
        row["lang"],
        parse_policy(read_document(database, row["policy"])),
        row["terms"] and archive.load_terms(read_document(database, row["terms"])),
        row["unit"],
        row["collar"],
        row["der_collar"],
        select_metrics(None),
        check_script=False,  # The run was accepted when it was saved.
    )
    reference = read_document(database, row["reference"])
    hypothesis = read_document(database, row["hypothesis"])
    return RunInputs(settings, reference, row["reference_source"], hypothesis)


def _load_run(database: sqlite3.Connection, row: sqlite3.Row) -> SavedRun:
    conditions = {name: row[name] for name in _CONDITION_COLUMNS}
    conditions["date"] = row["date"] and datetime.date.fromisoformat(row["date"])
    for name in ("diarization", "keyword_biasing"):
        conditions[name] = None if row[name] is None else bool(row[name])
    scoring, dimension_rows = _read_last_scoring(database, row["id"])
    dimensions = tuple(
        Dimension(**values, is_negations_only=values["key"] == "terms" and row["terms"] is None)
        for values in dimension_rows
    )
    corrections = archive.SavedCorrections()
    if key := scoring.get("corrections"):  # Schema version 1 has no such column.
        corrections = archive.load_corrections(read_document(database, key))
    return SavedRun(
        row["id"],
        row["system"],
        conditions["date"] or datetime.date.fromisoformat(row["saved_at"][:10]),
        Conditions(**conditions),
        _load_inputs(database, row),
        scoring["signature"],
        scoring["critical"],
        scoring["worst_marks"],
        scoring["id"],
        corrections,
        dimensions=dimensions,
    )
