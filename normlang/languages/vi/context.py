"""Folds regional number words, whose meaning depends on the adjacent words."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from normlang.languages.vi.numbers import DATA
from normlang.text.edits import ANY_WORD, Edit, Rule
from normlang.text.phrases import WORD_END, WORD_START, any_of, entries, lower

_CONTEXT_LENGTH = 24


class _Fold(NamedTuple):
    """A row of the table `regional`. An empty list of neighbours sets no condition."""

    word: str
    becomes: str
    after: tuple[str, ...]
    before: tuple[str, ...]
    not_after: tuple[str, ...]
    not_before: tuple[str, ...]

    def is_applicable(self, preceding: set[str], following: str) -> bool:
        """`preceding` holds the last word and the last two, and `following` is the next word."""
        if not preceding.isdisjoint(self.not_after) or following in self.not_before:
            return False
        if self.after and preceding.isdisjoint(self.after):
            return False
        return not self.before or following in self.before

    def list_phrases(self) -> Iterator[str]:
        for preceding in self.after or [""]:
            for following in self.before or [""]:
                yield f"{preceding} {self.word} {following}".strip()


_FOLDS = [
    _Fold(row["word"], row["becomes"], *(entries(row.get(key, "")) for key in _Fold._fields[2:]))
    for row in DATA["regional"]
]
_REGIONAL_WORD = re.compile(WORD_START + any_of(fold.word for fold in _FOLDS) + WORD_END, re.I)


def fold_regional_words(text: str) -> Iterator[Edit]:
    """Yield edits that write hai ngàn as hai nghìn. bạt ngàn is no number, and stays."""
    lowered = lower(text)
    for match in _REGIONAL_WORD.finditer(lowered):
        start, end = match.span()
        words_before = lowered[max(0, start - _CONTEXT_LENGTH) : start].split()
        preceding = {" ".join(words_before[-1:]), " ".join(words_before[-2:])}
        following = "".join(lowered[end : end + _CONTEXT_LENGTH].split()[:1])
        for fold in _FOLDS:
            if fold.word == match[0] and fold.is_applicable(preceding, following):
                yield Edit(start, end, fold.becomes)
                break


REGIONAL = Rule(
    "number_words",
    fold_regional_words,
    _REGIONAL_WORD.search,
    [phrase for fold in _FOLDS for phrase in fold.list_phrases()],
    key={fold.word for fold in _FOLDS if not fold.after and not fold.before}.__contains__,
    before=frozenset({ANY_WORD}),
)
