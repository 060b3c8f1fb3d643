"""normlang der"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import click

from normlang.cli import options
from normlang.meetings.diarization import score_diarization
from normlang.metrics.der import DerResult
from normlang.readers import read_inputs, read_uem
from normlang.report.display import align_columns, replace_control_characters
from normlang.version import VERSION

_MAX_LISTED_SESSIONS = 5


@click.command("der")
@click.argument("ref")
@click.argument("hyps", nargs=-1, required=True, metavar="HYP...")
@click.option(
    "--collar",
    type=options.NonNegativeNumber(),
    default=0.0,
    help="Seconds that are not scored before and after each reference boundary. [default: 0]",
)
@click.option(
    "--uem", metavar="FILE", help="The regions to score. [default: all speech on either side]"
)
@click.option(
    "--skip-overlap", is_flag=True, help="Exclude time in which reference speakers overlap."
)
@options.as_json
@options.paired_input
def print_der(
    ref: str,
    hyps: Sequence[str],
    collar: float,
    uem: str | None,
    skip_overlap: bool,
    as_json: bool,
    **arguments: Any,
) -> None:
    """Compute the diarization error rate, from RTTM or any format with speakers and times."""
    reference, systems = read_inputs(ref, hyps, options.build_read_options(arguments))
    regions = read_uem(uem, arguments["encoding"]) if uem else None
    results = {
        system.name: score_diarization(reference, system, collar, regions, skip_overlap)
        for system in systems
    }
    overlap = "skipped" if skip_overlap else "scored"
    signature = f"normlang:{VERSION}|der-collar:{collar:g}|overlap:{overlap}|uem:{bool(uem):d}"
    options.print_notes(
        note for name, result in results.items() for note in _list_notes(name, result)
    )
    click.echo(_format_json(results, signature) if as_json else _format_table(results, signature))


def _list_notes(name: str, result: DerResult) -> Iterator[str]:
    sessions_by_message = {
        f"{name} lacks these recordings, which count as missed": result.missing,
        "the UEM lacks these recordings or a channel of them, so each is scored over its "
        "reference": result.without_uem,
        f"{name} has channels that the reference lacks, which are not scored, in": (
            result.with_unscored_channels
        ),
    }
    for message, sessions in sessions_by_message.items():
        if sessions:
            names = ", ".join(map(str, sessions[:_MAX_LISTED_SESSIONS]))
            omitted_count = len(sessions) - _MAX_LISTED_SESSIONS
            yield f"{message}: {names}" + (
                f" and {omitted_count} more" if omitted_count > 0 else ""
            )


def _format_table(results: Mapping[str, DerResult], signature: str) -> str:
    # Importing the report's document model and renderer would add a tenth to the run time.
    rows = [["system", "DER", "miss", "false alarm", "confusion", "speech (s)"]]
    for name, result in results.items():
        total = result.total
        rates = ["–" if rate is None else f"{rate:.2%}" for rate in (total.rate, *total.shares)]
        rows.append([replace_control_characters(name), *rates, f"{total.length:,.2f}"])
    return "\n".join([*align_columns(rows, [False, *[True] * 5]), signature])


def _format_json(results: Mapping[str, DerResult], signature: str) -> str:
    from normlang.report.json_renderer import render_json

    systems = []
    for name, result in results.items():
        sessions = {
            session or "": {"der": score.counts.to_dict(), "mapping": score.mapping}
            for session, score in result.sessions.items()
        }
        total = result.total.to_dict()
        systems.append(
            {"name": name, "der": total, "sessions": sessions, "missing": result.missing}
        )
    return render_json({"signature": signature, "systems": systems})
