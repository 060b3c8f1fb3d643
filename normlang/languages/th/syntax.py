"""Where a Thai number starts and ends. A segmenter may have put a space between any letters."""

from normlang.languages.forms.lexicon import DIGITS
from normlang.languages.forms.spoken.patterns import NumberSyntax
from normlang.languages.th.numbers import LEXICON, SCALE_WORDS
from normlang.text.phrases import any_of

_DIGIT_NAMES = [LEXICON.get_words(digit)[0] for digit in DIGITS]


def _match_any(*names: str) -> str:
    """Return a pattern for one word of the lexicon's lists `names`."""
    return any_of(LEXICON.get_words(*names), " ?")


_DIGIT = any_of(_DIGIT_NAMES, " ?")
_WORD = "|".join(
    (
        any_of([*_DIGIT_NAMES, *SCALE_WORDS[1:], *LEXICON.get_words("twenty")], " ?"),
        rf"{_match_any('twenty_clipped')} ?(?:{_DIGIT}|{_match_any('trailing_one')})",
    )
)
_FIRST_WORD = f"{_WORD}|{_match_any('half')}"
_NEXT_WORD = "|".join(
    (
        _WORD,
        _match_any("trailing_one", "article", "twenty_clipped"),
        rf"{_match_any('point')} ?{_DIGIT}",
        # ครึ่ง is half of a large scale. After a smaller number it belongs to the unit.
        "(?:"
        + "|".join(f"(?<={word})|(?<={word} )" for word in SCALE_WORDS[3:])
        + ")"
        + _match_any("half"),
        # โท is a digit only among digits: พันโท is a rank.
        rf"{_match_any('2')}(?= ?{_match_any(*DIGITS)})",
    )
)

SYNTAX = NumberSyntax(
    run_pattern=rf"(?:{_match_any('minus')} ?)?(?:{_FIRST_WORD})(?: ?(?:{_NEXT_WORD}))*",
    ambiguous_runs=[
        *_DIGIT_NAMES[:2],
        *SCALE_WORDS[2:],
        *LEXICON.get_words("half"),
        "".join(LEXICON.get_words("hundred", "trailing_one")),  # The province Roi Et.
    ],
    trigger_words=[*_DIGIT_NAMES, *SCALE_WORDS[1:], *LEXICON.get_words("half", "twenty_clipped")],
)
