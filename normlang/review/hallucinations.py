"""A text that most systems agree on is not one system's hallucination."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from normlang.entities.model import HALLUCINATION
from normlang.metrics.row_statistics import CriticalRecord
from normlang.result import Result
from normlang.review.suspects import iter_consensus, select_candidate_rows

UNCONFIRMED = "unconfirmed"
"""The kind of a critical error that would be a hallucination if only one system had it."""


def dismiss_shared_hallucinations(results: Sequence[Result]) -> list[Result]:
    """Return `results` without those flags and labels. No count of errors changes."""
    rows = {row for result in results for row, _ in result.hallucinations}
    rows |= {row for r in results for row, kind in r.critical_index if kind == HALLUCINATION}
    shared_counts: list[dict[int, list[int]]] = [{} for _ in results]
    for row, consensus in iter_consensus(results, select_candidate_rows(results, rows)):
        for system in consensus.votes.voters:
            shared_counts[system].setdefault(row, []).append(consensus.votes.removed_counts[system])
    return list(map(_dismiss_hallucinations, results, shared_counts, strict=True))


def _dismiss_hallucinations(result: Result, shared_counts: Mapping[int, Sequence[int]]) -> Result:
    """`shared_counts` has, for a row, the errors of `result` in each passage that it shares."""
    error_counts, _ = result.ratio(result.headline)
    flags = [
        (row, reason)
        for row, reason in result.hallucinations
        if 2 * sum(shared_counts.get(row, ())) <= error_counts[row]
    ]

    def is_shared(record: CriticalRecord) -> bool:
        words = record.hyp_text.split()
        length = len("".join(words)) if result.headline == "cer" else len(words)
        return 2 * max(shared_counts.get(record.row, ()), default=0) > length

    records = [
        record._replace(kind=UNCONFIRMED)
        if record.kind == HALLUCINATION and is_shared(record)
        else record
        for record in result.row_statistics.critical_records
    ]
    statistics = replace(result.row_statistics, hallucinations=flags, critical_records=records)
    return replace(result, row_statistics=statistics)
