"""The ways to read a written form aloud, as an expression of sequences and alternatives.

A grammar builds the expression once. Its first path is the default reading, and every path is
a valid reading.
"""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

type Readings = str | Seq | Alt | Value
"""A string is zero or more words."""

FIGURES = ("money", "date", "time", "percent", "measure", "number", "code")
PLAIN = "plain"
"""Words that are neither a figure nor a negation here, such as không as a question particle."""
CHOICE = "choice"
"""An alternation that the transcriber wrote."""
WILDCARD = "wildcard"
"""An unintelligible or redacted span. In a reference it matches a few hypothesis words."""
SPELLING = "spelling"
"""A name or loanword of the hypothesis that was accepted in another script or spelling."""


class Seq(NamedTuple):
    parts: tuple[Readings, ...]


class Alt(NamedTuple):
    options: tuple[Readings, ...]


class Value(NamedTuple):
    """Words that express a value. Two written forms match there only if their keys are equal.

    That keeps `55` apart from `5 năm`, although both can be read `năm năm`.
    """

    key: str
    words: Readings


class Form:
    """A range of text that has several readings, or whose kind the metrics need."""

    __slots__ = ("digits", "kind", "readings", "written")

    def __init__(
        self, readings: Readings, kind: str = "", written: str = "", digits: str = ""
    ) -> None:
        self.readings, self.written = readings, written
        self.kind = kind
        """One of `FIGURES`, `PLAIN`, `CHOICE`, `WILDCARD`, `SPELLING`, or empty."""
        self.digits = digits
        """`written` from its first digit to its last, or all of it if it has no digit."""


def seq(*parts: Readings) -> Readings:
    """Return the non-empty `parts` in sequence."""
    non_empty = tuple(filter(None, parts))
    if len(non_empty) > 1:
        return Seq(non_empty)
    return non_empty[0] if non_empty else ""


def alt(*options: Readings | None) -> Readings:
    """Return a choice among the `options` that are not None. The first is the default."""
    present = tuple([option for option in options if option is not None])
    return present[0] if len(present) == 1 else Alt(present)


def maybe(readings: Readings) -> Readings:
    """Return optional words, which the default reading omits."""
    return alt("", readings) if readings else ""


def default(readings: Readings) -> str:
    """Return the default reading.

    >>> default(seq("hai", alt("nghìn", "ngàn"), maybe("đồng")))
    'hai nghìn'
    """
    if isinstance(readings, str):
        return readings
    if isinstance(readings, Seq):
        return " ".join(filter(None, map(default, readings.parts)))
    return default(readings.options[0] if isinstance(readings, Alt) else readings.words)


def every(readings: Readings) -> Iterator[str]:
    """Yield all readings, the default first. Their number can be exponential.

    >>> list(every(seq("hai", alt("nghìn", "ngàn"))))
    ['hai nghìn', 'hai ngàn']
    """
    if isinstance(readings, str):
        yield readings
    elif isinstance(readings, Seq):
        for parts in product(*map(every, readings.parts)):
            yield " ".join(filter(None, parts))
    elif isinstance(readings, Alt):
        for option in readings.options:
            yield from every(option)
    else:
        yield from every(readings.words)


def is_optional(readings: Readings) -> bool:
    """Return True if one of the readings is empty."""
    if isinstance(readings, str):
        return not readings
    if isinstance(readings, Seq):
        return all(map(is_optional, readings.parts))
    return isinstance(readings, Alt) and any(map(is_optional, readings.options))
