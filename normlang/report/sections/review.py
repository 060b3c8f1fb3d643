"""The suspect references, and the corrections that were applied to the reference."""

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING

from normlang.corpus.corrections.model import ACTIONS
from normlang.report.display import truncate_text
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
from normlang.report.formatting import describe_omission
from normlang.report.locations import format_location
from normlang.report.messages import Message, Text
from normlang.result import Result

if TYPE_CHECKING:
    from normlang.review.suspects import Suspect, SuspectSummary

MAX_SUMMARY_SUSPECTS = 2
MAX_PAGE_SUSPECTS = 30
MAX_PAGE_CORRECTIONS = 200
# In characters.
_COMPACT_CONTEXT_SIZE = 10
_CONTEXT_SIZE = 36
_CORRECTION_WIDTH = 70


def list_correction_notes(results: Sequence[Result]) -> list[Text]:
    counts = Counter(correction.action for correction in results[0].settings.corrections)
    arguments = {action: counts[action] for action in ACTIONS}
    return [Message("review.corrections.note", **arguments)] if counts else []


def list_suspect_notes(summary: SuspectSummary | None) -> list[Text]:
    if not summary or not summary.suspects:
        return []
    return [Message("review.suspects.note", count=len(summary.suspects))]


def build_suspect_summary(summary: SuspectSummary | None) -> Section:
    """Return the suspects with the most errors, one on each line."""
    if not summary or not summary.suspects:
        return Section([])
    quotations = _quote_suspects(summary, MAX_SUMMARY_SUSPECTS, _COMPACT_CONTEXT_SIZE)
    title = Message(
        "common.partial_heading",
        heading=Message("review.suspects.heading"),
        count=len(quotations),
        total=len(summary.suspects),
        option="normlang review",
    )
    return Section([QuotationList(quotations, is_compact=True), *_list_limits(summary)], title)


def build_review_sections(
    results: Sequence[Result],
    summary: SuspectSummary | None,
    max_suspects: int | None = None,
    max_corrections: int | None = None,
) -> list[Section]:
    """Return a list of the suspects and a table of the corrections, where there are any."""
    sections = []
    if summary and summary.suspects:
        quotations = _quote_suspects(summary, max_suspects, _CONTEXT_SIZE)
        blocks = [
            Paragraph(Message("review.suspects.explanation"), "note"),
            QuotationList(quotations),
            *_list_limits(summary),
        ]
        if omitted_count := len(summary.suspects) - len(quotations):
            blocks.append(Paragraph(describe_omission(omitted_count), "note"))
        sections.append(Section(blocks, Message("review.suspects.heading")))
    if corrections := results[0].settings.corrections:
        rows: list[list[Text]] = [
            [
                correction.id,
                Message(f"review.action.{correction.action}"),
                truncate_text(correction.ref, _CORRECTION_WIDTH),
                truncate_text(correction.text, _CORRECTION_WIDTH),
            ]
            for correction in corrections[:max_corrections]
        ]
        labels = [Message(f"review.column.{name}") for name in ("id", "action", "ref", "text")]
        columns = [Column(label, is_numeric=False) for label in labels]
        table = Table(columns, rows, note=describe_omission(len(corrections) - len(rows)))
        sections.append(Section([table], Message("review.corrections.heading")))
    return sections


def build_page_section(results: Sequence[Result], summary: SuspectSummary | None) -> Section:
    sections = build_review_sections(results, summary, MAX_PAGE_SUSPECTS, MAX_PAGE_CORRECTIONS)
    return Section(sections, Message("review.heading"), "reference")


def _list_limits(summary: SuspectSummary) -> list[Block]:
    count = summary.unexamined_row_count
    return [Paragraph(Message("review.suspects.unexamined", count=count), "note")] if count else []


def _quote_suspects(
    summary: SuspectSummary, max_count: int | None, context_size: int
) -> list[Quotation]:
    suspects = summary.suspects[:max_count]
    return [_quote_suspect(suspect, summary.results, context_size) for suspect in suspects]


def _quote_suspect(suspect: Suspect, results: Sequence[Result], context_size: int) -> Quotation:
    result = results[0]
    segmenter = result.settings.normalizer.language.segmenter
    (start, end), replacement = suspect.wording.span, suspect.wording.replacement
    ref = result.reference[suspect.row].text
    proposed = ref[:start] + replacement + ref[end:]
    proposed_span = (
        start + len(replacement) - len(replacement.lstrip()),
        start + len(replacement.rstrip()),
    )
    return Quotation(
        title=Message("review.suspects.votes", votes=len(suspect.votes.voters), total=len(results)),
        location=format_location(result, suspect.row),
        lines=[
            (
                Message("review.suspects.reference"),
                extract_excerpt(ref, (start, end), context_size, segmenter),
            ),
            (
                Message("review.suspects.systems"),
                extract_excerpt(proposed, proposed_span, context_size, segmenter),
            ),
        ],
        link=TextPosition(suspect.row, start),
    )
