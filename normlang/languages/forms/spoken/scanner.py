"""Consumes the parts of a spoken figure from normalized text, and records their values."""

from typing import NamedTuple

from normlang.languages.forms.grammar import Usage
from normlang.languages.forms.spoken.patterns import FigurePatterns

# A longer run of number words is parsed in pieces, so that time stays linear.
_MAX_RUN_LENGTH = 400
_MAX_TOKEN_LENGTH = 24


class SpokenNumber(NamedTuple):
    start: int
    end: int
    words: str
    value: str
    formal_value: str
    usage: Usage
    cue: str = ""


class SpokenAmount(NamedTuple):
    """A number with its unit, and any fraction after the unit."""

    start: int
    end: int
    value: str
    unit_name: str


class SpokenTime(NamedTuple):
    start: int
    end: int
    hours: frozenset[int]
    """The hours of the day that the words may mean."""
    minute: int
    """Negative for minutes before the hour."""


class SpokenMonth(NamedTuple):
    start: int
    end: int
    month: str


type Component = SpokenNumber | SpokenAmount | SpokenTime | SpokenMonth


class Scanner:
    """A cursor over `text`. A method that finds nothing leaves `index` unchanged."""

    def __init__(self, patterns: FigurePatterns, text: str) -> None:
        self.patterns, self.grammar, self.text = patterns, patterns.grammar, text
        self._by_name = patterns.by_name
        self._space = " " if patterns.grammar.is_spaced else ""
        self.index = 0
        self.token_start = 0
        """Where the text that was consumed last starts."""
        self.components: list[Component] = []
        self._run_start = self._run_end = 0
        self._run_usage: Usage = "quantity"

    @property
    def is_inside_run(self) -> bool:
        """True after a number that the words of another number follow directly."""
        return self._run_start < self.index < self._run_end

    def normalize_spaces(self, words: str) -> str:
        """Return `words` as the rule data lists them: a segmenter's spaces are removed."""
        return words.replace(" ", self._space)

    def get_token_before(self, index: int) -> str:
        return "".join(self.text[max(0, index - _MAX_TOKEN_LENGTH) : index].split()[-1:])

    def get_token_after(self, index: int) -> str:
        return "".join(self.text[index : index + _MAX_TOKEN_LENGTH].split()[:1])

    def rewind(self, index: int) -> None:
        """Move back to `index`, and discard the components after it."""
        self.index = index
        self.components = [component for component in self.components if component.end <= index]

    def take(self, name: str) -> str:
        """Consume the pattern `name`, and return its text or ""."""
        match = None if self.is_inside_run else self._by_name[name].match(self.text, self.index)
        if not match:
            return ""
        self.token_start, self.index = match.span(1)
        return self.normalize_spaces(match[1])

    def take_number(self, usage: Usage = "quantity", cue: str = "") -> SpokenNumber | None:
        """Consume the first number in a run of number words."""
        if self.is_inside_run:
            start = self.index + 1 if self.text[self.index] == " " else self.index
            usage = self._run_usage if self._run_usage == "year" else usage
        elif match := self._by_name["run"].match(self.text, self.index):
            start = self._run_start = match.start(1)
            self._run_end, self._run_usage = match.end(1), usage
        else:
            return None
        run = self.text[start : min(self._run_end, start + _MAX_RUN_LENGTH)]
        end, value, formal_value = self.patterns.parser.parse(run, usage)
        self.token_start, self.index = start, start + end
        words = self.normalize_spaces(run[:end])
        number = SpokenNumber(start, self.index, words, value, formal_value, usage, cue)
        self.components.append(number)
        return number

    def reparse(self, number: SpokenNumber, is_score: bool) -> SpokenNumber:
        """Replace `number` by its value as a quantity. In a score, ba hai is 3-2 and not 32."""
        _, value, formal_value = self.patterns.parser.parse(self.text[number.start : number.end])
        if is_score and "," in formal_value:
            value = formal_value
        quantity = number._replace(value=value, formal_value=formal_value, usage="quantity")
        self.components = [quantity if one == number else one for one in self.components]
        return quantity

    def take_number_after(self, name: str, usage: Usage = "quantity") -> SpokenNumber | None:
        """Consume the pattern `name` and a number, or neither."""
        start = self.index
        cue = self.take(name)
        if cue and (number := self.take_number(usage, cue)):
            return number
        self.rewind(start)
        return None
