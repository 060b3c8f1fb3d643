"""The readings of Vietnamese numbers and times."""

from functools import cache, lru_cache

from normlang.languages.forms.grammar import Usage, Verbalizer
from normlang.languages.forms.lexicon import DIGITS, Lexicon
from normlang.text.phrases import load_rules
from normlang.text.readings import Readings, Value, alt, maybe, seq

DATA = load_rules("vi")
LEXICON = Lexicon(DATA)
_get = LEXICON.get_readings
_DIGIT = [_get(digit) for digit in DIGITS]
_SCALES = {10**9: "billion", 10**6: "million", 10**3: "thousand"}
_FINAL_DIGITS = {1: _get("final_one"), 4: _get("final_four"), 5: _get("final_five")}
_CLIPPED_TENS = {2: _get("twenty_clipped"), 3: _get("thirty_clipped")}


def _read_units(digit: int) -> Readings:
    """Read the digit after tens: hai mươi mốt, tư, lăm. `hai mươi năm` is twenty years."""
    return alt(_FINAL_DIGITS.get(digit), None if digit == 5 else _DIGIT[digit])


@cache
def _read_tens(number: int, is_leading: bool = False, is_alone: bool = False) -> Readings:
    """Read 10 to 99. Without a larger scale before it, a short form may be an estimate."""
    tens, digit = divmod(number, 10)
    # No speaker says một mươi, but recognizers that spell out digits write it.
    full_tens = seq(_DIGIT[tens], _get("tens"))
    if tens == 1:
        full_tens = alt(_get("ten"), full_tens)
    if not digit:
        round_tens = seq(Value(str(tens), _DIGIT[tens]), _get("round_tens"))
        return Value(str(number), alt(full_tens, round_tens))
    units = _read_units(digit)
    if tens == 1:
        teen = seq(_get("ten"), units if digit == 5 else _DIGIT[digit])
        return Value(str(number), alt(teen, seq(_DIGIT[1], _get("tens"), units)))
    short_units: Readings | None = units
    if (is_leading and digit == tens + 1) or (is_alone and digit == 1):
        short_units = _FINAL_DIGITS.get(digit)  # hai ba is "two or three", and hai một a score.
    full = seq(alt(full_tens, _CLIPPED_TENS.get(tens)), units)
    return Value(str(number), alt(full, seq(_DIGIT[tens], short_units) if short_units else None))


def _read_after_gap(digit: int) -> Readings:
    """Read a digit after empty tens: linh năm, lẻ tư."""
    final = _FINAL_DIGITS[digit] if digit in (4, 5) else None
    return seq(_get("gap"), Value(str(digit), alt(_DIGIT[digit], final)))


def _read_elided(digit: int, follows_hundreds: bool = False) -> Readings:
    """Read the next lower digit without its scale word: trăm mốt, triệu tư, tỷ rưỡi."""
    special = {
        1: _FINAL_DIGITS[1],
        4: alt(_FINAL_DIGITS[4], _DIGIT[4]),
        # một trăm năm is a hundred years.
        5: alt(_get("half"), None if follows_hundreds else _DIGIT[5]),
    }
    return Value(str(digit), special.get(digit, _DIGIT[digit]))


@lru_cache(maxsize=4096)
def _read_group(number: int, is_leading: bool, is_last: bool) -> Readings:
    """Read a number below 1,000. Unless it `is_leading`, its empty hundreds may be read."""
    hundreds, rest = divmod(number, 100)
    if not hundreds and is_leading:
        return _read_tens(number, True) if number > 9 else Value(str(number), _DIGIT[number])
    tail: Readings = ""
    if rest:
        tail = _read_after_gap(rest) if rest < 10 else _read_tens(rest)
    if not hundreds:
        options = [seq(_DIGIT[0], _get("hundred"), tail), tail]
        if rest > 9:
            options.append(seq(_get("gap"), tail))
        elif not is_last:
            options.append(Value(str(number), _DIGIT[number]))
        return alt(*options)
    if rest and not rest % 10:
        tail = alt(tail, _read_elided(rest // 10, follows_hundreds=True))
    count: Readings = Value(str(hundreds), _DIGIT[hundreds])
    if hundreds == 1 and is_leading and (rest >= 10 or not is_last):
        count = alt(count, "")  # trăm hai
    return Value(str(number), seq(count, _get("hundred"), tail))


def _read_whole(number: int, is_leading: bool = True, is_last: bool = True) -> Readings:
    scale = next((scale for scale in _SCALES if number >= scale), None)
    if scale is None:
        return _read_group(number, is_leading, is_last)
    count, rest = divmod(number, scale)
    head = _read_whole(count, is_leading, is_last=False)
    if count == 10 and is_leading:
        head = alt(head, Value("10", _get("round_tens")))  # chục triệu
    if not rest:
        return seq(head, _get(_SCALES[scale]))
    tails = [_read_whole(rest, False, is_last)]
    if scale == 1000 and rest >= 100:
        tails.append(seq(_get("gap"), tails[0]))  # hai nghìn lẻ năm trăm
    if rest * 10 >= scale:
        head = alt(head, "") if count == 1 and is_leading else head  # triệu rưỡi
        thousandths, remainder = divmod(rest * 1000, scale)
        tenths, hundredths = divmod(thousandths // 10, 10)
        if not rest % (scale // 10):
            tails.append(_read_elided(tenths))
        if scale > 1000 and not remainder:
            tails.append(_read_group(thousandths, False, True))  # hai triệu năm trăm
            if thousandths % 100 >= 20:  # hai triệu ba năm mươi
                tens = seq(
                    _DIGIT[hundredths],
                    _get("tens"),
                    _read_units(thousandths % 10) if thousandths % 10 else "",
                )
                tails.append(Value(f".{thousandths}", seq(_DIGIT[tenths], tens)))
            if tenths > 1 and hundredths in _FINAL_DIGITS and not thousandths % 10:
                short_tens = seq(_DIGIT[tenths], _FINAL_DIGITS[hundredths])  # hai triệu ba lăm
                tails.append(Value(f".{thousandths // 10}", short_tens))
    return seq(head, _get(_SCALES[scale]), alt(*tails))


@lru_cache(maxsize=4096)
def read_cardinal(number: int) -> Readings:
    """Return the readings of a non-negative `number`.

    >>> from normlang.text.readings import default
    >>> default(read_cardinal(2024))
    'hai nghìn không trăm hai mươi tư'
    """
    if 9 < number < 100:
        return _read_tens(number, is_leading=True, is_alone=True)
    options = [_read_whole(number)]
    if 10**4 <= number < 10**7 and not number % 1000:
        count, digit = divmod(number // 1000, 10)
        tail = alt(seq(_DIGIT[digit], _get("thousand")), _read_elided(digit)) if digit else ""
        options.append(seq(_read_whole(count), _get("myriad"), tail))
    if number > 1000 and number * 2 in _SCALES:
        options.append(seq(_get("a_half"), _get(_SCALES[number * 2])))
    return Value(str(number), alt(*options))


def read_label(digits: str, usage: Usage) -> Readings | None:
    """Return readings such as một chín chín lăm, hai không mười tám and ba lẻ năm."""
    is_label = usage != "quantity"
    if len(digits) == 2:
        return _read_tens(int(digits)) if is_label else None
    if len(digits) > 4:
        return seq(*(_DIGIT[int(digit)] for digit in digits[:-1]), _read_units(int(digits[-1])))
    number, last_two = int(digits), int(digits[-2:])
    head: Readings = seq(*(_DIGIT[int(digit)] for digit in digits[:-2]))
    if len(digits) == 4 and (is_label or 1900 <= number < 2100):
        head = alt(head, _read_tens(number // 100))
    if last_two >= 10:
        spelled = seq(_DIGIT[last_two // 10], _read_units(last_two % 10))
        as_tens = _read_tens(last_two) if len(digits) == 4 or is_label else None
        return seq(head, alt(spelled, as_tens))
    after_gap = _read_after_gap(last_two) if last_two else None
    options = [seq(head, alt(after_gap, seq(_DIGIT[0], _DIGIT[last_two])))]
    if after_gap and number // 100 == 20:
        options.append(seq(_DIGIT[2], after_gap))
        if usage == "year" and last_two not in (1, 5):  # Elsewhere, hai nghìn tám is 2,800.
            options.append(seq(_DIGIT[2], _get("thousand"), _DIGIT[last_two]))
    return alt(*options)


def read_clock(hour: int, minute: int, second: int) -> Readings:
    """Return readings such as tám giờ ba mươi, tám rưỡi and chín giờ kém mười lăm."""
    hours, hour_word, minute_word = read_cardinal(hour), _get("hours"), _get("minute")
    minutes = _read_tens(minute) if minute > 9 else read_cardinal(minute)
    if second:
        seconds = seq(read_cardinal(second), alt(_get("second"), ""))
        return seq(hours, hour_word, minutes, minute_word, seconds)
    if not minute:
        return seq(hours, hour_word, maybe(seq(_DIGIT[0], maybe(_DIGIT[0]), minute_word)))
    if minute < 10:
        padded = seq(maybe(alt(_DIGIT[0], _get("gap"))), minutes)
        return seq(hours, hour_word, padded, alt(minute_word, ""))
    options = [seq(hours, hour_word, minutes, maybe(minute_word))]
    if minute == 30:
        options.append(seq(hours, maybe(hour_word), _get("half")))
    if minute > 30:
        remaining = seq(_get("before_hour"), read_cardinal(60 - minute), maybe(minute_word))
        next_hour = alt(read_cardinal(hour + 1), read_cardinal(1) if hour == 12 else None)
        options.append(seq(next_hour, maybe(hour_word), remaining))
    return alt(*options)


VERBALIZER = Verbalizer(LEXICON, read_cardinal, read_clock, read_label)
