"""Builds the rules that replace listed phrases: fillers, spellings, abbreviations and aliases."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from normlang.text.edits import Edit, Rule, spoken
from normlang.text.language import Tokenizer
from normlang.text.phrases import WORD, build_searcher, lower
from normlang.text.readings import Readings

# The number of characters on each side of a match that the segmenter sees.
_CONTEXT_SIZE = 20
_NUMBER_SEPARATORS = (".", ",", ":", "/")


class Replacement(NamedTuple):
    phrase: str
    readings: Readings | None
    """A string replaces the phrase, and other readings make it a form.

    None protects the phrase: it stays, and so do the listed phrases inside it.
    """
    is_case_sensitive: bool = False


class _Replacer:
    """Replaces whole words only, and prefers the leftmost and then the longest phrase."""

    def __init__(
        self,
        replacements: Iterable[Replacement],
        segmenter: Tokenizer | None,
        allow_lengthening: bool,
    ) -> None:
        self._segmenter, self._allow_lengthening = segmenter, allow_lengthening
        self._replacements: dict[str, list[Replacement]] = defaultdict(list)
        for replacement in sorted(replacements, key=lambda item: not item.is_case_sensitive):
            self._replacements[lower(replacement.phrase)].append(replacement)
        self._search = build_searcher(self._replacements)
        self._edited_keys = {
            key
            for key, candidates in self._replacements.items()
            if any(candidate.readings is not None for candidate in candidates)
        }

    def _find_candidates(self, text: str) -> Iterator[tuple[int, int, Replacement]]:
        """Yield each match that has no adjacent letter or digit, without calling the segmenter."""
        text = text.replace("\n", " ")
        lowered = lower(text)
        for last_index, key in self._search(lowered):
            start, end = last_index + 1 - len(key), last_index + 1
            while self._allow_lengthening and lowered[end : end + 1] == key[-1]:
                end += 1
            if self._splits_token(text, start) or self._splits_token(text, end):
                continue
            for replacement in self._replacements[key]:
                if not replacement.is_case_sensitive or text.startswith(replacement.phrase, start):
                    yield start, end, replacement
                    break

    def _splits_token(self, text: str, index: int) -> bool:
        """Return True if `index` is inside a word or a number, as far as the characters show."""
        if not 0 < index < len(text):
            return False
        left, right = text[index - 1], text[index]
        if left in _NUMBER_SEPARATORS:
            return right.isdigit() and text[index - 2 : index - 1].isdigit()
        if right in _NUMBER_SEPARATORS:
            return left.isdigit() and text[index + 1 : index + 2].isdigit()
        if not (_is_word_character(left) and _is_word_character(right)):
            return False
        # A script without spaces still puts them between Latin words.
        return not self._segmenter or (left.isascii() and right.isascii())

    def list_keywords(self) -> list[str]:
        """Return the longest word of each phrase to replace, since a line break may divide two."""
        return [max(key.split(" "), key=len) for key in self._edited_keys]

    def may_edit(self, text: str) -> bool:
        return self.may_edit_lowered(lower(text))

    def may_edit_lowered(self, text: str) -> bool:
        """Return False if `text`, which is in lower case, has no phrase to replace.

        It runs on every row, so it avoids the generator and the case test of `_find_candidates`.
        """
        for last_index, key in self._search(text.replace("\n", " ")):
            if key in self._edited_keys and not self._splits_token(text, last_index + 1 - len(key)):
                return True
        return False

    def find_edits(self, text: str) -> Iterator[Edit]:
        candidates = sorted(self._find_candidates(text), key=lambda match: (match[0], -match[1]))
        previous_end = 0
        for start, end, (phrase, readings, _) in candidates:
            if start < previous_end:
                continue
            if readings is None:
                previous_end = start + len(phrase)
            elif word_end := self._find_word_end(text, start, start + len(phrase), end):
                previous_end = word_end
                if isinstance(readings, str):
                    yield Edit(start, word_end, readings)
                else:
                    yield spoken(text, start, word_end, readings)

    def _find_word_end(self, text: str, start: int, min_end: int, max_end: int) -> int | None:
        """Return the end of the match, or None if the segmenter finds that it splits a word."""
        if not self._segmenter:
            return max_end
        # In อืมมี, the last of the repeated letters begins the next word.
        for end in dict.fromkeys((max_end, max(min_end, max_end - 1))):
            if is_whole_words(text, start, end, self._segmenter):
                return end
        return None

    def contains_other_phrase(self, phrase: str) -> bool:
        """Return True if a shorter phrase that has readings is inside `phrase`, in any case."""
        key = lower(phrase)
        for last_index, inner_key in self._search(key):
            start, end = last_index + 1 - len(inner_key), last_index + 1
            if inner_key == key or self._splits_token(key, start) or self._splits_token(key, end):
                continue
            if inner_key in self._edited_keys:
                return True
        return False


def _is_word_character(character: str) -> bool:
    return character.isalnum() or unicodedata.category(character)[0] == "M"


def is_whole_words(text: str, start: int, end: int, segmenter: Tokenizer) -> bool:
    """Return False if `text[start:end]` begins or ends inside a word, as อ่า does in อ่าว."""
    if end < len(text) and unicodedata.category(text[end])[0] == "M":
        return False
    offset = max(0, start - _CONTEXT_SIZE)
    start, end = start - offset, end - offset
    context = lower(text[offset : offset + end + _CONTEXT_SIZE])
    return _find_word_interiors(context, segmenter).isdisjoint((start, end))


@lru_cache(maxsize=1024)
def _find_word_interiors(text: str, segmenter: Tokenizer) -> set[int]:
    """Return the indexes of `text` that are strictly inside a dictionary word."""
    indexes: set[int] = set()
    end = 0
    for word in segmenter.cut(text):
        start = text.index(word, end)
        end = start + len(word)
        if segmenter.is_word(word):
            indexes.update(range(start + 1, end))
    return indexes


def build_replacement_rule(
    step: str,
    replacements: list[Replacement],
    segmenter: Tokenizer | None,
    *,
    is_normalized: bool = True,
    is_lower_case: bool = False,
    allow_lengthening: bool = False,
) -> Rule:
    """Return the rule that applies `replacements`. Of two for one phrase, the first applies.

    `is_normalized` is False if the rule runs before case, punctuation and written forms.
    `is_lower_case` is True if it runs after case has been folded.
    With `allow_lengthening`, the last letter of a phrase can repeat: hmmm, อืมมม.
    """
    replacer = _Replacer(replacements, segmenter, allow_lengthening)
    # The token cache finds `Rule.phrases` quickly, but only among tokens that it has normalized
    # one by one. Any other phrase of several words needs a context window around its last word.
    changed_phrases, last_words, context_words = [], set[str](), set[str]()
    for phrase, readings, _ in replacements:
        if " " not in phrase:
            continue
        is_nested = replacer.contains_other_phrase(phrase)
        if readings is None and not is_nested:
            continue
        if is_normalized and not is_nested:
            changed_phrases.append(phrase)
        else:
            words = WORD.findall(lower(phrase))
            last_words.update(words[-1:])
            context_words.update(words)
    context = frozenset(context_words)
    return Rule(
        step,
        replacer.find_edits,
        replacer.may_edit_lowered if is_lower_case else replacer.may_edit,
        phrases=changed_phrases,
        key=last_words.__contains__ if last_words else None,
        before=context,
        after=context,
        is_local=True,
        # With spaces, the token cache already spares most texts this rule.
        keywords=replacer.list_keywords() if segmenter and is_lower_case else (),
    )
