"""The readings of Thai numbers and times."""

from functools import cache, lru_cache

from normlang.languages.forms.grammar import Usage
from normlang.languages.forms.lexicon import DIGITS, Lexicon
from normlang.text.phrases import load_rules
from normlang.text.readings import Readings, Value, alt, default, maybe, seq

DATA = load_rules("th")
LEXICON = Lexicon(DATA)
SCALE_WORDS = (
    "",
    *LEXICON.get_words("tens", "hundred", "thousand", "myriad", "hundred_thousand", "million"),
)
"""The word for each power of ten, by its exponent."""
_get = LEXICON.get_readings
# A digit's second name, such as โท, is only for digits that are read one by one.
_DIGIT_NAMES = [LEXICON.get_words(digit)[0] for digit in DIGITS]
_DIGIT = [Value(digit, name) for digit, name in zip(DIGITS, _DIGIT_NAMES, strict=True)]
_MILLION = 10**6


@cache
def _read_tens(number: int) -> Readings:
    tens, digit = divmod(number, 10)
    head = seq(_DIGIT[tens] if tens > 1 else "", _get("tens"))
    if tens == 2:
        head = alt(_get("twenty"), _get("twenty_clipped") if digit else None)  # ยี่ห้า
    units = _get("trailing_one") if digit == 1 else _DIGIT[digit]
    return Value(str(number), seq(head, units if digit else ""))


def _read_below_million(number: int, is_leading: bool) -> Readings:
    if number < 10:
        return _DIGIT[number] if is_leading or number > 1 else alt(_get("trailing_one"), _DIGIT[1])
    if number < 100:
        return _read_tens(number)
    exponent = len(str(number)) - 1
    digit, rest = divmod(number, 10**exponent)
    head = seq(_DIGIT[digit], SCALE_WORDS[exponent])
    # พันห้า is 1,500, so 1,005 cannot drop its first digit.
    if digit == 1 and is_leading and not (1 < rest < 10 and exponent > 2):
        head = alt(head, SCALE_WORDS[exponent])
    return Value(str(number), seq(head, _read_remainder(rest, 10**exponent)))


def _read_remainder(rest: int, scale: int) -> Readings:
    """Read what follows a scale word. The next lower digit may omit its own: พันห้า, ล้านครึ่ง."""
    if not rest:
        return ""
    full = _read_below_million(rest, is_leading=False)
    digit, lower_digits = divmod(rest * 10, scale)
    if (rest, scale) == (20, 100):
        return alt(full, Value("20", _get("twenty_clipped")))  # ร้อยยี่
    if lower_digits or scale < 1000 or digit < 2:
        return full
    return alt(full, _DIGIT[digit], _get("half") if digit == 5 else None)


def _read_whole(number: int) -> Readings:
    if number < _MILLION:
        return _read_below_million(number, is_leading=True)
    count, rest = divmod(number, _MILLION)
    head = alt(_read_whole(count), "" if count == 1 and not 0 < rest < 10 else None)
    if count > 1000 and 0 < rest % 100 < 10:
        # A last digit is units only in a formal reading, which omits no scale word anywhere.
        head = Value(str(count), default(head))
    return seq(head, _get("million"), _read_remainder(rest, _MILLION))


@lru_cache(maxsize=4096)
def read_cardinal(number: int) -> Readings:
    """Return the readings of a non-negative `number`.

    >>> default(read_cardinal(121))
    'หนึ่ง ร้อย ยี่สิบ เอ็ด'
    """
    exponent, options = len(str(number)) - 1, [_read_whole(number)]
    if number == 10**exponent and exponent != 1 and number <= _MILLION:
        options.append(seq(SCALE_WORDS[exponent], _get("article")))
    if number * 2 in (10**5, _MILLION):
        options.append(seq(_get("half"), SCALE_WORDS[exponent + 1]))
    return Value(str(number), alt(*options))


def read_label(digits: str, usage: Usage) -> Readings | None:
    """Return readings such as สองห้า for 25, and ยี่สิบยี่สิบสี่ for 2024."""
    names = [_DIGIT_NAMES[int(digit)] for digit in digits]
    if len(digits) == 2:
        is_estimate = int(digits[1]) == int(digits[0]) + 1  # สองสาม is "two or three".
        return None if is_estimate or digits[0] == "1" or digits[1] == "0" else seq(*names)
    if len(digits) == 4 and (usage != "quantity" or 1900 <= int(digits) < 2700):
        first_two, last_two = divmod(int(digits), 100)
        head = alt(_read_tens(first_two), seq(*names[:2]))
        return seq(head, alt(seq(*names[2:]), _read_tens(last_two) if last_two > 9 else None))
    return None


def _read_six_hour_clock(hour: int) -> Readings:
    """Read `hour` as people say it: ตีห้า, สองโมงเช้า, บ่ายสาม, สองทุ่ม."""
    daytime, morning, night = _get("daytime"), _get("morning"), _get("night")
    if hour % 24 == 0:
        return alt(_get("midnight"), seq(_DIGIT[6], night))
    if hour < 6:
        return seq(_get("small_hours"), _DIGIT[hour])
    if hour < 12:
        count = alt(_DIGIT[1], "") if hour == 7 else _DIGIT[hour - 6]
        traditional = seq(count, daytime, morning) if hour > 6 else None
        return alt(seq(read_cardinal(hour), daytime, maybe(morning)), traditional)
    if hour == 12:
        return alt(_get("noon"), seq(read_cardinal(12), daytime))
    if hour < 19:
        count, evening = _DIGIT[hour - 12], maybe(_get("evening"))
        after_noon = alt(seq(count, maybe(daytime)), daytime if hour == 13 else None)
        return alt(
            seq(_get("afternoon"), after_noon, evening) if hour < 17 else None,
            seq(count, daytime, evening) if hour > 14 else None,
        )
    if hour == 19:
        return alt(seq(_DIGIT[1], night), seq(night, maybe(alt(_DIGIT[1], _get("article")))))
    return seq(_DIGIT[hour - 18], night)


def read_clock(hour: int, minute: int, second: int) -> Readings:
    """Return readings such as สิบนาฬิกาสามสิบนาที and สิบโมงครึ่ง."""
    hours = alt(seq(read_cardinal(hour), _get("hour")), _read_six_hour_clock(hour))
    minutes = seq(read_cardinal(minute), _get("minute"))
    if second:
        seconds = seq(read_cardinal(second), _get("second"))
        return seq(hours, minutes if minute else maybe(minutes), seconds)
    if not minute:
        return seq(hours, maybe(alt(_get("on_the_hour"), minutes)))
    padding = maybe(_DIGIT[0]) if minute < 10 else ""
    minutes = seq(padding, read_cardinal(minute), alt(_get("minute"), ""))
    return seq(hours, alt(minutes, _get("half") if minute == 30 else None))
