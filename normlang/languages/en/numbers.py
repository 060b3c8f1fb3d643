"""The readings of English numbers and times, and where a spoken number starts and ends."""

import re
from functools import lru_cache

from num2words import num2words

from normlang.languages.forms.grammar import TOKEN_END, Usage, Verbalizer
from normlang.languages.forms.lexicon import Lexicon, NumberWord
from normlang.languages.forms.spoken.patterns import NumberSyntax
from normlang.text.phrases import any_of, load_rules
from normlang.text.readings import Readings, Value, alt, maybe, seq

DATA = load_rules("en")
_SIMPLE_NUMBERS = {number: NumberWord(number) for number in range(1, 20)}
_SIMPLE_NUMBERS |= {tens * 10: NumberWord(tens, 10) for tens in range(2, 10)}
_CARDINALS = {num2words(number): meaning for number, meaning in _SIMPLE_NUMBERS.items()}
_ORDINALS = {
    num2words(number, to="ordinal"): meaning for number, meaning in _SIMPLE_NUMBERS.items()
}
LEXICON = Lexicon(DATA, _CARDINALS | _ORDINALS)
_get = LEXICON.get_readings


def _read_words(number: int, kind: str = "cardinal") -> Readings:
    first, *rest = re.findall("[a-z]+", num2words(number, to=kind))
    head = alt(first, _get("a")) if first == _get("1") and number > 99 else first
    return seq(head, *(maybe(word) if word == _get("and") else word for word in rest))


@lru_cache(maxsize=4096)
def read_cardinal(number: int) -> Readings:
    options = [_read_words(number)]
    if 1000 < number < 10_000 and not number % 100:
        options.append(seq(_read_words(number // 100), _get("hundred")))
    return Value(str(number), alt(*options))


def read_ordinal(number: int) -> Readings:
    return Value(f"{number}th", _read_words(number, "ordinal"))


def read_label(digits: str, usage: Usage) -> Readings | None:
    """Return readings such as nineteen ninety five and three oh five."""
    if len(digits) not in (3, 4) or not (last_two := int(digits[-2:])):
        return None
    padding = _get("oh") if last_two < 10 else ""
    return seq(_read_words(int(digits[:-2])), padding, _read_words(last_two))


def read_clock(hour: int, minute: int, second: int) -> Readings:
    """Return readings such as eight thirty and half past eight."""
    hours = read_cardinal(hour)
    if not minute and not second:
        return seq(hours, maybe(_get("hour")))
    digital = seq(hours, _get("oh") if minute < 10 else "", read_cardinal(minute))
    if second:
        return seq(digital, read_cardinal(second))
    named = {15: seq(_get("quarter_past"), hours), 30: seq(_get("half_past"), hours)}
    return alt(digital, named.get(minute))


VERBALIZER = Verbalizer(LEXICON, read_cardinal, read_clock, read_label, read_ordinal)

_CARDINAL_WORDS = [*_CARDINALS, LEXICON.get_words("0")[0], *LEXICON.scales]
_CARDINAL = any_of(_CARDINAL_WORDS) + TOKEN_END
_ORDINAL = any_of(_ORDINALS) + TOKEN_END
_AFTER_TENS = "(?<=ty)"
SYNTAX = NumberSyntax(
    # "and" continues a number after hundred, thousand and million. An ordinal ends it, but
    # "thirty second" is usually a duration.
    run_pattern=(
        rf"{_CARDINAL}(?: (?:{_get('point')} |(?<=[dn] ){_get('and')} )?{_CARDINAL})*"
        rf"(?:{_AFTER_TENS} (?!(?<=thirty )second){_ORDINAL})?|{_ORDINAL}"
    ),
    ambiguous_runs=[*LEXICON.get_words("1"), *list(_ORDINALS)[:2]],
    trigger_words=[*_CARDINAL_WORDS, *_ORDINALS],
)
