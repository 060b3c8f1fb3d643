"""Finds listed phrases in a string of symbols."""

import re
from collections.abc import Iterable, Iterator

from normlang.text.vocabulary import build_class_pattern


class PhraseIndex:
    """Each phrase has two or more symbols.

    An automaton is slow here, since its root has hundreds of children. A character class is not.

    >>> list(PhraseIndex(["ab", "abc", "cc"]).find_phrases("xabcc"))
    [(1, 'ab'), (1, 'abc'), (3, 'cc')]
    """

    def __init__(self, phrases: Iterable[str]) -> None:
        self._by_prefix: dict[str, list[str]] = {}
        for phrase in dict.fromkeys(phrases):
            self._by_prefix.setdefault(phrase[:2], []).append(phrase)
        # Repeated words are frequent ones, so they must not widen the class of second symbols.
        pairs = [pair for pair in self._by_prefix if pair[0] != pair[1]]
        any_first = build_class_pattern(pair[0] for pair in self._by_prefix)
        first, second = (build_class_pattern(pair[index] for pair in pairs) for index in (0, 1))
        self._prefix = re.compile(rf"({any_first})(?=\1|(?<={first}){second})")

    def find_phrases(self, symbols: str) -> Iterator[tuple[int, str]]:
        """Yield the start and the phrase of each occurrence, in order."""
        for match in self._prefix.finditer(symbols):
            start = match.start()
            for phrase in self._by_prefix.get(symbols[start : start + 2], ()):
                if symbols.startswith(phrase, start):
                    yield start, phrase
