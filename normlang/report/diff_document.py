"""The terminal report and the page of `normlang diff`."""

from collections.abc import Sequence

from normlang.align.alignment import Alignment
from normlang.align.edit_distance import split_sides
from normlang.report.document import (
    Block,
    BulletList,
    Cell,
    Column,
    Conclusion,
    Document,
    Paragraph,
    Quotation,
    QuotationList,
    Section,
    Table,
    TextPosition,
)
from normlang.report.excerpts import extract_excerpt
from normlang.report.formatting import describe_omission, format_percent
from normlang.report.locations import format_location
from normlang.report.messages import Message, Number, Text, find_label
from normlang.report.metric_fields import get_label, list_summary_metrics
from normlang.report.sections import critical, notes, ranking, review
from normlang.result import Result
from normlang.review.diff import CRITICAL_KEY, MetricChange, RowChange, RunDiff
from normlang.review.row_words import list_error_regions
from normlang.review.wording import get_character_range
from normlang.statistics.intervals import MIN_ROW_COUNT

DEFAULT_TERMINAL_COUNT = 5
MAX_PAGE_COUNT = 100
_CONTEXT_SIZE = 36


def build_diff_document(diff: RunDiff, max_count: int = DEFAULT_TERMINAL_COUNT) -> Document:
    """Return the report for a terminal, with at most `max_count` items in each list."""
    paragraphs = [Paragraph(sentence) for sentence in _list_notes(diff)]
    return Document(
        [
            Section([Paragraph(ranking.describe_corpus([diff.old, diff.new]))]),
            Section([describe_diff(diff)]),
            Section([_build_metric_table(diff)]),
            *_build_list_sections(diff, max_count),
            Section([*paragraphs, Paragraph(diff.old.signature, "code")]),
        ]
    )


def build_diff_page(diff: RunDiff) -> Document:
    from normlang.report import results_page

    results = [diff.old, diff.new]
    summary: list[Block] = [describe_diff(diff), _build_metric_table(diff)]
    if sentences := [*_list_notes(diff), *notes.collect_reader_notes(results)]:
        summary.append(Section([BulletList(sentences)], Message("page.notes")))
    sections = [
        Section(summary, id="summary"),
        *_build_list_sections(diff, MAX_PAGE_COUNT),
        review.build_page_section(results, None),
        results_page.build_method_section(results, [Message("diff.method")]),
    ]
    return results_page.build_results_page(results, sections, Message("diff.title"))


def describe_diff(diff: RunDiff) -> Conclusion:
    """Return the outcome of the headline metric, and what happened to the critical errors."""
    if (change := diff.headline_change) is None:
        return Conclusion(Message("verdict.no_rate"))
    headline = Message(
        f"diff.headline.{change.outcome}",
        old=diff.old.name,
        new=diff.new.name,
        metric=find_label("verdict.metric", change.key),
        old_rate=format_percent(change.old),
        new_rate=format_percent(change.new),
        minimum=MIN_ROW_COUNT,
    )
    reasons = [Message("diff.rows", worse=len(diff.regressions), better=len(diff.improvements))]
    warnings = []
    if critical_change := diff.critical_change:
        counts = {"new": len(diff.new_critical), "fixed": len(diff.fixed_critical)}
        if critical_change.outcome == "worse":
            warnings.append(Message("diff.critical_worse", **counts))
        else:
            reasons.append(Message("diff.critical", **counts))
    return Conclusion(headline, reasons, warnings)


def _list_notes(diff: RunDiff) -> list[Text]:
    results = [diff.old, diff.new]
    return [
        *review.list_correction_notes(results),
        *notes.list_missing_rows(results),
        *notes.list_clock_offsets(results),
        *notes.list_language_limits(results),
        *notes.list_term_notes(results),
    ]


def _build_metric_table(diff: RunDiff) -> Table:
    """Return a row for each metric. Its long label says whether it counts errors or hits."""
    columns = [
        Column("", is_numeric=False),
        Column(diff.old.name),
        Column(diff.new.name),
        Column(Message("diff.column.change")),
        Column(Message("diff.column.interval")),
        Column("", is_numeric=False),
    ]
    summary_keys = {metric.key for metric in list_summary_metrics([diff.old, diff.new])}
    if "figures" in diff.old.metrics:
        # Entities are the sum of figures and names, which have intervals.
        summary_keys.discard("entities")
    changes = [c for c in diff.all_changes if c.is_testable or c.key in summary_keys]
    rows = [_format_metric_change(change) for change in changes]
    return Table(columns, rows, note=Message("diff.table_note"))


def _format_metric_change(change: MetricChange) -> list[Text | Cell]:
    is_count = change.key == CRITICAL_KEY
    scale, format_spec = (1, "+z,.0f") if is_count else (100, "+z,.2f")
    label = Message("critical.heading") if is_count else get_label(change.key, "label")
    values = [value if is_count else format_percent(value) for value in (change.old, change.new)]
    interval: Text = None
    if bounds := change.difference.interval:
        low, high = (
            Number(scale * bound, "+z,.1f" if is_count else format_spec) for bound in bounds
        )
        interval = Message("diff.interval", low=low, high=high)
    outcome = Cell(
        find_label("diff.outcome", change.outcome, default=""),
        style="alert" if change.outcome == "worse" else "normal",
    )
    return [label, *values, Number(scale * change.difference.value, format_spec), interval, outcome]


def _build_list_sections(diff: RunDiff, max_count: int) -> list[Section]:
    return [
        _build_critical_section("new_critical", diff.new, diff.new_critical, max_count),
        _build_row_section("regressions", diff, diff.regressions, max_count),
        _build_critical_section("fixed_critical", diff.old, diff.fixed_critical, max_count),
        _build_row_section("improvements", diff, diff.improvements, max_count),
    ]


def _build_list_section(key: str, quotations: Sequence[Quotation], total: int) -> Section:
    blocks: list[Block] = [QuotationList(quotations)] if quotations else []
    if blocks and total > len(quotations):
        blocks.append(Paragraph(describe_omission(total - len(quotations)), "note"))
    return Section(blocks, Message(f"diff.heading.{key}"), key.replace("_", "-"))


def _build_critical_section(
    key: str, result: Result, indices: Sequence[int], max_count: int
) -> Section:
    """Return the errors `indices` of `result`, the most severe kind first."""
    critical_index = result.critical_index
    kinds = critical.sort_kinds(result.critical_counts)
    ordered_indices = sorted(indices, key=lambda index: kinds.index(critical_index[index][1]))
    quotations = [critical.quote_error(result, index) for index in ordered_indices[:max_count]]
    return _build_list_section(key, quotations, len(indices))


def _build_row_section(
    key: str, diff: RunDiff, changes: Sequence[RowChange], max_count: int
) -> Section:
    quotations = [_quote_row_change(diff, change) for change in changes[:max_count]]
    return _build_list_section(key, quotations, len(changes))


def _quote_row_change(diff: RunDiff, change: RowChange) -> Quotation:
    """Return the three texts around the largest error that only the worse run has."""
    old, new = (result.alignments.get_row(change.row) for result in (diff.old, diff.new))
    worse, better = (new, old) if change.new_error_count > change.old_error_count else (old, new)
    start, end = _find_largest_new_error(worse, better)
    segmenter = diff.old.settings.normalizer.language.segmenter
    ref_span = get_character_range(worse.ref, start, end)
    excerpts = [extract_excerpt(worse.ref.text, ref_span, _CONTEXT_SIZE, segmenter)]
    correct_lines = [0]
    for line_index, (_, hyp, ops) in enumerate((old, new), 1):
        ref_side, _ = split_sides(ops)
        hyp_end = min(ref_side.map_position(end, after_gap=True), len(hyp.words))
        hyp_start = min(ref_side.map_position(start, after_gap=False), hyp_end)
        hyp_span = get_character_range(hyp, hyp_start, hyp_end)
        excerpts.append(extract_excerpt(hyp.text, hyp_span, _CONTEXT_SIZE, segmenter))
        if hyp.words[hyp_start:hyp_end] == worse.ref.words[start:end]:
            correct_lines.append(line_index)
    labels = [Message("critical.reference"), Message("diff.label.old"), Message("diff.label.new")]
    return Quotation(
        title=Message(
            f"diff.row_errors.{diff.old.headline}",
            old=change.old_error_count,
            new=change.new_error_count,
        ),
        location=format_location(diff.old, change.row),
        lines=list(zip(labels, excerpts, strict=True)),
        link=TextPosition(change.row, ref_span[0]),
        correct_lines=correct_lines,
    )


def _find_largest_new_error(worse: Alignment, better: Alignment) -> tuple[int, int]:
    """Return the range of reference words of the largest error that `better` does not share."""
    worse_errors, better_errors = (
        {
            (
                region.ref_start,
                region.ref_end,
                *hyp.words[region.hyp_start : region.hyp_end],
            ): region
            for region in list_error_regions(ops)
        }
        for _, hyp, ops in (worse, better)
    )
    if not worse_errors:
        return 0, len(worse.ref.words)
    key = max(worse_errors, key=lambda key: (key not in better_errors, worse_errors[key].size))
    return worse_errors[key].ref_start, worse_errors[key].ref_end
