"""The `normlang diff` command."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import click

from normlang.cli import ALARM, options, report_options, scoring
from normlang.corpus.output_kinds import HTML_REPORT
from normlang.corpus.outputs import OutputFiles
from normlang.corpus.pairing import pair_transcripts
from normlang.errors import InputError
from normlang.evaluation import score
from normlang.model import Transcript, Utterances
from normlang.readers import ReadOptions, make_names_unique, read_inputs
from normlang.readers.loading import NoHypothesisError
from normlang.readers.names import get_stem
from normlang.readers.values import normalize_label, quote_value
from normlang.report.diff_document import DEFAULT_TERMINAL_COUNT, build_diff_document
from normlang.report.sections.notes import collect_reader_notes
from normlang.review.diff import RunDiff

_REMEDY = "give the files REF OLD NEW"


@click.command("diff")
@click.argument("paths", nargs=-1, required=True, metavar="[REF] OLD NEW")
@scoring.scoring_options
@click.option("--metrics", metavar="LIST", help="Compare only these comma-separated metrics.")
@click.option(
    "--fail-on-regression",
    is_flag=True,
    help="Exit with status 1 if the error rate or the critical errors are worse by more than "
    "chance.",
)
@click.option(
    "--limit",
    "max_count",
    type=click.IntRange(0),
    default=DEFAULT_TERMINAL_COUNT,
    metavar="N",
    help=f"Print at most N items of each list. [default: {DEFAULT_TERMINAL_COUNT}]",
)
@options.as_json
@report_options.html_path
@report_options.report_language
@options.force
@options.jobs
@options.paired_input
def compare_runs(
    paths: Sequence[str], max_count: int, report_language: str, **arguments: Any
) -> None:
    """Show whether the run NEW is worse than the run OLD, and where.

    Without REF, each of OLD and NEW also holds the reference, as a NeMo manifest does.
    """
    outputs = OutputFiles([*paths, *scoring.list_setting_paths(arguments)], arguments["force"])
    outputs.add(arguments["html_path"], HTML_REPORT)
    settings = scoring.load_settings(arguments, arguments["metrics"])
    ref, systems = _read_runs(paths, options.build_read_options(arguments))
    with options.start_workers(arguments["jobs"]) as workers:
        results = score(ref, systems, settings, workers)
    run_diff = RunDiff(*results)
    if path := arguments["html_path"]:
        from normlang.report.diff_document import build_diff_page
        from normlang.report.html.renderer import render_html

        outputs.write(path, render_html(build_diff_page(run_diff), report_language))
    options.print_notes(collect_reader_notes(results))
    if arguments["as_json"]:
        from normlang.report.diff_data import build_diff_data
        from normlang.report.json_renderer import render_json

        click.echo(render_json(build_diff_data(run_diff), report_language))
    else:
        report_options.print_document(build_diff_document(run_diff, max_count), report_language)
    if arguments["fail_on_regression"] and run_diff.is_regression:
        raise SystemExit(ALARM)


def _read_runs(
    paths: Sequence[str], read_options: ReadOptions
) -> tuple[Transcript, list[Transcript]]:
    """Return the reference, and the old and the new run."""
    if len(paths) == 2 and (first := _read_manifest(paths[0], read_options)):
        ref, systems = _add_second_manifest(*first, paths[1], read_options)
    else:
        ref, systems = read_inputs(paths[0], paths[1:], read_options)
    if len(systems) != 2:
        names = ", ".join(quote_value(system.name) for system in systems)
        raise InputError(
            f"diff compares two runs, and found {len(systems)} ({names}); {_REMEDY}, or choose "
            "the old and the new column with --hyp-column"
        )
    return ref, systems


def _read_manifest(
    path: str, read_options: ReadOptions
) -> tuple[Transcript, list[Transcript]] | None:
    """Return the reference and the systems in one file, or None if it has no hypothesis."""
    try:
        return read_inputs(path, (), read_options)
    except NoHypothesisError:
        return None


def _add_second_manifest(
    ref: Transcript, systems: list[Transcript], path: str, read_options: ReadOptions
) -> tuple[Transcript, list[Transcript]]:
    if not (second := _read_manifest(path, read_options)):
        raise InputError(f"does not hold both a reference and a hypothesis; {_REMEDY}", path)
    other_ref, other_systems = second
    _check_same_reference(ref, other_ref)
    # The hypothesis columns of two manifests have one name, so each run is named after its file.
    runs = [replace(run, name=get_stem(run.path or "")) for run in (*systems, *other_systems)]
    return ref, make_names_unique(runs)


def _check_same_reference(ref: Transcript, other: Transcript) -> None:
    """Refuse `other` if it has another text for a row. A row that it lacks counts as deleted."""
    paired = pair_transcripts(ref, other)
    other_segments = paired.segments if isinstance(paired, Utterances) else other.segments
    missing_ids = set(paired.missing)
    for segment, other_segment in zip(ref.segments, other_segments, strict=False):
        is_equal = normalize_label(segment.text) == normalize_label(other_segment.text)
        if not is_equal and segment.id not in missing_ids:
            raise InputError(
                f"its reference {quote_value(other_segment.text)} is "
                f"{quote_value(segment.text)} in {ref.path}; to score both runs against one of "
                f"them, {_REMEDY}",
                other.path,
                other_segment.line,
            )
