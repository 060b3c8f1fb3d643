"""pythainlp's newmm tokenizer, with a cache for each distinct chunk of text.

newmm's search restarts wherever no dictionary word and no character cluster crosses a position.
The chunks between such positions are independent, and most are one word or two.
"""

import os
import re
from collections.abc import Iterator
from functools import cache
from itertools import islice, pairwise
from threading import Lock

from normlang.text.phrases import build_searcher
from normlang.text.vocabulary import Memo

# In safe mode, newmm splits a text before the longest word between these two indexes.
_SAFE_SCAN_START, _SAFE_SCAN_END = 100, 140
# newmm stops adding words to its graph at this size.
_MAX_GRAPH_SIZE = 50
_MAX_CACHED_CHUNKS = 100_000
_CONSONANTS = "".join(map(chr, range(ord("ก"), ord("ฮ") + 1)))
_LEADING_VOWELS = "เแโใไ"
_END_OF_RUN = " "
_CLUSTER_STARTS = frozenset(_CONSONANTS + _LEADING_VOWELS + _END_OF_RUN)
_SILENCER = "\N{THAI CHARACTER THANTHAKHAT}"
# The vowels and tone marks that join the consonant before them.
_DEPENDENT_MARKS = frozenset("กะกักากำกิกีกึกืกุกูก็ก่ก้ก๊ก๋"[1::2])
# The end of a cluster that may take one more consonant, as in กัน, เกิด, เป็น and เสิร์ฟ.
_OPEN_CLUSTER = f"(?:[{_LEADING_VOWELS}]|[เแ].|(?:[เแ]..?[ิีุู็]|[ัื])[่-๋]?|เ.ิ.{_SILENCER})"
_MAX_OPEN_CLUSTER_LENGTH = 5
_ENDS_IN_OPEN_CLUSTER = re.compile(f"{_OPEN_CLUSTER}$")
# A word whose last consonant starts a cluster cannot end before a dependent mark.
_ENDS_IN_CLUSTER_START = re.compile(f"(?!.*{_OPEN_CLUSTER}.$).*[ก-ฮ]$")
# Silenced letters belong to the cluster before them.
_SILENCED_LETTER = re.compile(f"[ก-ฮ](?=.{{0,2}}{_SILENCER})")


class Newmm:
    """Returns the same words as `word_tokenize(run, engine="newmm-safe")`."""

    def __init__(self) -> None:
        # Without this variable, importing pythainlp may create a directory in the user's home.
        is_unset = os.environ.keys().isdisjoint(("PYTHAINLP_READ_ONLY", "PYTHAINLP_READ_MODE"))
        if is_unset:
            os.environ["PYTHAINLP_READ_ONLY"] = "1"
        try:
            from pythainlp.corpus import thai_words
            from pythainlp.tokenize.newmm import segment
            from pythainlp.util import Trie
        finally:
            if is_unset:
                os.environ.pop("PYTHAINLP_READ_ONLY", None)
        self.words = thai_words()
        self._segment = segment
        self._find_words = build_searcher(self.words)
        # A word enters the trie when a text first contains it. newmm ignores an empty trie.
        self._trie_words = set(islice(self.words, 1))
        self._trie = Trie(self._trie_words)
        self._trie_lock = Lock()
        self._ends_in_cluster_start = Memo[str, bool](
            lambda word: bool(_ENDS_IN_CLUSTER_START.match(word))
        )
        self._chunk_words = Memo(self._tokenize_chunk)

    def tokenize(self, run: str) -> list[str]:
        """Return the words of `run`, which contains only Thai letters."""
        words: list[str] = []
        start = 0
        while len(run) - start >= _SAFE_SCAN_END:
            end = self._find_safe_split(run, start)
            words += self._tokenize_short_run(run[start:end])
            start = end
        return words + self._tokenize_short_run(run[start:])

    def _find_safe_split(self, run: str, start: int) -> int:
        """Return the start of the last of the longest words in the scan window after `start`."""
        words = self._tokenize_short_run(run[start + _SAFE_SCAN_START : start + _SAFE_SCAN_END])
        longest_index = max(reversed(range(len(words))), key=lambda index: len(words[index]))
        return start + _SAFE_SCAN_START + sum(map(len, words[:longest_index]))

    def _tokenize_short_run(self, run: str) -> list[str]:
        words: list[str] = []
        start, chunk_words = 0, self._chunk_words
        for end in self._find_chunk_ends(run):
            if cached_words := chunk_words[run[start:end]]:
                words += cached_words
                start = end
        return words + self._run_newmm(run[start:]) if start < len(run) else words

    def _find_chunk_ends(self, run: str) -> Iterator[int]:
        """Return the indexes at which a word ends and no other word or cluster crosses."""
        next_letters = _mask_silenced_letters(run)[1:] + _END_OF_RUN
        ends = []
        # The scan goes backwards. No word so far covers the letters up to `uncovered_index`.
        uncovered_index = len(run)
        for last_index, word in reversed(list(self._find_words(run))):
            previous_index = last_index - len(word)
            if previous_index >= uncovered_index:
                continue
            letter = next_letters[last_index]
            if letter in _CLUSTER_STARTS:
                if last_index <= uncovered_index:
                    ends.append(last_index + 1)
            elif letter in _DEPENDENT_MARKS and self._ends_in_cluster_start[word]:
                continue
            uncovered_index = previous_index
        return reversed(ends)

    def _tokenize_chunk(self, chunk: str) -> list[str]:
        """Return the words of `chunk`, or [] if they depend on the text that follows it."""
        if len(self._chunk_words) > _MAX_CACHED_CHUNKS:
            self._chunk_words.clear()
        if _ends_in_open_cluster(chunk):
            return []
        if chunk in self.words:
            return [chunk]
        words = self._split_into_fewest_words(chunk) or self._run_newmm(chunk)
        return words if words[-1] in self.words else []

    def _split_into_fewest_words(self, chunk: str) -> list[str]:
        """Return the fewest dictionary words that form `chunk`, or [] if there is any doubt.

        Of equally few, the shortest words come first. newmm does the same, much more slowly.
        """
        matches = list(self._find_words(chunk))
        if len(matches) > _MAX_GRAPH_SIZE:
            return []
        # For each index that words reach: their count, and the end of each.
        paths: dict[int, tuple[int, list[int]]] = {0: (0, [])}
        for last_index, word in matches:
            end = last_index + 1
            if prefix := paths.get(end - len(word)):
                path = prefix[0] + 1, [*prefix[1], end]
                paths[end] = min(path, paths.get(end, path))
        if len(chunk) not in paths:
            return []
        _, ends = paths[len(chunk)]
        letters = _mask_silenced_letters(chunk)
        for end in ends[:-1]:
            if letters[end] not in _CLUSTER_STARTS or _ends_in_open_cluster(chunk[:end]):
                return []
        return [chunk[start:end] for start, end in pairwise([0, *ends])]

    def _run_newmm(self, text: str) -> list[str]:
        with self._trie_lock:
            for _, word in self._find_words(text):
                if word not in self._trie_words:
                    self._trie_words.add(word)
                    self._trie.add(word)
        return self._segment(text, self._trie)


def _mask_silenced_letters(text: str) -> str:
    return _SILENCED_LETTER.sub("-", text) if _SILENCER in text else text


def _ends_in_open_cluster(text: str) -> bool:
    return bool(_ENDS_IN_OPEN_CLUSTER.search(text, len(text) - _MAX_OPEN_CLUSTER_LENGTH))


load_newmm = cache(Newmm)
