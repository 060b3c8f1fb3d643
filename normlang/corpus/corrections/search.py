"""Finds the words of a correction in a text, independently of Unicode form and white space."""

import re
import unicodedata
from collections.abc import Iterator, Sequence

import regex

from normlang.text.language import Tokenizer
from normlang.text.word_boundaries import find_grapheme_boundary, find_word_boundary

type Range = tuple[int, int]

# A workbook stores a control character as the replacement character.
_INVISIBLE = regex.compile(r"[[\p{Cf}\p{Cc}\N{REPLACEMENT CHARACTER}]--\s]", regex.V1)
_SEPARATOR_OR_LETTER = regex.compile(r"[\s\p{Cf}]+|.\p{M}*", regex.DOTALL)
_PUNCTUATED_SPACE = r"""[.,;:!?…"”)]* ["“(]*"""
# The line-breaking classes SA, ID and CJ are those of the scripts without spaces.
_SPACED_LETTER = r"[\w--[\p{lb=SA}\p{lb=ID}\p{lb=CJ}]]"
_INSIDE_WORD = regex.compile(
    rf"(?<={_SPACED_LETTER}){_SPACED_LETTER}|(?<=\d)[.,:/]\d|(?<=\d[.,:/])\d", regex.V1
)


def fold_text(text: str) -> str:
    """Return `text` in NFC, with single spaces and without invisible characters."""
    return unicodedata.normalize("NFC", " ".join(_INVISIBLE.sub("", text).split()))


def find_substring(text: str, substring: str) -> Iterator[int]:
    """Yield the offset of each occurrence of `substring`, including those that overlap."""
    start = -1
    while (start := text.find(substring, start + 1)) >= 0:
        yield start


class SearchableText:
    """A text in which words are found by their folded form.

    >>> text = SearchableText("an toàn,  anh An")
    >>> list(text.find_words("an"))
    [(0, 2)]
    >>> list(text.find_words("toàn, anh"))
    [(3, 13)]
    """

    def __init__(self, text: str) -> None:
        self.text = text
        self._folded = fold_text(text)
        self._starts: Sequence[int] = range(len(text))
        self._ends: Sequence[int] = range(1, len(text) + 1)
        """The range in `text` of each character of the folded text."""
        if self._folded != text:
            self._folded, self._starts, self._ends = _fold_with_offsets(text)

    def find_words(self, words: str, is_loose: bool = False) -> Iterator[Range]:
        """Yield each occurrence of `words` that splits no grapheme, number or spaced word.

        If `is_loose`, case is ignored, and so is punctuation that the text has next to a space.
        """
        words = fold_text(words)
        for start, end in self._find_ranges(words, is_loose) if words else ():
            if self._is_boundary(start) and self._is_boundary(end):
                yield self._starts[start], self._ends[end - 1]

    def _find_ranges(self, words: str, is_loose: bool) -> Iterator[Range]:
        if is_loose:
            pattern = _PUNCTUATED_SPACE.join(re.escape(word) for word in words.split())
            matches = re.finditer(f"(?=({pattern}))", self._folded, re.IGNORECASE)
            return (match.span(1) for match in matches)
        return ((start, start + len(words)) for start in find_substring(self._folded, words))

    def _is_boundary(self, offset: int) -> bool:
        is_between_graphemes = find_grapheme_boundary(self._folded, offset, 1) == offset
        return is_between_graphemes and not _INSIDE_WORD.match(self._folded, offset)


def is_whole_words(text: str, span: Range, segmenter: Tokenizer | None) -> bool:
    """Return False if `span` starts or ends inside a word of a script without spaces."""
    return not segmenter or all(
        not text[max(0, offset - 1) : offset].isalpha()
        or not text[offset : offset + 1].isalpha()
        or find_word_boundary(text, offset, 1, segmenter) == offset
        for offset in span
    )


def _fold_with_offsets(text: str) -> tuple[str, list[int], list[int]]:
    parts: list[str] = []
    starts: list[int] = []
    ends: list[int] = []
    for match in _SEPARATOR_OR_LETTER.finditer(text):
        part = fold_text(match[0])
        if not part and any(map(str.isspace, match[0])):
            part = " "
        parts.append(part)
        starts += [match.start()] * len(part)
        ends += [match.end()] * len(part)
    return "".join(parts), starts, ends
