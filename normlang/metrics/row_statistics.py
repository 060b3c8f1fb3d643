"""The counts and findings for each row of the reference. Those of several shards concatenate."""

from array import array
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from normlang.align.alignment import EditPasses
from normlang.text.readings import FIGURES

ENTITY_KINDS = ("name", *FIGURES)


class CriticalRecord(NamedTuple):
    """A critical error, as a worker reports it."""

    row: int
    kind: str
    change: str
    ref_text: str
    hyp_text: str
    ref: tuple[int, int]
    hyp: tuple[int, int]
    """Ranges of symbols in the row's alignment."""


def make_column(row_count: int) -> array[int]:
    """Return a column of zeros."""
    return array("i", [0]) * row_count


@dataclass
class RowStatistics:
    columns: dict[str, array[int]] = field(default_factory=dict)
    critical_records: list[CriticalRecord] = field(default_factory=list)
    hallucinations: list[tuple[int, str]] = field(default_factory=list)
    """Each flagged row with the reason."""
    entity_counts: Counter[str] = field(default_factory=Counter)
    """The number of entities in the reference, by kind."""
    wrong_entity_counts: Counter[str] = field(default_factory=Counter)
    used_names: set[str] = field(default_factory=set)
    accepted_spellings: Counter[tuple[str, str]] = field(default_factory=Counter)
    hypothesis_edits: dict[int, EditPasses] = field(default_factory=dict)
    """The edits of the few rows that were respelled, from which a list's alignment is rebuilt."""

    def __len__(self) -> int:
        return len(self.columns["length"])

    def add_columns(self, **columns: Iterable[int]) -> None:
        for name, counts in columns.items():
            self.columns[name] = array("i", counts)

    def reorder(self, new_rows: Sequence[int]) -> RowStatistics:
        """Return the statistics with each row moved to its index in `new_rows`."""
        old_rows = sorted(range(len(new_rows)), key=new_rows.__getitem__)
        records = (record._replace(row=new_rows[record.row]) for record in self.critical_records)
        return replace(
            self,
            columns={
                name: array("i", [column[row] for row in old_rows])
                for name, column in self.columns.items()
            },
            critical_records=sorted(records, key=lambda record: record.row),
            hallucinations=sorted((new_rows[row], reason) for row, reason in self.hallucinations),
        )


def concatenate_statistics(parts: Sequence[RowStatistics]) -> RowStatistics:
    """Return the rows of all `parts` in order, with the columns that they all have."""
    names = [name for name in parts[0].columns if all(name in part.columns for part in parts)]
    total = RowStatistics({name: make_column(0) for name in names})
    for part in parts:
        offset = len(total)
        total.critical_records += [
            CriticalRecord(record[0] + offset, *record[1:]) for record in part.critical_records
        ]
        total.hallucinations += [(row + offset, reason) for row, reason in part.hallucinations]
        for name, column in total.columns.items():
            column += part.columns[name]
        total.entity_counts.update(part.entity_counts)
        total.wrong_entity_counts.update(part.wrong_entity_counts)
        total.used_names |= part.used_names
        total.hypothesis_edits |= {
            row + offset: edits for row, edits in part.hypothesis_edits.items()
        }
        total.accepted_spellings.update(part.accepted_spellings)
    return total
