"""The text and the tables of a scorecard."""

from collections.abc import Iterator, Sequence

from normlang.report.document import Block, Column, Conclusion, Document, Paragraph, Section, Table
from normlang.report.formatting import format_score
from normlang.report.messages import Joined, Message, Number, Text
from normlang.report.sections import notes, review
from normlang.report.sections.critical import build_critical_section
from normlang.report.study_labels import (
    build_legend,
    build_list_section,
    describe_mismatches,
    format_condition,
    format_total,
    label_condition,
    label_dimension,
)
from normlang.report.study_verdict import describe_verdict
from normlang.study.conditions import SETUP_KEYS
from normlang.study.dimensions import DIMENSION_KEYS, Dimension
from normlang.study.scorecard import Group, Scorecard
from normlang.study.systems import AUDIO_CHECK_WER, SystemScore

_MAX_CRITICAL_COUNT = 20


def build_scorecard_document(card: Scorecard) -> Document:
    """Return the scorecard for a terminal."""
    sections = [Section([Paragraph(card.title)] if card.title else [])]
    for group in card.groups:
        blocks: list[Block] = [describe_group_verdict(group, card)]
        if separation := describe_separation(group, card):
            blocks.insert(0, Paragraph(separation, "warning"))
        sections.append(Section(blocks))
        sections.append(Section([_build_score_table(group), *build_legend(group.systems)]))
    sections += [
        build_critical_section(card.results, _MAX_CRITICAL_COUNT, "--json"),
        review.build_suspect_summary(card.suspects),
        Section([build_conditions_table(card)]),
        build_list_section(Message("scorecard.unmeasured.heading"), list_unmeasured(card)),
        build_list_section(Message("scorecard.note.heading"), list_notes(card)),
        Section([Paragraph(card.signature, "code")]),
    ]
    return Document(sections)


def describe_group_verdict(group: Group, card: Scorecard) -> Conclusion:
    """Return the verdict of `group`. That of the first group names the systems that it omits."""
    conclusion = describe_verdict(group.verdict)
    first_group, *other_groups = card.groups
    if group is not first_group or not other_groups:
        return conclusion
    names = [system.name for other_group in other_groups for system in other_group.systems]
    warning = Message("scorecard.not_compared", names=names)
    return conclusion._replace(warnings=[warning, *conclusion.warnings])


def describe_separation(group: Group, card: Scorecard) -> Text:
    """Return why `group` is not ranked with the first group of `card`, or None for that group."""
    arguments: dict[str, Text | Sequence[Text]] = {
        "count": len(group.systems),
        "names": _get_names(group.systems),
        "others": _get_names(card.groups[0].systems),
    }
    if group.mismatches:
        differences = describe_mismatches(group.mismatches)
        return Message("scorecard.other_conditions", differences=differences, **arguments)
    if group.unshared_dimensions:
        labels = [Message(f"scorecard.dimension.{key}") for key in group.unshared_dimensions]
        return Message("scorecard.other_dimensions", dimensions=labels, **arguments)
    return None


def _build_score_table(group: Group) -> Table:
    """Return a row for each dimension, and a score column and a count column for each system."""
    columns = [Column("", is_numeric=False), Column(Message("scorecard.weight"))]
    rows: list[list[Text]] = [[label_dimension(d), d.weight] for d in group.systems[0].dimensions]
    rows += [[Message("common.total"), ""], [Message("critical.heading"), ""]]
    for system in group.systems:
        columns += [Column(system.name), Column("", is_numeric=False)]
        cells: list[list[Text]] = [
            [format_score(dimension.score), _format_fraction(dimension)]
            for dimension in system.dimensions
        ]
        cells += [[format_total(system), ""], [system.result.critical_count, ""]]
        for row, system_cells in zip(rows, cells, strict=True):
            row += system_cells
    return Table(columns, rows)


def _format_fraction(dimension: Dimension) -> Text:
    if dimension.score is None:
        return ""
    is_per_minute = dimension.key == "readability"
    message_id = "scorecard.minute_fraction" if is_per_minute else "scorecard.fraction"
    return Message(message_id, errors=dimension.errors, length=round(dimension.length, 1))


def build_conditions_table(card: Scorecard) -> Table:
    """Return a row for each condition, and a column for each system."""
    rows: list[list[Text]] = []
    for key in ("model", "date", *SETUP_KEYS):
        values = [format_condition(key, getattr(s.conditions, key)) for s in card.systems]
        rows.append([Message("common.capitalized", text=label_condition(key)), *values])
    # A real-time factor may be far below 0.01.
    factors = [Number(system.real_time_factor, ".3g") for system in card.systems]
    rows.append([Message("scorecard.real_time_factor"), *factors])
    labels = ["", *_get_names(card.systems)]
    return Table([Column(label, is_numeric=False) for label in labels], rows)


def list_unmeasured(card: Scorecard) -> list[Text]:
    """Return a sentence for each dimension that is missing from a total, with what it requires."""
    sentences: list[Text] = []
    for key in DIMENSION_KEYS:
        systems = [system for system in card.systems if system.get_dimension(key).score is None]
        if systems:
            is_all = len(systems) == len(card.systems)
            sentence = Message(
                "scorecard.unmeasured.all" if is_all else "scorecard.unmeasured.some",
                dimension=Message(f"scorecard.dimension.{key}"),
                names=_get_names(systems),
                cause=Message(f"scorecard.unmeasured.cause.{key}"),
            )
            sentences.append(sentence)
    if card.systems[0].get_dimension("terms").is_negations_only:
        sentences.append(Message("scorecard.unmeasured.names"))
    return sentences + notes.list_language_limits(card.results)


def list_notes(card: Scorecard) -> list[Text]:
    results = card.results
    sentences = [_describe_high_wer(system) for system in card.systems if system.has_high_wer]
    sentences += review.list_correction_notes(results)
    sentences += notes.list_missing_rows(results)
    sentences += notes.list_clock_offsets(results)
    sentences += notes.collect_reader_notes(results)
    for system in card.systems:
        sentences += _iter_sheet_notes(system)
    if card.is_from_study:
        sentences += _iter_condition_notes(card)
    if unused_terms := results[0].unused_terms:
        sentences.append(Message("eval.unused_terms", terms=unused_terms))
    return sentences


def _describe_high_wer(system: SystemScore) -> Text:
    rate = Message("scorecard.note.wer", name=system.name, rate=system.result.wer.rate)
    source = Message("scorecard.note.no_hallucinations")
    if system.hallucination_wer:
        source = Message("scorecard.note.hallucinations", points=100 * system.hallucination_wer)
    advice_key = "check_audio" if system.needs_audio_check else "check_hallucinations"
    return Joined([rate, source, Message(f"scorecard.note.{advice_key}", limit=AUDIO_CHECK_WER)])


def _iter_sheet_notes(system: SystemScore) -> Iterator[Text]:
    empty_paths = []
    for path, blank_row_count, row_count in system.incomplete_sheets:
        if blank_row_count == row_count:
            empty_paths.append(path)
        else:
            yield Message(
                "scorecard.note.blank_rows", path=str(path), blank=blank_row_count, total=row_count
            )
    if empty_paths:
        directory, names = str(empty_paths[0].parent), [path.name for path in empty_paths]
        yield Message("scorecard.note.empty_sheets", directory=directory, names=names)


def _iter_condition_notes(card: Scorecard) -> Iterator[Text]:
    names_by_keys: dict[tuple[str, ...], list[str]] = {}
    for system in card.systems:
        if keys := system.conditions.unrecorded_keys:
            names_by_keys.setdefault(keys, []).append(system.name)
    for keys, names in names_by_keys.items():
        labels = [label_condition(key) for key in keys]
        yield Message("scorecard.note.unrecorded", names=names, conditions=labels)
    timed_systems = [system for system in card.systems if system.conditions.processing_seconds]
    if timed_systems and card.is_duration_estimated:
        if timed_systems[0].real_time_factor:
            yield Message("scorecard.note.estimated_duration")
        else:
            yield Message("scorecard.note.unknown_duration")


def _get_names(systems: Sequence[SystemScore]) -> list[str]:
    return [system.name for system in systems]
