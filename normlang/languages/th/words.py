"""Thai words, from pythainlp's newmm tokenizer and its dictionary."""

import re
from collections.abc import Container, Iterable, Iterator
from itertools import groupby

from normlang.languages.th.newmm import load_newmm
from normlang.text.language import Tokenizer

LETTER = "ก-ฺเ-๎"
_THAI_RUN = re.compile(f"[{LETTER}]+")
_THAI_RUN_OR_OTHER_WORD = re.compile(rf"([{LETTER}]+)|([^\s{LETTER}]+)")
# newmm splits an unknown name into dictionary words up to this long, and what remains.
_MAX_NAME_PART_LENGTH = 4


def is_word(word: str) -> bool:
    return word in load_newmm().words


def tokenize(text: str) -> list[str]:
    """
    >>> tokenize("ใช้zoomประชุม")
    ['ใช้', 'zoom', 'ประชุม']
    """
    if _THAI_RUN.fullmatch(text):
        return load_newmm().tokenize(text)
    words: list[str] = []
    for thai_run, other_word in _THAI_RUN_OR_OTHER_WORD.findall(text):
        words += [other_word] if other_word else load_newmm().tokenize(thai_run)
    return words


def join_unknown_words(words: Iterable[str], separators: Container[str]) -> Iterator[str]:
    """Yield `words`, with each unknown word joined to adjacent short ones not in `separators`."""

    def may_be_part(word: str) -> bool:
        if not _THAI_RUN.match(word):
            return False
        return not is_word(word) or (len(word) <= _MAX_NAME_PART_LENGTH and word not in separators)

    for is_part, group in groupby(words, may_be_part):
        parts = list(group)
        if is_part and not all(map(is_word, parts)):
            yield "".join(parts)
        else:
            yield from parts


SEGMENTER = Tokenizer("newmm-safe", "pythainlp", tokenize, is_word)
