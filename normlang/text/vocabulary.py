"""Assigns each word one code point, so that an utterance is a short string to rapidfuzz."""

import re
import sys
from collections.abc import Callable, Iterable, Sequence
from threading import Lock

from normlang.errors import InputError

BREAK, PADDING, PENDING, UNKNOWN = RESERVED = "\0", "\1", "\2", "\3"
"""Codes that represent no word."""


class Memo[Key, Value](dict[Key, Value]):
    """A dict that computes missing values. Unlike `functools.cache`, a hit is a plain lookup."""

    def __init__(self, compute: Callable[[Key], Value]) -> None:
        self.compute = compute

    def __missing__(self, key: Key) -> Value:
        return self.setdefault(key, self.compute(key))


class _Codes(dict[str, str]):
    """Maps each word to its code, and assigns the next code to a new word."""

    def __init__(self) -> None:
        self.words = dict.fromkeys(RESERVED, "")
        self._lock = Lock()

    def __missing__(self, word: str) -> str:
        with self._lock:
            if len(self.words) > sys.maxunicode:
                raise InputError(
                    "one batch has over a million distinct words; check that it is a transcript"
                )
            code = chr(len(self.words))
            self.words[code] = word
            return self.setdefault(word, code)


class Vocabulary:
    """A two-way mapping between words and codes, which grows on demand.

    >>> vocabulary = Vocabulary()
    >>> codes = vocabulary.encode(["hai", "mươi", "hai"])
    >>> len(codes), vocabulary.decode(codes[1:])
    (3, ['mươi', 'hai'])
    """

    def __init__(self) -> None:
        self.codes = _Codes()
        self.words = self.codes.words

    def encode(self, words: Iterable[str]) -> str:
        return "".join(map(self.codes.__getitem__, words))

    def decode(self, codes: Iterable[str]) -> list[str]:
        return list(map(self.words.__getitem__, codes))


class Table:
    """Replaces each code with `convert` of its word.

    >>> vocabulary = Vocabulary()
    >>> Table(vocabulary, str.title).translate_rows([vocabulary.encode(["hà", "nội"]), ""])
    ['HàNội', '']
    """

    def __init__(
        self, vocabulary: Vocabulary, convert: Callable[[str], str], separator: str = BREAK
    ) -> None:
        """`separator` divides rows internally, so `convert` must never return it."""
        self._words, self._convert, self._separator = vocabulary.words, convert, separator
        # `str.translate` is fastest with a list.
        self._entries = [separator, *[""] * (len(RESERVED) - 1)]

    def __call__(self, codes: str) -> str:
        entries = self._entries
        if (start := len(entries)) < (end := len(self._words)):
            entries[start:end] = [self._convert(self._words[chr(i)]) for i in range(start, end)]
        return codes.translate(entries)

    def translate_rows(self, rows: Sequence[str]) -> list[str]:
        return self(BREAK.join(rows)).split(self._separator) if rows else []


def build_class_pattern(codes: Iterable[str]) -> str:
    """Return a regular expression that matches any one of `codes`."""
    escaped = re.escape("".join(set(codes)))
    return f"[{escaped}]" if escaped else r"[^\s\S]"
