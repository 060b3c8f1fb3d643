"""Lists the disagreements between two transcribers."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from normlang.align.columns import AlignmentColumn
from normlang.result import Result

AGREEMENT_METRICS = ("wer", "cer", "attribution_gap")
_MATCHING_OPERATIONS = ("hit", "accepted")


class Disagreement(NamedTuple):
    id: str
    start: float | None
    kind: str
    """`words`, `speaker`, or the kind of a critical error."""
    first: str
    second: str
    """What each transcriber wrote. For the kind `speaker`, the speaker that each named."""
    context: str
    """The text of the turn or utterance."""


def find_disagreements(result: Result) -> list[Disagreement]:
    """Return the differences between the reference and the hypothesis of `result`, in order."""
    rows = [row for row, error_count in enumerate(result.ratio("wer")[0]) if error_count]
    disagreements = []
    for row, alignment in zip(rows, result.iter_alignments(rows), strict=True):
        disagreements += _find_word_disagreements(result, row, alignment)
    if not (result.attribution and result.attribution.misattributed):
        return disagreements
    for turn in result.attribution.misattributed:
        speakers = turn.said_by or "", turn.given_to or ""
        disagreements.append(
            Disagreement(turn.session or "", turn.start, "speaker", *speakers, turn.text)
        )
    if all(disagreement.start is not None for disagreement in disagreements):
        disagreements.sort(key=lambda disagreement: (disagreement.id, disagreement.start))
    return disagreements


def _find_word_disagreements(
    result: Result, row: int, alignment: Sequence[AlignmentColumn]
) -> list[Disagreement]:
    """Return one disagreement for each run of mismatched columns, or else the whole row."""
    segment = result.reference[row]
    location = result.id(row), segment.start
    disagreements = []
    runs = groupby(alignment, lambda column: column.op in _MATCHING_OPERATIONS)
    for is_match, run in runs:
        if is_match:
            continue
        columns = list(run)
        kind = next((column.critical for column in columns if column.critical), "words")
        first = "".join(column.ref for column in columns).strip()
        second = "".join(column.hyp for column in columns).strip()
        disagreements.append(Disagreement(*location, kind, first, second, str(segment.text)))
    texts = str(segment.text), str(result.hypothesis[row].text)
    return disagreements or [Disagreement(*location, "words", *texts, "")]
