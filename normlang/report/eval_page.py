"""The page of `normlang eval --html`."""

from collections.abc import Sequence

from normlang.report import results_page
from normlang.report.document import Document, Section
from normlang.report.evaluation import Evaluation
from normlang.report.metric_fields import has_default_metrics
from normlang.report.sections import leaderboard, notes, review
from normlang.report.study_verdict import describe_verdict
from normlang.result import Result


def build_eval_page(evaluation: Evaluation, group_columns: Sequence[str] = ()) -> Document:
    results = results_page.prepare_results(evaluation.ranked_results)
    conclusion = describe_verdict(evaluation.verdict)
    summary = results_page.build_summary_section(
        results,
        conclusion,
        leaderboard.build_leaderboard(results, evaluation.ranking),
        unmeasured=[*notes.list_language_limits(results), *notes.list_term_notes(results)],
        notes=[
            *review.list_correction_notes(results),
            *review.list_suspect_notes(evaluation.suspects),
            *notes.list_missing_rows(results),
            *notes.list_clock_offsets(results),
            *notes.collect_reader_notes(results),
        ],
    )
    other_reasons = conclusion.reasons[results_page.MAX_SUMMARY_REASONS :]
    sections = [
        summary,
        _build_score_section(results),
        *results_page.build_detail_sections(results, group_columns),
        review.build_page_section(results, evaluation.suspects),
        results_page.build_method_section(results, other_reasons),
    ]
    return results_page.build_results_page(results, sections)


def _build_score_section(results: Sequence[Result]) -> Section:
    """Return the scores of a study with the default weights, if speakers were scored."""
    if not has_default_metrics(results[0]) or not any(result.attribution for result in results):
        return Section([])
    from normlang.report.sections.scores import build_score_section

    return build_score_section(results)
