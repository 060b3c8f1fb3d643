"""The named words of a language, from which numbers are both generated and parsed."""

from collections.abc import Mapping
from functools import cache
from typing import Any, Literal, NamedTuple

from normlang.text.phrases import entries
from normlang.text.readings import Readings, alt

DIGITS = "0123456789"

type Role = Literal[
    "plain", "final", "trailing", "ordinal", "gap", "half", "point", "minus", "article"
]


class NumberWord(NamedTuple):
    """The meaning of a number word. It may have both a digit and a scale: mười is 1 × 10."""

    digit: int | None = None
    scale: int = 1
    role: Role = "plain"


# The meaning of each key of `[number_words]`. A language defines the keys that it needs.
_MEANINGS_BY_NAME = {
    "ten": NumberWord(1, 10),
    "twenty": NumberWord(2, 10),
    "twenty_clipped": NumberWord(2, 10),
    "thirty_clipped": NumberWord(3, 10),
    "tens": NumberWord(scale=10),
    "round_tens": NumberWord(scale=10),
    "hundred": NumberWord(scale=10**2),
    "thousand": NumberWord(scale=10**3),
    "myriad": NumberWord(scale=10**4),
    "hundred_thousand": NumberWord(scale=10**5),
    "million": NumberWord(scale=10**6),
    "billion": NumberWord(scale=10**9),
    "trillion": NumberWord(scale=10**12),
    "trailing_one": NumberWord(1, role="trailing"),
    "final_one": NumberWord(1, role="final"),
    "final_four": NumberWord(4, role="final"),
    "final_five": NumberWord(5, role="final"),
    "first": NumberWord(1, role="ordinal"),
    "runner_up": NumberWord(2, role="ordinal"),
    "gap": NumberWord(role="gap"),
    "half": NumberWord(role="half"),
    "a_half": NumberWord(role="half"),
    "point": NumberWord(role="point"),
    "minus": NumberWord(role="minus"),
    "article": NumberWord(1, role="article"),
}


class Lexicon:
    """The tables `digits`, `number_words` and `words` of the rule data, by key.

    Every entry of the first two has a meaning, so the parser knows each word that the generator
    can produce. `extra_meanings` adds number words that come from a library.

    >>> from normlang.languages.vi.numbers import LEXICON
    >>> LEXICON.get_words("thirty_clipped"), LEXICON.meanings["băm"]
    (('băm',), NumberWord(digit=3, scale=10, role='plain'))
    """

    def __init__(
        self, data: Mapping[str, Any], extra_meanings: Mapping[str, NumberWord] | None = None
    ) -> None:
        named_lists = data["digits"] | data["number_words"] | data["words"]
        self._words = {name: entries(words) for name, words in named_lists.items()}
        self._readings = {name: alt(*words) for name, words in self._words.items() if words}
        self.get_words = cache(self._join_lists)
        self.meanings = dict(extra_meanings or {})
        for digit in DIGITS:
            self.meanings |= dict.fromkeys(self._words[digit], NumberWord(int(digit)))
        self.scales: dict[str, int] = {}
        """The words that may follow digits and multiply them, as in `2 triệu`."""
        for name in data["number_words"]:
            meaning = _MEANINGS_BY_NAME[name]
            self.meanings |= dict.fromkeys(self._words[name], meaning)
            if meaning.scale > 10 or name == "round_tens":
                self.scales |= dict.fromkeys(self._words[name], meaning.scale)

    def _join_lists(self, *names: str) -> tuple[str, ...]:
        """Return the entries of the lists `names`. An undefined list is empty."""
        words: tuple[str, ...] = ()
        for name in names:
            words += self._words.get(name, ())
        return words

    def get_readings(self, name: str) -> Readings:
        """Return the entries of the list `name` as alternatives, or "" if it has none."""
        return self._readings.get(name, "")
