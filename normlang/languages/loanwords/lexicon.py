"""The listed names and loanwords of a language, indexed by each of their spellings."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple


class Entry(NamedTuple):
    latin: tuple[str, ...]
    """Spellings in Latin letters, without spaces or accents."""
    local: tuple[str, ...]
    """Spellings in the language's own orthography, normalized."""
    is_native: bool = False
    """True for a native name, of which a spelling that is not listed is a misspelling."""


def parse_entries(
    lines: str, normalize_local: Callable[[str], str], is_native: bool = False
) -> Iterator[Entry]:
    """Yield an entry for each line of the form `latin | latin = local | local`.

    >>> [entry[:2] for entry in parse_entries("hong kong = hồng kông", str)]
    [(('hongkong',), ('hồng kông',))]
    """
    for line in lines.splitlines():
        latin, _, local = line.partition(" = ")
        if local:
            yield Entry(
                tuple(latin.replace(" ", "").split("|")),
                tuple(map(normalize_local, local.split(" | "))),
                is_native,
            )


class Lexicon:
    def __init__(self, entries: Iterable[Entry]) -> None:
        self.entries = list(entries)
        self.by_latin: dict[str, list[Entry]] = {}
        self.by_local: dict[str, list[Entry]] = {}
        for entry in self.entries:
            for spelling in entry.latin:
                self.by_latin.setdefault(spelling, []).append(entry)
            for spelling in entry.local:
                self.by_local.setdefault(spelling, []).append(entry)
