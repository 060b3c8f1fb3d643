"""normlang inspect"""

import os
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

import click

from normlang.cli import options
from normlang.model import Lines, Segment, Transcript
from normlang.readers import Source
from normlang.readers import Table as InputTable
from normlang.readers.detection import get_reader
from normlang.readers.loading import load_source, load_transcripts
from normlang.readers.tables import describe_columns
from normlang.report.display import truncate_text
from normlang.report.document import BulletList, Column, Document, Section, Table
from normlang.report.terminal_renderer import render_terminal

_MAX_LISTED_NAMES = 12
_MAX_TEXT_WIDTH = 200


@click.command("inspect")
@click.argument("path", metavar="FILE")
@click.option(
    "--hypothesis",
    "is_hypothesis",
    is_flag=True,
    help="Read FILE as a hypothesis. Any --hyp-* option implies this.",
)
@click.option(
    "--limit",
    type=click.IntRange(0),
    default=5,
    metavar="N",
    help="Number of segments to show. [default: 5]",
)
@click.option("--lang", metavar="CODE", help="Show the texts normalized for this language.")
@options.policy
@options.paired_input
def inspect_file(
    path: str, is_hypothesis: bool, limit: int, lang: str | None, policy: str, **arguments: Any
) -> None:
    """Show how FILE is read: its format, columns, speakers, times and first segments."""
    read_options = options.build_read_options(arguments)
    if is_hypothesis or any(value for name, value in arguments.items() if name.startswith("hyp_")):
        read_options = read_options.for_hypotheses()
    source = Source(path, read_options)
    if os.path.isdir(path):
        transcripts, column_rows = load_transcripts(path, read_options), []
    else:
        transcripts = load_source(source)
        column_rows = list(_describe_tables(source, transcripts[0].format or ""))
    sections = []
    for transcript in transcripts:
        summary = [
            ["format", transcript.format or ""],
            *column_rows,
            *_summarize_transcript(transcript),
        ]
        if len(transcripts) > 1:
            summary.insert(0, ["system", transcript.name])
        summary_table = Table([Column("", is_numeric=False)] * 2, summary)
        sections.append(Section([summary_table, BulletList(transcript.notes)]))
        if segments := _normalize_segments(transcript.segments[:limit], lang, policy):
            sections.append(Section([_tabulate_segments(segments)]))
    click.echo(render_terminal(Document(sections)))


def _describe_tables(source: Source, format: str) -> Iterator[list[str]]:
    content = get_reader(format).read(source)
    if isinstance(content, Transcript):
        return
    for table in [content] if isinstance(content, InputTable) else content:
        columns = [f"{name} ({use})" for name, use in describe_columns(source, table) if name]
        yield [f"columns of {table.name}" if table.name else "columns", _format_names(columns)]


def _summarize_transcript(transcript: Transcript) -> Iterator[list[str]]:
    segments = transcript.segments
    empty_count = sum(1 for text in transcript.texts if not text.strip())
    yield ["segments", f"{len(segments):,}" + (f" ({empty_count:,} empty)" if empty_count else "")]
    if isinstance(segments, Lines):
        return
    if recordings := list(
        dict.fromkeys(segment.session for segment in segments if segment.session)
    ):
        yield ["recordings", _format_names(recordings)]
    segment_counts = Counter(segment.speaker for segment in segments)
    speakers = [f"{name or 'unknown'} ({count:,})" for name, count in segment_counts.most_common()]
    yield ["speakers", _format_names(speakers) if any(segment_counts) else "none"]
    yield ["times", _describe_times(segments)]
    if transcript.ignored:
        yield ["ignored regions", f"{len(transcript.ignored):,}"]


def _describe_times(segments: Sequence[Segment]) -> str:
    times = [time for s in segments for time in (s.start, s.end) if time is not None]
    if not times:
        return "none"
    description = f"{min(times):.2f} s to {max(times):.2f} s"
    if open_count := sum(1 for segment in segments if segment.end is None):
        description += f" (segments without an end: {open_count:,})"
    return description


def _format_names(names: Sequence[str]) -> str:
    omitted_count = len(names) - _MAX_LISTED_NAMES
    listed = ", ".join(names[:_MAX_LISTED_NAMES])
    return f"{listed}, and {omitted_count:,} more" if omitted_count > 0 else listed


def _normalize_segments(
    segments: Sequence[Segment], lang: str | None, policy: str
) -> Sequence[Segment]:
    if lang is None:
        return segments
    from normlang.text.normalizer import Normalizer

    normalizer = Normalizer(lang, policy)
    return [segment._replace(text=normalizer(segment.text)) for segment in segments]


def _tabulate_segments(segments: Sequence[Segment]) -> Table:
    """Return a row for each segment, with only the columns that have values."""
    cells_by_label = {
        "line": [str(segment.line or "") for segment in segments],
        "id": [segment.id or "" for segment in segments],
        "recording": [segment.session or "" for segment in segments],
        "speaker": [segment.speaker or "" for segment in segments],
        "start": [_format_seconds(segment.start) for segment in segments],
        "end": [_format_seconds(segment.end) for segment in segments],
        "text": [truncate_text(segment.text, _MAX_TEXT_WIDTH) for segment in segments],
    }
    labels = [label for label, cells in cells_by_label.items() if any(cells)]
    columns = [Column(label, is_numeric=label in ("line", "start", "end")) for label in labels]
    return Table(columns, list(zip(*(cells_by_label[label] for label in labels), strict=True)))


def _format_seconds(time: float | None) -> str:
    return "" if time is None else f"{time:.2f}"
