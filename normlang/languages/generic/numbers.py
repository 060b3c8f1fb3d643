"""The readings of a whole number in a generic language.

num2words supplies one uninflected reading. The language's tables add the inflected and the
differently spaced readings, and replace num2words where it is wrong or lacks the language.
"""

import re
from collections import defaultdict
from functools import cache, cached_property
from itertools import islice

from normlang.languages.generic.data import LanguageData, get_option, get_words
from normlang.text.phrases import groups, lower, table
from normlang.text.readings import Readings, Value, alt, every, maybe, seq

MAX_CARDINAL_DIGITS = 15
# num2words confuses or rejects larger numbers in several languages.
_DEFAULT_NUM2WORDS_LIMIT = 10**12
_MAX_LISTED_READINGS = 128
_SIMPLE_NUMBERS = (*range(20), *range(20, 100, 10), *range(100, 1000, 100))


class NumberReader:
    """
    >>> from normlang.languages.generic.data import load_language_data
    >>> readings = set(every(NumberReader(load_language_data("de")).read_cardinal(1900)))
    >>> {"eintausendneunhundert", "tausend neunhundert", "neunzehnhundert"} <= readings
    True
    """

    def __init__(self, data: LanguageData) -> None:
        self._data = data
        self._numbers = {int(n): words for n, words in table(data.get("numbers", {})).items()}
        self.scales = {int(n): words for n, words in table(data["scales"]).items()}
        self._num2words_limit = get_option(data, "num2words_limit", _DEFAULT_NUM2WORDS_LIMIT)
        self._endings = groups(get_option(data, "endings", ""))
        self._ordinal_endings = groups(get_option(data, "ordinal_endings", ""))
        self._conjunction = maybe(self.read_word("and"))
        self._read_words = cache(self._build_readings)

    def read_word(self, name: str) -> Readings:
        """Return any of the words in the list `name`, or no word if the language has none."""
        return alt(*get_words(self._data, name) or [""])

    def read_cardinal(self, number: int) -> Readings:
        return Value(str(number), self._read_words(number))

    def read_digits(self, digits: str) -> Readings:
        return seq(*(self.read_cardinal(int(digit)) for digit in digits))

    def read_ordinal(self, number: int) -> Readings | None:
        """Return the readings in every gender and case, or None if there is no ordinal."""
        if not 0 < number <= get_option(self._data, "max_ordinal", 0):
            return None

        def inflect(value: int) -> Readings:
            words = self._call_num2words(value, to="ordinal").split()
            return seq(*(alt(*_replace_ending(word, self._ordinal_endings)) for word in words))

        rest = number % 100
        if number < 100 or not rest:
            return Value(str(number), inflect(number))
        last_part_only = seq(self._read_words(number - rest), self._conjunction, inflect(rest))
        return Value(str(number), alt(last_part_only, inflect(number)))

    def _build_readings(self, number: int) -> Readings:
        options: list[Readings] = [*self._numbers.get(number, ())]
        if not options and number < self._num2words_limit:
            # The uncorrected text has the same value, and models trained on it reproduce it.
            texts = self._call_num2words(number), self._call_num2words_uncorrected(number)
            for text in dict.fromkeys(texts):
                options.append(seq(*(self._inflect_cardinal(word) for word in text.split())))
        if scale := max((scale for scale in self.scales if scale <= number), default=None):
            options += self._compose_number(number, scale)
        elif not options:
            tens, units = number - number % 10, number % 10
            special_one = self.read_word("one_after_tens") if units == 1 else ""
            words = seq(self._read_words(tens), special_one or self._read_words(units))
            options.append(words)
            if get_option(self._data, "compounds"):
                options += join_words(words)
        if 10_000 <= number < 1_000_000 and scale != 1000 and 1000 in self.scales:
            options += self._compose_number(number, 1000)
        if 1100 <= number < 2000 and get_option(self._data, "century_years"):
            options += self._compose_number(number, 100)
        return alt(*options)

    def _compose_number(self, number: int, scale: int) -> list[Readings]:
        """Return the readings of `number` as a count of `scale`, followed by the remainder."""
        count, remainder = divmod(number, scale)
        count_words = self._read_words(count)
        if count == 1:
            is_implicit = scale in get_option(self._data, "implicit_one", ())
            count_words = maybe(count_words) if is_implicit else alt(count_words, "")
        head = seq(count_words, alt(*self.scales[scale]))
        tail = self._read_remainder(remainder, scale) if remainder else ""
        if not get_option(self._data, "compounds"):
            return [seq(head, tail)]
        return [seq(alt(head, *join_words(head)), tail), *join_words(seq(head, tail))]

    def _read_remainder(self, remainder: int, scale: int) -> Readings:
        """Return the words after a scale word. Chinese marks a skipped place: 一百零五."""
        gap = self.read_word("gap")
        if gap and 10 <= remainder < 20:  # 一百一十 keeps the 一 that 十 alone omits.
            words = seq(alt(self._read_words(1), ""), self._read_words(remainder))
        else:
            words = self._read_words(remainder)
        return seq(gap if remainder * 10 < scale else "", self._conjunction, words)

    def _inflect_cardinal(self, word: str) -> Readings:
        forms = [*_replace_ending(word, self._endings), *self._case_forms.get(word, ())]
        return alt(*dict.fromkeys(forms))

    @cached_property
    def _case_forms(self) -> dict[str, list[str]]:
        """Map each simple number word to its forms in the language's grammatical cases."""
        forms = defaultdict(list)
        for case in get_option(self._data, "cases", ()):
            for number in _SIMPLE_NUMBERS:
                forms[self._call_num2words(number)].append(self._call_num2words(number, case=case))
        return forms

    def _call_num2words(self, number: int, **options: str) -> str:
        text = self._call_num2words_uncorrected(number, **options)
        for wrong, correct in self._data.get("corrections", {}).items():
            text = f" {text} ".replace(wrong, correct).strip()
        return text

    def _call_num2words_uncorrected(self, number: int, **options: str) -> str:
        from num2words import num2words

        text = lower(num2words(number, lang=self._data["language"]["num2words"], **options))
        return " ".join(re.split(r"[\s,-]+", text)).strip()


def _replace_ending(word: str, ending_groups: list[tuple[str, ...]]) -> list[str]:
    """Return `word`, and its stem with each ending of the first group that has its ending."""
    for group in ending_groups:
        if word.endswith(group[0]):
            stem = word.removesuffix(group[0])
            return [stem + ending for ending in group]
    return [word]


def join_words(readings: Readings) -> list[str]:
    """Return the first readings of `readings`, each written as one word."""
    return list(dict.fromkeys(text.replace(" ", "") for text in list_readings(readings)))


def list_readings(readings: Readings) -> list[str]:
    """Return the first distinct readings, the default first."""
    return list(dict.fromkeys(islice(every(readings), _MAX_LISTED_READINGS)))
