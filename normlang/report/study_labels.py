"""Labels and table cells that the scorecard and the history share."""

from collections.abc import Sequence

from normlang.report.document import Block, BulletList, Paragraph, Section
from normlang.report.formatting import format_score
from normlang.report.messages import NOT_MEASURED, Joined, Message, Text
from normlang.study.conditions import SETUP_KEYS, Mismatch
from normlang.study.dimensions import Dimension, Scores

_DIGEST_PREFIX_LENGTH = 12


def label_dimension(dimension: Dimension) -> Text:
    return Message(f"scorecard.dimension.{_get_label_key(dimension)}")


def describe_counts(dimension: Dimension) -> Text:
    """Return the counts behind a score, such as `5 errors in 41 names and negations`."""
    if dimension.score is None:
        return Message("common.not_measured")
    noun_id = "scorecard.marks" if dimension.key == "readability" else "scorecard.errors"
    return Message(
        f"scorecard.counts.{_get_label_key(dimension)}",
        errors=Message(noun_id, count=dimension.errors),
        length=round(dimension.length, 1),
    )


def _get_label_key(dimension: Dimension) -> str:
    return "negations" if dimension.is_negations_only else dimension.key


def format_total(scores: Scores) -> Text:
    """Return the total, with an asterisk if it is provisional."""
    is_marked = scores.is_provisional and scores.total is not None
    return Joined([format_score(scores.total), "*" if is_marked else None], "")


def build_legend(all_scores: Sequence[Scores]) -> list[Block]:
    """Return a paragraph that explains the symbols in a table of `all_scores`, if it has any."""
    parts: list[Text] = []
    if any(scores.is_provisional for scores in all_scores):
        parts.append(Message("scorecard.provisional_legend"))
    if any(dimension.score is None for scores in all_scores for dimension in scores.dimensions):
        parts.append(Joined([NOT_MEASURED, Message("common.not_measured")]))
    return [Paragraph(Joined(parts, "; "), "note")] if parts else []


def build_list_section(title: Text, items: Sequence[Text]) -> Section:
    return Section([BulletList(items)] if items else [], title)


def label_condition(key: str) -> Text:
    return Message(f"scorecard.condition.{key}")


def format_condition(key: str, value: Text) -> Text:
    """Format the `value` of the field `key` of `Conditions`."""
    if value is None:
        return Message("common.not_recorded")
    if isinstance(value, bool):
        return Message("scorecard.on" if value else "scorecard.off")
    return str(value)[:_DIGEST_PREFIX_LENGTH] if key == "audio_sha256" else value


def describe_mismatches(mismatches: Sequence[Mismatch]) -> Text:
    """Return a phrase such as `another reference; diarization on against off`."""
    return Joined([_describe_mismatch(mismatch) for mismatch in mismatches], "; ")


def _describe_mismatch(mismatch: Mismatch) -> Text:
    if mismatch.key not in SETUP_KEYS:
        return Message(f"scorecard.mismatch.{mismatch.key}")
    return Message(
        "scorecard.mismatch.condition",
        condition=label_condition(mismatch.key),
        value=format_condition(mismatch.key, mismatch.value),
        other=format_condition(mismatch.key, mismatch.other_value),
    )
