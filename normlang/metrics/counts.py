"""Counts that add up. Every rate is divided last, and is None for an empty reference."""

from dataclasses import dataclass
from typing import Self


def compute_ratio(numerator: float, denominator: float) -> float | None:
    return numerator / denominator if denominator else None


class Additive:
    """The base class of a dataclass of numbers, which adds field by field."""

    def __add__(self, other: Self) -> Self:
        pairs = zip(vars(self).values(), vars(other).values(), strict=True)
        return type(self)(*(a + b for a, b in pairs))


@dataclass(frozen=True)
class ErrorCounts(Additive):
    """The number of errors in a reference of `length` words, characters or terms.

    >>> (ErrorCounts(1, 2) + ErrorCounts(1, 48)).rate
    0.04
    """

    errors: int = 0
    length: int = 0

    @property
    def rate(self) -> float | None:
        return compute_ratio(self.errors, self.length)


@dataclass(frozen=True)
class WordErrors(ErrorCounts):
    """Word errors by operation, from which MER, WIL and WIP follow."""

    substitutions: int = 0
    deletions: int = 0
    insertions: int = 0

    @property
    def hits(self) -> int:
        return self.length - self.substitutions - self.deletions

    @property
    def mer(self) -> float | None:
        """Match error rate."""
        return self.errors / (self.hits + self.errors) if self.length else None

    @property
    def wip(self) -> float | None:
        """Word information preserved."""
        hyp_length = self.hits + self.substitutions + self.insertions
        return compute_ratio(self.hits**2, self.length * max(hyp_length, 1))

    @property
    def wil(self) -> float | None:
        """Word information lost."""
        return None if self.wip is None else 1 - self.wip


@dataclass(frozen=True)
class Accuracy(Additive):
    """The number of `correct` items among `total`.

    >>> print(Accuracy(13, 15))
    13 of 15
    """

    correct: int = 0
    total: int = 0

    @property
    def rate(self) -> float | None:
        return compute_ratio(self.correct, self.total)

    def __str__(self) -> str:
        return f"{self.correct:,} of {self.total:,}"
