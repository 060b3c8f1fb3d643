"""Distinguishes Thai written forms from parts of ordinary words."""

import re
from collections.abc import Iterator

from normlang.languages.forms.grammar import Grammar
from normlang.languages.th.numbers import DATA, LEXICON, SCALE_WORDS
from normlang.languages.th.words import LETTER, is_word, tokenize
from normlang.text.edits import Edit, Rule, spoken
from normlang.text.phrases import entries
from normlang.text.readings import alt, seq


def _list_consonant_names(letter: str) -> list[str]:
    """Return the name of `letter`, and its phonetic spelling if that differs: ธอ, ทอ."""
    homophones = [
        group[0] for group in LEXICON.get_words("homophone_letters") if letter in group[1:]
    ]
    return [one + LEXICON.get_words("letter_vowel")[0] for one in (letter, *homophones)]


CONSONANT_NAMES = {
    chr(code): " | ".join(_list_consonant_names(chr(code)))
    for code in range(ord("ก"), ord("ฮ") + 1)
}
"""Rows for the table `letters`."""
_CONTEXT_LENGTH = 16
_TRAILING_LETTERS = re.compile(f"[{LETTER}]*$")
_THAI_LETTER = re.compile(f"[{LETTER}]")
_COUNTED_WORDS = LEXICON.get_words("counted") + entries(DATA["figures"]["counters"])
_SCALE_HOMOGRAPHS = entries(DATA["figures"]["verbs"])
_INITIALS = re.compile(
    rf"(?<![{LETTER}.])(?:(?:[ก-ฮ]{{1,5}}\.){{1,5}}|[ก-ฮ]{{2}}(?![{LETTER}.]))"
    r"|(?<![ก-ฮ]\.)(?:[ก-ฮ]\.){3,5}"
)
_ATTACHED_INITIALS = re.compile(r"[ก-ฮ]{2,6}\.")
_TWO_CONSONANTS = re.compile(f" [ก-ฮ]{{2}}(?![{LETTER}])")


def is_absorbed(text: str, start: int, end: int, digits: str) -> bool:
    """Return True if a bare พัน or ร้อย for `digits` would be part of a word: ผูก 1,000, ผูกพัน."""
    exponent = len(digits) - 1
    if not 1 < exponent < len(SCALE_WORDS) or int(digits) != 10**exponent:
        return False
    preceding = tokenize(text[max(0, start - _CONTEXT_LENGTH) : start])[-1:]
    following = tokenize(text[end : end + _CONTEXT_LENGTH])[:1]
    if following and following[0] in _COUNTED_WORDS:
        return False
    scale = SCALE_WORDS[exponent]
    compounds = [word + scale for word in preceding] + [scale + word for word in following]
    return any(is_word(compound) or compound in _SCALE_HOMOGRAPHS for compound in compounds)


def is_abbreviation(text: str, start: int, end: int) -> bool:
    """Return False if `text[start:end]` is the end of a word before a full stop: เข้าชม."""
    if not _THAI_LETTER.match(text[start - 1 : start]) or not _THAI_LETTER.match(text, start):
        return True
    letters, _, rest = text[start:end].partition(".")
    if rest.strip(".") or "ฯ" in letters:
        return True
    preceding = _TRAILING_LETTERS.search(text, max(0, start - _CONTEXT_LENGTH), start)
    assert preceding
    last_word = tokenize(preceding[0] + letters)[-1]
    if last_word == letters:
        return letters not in LEXICON.get_words("also_words")
    return is_word(tokenize(preceding[0])[-1]) and not is_word(last_word)


def find_attached_initials(text: str) -> Iterator[Edit]:
    """Yield an edit for each unlisted abbreviation that follows a word directly: ติดต่อกฟน."""
    for match in _ATTACHED_INITIALS.finditer(text):
        start, end = match.span()
        if not is_word(tokenize(text[max(0, start - _CONTEXT_LENGTH) : end - 1])[-1]):
            # The first consonants may still belong to the word, so each may also stay as it is.
            letters = [alt(letter, *entries(CONSONANT_NAMES[letter])) for letter in match[0][:-1]]
            yield spoken(text, start, end, seq(*letters))


ATTACHED_INITIALS = Rule(
    "written_forms", find_attached_initials, re.compile(r"\.").search, on_words=False
)


def _may_have_initials(text: str) -> object:
    # A pattern that starts with a literal is three times as fast as one that starts with a class.
    return "." in text or _TWO_CONSONANTS.search(" " + text.replace("\n", " "))


class InitialsRule:
    """Reads a number plate, or an abbreviation that no table lists, letter by letter.

    It runs before the listed abbreviations, which would expand อ.ต.ก. as อำเภอ ตำบล ก.
    """

    def __init__(self, grammar: Grammar) -> None:
        self._grammar = grammar
        self._listed = grammar.build_lookup(
            [*grammar.abbreviations, *grammar.get_words("lone_units")]
        )

    def build_rule(self) -> Rule:
        return Rule("written_forms", self.find_edits, _may_have_initials)

    def find_edits(self, text: str) -> Iterator[Edit]:
        for match in _INITIALS.finditer(text):
            start, letters = match.start(), match[0].replace(".", "")
            is_sentence_end = is_word(letters) and match[0].count(".") < 2
            if not is_sentence_end and not self._is_listed(text, *match.span()):
                yield spoken(text, start, match.end(), self._grammar.spell_letters(letters))

    def _is_listed(self, text: str, start: int, end: int) -> bool:
        """Return True if `text[start:end]` consists of listed abbreviations, or ends in one."""
        index = start
        while index < end and (key := self._listed.match_at(text, index)):
            index += len(key)
        if index >= end:
            return True
        last_key = self._listed.match_before(text, end)
        prefix = text[start : end - len(last_key)]
        is_word_prefix = is_word(prefix) and f"{prefix}." not in self._listed.phrases
        # Two consonants are often a dictionary word by chance, as สต is in สตม.
        return bool(last_key) and is_word_prefix and len(prefix + last_key) > len("สตม.")
