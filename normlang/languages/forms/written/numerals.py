"""The rule for everything that contains a digit. It tries each kind of form where digits start."""

import re
from collections.abc import Iterator

from normlang.languages.forms.grammar import Grammar
from normlang.languages.forms.lookup import LATIN
from normlang.languages.forms.written import codes
from normlang.languages.forms.written.affixes import add_rate, add_sign, add_suffixes
from normlang.languages.forms.written.amounts import match_amount
from normlang.languages.forms.written.calendar import match_date, match_slashed_year
from normlang.languages.forms.written.chains import match_chain
from normlang.languages.forms.written.durations import DurationMatcher
from normlang.languages.forms.written.exponents import match_power
from normlang.languages.forms.written.form import WrittenForm
from normlang.languages.forms.written.numbers import read_in_english
from normlang.languages.forms.written.symbols import match_prefix_operator
from normlang.languages.forms.written.times import TimeMatcher
from normlang.text.edits import Edit, Rule, spoken
from normlang.text.lazy_pattern import LazyPattern
from normlang.text.phrases import collect_words
from normlang.text.readings import alt, seq

_DIGIT = re.compile("[0-9]")
_MAX_PREFIX_LENGTH, _MIN_NAME_LENGTH = 12, 5
_PREFIX = LazyPattern(
    f"(?<![{LATIN}])(?P<letters>[{LATIN}]{{1,{_MAX_PREFIX_LENGTH}}})(?P<separator>[.-]?)$"
)
_DIAL_PREFIX = LazyPattern(r"[*#(+]+$")
_ONLY_DIGITS = LazyPattern(r"\d++[.,;]?(?!\S)")
_THOUSANDS = LazyPattern(r"[1-9]\d{0,2}(?:\.\d{3})+")
_LETTER = LazyPattern(rf"(?!x\s?\d)[{LATIN}]")
_DIGITS_AND_LETTERS = LazyPattern(rf"\d++(?:[.,]\d++)*(?P<letters>[a-zM]++)(?![{LATIN}])")
_SHORT_DECIMAL = LazyPattern(r"\d\d?\.\d")
_ORDINAL = LazyPattern(r"(\d{1,9})(?:st|nd|rd|th)\b")
# The cue lists that no rule of this module looks for before a number.
_OTHER_CUES = ("roman", "day_part", "grade", "key_sequence")
_CUES_AFTER = ("day_part", "month_name")
_MERIDIEM_AND_OPERATOR_WORDS = ("am", "pm", "a.m.", "p.m.", "x")


class NumeralRule:
    def __init__(self, grammar: Grammar) -> None:
        self._grammar = grammar
        self._times, self._durations = TimeMatcher(grammar), DurationMatcher(grammar)
        self._currency_lookup = grammar.build_lookup(grammar.get_words("currency_before"))

    def build_rule(self) -> Rule:
        """Return the rule, with all the words that it may read on either side of a number."""
        grammar = self._grammar
        cues = [cue.phrases for name, cue in grammar.cues.items() if name not in _OTHER_CUES]
        before = collect_words(grammar.special_readings, self._currency_lookup.phrases, *cues)
        cues_after = [cue.phrases for name, cue in grammar.cues.items() if name in _CUES_AFTER]
        after = collect_words(
            grammar.unit_lookup.phrases,
            grammar.scale_lookup.phrases,
            grammar.money_scales,
            grammar.get_words("not_scales", "half", "hour_marks", "minute_marks", "clock_marks"),
            _MERIDIEM_AND_OPERATOR_WORDS,
            *cues_after,
        )
        return Rule(
            "written_forms",
            self.find_edits,
            _DIGIT.search,
            key=_DIGIT.search,
            before=before,
            after=after,
            on_words=False,
        )

    def find_edits(self, original: str) -> Iterator[Edit]:
        text, previous_end = self._grammar.fold_case(original), 0
        while digit := _DIGIT.search(text, previous_end):
            start, form = self._match_form(text, digit.start(), previous_end)
            form = self._add_name_readings(text, original[start : form.end], start, form)
            form = match_chain(self._grammar, text, digit.start(), form, self._match_form)
            readings = form.readings
            if operator := match_prefix_operator(self._grammar, text, previous_end, start):
                start, readings = operator[0], seq(operator[1], readings)
            yield spoken(original, start, form.end, readings, form.kind)
            previous_end = form.end

    def _add_name_readings(
        self, text: str, written: str, start: int, amount: WrittenForm
    ) -> WrittenForm:
        """Read `amount` as a name if it is `written` like 5G or 3D, and allow that for 5g."""
        if written.isdigit() or not written[:-1].isdigit():
            return amount
        grammar, capitalized = self._grammar, written.upper()
        has_code_letter = len(written) <= 3 and capitalized[-1] in grammar.get_words("code_letters")
        if not has_code_letter and capitalized not in grammar.get_words("not_amounts"):
            return amount
        name = codes.match_alphanumeric(grammar, text, start)
        if written != capitalized:
            return amount._replace(readings=alt(amount.readings, name.readings))
        return name._replace(readings=alt(name.readings, None if amount.unit else amount.readings))

    def _match_form(self, text: str, digits_start: int, min_start: int) -> tuple[int, WrittenForm]:
        """Return the start and the form of the digits at `digits_start`.

        Signs and letters before the digits belong to the form, but none before `min_start`.
        """
        grammar = self._grammar
        dial_prefix = _DIAL_PREFIX.search(text, max(min_start, digits_start - 2), digits_start)
        for start in range(dial_prefix.start() if dial_prefix else digits_start, digits_start + 1):
            if form := codes.match_keypad_code(grammar, text, start):
                return start, form
            form = codes.match_phone(grammar, text, start)
            if form and not match_date(grammar, text, start):
                return start, form
        if digits_start > min_start and (form := match_slashed_year(grammar, text, digits_start)):
            return digits_start - 1, form

        head = text[max(min_start, digits_start - _MAX_PREFIX_LENGTH - 1) : digits_start]
        if currency := self._currency_lookup.match_before(head, len(head)):
            start = text.rindex(currency, 0, digits_start)
            form = add_rate(grammar, text, match_amount(grammar, text, digits_start, currency))
            return add_sign(grammar, text, start, min_start, form)

        prefix = _PREFIX.search(text, digits_start - len(head), digits_start)
        if prefix and (
            prefix[0] in grammar.code_prefixes or (not prefix["separator"] and prefix[0].isascii())
        ):
            # The iPhone of iPhone15 is a name, which may have other spellings.
            is_name = len(prefix[0]) >= _MIN_NAME_LENGTH and not grammar.style["keeps_codes"]
            start = digits_start if is_name else prefix.start()
            return start, codes.match_alphanumeric(grammar, text, start)
        form = self._match_from_digits(text, digits_start)
        if prefix and prefix["separator"] == "-":  # COVID-19
            in_english = read_in_english(grammar, text[digits_start : form.end])
            return digits_start, form._replace(readings=alt(form.readings, in_english), kind="code")
        return add_sign(grammar, text, digits_start, min_start, form)

    def _match_from_digits(self, text: str, start: int) -> WrittenForm:
        """Match the form that starts with the digits at `start`."""
        grammar = self._grammar
        if not _ONLY_DIGITS.match(text, start):
            return self._match_mixed_token(text, start)
        # Most numbers are a token of digits alone, which few kinds of form can start with.
        form = self._times.match(text, start) or match_date(grammar, text, start)
        return form or add_suffixes(grammar, text, match_amount(grammar, text, start))

    def _match_mixed_token(self, text: str, start: int) -> WrittenForm:
        """Match the form at `start`, whose first digits touch a letter or a symbol."""
        grammar = self._grammar
        form = (
            codes.match_plate(grammar, text, start)
            or codes.match_citation(grammar, text, start)
            or self._times.match(text, start)
            or self._durations.match(text, start)
            or codes.match_rating(grammar, text, start)
        )
        if form:
            return form
        if power := match_power(grammar, text, start):
            return add_rate(grammar, text, power)
        date = match_date(grammar, text, start)
        slashed = codes.match_slashed_code(grammar, text, start)
        if slashed and (not date or date.end < slashed.end):
            return slashed
        if date:
            return date
        dotted = codes.match_dotted_code(grammar, text, start)
        if dotted and not _THOUSANDS.fullmatch(text, start, dotted.end):
            return dotted
        form = match_amount(grammar, text, start)
        if lettered := self._match_lettered(text, start, form):
            return lettered
        if dotted and dotted.end == form.end and text.count(".", start, form.end) == 3:
            form = form._replace(readings=alt(form.readings, dotted.readings))  # An IP address.
        return add_suffixes(grammar, text, form)

    def _match_lettered(self, text: str, start: int, amount: WrittenForm) -> WrittenForm | None:
        """Match digits at `start` whose letters are no unit or scale of `amount`: 21st, 12B."""
        grammar = self._grammar
        read_ordinal = grammar.verbalizer.read_ordinal
        if read_ordinal and (ordinal := _ORDINAL.match(text, start)):
            return WrittenForm(ordinal.end(), read_ordinal(int(ordinal[1])), "number")
        if not (match := _DIGITS_AND_LETTERS.match(text, start)):
            return None
        if not _LETTER.match(text, amount.end):
            is_short = amount.scale and match.end() == amount.end and len(match[0]) <= 3
            if not is_short or not grammar.find_cue_before("code", text, start):  # Quốc lộ 1K
                return None
            return codes.match_alphanumeric(grammar, text, start)
        code = None if "," in match[0] else codes.match_alphanumeric(grammar, text, start)
        if match["letters"] not in grammar.money_scales:
            return code
        # 12B is a seat more often than a sum, and 1.2B is a sum.
        scaled = match_amount(grammar, text, start, is_money=True)
        if not code or _SHORT_DECIMAL.match(match[0]):
            return scaled._replace(readings=alt(scaled.readings, code and code.readings))
        is_alternative = scaled.end == code.end
        return code._replace(
            readings=alt(code.readings, scaled.readings if is_alternative else None)
        )
