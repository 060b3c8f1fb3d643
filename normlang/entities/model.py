"""Entities, and the errors that the comparison of two texts finds."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

NAME, NEGATION, FIGURE, HALLUCINATION = "name", "negation", "figure", "hallucination"
UNPARSED = "="
"""The prefix of the key of a written form that has no value. Only the same tokens share it."""

type Range = tuple[int, int]
"""The index of a first token, and the index after the last one."""
type Change = Literal["wrong", "dropped", "inserted"]


class Entity(NamedTuple):
    """A figure, a name or a negator in a range of tokens."""

    start: int
    end: int
    category: str
    """`FIGURE`, `NAME` or `NEGATION`."""
    kind: str
    """For a figure, one of `FIGURES`. Otherwise the category."""
    keys: tuple[str, ...]
    """Its meaning, as in `Mention.key`. A written form has one key for each of its numbers."""
    written_keys: tuple[str, ...]
    """The keys that apply if it turns out to be part of a written form."""
    is_ambiguous: bool = False
    """True if it may be an ordinary word. It is then not counted, but it can match an entity."""
    digits: str = ""
    """Its digits, if it was written with any, and the operator of a range or a fraction."""
    second_key: str = ""
    """As in `Mention`."""

    @property
    def range(self) -> Range:
        return self.start, self.end


class Finding(NamedTuple):
    """An error of meaning, with its tokens in the reference and in the hypothesis."""

    category: str
    kind: str
    change: Change
    ref: Range
    hyp: Range
    is_repeat: bool = False
    """True if it only adds or drops a repetition of nearby words."""
    entity: Entity | None = None
    """The entity of the reference, unless the change is `inserted`."""
    substitutes: Sequence[Entity] = ()
    """The entities of the hypothesis that replace it."""


def overlaps(first: Range, second: Range) -> bool:
    """Return True if the ranges share a token, or if an empty one is strictly inside the other."""
    return first[0] < second[1] and second[0] < first[1]
