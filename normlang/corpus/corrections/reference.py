"""Applies corrections to a reference, and removes the excluded rows from each system as well."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from normlang.corpus.corrections.editing import edit_segment
from normlang.corpus.corrections.locator import Locator, list_row_ids
from normlang.corpus.corrections.model import EXCLUDE, Correction
from normlang.corpus.corrections.search import Range
from normlang.corpus.corrections.turns import ExcludedTurn, has_times
from normlang.model import (
    Paired,
    Recordings,
    Segment,
    Transcript,
    Utterances,
    get_recording_id,
    group_by_session,
)
from normlang.readers.values import quote_value
from normlang.text.language import Tokenizer


@dataclass(frozen=True)
class CorrectedReference:
    original: Transcript
    transcript: Transcript
    """The corrected texts, without the excluded rows."""
    index: Sequence[Hashable] | None
    """The caller's label for each row of `transcript`."""
    exclusions: Mapping[int, Correction]
    """The correction that excludes each row of `original`."""
    excluded_turns: Mapping[int, ExcludedTurn]
    """Those of the rows that are timed turns of a recording that is still scored."""

    def remove_excluded(self, paired: Paired) -> Paired:
        """Return a system that is paired with `original` as paired with `transcript`."""
        if not self.exclusions:
            return paired
        if isinstance(paired, Recordings):
            return self._remove_recordings(paired)
        excluded_ids = {self.original.segments[row].id for row in self.exclusions}
        missing = tuple(row_id for row_id in paired.missing if row_id not in excluded_ids)
        return Utterances(paired.name, _remove_rows(paired.segments, self.exclusions), missing)

    def _remove_recordings(self, paired: Recordings) -> Recordings:
        recording_ids = set(map(get_recording_id, self.transcript.segments))
        sessions = {key: turns for key, turns in paired.sessions.items() if key in recording_ids}
        for row, correction in self.exclusions.items():
            if (key := get_recording_id(self.original.segments[row])) not in sessions:
                continue
            turn = self.excluded_turns.get(row)
            if not turn or not all(map(has_times, sessions[key])):
                raise correction.make_error(
                    f"a turn of {quote_value(correction.id)} cannot be excluded, because "
                    f"{paired.name if turn else 'the reference'} has no times to locate it; "
                    "choose another action, or exclude the recording"
                )
            sessions[key] = turn.remove_overlapped_words(sessions[key])
        removed_ids = paired.sessions.keys() - recording_ids
        missing = tuple(key for key in paired.missing if key not in removed_ids)
        return Recordings(paired.name, sessions, missing)


def correct_reference(
    ref: Transcript,
    corrections: Iterable[Correction],
    segmenter: Tokenizer | None,
    index: Sequence[Hashable] | None = None,
) -> CorrectedReference:
    """Apply `corrections`. Each refers to the original texts, so their order has no effect."""
    locator = Locator(ref.segments, list_row_ids(ref.segments, index), segmenter)
    exclusions: dict[int, Correction] = {}
    changes: dict[int, list[tuple[Range, Correction]]] = {}
    for correction in corrections:
        for row, start, end in locator.locate(correction):
            if correction.action == EXCLUDE:
                exclusions[row] = correction
            else:
                changes.setdefault(row, []).append(((start, end), correction))
    segments = list(ref.segments)
    for row in changes.keys() - exclusions.keys():
        segments[row] = edit_segment(segments[row], changes[row], segmenter)
    if not exclusions:
        return CorrectedReference(ref, replace(ref, segments=segments), index, {}, {})
    kept_segments = _remove_rows(segments, exclusions)
    if not kept_segments:
        raise exclusions[0].make_error("every row is excluded; clear at least one action")
    kept_turns = group_by_session(kept_segments)
    excluded_turns = {
        row: ExcludedTurn(segments[row], kept_turns[key])
        for row in sorted(exclusions)
        if has_times(segments[row]) and (key := get_recording_id(segments[row])) in kept_turns
    }
    regions = [region for turn in excluded_turns.values() for region in turn.list_regions()]
    transcript = replace(ref, segments=kept_segments, ignored=(*ref.ignored, *regions))
    index = _remove_labels(index, exclusions)
    return CorrectedReference(ref, transcript, index, exclusions, excluded_turns)


def _remove_rows(segments: Sequence[Segment], rows: Mapping[int, object]) -> list[Segment]:
    """Each remaining segment keeps its line number, which may be its id."""
    return [
        segment if segment.line else segment._replace(line=row + 1)
        for row, segment in enumerate(segments)
        if row not in rows
    ]


def _remove_labels(
    index: Sequence[Hashable] | None, rows: Mapping[int, object]
) -> Sequence[Hashable] | None:
    if index is None:
        return None
    if hasattr(index, "delete"):  # A pandas index keeps its name and its type.
        return index.delete(list(rows))  # type: ignore[no-any-return]
    return [label for row, label in enumerate(index) if row not in rows]
