"""Matches listed phrases at a given index of a text."""

from collections.abc import Iterable

from normlang.text.lazy_pattern import LazyPattern

LATIN = "A-Za-zÀ-ÖØ-öø-ɏḀ-ỿµμ"
"""The Latin letters, for a character class."""
LATIN_LETTER = LazyPattern(f"[{LATIN}]")
WORD_START, WORD_END = rf"(?<![{LATIN}\d])", rf"(?![{LATIN}\d])"
"""The boundaries of a run of Latin letters and digits."""
MAX_CUE_LENGTH = 24


def skip_space(text: str, index: int) -> int:
    """Return `index`, or the next index if `text` has white space there."""
    return index + 1 if text[index : index + 1].isspace() else index


class PhraseLookup:
    """Finds the longest of `phrases` that starts or ends at an index, at a word boundary.

    Unless the script `is_spaced`, only Latin letters need a boundary.

    >>> lookup = PhraseLookup(["đô", "đô la"], is_spaced=True)
    >>> lookup.match_at("5 đô la", 2), lookup.match_at("5 đôi", 2), lookup.match_before("đô 5", 3)
    ('đô la', '', 'đô')
    """

    def __init__(self, phrases: Iterable[str], is_spaced: bool) -> None:
        self.phrases = set(phrases)
        self._is_spaced = is_spaced
        self._lengths_by_first: dict[str, dict[int, None]] = {}
        self._lengths_by_last: dict[str, dict[int, None]] = {}
        for phrase in sorted(self.phrases, key=len, reverse=True):
            self._lengths_by_first.setdefault(phrase[0], {})[len(phrase)] = None
            self._lengths_by_last.setdefault(phrase[-1], {})[len(phrase)] = None

    def match_at(self, text: str, start: int) -> str:
        """Return the phrase that starts at `start`, or ""."""
        for length in self._lengths_by_first.get(text[start : start + 1], ()):
            phrase, end = text[start : start + length], start + length
            if phrase in self.phrases and self._is_boundary(phrase[-1], text[end : end + 1]):
                return phrase
        return ""

    def match_before(self, text: str, end: int) -> str:
        """Return the phrase that ends at `end`, ignoring spaces, : and # there, or ""."""
        if not end:  # Most context windows start with their number.
            return ""
        head = text[max(0, end - MAX_CUE_LENGTH) : end].rstrip(" \n:#")
        for length in self._lengths_by_last.get(head[-1:], ()):
            phrase = head[-length:]
            if phrase in self.phrases and self._is_boundary(phrase[0], head[-length - 1 : -length]):
                return phrase
        return ""

    def _is_boundary(self, inner: str, outer: str) -> bool:
        if self._is_spaced:
            return not (inner.isalpha() and outer.isalpha())
        return not (LATIN_LETTER.match(inner) and LATIN_LETTER.match(outer))
