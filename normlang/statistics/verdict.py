"""The outcome of a comparison of systems, as data. The report layer puts it into words."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from normlang.statistics.intervals import TOLERANCE, Difference

type Outcome = Literal["leads", "tied", "too_few"]
type Reason = Literal["significant", "chance", "equal", "too_few"]
type Assumption = Literal["ignored", "corrected"]
"""The errors at suspect references do not count, or the reference takes the systems' words."""

TOTAL_METRIC = "total"


class Contestant(NamedTuple):
    """A system in a comparison."""

    name: str
    critical_count: int


class Lead(NamedTuple):
    """The margin of the best system over one rival."""

    rival: Contestant
    margin: Difference
    """It is never negative, and is in the unit of `Verdict.score`."""
    main_dimension: str | None = None
    """For totals: the key of the dimension that contributes most to the margin."""

    @property
    def reason(self) -> Reason:
        """Why the lead does or does not count."""
        if not self.margin.value:
            return "equal"
        if self.margin.interval is None:
            return "too_few"
        return "significant" if self.margin.is_significant else "chance"


class OrderChange(NamedTuple):
    """The highest position of a ranking that depends on the suspect references."""

    assumption: Assumption
    position: int
    """Positions count from 1."""
    old_name: str
    new_name: str
    new_position: int
    """The position that the system `old_name` would fall to."""


def find_order_change(
    names: Sequence[str],
    scores: Sequence[float],
    ignored_scores: Sequence[float],
    corrected_scores: Sequence[float],
) -> OrderChange | None:
    """Compare `scores` with those under each `Assumption`. Lower is better, and a tie is no change.

    >>> tuple(find_order_change("abc", [1, 2, 3], [1, 2, 2], [1, 3, 2]))
    ('corrected', 2, 'b', 'c', 3)
    """
    order = sorted(range(len(names)), key=lambda i: (scores[i], ignored_scores[i], names[i]))
    alternatives: dict[Assumption, Sequence[float]] = {
        "ignored": ignored_scores,
        "corrected": corrected_scores,
    }
    for position, system in enumerate(order, 1):
        for assumption, new_scores in alternatives.items():
            limit = new_scores[system] - TOLERANCE
            if passing := [other for other in order[position:] if new_scores[other] < limit]:
                best = min(passing, key=new_scores.__getitem__)
                new_position = position + len(passing)
                return OrderChange(assumption, position, names[system], names[best], new_position)
    return None


@dataclass(frozen=True)
class Verdict:
    """Which system leads on `metric`, or which systems are tied."""

    metric: str
    """The key of an error rate, such as `wer`, or `TOTAL_METRIC` for a scorecard."""
    best: Contestant | None = None
    """The system with the best score; of equals, the first. None if nothing was measured."""
    score: float | None = None
    """The score of `best`: a rate, or a total from 0 to 100."""
    leads: tuple[Lead, ...] = ()
    """One for each rival, by ascending margin."""
    is_provisional: bool = False
    """True for a total that lacks a dimension."""
    order_change: OrderChange | None = None
    """None if the order does not depend on suspect references."""

    @property
    def outcome(self) -> Outcome | None:
        """`leads` if `best` beats every rival significantly. None for a single system."""
        if self.best is None or any(lead.margin.interval is None for lead in self.leads):
            return "too_few"
        if not self.leads:
            return None
        return "tied" if self.tied else "leads"

    @property
    def leader(self) -> str | None:
        """The name of `best`, if the outcome is `leads`."""
        return self.best.name if self.best and self.outcome == "leads" else None

    @property
    def tied(self) -> tuple[str, ...]:
        """The names of `best` and of each rival that it does not beat. Empty if it beats all."""
        rivals = [lead.rival.name for lead in self.leads if not lead.margin.is_significant]
        return (self.best.name, *rivals) if self.best and rivals else ()

    @property
    def safer_rivals(self) -> tuple[Contestant, ...]:
        """The rivals with fewer critical errors than `best`, the fewest first."""
        limit = self.best.critical_count if self.best else 0
        rivals = [lead.rival for lead in self.leads if lead.rival.critical_count < limit]
        return tuple(sorted(rivals, key=lambda rival: (rival.critical_count, rival.name)))
