"""Builds and renders each output of `normlang eval`. A run imports only the formats it writes."""

from normlang.corpus.output_kinds import UTTERANCE_TABLE
from normlang.errors import FilePath
from normlang.report.evaluation import DetailOptions, Evaluation


def format_report(
    evaluation: Evaluation, options: DetailOptions, as_json: bool, language: str, width: int
) -> str:
    """Return the standard output: a JSON object, or text for a terminal of `width` cells."""
    if as_json:
        from normlang.report.eval_data import build_eval_data
        from normlang.report.json_renderer import render_json

        return render_json(build_eval_data(evaluation, options), language)
    from normlang.report.eval_text import build_eval_document
    from normlang.report.terminal_renderer import render_terminal

    return render_terminal(build_eval_document(evaluation, options), language, width)


def render_page(evaluation: Evaluation, options: DetailOptions, language: str) -> str:
    from normlang.report.eval_page import build_eval_page
    from normlang.report.html.renderer import render_html

    return render_html(build_eval_page(evaluation, options.group_columns), language)


def encode_utterances(evaluation: Evaluation, path: FilePath, language: str) -> bytes:
    """Return the utterance table in the format that the suffix of `path` selects."""
    from normlang.report.eval_sheets import build_eval_tables
    from normlang.report.sheets import encode_tables

    return encode_tables(build_eval_tables(evaluation, language), path, UTTERANCE_TABLE)
