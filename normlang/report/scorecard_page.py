"""The page of `normlang scorecard --html`."""

from normlang.report import results_page, study_scorecard
from normlang.report.document import Block, Document, Paragraph, Section
from normlang.report.messages import Message
from normlang.report.sections import review
from normlang.report.sections.scores import build_group_standings
from normlang.report.study_verdict import describe_verdict
from normlang.study.conditions import Conditions
from normlang.study.scorecard import Scorecard


def build_scorecard_page(card: Scorecard) -> Document:
    results = results_page.prepare_results(
        [system.result for group in card.groups for system in group.systems]
    )
    first_group, *other_groups = card.groups
    conclusion = study_scorecard.describe_group_verdict(first_group, card)
    standings = build_group_standings(first_group)
    for group in other_groups:
        separation = Paragraph(study_scorecard.describe_separation(group, card))
        blocks = [separation, describe_verdict(group.verdict), *build_group_standings(group)]
        standings.append(Section(blocks, Message("page.scores.separate_group")))
    summary = results_page.build_summary_section(
        results,
        conclusion,
        standings,
        unmeasured=study_scorecard.list_unmeasured(card),
        notes=[*review.list_suspect_notes(card.suspects), *study_scorecard.list_notes(card)],
    )
    method_sentences = [
        Message("page.scores.method", worst_marks=card.weighting.worst_marks),
        *conclusion.reasons[results_page.MAX_SUMMARY_REASONS :],
    ]
    sections = [
        summary,
        *results_page.build_detail_sections(results, ()),
        review.build_page_section(results, card.suspects),
        results_page.build_method_section(results, method_sentences, _build_conditions(card)),
    ]
    return results_page.build_results_page(results, sections, card.title)


def _build_conditions(card: Scorecard) -> list[Block]:
    """Return how each system was run, if anything was recorded."""
    if all(system.conditions == Conditions() for system in card.systems):
        return []
    table = study_scorecard.build_conditions_table(card)
    return [Section([table], Message("page.method.conditions"))]
