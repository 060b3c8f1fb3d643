"""Assigns the columns of a table to the id, the speaker, the times and the texts."""

import re
import unicodedata
from collections.abc import Sequence

from normlang.errors import InputError
from normlang.readers.columns import (
    TEXT_ROLES,
    fold_name,
    get_column_rank,
    get_column_role,
    strip_serial_number,
)
from normlang.readers.keywords import fold_case, get_keywords
from normlang.readers.names import is_id_like
from normlang.readers.options import NO_IDS
from normlang.readers.source import Row, Source, Table
from normlang.readers.values import quote_value

HYP_OPTION = "--hyp-column"

_SAMPLE_ROWS = 50
_MIN_SIMILARITY = 60
"""Percent of characters in common, in a third of the rows. Unrelated sentences share about 40."""
_CLOCK_TIMES = r"[\[(]?(\d+:[\d:.,]+)(?:\s*(?:--?>|[-–—→])\s*(\d+:[\d:.,]+))?[\])]?"


def match_clock_times(cell: str) -> re.Match[str] | None:
    """Match a cell that holds a clock time, or a range of two."""
    return re.fullmatch(_CLOCK_TIMES, cell.strip())


class Layout:
    """The index of the column for each role, or None where the table has none."""

    def __init__(self, source: Source, table: Table) -> None:
        self.source, self.table = source, table
        options = source.options
        self.speaker = self._choose_column(
            options.speaker_column, self.find_column("speaker"), "speaker"
        )
        self.start = self.find_column("start")
        self.end = self.find_column("end")
        self.duration = self.find_column("duration")
        self.offset = self.find_column("offset")
        if self.start is None or (self.end is None and self.duration is None):
            self.start, self.end, self.duration = self._find_clock_column(), None, None
        self.is_timed = self.start is not None
        id_name = None if options.id_column == NO_IDS else options.id_column
        self.id = self._choose_column(id_name, self._find_id_column(), "id")
        self.session = self.find_column("session", "file") if self.is_timed else None
        if not self.is_timed and (self.id is None or table.roles):
            self.session = self.find_column("session")
        row_count = len(table.rows)
        while row_count and self._is_totals_row(table.rows[row_count - 1]):
            row_count -= 1
        rows = self._drop_section_rows(table.rows[:row_count])
        if len(rows) < len(table.rows):
            self.table = table._replace(rows=rows)

    def find_column(self, *roles: str) -> int | None:
        """Return the best column of the first of `roles` that the table has."""
        return next((index for role in roles for index in self.find_columns(role)), None)

    def find_columns(self, role: str) -> list[int]:
        header = self.table.header
        if self.table.roles:
            name = self.table.roles.get(role)
            return [header.index(name)] if name in header else []
        indexes = [index for index, name in enumerate(header) if get_column_role(name) == role]
        if role != "text":
            indexes.sort(key=lambda index: get_column_rank(header[index]))
        return indexes

    def find_named_column(self, name: str) -> int | None:
        header = self.table.header
        folded = fold_name(name)
        indexes = [index for index, other in enumerate(header) if other == name] or [
            index for index, other in enumerate(header) if folded and fold_name(other) == folded
        ]
        if len(indexes) > 1:
            raise self.source.error(f"several columns are named {quote_value(name)}; rename them")
        return indexes[0] if indexes else None

    def get_named_column(self, name: str, option: str) -> int:
        """Return the column with the name or the number that `option` gives."""
        index = self.find_named_column(name)
        if index is not None:
            return index
        if name in map(str, range(1, len(self.table.header) + 1)):
            return int(name) - 1
        raise self.make_column_error(f"there is no column {quote_value(name)}", option)

    def get_reference_columns(self) -> list[int]:
        """Return the column of the reference, and those of further accepted references."""
        option = self.source.options.column_option
        if name := self.source.options.text_column:
            return [self.get_named_column(name, option)]
        for role in ("reference", "text", "hypothesis"):
            indexes = self.find_columns(role)
            if role == "reference" and self._are_copies(indexes):
                del indexes[1:]
            if indexes[1:] and not (role == "reference" and self._are_numbered(indexes)):
                raise self.make_column_error("several columns could hold the text", option, indexes)
            if indexes:
                return indexes + self.find_columns("alternative")
        raise self._make_no_text_error(option)

    def find_columns_beside(self, reference: int) -> list[int]:
        """Return the hypothesis columns of a table that also holds the reference."""
        indexes = {*self.find_columns("hypothesis"), *self._find_similar_columns(reference)}
        return sorted(indexes - {reference})

    def get_hypothesis_columns(self) -> list[int]:
        """Return the hypothesis columns of a table that is not the source of the reference."""
        hypotheses, texts = self.find_columns("hypothesis"), self.find_columns("text")
        references = self.find_columns("reference")
        if hypotheses or references:
            similar = set(self._find_similar_columns((references + texts + hypotheses)[0]))
            indexes = sorted({*hypotheses, *(similar - set(texts) if hypotheses else similar)})
            if not indexes and not texts and self._find_unknown_columns():
                problem = "only the reference's column has a usual name"
                raise self.make_column_error(problem, HYP_OPTION)
            return indexes or texts[:1] or references[:1]
        if not texts:
            index = self.find_named_column(self.table.name)
            if index is None:
                raise self._make_no_text_error(HYP_OPTION)
            return [index]
        if others := texts[1:] or self._find_similar_columns(texts[0]):
            problem = "several columns could hold the text"
            raise self.make_column_error(problem, HYP_OPTION, [texts[0], *others])
        return texts

    def make_column_error(
        self, problem: str, option: str, candidates: Sequence[int] = ()
    ) -> InputError:
        return self.source.error(f"{problem}; {self.format_choices(option, candidates)}")

    def format_choices(self, option: str, candidates: Sequence[int] = ()) -> str:
        names = [self.table.header[index] for index in candidates] or self.table.header[:30]
        return f"pass {option} with one of {', '.join(map(quote_value, filter(None, names)))}"

    def _make_no_text_error(self, option: str) -> InputError:
        if not any(self.table.header):
            return self.source.error(
                'has no text in a layout that normlang reads; save it as {"text": ...} or as CSV'
            )
        return self.source.error(
            f"no column has a usual name for the text; {self.format_choices(option)}, or with the "
            "column's number if a table has no header"
        )

    def _is_totals_row(self, row: Row) -> bool:
        """Return True for a row whose id and texts are empty, or a label such as `Average`."""
        texts = [index for role in TEXT_ROLES for index in self.find_columns(role)]
        if self.id is None or not texts or self.table.roles:
            return False
        cells = [fold_case(row.cells[index]).rstrip(" :") for index in (self.id, *texts)]
        has_label = not get_keywords("totals").isdisjoint(cells)
        return all(
            not cell or cell in get_keywords("totals") or (has_label and index and _is_score(cell))
            for index, cell in enumerate(cells)
        )

    def _drop_section_rows(self, rows: Sequence[Row]) -> Sequence[Row]:
        """Return `rows` without headings such as `Miền Bắc`, in a table whose ids are codes."""
        id_index = self.id
        texts = [index for role in TEXT_ROLES for index in self.find_columns(role)]
        if id_index is None or not texts or min(texts) < id_index or self.table.roles:
            return rows
        text_index = min(texts)
        heading_indexes = {
            index
            for index, (_, cells) in enumerate(rows)
            if not cells[text_index] and sum(map(bool, cells)) == 1 and any(cells[: id_index + 1])
            if not _is_code(cells[id_index])
        }
        if not heading_indexes:
            return rows
        other_rows = [row for index, row in enumerate(rows) if index not in heading_indexes]
        has_codes = other_rows and all(_is_code(row.cells[id_index]) for row in other_rows)
        return other_rows if has_codes else rows

    def _get_sample(self, index: int) -> list[str]:
        return [row.cells[index].strip() for row in self.table.rows[:_SAMPLE_ROWS]]

    def _are_numbered(self, indexes: Sequence[int]) -> bool:
        names = {self.table.header[index] for index in indexes}
        base_names = {fold_name(strip_serial_number(name)) for name in names}
        return len(names) == len(indexes) and len(base_names) == 1

    def _are_copies(self, indexes: Sequence[int]) -> bool:
        rows = self.table.rows if indexes[1:] else ()
        return all(len({row.cells[index] for index in indexes}) == 1 for row in rows)

    def _is_unique(self, index: int) -> bool:
        return len({row.cells[index] for row in self.table.rows}) == len(self.table.rows)

    def _find_unknown_columns(self) -> list[int]:
        return [index for index in self.find_columns("") if index not in (self.id, self.speaker)]

    def _find_clock_column(self) -> int | None:
        """Return the only time column of a table of turns. In a list with ids, it is metadata."""
        index = self.find_column("start", "time")
        if index is None or self.find_column("id", "file") is not None:
            return None
        matches = [match_clock_times(cell) for cell in self._get_sample(index) if cell]
        if not matches or not all(matches):
            return None
        has_ranges = all(match and match[2] for match in matches)
        return index if has_ranges or self.speaker is not None else None

    def _find_id_column(self) -> int | None:
        if self.is_timed or self.table.roles:
            return self.find_column("id")
        if indexes := self.find_columns("id") + self.find_columns("file"):
            self._check_repeated_id_column(indexes)
            return next(filter(self._is_unique, indexes), indexes[0])
        # Rows that have ids under an unknown name must not pair by order.
        options = self.source.options
        names = filter(None, (options.text_column, options.speaker_column, *options.hyp_columns))
        requested = set(map(self.find_named_column, names))
        samples = {
            index: self._get_sample(index)
            for index in self.find_columns("session") + self.find_columns("")
            if self.table.rows and index not in requested and self._is_unique(index)
            if not match_clock_times(self.table.rows[0].cells[index])
        }
        for index, cells in samples.items():
            if all(map(is_id_like, cells)):
                return index
        if serials := list(filter(self._is_unique, self.find_columns("serial"))):
            return serials[0]
        # Empty columns may precede a table in a sheet.
        columns = range(len(self.table.header))
        first = next((index for index in columns if any(self._get_sample(index))), 0)
        if first not in samples or first == columns[-1]:
            return None
        return first if all(cell.isascii() and " " not in cell for cell in samples[first]) else None

    def _check_repeated_id_column(self, indexes: Sequence[int]) -> None:
        """Refuse tables side by side, each with its own id column, whose rows do not line up."""
        header = self.table.header
        copies = [index for index in indexes if header[index] == header[indexes[0]]]
        if not self._are_copies(copies):
            raise self.source.error(
                f"the columns named {quote_value(header[indexes[0]])} differ; put the rows of one "
                "utterance side by side, or give each table its own sheet"
            )

    def _choose_column(self, name: str | None, default: int | None, role: str) -> int | None:
        """One option serves both sides, so a file without the named column keeps its default."""
        if name is None:
            return default
        is_optional = role == "speaker" and self.source.options.side == "hyp"
        if self.find_named_column(name) is None and (default is not None or is_optional):
            return default
        return self.get_named_column(name, f"--{role}-column")

    def _find_similar_columns(self, text_column: int) -> list[int]:
        """Return the other columns whose cells resemble those of `text_column`."""
        candidates = self._find_unknown_columns() + self.find_columns("text")
        candidates = [index for index in candidates if index != text_column]
        if not candidates:
            return []
        from rapidfuzz.fuzz import ratio

        rows = self.table.rows[:: max(1, len(self.table.rows) // _SAMPLE_ROWS)]
        texts = [_fold_text(row.cells[text_column]) for row in rows]
        similar = []
        for index in candidates:
            pairs = zip(texts, (_fold_text(row.cells[index]) for row in rows), strict=True)
            scores = [ratio(*pair) for pair in pairs if all(pair)]
            if 3 * sum(score >= _MIN_SIMILARITY for score in scores) >= max(len(scores), 1):
                similar.append(index)
        return similar


def _is_code(cell: str) -> bool:
    return cell.isascii() and len(cell.split()) == 1


def _is_score(cell: str) -> bool:
    return bool(re.fullmatch(r"[\d.,]+ ?%?", cell))


def _fold_text(cell: str) -> str:
    return unicodedata.normalize("NFC", cell[:1000].lower().strip())
