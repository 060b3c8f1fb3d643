"""The `normlang history` command."""

import datetime
import math
from collections.abc import Sequence
from pathlib import Path

import click

from normlang.cli import ALARM, options, report_options
from normlang.corpus.output_kinds import HISTORY_TABLE, HTML_REPORT
from normlang.corpus.outputs import OutputFiles
from normlang.errors import InputError
from normlang.readers.values import normalize_label
from normlang.report.json_renderer import render_json
from normlang.report.sheets import encode_tables
from normlang.report.study_history import build_history_document
from normlang.report.study_json import iter_history_rows, serialize_history
from normlang.study.drift import DEFAULT_THRESHOLD
from normlang.study.history import build_history
from normlang.study.store import SavedRun, load_runs, withdraw_run
from normlang.study.study_file import find_history


@click.command("history")
@click.argument("path", metavar="[STUDY|FILE]", default=".", type=Path)
@options.as_json
@click.option(
    "--csv", "table_path", metavar="FILE", help="Write a table of the runs, as .csv or .xlsx."
)
@report_options.html_path
@click.option(
    "--system",
    "system_names",
    multiple=True,
    metavar="NAME",
    help="Show only this system. Repeatable.",
)
@click.option(
    "--since",
    type=click.DateTime(["%Y-%m-%d"]),
    metavar="YYYY-MM-DD",
    help="Use only runs from this date on, to accept a change as the new baseline.",
)
@click.option(
    "--threshold",
    type=click.FloatRange(0, 100),
    default=DEFAULT_THRESHOLD,
    metavar="POINTS",
    help=f"Largest change of a dimension without an alarm. [default: {DEFAULT_THRESHOLD:g}]",
)
@click.option(
    "--withdraw", type=int, metavar="RUN", help="Exclude the run with this number from now on."
)
@report_options.report_language
@options.force
def print_history(
    path: Path,
    as_json: bool,
    table_path: str | None,
    html_path: str | None,
    system_names: tuple[str, ...],
    since: datetime.datetime | None,
    threshold: float,
    withdraw: int | None,
    report_language: str,
    force: bool,
) -> None:
    """Show saved runs. Exit with 1 if a system has drifted, or its latest run is not comparable.

    The argument is a history file, a study file or their directory. [default: the current one]
    """
    if math.isnan(threshold):
        raise click.UsageError("--threshold must be a number")
    history_path, input_paths = find_history(path)
    outputs = OutputFiles(input_paths, force)
    outputs.add(table_path, HISTORY_TABLE)
    outputs.add(html_path, HTML_REPORT)
    if withdraw is not None:
        withdraw_run(history_path, withdraw)
    runs = _select_runs(history_path, system_names, since.date() if since else None)
    run_history = build_history(runs, datetime.date.today(), threshold)
    if table_path:
        tables = {"History": iter_history_rows(run_history, report_language)}
        outputs.write(table_path, encode_tables(tables, table_path, HISTORY_TABLE))
    if html_path:
        from normlang.report.html import history_page

        outputs.write(html_path, history_page(run_history, report_language))
    if as_json:
        click.echo(render_json(serialize_history(run_history), report_language))
    else:
        report_options.print_document(build_history_document(run_history), report_language)
    if run_history.has_alarm:
        raise SystemExit(ALARM)


def _select_runs(
    path: Path, system_names: Sequence[str], since: datetime.date | None
) -> list[SavedRun]:
    runs = load_runs(path)
    known_names = sorted({run.system for run in runs})
    selected_names = [normalize_label(name) for name in system_names] or known_names
    for name in selected_names:
        if name not in known_names:
            raise InputError(f"has no system {name!r}; use one of {', '.join(known_names)}", path)
    runs = [run for run in runs if run.system in selected_names and run.date >= (since or run.date)]
    if not runs:
        remedy = "give an earlier --since" if since else "`normlang scorecard STUDY` saves them"
        raise InputError(f"has no runs to show; {remedy}", path)
    return runs
