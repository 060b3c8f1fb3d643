"""The terminal report of `normlang eval`: a summary of one screen, and the requested detail."""

from collections.abc import Iterator

from normlang.report.document import Conclusion, Document, Paragraph, Section
from normlang.report.evaluation import DetailOptions, Evaluation
from normlang.report.messages import Text
from normlang.report.metric_fields import group_metrics, list_summary_metrics
from normlang.report.sections import critical, metrics, notes, ranking, speakers
from normlang.report.study_verdict import describe_verdict

MAX_CRITICAL_ERRORS = 7
MAX_MISATTRIBUTED_TURNS = 5


def build_eval_document(evaluation: Evaluation, options: DetailOptions) -> Document:
    return Document([*_iter_summary(evaluation), *_iter_detail(evaluation, options)])


def _iter_summary(evaluation: Evaluation) -> Iterator[Section]:
    results = evaluation.ranked_results
    yield Section([Paragraph(ranking.describe_corpus(results))])
    groups = group_metrics(list_summary_metrics(results))
    ranking_metrics = [m for group in ranking.RANKING_GROUPS for m in groups.pop(group, [])]
    table = ranking.build_ranking_table(evaluation, ranking_metrics)
    if len(results) == 1:
        yield Section([table])
    else:
        conclusion = describe_verdict(evaluation.verdict)
        yield Section([table, Conclusion(conclusion.headline, warnings=conclusion.warnings)])
    for group in groups.values():
        yield Section([metrics.build_summary_table(results, group)])
    yield critical.build_critical_section(results, MAX_CRITICAL_ERRORS)
    yield speakers.build_misattribution_summary(results, MAX_MISATTRIBUTED_TURNS)
    sentences: list[Text] = []
    if evaluation.suspects or results[0].settings.corrections:
        from normlang.report.sections import review

        yield review.build_suspect_summary(evaluation.suspects)
        sentences += review.list_correction_notes(results)
    sentences += [
        *notes.list_missing_rows(results),
        *notes.list_clock_offsets(results),
        *notes.list_hallucination_counts(results),
        *notes.list_language_limits(results),
        *notes.list_term_notes(results),
    ]
    paragraphs = [Paragraph(sentence) for sentence in sentences]
    yield Section([*paragraphs, Paragraph(results[0].signature, "code")])


def _iter_detail(evaluation: Evaluation, options: DetailOptions) -> Iterator[Section]:
    """Each module is imported only if its option is given, to keep a plain run short."""
    results = evaluation.ranked_results
    if options.show_detail:
        from normlang.report.sections.hallucinations import build_hallucination_section
        from normlang.report.sections.review import build_review_sections
        from normlang.report.sections.spellings import build_spelling_section

        yield from metrics.build_metric_sections(results, "short")
        yield metrics.build_entity_kind_section(results)
        yield build_spelling_section(results)
        if attributed_results := [result for result in results if result.attribution]:
            yield metrics.build_breakdown_section(attributed_results, "speaker", "short")
        for result in attributed_results:
            yield speakers.build_mapping_section(result)
            yield speakers.build_misattribution_section(result)
        yield build_hallucination_section(results)
        yield from build_review_sections(results, evaluation.suspects)
    for column in options.group_columns:
        yield metrics.build_breakdown_section(results, column, "short")
    if evaluation.step_results or evaluation.meeteval_rates:
        from normlang.report.sections import extra_runs

        yield extra_runs.build_steps_section(evaluation.step_results)
        yield extra_runs.build_meeteval_section(evaluation.meeteval_rates)
    for result in results:
        if options.show_critical:
            yield critical.build_full_list_section(result)
        if options.error_count:
            from normlang.report.sections.alignments import build_alignment_section

            yield build_alignment_section(result, options.error_count)
        if options.confusion_count:
            from normlang.report.sections.confusions import build_confusion_section

            yield build_confusion_section(result, options.confusion_count)
