"""The rows of a review: proposed corrections, merged with the decisions of an earlier review."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Literal

from normlang.corpus.corrections.locator import Location, Locator, list_row_ids
from normlang.corpus.corrections.model import ALL_ROWS, Correction
from normlang.corpus.corrections.search import Range, fold_text
from normlang.errors import InputError
from normlang.model import Transcript
from normlang.result import Result
from normlang.review.spellings import NameSpelling, find_name_spellings
from normlang.review.suspects import summarize_suspects
from normlang.review.wording import Wording

_MAX_TEXT_LENGTH = 30_000
"""A cell of a workbook holds little more."""

type _Key = tuple[str, str, str]


@dataclass(frozen=True)
class Proposal:
    correction: Correction
    """It has no action."""
    kind: Literal["suspect", "spelling"]
    row: int
    span: Range
    """The characters that would change in the row's text. For a spelling, its first occurrence."""
    vote_count: int
    error_count: int
    """The errors of all systems that it explains, in the unit of the headline metric."""


@dataclass(frozen=True)
class ReviewRow:
    correction: Correction
    proposal: Proposal | None = None
    """None for a row that a reviewer added, or that this run does not propose."""
    notes: Mapping[str, str] = field(default_factory=dict)
    """What a reviewer wrote in other columns, by heading."""
    is_generated: bool = True
    """False if a reviewer added the row."""


class ReviewBuilder:
    """Builds the review of `results`, which were scored on `ref` without corrections."""

    def __init__(self, ref: Transcript, results: Sequence[Result]) -> None:
        self._results = results
        segmenter = results[0].settings.normalizer.language.segmenter
        self._locator = Locator(ref.segments, list_row_ids(ref.segments), segmenter)
        self._proposals = self._list_proposals()
        self._suspects_by_row: dict[int, list[Proposal]] = {}
        for proposal in self._proposals:
            if proposal.kind == "suspect":
                self._suspects_by_row.setdefault(proposal.row, []).append(proposal)

    def merge_rows(self, earlier_rows: Iterable[ReviewRow]) -> list[ReviewRow]:
        """Return the proposals by descending effect, and then the other `earlier_rows` to keep."""
        rows = {_get_key(p.correction): ReviewRow(p.correction, p) for p in self._proposals}
        proposed_refs = {(row_id, ref) for row_id, ref, _ in rows}

        def attach_row(earlier: ReviewRow, keys: Iterable[_Key]) -> bool:
            """Put `earlier` in the position of the first of `keys` that is an open proposal."""
            for key in keys:
                if key in rows and not _has_input(rows[key]):
                    rows[key] = replace(earlier, proposal=rows[key].proposal)
                    return True
            return False

        distinct_rows = {(row.correction, *row.notes.items()): row for row in earlier_rows}.values()
        edited_rows = [r for r in distinct_rows if not attach_row(r, [_get_key(r.correction)])]
        # A decision whose words were edited stands for the suspect that it overlaps.
        other_rows = [
            r for r in edited_rows if not attach_row(r, self._find_overlapping(r.correction))
        ]
        return [*rows.values()] + [
            row
            for row in other_rows
            if _has_input(row)
            or not row.is_generated
            or _get_key(row.correction)[:2] in proposed_refs
        ]

    def _list_proposals(self) -> list[Proposal]:
        """A suspect that is a spelling is listed once: for all rows, or else as a suspect."""
        spellings = []
        for spelling in find_name_spellings(self._results):
            if correction := self._build_spelling_correction(spelling):
                location = spelling.row, spelling.wording.span
                counts = spelling.vote_count, spelling.error_count
                key = self._identify_change(spelling.row, spelling.wording)
                spellings.append((key, Proposal(correction, "spelling", *location, *counts)))
        global_keys = {key for key, proposal in spellings if proposal.correction.id == ALL_ROWS}
        proposals, suspect_keys = [], set()
        for row, wording, votes in summarize_suspects(self._results, is_exhaustive=True).suspects:
            key = self._identify_change(row, wording)
            if key not in global_keys and (correction := self._build_row_correction(row, wording)):
                counts = len(votes.voters), votes.error_count
                proposals.append(Proposal(correction, "suspect", row, wording.span, *counts))
                suspect_keys.add(key)
        proposals += [proposal for key, proposal in spellings if key not in suspect_keys]
        return sorted(proposals, key=lambda p: (-p.error_count, -p.vote_count, p.row, p.span))

    def _get_changed_words(self, row: int, wording: Wording) -> str:
        return fold_text(self._results[0].reference[row].text[slice(*wording.span)])

    def _identify_change(self, row: int, wording: Wording) -> tuple[str, str]:
        return self._get_changed_words(row, wording), wording.replacement.casefold()

    def _build_spelling_correction(self, spelling: NameSpelling) -> Correction | None:
        """Return a correction for all rows, if systems write the spelling more than once."""
        row, wording = spelling.row, spelling.wording
        name = self._get_changed_words(row, wording)
        if spelling.occurrence_count > 1 and self._locator.has_whole_words(row, name):
            return Correction(ALL_ROWS, "", name, wording.replacement)
        return self._build_row_correction(row, wording)

    def _build_row_correction(self, row: int, wording: Wording) -> Correction | None:
        """Return None if the correction could not be applied, as across an ignored region."""
        correction = Correction(self._locator.get_unique_id(row), "", wording.ref, wording.text)
        is_too_long = max(len(wording.ref), len(wording.text)) > _MAX_TEXT_LENGTH
        return correction if not is_too_long and self._try_locate(correction) else None

    def _find_overlapping(self, correction: Correction) -> list[_Key]:
        """Return the keys of the suspects that touch the words of a decided `correction`."""
        if not correction.action or not correction.ref or correction.id == ALL_ROWS:
            return []
        return [
            _get_key(proposal.correction)
            for row, start, end in self._try_locate(correction)
            for proposal in self._suspects_by_row.get(row, ())
            if start <= proposal.span[1] and proposal.span[0] <= end
        ]

    def _try_locate(self, correction: Correction) -> list[Location]:
        with suppress(InputError):
            return self._locator.locate(correction)
        return []


def _get_key(correction: Correction) -> _Key:
    return correction.id, correction.ref, correction.text


def _has_input(row: ReviewRow) -> bool:
    return bool(row.correction.action or row.notes)
