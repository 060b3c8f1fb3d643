"""The transcript of a page: selects the rows and passages that fit its size limits."""

from collections.abc import Collection, Mapping, Sequence

from normlang.report.document import Block, Paragraph, Section, TextPosition
from normlang.report.messages import Message, Text, find_label
from normlang.report.page_blocks import Passage, TranscriptSpan, TranscriptView
from normlang.report.sections.critical import get_kind_heading, sort_kinds
from normlang.report.sections.passages import CRITICAL_TAG_PREFIX, LOW_CONFIDENCE, PassageBuilder
from normlang.result import Result
from normlang.result.preloading import preload_alignments

MAX_WORDS = 100_000
"""The limit for the words of all systems together."""
MAX_PASSAGES = 1_000
_TAGS_AFTER_CRITICAL = (
    "substitution",
    "tone",
    "deletion",
    "insertion",
    "speaker",
    "hallucination",
    "unsure",
    "accepted",
    "all",
)


def build_transcript_section(
    results: Sequence[Result], link_targets: Collection[TextPosition]
) -> Section:
    """Return each utterance across all `results`. It includes all `link_targets`."""
    rows = _select_rows(results, {position.row for position in link_targets})
    all_passages = PassageBuilder(preload_alignments(results, rows), link_targets).build_passages(
        rows
    )
    passages = _select_passages(all_passages)
    blocks: list[Block] = [Paragraph(Message("transcript.explanation"), "note")]
    row_count = len(results[0].reference)
    if len(rows) < row_count:
        note = Message("transcript.omitted_rows", count=row_count - len(rows), total=row_count)
        blocks.append(Paragraph(note, "note"))
    if omitted_count := len(all_passages) - len(passages):
        note = Message("transcript.omitted_passages", count=omitted_count, total=len(all_passages))
        blocks.append(Paragraph(note, "note"))
    if passages:
        systems = [result.name for result in results]
        blocks.append(TranscriptView(passages, systems, _build_filters(passages), _build_legend()))
    return Section(blocks, Message("transcript.heading"), "transcripts", is_open=True)


def _select_rows(results: Sequence[Result], linked_rows: Collection[int]) -> list[int]:
    """Return `linked_rows`, and then the rows with the most errors, within the size limits."""
    ratios = [result.ratio(result.headline) for result in results]
    error_counts = [sum(counts) for counts in zip(*(errors for errors, _ in ratios), strict=True)]
    critical_rows = {row for result in results for row, _ in result.critical_index}
    other_rows = sorted(range(len(error_counts)), key=error_counts.__getitem__, reverse=True)
    other_rows.sort(key=lambda row: row not in critical_rows)
    selected_rows = set(linked_rows)
    remaining_words = MAX_WORDS - sum(_estimate_word_count(results, row) for row in linked_rows)
    for row in other_rows[: MAX_PASSAGES + len(linked_rows)]:
        if row in selected_rows or len(selected_rows) >= MAX_PASSAGES:
            continue
        word_count = _estimate_word_count(results, row)
        if word_count <= remaining_words or not selected_rows:
            selected_rows.add(row)
            remaining_words -= word_count
    return sorted(selected_rows)


def _estimate_word_count(results: Sequence[Result], row: int) -> int:
    """Return the size of `row` in all systems. Five characters count as a word in any script."""
    reference_length = len(results[0].reference[row].text)
    return sum(max(reference_length, len(r.hypothesis[row].text)) for r in results) // 5


def _select_passages(passages: Sequence[Passage]) -> list[Passage]:
    """Keep link targets first, then passages with critical errors, then those with any error."""

    def get_priority(index: int) -> tuple[bool, ...]:
        tags = {tag for line in passages[index].lines for tag in line.tags}
        return bool(passages[index].link_targets), "critical" in tags, "error" in tags

    linked_count = sum(1 for passage in passages if passage.link_targets)
    indices = sorted(range(len(passages)), key=get_priority, reverse=True)
    return [passages[index] for index in sorted(indices[: max(MAX_PASSAGES, linked_count)])]


def _build_filters(passages: Sequence[Passage]) -> Mapping[str, Text]:
    used_tags = {tag for passage in passages for line in passage.lines for tag in line.tags}
    critical_kinds = sort_kinds(
        tag.removeprefix(CRITICAL_TAG_PREFIX)
        for tag in used_tags
        if tag.startswith(CRITICAL_TAG_PREFIX)
    )
    filters = {tag: find_label("transcript.tag", tag) for tag in ("error", "critical")}
    filters |= {CRITICAL_TAG_PREFIX + kind: get_kind_heading(kind) for kind in critical_kinds}
    filters |= {tag: find_label("transcript.tag", tag) for tag in _TAGS_AFTER_CRITICAL}
    if "error" not in used_tags:
        filters = {"all": filters["all"]} | filters
    return filters


def _build_legend() -> list[tuple[Text, TranscriptSpan]]:
    def build_example(hyp: str, ref: str, *tags: str) -> TranscriptSpan:
        return TranscriptSpan(hyp, ref, frozenset(tags))

    return [
        (Message("transcript.legend.deleted"), build_example("", "abc", "error")),
        (Message("transcript.legend.inserted"), build_example("abc", "", "error")),
        (Message("transcript.tag.tone"), build_example("à", "á", "error", "tone")),
        (Message("transcript.tag.critical"), build_example("16", "15", "error", "critical")),
        (Message("transcript.legend.accepted"), build_example("20", "", "accepted")),
        (
            Message("transcript.legend.unsure", limit=LOW_CONFIDENCE),
            build_example("abc", "", "unsure"),
        ),
    ]
