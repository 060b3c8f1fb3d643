"""The result of matching a written form that contains digits."""

from typing import NamedTuple

from normlang.languages.forms.units import Unit
from normlang.text.readings import Readings

NUMBER_END = r"(?![.,:/]?\d)"
"""A pattern that fails where the digits before it continue after a separator."""


class WrittenForm(NamedTuple):
    """A form that ends at the index `end`. Ranges use its number, scale and unit separately."""

    end: int
    readings: Readings
    kind: str
    number: Readings = ""
    """The readings without the unit, or "" unless the form is an unsigned amount."""
    unit: Unit | None = None
    scale: str = ""
    currency: str = ""
    """A symbol before the number, which also applies to the end of a range: $5-10M."""
