"""Finds a changed letter in a code that is not written as one token: mười hai bê, กข 1288."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product

from normlang.align.edit_distance import Op
from normlang.entities.model import FIGURE, Finding
from normlang.entities.regions import RowSide
from normlang.text.language import Language, MentionFinder
from normlang.text.lazy_pattern import LazyPattern
from normlang.text.phrases import any_of
from normlang.text.vocabulary import Memo, Vocabulary

_MAX_LETTER_COUNT, _MAX_TOKEN_COUNT = 4, 8


class LetterComparer:
    def __init__(self, language: Language, finder: MentionFinder, vocabulary: Vocabulary) -> None:
        self._vocabulary, self._ambiguous_names = vocabulary, finder.ambiguous_letter_names
        self._is_ordinary_word = language.is_ordinary_word or bool
        self._is_segmented = language.segmenter is not None
        self._alphabet = frozenset(finder.letter_names)
        self._letters_by_name: dict[str, set[str]] = {}
        for letter, names in finder.letter_names.items():
            for name in names:
                self._letters_by_name.setdefault(name, set()).add(letter)
        self._name = LazyPattern(any_of(self._letters_by_name))
        self._name_words = {word for name in self._letters_by_name for word in name.split()}
        self._is_letter = Memo(self._check_letter)

    def select_rows(
        self, rows: Iterable[int], refs: Sequence[str], batch_ops: Sequence[Sequence[Op]]
    ) -> set[int]:
        """Return those of `rows` whose reference has an error on a letter."""
        is_letter = self._is_letter
        return {
            row
            for row in rows
            for tag, index, _ in batch_ops[row]
            if tag != "insert" and is_letter[refs[row][index]]
        }

    def find_errors(self, ref_side: RowSide, hyp_side: RowSide) -> Iterator[Finding]:
        """Yield a finding for each figure of the reference next to which a letter is changed."""
        ref, hyp, is_letter = ref_side.codes, hyp_side.codes, self._is_letter
        figures = [entity for entity in ref_side.entities if entity.category == FIGURE]
        figures_by_start = {figure.start: figure for figure in figures}
        figures_by_end = {figure.end: figure for figure in figures}
        for ref_start, ref_end, hyp_start, hyp_end in ref_side.errors.regions:
            # Extend the region over the correct letters next to it.
            start, end = ref_start, ref_end
            min_start, max_end = (
                max(0, start - _MAX_TOKEN_COUNT),
                min(len(ref), end + _MAX_TOKEN_COUNT),
            )
            while start > min_start and start not in figures_by_end and is_letter[ref[start - 1]]:
                start -= 1
            while end < max_end and end not in figures_by_start and is_letter[ref[end]]:
                end += 1
            figure = figures_by_end.get(start) or figures_by_start.get(end)
            if not figure or figure.is_ambiguous or ref_start == ref_end:
                continue
            hyp_letters = ref[start:ref_start] + hyp[hyp_start:hyp_end] + ref[ref_end:end]
            if self._are_different_letters(ref[start:end], hyp_letters, start == figure.end):
                start, end = min(start, figure.start), max(end, figure.end)
                hyp_range = max(0, hyp_start - (ref_start - start)), hyp_end + (end - ref_end)
                yield Finding(FIGURE, figure.kind, "wrong", (start, end), hyp_range)

    def _are_different_letters(self, ref_codes: str, hyp_codes: str, is_suffix: bool) -> bool:
        """Return True if letters became others, or if the one letter after a number is lost.

        One side must be certainly letters: em for đi is an ordinary substitution.
        """
        ref_words, hyp_words = map(self._vocabulary.decode, (ref_codes, hyp_codes))
        ref_spellings, hyp_spellings = self._spell_words(ref_words), self._spell_words(hyp_words)
        if not ref_spellings or not ref_spellings.isdisjoint(hyp_spellings):
            return False
        if hyp_spellings:
            return any(map(self._is_unambiguous, ref_words + hyp_words))
        is_one_letter = any(len(spelling) == 1 for spelling in ref_spellings)
        return is_suffix and is_one_letter and any(map(self._is_unambiguous, ref_words))

    def _is_unambiguous(self, word: str) -> bool:
        if word in self._ambiguous_names:
            return False
        return word in self._name_words or len(word) == 1 or not self._is_ordinary_word(word)

    def _check_letter(self, code: str) -> bool:
        word = self._vocabulary.words[code]
        return word in self._name_words or bool(self._list_letters(word))

    def _spell_words(self, words: list[str]) -> set[str]:
        """Return each string of letters that `words` may spell: bê is b or p."""
        if not words or len(words) > _MAX_TOKEN_COUNT:
            return set()
        options: list[set[str]] = []
        index = 0
        while index < len(words):
            # A name has up to three words: đắp bờ liu.
            for length in (3, 2, 1):
                if letters := self._list_letters(" ".join(words[index : index + length])):
                    break
            else:
                return set()
            options += letters
            index += length
        return set(map("".join, product(*options))) if len(options) <= _MAX_LETTER_COUNT else set()

    def _list_letters(self, text: str) -> list[set[str]]:
        """Return the possible letters at each position of `text`, or [] if it is no letters."""
        if text in self._letters_by_name:
            return [self._letters_by_name[text]]
        is_short = len(text) < _MAX_LETTER_COUNT and self._alphabet.issuperset(text)
        # Few Thai words consist only of the consonants that plates use, so all are candidates.
        if is_short and (len(text) == 1 or self._is_segmented or not self._is_ordinary_word(text)):
            return [{letter} for letter in text]
        names = self._name.findall(text) if self._is_segmented else []
        return [self._letters_by_name[name] for name in names] if "".join(names) == text else []
