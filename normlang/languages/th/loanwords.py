"""How Thai spells foreign words: letter by letter, with free tone marks and silenced consonants."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, cached_property, lru_cache
from typing import Any

from normlang.languages.loanwords.lexicon import Entry, Lexicon
from normlang.languages.loanwords.matcher import (
    MIN_SYLLABLES,
    LoanwordMatcher,
    Range,
    Unit,
    get_latin_letters,
)
from normlang.languages.loanwords.sounds import SoundEdge
from normlang.languages.th.corpora import load_common_words, load_transliterations
from normlang.languages.th.pronunciation import (
    IGNORED_MARKS,
    OPTIONAL_IF_SILENCED,
    SILENCER,
    count_syllables,
    read_sounds,
)
from normlang.languages.th.script import MARKS
from normlang.languages.th.words import LETTER, SEGMENTER, is_word, join_unknown_words, tokenize
from normlang.text.replacements import is_whole_words

_UNIT = re.compile(f"([เ-ไ]?)([ก-ฮ])([{MARKS}ะาำ]*)(?=([รล][ะ-ู็-๋อ])?)|[^\\s{LETTER}]+|\\S")
_KEY_LETTERS = str.maketrans("ทธถฐพภผซศษณใ", "ตตตตปปปสสสนไ")
_KEY_FINALS = str.maketrans("ขคดบ", "กกตป")
_SILENCED_LETTER = re.compile(f"[ก-ฮ]{SILENCER}")
_MIN_DICTIONARY_SIMILARITY = 0.6
_MAX_NATIVE_SYLLABLES = 3
_MIN_LONG_WORD_LENGTH = 7
_FOREIGN_SILENT_LETTER = re.compile(f"{SILENCER}(?:(?<=[ซฟลส].)|(?<=[อยิ]ร.)|(?<=าร.)(?<!เสาร.))")
# The number of characters on each side of such a letter in which an error may be in its word.
_WORD_RADIUS = 6
_MAX_VARIANT_ERRORS = 3
# Classes of consonants that a word keeps in both scripts. c, g, h, r, t and x vary too much.
_CLASS_LETTERS = {
    "K": "kqกค",
    "L": "lล",
    "M": "mมำ",
    "N": "nนณง",
    "P": "bfpบปพภฟ",
    "S": "szจชซศษส",
    "T": "dดตทธ",
}
_CERTAIN_CLASSES = frozenset(_CLASS_LETTERS)
_CLASSES_AND_VOWELS = _CERTAIN_CLASSES.union("าิีุูเแโไ")
_CONSONANT_CLASSES = {
    ord(letter): name for name, letters in _CLASS_LETTERS.items() for letter in letters
}
_CACHE_SIZE = 1 << 15


@lru_cache(_CACHE_SIZE)
def _get_cluster_key(leading: str, consonant: str, marks: str, liquid: str | None) -> str:
    """Return the class of `consonant`, then its vowel. `liquid` is a ร or ล that may join it."""
    if SILENCER in marks and consonant in OPTIONAL_IF_SILENCED:
        return ""
    is_final = not leading and (marks == SILENCER or not (marks or liquid))
    if is_final:
        consonant = consonant.translate(_KEY_FINALS)
    vowel = leading + IGNORED_MARKS.sub("", marks).replace(SILENCER, "")
    return (consonant + vowel).translate(_KEY_LETTERS)


def _fold_letters(text: str) -> str:
    """Return `text` without tone marks and silenced letters, and with consonants in classes."""
    return IGNORED_MARKS.sub("", _SILENCED_LETTER.sub("", text)).translate(_CONSONANT_CLASSES)


def _find_missing_letters(term: str, other: str, letters: frozenset[str]) -> frozenset[str]:
    """Return those of `letters`, which include consonant classes, that only `term` contains."""
    present = letters.intersection(term.translate(_CONSONANT_CLASSES))
    return present.difference(other.translate(_CONSONANT_CLASSES))


class ThaiLoanwords(LoanwordMatcher):
    """Adds pythainlp's transliterations to the project's own list."""

    has_spaces = False

    def __init__(self, data: Mapping[str, Any]) -> None:
        super().__init__(data)
        self._is_transliteration = cache(self._check_transliteration)

    @cached_property
    def _own_lexicon(self) -> Lexicon:
        return Lexicon(super().load_entries())

    def load_entries(self) -> Iterator[Entry]:
        yield from self._own_lexicon.entries
        for local, latin in load_transliterations():
            if local not in self._own_lexicon.by_local:
                yield Entry((latin,), (local,))

    def get_entries(self, latin: str) -> Sequence[Entry]:
        return list(filter(self._is_transliteration, super().get_entries(latin)))

    def get_local_entries(self, spelling: str) -> Sequence[Entry]:
        return list(filter(self._is_transliteration, super().get_local_entries(spelling)))

    def _check_transliteration(self, entry: Entry) -> bool:
        """Return False for pythainlp's translations, and its homographs of native words."""
        local = entry.local[0]
        if local in self._own_lexicon.by_local:
            return True
        if SILENCER not in local and count_syllables(local) < 2 and is_word(local):
            return False
        return self.compute_similarity(entry.latin[0], local) >= _MIN_DICTIONARY_SIMILARITY

    def get_min_syllables(self, latin: str) -> int:
        # Thai keeps the consonants of a long word, so two syllables identify it.
        return MIN_SYLLABLES - 1 if len(latin) >= _MIN_LONG_WORD_LENGTH else MIN_SYLLABLES

    def find_terms(self, text: str) -> list[Range]:
        terms = super().find_terms(text)
        if SILENCER in text:
            for match in _FOREIGN_SILENT_LETTER.finditer(text):
                terms.append((max(0, match.start() - _WORD_RADIUS), match.end() + _WORD_RADIUS))
        return terms

    def may_respell(self, term: str, counterpart: str, error_count: int) -> bool:
        is_long = len(term) >= _MIN_LONG_WORD_LENGTH
        if not term.isascii():
            if error_count > min(_MAX_VARIANT_ERRORS, len(term) // 2):
                return False
            if term not in self.lexicon.by_local:
                # This is the text around a silenced letter, so its ends may cut a cluster.
                return _fold_letters(term)[1:-1] in _fold_letters(counterpart)
            if not is_long:
                return not _find_missing_letters(term, counterpart, _CLASSES_AND_VOWELS)
        missing_count = len(_find_missing_letters(term, counterpart, _CERTAIN_CLASSES))
        if term in self._own_lexicon.by_latin:
            return missing_count <= 1
        class_count = len(_CERTAIN_CLASSES.intersection(term.translate(_CONSONANT_CLASSES)))
        return missing_count <= (class_count // 3 if is_long else 0)

    def find_local_terms(self, text: str) -> Iterator[tuple[int, int, Entry]]:
        """Also yield the unlisted words that have a silenced letter typical of loanwords."""
        yield from super().find_local_terms(text)
        if _FOREIGN_SILENT_LETTER.search(text):
            end = 0
            for word in join_unknown_words(tokenize(text), load_common_words()):
                start = text.index(word, end)
                end = start + len(word)
                if _FOREIGN_SILENT_LETTER.search(word) and not self.get_local_entries(word):
                    yield start, end, Entry((), (word,))

    def split_units(self, text: str) -> list[Unit]:
        units = []
        for match in _UNIT.finditer(text):
            if match[2]:
                units.append(Unit(*match.span(), _get_cluster_key(*match.groups())))
            else:
                latin = get_latin_letters(match[0])
                units.append(Unit(*match.span(), f"<{match[0]}>", latin, bool(latin)))
        return units

    def read_sounds(self, text: str, index: int) -> list[SoundEdge]:
        return read_sounds(text, index)

    def is_native_phrase(self, spelling: str) -> bool:
        # Most short syllables are words, so a long name often consists of them: ปารามาริโบ.
        if count_syllables(spelling) > _MAX_NATIVE_SYLLABLES:
            return False
        common_words = load_common_words()
        word_ends = [0]
        for end in range(2, len(spelling) + 1):
            if any(spelling[start:end] in common_words for start in word_ends if start < end - 1):
                word_ends.append(end)
        return word_ends[-1] == len(spelling)

    def is_whole_word(self, text: str, start: int, end: int) -> bool:
        # newmm splits an unknown word at random, and a long match is no accident.
        return end - start >= _MIN_LONG_WORD_LENGTH or is_whole_words(text, start, end, SEGMENTER)

    def is_distinctive(self, spelling: str) -> bool:
        return True

    def may_be_variant(self, spelling: str) -> bool:
        # The dictionary also has the variants of loanwords, but a single syllable may be native.
        return not is_word(spelling) or SILENCER in spelling or count_syllables(spelling) > 1

    def list_short_forms(self, spelling: str) -> list[str]:
        # In one syllable, the silenced letter distinguishes words: ไลน์, ไลก์, ไลฟ์.
        return [_SILENCED_LETTER.sub("", spelling)] if count_syllables(spelling) > 1 else []
