"""Finds the words of a reference that are probably part of a name."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, cached_property
from itertools import accumulate

import regex

from normlang.corpus.corrections.search import find_substring
from normlang.settings import Settings
from normlang.text.phrases import build_searcher

type WordRange = tuple[int, int]

# A capital at the start of a sentence counts only if the next word has one too.
_CAPITALIZED_WORD = regex.compile(r"(?<=[^.!?\s]\s*)\b\p{Lu}[\w'’-]*|\b\p{Lu}[\w'’-]*(?= \p{Lu})")


class NameFinder:
    """A name is in the term list, is capitalized or foreign, or is one that the language drafts."""

    def __init__(self, settings: Settings) -> None:
        self._settings, self._language = settings, settings.normalizer.language
        self._is_foreign = cache(self._check_foreign)
        self._normalize = cache(self._normalize_name)

    def find_names(self, text: str, words: Sequence[str]) -> list[WordRange]:
        """Return the disjoint ranges of names in `words`, which are the normalized `text`."""
        tokens = [self._join_tokens([word]) for word in words]
        joined, offsets = "".join(tokens), list(accumulate(map(len, tokens), initial=0))
        ranges = [(index, index + 1) for index, word in enumerate(words) if self._is_foreign(word)]
        spans = [(last + 1 - len(term), last + 1) for last, term in self._search_terms(joined)]
        for name in set(map(self._normalize, self._iter_written_names(text))) - {""}:
            spans += [(start, start + len(name)) for start in find_substring(joined, name)]
        ranges += [
            (bisect_right(offsets, start) - 1, bisect_left(offsets, end)) for start, end in spans
        ]
        merged: list[WordRange] = []
        for start, end in sorted(ranges):
            if merged and start < merged[-1][1]:
                merged[-1] = merged[-1][0], max(end, merged[-1][1])
            else:
                merged.append((start, end))
        return merged

    @cached_property
    def _search_terms(self) -> Callable[[str], Iterable[tuple[int, str]]]:
        terms = self._settings.terms or ()
        return build_searcher({self._normalize(form) for term in terms for form in term} - {""})

    def _iter_written_names(self, text: str) -> Iterator[str]:
        if self._language.segmenter:
            # In a script with spaces, drafting may need an optional part-of-speech tagger.
            yield from self._language.draft_terms([text])
        yield from _CAPITALIZED_WORD.findall(text)

    def _check_foreign(self, word: str) -> bool:
        spellings = self._language.spellings
        if not spellings or self._language.segmenter:
            return False
        return spellings.profile_token(word).is_foreign

    def _normalize_name(self, name: str) -> str:
        return self._join_tokens(self._settings.normalizer(name).split())

    def _join_tokens(self, tokens: Sequence[str]) -> str:
        """In a script with spaces, each token has one on both sides, so that it matches whole."""
        if self._language.segmenter:
            return "".join(tokens)
        return "".join(f" {token} " for token in tokens)
