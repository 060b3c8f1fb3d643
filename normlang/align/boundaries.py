"""Projects the reference's word boundaries onto the hypothesis."""

import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from itertools import accumulate

from normlang.align.edit_distance import Op, compute_ops, split_sides


class BoundaryProjector:
    """`tokenize` gets each part that is at least `min_growth` symbols longer than its word.

    >>> projector = BoundaryProjector(lambda symbols: [symbols], min_growth=3)
    >>> projector.project(["ฉัน", "กิน", "ข้าว"], "ฉันกันข้าว", compute_ops("ฉันกินข้าว", "ฉันกันข้าว"))
    ['ฉัน', 'กัน', 'ข้าว']
    """

    def __init__(
        self, tokenize: Callable[[str], list[str]], min_growth: int, has_diacritics: bool = True
    ) -> None:
        self._tokenize, self._min_growth = tokenize, min_growth
        self._has_diacritics = has_diacritics

    def project(self, ref_words: Sequence[str], hyp: str, ops: Sequence[Op]) -> list[str]:
        """Return the words of the symbols `hyp`, which `ops` align with `ref_words`."""
        if not ref_words:
            return self._tokenize(hyp)
        if not ops:
            return list(ref_words)
        word_ends = list(accumulate(map(len, ref_words)))
        # Each run of adjacent words with errors: its first word, its last word and its growth.
        runs: list[list[int]] = []
        run = [-2, -2, 0]
        for tag, position, _ in ops:
            if tag == "insert":
                word_index, growth = bisect_left(word_ends, position), 1
            else:
                word_index, growth = bisect_right(word_ends, position), -(tag == "delete")
            if word_index > run[1] + 1:
                runs.append(run := [word_index, word_index, 0])
            run[1] = word_index
            run[2] += growth
        hyp_words: list[str] = []
        next_word = offset = 0
        for first, last, growth in runs:
            start = word_ends[first] - len(ref_words[first]) + offset
            offset += growth
            hyp_words += ref_words[next_word:first]
            hyp_words += self._split_run(
                ref_words[first : last + 1], hyp[start : word_ends[last] + offset]
            )
            next_word = last + 1
        return [*hyp_words, *ref_words[next_word:]]

    def _is_diacritic(self, text: str, position: int) -> bool:
        return (
            self._has_diacritics
            and position < len(text)
            and unicodedata.category(text[position]) == "Mn"
        )

    def _split_run(self, ref_words: Sequence[str], hyp: str) -> list[str]:
        # An alignment of equal cost may scatter the letters of a word that `hyp` has intact.
        # Such words lie at the ends of the run.
        first, last, start, end = 0, len(ref_words), 0, len(hyp)
        while first < last and hyp.startswith(ref_words[first], start):
            if self._is_diacritic(hyp, start + len(ref_words[first])):
                break
            start, first = start + len(ref_words[first]), first + 1
        while first < last and hyp.endswith(ref_words[last - 1], start, end):
            end, last = end - len(ref_words[last - 1]), last - 1
        inner_words, hyp = ref_words[first:last], hyp[start:end]
        if len(inner_words) > 1 and hyp:
            ref_side, _ = split_sides(compute_ops("".join(inner_words), hyp))
            hyp_words, start = [], 0
            for word, word_end in zip(inner_words, accumulate(map(len, inner_words)), strict=True):
                end = ref_side.map_position(word_end, True)
                while self._is_diacritic(hyp, end):
                    end += 1
                hyp_words += self._split_substitute(word, hyp[start:end])
                start = end
        else:
            hyp_words = self._split_substitute("".join(inner_words), hyp)
        return [*ref_words[:first], *hyp_words, *ref_words[last:]]

    def _split_substitute(self, ref_word: str, hyp: str) -> list[str]:
        if len(hyp) >= len(ref_word) + self._min_growth:
            return self._tokenize(hyp)
        return [hyp] if hyp else []
