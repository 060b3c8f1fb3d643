"""The `normlang study`, `normlang sheets` and `normlang scorecard` commands."""

import datetime
import os
from collections.abc import Mapping, Sequence
from pathlib import Path

import click

from normlang.cli import options, report_options
from normlang.corpus.output_kinds import (
    HISTORY_DATABASE,
    HTML_REPORT,
    READABILITY_SHEET,
    STUDY_STARTER,
)
from normlang.corpus.outputs import OutputFiles, create_directory
from normlang.errors import InputError
from normlang.report.json_renderer import render_json
from normlang.report.messages import Message
from normlang.report.study_json import serialize_scorecard
from normlang.report.study_scorecard import build_scorecard_document
from normlang.report.study_sheets import encode_csv_sheet, encode_xlsx_sheet
from normlang.report.study_starter import render_starter
from normlang.report.terminal_renderer import render_line
from normlang.study.minutes import split_into_minutes
from normlang.study.pipeline import read_transcripts, score_study
from normlang.study.starter import plan_starter, read_sample_study
from normlang.study.store import save_scorecard
from normlang.study.study_file import STUDY_FILE_NAME, load_study
from normlang.text.language import find_language

_EXISTING_PATH = click.Path(exists=True, path_type=Path)
_study_argument = click.argument("path", metavar="[STUDY]", default=STUDY_FILE_NAME, type=Path)


@click.command("study")
@click.argument("transcript_paths", nargs=-1, metavar="[REF [HYP]...]", type=_EXISTING_PATH)
@options.lang
@click.option("--terms", "terms_path", type=_EXISTING_PATH, metavar="FILE", help=options.TERMS_HELP)
@click.option("--sample", is_flag=True, help="Copy the bundled meeting, with its study file.")
@click.option(
    "--into",
    "output_directory",
    type=Path,
    default=".",
    metavar="DIRECTORY",
    help="Output directory. [default: the current one]",
)
@report_options.report_language
@options.force
def start_study(
    transcript_paths: Sequence[Path],
    lang: str,
    terms_path: Path | None,
    sample: bool,
    output_directory: Path,
    report_language: str,
    force: bool,
) -> None:
    """Write a study.toml template for the reference REF and the systems HYP.

    Fill in each system's model version, date and conditions, then run `normlang scorecard`.
    """
    if sample and (transcript_paths or terms_path):
        raise click.UsageError("give your own files or --sample, not both")
    language_code = find_language(lang).code
    contents: Mapping[str, str | bytes]
    if sample:
        contents = read_sample_study(language_code)
    else:
        starter = plan_starter(output_directory, language_code, transcript_paths, terms_path)
        contents = {STUDY_FILE_NAME: render_starter(starter, report_language)}
    create_directory(output_directory)
    outputs = OutputFiles([*transcript_paths, terms_path], force)
    for name in contents:
        outputs.add(output_directory / name, STUDY_STARTER)
    for name, content in contents.items():
        outputs.write(output_directory / name, content)
    message_id = "study.status.wrote_sample" if sample else "study.status.wrote_starter"
    status = Message(message_id, path=str(output_directory / STUDY_FILE_NAME))
    click.echo(render_line(status, report_language))


@click.command("sheets")
@_study_argument
@click.option(
    "--readers",
    "reader_count",
    type=click.IntRange(1, 99),
    default=2,
    metavar="N",
    help="Sheets for each system. [default: 2]",
)
@click.option("--csv", "as_csv", is_flag=True, help="Write CSV instead of Excel workbooks.")
@report_options.report_language
def prepare_sheets(path: Path, reader_count: int, as_csv: bool, report_language: str) -> None:
    """Write the sheets in which readers rate the readability of each transcript.

    Each system has a directory, with a sheet for each reader. `normlang scorecard` reads every
    filled sheet in it. An existing sheet is never replaced.
    """
    plan = load_study(path, datetime.date.today())
    transcripts = read_transcripts(plan)
    encode_sheet, suffix = (encode_csv_sheet, "csv") if as_csv else (encode_xlsx_sheet, "xlsx")
    minutes_by_system = [
        split_into_minutes(hypothesis, transcripts.audio_seconds)
        for hypothesis in transcripts.hypotheses
    ]
    outputs = OutputFiles()
    for candidate, minutes in zip(plan.candidates, minutes_by_system, strict=True):
        create_directory(candidate.sheet_directory)
        for reader_number in range(1, reader_count + 1):
            sheet_path = candidate.sheet_directory / f"reader-{reader_number}.{suffix}"
            if os.path.lexists(sheet_path):
                status = Message("study.status.kept", path=str(sheet_path))
            else:
                outputs.add(sheet_path, READABILITY_SHEET)
                outputs.write(sheet_path, encode_sheet(minutes, report_language))
                status = Message("study.status.wrote", path=str(sheet_path), count=len(minutes))
            click.echo(render_line(status, report_language))


@click.command("scorecard")
@_study_argument
@options.as_json
@report_options.html_path
@click.option(
    "--history",
    "history_path",
    type=Path,
    metavar="FILE",
    help="History file to save the run to. [default: the study's]",
)
@click.option("--no-save", is_flag=True, help="Do not save this run to the history.")
@report_options.report_language
@options.force
@options.jobs
def print_scorecard(
    path: Path,
    as_json: bool,
    html_path: str | None,
    history_path: Path | None,
    no_save: bool,
    report_language: str,
    force: bool,
    jobs: int | None,
) -> None:
    """Score and rank the systems of a study, and save the run.

    STUDY is a file that `normlang study` wrote, or its directory. [default: study.toml]
    """
    now = datetime.datetime.now().astimezone()
    plan = load_study(path, now.date())
    history_path = history_path or plan.history_path
    outputs = OutputFiles([*plan.input_paths, history_path, plan.history_path], force)
    outputs.add(html_path, HTML_REPORT)
    if not no_save:
        _check_history_path(history_path, plan.input_paths)
    transcripts = read_transcripts(plan)
    with options.start_workers(jobs) as workers:
        card = score_study(plan, transcripts, workers)
    saved_count = None if no_save else save_scorecard(history_path, card, transcripts, now)
    if html_path:
        from normlang.report.html import scorecard_page

        outputs.write(html_path, scorecard_page(card, report_language))
    if as_json:
        click.echo(render_json(serialize_scorecard(card), report_language))
    else:
        report_options.print_document(build_scorecard_document(card), report_language)
    if saved_count is not None:
        message_id = "study.status.saved" if saved_count else "study.status.nothing_saved"
        status = Message(message_id, path=str(history_path), count=saved_count)
        click.echo(render_line(status, report_language), err=True)


def _check_history_path(history_path: Path, input_paths: Sequence[Path]) -> None:
    try:
        OutputFiles(input_paths).add(history_path, HISTORY_DATABASE)
    except InputError as error:
        raise InputError(f"{error} with --history, or pass --no-save") from None
