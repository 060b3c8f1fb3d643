"""Puts a `Verdict` into words, for error rates and for totals."""

from normlang.report.document import Conclusion
from normlang.report.formatting import format_percent
from normlang.report.messages import Message, Number, Text, find_label
from normlang.statistics.intervals import MIN_ROW_COUNT
from normlang.statistics.verdict import TOTAL_METRIC, Contestant, Lead, Verdict

_MAX_REASON_COUNT = 4
_MAX_DECIMALS = 6


def describe_verdict(verdict: Verdict) -> Conclusion:
    """Return the headline, a reason for each of the most relevant rivals, and the warnings."""
    if (best := verdict.best) is None:
        is_total = verdict.metric == TOTAL_METRIC
        return Conclusion(Message("verdict.no_total" if is_total else "verdict.no_rate"))
    arguments = {
        "name": best.name,
        "metric": find_label("verdict.metric", verdict.metric),
        "score": _format_best_score(verdict),
    }
    headline = Message(
        f"verdict.{_choose_headline(verdict)}",
        rivals=verdict.tied[1:],
        minimum=MIN_ROW_COUNT,
        **arguments,
    )
    reasons: list[Text] = []
    if verdict.tied:
        reasons.append(Message("verdict.best_score", **arguments))
    # The rivals that prevent a lead come first.
    leads = sorted(verdict.leads, key=lambda lead: lead.margin.is_significant)
    reasons += [_describe_lead(verdict, best, lead) for lead in leads[:_MAX_REASON_COUNT]]
    return Conclusion(headline, reasons, _list_warnings(verdict, best))


def _choose_headline(verdict: Verdict) -> str:
    if verdict.outcome == "tied" and all(lead.reason != "chance" for lead in verdict.leads):
        return "equal"
    return verdict.outcome or "alone"


def _format_best_score(verdict: Verdict) -> Text:
    if verdict.metric != TOTAL_METRIC:
        return format_percent(verdict.score)
    message_id = "verdict.provisional_points" if verdict.is_provisional else "verdict.points"
    return Message(message_id, points=verdict.score)


def _describe_lead(verdict: Verdict, best: Contestant, lead: Lead) -> Text:
    if lead.reason == "equal":
        return Message("verdict.reason.equal", name=best.name, rival=lead.rival.name)
    scale, decimals = (1, 1) if verdict.metric == TOTAL_METRIC else (100, 2)
    margin = scale * lead.margin.value
    low, high = (scale * bound for bound in lead.margin.interval or (0, 0))
    # A significant lead must not be shown with an interval that appears to start at 0.
    smallest = low if lead.margin.is_significant else margin
    while not round(smallest, decimals) and decimals < _MAX_DECIMALS:
        decimals += 1
    format_spec = f"z.{decimals}f"
    gap = Message(
        "verdict.gap", name=best.name, rival=lead.rival.name, points=Number(margin, format_spec)
    )
    if lead.main_dimension:
        label = Message(f"scorecard.dimension.{lead.main_dimension}")
        gap = Message("verdict.gap_by_dimension", gap=gap, dimension=label)
    return Message(
        f"verdict.reason.{lead.reason}",
        gap=gap,
        low=Number(low, format_spec),
        high=Number(high, format_spec),
    )


def _list_warnings(verdict: Verdict, best: Contestant) -> list[Text]:
    rivals = [
        Message("verdict.rival_count", name=rival.name, errors=rival.critical_count)
        for rival in verdict.safer_rivals
    ]
    warning = Message(
        "verdict.more_critical", name=best.name, errors=best.critical_count, rivals=rivals
    )
    warnings: list[Text] = [warning] if rivals else []
    if change := verdict.order_change:
        message_id = "review.leader_change" if change.position == 1 else "review.order_change"
        assumption = Message(f"review.assumption.{change.assumption}")
        warnings.append(Message(message_id, **change._asdict() | {"assumption": assumption}))
    return warnings
