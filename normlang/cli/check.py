"""The `normlang check` command."""

from typing import Any

import click

from normlang.cli import options, report_options
from normlang.entities.terms import load_terms
from normlang.evaluation import make_settings
from normlang.readers import read
from normlang.report.json_renderer import render_json
from normlang.report.study_checks import build_clip_document
from normlang.report.study_json import serialize_clip
from normlang.settings import Settings
from normlang.study.clip import check_clip


def build_settings(arguments: dict[str, Any]) -> Settings:
    """Return the settings for the options that `check` and `agree` share."""
    terms = load_terms(arguments["terms"], arguments["encoding"]) if arguments["terms"] else None
    check_script = not arguments["any_script"]
    return make_settings(arguments["lang"], arguments["policy"], terms, check_script=check_script)


@click.command("check")
@click.argument("path", metavar="REF")
@options.lang
@options.terms
@options.policy
@options.any_script
@options.as_json
@report_options.report_language
@options.reference_input
def check_test_set(path: str, as_json: bool, report_language: str, **arguments: Any) -> None:
    """Check whether a reference has enough content to distinguish systems."""
    settings = build_settings(arguments)
    clip = check_clip(read(path, options.build_read_options(arguments)), settings)
    options.print_notes(clip.notes)
    if as_json:
        click.echo(render_json(serialize_clip(clip), report_language))
    else:
        report_options.print_document(build_clip_document(clip), report_language)
