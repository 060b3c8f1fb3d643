"""normlang eval"""

from collections.abc import Callable, Sequence
from typing import Any

import click

from normlang.cli import ALARM, options, report_options, scoring
from normlang.cli.samples import SAMPLE_KINDS, find_sample_files
from normlang.corpus.output_kinds import HTML_REPORT, UTTERANCE_TABLE
from normlang.corpus.outputs import OutputFiles
from normlang.evaluation import score, score_by_step, score_with_meeteval
from normlang.readers import read_inputs
from normlang.report.eval_output import encode_utterances, format_report, render_page
from normlang.report.evaluation import DetailOptions, Evaluation
from normlang.report.sections.notes import collect_reader_notes
from normlang.report.terminal_renderer import get_terminal_width, render_line
from normlang.report.thresholds import iter_threshold_alarms

_DEFAULT_LIST_LENGTH = 20


class _RateLimit(options.NonNegativeNumber):
    """A fraction or a percentage. A bare number above 1 is ambiguous, and is rejected."""

    def convert(
        self, value: Any, param: click.Parameter | None, ctx: click.Context | None
    ) -> float:
        rate = super().convert(value, param, ctx)
        if rate > 1 and "%" not in str(value):
            self.fail(f"{value} would be {rate:.0%}; write {value}% or {rate / 100:g}", param, ctx)
        return rate


def _define_count_option[F: Callable[..., Any]](name: str, help: str) -> Callable[[F], F]:
    """Return an option whose value N is optional, and is 0 if the option is absent."""
    return click.option(
        name,
        type=click.IntRange(0),
        is_flag=False,
        flag_value=_DEFAULT_LIST_LENGTH,
        default=0,
        metavar="[N]",
        help=f"{help} [default N: {_DEFAULT_LIST_LENGTH}]",
    )


@click.command()
@click.argument("paths", nargs=-1, metavar="REF [HYP]...")
@scoring.scoring_options
@click.option(
    "--sample",
    type=click.Choice(SAMPLE_KINDS),
    is_flag=False,
    flag_value=SAMPLE_KINDS[0],
    help="Score a bundled sample corpus instead of REF and HYP.",
)
@click.option(
    "--metrics",
    metavar="LIST",
    help="Compute only these comma-separated metrics, such as wer,cer. `default` stands for the "
    "default set, as in default,punctuation,casing.",
)
@options.as_json
@report_options.html_path
@click.option(
    "--utterances",
    metavar="FILE",
    help="Write the counts and texts of each utterance, as .csv, .tsv, .xlsx, .json or .jsonl. "
    "A workbook also has sheets for the ranking and the critical errors.",
)
@report_options.report_language
@click.option("--critical", is_flag=True, help="List all critical errors with both texts.")
@click.option(
    "--detail",
    is_flag=True,
    help="Show all metrics with confidence intervals, entities by kind, speakers and "
    "likely hallucinations.",
)
@_define_count_option("--errors", "Show the alignment of each system's first N errors.")
@_define_count_option("--confusions", "List the N most frequent word errors, and tone confusions.")
@click.option(
    "--by",
    multiple=True,
    metavar="COLUMN",
    help="Group the metrics by a field of the reference. Repeatable.",
)
@click.option("--steps", is_flag=True, help="Show the error rate after each normalization step.")
@click.option(
    "--meeteval",
    is_flag=True,
    help="Add ORC-WER, MIMO-WER and DI-cpWER. Requires normlang[meeteval].",
)
@click.option(
    "--max-wer",
    type=_RateLimit(),
    metavar="RATE",
    help="Exit with status 1 if a system's WER exceeds RATE, such as 0.1 or 10%.",
)
@click.option(
    "--max-cer",
    type=_RateLimit(),
    metavar="RATE",
    help="Exit with status 1 if a system's CER exceeds RATE.",
)
@click.option(
    "--max-critical",
    type=click.IntRange(0),
    metavar="N",
    help="Exit with status 1 if a system has more than N critical errors.",
)
@options.force
@options.jobs
@options.paired_input
def evaluate(paths: Sequence[str], report_language: str, **arguments: Any) -> None:
    """Score each hypothesis HYP against the reference REF, and rank the systems.

    Without HYP, REF is one table whose columns hold the reference and the hypotheses.
    """
    if bool(paths) == bool(arguments["sample"]):
        raise click.UsageError("give a reference and the systems' files, or --sample")
    if arguments["sample"]:
        paths, sample_terms = find_sample_files(arguments["lang"], arguments["sample"])
        arguments["terms"] = arguments["terms"] or sample_terms
    outputs = OutputFiles([*paths, *scoring.list_setting_paths(arguments)], arguments["force"])
    outputs.add(arguments["html_path"], HTML_REPORT)
    outputs.add(arguments["utterances"], UTTERANCE_TABLE)

    evaluation = _score_files(paths, arguments)
    detail = DetailOptions(
        show_detail=arguments["detail"],
        show_critical=arguments["critical"],
        error_count=arguments["errors"],
        confusion_count=arguments["confusions"],
        group_columns=arguments["by"],
    )
    width = get_terminal_width()
    report = format_report(evaluation, detail, arguments["as_json"], report_language, width)
    if path := arguments["html_path"]:
        outputs.write(path, render_page(evaluation, detail, report_language))
    if path := arguments["utterances"]:
        outputs.write(path, encode_utterances(evaluation, path, report_language))
    options.print_notes(collect_reader_notes(evaluation.results))
    click.echo(report)

    alarms = list(
        iter_threshold_alarms(
            evaluation.results, _get_rate_limits(arguments), arguments["max_critical"]
        )
    )
    for alarm in alarms:
        click.echo(render_line(alarm, report_language), err=True)
    if alarms:
        raise SystemExit(ALARM)


def _get_rate_limits(arguments: dict[str, Any]) -> dict[str, float]:
    limits = {"wer": arguments["max_wer"], "cer": arguments["max_cer"]}
    return {metric: limit for metric, limit in limits.items() if limit is not None}


def _list_metrics(arguments: dict[str, Any]) -> list[str] | None:
    """Return the names in `--metrics`, and the metrics that the other options depend on."""
    if arguments["metrics"] is None:
        return None
    names = [*arguments["metrics"].split(","), *_get_rate_limits(arguments)]
    if arguments["critical"] or arguments["max_critical"] is not None:
        names.append("critical")
    return names


def _score_files(paths: Sequence[str], arguments: dict[str, Any]) -> Evaluation:
    settings = scoring.load_settings(arguments, _list_metrics(arguments))
    ref, systems = read_inputs(paths[0], paths[1:], options.build_read_options(arguments))
    with options.start_workers(arguments["jobs"]) as workers:
        results = score(ref, systems, settings, workers)
        step_results = score_by_step(ref, systems, settings, workers) if arguments["steps"] else {}
    meeteval_rates = {}
    if arguments["meeteval"]:
        meeteval_rates = {hyp.name: score_with_meeteval(ref, hyp, settings) for hyp in systems}
    return Evaluation(results, step_results, meeteval_rates)
