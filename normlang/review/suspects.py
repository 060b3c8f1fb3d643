"""Suspect references: passages where a clear majority of the systems agrees on other words."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from normlang.model import get_recording_id
from normlang.result import Result
from normlang.review import MIN_SYSTEM_COUNT
from normlang.review.consensus import Consensus, ConsensusFinder, Votes
from normlang.review.row_words import iter_row_words
from normlang.review.wording import SharedError, Wording, build_wordings
from normlang.statistics.verdict import OrderChange, find_order_change

# A report examines at least this many candidate rows, or this fraction of all rows.
_MIN_EXAMINED_ROWS = 300
_MIN_EXAMINED_FRACTION = 0.01


class Suspect(NamedTuple):
    row: int
    wording: Wording
    votes: Votes
    """Its errors are in the unit of the headline metric."""


@dataclass(frozen=True)
class SuspectSummary:
    results: Sequence[Result]
    suspects: Sequence[Suspect] = ()
    """By descending number of errors."""
    unexamined_row_count: int = 0
    """The candidate rows that were skipped to save time. They have the fewest errors."""

    def find_order_change(self) -> OrderChange | None:
        """Return how the suspects affect the order by the headline metric."""
        error_counts = [sum(result.ratio(result.headline)[0]) for result in self.results]
        ignored_counts, corrected_counts = error_counts.copy(), error_counts.copy()
        for _, _, votes in self.suspects:
            for system, removed_count in enumerate(votes.removed_counts):
                corrected_counts[system] -= removed_count
                if system in votes.voters:
                    ignored_counts[system] -= removed_count
        names = [result.name for result in self.results]
        return find_order_change(names, error_counts, ignored_counts, corrected_counts)


def count_required_votes(system_count: int) -> int:
    """Return two thirds of `system_count`, rounded up.

    >>> [count_required_votes(count) for count in (3, 4, 11)]
    [2, 3, 8]
    """
    return math.ceil(2 * system_count / 3)


def summarize_suspects(results: Sequence[Result], is_exhaustive: bool = False) -> SuspectSummary:
    """Return the suspects of `results`, which share a reference.

    Unless `is_exhaustive`, a large corpus is examined only in the rows with the most shared errors.
    """
    rows = select_candidate_rows(results)
    row_limit = max(_MIN_EXAMINED_ROWS, int(_MIN_EXAMINED_FRACTION * len(results[0].reference)))
    examined_rows = rows if is_exhaustive else rows[:row_limit]
    suspects = _find_suspects(results, sorted(examined_rows))
    return SuspectSummary(results, suspects, len(rows) - len(examined_rows))


def select_candidate_rows(
    results: Sequence[Result], rows: Iterable[int] | None = None
) -> list[int]:
    """Return those of `rows` in which a majority has errors, by descending number of them."""
    if len(results) < MIN_SYSTEM_COUNT:
        return []
    min_votes = count_required_votes(len(results))
    columns = [result.ratio(result.headline)[0] for result in results]
    row_counts = (
        enumerate(zip(*columns, strict=True))
        if rows is None
        else ((row, tuple(column[row] for column in columns)) for row in rows)
    )
    shared_counts = {
        row: sorted(counts)[-min_votes]
        for row, counts in row_counts
        if len(counts) - counts.count(0) >= min_votes
    }
    return sorted(shared_counts, key=lambda row: (-shared_counts[row], row))


def iter_consensus(
    results: Sequence[Result], rows: Iterable[int]
) -> Iterator[tuple[int, Consensus]]:
    """Yield each edit in `rows` that has enough votes, with its row."""
    min_votes, counts_characters = count_required_votes(len(results)), results[0].headline == "cer"
    missing_ids = [set(result.missing) for result in results]
    for row_words in iter_row_words(results, rows):
        segment = results[0].reference[row_words.row]
        row_ids = (segment.id, get_recording_id(segment))
        # A system that lacks the row does not agree that nothing was said.
        systems = [index for index, ids in enumerate(missing_ids) if ids.isdisjoint(row_ids)]
        finder = ConsensusFinder(row_words, systems, min_votes, counts_characters)
        for consensus in finder.find_all():
            yield row_words.row, consensus


def _find_suspects(results: Sequence[Result], rows: Iterable[int]) -> list[Suspect]:
    findings = list(iter_consensus(results, rows))
    errors = [SharedError(row, consensus.regions) for row, consensus in findings]
    suspects: dict[tuple[int, int, int], Suspect] = {}
    for (row, consensus), wording in zip(findings, build_wordings(results, errors), strict=True):
        if wording:
            # Two errors in one written form have the same span.
            suspects.setdefault((row, *wording.span), Suspect(row, wording, consensus.votes))
    return sorted(suspects.values(), key=lambda s: (-s.votes.error_count, s.row, s.wording.span))
