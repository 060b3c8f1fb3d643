"""Converts the alignments of a row into passages that show all systems together."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import partial
from itertools import accumulate, groupby

from normlang.align.columns import AlignmentColumn
from normlang.model import get_recording_id
from normlang.report.document import TextPosition
from normlang.report.locations import format_location
from normlang.report.messages import Joined, Message, Text
from normlang.report.page_blocks import Passage, TranscriptLine, TranscriptSpan
from normlang.report.sections.critical import get_kind_label
from normlang.report.sections.hallucinations import describe_reason
from normlang.result import Result
from normlang.text.language import Language

PASSAGE_LENGTH = 400
"""A reference text of twice this many characters or more is split into passages."""
LOW_CONFIDENCE = 0.7
CRITICAL_TAG_PREFIX = "critical-"
_ERROR_OPERATIONS = frozenset({"substitution", "deletion", "insertion"})
_NO_TAGS: frozenset[str] = frozenset()

type Alignment = Sequence[AlignmentColumn]


class PassageBuilder:
    def __init__(self, results: Sequence[Result], link_targets: Collection[TextPosition]) -> None:
        self._results = results
        self._hallucinations = {result.name: dict(result.hallucinations) for result in results}
        self._link_targets: dict[int, list[TextPosition]] = defaultdict(list)
        for position in sorted(link_targets):
            self._link_targets[position.row].append(position)

    def build_passages(self, rows: Sequence[int]) -> list[Passage]:
        return [passage for row in rows for passage in self._split_row(row)]

    def _split_row(self, row: int) -> list[Passage]:
        alignments = [_build_columns(result, row) for result in self._results]
        text = self._results[0].reference[row].text
        start_offsets = _find_passage_starts(len(text), alignments)
        end_offsets = [*start_offsets[1:], len(text)]
        parts_by_system = [_split_alignment(alignment, start_offsets) for alignment in alignments]
        link_targets: list[list[TextPosition]] = [[] for _ in start_offsets]
        for position in self._link_targets[row]:
            link_targets[bisect_right(start_offsets, position.offset) - 1].append(position)
        passages = []
        for index, parts in enumerate(zip(*parts_by_system, strict=True)):
            location = format_location(self._results[0], row)
            if len(start_offsets) > 1:
                part = Message("transcript.part", number=index + 1, total=len(start_offsets))
                location = Joined([location, part], " · ")
            lines = [
                self._build_line(result, row, columns)
                for result, columns in zip(self._results, parts, strict=True)
            ]
            reference = text[start_offsets[index] : end_offsets[index]]
            passages.append(Passage(location, reference, _merge_lines(lines), link_targets[index]))
        return passages

    def _build_line(self, result: Result, row: int, columns: Alignment) -> TranscriptLine:
        spans = list(_build_spans(result.settings.normalizer.language, columns))
        tags = {tag for span in spans for tag in span.tags}
        remarks: list[Text] = []
        if reason := self._hallucinations[result.name].get(row):
            tags.add("hallucination")
            remarks.append(Message("transcript.hallucination", reason=describe_reason(reason)))
        if remark := _describe_wrong_speaker(result, row):
            tags.update(("speaker", "error"))
            remarks.append(remark)
        return TranscriptLine([result.name], spans, remarks, frozenset(tags))


def _build_columns(result: Result, row: int) -> Alignment:
    ref, hyp, operations = result.alignments.get_row(row)
    has_marks = operations or ref.form_ranges or hyp.form_ranges or result.hypothesis[row].words
    # Most rows have nothing to mark. They need columns only to be split into passages.
    columns = result.alignment(row) if has_marks or len(ref.text) >= 2 * PASSAGE_LENGTH else []
    return columns or [
        AlignmentColumn("hit", result.reference[row].text, result.hypothesis[row].text, "", "")
    ]


def _get_column_offsets(alignment: Alignment) -> list[int]:
    """Return the offset of each column in the reference text."""
    return list(accumulate((len(column.ref) for column in alignment[:-1]), initial=0))


def _find_passage_starts(text_length: int, alignments: Sequence[Alignment]) -> list[int]:
    """Return offsets about `PASSAGE_LENGTH` apart, at which a column starts in all alignments."""
    start_offsets = [0]
    if text_length >= 2 * PASSAGE_LENGTH:
        shared_offsets = set.intersection(*(set(_get_column_offsets(a)) for a in alignments))
        for offset in sorted(shared_offsets):
            if start_offsets[-1] + PASSAGE_LENGTH <= offset <= text_length - PASSAGE_LENGTH // 2:
                start_offsets.append(offset)
    return start_offsets


def _split_alignment(alignment: Alignment, start_offsets: Sequence[int]) -> Sequence[Alignment]:
    if len(start_offsets) == 1:
        return [alignment]
    parts: list[list[AlignmentColumn]] = [[] for _ in start_offsets]
    for offset, column in zip(_get_column_offsets(alignment), alignment, strict=True):
        parts[bisect_right(start_offsets, offset) - 1].append(column)
    return parts


def _merge_lines(lines: Iterable[TranscriptLine]) -> list[TranscriptLine]:
    """Merge lines that differ only in their system."""
    merged_lines: list[TranscriptLine] = []
    for line in lines:
        for index, other in enumerate(merged_lines):
            if (other.spans, other.remarks) == (line.spans, line.remarks):
                merged_lines[index] = other._replace(systems=[*other.systems, *line.systems])
                break
        else:
            merged_lines.append(line)
    return merged_lines


def _get_column_tags(language: Language, column: AlignmentColumn) -> frozenset[str]:
    """Return the tags that determine how `column` is shown. A correct word has none."""
    if column.op == "hit" and column.confidence is None:  # the common case, kept fast
        return _NO_TAGS
    tags = set()
    if column.op == "accepted":
        tags.add("accepted")
    elif column.op in _ERROR_OPERATIONS:
        tags.add("error")
    if column.op == "substitution" and language.slip(column.said, column.heard).kind == "tone":
        tags.add("tone")
    if column.critical:
        tags.update(("critical", CRITICAL_TAG_PREFIX + column.critical))
    if column.confidence is not None and column.confidence < LOW_CONFIDENCE:
        tags.add("unsure")
    return frozenset(tags)


def _build_spans(language: Language, columns: Alignment) -> Iterator[TranscriptSpan]:
    """Yield a span for each run of columns with equal tags."""
    for tags, group in groupby(columns, partial(_get_column_tags, language)):
        run = list(group)
        hyp = "".join([column.hyp for column in run])
        if not tags:
            yield TranscriptSpan(hyp)
            continue
        confidences = [column.confidence for column in run if column.confidence is not None]
        yield TranscriptSpan(
            hyp,
            ref="".join(column.ref for column in run),
            tags=tags | _ERROR_OPERATIONS.intersection(column.op for column in run),
            critical_label=get_kind_label(run[0].critical) if run[0].critical else "",
            low_confidence=min(confidences) if "unsure" in tags else None,
        )


def _describe_wrong_speaker(result: Result, row: int) -> Message | None:
    """Return a remark if the system attributes most of `row` to another speaker."""
    if not result.attribution:
        return None
    ref, label = result.reference[row], result.hypothesis[row].speaker
    if label is None:
        return None
    mapping = result.attribution.mapping.get(get_recording_id(ref), {})
    if label not in mapping:
        return Message("transcript.extra_speaker", speaker=label)
    if mapping[label] != ref.speaker:
        return Message("transcript.wrong_speaker", speaker=mapping[label])
    return None
