"""The interface through which a language matches different spellings of a name or loanword."""

import unicodedata
from collections.abc import Iterable, Sequence
from typing import NamedTuple, Protocol


class TokenProfile(NamedTuple):
    is_foreign: bool
    word_ids: frozenset[str]
    """The words in whose spellings it may occur. Two tokens match only if they share one."""


class Excerpt(NamedTuple):
    """One side of an error region, with some context."""

    text: str
    errors: Sequence[int]
    """The indexes in `text` of the symbols that are wrong or beside an omission."""


class SpellingPair(NamedTuple):
    """Ranges of a reference and a hypothesis that spell the same word."""

    ref_start: int
    ref_end: int
    hyp_start: int
    hyp_end: int


class Spellings(Protocol):
    """Arguments are normalized text. The first three methods filter errors, and must be fast."""

    def profile_token(self, token: str) -> TokenProfile:
        """Called once for each distinct token of a script with spaces."""

    def find_terms(self, text: str) -> Iterable[tuple[int, int]]:
        """Return the ranges of likely foreign words. Called per row of a script without spaces."""

    def may_respell(self, term: str, counterpart: str, error_count: int) -> bool:
        """Return False if `counterpart`, the text aligned with `term`, has no spelling of it."""

    def find_pairs(self, ref: Excerpt, hyp: Excerpt) -> Iterable[SpellingPair]:
        """Return the equivalent ranges that contain an error. They may overlap."""

    def is_similar(self, first: str, second: str) -> bool:
        """Return True if two spellings, in any script, are likely to be one name.

        This test also passes different words, so it serves suggestions and never a score.
        """


def strip_diacritics(word: str) -> str:
    """
    >>> strip_diacritics("chișinău")
    'chisinau'
    """
    decomposed = unicodedata.normalize("NFD", word)
    return "".join(letter for letter in decomposed if not unicodedata.combining(letter))
