"""Suspect references and corrections as JSON values."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from normlang.result import Result
from normlang.result.export import JsonObject
from normlang.statistics.verdict import Verdict

if TYPE_CHECKING:
    from normlang.review.suspects import Suspect, SuspectSummary


def serialize_review(results: Sequence[Result], summary: SuspectSummary | None) -> JsonObject:
    suspects = summary.suspects if summary else ()
    return {
        "suspect_references": [_serialize_suspect(suspect, results) for suspect in suspects],
        "unexamined_rows": summary.unexamined_row_count if summary else 0,
        "corrections": serialize_corrections(results[0]),
    }


def serialize_corrections(result: Result) -> list[dict[str, str]]:
    return [correction.to_dict() for correction in result.settings.corrections]


def serialize_order_change(verdict: Verdict) -> JsonObject | None:
    return verdict.order_change._asdict() if verdict.order_change else None


def _serialize_suspect(suspect: Suspect, results: Sequence[Result]) -> JsonObject:
    return {
        "id": results[0].id(suspect.row),
        "ref": suspect.wording.ref,
        "text": suspect.wording.text,
        "votes": len(suspect.votes.voters),
        "systems": [results[system].name for system in suspect.votes.voters],
        "errors": suspect.votes.error_count,
        "row": suspect.row,
        "start": results[0].reference[suspect.row].start,
    }
