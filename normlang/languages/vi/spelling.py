"""The Vietnamese syllable: its tone mark, its i and y, and how two syllables differ."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from normlang.languages.vi.numbers import DATA
from normlang.text.edits import Edit, Rule
from normlang.text.language import Slip
from normlang.text.lazy_pattern import LazyPattern
from normlang.text.phrases import any_of, entries, lower

LETTERS = "a-zàáâãèéêìíòóôõùúýăđĩũơư" + "".join(map(chr, range(ord("ạ"), ord("ỹ") + 1, 2)))
TONES = {
    "\N{COMBINING GRAVE ACCENT}": "huyền",
    "\N{COMBINING ACUTE ACCENT}": "sắc",
    "\N{COMBINING HOOK ABOVE}": "hỏi",
    "\N{COMBINING TILDE}": "ngã",
    "\N{COMBINING DOT BELOW}": "nặng",
    "": "ngang",
}
_TONE_MARK = re.compile(f"[{''.join(TONES)}]")
_MARKED_VOWELS = "ăâêôơư"
_SYLLABLE = re.compile(
    "(ngh?|[cgknpt]h|tr|qu|gi(?=[aăâeêoôơuư])|[bcdđghklmnprstvx]|)"
    "([aăâeêioôơuưy]{1,3})"
    "(ch|ng|nh|[cmnpt]|)"
)
_MAX_SYLLABLE_LENGTH = 7
_JOINED_SYLLABLES = LazyPattern(f"(?:{_SYLLABLE.pattern}){{2,4}}")
_MAX_JOINED_LENGTH = 20
# Matches most words that are already standard, which saves parsing them.
_STANDARD_SPELLING = re.compile(
    """[bcdđghklmnprstvx]{0,3}
    (?: [^iìíỉĩịyỳýỷỹỵ]  # One vowel, which is not i or y.
      | [aăâeêioôơuưy]{2,3}  # No tone mark.
      | [iouưy]{0,2} [ấ-ặế-ệố-ợứ-ự] [aiuy]?  # The tone mark is on the last marked vowel.
    ) [cghmnpt]{0,2}""",
    re.VERBOSE,
)
_WORD = re.compile(r"[^\W\d_]+")
_BARRED_D = re.compile("[ÐðƉɖ]")
_SPELLED_WITH_Y = frozenset(entries(DATA["spelling"]["usually_y"]))
_PHRASES_WITH_I = entries(DATA["spelling"]["except_in"])
_PHRASE_WITH_I_START = LazyPattern(any_of(phrase.split()[0] for phrase in _PHRASES_WITH_I), re.I)


class Syllable(NamedTuple):
    initial: str
    vowel: str
    final: str
    tone: str

    def __str__(self) -> str:
        """Return the syllable with its tone mark in the customary position: hòa, hoàn, người."""
        marked = [index for index, letter in enumerate(self.vowel) if letter in _MARKED_VOWELS]
        last_index = len(self.vowel) - 1
        unmarked_index = last_index if self.final else last_index // 2
        tone_index = 1 + (marked[-1] if marked else unmarked_index)
        vowel = self.vowel[:tone_index] + self.tone + self.vowel[tone_index:]
        return unicodedata.normalize("NFC", self.initial + vowel + self.final)


def split_tone(word: str) -> tuple[str, str]:
    """Return `word` without its tone marks, and those marks."""
    if word.isascii():
        return word, ""
    decomposed = unicodedata.normalize("NFD", word)
    letters = unicodedata.normalize("NFC", _TONE_MARK.sub("", decomposed))
    return letters, "".join(_TONE_MARK.findall(decomposed))


def parse_syllable(word: str) -> Syllable | None:
    """Return the parts of a lower-case `word`, or None if it is not one syllable."""
    letters, tone = split_tone(word)
    match = _SYLLABLE.fullmatch(letters) if tone in TONES else None
    return match and Syllable(match[1], match[2], match[3], tone)


@lru_cache(maxsize=1 << 15)
def standardize_spelling(word: str) -> str:
    """Return `word` with the customary tone position and choice of i or y, in its own case.

    >>> [standardize_spelling(word) for word in ("Hoà", "kĩ", "sỹ", "quí", "tay")]
    ['Hòa', 'kỹ', 'sĩ', 'quý', 'tay']
    """
    lowered = lower(word)
    if _STANDARD_SPELLING.fullmatch(lowered):
        return word
    syllable = parse_syllable(lowered) if len(word) <= _MAX_SYLLABLE_LENGTH else None
    if not syllable:
        return _strip_foreign_accent(word)
    # A lone I or Y may be a letter or a numeral, and gi is not g with a vowel.
    if syllable.vowel in ("i", "y") and syllable.initial != "g" and word not in tuple("iIyY"):
        with_y = syllable._replace(vowel="y")
        if syllable.initial == "qu" or str(with_y) in _SPELLED_WITH_Y:
            syllable = with_y
        elif not syllable.final:
            syllable = syllable._replace(vowel="i")
    standard = str(syllable)
    if len(standard) != len(word) or standard == lowered:
        return word
    return "".join(
        new.upper() if old.isupper() else new for old, new in zip(word, standard, strict=True)
    )


def _strip_foreign_accent(word: str) -> str:
    """Return Fernandez for Fernández. In syllables that only lack a space, the accent is a tone."""
    accented = [letter for letter in word if not letter.isascii()]
    if not _MAX_SYLLABLE_LENGTH <= len(word) <= _MAX_JOINED_LENGTH or len(accented) != 1:
        return word
    if split_tone(lower(accented[0]))[0] in _MARKED_VOWELS:
        return word
    if _JOINED_SYLLABLES.fullmatch(split_tone(lower(word))[0]):
        return word
    base_letter = unicodedata.normalize("NFD", accented[0])[0]
    return word.replace(accented[0], base_letter) if base_letter.isascii() else word


def find_spelling_edits(text: str) -> Iterator[Edit]:
    """Yield an edit for each word of `text` that is not in its standard spelling."""
    for match in _WORD.finditer(text):
        word = standardize_spelling(match[0])
        if word[-1] in "yY" and _is_in_phrase_with_i(text, match.start(), word):
            word = word[:-1] + ("I" if word[-1].isupper() else "i")
        if word != match[0]:
            yield Edit(*match.span(), word)


def _is_in_phrase_with_i(text: str, start: int, word: str) -> bool:
    previous_words = _WORD.findall(text, max(0, start - _MAX_SYLLABLE_LENGTH - 1), start)
    return lower(" ".join([*previous_words[-1:], word[:-1] + "i"])) in _PHRASES_WITH_I


def _may_need_edits(text: str) -> bool:
    if text.isalpha():
        return standardize_spelling(text) != text
    words = _WORD.findall(text)
    return words != list(map(standardize_spelling, words)) or bool(
        _PHRASE_WITH_I_START.search(text)
    )


def repair_barred_d(text: str) -> Iterator[Edit]:
    """Yield an edit that replaces each Icelandic eth or African D with the Đ that it resembles."""
    for match in _BARRED_D.finditer(text):
        yield Edit(*match.span(), "Đ" if match[0].isupper() else "đ")


SPELLING = Rule("spelling", find_spelling_edits, _may_need_edits, _PHRASES_WITH_I)
BARRED_D = Rule("repair", repair_barred_d, _BARRED_D.search, is_local=True)


def strip_tones(text: str) -> str:
    """
    >>> strip_tones("người kỹ sư")
    'ngươi ki sư'
    """
    toneless, _ = split_tone(text)
    if toneless.isalpha():
        return standardize_spelling(toneless)
    return _WORD.sub(lambda match: standardize_spelling(match[0]), toneless)


def classify_substitution(ref: str, hyp: str) -> Slip:
    """Return the one part of the syllable in which `ref` and `hyp` differ.

    >>> classify_substitution("tranh", "chanh")
    Slip(kind='initial', ref='tr', hyp='ch')
    """
    ref_syllable, hyp_syllable = parse_syllable(ref), parse_syllable(hyp)
    if not ref_syllable or not hyp_syllable:
        return Slip("other")
    if strip_tones(ref) == strip_tones(hyp):
        return Slip("tone", TONES[ref_syllable.tone], TONES[hyp_syllable.tone])
    parts = zip(Syllable._fields, ref_syllable, hyp_syllable, strict=True)
    differences = [Slip(name, old, new) for name, old, new in parts if old != new]
    return differences[0] if len(differences) == 1 else Slip("other")
