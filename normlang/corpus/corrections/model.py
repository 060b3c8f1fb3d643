"""One decision about the reference."""

from dataclasses import dataclass, field

from normlang.errors import InputError

REPLACE, ACCEPT, EXCLUDE = "replace", "accept", "exclude"
ACTIONS = (REPLACE, ACCEPT, EXCLUDE)
COLUMNS = ("id", "action", "ref", "text")
ALL_ROWS = "*"
"""The id of a correction that applies to every occurrence of its words."""


@dataclass(frozen=True, order=True)
class Correction:
    id: str
    action: str
    """One of `ACTIONS`, or an empty string for a proposal that nobody has decided."""
    ref: str = ""
    """Words of the reference, as written."""
    text: str = ""
    """The words that replace `ref`, or that are accepted in addition to it."""
    path: str | None = field(default=None, compare=False)
    line: int | None = field(default=None, compare=False)
    """The source of the correction, for error messages."""

    def to_dict(self) -> dict[str, str]:
        return {column: getattr(self, column) for column in COLUMNS}

    def make_error(self, message: str) -> InputError:
        return InputError(message, self.path, self.line)


type Corrections = tuple[Correction, ...]
