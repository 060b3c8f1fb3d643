"""Keeps the alignments of scattered rows in memory, for a report that reads them repeatedly."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from normlang.align.alignment import Alignment
from normlang.result.alignments import Alignments, Confusions
from normlang.result.result import Result


@dataclass(frozen=True)
class _PreloadedAlignments:
    by_row: Mapping[int, Alignment]
    fallback: Alignments

    def get_row(self, row: int) -> Alignment:
        return self.by_row.get(row) or self.fallback.get_row(row)

    def iter_rows(self, rows: Iterable[int]) -> Iterator[Alignment]:
        rows = list(rows)
        rebuilt = self.fallback.iter_rows([row for row in rows if row not in self.by_row])
        return (self.by_row.get(row) or next(rebuilt) for row in rows)

    def count_confusions(self) -> Confusions:
        return self.fallback.count_confusions()


def preload_alignments(results: Sequence[Result], rows: Iterable[int]) -> list[Result]:
    """Return `results` with the alignments of `rows` in memory."""
    rows = list(rows)
    preloaded_results = []
    for result in results:
        alignments = result.alignments
        by_row = dict(alignments.by_row) if isinstance(alignments, _PreloadedAlignments) else {}
        new_rows = [row for row in rows if row not in by_row]
        by_row.update(zip(new_rows, alignments.iter_rows(new_rows), strict=True))
        preloaded_results.append(
            replace(result, alignments=_PreloadedAlignments(by_row, alignments))
        )
    return preloaded_results
