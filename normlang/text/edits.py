"""Rules propose edits. One function applies them, and `OffsetMap` maps positions through them."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

from normlang.text.readings import Form, Readings, default

ANY_WORD = "*"
_DIGITS = re.compile(r"\d(?:.*\d)?", re.DOTALL)


class Edit(NamedTuple):
    """Replaces the range from `start` to `end` with `text`."""

    start: int
    end: int
    text: str
    form: Form | None = None


class Span(NamedTuple):
    """The range that holds the default reading of `form`."""

    start: int
    end: int
    form: Form


def spoken(text: str, start: int, end: int, readings: Readings, kind: str = "") -> Edit:
    """Return the edit that writes `text[start:end]` as the default of `readings`.

    The edit carries the other readings, which scoring accepts too.
    """
    written = text[start:end]
    digits = _DIGITS.search(written)
    form = Form(readings, kind, written, (digits[0] if digits else written).lower())
    return Edit(start, end, f" {default(readings)} ", form)


class Rule(NamedTuple):
    """Proposes edits from left to right, without overlap.

    The fields after `edits` are hints that affect only speed. If every rule declares its
    context, with `is_local`, `phrases` or `key`, text with spaces is rewritten one distinct
    token at a time and cached. Otherwise all rules run on whole rows.
    """

    step: str
    """The policy switch that enables the rule; empty for a rule that always runs."""
    edits: Callable[[str], Iterable[Edit]]
    when: Callable[[str], object] = bool
    """A cheap test that is false for most texts in which `edits` would find nothing."""
    phrases: Sequence[str] = ()
    """The word sequences that the rule changes."""
    key: Callable[[str], object] | None = None
    """True for a word or token, as written or in lower case, whose neighbours the rule reads."""
    before: frozenset[str] = frozenset()
    after: frozenset[str] = frozenset()
    """The neighbours that the rule may read. `ANY_WORD` in `before` adds one arbitrary token."""
    on_words: bool = True
    """False if the rule finds nothing in text made only of the language's `letters` and spaces."""
    exposes: bool = True
    """True if the rule's output can be new input for an earlier rule."""
    result: Callable[[str], str] | None = None
    """Returns the edited text directly. It is used when no positions are needed."""
    is_local: bool = False
    """True if, apart from `phrases` and `key`, the rule never reads beyond one token."""
    lookahead: int = 0
    """The number of arbitrary tokens that the rule reads after its `key` and its `after` words."""
    plugin: str = ""
    """The name and version of the plugin that added the rule. normlang sets it."""
    keywords: Collection[str] = ()
    """Each text that the rule changes contains one of these. One search serves all rules."""
    lookbehind: int = 0
    """The number of arbitrary tokens that the rule reads before its `before` words."""

    @property
    def declares_context(self) -> bool:
        return self.is_local or bool(self.phrases) or self.key is not None


def build_removal_rule(step: str, pattern: re.Pattern[str], **hints: Any) -> Rule:
    """Return the rule that deletes every match of `pattern`."""

    def find_edits(text: str) -> Iterator[Edit]:
        for match in pattern.finditer(text):
            yield Edit(*match.span(), "")

    return Rule(step, find_edits, pattern.search, result=partial(pattern.sub, ""), **hints)


def apply(text: str, edits: Iterable[Edit]) -> str:
    """Return `text` with `edits` applied. They must be sorted and must not overlap."""
    parts: list[str] = []
    position = 0
    for start, end, replacement, _ in edits:
        parts += (text[position:start], replacement)
        position = end
    parts.append(text[position:])
    return "".join(parts)


class OffsetMap:
    """Maps positions in a text to positions in the result of applying `edits` to it.

    A range that ends inside an edit is extended to cover the whole replacement.

    >>> offsets = OffsetMap([Edit(5, 7, "mười lăm")])
    >>> offsets.map_start(6), offsets.map_end(6), offsets.map_start(8)
    (5, 13, 14)
    """

    def __init__(self, edits: Sequence[Edit]) -> None:
        self._edits = edits
        self._starts = [edit.start for edit in edits]
        self.new_ranges: list[tuple[int, int]] = []
        """The range of each edit's replacement in the new text."""
        growth = 0
        for start, end, text, _ in edits:
            self.new_ranges.append((start + growth, start + growth + len(text)))
            growth += len(text) - (end - start)

    def map_start(self, position: int) -> int:
        index = bisect_right(self._starts, position) - 1
        if index < 0:
            return position
        distance = position - self._edits[index].end
        new_start, new_end = self.new_ranges[index]
        return new_start if distance < 0 else new_end + distance

    def map_end(self, position: int) -> int:
        index = bisect_left(self._starts, position) - 1
        if index < 0:
            return position
        return self.new_ranges[index][1] + max(0, position - self._edits[index].end)
