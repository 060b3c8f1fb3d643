"""The recorded conditions of a run, and the differences that make two runs incomparable."""

import datetime
from dataclasses import dataclass
from typing import NamedTuple

SETUP_KEYS = ("diarization", "keyword_biasing", "chunking", "audio_sha256")
"""The conditions that must be equal for a fair comparison."""


class Mismatch(NamedTuple):
    """One difference between two runs."""

    key: str
    """One of `SETUP_KEYS`, or `reference`, `terms`, `policy` or `signature`."""
    value: bool | str | None = None
    other_value: bool | str | None = None
    """The two values, for one of `SETUP_KEYS`."""


@dataclass(frozen=True)
class Conditions:
    """What the user recorded about one run. A field that was not recorded is None."""

    model: str | None = None
    date: datetime.date | None = None
    diarization: bool | None = None
    keyword_biasing: bool | None = None
    chunking: str | None = None
    audio_sha256: str | None = None
    processing_seconds: float | None = None

    @property
    def unrecorded_keys(self) -> tuple[str, ...]:
        return tuple(key for key in ("model", "date", *SETUP_KEYS) if getattr(self, key) is None)

    def find_mismatches(self, other: Conditions) -> list[Mismatch]:
        """Return the setup conditions that differ, or that only one of the two runs records.

        >>> Conditions(model="v2", keyword_biasing=True).find_mismatches(Conditions(model="v1"))
        [Mismatch(key='keyword_biasing', value=True, other_value=None)]
        """
        pairs = [Mismatch(key, getattr(self, key), getattr(other, key)) for key in SETUP_KEYS]
        return [pair for pair in pairs if _fold_value(pair.value) != _fold_value(pair.other_value)]

    def find_changes(self, other: Conditions) -> list[Mismatch]:
        """Return the setup conditions that both runs record, and with different values."""
        return [
            mismatch
            for mismatch in self.find_mismatches(other)
            if mismatch.value is not None and mismatch.other_value is not None
        ]


def _fold_value(value: bool | str | None) -> bool | str | None:
    """Remove case and white space from a string, so that `30 S` equals `30s`."""
    return "".join(value.casefold().split()) if isinstance(value, str) else value
