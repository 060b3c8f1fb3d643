"""Finds where a quotation can end without splitting a word or a grapheme."""

import unicodedata

from normlang.text.language import Tokenizer

_SEARCH_LENGTH = 24
"""The maximum distance, in characters, from an offset to the word boundary that replaces it."""


def find_word_boundary(text: str, offset: int, step: int, segmenter: Tokenizer | None) -> int:
    """Return the first word boundary from `offset` in the direction `step`, which is 1 or -1.

    >>> find_word_boundary("Vâng, chúng ta", 8, -1, None)
    6
    """
    if not 0 < offset < len(text):
        return max(0, min(offset, len(text)))
    # The window is wider than the search, because its first and last words may be incomplete.
    window_start = max(0, offset - 2 * _SEARCH_LENGTH)
    window = text[window_start : offset + 2 * _SEARCH_LENGTH]
    words = window.split()
    if segmenter:
        words = [word for phrase in words for word in segmenter.cut(phrase)]
    boundaries = {0, len(text)}
    word_end = 0
    for word in words:
        word_start = window.index(word, word_end)
        word_end = word_start + len(word)
        boundaries.update((window_start + word_start, window_start + word_end))
    for candidate in range(offset, offset + step * _SEARCH_LENGTH, step):
        if candidate in boundaries:
            return find_grapheme_boundary(text, candidate, step)
    return find_grapheme_boundary(text, offset, step)


def find_grapheme_boundary(text: str, offset: int, step: int) -> int:
    """Return the first offset in the direction `step` that is not before a combining mark."""
    while 0 < offset < len(text) and unicodedata.category(text[offset]) in ("Mn", "Me", "Cf"):
        offset += step
    return offset
