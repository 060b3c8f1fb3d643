"""Critical errors, quoted in their original spelling."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, zip_longest

from normlang.report.document import (
    Block,
    Column,
    Paragraph,
    Quotation,
    QuotationList,
    Section,
    Table,
    TextPosition,
)
from normlang.report.excerpts import extract_excerpt
from normlang.report.locations import format_location
from normlang.report.messages import Message, Text, find_label
from normlang.report.metric_fields import is_critical_measured
from normlang.result import Result

KINDS_BY_SEVERITY = ("negation", "opposite", "figure", "date", "name", "hallucination")
"""The most severe kind comes first. Other kinds follow these."""
MAX_PAGE_QUOTATIONS = 150
SECTION_ID = "critical"
# The number of characters on each side of an error.
_COMPACT_CONTEXT_SIZE = 12
_CONTEXT_SIZE = 36
_FULL_CONTEXT_SIZE = 200

type ErrorReference = tuple[Result, int]
"""A result and an index into its `critical`."""


def get_kind_label(kind: str) -> Text:
    return find_label("critical.kind", kind)


def get_kind_heading(kind: str) -> Text:
    return Message("common.capitalized", text=get_kind_label(kind))


def get_error_title(kind: str, change: str) -> Text:
    """Return the name of an error, such as `dropped negation`."""
    title = Message(
        "critical.title", change=find_label("critical.change", change), kind=get_kind_label(kind)
    )
    return find_label(f"critical.special_title.{kind}", change, default=title)


def sort_kinds(kinds: Iterable[str]) -> list[str]:
    """Return the distinct `kinds`, the most severe first."""
    distinct_kinds = set(kinds)
    known_kinds = [kind for kind in KINDS_BY_SEVERITY if kind in distinct_kinds]
    return known_kinds + sorted(distinct_kinds.difference(known_kinds))


def interleave[T](sequences: Iterable[Iterable[T]]) -> Iterator[T]:
    """Yield the first item of each sequence, then the second of each, and so on."""
    for items in zip_longest(*sequences):
        yield from (item for item in items if item is not None)


def select_errors(results: Sequence[Result], max_count: int) -> list[ErrorReference]:
    """Return at most `max_count` errors, the most severe kind first, with systems interleaved.

    About half of `max_count` is divided among the kinds, so that a frequent kind does not
    displace the others. The most severe errors fill the remainder.
    """
    results = [result for result in results if is_critical_measured(result)]
    kinds = sort_kinds(kind for result in results for kind in result.critical_counts)
    candidates = [
        list(islice(interleave(_iter_errors(result, kind) for result in results), max_count))
        for kind in kinds
    ]
    counts = [0] * len(kinds)
    for index, errors in enumerate(candidates[: 2 * max_count // 3]):
        counts[index] = min(len(errors), max(1, max_count // (2 * len(kinds))))
    for index, errors in enumerate(candidates):
        counts[index] = min(len(errors), counts[index] + max_count - sum(counts))
    return [
        error for errors, count in zip(candidates, counts, strict=True) for error in errors[:count]
    ]


def _iter_errors(result: Result, kind: str) -> Iterator[ErrorReference]:
    for index, (_, error_kind) in enumerate(result.critical_index):
        if error_kind == kind:
            yield result, index


def quote_error(result: Result, index: int, context_size: int = _CONTEXT_SIZE) -> Quotation:
    """Return `result.critical[index]` with `context_size` characters on each side."""
    error = result.get_critical(index)
    ref_span, hyp_span = result.locate_critical(index)
    segmenter = result.settings.normalizer.language.segmenter
    ref = extract_excerpt(result.reference[error.row].text, ref_span, context_size, segmenter)
    hyp = extract_excerpt(result.hypothesis[error.row].text, hyp_span, context_size, segmenter)
    return Quotation(
        title=get_error_title(error.kind, error.change),
        location=format_location(result, error.row),
        lines=[(Message("critical.reference"), ref), (Message("critical.hypothesis"), hyp)],
        system=result.name,
        kind=error.kind,
        link=TextPosition(error.row, ref_span[0]),
    )


def count_errors(results: Sequence[Result]) -> int:
    return sum(result.critical_count for result in results)


def build_critical_section(
    results: Sequence[Result], max_count: int, list_option: str = "--critical"
) -> Section:
    """Return the most severe errors, one on each line. `list_option` is the option for all."""
    quotations = [
        quote_error(result, index, _COMPACT_CONTEXT_SIZE)
        for result, index in select_errors(results, max_count)
    ]
    title: Text = Message("critical.heading")
    if (total := count_errors(results)) > len(quotations):
        title = Message(
            "common.partial_heading",
            heading=title,
            count=len(quotations),
            total=total,
            option=list_option,
        )
    return Section([QuotationList(quotations, is_compact=True)] if quotations else [], title)


def build_full_list_section(result: Result) -> Section:
    """Return all critical errors of one system, in the order of the reference."""
    quotations = [
        quote_error(result, index, _FULL_CONTEXT_SIZE) for index in range(result.critical_count)
    ]
    title = Message(
        "common.system_heading", system=result.name, heading=Message("critical.heading")
    )
    return Section([QuotationList(quotations)] if quotations else [], title)


def build_highlights_section(results: Sequence[Result], max_count: int) -> Section:
    """Return the most severe errors for the first screen of a page."""
    if not is_critical_measured(results[0]):
        return Section([])
    quotations = [quote_error(*error) for error in select_errors(results, max_count)]
    blocks: list[Block] = [QuotationList(quotations)]
    if not quotations:
        blocks = [Paragraph(Message("critical.none"))]
    elif (total := count_errors(results)) > len(quotations):
        link_text = Message("critical.see_all", count=len(quotations), total=total)
        blocks.append(Paragraph(link_text, "note", link=SECTION_ID))
    return Section(blocks, Message("critical.highlights"), id="highlights")


def build_page_section(results: Sequence[Result]) -> Section:
    """Return the error counts by system and kind, and a list of quotations with filters."""
    quotations = [quote_error(*error) for error in select_errors(results, MAX_PAGE_QUOTATIONS)]
    if not quotations:
        return Section([])
    kinds = sort_kinds(quotation.kind for quotation in quotations)
    blocks: list[Block] = [
        Paragraph(Message("critical.explanation"), "note"),
        _build_count_table(results, kinds),
        QuotationList(quotations, filters={kind: get_kind_heading(kind) for kind in kinds}),
    ]
    if omitted_count := count_errors(results) - len(quotations):
        blocks.append(Paragraph(Message("critical.omitted", count=omitted_count), "note"))
    return Section(blocks, Message("critical.heading"), SECTION_ID)


def _build_count_table(results: Sequence[Result], kinds: Sequence[str]) -> Table:
    columns = [Column(Message("common.system"), is_numeric=False), Column(Message("common.total"))]
    columns += [Column(get_kind_heading(kind)) for kind in kinds]
    rows: list[list[Text]] = []
    for result in results:
        counts = result.critical_counts
        rows.append([result.name, result.critical_count, *(counts[kind] for kind in kinds)])
    return Table(columns, rows, style="compact")
