"""Finds likely names in Thai references, for a draft of a term list."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain

from normlang.languages.loanwords.lexicon import parse_entries
from normlang.languages.th import conventions
from normlang.languages.th.corpora import load_common_words
from normlang.languages.th.numbers import DATA
from normlang.languages.th.words import LETTER, is_word, join_unknown_words, tokenize
from normlang.text.phrases import any_of

_NAME_LISTS = ("brands", "places", "people", "native_names")
_LATIN_PHRASE = re.compile(r"[^\W\d_ก-๛][^\W_ก-๛]+(?:[ -][A-Z][^\W_ก-๛]+)*")
_THAI_RUN = re.compile(f"[{LETTER}]+")
_LENGTHENED = re.compile(r"(.)\1\1")
_MIN_NAME_LENGTH = 4
_MIN_UNAMBIGUOUS_LENGTH = 7
# The most frequent words are never part of a name.
_SEPARATING_WORD_COUNT = 500


def draft_terms(texts: Sequence[str]) -> Iterator[str]:
    """Yield each listed name, capitalized Latin word and word that the dictionary lacks.

    >>> list(draft_terms(["เอ่อ ส่ง email หา Oliver ที่กอร์เลย์มากกก", "ซื้อจากลาซาด้า"]))
    ['Oliver', 'กอร์เลย์', 'ลาซาด้า']
    """
    names, ordinary_words = _load_listed_words()
    separators = load_common_words(_SEPARATING_WORD_COUNT)
    for text in texts:
        for phrase in _LATIN_PHRASE.findall(text):
            key = re.sub("[ -]", "", phrase.lower())
            if key in names or (not phrase.islower() and key not in ordinary_words):
                yield phrase
        # newmm may split a listed name together with the word before it: จา|กลา|ซา|ด้า.
        separated = _compile_long_names().sub(r" \g<0> ", re.sub("[ๆฯ]", " ", text))
        for run in _THAI_RUN.findall(separated):
            for word in [run] if run in names else join_unknown_words(tokenize(run), separators):
                if word in names or (word not in ordinary_words and _is_unknown_name(word)):
                    yield word


@cache
def _load_listed_words() -> tuple[set[str], set[str]]:
    """Return the spellings of the listed names, and of the listed ordinary words."""
    names: set[str] = set()
    ordinary_words = {*conventions.FILLERS, *chain.from_iterable(conventions.VARIANTS)}
    for list_name, lines in DATA["loanwords"].items():
        for entry in parse_entries(lines, str):
            (names if list_name in _NAME_LISTS else ordinary_words).update(entry.latin, entry.local)
    return names, ordinary_words - names


@cache
def _compile_long_names() -> re.Pattern[str]:
    names, _ = _load_listed_words()
    return re.compile(any_of(name for name in names if len(name) >= _MIN_UNAMBIGUOUS_LENGTH))


def _is_unknown_name(word: str) -> bool:
    return len(word) >= _MIN_NAME_LENGTH and not is_word(word) and not _LENGTHENED.search(word)
