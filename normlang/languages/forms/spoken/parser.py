"""Parses number words into a value, so that two wordings of one figure compare equal."""

import re
from collections.abc import Sequence
from decimal import Decimal
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from normlang.languages.forms.grammar import Grammar, Usage
from normlang.languages.forms.lexicon import NumberWord
from normlang.text.phrases import any_of

_NO_WORD = NumberWord()
_ZERO, _TENS = NumberWord(0), NumberWord(scale=10)
_TWO_YEARS = re.compile(r"20[0-3]\d20")
_NO_LIMIT = Decimal("Infinity")


class ParsedNumber(NamedTuple):
    end: int
    """The index in the text after the number's last word."""
    value: str
    """A decimal, a string of digits, or an estimate such as "2,3" for "two or three"."""
    formal_value: str
    """The value if the words are the default reading of digits, which has no short forms."""


def format_decimal(value: Decimal) -> str:
    """Return `value` without an exponent and without trailing zeros after the point."""
    digits = f"{value:f}"
    return digits.rstrip("0").rstrip(".") if "." in digits else digits


class NumberParser:
    """Parses the words of the grammar's lexicon.

    >>> from normlang.languages.vi import DATA, build_grammar
    >>> parser = NumberParser(build_grammar(DATA))
    >>> [parser.parse(text).value for text in ("hai triệu rưỡi", "băm lăm", "hai không hai tư")]
    ['2500000', '35', '2024']
    >>> parser.parse("hai mươi ba mươi lăm")
    ParsedNumber(end=8, value='20', formal_value='20')
    """

    def __init__(self, grammar: Grammar) -> None:
        self._grammar = grammar
        self.word_pattern = any_of(grammar.lexicon.meanings, "" if grammar.is_spaced else " ?")
        self._word = re.compile(self.word_pattern)
        self.parse = lru_cache(maxsize=4096)(self._parse_uncached)

    def _parse_uncached(self, text: str, usage: Usage = "quantity") -> ParsedNumber:
        """Parse the longest prefix of the number words in `text` that is one number."""
        grammar = self._grammar
        matches = list(self._word.finditer(text))
        space = " " if grammar.is_spaced else ""
        words = [grammar.lexicon.meanings[match[0].replace(" ", space)] for match in matches]
        value, word_count = _RecursiveParser(grammar, words, usage, False).parse_number()
        words = words[:word_count]
        formal_value, _ = _RecursiveParser(grammar, words, usage, True).parse_number()
        is_short_year = usage == "year" and word_count == 3 and words[2].role == "plain"
        if is_short_year and re.fullmatch("2[1-9]00", value):
            value = formal_value = f"200{value[1]}"  # The price hai nghìn tám is 2,800.
        return ParsedNumber(matches[word_count - 1].end(), value, formal_value)


class _RecursiveParser:
    """Parses `words` by recursive descent. Each method returns a value and the index after it."""

    def __init__(
        self, grammar: Grammar, words: Sequence[NumberWord], usage: Usage, is_formal: bool
    ) -> None:
        self._words, self._is_formal = words, is_formal
        self._is_label = usage != "quantity"
        self._min_elision_scale = grammar.style["min_elision_scale"]
        self._elides_groups = grammar.style["elides_groups"]
        self._has_gap_word = bool(grammar.get_words("gap"))
        self._has_twenty_word = bool(grammar.get_words("twenty"))
        self._max_scale = max(grammar.lexicon.scales.values())

    def _get_word(self, index: int) -> NumberWord:
        return self._words[index] if 0 <= index < len(self._words) else _NO_WORD

    def _is_digit(self, index: int) -> bool:
        word = self._get_word(index)
        return word.digit is not None and word.scale == 1

    def _is_scale(self, index: int) -> bool:
        word = self._get_word(index)
        return word.digit is None and word.scale > 1

    def parse_number(self) -> tuple[str, int]:
        """Parse a signed number with any decimal points. It has at least one word."""
        sign = "-" if self._get_word(0).role == "minus" else ""
        digits, index = self._parse_integer(len(sign), _NO_LIMIT)
        groups = [digits]
        while self._get_word(index).role == "point":
            digits, index = self._parse_integer(index + 1, Decimal(1000), is_fraction=True)
            groups.append(digits)
        if len(groups) != 2 or not "".join(groups).isdigit():
            return sign + ".".join(groups), max(index, 1)
        scale = 1
        while self._is_scale(index):
            scale, index = scale * self._words[index].scale, index + 1
        if self._is_label and scale == 1 and groups[1].strip("0"):
            return sign + ".".join(groups), index  # Version 2.10 is not 2.1.
        return sign + format_decimal(Decimal(".".join(groups)) * scale), index

    def _parse_integer(
        self, start: int, limit: Decimal, is_fraction: bool = False
    ) -> tuple[str, int]:
        """Parse digits that are read one by one, a number with scales, or digits and then tens."""
        end = start + len(list(takewhile(self._is_digit, range(start, len(self._words)))))
        if _TWO_YEARS.match(self._join_digits(start, end)):
            return self._join_digits(start, start + 4), start + 4
        following = self._get_word(end)
        if end > start and following.role == "gap" and self._is_digit(end + 1):  # ba lẻ năm
            return f"{self._join_digits(start, end)}0{self._words[end + 1].digit}", end + 2
        count_start = self._find_count_start(start, end, limit)
        if start < end == count_start and following.scale != 10:
            return self._format_digits(start, end, is_fraction), end
        prefix = self._join_digits(start, count_start)
        if following.scale == 10 and (len(prefix) > 1 or prefix == "0"):  # hai không mười chín
            value, end = self._parse_scaled(count_start, Decimal(100))
            return prefix + format_decimal(value), end
        if prefix and not (len(prefix) == 1 and self._is_consecutive(start)):
            return self._format_digits(start, count_start, is_fraction), count_start
        value, end = self._parse_complete(count_start, limit)
        return (f"{prefix}," if prefix else "") + format_decimal(value), end

    def _find_count_start(self, start: int, end: int, limit: Decimal) -> int:
        """Return where, among the digits from `start` to `end`, the count of the next word starts.

        The result is `end` unless that word is a scale below `limit`, or a half.
        """
        following = self._get_word(end)
        is_scale = self._is_scale(end) and following.scale < limit
        if start == end or not (is_scale or following.role == "half"):
            return end
        allows_tens = following.scale not in (10, 100) and end - 2 >= start
        return end - 2 if allows_tens and self._is_short_tens(end - 2) else end - 1

    def _join_digits(self, start: int, end: int) -> str:
        return "".join(str(word.digit) for word in self._words[start:end])

    def _format_digits(self, start: int, end: int, is_fraction: bool) -> str:
        """Join digits. Two that are no short form of a number stay apart, as in a score."""
        digits = self._join_digits(start, end)
        if end - start != 2 or is_fraction or self._is_label or digits[0] == "0":
            return digits
        if self._is_short_tens(start) and not self._is_formal:
            return digits
        return f"{self._words[start].digit},{self._words[start + 1].digit}"

    def _is_consecutive(self, index: int) -> bool:
        """Return True if the digits at `index` are an estimate: hai ba is "two or three"."""
        first, second = self._get_word(index), self._get_word(index + 1)
        is_plain = self._is_digit(index + 1) and second.role == "plain"
        return is_plain and second.digit == (first.digit or 0) + 1

    def _is_short_tens(self, index: int, is_leading: bool = True) -> bool:
        """Return True if the two digits at `index` are tens and units without a scale word."""
        if not self._is_digit(index) or not self._is_digit(index + 1):
            return False
        tens, units = self._words[index].digit or 0, self._words[index + 1].digit or 0
        is_estimate = is_leading and self._is_consecutive(index)
        return 1 < tens < 10 and 0 < units < 10 and not is_estimate

    def _parse_complete(self, start: int, limit: Decimal) -> tuple[Decimal, int]:
        """Parse a number with scales, and leave a last digit to the scale word that follows it."""
        value, end = self._parse_scaled(start, limit)
        if self._is_scale(end) and self._words[end].scale < limit:
            if self._words[end] == self._words[end - 1] and self._words[end].scale >= 1000:
                return value, end + 1  # The speaker repeats the scale word.
            # Thai has words of its own for ten and twenty: สิบสอง | สิบสาม.
            min_digit = 3 if self._has_twenty_word and self._words[end].scale == 10 else 0
            is_multiplier = (
                self._is_digit(end - 1) and (self._words[end - 1].digit or 0) >= min_digit
            )
            if end - 1 > start and is_multiplier:  # hai mươi | ba mươi
                all_words, self._words = self._words, self._words[: end - 1]
                value, end = self._parse_scaled(start, limit)
                self._words = all_words
        return value, end

    def _parse_scaled(
        self, start: int, limit: Decimal, is_leading: bool = True
    ) -> tuple[Decimal, int]:
        """Parse a number below `limit`: a count, and then each larger scale with its remainder."""
        value, index, scale = self._parse_count(start, limit, is_leading)
        while self._is_scale(index):
            factor = self._words[index].scale
            is_larger = factor > scale or factor == self._max_scale
            if not is_larger or factor >= limit or value * factor >= limit:
                break
            has_count = index > start
            remainder, index = self._parse_remainder(index + 1, factor, has_count)
            value, scale = value * factor + remainder, factor
        return (value, index) if index > start else (Decimal(0), start)

    def _parse_count(
        self, start: int, limit: Decimal, is_leading: bool
    ) -> tuple[Decimal, int, int]:
        """Parse what precedes the first scale word. Also return the scale that it includes."""
        word = self._get_word(start)
        if word.role == "half":
            return Decimal("0.5"), start + 1, 1
        if word.digit is None or word.digit * word.scale >= limit:
            return Decimal(1), start, 1
        if word.scale > 1:
            remainder, index = self._parse_remainder(start + 1, word.scale)
            return word.digit * word.scale + remainder, index, word.scale
        has_small_scale = self._is_scale(start + 2) and self._words[start + 2].scale <= 100
        is_tens = limit > 10 and self._is_short_tens(start, is_leading) and not has_small_scale
        end, scale = (start + 2, 10) if is_tens else (start + 1, 1)
        count = Decimal(self._join_digits(start, end))
        if self._get_word(end).role == "half":
            return count + Decimal("0.5"), end + 1, scale
        return count, end, scale

    def _parse_remainder(
        self, start: int, scale: int, has_count: bool = True
    ) -> tuple[Decimal, int]:
        """Parse what is added to a multiple of `scale`. It may omit its own scale word."""
        word = self._get_word(start)
        if word.role == "half":
            return Decimal(scale if scale > 10 else 1) / 2, start + 1
        is_article = word == NumberWord(1) and not has_count and scale > 10 and not self._is_formal
        if word.role == "article" or (is_article and not self._is_scale(start + 1)):
            return Decimal(0), start + 1  # พันนึง is "a thousand".
        if word.role == "gap" or (word == _ZERO and scale > 10 and self._is_digit(start + 1)):
            return self._parse_scaled(start + 1, Decimal(scale), is_leading=False)
        elides_group = self._elides_groups and scale >= 10**6 and not self._is_formal
        has_bare_hundreds = self._is_digit(start + 1) and self._get_word(start + 2) == _TENS
        if elides_group and word.digit and word.scale == 1 and has_bare_hundreds:
            tens, end = self._parse_scaled(start + 1, Decimal(100))  # hai triệu ba năm mươi
            return (word.digit * 100 + tens) * scale / 1000, end
        value, end = self._parse_scaled(start, Decimal(scale), is_leading=False)
        if scale < self._min_elision_scale or word == _ZERO:
            return value, end
        is_elided = (
            end == start + 1 and self._is_digit(start) and (value > 1 or word.role == "final")
        )
        # Where a gap word marks empty tens, even a formal reading has no digit without it.
        if is_elided and (self._has_gap_word or not self._is_formal):
            return value * scale / 10, end  # hai triệu tư
        if elides_group:
            if 100 <= value < 1000:  # hai triệu năm trăm
                return value * scale / 1000, end
            if end == start + 2 and self._words[end - 1].role == "final" and self._is_digit(start):
                return value * scale / 100, end  # hai triệu ba lăm
        return value, end
