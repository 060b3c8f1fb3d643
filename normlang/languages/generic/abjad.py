"""Lets a word with vowel marks match its unmarked spelling, in the Arabic and Hebrew scripts.

The marks are optional in writing. They are never removed, so two words with different marks differ.
"""

from collections.abc import Iterator

import regex

from normlang.text.edits import Edit, Rule, spoken
from normlang.text.language import Language
from normlang.text.readings import Value, alt

_MARK = regex.compile(r"[\p{Mn}&&[\p{scx=Arabic}\p{scx=Hebrew}]]", regex.VERSION1)
# Writers also omit the hamza or madda of an alef.
_PLAIN_ALEFS = str.maketrans("أإآ", "ااا")
_OPTIONAL_SIGN = regex.compile(f"{_MARK.pattern}|[أإآ]", regex.VERSION1)
_WORD = regex.compile(r"[\p{L}\p{M}]+")


def _read_marked_words(text: str) -> Iterator[Edit]:
    for match in _WORD.finditer(text):
        if _OPTIONAL_SIGN.search(word := match[0]) and (unmarked := _MARK.sub("", word)):
            spellings = alt(unmarked, unmarked.translate(_PLAIN_ALEFS))
            # Two words that are both marked match only if the keys of their values are equal.
            yield spoken(text, match.start(), match.end(), alt(word, Value(word, spellings)))


def add_script_rules(language: Language) -> Language:
    rule = Rule("written_forms", _read_marked_words, _OPTIONAL_SIGN.search, is_local=True)
    return language._replace(early=[*language.early, rule])
