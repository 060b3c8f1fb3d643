"""What a system mistook for what: words, tones and other sounds."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from normlang.report.display import truncate_text
from normlang.report.document import Block, Cell, Column, Paragraph, Section, SideBySide, Table
from normlang.report.messages import Joined, Message, Text, find_label
from normlang.result import Result
from normlang.result.alignments import StoredAlignments
from normlang.text.language import Slip

MAX_PAGE_WORDS = 100_000
"""Confusions need a second alignment, so above this many words a page counts them on a sample."""
_MIN_SAMPLE_ROWS = 1000
_MAX_PAGE_PAIRS = 8
_MAX_TONES = 8
_MAX_EXAMPLES = 5
_MAX_OPEN_SYSTEMS = 4
_WORD_WIDTH = 40
_MISSING = "∅"


def build_confusion_section(result: Result, max_pair_count: int) -> Section:
    """Return the most frequent errors, the classes of substitution and the tone matrix."""
    title = Message(
        "common.system_heading", system=result.name, heading=Message("confusions.heading")
    )
    return Section(_build_tables(result, max_pair_count), title)


def build_page_section(results: Sequence[Result]) -> Section:
    step, rows = _get_sample_step(results), select_sample_rows(results)
    blocks: list[Block] = []
    for result in results:
        if tables := _build_tables(_restrict_confusions(result, rows), _MAX_PAGE_PAIRS):
            is_open = not blocks or len(results) <= _MAX_OPEN_SYSTEMS
            blocks.append(Section(tables, result.name, is_open=is_open))
    if blocks and step > 1:
        blocks.insert(0, Paragraph(Message("confusions.sample", step=step), "note"))
    return Section(blocks, Message("confusions.heading"), "confusions")


def _get_sample_step(results: Sequence[Result]) -> int:
    """Return n, such that every nth row is counted."""
    word_count = sum(result.wer.length for result in results)
    max_step = len(results[0].reference) // _MIN_SAMPLE_ROWS
    return max(1, min(word_count // MAX_PAGE_WORDS + 1, max_step))


def select_sample_rows(results: Sequence[Result]) -> list[int]:
    """Return the rows of the sample in which at least one system has a word error."""
    error_columns = [result.ratio("wer")[0] for result in results]
    rows = range(0, len(results[0].reference), _get_sample_step(results))
    return [row for row in rows if any(errors[row] for errors in error_columns)]


def _restrict_confusions(result: Result, rows: Sequence[int]) -> Result:
    """Return a copy of `result` whose confusions are those of `rows`."""
    return replace(result, alignments=StoredAlignments(list(result.alignments.iter_rows(rows))))


def _build_tables(result: Result, max_pair_count: int) -> list[Block]:
    if not result.confusions:
        return []
    tables = [_build_pair_table(result.confusions, max_pair_count)]
    if result.slips:
        tables.append(_build_class_table(result.slips))
    tone_counts = {(s.ref, s.hyp): count for s, count in result.slips.items() if s.kind == "tone"}
    if tone_counts:
        tables.append(_build_tone_matrix(tone_counts))
    return [SideBySide(tables)]


def _format_word(word: str) -> str:
    return truncate_text(word, _WORD_WIDTH) or _MISSING


def _build_pair_table(confusions: Counter[tuple[str, str]], max_count: int) -> Table:
    columns = [
        Column(Message("critical.reference"), is_numeric=False),
        Column(Message("critical.hypothesis"), is_numeric=False),
        Column(Message("confusions.count")),
    ]
    rows: list[list[Text]] = [
        [_format_word(ref), _format_word(hyp), count]
        for (ref, hyp), count in confusions.most_common(max_count)
    ]
    return Table(columns, rows, Message("confusions.pairs"), style="compact")


def _build_class_table(substitution_classes: Counter[Slip]) -> Table:
    totals = Counter[str]()
    examples: dict[str, list[Text]] = {}
    for (kind, ref, hyp), count in substitution_classes.most_common():
        totals[kind] += count
        if ref or hyp:
            example = Joined([_format_word(ref), "→", _format_word(hyp), count])
            examples.setdefault(kind, []).append(example)
    columns = [
        Column(Message("confusions.difference"), is_numeric=False),
        Column(Message("confusions.count")),
        Column(Message("confusions.examples"), is_numeric=False),
    ]
    rows: list[list[Text]] = [
        [
            find_label("confusions.kind", kind),
            total,
            Joined(examples.get(kind, [])[:_MAX_EXAMPLES], ", "),
        ]
        for kind, total in totals.most_common()
    ]
    return Table(columns, rows, Message("confusions.classes"), style="compact")


def _build_tone_matrix(counts: Mapping[tuple[str, str], int]) -> Table:
    """Return a row for each reference tone and a column for each hypothesis tone."""
    frequencies = Counter(tone for pair in counts for tone in pair)
    tones = sorted(tone for tone, _ in frequencies.most_common(_MAX_TONES))
    max_count = max(counts.values())
    rows = []
    for ref_tone in tones:
        row: list[Text | Cell] = [ref_tone]
        for hyp_tone in tones:
            count = counts.get((ref_tone, hyp_tone), 0)
            row.append(Cell(count or "·", style="highlight" if 2 * count > max_count else "normal"))
        rows.append(row)
    columns = [Column("", is_numeric=False), *(Column(tone) for tone in tones)]
    return Table(columns, rows, Message("confusions.tones"), style="matrix")
