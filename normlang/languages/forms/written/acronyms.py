"""Letters that are read one by one, and Roman numerals."""

import re
from collections.abc import Iterator
from itertools import zip_longest

from normlang.languages.forms.grammar import Grammar
from normlang.languages.forms.lookup import LATIN, MAX_CUE_LENGTH, WORD_END
from normlang.text.edits import ANY_WORD, Edit, Rule, spoken
from normlang.text.lazy_pattern import LazyPattern
from normlang.text.phrases import collect_words, lower
from normlang.text.readings import Readings, Value, alt, seq

_COMBINING = "\N{COMBINING GRAVE ACCENT}-\N{COMBINING LATIN SMALL LETTER X}"
_AFTER_BOUNDARY = rf"(?<![{LATIN}\d{_COMBINING}].)(?<!\w['’].)"
_BEFORE_BOUNDARY = rf"{WORD_END}(?![{_COMBINING}]|['’]\w)"
# A token of capitals, unlike the O of O'Brien. In lower case, one without vowels or a numeral.
_LETTERS = re.compile(
    rf"[A-ZĐa-zđ]{_AFTER_BOUNDARY}(?:(?<=[A-ZĐ])[A-ZĐ]{{0,8}}|[A-Z]{{1,8}}"
    rf"|(?<=[b-df-hj-np-tv-xzđ])[b-df-hj-np-tv-xzđ]{{0,5}}|(?<=[ivxlcdm])[ivxlcdm]{{0,8}})"
    + _BEFORE_BOUNDARY
)
_MAX_ACRONYM_LENGTH = 6
_NAME_AT_END = LazyPattern(r"[^\W\d_]{3,}\s$")
_ROMAN = LazyPattern("m{0,3}(cm|cd|d?c{0,3})(xc|xl|l?x{0,3})(ix|iv|v?i{0,3})")
_ROMAN_DIGITS = {"i": 1, "v": 5, "x": 10, "l": 50, "c": 100, "d": 500, "m": 1000}
_ROMAN_LETTERS = "ivxlcdmIVXLCDM"


def parse_roman(letters: str) -> int | None:
    """Return the value of a Roman numeral in lower case, or None if `letters` is none.

    >>> parse_roman("xiv"), parse_roman("il")
    (14, None)
    """
    if not letters or not _ROMAN.fullmatch(letters):
        return None
    values = [_ROMAN_DIGITS[letter] for letter in letters]
    pairs = zip_longest(values, values[1:], fillvalue=0)
    return sum(-value if value < following else value for value, following in pairs)


class AcronymRule:
    def __init__(self, grammar: Grammar) -> None:
        self._grammar = grammar
        self._reads_numerals = "roman" in grammar.cues
        self._non_numerals = grammar.get_words("not_roman")

    def build_rule(self) -> Rule:
        rule = Rule("written_forms", self.find_edits, _LETTERS.search, is_local=True)
        if not self._reads_numerals:
            return rule
        before = collect_words(self._grammar.cues["roman"].phrases) | {ANY_WORD}
        return rule._replace(key=self._parse_numeral, before=before)

    def find_edits(self, text: str) -> Iterator[Edit]:
        for match in _LETTERS.finditer(text):
            written = match[0]
            letters = self._read_letters(text, match)
            preceding = text[max(0, match.start() - MAX_CUE_LENGTH) : match.start()]
            numeral, is_default = self._read_numeral(written, preceding)
            is_word = written.islower() and ("i" in written or not self._grammar.letter_names)
            if numeral and is_default:
                yield spoken(text, *match.span(), alt(numeral, letters), "number")
            elif numeral or (not is_word and len(written) <= _MAX_ACRONYM_LENGTH):
                yield spoken(text, *match.span(), alt(letters, numeral))

    def _read_letters(self, text: str, match: re.Match[str]) -> Readings:
        """Return the readings of the letters of `match`. With a dot, one may abbreviate a word."""
        letters = lower(match[0])
        has_dot = text[match.end() : match.end() + 1] == "."
        words = self._grammar.code_prefixes.get(f"{letters}.", ()) if has_dot else ()
        spelled = self._grammar.spell_letters(letters)
        return alt(*words, spelled) if match[0].isupper() else alt(spelled, *words)

    def _parse_numeral(self, written: str) -> int | None:
        if written.strip(_ROMAN_LETTERS):  # Every new token is tested, and most fail here.
            return None
        if not self._reads_numerals or written in self._non_numerals:
            return None
        return parse_roman(written.lower() if written.isupper() else written)

    def _read_numeral(self, written: str, preceding: str) -> tuple[Readings | None, bool]:
        """Return the readings of `written` as a Roman numeral, and whether they are the default."""
        grammar, letters = self._grammar, lower(written)
        if not (value := self._parse_numeral(written)):
            return None, False
        is_small = not letters.strip("ivx")
        cue = grammar.find_cue_before("roman", lower(preceding), len(preceding))
        name = _NAME_AT_END.search(preceding)
        follows_name = name and name[0].istitle() and written.isupper()
        if not cue and not (is_small and (len(letters) > 1 or follows_name)):
            return None, False
        special = grammar.special_readings.get(f"{cue} {value}", ())
        cardinal = grammar.read_cardinal(value)
        options = [*(Value(str(value), words) for words in special), cardinal]
        for word in () if cue else grammar.get_words("regnal"):  # Elizabeth II
            options.append(
                seq(word, alt(*grammar.special_readings.get(f"{word} {value}", ()), cardinal))
            )
        is_certain = cue or (len(letters) > 1 and letters not in self._non_numerals)
        return alt(*options), is_small and bool(is_certain)
