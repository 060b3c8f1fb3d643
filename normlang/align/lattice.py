"""A normalized text with all its readings, as a graph that is expanded lazily."""

from collections.abc import Iterator, Mapping, Sequence

from normlang.text.edits import Span
from normlang.text.encoded import EncodedText
from normlang.text.readings import FIGURES, Alt, Readings, Seq, Value, is_optional, seq

# The role of an arc. These are plain integers, because access to Enum members is slow.
type Role = int
WORD = 0
VALUE_WORD = 1
"""A symbol of the words that express a value."""
VALUE = 2
"""A written value."""
NESTED_VALUE = 3
"""A part of a written value, as 2 is of 2.000.000."""
EMPTY = 4

type Arc = tuple[str, Role, Node]
"""A label, its role and its target."""
type ReadingSymbols = Mapping[str, str]
"""The symbols of the words of a reading."""


class Node:
    """A position in the text. The nodes of the default reading form the default path."""

    __slots__ = (
        "_arcs",
        "_unexpanded",
        "default_arc",
        "is_default",
        "position",
        "span",
        "width",
    )

    def __init__(
        self, position: int, span: Span | None, is_default: bool = False, width: int = 0
    ) -> None:
        self.position, self.is_default = position, is_default
        self.width = width
        """The length of the default reading that an alternative path bypasses."""
        self.span = span
        """The form that the outgoing arcs belong to."""
        self.default_arc: Arc | None = None
        self._arcs: list[Arc] = []
        self._unexpanded: tuple[Readings, Node, bool] | None = None

    def add_alternatives(self, readings: Readings, target: Node, in_value: bool) -> None:
        self._unexpanded = (readings, target, in_value)

    def get_alternative_arcs(self, reading_symbols: ReadingSymbols) -> list[Arc]:
        if self._unexpanded:
            self._expand_readings(*self._unexpanded, reading_symbols)
            self._unexpanded = None
        return self._arcs

    def _expand_readings(
        self, readings: Readings, target: Node, in_value: bool, reading_symbols: ReadingSymbols
    ) -> None:
        if isinstance(readings, str):
            role, symbols = VALUE_WORD if in_value else WORD, reading_symbols[readings]
            for symbol in symbols[:0:-1]:
                node = Node(self.position, self.span, False, self.width)
                node._arcs.append((symbol, role, target))
                target = node
            self._arcs.append((symbols[:1], role if symbols else EMPTY, target))
        elif isinstance(readings, Alt):
            for option in readings.options:
                self._expand_readings(option, target, in_value, reading_symbols)
        elif isinstance(readings, Seq):
            if rest := readings.parts[1:]:
                node = Node(self.position, self.span, False, self.width)
                node.add_alternatives(Seq(rest) if rest[1:] else rest[0], target, in_value)
                target = node
            self._expand_readings(readings.parts[0], target, in_value, reading_symbols)
        else:
            self._arcs.append((f"={readings.key}", NESTED_VALUE if in_value else VALUE, target))
            self._expand_readings(readings.words, target, True, reading_symbols)


def _flatten_readings(readings: Readings) -> Iterator[Readings]:
    if isinstance(readings, Seq):
        for part in readings.parts:
            yield from _flatten_readings(part)
    else:
        yield readings


def _split_parts(readings: Readings) -> list[Readings]:
    """Split a form into the parts that match or fail as a whole: a number, a unit, a month.

    An optional word is joined to its neighbour, so that it is free only if that one matches.
    """
    parts: list[Readings] = []
    pending: list[Readings] = []
    for part in _flatten_readings(readings):
        pending.append(part)
        if not is_optional(part):
            parts.append(seq(*pending))
            pending = []
    return [*parts[:-1], seq(*parts[-1:], *pending)]


def _get_default_labels(
    readings: Readings, reading_symbols: ReadingSymbols, role: Role
) -> list[tuple[str, Role]]:
    if isinstance(readings, str):
        return [(symbol, role) for symbol in reading_symbols[readings]]
    if isinstance(readings, Seq):
        return [
            label
            for part in readings.parts
            for label in _get_default_labels(part, reading_symbols, role)
        ]
    if isinstance(readings, Value):
        return _get_default_labels(readings.words, reading_symbols, VALUE_WORD)
    return _get_default_labels(readings.options[0], reading_symbols, role)


def split_form(
    span: Span, symbols: str, reading_symbols: ReadingSymbols
) -> Iterator[tuple[Readings, list[tuple[str, Role]]]]:
    """Yield each part of the form at `span` in `symbols`, with the labels of its default path."""
    parts = _split_parts(span.form.readings)
    remaining = symbols[span.start : span.end]
    for index, part in enumerate(parts):
        labels = _get_default_labels(part, reading_symbols, WORD)
        part_symbols = "".join([symbol for symbol, _ in labels])
        is_last = index + 1 == len(parts)
        if not remaining.startswith(part_symbols) or (is_last and remaining != part_symbols):
            # A later rule changed the text, so the rest of the form is one part.
            role = VALUE_WORD if span.form.kind in FIGURES else WORD
            yield Alt((seq(*parts[index:]),)), [(symbol, role) for symbol in remaining]
            return
        yield part, labels
        remaining = remaining[len(part_symbols) :]


def build_lattice(text: EncodedText, reading_symbols: ReadingSymbols) -> tuple[Node, Node]:
    """Return the first and the last node of `text`."""
    first = last = Node(0, None, True)

    def extend_default_path(labels: Sequence[tuple[str, Role]], span: Span | None) -> None:
        nonlocal last
        for symbol, role in labels:
            node = Node(last.position + len(symbol), None, True)
            last.default_arc, last.span = (symbol, role, node), span
            last = node

    def extend_to(end: int) -> None:
        extend_default_path([(symbol, WORD) for symbol in text.symbols[last.position : end]], None)

    for span in text.spans:
        extend_to(span.start)
        for part, labels in split_form(span, text.symbols, reading_symbols):
            part_start = last
            part_start.width = len(labels)
            extend_default_path(labels or [("", EMPTY)], span)
            if not isinstance(part, str):
                part_start.add_alternatives(part, last, False)
    extend_to(len(text.symbols))
    return first, last
