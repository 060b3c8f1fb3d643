"""The `normlang agree` command."""

from dataclasses import replace
from typing import Any

import click

from normlang.cli import options, report_options
from normlang.cli.check import build_settings
from normlang.errors import InputError
from normlang.evaluation import score
from normlang.readers import read_inputs
from normlang.report.json_renderer import render_json
from normlang.report.study_checks import build_agreement_document
from normlang.report.study_json import serialize_agreement
from normlang.study.agreement import find_disagreements


@click.command("agree")
@click.argument("first", metavar="A")
@click.argument("second", metavar="B")
@options.lang
@options.terms
@options.policy
@options.any_script
@options.as_json
@report_options.report_language
@options.paired_input
def compare_transcribers(
    first: str, second: str, as_json: bool, report_language: str, **arguments: Any
) -> None:
    """Measure how much two transcribers differ, and list their disagreements.

    A is read as a reference, and B as a hypothesis.
    """
    settings = build_settings(arguments)
    reference, hypotheses = read_inputs(first, [second], options.build_read_options(arguments))
    if len(hypotheses) > 1:
        raise InputError("holds several transcripts; choose one with --hyp-column", second)
    [result] = score(reference, [replace(hypotheses[0], name=second)], settings)
    options.print_notes(result.notes)
    disagreements = find_disagreements(result)
    if as_json:
        click.echo(render_json(serialize_agreement(first, result, disagreements), report_language))
    else:
        document = build_agreement_document(first, result, disagreements)
        report_options.print_document(document, report_language)
