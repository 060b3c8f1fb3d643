"""The `normlang review` command."""

import os
from collections.abc import Sequence
from typing import Any

import click

from normlang.cli import options, report_options, scoring
from normlang.corpus.corrections.reference import correct_reference
from normlang.corpus.corrections.table import Record, UnreadableTableError, read_correction_table
from normlang.corpus.output_kinds import REVIEW_WORKBOOK
from normlang.corpus.outputs import OutputFiles
from normlang.errors import InputError
from normlang.evaluation import score
from normlang.readers import read_inputs
from normlang.report.messages import Message, Text
from normlang.report.review_workbook import SHEET_COUNT, convert_record, encode_review
from normlang.report.sections.notes import collect_reader_notes
from normlang.report.terminal_renderer import render_line
from normlang.review import MIN_SYSTEM_COUNT
from normlang.review.proposals import ReviewBuilder, ReviewRow


@click.command("review")
@click.argument("paths", nargs=-1, required=True, metavar="REF [HYP]...")
@scoring.scoring_options
@click.option(
    "--output",
    "-o",
    "output_path",
    default="review.xlsx",
    metavar="FILE",
    help="The .xlsx or .csv file to write. Its decisions are kept. [default: review.xlsx]",
)
@report_options.report_language
@options.force
@options.jobs
@options.paired_input
def review_reference(
    paths: Sequence[str], output_path: str, report_language: str, **arguments: Any
) -> None:
    """Write a workbook of the passages in which the reference REF may be wrong.

    It lists the words on which most systems HYP agree against the reference, and likely spellings
    of one name. A person chooses an action for each, and `--corrections` applies the workbook.
    """
    encoding, force = arguments["encoding"], arguments["force"]
    corrections_path = arguments["corrections"]
    arguments["corrections"] = None  # Each row refers to the uncorrected reference.
    outputs = OutputFiles([*paths, *scoring.list_setting_paths(arguments)], force)
    outputs.add(output_path, REVIEW_WORKBOOK)
    _read_existing_output(output_path, encoding, force)  # It fails before the slow part.
    settings = scoring.load_settings(arguments, ["wer", "cer"])
    ref, systems = read_inputs(paths[0], paths[1:], options.build_read_options(arguments))
    with options.start_workers(arguments["jobs"]) as workers:
        results = score(ref, systems, settings, workers)
    builder = ReviewBuilder(ref, results)
    records = _read_existing_output(output_path, encoding, force)
    if corrections_path:
        records += read_correction_table(corrections_path, encoding).records
    decisions = [record.correction for record in records if record.correction.action]
    correct_reference(ref, decisions, settings.normalizer.language.segmenter)  # It validates them.
    rows = builder.merge_rows(map(convert_record, records))
    outputs.write(output_path, encode_review(rows, results, output_path, report_language))
    options.print_notes(collect_reader_notes(results))
    for line in _describe_review(rows, len(systems), output_path):
        click.echo(render_line(line, report_language))


def _read_existing_output(path: str, encoding: str | None, force: bool) -> list[Record]:
    """Return the rows of the file at `path`. Only `force` replaces what cannot be kept."""
    if not os.path.isfile(path) or not os.path.getsize(path):
        return []
    try:
        table = read_correction_table(path, encoding)
    except UnreadableTableError as error:
        if force:
            return []
        remedy = "If it is not a review, choose another name, or pass --force to replace it"
        raise InputError(f"{error}. {remedy}") from None
    if table.sheet_count > SHEET_COUNT and not force:
        raise InputError(
            "has added sheets, which would be lost; pass it as --corrections with another "
            "--output, or pass --force to keep only the decisions",
            path,
        )
    return table.records


def _describe_review(rows: Sequence[ReviewRow], system_count: int, path: str) -> list[Text]:
    kinds = [row.proposal.kind for row in rows if row.proposal]
    lines: list[Text] = [
        Message(
            "review.status.wrote",
            path=path,
            suspects=kinds.count("suspect"),
            spellings=kinds.count("spelling"),
        )
    ]
    if decision_count := sum(bool(row.correction.action) for row in rows):
        lines.append(Message("review.status.kept", count=decision_count))
    if system_count < MIN_SYSTEM_COUNT:
        lines.append(Message("review.status.too_few", minimum=MIN_SYSTEM_COUNT))
    return [*lines, Message("review.status.next", path=path)]
