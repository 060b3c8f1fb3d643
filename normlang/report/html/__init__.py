"""Reports as single HTML files. `language` is one of `messages.REPORT_LANGUAGES`."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from normlang.report.eval_page import build_eval_page
from normlang.report.evaluation import Evaluation
from normlang.report.html.renderer import render_html
from normlang.report.messages import SOURCE_LANGUAGE
from normlang.result import Result

if TYPE_CHECKING:
    from normlang.study.history import History
    from normlang.study.scorecard import Scorecard

__all__ = ["eval_page", "history_page", "render_html", "scorecard_page"]


def eval_page(
    results: Sequence[Result], by: Sequence[str] = (), language: str = SOURCE_LANGUAGE
) -> str:
    """Return the page on systems that were scored on one reference, broken down `by` fields."""
    return render_html(build_eval_page(Evaluation(results), by), language)


def scorecard_page(card: Scorecard, language: str = SOURCE_LANGUAGE) -> str:
    from normlang.report.scorecard_page import build_scorecard_page

    return render_html(build_scorecard_page(card), language)


def history_page(history: History, language: str = SOURCE_LANGUAGE) -> str:
    from normlang.report.history_page import build_history_page

    return render_html(build_history_page(history), language)
