"""Finds the edits to one row of the reference that most systems support.

Each error region of each system is a candidate edit. A system votes for an edit if applying it to
the reference removes that system's errors there. This test does not depend on how the system's
errors happen to be aligned, and a few other errors in a long passage do not cost the vote.
"""

from bisect import bisect_left, insort
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from normlang.align.edit_distance import compute_distance, split_sides
from normlang.review.row_words import ErrorRegion, RowWords, list_error_regions

_MIN_REMOVED_FRACTION = 0.75
"""A voter loses at least this fraction of the errors that the edit by itself amounts to."""
_MAX_LITERAL_WORDS = 4
"""A voter must have an edit of up to this many words exactly."""
_CONTEXT_WORDS = 3


class WordEdit(NamedTuple):
    start: int
    end: int
    words: tuple[str, ...]


class Votes(NamedTuple):
    voters: Sequence[int]
    removed_counts: Sequence[int]
    """The errors that an edit removes from each system. It adds errors to one that dissents."""

    @property
    def error_count(self) -> int:
        """The errors that the edit removes from all voters."""
        return sum(self.removed_counts[system] for system in self.voters)


class Consensus(NamedTuple):
    edit: WordEdit
    regions: Mapping[int, ErrorRegion]
    """The error region of each system that has exactly this edit, by the system's index."""
    votes: Votes


class ConsensusFinder:
    """Errors are characters if `counts_characters`, and otherwise words."""

    def __init__(
        self, row: RowWords, systems: Collection[int], min_votes: int, counts_characters: bool
    ) -> None:
        """Only the `systems`, which are indices into `row.systems`, can vote."""
        self._ref, self._min_votes = row.ref, min_votes
        self._hyps = row.systems
        self._ref_sides = [split_sides(hyp.ops)[0] for hyp in row.systems]
        self._eligible_systems = [index for index in systems if row.systems[index].ops]
        self._counts_characters = counts_characters
        self._selected: list[WordEdit] = []

    def find_all(self) -> list[Consensus]:
        """Return disjoint edits with enough votes, the one that removes the most errors first."""
        supported = [
            Consensus(edit, regions, votes)
            for edit, regions in self._collect_candidates().items()
            if (votes := self._count_votes(edit))
        ]
        supported.sort(key=lambda item: (-item.votes.error_count, -len(item.regions), item.edit))
        selected = []
        for consensus in supported:
            edit = consensus.edit
            neighbors = self._find_selected(*self._get_window(edit))
            if any(other.start <= edit.end and edit.start <= other.end for other in neighbors):
                continue
            # A repeated sentence is a candidate both before and after the original.
            if votes := self._count_votes(edit, neighbors) if neighbors else consensus.votes:
                insort(self._selected, edit)
                selected.append(consensus._replace(votes=votes))
        return selected

    def _collect_candidates(self) -> dict[WordEdit, dict[int, ErrorRegion]]:
        candidates: dict[WordEdit, dict[int, ErrorRegion]] = {}
        for index in self._eligible_systems:
            hyp = self._hyps[index]
            regions = list_error_regions(hyp.ops)
            for region in (*regions, *_merge_close_regions(regions)):
                words = tuple(hyp.words[region.hyp_start : region.hyp_end])
                edit = WordEdit(region.ref_start, region.ref_end, words)
                candidates.setdefault(edit, {})[index] = region
        return candidates

    def _get_window(self, edit: WordEdit) -> tuple[int, int]:
        """Return the range of the reference in which another system may have the same edit."""
        margin = _CONTEXT_WORDS + abs(len(edit.words) - (edit.end - edit.start))
        return max(0, edit.start - margin), min(len(self._ref), edit.end + margin)

    def _find_selected(self, start: int, end: int) -> list[WordEdit]:
        """Return the selected edits that touch the range `start` to `end` of the reference."""
        first = bisect_left(self._selected, start, key=lambda edit: edit.end)
        last = bisect_left(self._selected, end + 1, key=lambda edit: edit.start)
        return self._selected[first:last]

    def _count_votes(self, edit: WordEdit, applied: Sequence[WordEdit] = ()) -> Votes | None:
        """Return the votes for `edit`, or None if they are too few.

        `applied` are other edits in the window, which the reference is assumed to have already.
        """
        start, end = self._get_window(edit)
        if applied:
            start, end = min(start, applied[0].start), max(end, applied[-1].end)
        if not (possible_voters := self._list_possible_voters(edit, start, end)):
            return None
        old_ref = self._to_symbols(self._apply_edits(applied, start, end))
        new_ref = self._to_symbols(self._apply_edits(sorted([*applied, edit]), start, end))
        removed_counts = []
        for system in range(len(self._hyps)):
            hyp = self._to_symbols(self._get_hypothesis(system, start, end))
            removed_counts.append(compute_distance(old_ref, hyp) - compute_distance(new_ref, hyp))
        min_removed = max(1, _MIN_REMOVED_FRACTION * compute_distance(old_ref, new_ref))
        voters = [system for system in possible_voters if removed_counts[system] >= min_removed]
        return Votes(voters, removed_counts) if len(voters) >= self._min_votes else None

    def _list_possible_voters(self, edit: WordEdit, start: int, end: int) -> list[int]:
        """Return the systems that have the words of a short `edit`, or none if they are too few."""
        literal = self._join_words(edit.words) if 0 < len(edit.words) <= _MAX_LITERAL_WORDS else ""
        systems = self._eligible_systems.copy()
        for system in self._eligible_systems:
            words = self._get_hypothesis(system, start, end)
            if literal not in self._join_words(words) or words == self._ref[start:end]:
                systems.remove(system)
            if len(systems) < self._min_votes:
                return []
        return systems

    def _get_hypothesis(self, system: int, start: int, end: int) -> Sequence[str]:
        """Return the words of `system` that are aligned with `start` to `end` of the reference."""
        side = self._ref_sides[system]
        hyp_start, hyp_end = side.map_position(start, False), side.map_position(end, True)
        return self._hyps[system].words[hyp_start:hyp_end]

    def _apply_edits(self, edits: Sequence[WordEdit], start: int, end: int) -> list[str]:
        words: list[str] = []
        for edit in edits:
            words += (*self._ref[start : edit.start], *edit.words)
            start = edit.end
        return [*words, *self._ref[start:end]]

    def _to_symbols(self, words: Sequence[str]) -> Sequence[str]:
        return "".join(words) if self._counts_characters else words

    def _join_words(self, words: Sequence[str]) -> str:
        return "".join(words) if self._counts_characters else f" {' '.join(words)} "


def _merge_close_regions(regions: Sequence[ErrorRegion]) -> list[ErrorRegion]:
    """Return the unions of regions between which only a few words match, probably by chance."""
    merged: list[ErrorRegion] = []
    for region in regions:
        while merged and region.ref_start - merged[-1].ref_end < min(region.size, merged[-1].size):
            previous = merged.pop()
            region = region._replace(ref_start=previous.ref_start, hyp_start=previous.hyp_start)
        merged.append(region)
    return sorted(set(merged).difference(regions))
