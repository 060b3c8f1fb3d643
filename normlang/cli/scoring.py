"""The options that determine a score, which `eval`, `diff` and `review` share."""

from collections.abc import Iterable, Mapping
from typing import Any

import click

from normlang.align.units import UNITS
from normlang.cli import options
from normlang.entities.terms import load_terms
from normlang.evaluation import add_corrections, make_settings
from normlang.settings import Settings

scoring_options = options.combine_options(
    options.lang,
    options.terms,
    options.policy,
    click.option(
        "--corrections",
        metavar="FILE",
        help="Corrections to the reference, as .xlsx or .csv; see `normlang review`.",
    ),
    options.any_script,
    click.option(
        "--unit",
        type=click.Choice(UNITS),
        help="Token unit of WER, if the language has more than one.",
    ),
    click.option(
        "--collar",
        type=options.NonNegativeNumber(),
        default=5.0,
        metavar="SECONDS",
        help="Maximum time offset between matching words in timed transcripts. [default: 5]",
    ),
    click.option(
        "--der-collar",
        type=options.NonNegativeNumber(),
        default=0.0,
        metavar="SECONDS",
        help="Time that DER ignores on each side of a turn boundary. [default: 0]",
    ),
)


def list_setting_paths(arguments: Mapping[str, Any]) -> list[str | None]:
    """Return the input files that `scoring_options` name."""
    return [arguments["terms"], arguments["policy"], arguments["corrections"]]


def load_settings(arguments: Mapping[str, Any], metrics: Iterable[str] | None = None) -> Settings:
    terms = load_terms(arguments["terms"], arguments["encoding"]) if arguments["terms"] else None
    settings = make_settings(
        arguments["lang"],
        arguments["policy"],
        terms or None,
        arguments["unit"],
        arguments["collar"],
        arguments["der_collar"],
        metrics,
        check_script=not arguments["any_script"],
    )
    return add_corrections(settings, arguments["corrections"], arguments["encoding"])
