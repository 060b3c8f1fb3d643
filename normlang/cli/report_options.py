"""The options and the terminal output that all commands with a report share."""

import click

from normlang.report.document import Document
from normlang.report.messages import REPORT_LANGUAGES, SOURCE_LANGUAGE
from normlang.report.terminal_renderer import get_terminal_width, render_terminal

report_language = click.option(
    "--report-lang",
    "report_language",
    type=click.Choice(REPORT_LANGUAGES, case_sensitive=False),
    default=SOURCE_LANGUAGE,
    help="Language of the report. The translations are model-written. [default: en]",
)
html_path = click.option(
    "--html", "html_path", metavar="FILE", help="Write the report as a self-contained HTML page."
)


def print_document(document: Document, language: str) -> None:
    """Print `document` in `language`, wrapped to the width of the terminal."""
    click.echo(render_terminal(document, language, get_terminal_width()))
