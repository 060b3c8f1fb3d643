"""The parts that the pages of `eval` and `scorecard` share."""

from collections.abc import Sequence

from normlang.report.document import (
    Block,
    BulletList,
    Conclusion,
    Document,
    Paragraph,
    Section,
    SideBySide,
    collect_text_positions,
)
from normlang.report.messages import Message, Text, find_label
from normlang.report.metric_fields import get_label, list_measured_metrics
from normlang.report.sections import confusions, critical, metrics, ranking, timeline
from normlang.report.sections.hallucinations import build_hallucination_section
from normlang.report.sections.spellings import build_spelling_section
from normlang.report.sections.transcript import build_transcript_section
from normlang.result import Result
from normlang.result.preloading import preload_alignments

MAX_GROUPS = 30
"""The number of values of a field that a breakdown shows."""
MAX_HALLUCINATIONS = 30
MAX_SPELLINGS = 50
MAX_SUMMARY_REASONS = 2
"""The method section has the other reasons of a verdict."""
_QUOTATIONS_PER_ROW = 3
_MAX_SYSTEMS_FOR_TWO_ROWS = 4


def prepare_results(results: Sequence[Result]) -> list[Result]:
    """Return `results` with the alignments that the confusions and the transcript share."""
    return preload_alignments(results, confusions.select_sample_rows(results))


def build_results_page(
    results: Sequence[Result], sections: Sequence[Section], title: Text = ""
) -> Document:
    """Return a page of `sections`, followed by a transcript with every passage they link to."""
    transcript = build_transcript_section(results, collect_text_positions(sections))
    return Document(
        [*sections, transcript],
        title or Message("page.title"),
        ranking.describe_corpus(results),
        results[0].settings.normalizer.language.code,
    )


def build_summary_section(
    results: Sequence[Result],
    conclusion: Conclusion,
    standings: Sequence[Block],
    unmeasured: Sequence[Text],
    notes: Sequence[Text],
) -> Section:
    """Return the first screen: the verdict, the `standings` and the most severe errors."""
    row_count = 2 if len(results) <= _MAX_SYSTEMS_FOR_TWO_ROWS else 1
    lists = {"page.unmeasured": unmeasured, "page.notes": notes}
    blocks = [
        Conclusion(
            conclusion.headline, conclusion.reasons[:MAX_SUMMARY_REASONS], conclusion.warnings
        ),
        *standings,
        critical.build_highlights_section(results, row_count * _QUOTATIONS_PER_ROW),
        SideBySide(
            [
                Section([BulletList(items)], Message(title))
                for title, items in lists.items()
                if items
            ]
        ),
    ]
    return Section(blocks, id="summary")


def build_detail_sections(results: Sequence[Result], group_columns: Sequence[str]) -> list[Section]:
    columns = [column.strip().lower() for column in group_columns]
    if any(segment.speaker for segment in results[0].reference):
        columns.append("speaker")
    breakdowns: list[Block] = [
        Paragraph(Message("page.breakdowns.explanation"), "note"),
        *metrics.build_metric_sections(results, "label"),
        metrics.build_entity_kind_section(results),
        build_spelling_section(results, MAX_SPELLINGS),
        *(
            metrics.build_breakdown_section(results, column, "label", MAX_GROUPS)
            for column in dict.fromkeys(columns)
        ),
        build_hallucination_section(results, MAX_HALLUCINATIONS),
    ]
    return [
        critical.build_page_section(results),
        Section(breakdowns, Message("page.breakdowns.heading"), "breakdowns"),
        confusions.build_page_section(results),
        timeline.build_page_section(results),
    ]


def build_method_section(
    results: Sequence[Result], sentences: Sequence[Text], blocks: Sequence[Block] = ()
) -> Section:
    """Return the explanation of the scores, with further `sentences` and `blocks`."""
    definitions = [
        Message("page.method.definition", metric=get_label(metric.key, "label"), text=description)
        for metric in list_measured_metrics(results)
        if (description := find_label("metrics.description", metric.key, default=""))
    ]
    general = [Message("page.method.principle"), Message("page.method.intervals"), *sentences]
    signature = [
        Paragraph(Message("page.method.signature_explanation")),
        Paragraph(results[0].signature, "code"),
    ]
    content = [
        BulletList(general),
        Section([BulletList(definitions)], Message("page.method.metrics")),
        *blocks,
        Section(signature, Message("page.method.signature")),
    ]
    return Section(content, Message("page.method.heading"), "method")
