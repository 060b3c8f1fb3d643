"""The reports of `normlang check` and `normlang agree`."""

from collections.abc import Sequence

from normlang.report.display import truncate_text
from normlang.report.document import Block, Column, Document, Paragraph, Section, Table
from normlang.report.formatting import format_percent, format_time
from normlang.report.locations import has_multiple_recordings
from normlang.report.messages import Joined, Message, Text, find_label
from normlang.report.study_labels import build_list_section
from normlang.result import Result
from normlang.study.agreement import AGREEMENT_METRICS, Disagreement
from normlang.study.clip import ClipCheck, Requirement

LISTENING_REMINDERS = (
    Message("study.clip.listen.remote"),
    Message("study.clip.listen.accent"),
    Message("study.clip.listen.silence"),
)
_STATUS_KEYS = {True: "met", False: "unmet", None: "unknown"}
_EXCERPT_WIDTH, _CONTEXT_WIDTH = 30, 48


def build_clip_document(check: ClipCheck) -> Document:
    text_column = Column("", is_numeric=False)
    amount_columns = Column(Message("study.clip.found")), Column(Message("study.clip.needed"))
    rows = [
        [
            Message(f"study.clip.label.{requirement.key}"),
            _format_amount(requirement.key, requirement.value),
            _format_target(requirement),
            Message(f"study.clip.status.{_STATUS_KEYS[requirement.is_met]}"),
            describe_requirement(requirement, check),
        ]
        for requirement in check.requirements
    ]
    sections = [Section([Table([text_column, *amount_columns, text_column, text_column], rows)])]
    if check.unused_terms:
        note = Message("eval.unused_terms", terms=check.unused_terms)
        sections.append(Section([Paragraph(note)]))
    sections.append(build_list_section(Message("study.clip.listen.heading"), LISTENING_REMINDERS))
    return Document(sections)


def describe_requirement(requirement: Requirement, check: ClipCheck) -> Text:
    """Return what it takes to measure `requirement`, or how it was counted, or nothing."""
    if requirement.value is None:
        return Message(f"study.clip.needs.{requirement.key}")
    if requirement.key == "terms":
        return Message("study.clip.occurrences", count=check.term_occurrence_count)
    if requirement.key == "speakers" and check.recording_count > 1:
        return Message("study.clip.per_recording")
    return ""


def _format_amount(key: str, value: float | None) -> Text:
    if value is None:
        return None
    if key == "overlap_seconds":
        return Message("study.clip.seconds", seconds=round(value, 1))
    return format_time(value) if key == "seconds" else value


def _format_target(requirement: Requirement) -> Text:
    amount = _format_amount(requirement.key, requirement.target)
    return Message("study.clip.about", amount=amount) if requirement.key == "seconds" else amount


def build_agreement_document(
    first_name: str, result: Result, disagreements: Sequence[Disagreement]
) -> Document:
    """Return the report on two transcribers. `result` has the first one as its reference."""
    introduction = Message("study.agree.introduction", first=first_name, second=result.name)
    blocks: list[Block] = []
    if result.missing:
        blocks.append(Paragraph(Message("study.agree.missing", names=result.missing)))
    if disagreements:
        blocks.append(_build_disagreement_table(result, disagreements))
    else:
        blocks.append(Paragraph(Message("study.agree.none")))
    return Document(
        [Section([Paragraph(introduction)]), Section([_build_rate_table(result)]), Section(blocks)]
    )


def _build_rate_table(result: Result) -> Table:
    columns = [
        Column("", is_numeric=False),
        Column(Message("study.agree.column.rate")),
        Column(Message("study.agree.column.counts")),
    ]
    rows: list[list[Text]] = [
        [
            Message(f"study.agree.metric.{metric}"),
            format_percent(counts.rate),
            Message("common.fraction", part=counts.errors, total=counts.length),
        ]
        for metric in AGREEMENT_METRICS
        if (counts := result.get(metric))
    ]
    return Table(columns, rows)


def _build_disagreement_table(result: Result, disagreements: Sequence[Disagreement]) -> Table:
    shows_recording = has_multiple_recordings(result)
    rows = []
    for row_id, start, kind, first, second, context in disagreements:
        location: Text = row_id
        if start is not None:
            location = Joined([row_id if shows_recording else None, format_time(start)])
        focus_index = 0 if kind == "speaker" else max(context.find(first), 0)
        excerpts = [
            truncate_text(text, _EXCERPT_WIDTH) or Message("study.agree.nothing")
            for text in (first, second)
        ]
        label = find_label("study.agree.kind", kind, default=find_label("critical.kind", kind))
        rows.append(
            [location, label, *excerpts, truncate_text(context, _CONTEXT_WIDTH, focus_index)]
        )
    labels: list[Text] = [
        Message("study.agree.column.location"),
        Message("study.agree.column.kind"),
        "A",
        "B",
        Message("study.agree.column.context"),
    ]
    title = Message("study.agree.heading", count=len(disagreements))
    return Table([Column(label, is_numeric=False) for label in labels], rows, title)
