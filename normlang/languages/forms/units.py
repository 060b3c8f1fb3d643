"""Units of measure, percentages and currencies: their symbols and their names."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from normlang.text.phrases import table

_KINDS = ("measure", "percent", "money")


class Unit(NamedTuple):
    kind: str
    names: tuple[str, ...]
    """The spoken names. The first identifies the unit."""


class UnitTable:
    """The tables `measure`, `percent` and `money` of the rule data.

    `counted_words` are nouns that are counted like units, and have no symbol.
    """

    def __init__(self, data: Mapping[str, Any], counted_words: Iterable[str]) -> None:
        self.by_symbol: dict[str, Unit] = {}
        self.by_name = {word: [Unit("measure", (word,))] for word in counted_words}
        """The units that a name may mean: กิโล is a kilometre or a kilogram."""
        for kind in _KINDS:
            for symbol, names in table(data[kind]).items():
                unit = Unit(kind, names)
                if symbol != names[0]:
                    self.by_symbol[symbol] = unit
                for name in names:
                    if unit not in self.by_name.setdefault(name, []):
                        self.by_name[name].append(unit)
        self.percent = self.by_symbol["%"]
        self.subunits = table(data.get("subunits", {}))
        self.other_readings = table(data.get("other_unit_readings", {}))
        """Readings of a symbol that name something else than its unit."""
        self.cased_symbols: dict[str, list[str]] = {}
        """The symbols that only their case tells apart, by their lower case: mW and MW."""
        for symbol in self.by_symbol:
            if symbol != symbol.lower():
                self.cased_symbols.setdefault(symbol.lower(), []).append(symbol)

    def get_unit(self, written: str) -> Unit:
        """Return the unit of a symbol or a name. Of several, the one defined last applies."""
        return self.by_symbol.get(written) or self.by_name[written][-1]
