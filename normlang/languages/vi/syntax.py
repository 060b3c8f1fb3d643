"""Where a Vietnamese number starts and ends.

năm is also "year", một "a" and không "not", so each needs a neighbour that makes it a digit.
"""

from normlang.languages.forms.grammar import TOKEN_END
from normlang.languages.forms.lexicon import DIGITS
from normlang.languages.forms.spoken.patterns import NumberSyntax
from normlang.languages.vi.numbers import DATA, LEXICON
from normlang.text.phrases import any_of, entries

_LARGE_SCALES = ("thousand", "myriad", "million", "billion")
_FINAL_DIGITS = ("final_one", "final_four", "final_five")
_CLIPPED_TENS = ("twenty_clipped", "thirty_clipped")


def _match_any(*names: str) -> str:
    """Return a pattern for one word of the lexicon's lists `names`."""
    return any_of(LEXICON.get_words(*names)) + TOKEN_END


def _match_after(words: tuple[str, ...]) -> str:
    """Return a pattern that succeeds after any of `words`."""
    return "(?:" + "|".join(f"(?<={word} )" for word in words) + ")"


def _get_figure_list(name: str) -> tuple[str, ...]:
    return entries(DATA["figures"][name])


_ZERO, _ONE, _FIVE, _POINT = map(_match_any, ("0", "1", "5", "point"))
_UNAMBIGUOUS = _match_any(*"2346789", "ten")
_SPELLED = _match_any(*DIGITS)
_DIGIT = _match_any(*DIGITS, "ten", "final_four", "final_five")
_HUNDRED_OR_MORE = _match_any("hundred", *_LARGE_SCALES)
_SCALE = _match_any("tens", "round_tens", "hundred", *_LARGE_SCALES)
_ENDING = _match_any(*_FINAL_DIGITS, "half")
_AFTER_HUNDRED_OR_MORE = _match_after(LEXICON.get_words("hundred", *_LARGE_SCALES))
_CERTAIN_UNIT = any_of(_get_figure_list("certain_units")) + TOKEN_END
# Ordinary phrases that start with năm or tư, such as năm nay and tư vấn.
_NOT_DIGIT = (
    any_of(
        phrase
        for phrase in _get_figure_list("exceptions")
        if phrase.split()[0] in LEXICON.get_words("5", "final_four")
    )
    + TOKEN_END
)

_FIRST_WORD = "|".join(
    (
        _UNAMBIGUOUS,
        _ONE,
        rf"{_FIVE}(?! (?:{_ONE}|{_UNAMBIGUOUS}))",
        rf"{_ZERO}(?= {_match_any('point', 'hour')} (?:{_DIGIT}|{_match_any('half')}))",
        rf"{_match_any(*_CLIPPED_TENS)} (?:{_DIGIT}|{_ENDING})",
        rf"{_match_any('a_half')}(?= \S)",
        # trăm hai, triệu rưỡi, chục triệu
        rf"(?<!{LEXICON.get_words('over')[0]} ){_HUNDRED_OR_MORE}"
        rf"(?= (?:{_UNAMBIGUOUS}|{_ENDING}|{_SPELLED} {_SCALE}|{_FIVE} {_ENDING}"
        rf"|{_match_any('gap', *_CLIPPED_TENS)} (?:{_DIGIT}|{_ENDING})))",
        rf"{_SCALE}(?= {_HUNDRED_OR_MORE})",
        _match_after(_get_figure_list("ordinal")) + _match_any("final_four"),
        _match_after(_get_figure_list("ranks")) + _match_any("first", "runner_up"),
    )
)
_DIGIT_BY_DIGIT = (
    rf"(?!{_FIVE}){_SPELLED}(?:(?: {_SPELLED}){{2,}}(?! {_SCALE})| {_ZERO}(?= {_DIGIT}))"
)
_NEXT_WORD = "|".join(
    (
        # một trăm hai một, một trăm năm lăm
        rf"{_AFTER_HUNDRED_OR_MORE}(?:{_UNAMBIGUOUS} {_ONE}(?! {_SCALE})|{_FIVE} {_ENDING})",
        _UNAMBIGUOUS,
        _SCALE,
        rf"(?!{_NOT_DIGIT}){_ENDING}",
        rf"{_match_any(*_CLIPPED_TENS)} (?:{_DIGIT}|{_ENDING})",
        rf"{_match_any('gap', 'point')} {_DIGIT}(?: {_SPELLED})*",
        rf"{_match_any('gap')}(?= {_match_any(*_CLIPPED_TENS)})",
        rf"{_POINT} {_match_any('final_one')}",
        rf"{_SPELLED}(?= (?:{_SCALE}|{_POINT}))",
        _match_after(LEXICON.get_words("ten", "tens")) + _ONE,
        _match_after(LEXICON.get_words("ten", "tens")) + rf"{_FIVE}(?= {_CERTAIN_UNIT})",
        # A gap word without its digit adds nothing: hai trăm linh triệu.
        rf"{_match_any('gap')}(?= (?:{_HUNDRED_OR_MORE}|{_CERTAIN_UNIT}))",
        # The second of two years: hai không mười bảy hai không mười tám.
        _match_after(LEXICON.get_words("2")) + rf"{_ZERO} {_match_any(*'0123', 'ten')}",
        # hai triệu năm is a price more often than a number of years.
        _match_after(LEXICON.get_words("million", "billion"))
        + rf"(?!{_NOT_DIGIT}){_FIVE}(?! {_DIGIT})",
    )
)

SYNTAX = NumberSyntax(
    run_pattern=(
        rf"(?:{_match_any('minus')} )?(?:{_DIGIT_BY_DIGIT}|{_FIRST_WORD})(?: (?:{_NEXT_WORD}))*"
    ),
    ambiguous_runs=LEXICON.get_words(*"015", "a_half"),
    trigger_words=LEXICON.get_words(
        *"123456789",
        *("ten", "half", "a_half", "first", "runner_up"),
        *_FINAL_DIGITS,
        *_CLIPPED_TENS,
        *_LARGE_SCALES,
    ),
)
