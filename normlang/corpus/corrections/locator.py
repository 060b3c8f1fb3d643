"""Finds the rows and the character ranges of the reference that a correction refers to."""

import re
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cache, cached_property
from itertools import islice
from typing import NamedTuple

from normlang.corpus.corrections.model import ALL_ROWS, EXCLUDE, Correction
from normlang.corpus.corrections.search import SearchableText, is_whole_words
from normlang.errors import InputError
from normlang.model import Segment, get_texts
from normlang.readers.values import normalize_label, quote_value
from normlang.text.language import Tokenizer

_NUMBERED_ID = re.compile(r"(.+?) ?# ?(\d{1,9})")
_INTEGER = re.compile(r"0*(\d+)(?:[.,]0+)?")
# A report shows a line number with a label in its own language, as in `line 12`.
_LABELLED_LINE = re.compile(r"\D+ (\d+)")
_MAX_LISTED_IDS = 5


class Location(NamedTuple):
    row: int
    start: int
    end: int


def list_row_ids(segments: Sequence[Segment], index: Sequence[Hashable] | None = None) -> list[str]:
    """Return the id that reports show for each row. The turns of a recording may share one."""
    if index is not None:
        return [str(label) for label in index]
    return [s.id or s.session or str(s.line or row + 1) for row, s in enumerate(segments)]


class Locator:
    def __init__(
        self, segments: Sequence[Segment], row_ids: Sequence[str], segmenter: Tokenizer | None
    ) -> None:
        self._segments, self._segmenter = segments, segmenter
        self._row_ids = [normalize_label(row_id) for row_id in row_ids]
        self._rows_by_id: dict[str, list[int]] = {}
        self._turn_numbers = []
        for row, row_id in enumerate(self._row_ids):
            rows = self._rows_by_id.setdefault(row_id, [])
            rows.append(row)
            self._turn_numbers.append(len(rows))
        texts = get_texts(segments)
        self._get_text: Callable[[int], SearchableText] = cache(
            lambda row: SearchableText(texts[row])
        )

    def get_unique_id(self, row: int) -> str:
        """Return the id of `row`. A shared id gets the number of the turn, as in `call#12`."""
        row_id = self._row_ids[row]
        is_shared = len(self._rows_by_id[row_id]) > 1
        return f"{row_id}#{self._turn_numbers[row]}" if is_shared else row_id

    def locate(self, correction: Correction) -> list[Location]:
        """Return what `correction` applies to, or raise InputError if that is not certain."""
        is_global = correction.id == ALL_ROWS and ALL_ROWS not in self._rows_by_id
        rows = range(len(self._segments)) if is_global else self._find_rows(correction)
        if not correction.ref:
            return self._locate_whole_rows(correction, rows, is_global)
        locations = self._search_rows(correction.ref, rows, is_global)
        if not locations:
            raise self._make_mismatch_error(correction, rows)
        if not is_global:
            self._check_unique(correction, locations)
        return locations

    def has_whole_words(self, row: int, words: str) -> bool:
        """Return True if a correction of `words` in all rows would apply to `row`."""
        return bool(self._search_rows(words, [row], is_global=True))

    def _find_rows(self, correction: Correction) -> list[int]:
        if rows := self._rows_by_id.get(correction.id):
            return rows
        if match := _NUMBERED_ID.fullmatch(correction.id):
            turn_rows, number = self._rows_by_id.get(match[1], []), int(match[2])
            if 1 <= number <= len(turn_rows):
                return [turn_rows[number - 1]]
        # A spreadsheet program saves the id 007 as 7.
        match = _INTEGER.fullmatch(correction.id)
        if match and len(row_ids := self._ids_by_integer.get(match[1], [])) == 1:
            return self._rows_by_id[row_ids[0]]
        if rows := [row for row, s in enumerate(self._segments) if s.session == correction.id]:
            return rows
        match = _LABELLED_LINE.fullmatch(correction.id)
        if match and (rows := self._rows_by_id.get(match[1], [])) and self._has_line_id(rows[0]):
            return rows
        examples = self._format_ids(range(len(self._segments)))
        raise correction.make_error(
            f"id {quote_value(correction.id)} is not in the reference, which has {examples}; "
            "correct the id, or clear the action"
        )

    def _has_line_id(self, row: int) -> bool:
        return not self._segments[row].id and not self._segments[row].session

    @cached_property
    def _ids_by_integer(self) -> dict[str, list[str]]:
        row_ids: dict[str, list[str]] = {}
        for row_id in self._rows_by_id:
            if match := _INTEGER.fullmatch(row_id):
                row_ids.setdefault(match[1], []).append(row_id)
        return row_ids

    def _locate_whole_rows(
        self, correction: Correction, rows: Sequence[int], is_global: bool
    ) -> list[Location]:
        texts = [] if is_global else [self._segments[row].text for row in rows]
        is_one_empty_row = len(texts) == 1 and not texts[0].strip()
        if texts and (correction.action == EXCLUDE or is_one_empty_row):
            return [Location(row, 0, len(text)) for row, text in zip(rows, texts, strict=True)]
        raise correction.make_error(
            f"ref is blank, so the position in {quote_value(correction.id)} is unknown; write the "
            "reference's words in ref. To insert words, write an adjacent word in both ref and text"
        )

    def _search_rows(self, words: str, rows: Sequence[int], is_global: bool) -> list[Location]:
        """Return the exact occurrences of `words` or, if there are none, the loose ones."""
        for is_loose in (False, True):
            locations = [
                Location(row, *span)
                for row in rows
                for span in self._get_text(row).find_words(words, is_loose)
                if not is_global or is_whole_words(self._get_text(row).text, span, self._segmenter)
            ]
            if locations:
                return locations
        return []

    def _check_unique(self, correction: Correction, locations: Sequence[Location]) -> None:
        rows = list(dict.fromkeys(location.row for location in locations))
        if len(locations) == 1 or (correction.action == EXCLUDE and len(rows) == 1):
            return
        remedy = "add adjacent words to both ref and text"
        if len(rows) > 1:
            remedy += f", or write the id of one turn: {self._format_ids(rows)}"
        raise correction.make_error(
            f"{quote_value(correction.ref)} occurs {len(locations)} times in "
            f"{quote_value(correction.id)}; {remedy}"
        )

    def _make_mismatch_error(self, correction: Correction, rows: Sequence[int]) -> InputError:
        scope = "the reference" if correction.id == ALL_ROWS else quote_value(correction.id)
        if len(rows) == 1:
            scope += f", which reads {quote_value(self._segments[rows[0]].text)}"
        return correction.make_error(
            f"{quote_value(correction.ref)} is not in {scope}; copy whole words of the reference "
            "to ref, or clear the action if the reference has been corrected"
        )

    def _format_ids(self, rows: Iterable[int]) -> str:
        row_ids = [
            quote_value(self.get_unique_id(row)) for row in islice(rows, _MAX_LISTED_IDS + 1)
        ]
        if len(row_ids) > _MAX_LISTED_IDS:
            row_ids[-1] = "..."
        return ", ".join(row_ids)
