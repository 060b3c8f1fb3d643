"""Recognizes a figure that is only misspelled, in a script without spaces: สิบเจด for สิบเจ็ด.

There, a wrong letter changes the segmentation, so the finder sees only fragments of the figure.
"""

import re
from itertools import accumulate, pairwise

from normlang.align.edit_distance import compute_ops, split_sides
from normlang.entities.model import FIGURE, UNPARSED, Entity, Finding
from normlang.entities.regions import RowSide
from normlang.entities.tokens import convert_to_tokens
from normlang.text.language import MentionFinder, Tokenizer
from normlang.text.vocabulary import Vocabulary

# A misspelling has at most one error in this many characters.
_CHARACTERS_PER_ERROR = 4
# A segmenter finds shorter words in any string of letters.
_MIN_WORD_LENGTH = 3
# In tokens: how much text on each side of a figure is aligned with it.
_CONTEXT_SIZE = 2
_NUMBER = re.compile(r"-?\d+")


class MisspellingDetector:
    def __init__(self, segmenter: Tokenizer, finder: MentionFinder, vocabulary: Vocabulary) -> None:
        self._segmenter, self._vocabulary = segmenter, vocabulary
        self._finder_words = finder.trigger_words | finder.before | finder.after

    def is_misspelling(self, finding: Finding, ref: RowSide, hyp: RowSide) -> bool:
        """Return True if `finding` is a figure that results from a few wrong letters."""
        if finding.category != FIGURE:
            return False
        if finding.change == "inserted":
            return self._is_word_fragment(finding, ref, hyp)
        if finding.entity is None or not all(
            self._is_figure_fragment(substitute, finding.entity, ref, hyp)
            for substitute in finding.substitutes
        ):
            return False
        return self._is_misspelled_figure(finding, ref, hyp)

    def _is_figure_fragment(
        self, substitute: Entity, figure: Entity, ref: RowSide, hyp: RowSide
    ) -> bool:
        """Return True if `substitute` has only letters and written numbers of `figure`."""
        if substitute.digits not in ("", figure.digits, *_list_numbers(figure)):
            return False
        fragment = self._join_words(hyp.codes, substitute.start, substitute.end)
        return fragment in self._join_words(ref.codes, figure.start, figure.end)

    def _is_word_fragment(self, finding: Finding, ref: RowSide, hyp: RowSide) -> bool:
        """Return True for the เสาร์, "Saturday", of a misspelled ไดโนเสาร์."""
        figure = self._join_words(hyp.codes, *finding.hyp)
        start, end = finding.ref
        words = self._vocabulary.decode(ref.codes[max(0, start - 1) : end + 1])
        return any(figure in word and figure != word for word in words)

    def _is_misspelled_figure(self, finding: Finding, ref: RowSide, hyp: RowSide) -> bool:
        """Return True if few letters are wrong, and they form no word that the reference lacks."""
        start, end = finding.ref
        ref_start, ref_end = max(0, start - _CONTEXT_SIZE), min(len(ref.codes), end + _CONTEXT_SIZE)
        hyp_start, hyp_end = ref.errors.map_range(ref_start, ref_end, _CONTEXT_SIZE)
        hyp_start, hyp_end = min(hyp_start, finding.hyp[0]), max(hyp_end, finding.hyp[1])
        hyp_words = self._vocabulary.decode(hyp.codes[hyp_start:hyp_end])
        ref_text, hyp_text = self._join_words(ref.codes, ref_start, ref_end), "".join(hyp_words)

        # Align the characters, to find those that correspond to the figure.
        figure = self._join_words(ref.codes, start, end)
        figure_start = len(self._join_words(ref.codes, ref_start, start))
        alignment, _ = split_sides(compute_ops(ref_text, hyp_text))
        text_start = alignment.map_position(figure_start, True)
        text_end = alignment.map_position(figure_start + len(figure), False)
        if not _has_few_errors(figure, hyp_text[text_start:text_end], _has_same_numbers(finding)):
            return False

        offsets = list(accumulate(map(len, hyp_words), initial=0))
        first, last = convert_to_tokens(offsets, text_start, text_end)
        first, last = min(first, finding.hyp[0] - hyp_start), max(last, finding.hyp[1] - hyp_start)
        words = [token for token in hyp_words[first:last] if self._is_word(token)]
        return len(words) < last - first and all(word in ref_text for word in words)

    def _join_words(self, codes: str, start: int, end: int) -> str:
        return "".join(self._vocabulary.decode(codes[start:end]))

    def _is_word(self, token: str) -> bool:
        if token in self._finder_words or token.isascii():
            return True
        return len(token) >= _MIN_WORD_LENGTH and self._segmenter.is_word(token)


def _list_numbers(figure: Entity) -> list[str]:
    return _NUMBER.findall(" ".join(key for key in figure.keys if not key.startswith(UNPARSED)))


def _has_same_numbers(finding: Finding) -> bool:
    """Return True if the hypothesis has the figure's number, with no unit."""
    match finding.substitutes:
        case [Entity(kind="number") as substitute] if finding.entity:
            numbers = _list_numbers(substitute)
            return bool(numbers) and numbers == _list_numbers(finding.entity)
    return False


def _has_few_errors(ref: str, hyp: str, has_same_numbers: bool) -> bool:
    """Unless the numbers agree, no two errors may be adjacent: they could be the word หก."""
    ops = compute_ops(ref, hyp)
    are_isolated = all(second[1] - first[1] > 1 for first, second in pairwise(ops))
    return len(ops) * _CHARACTERS_PER_ERROR <= len(ref) and (has_same_numbers or are_isolated)
