"""Indonesian: whole numbers below a million, percent, spellings and fillers."""

import re
import unicodedata
from collections.abc import Iterator

from normlang.plugin_api import (
    Edit,
    Language,
    Readings,
    Rule,
    Tokenizer,
    Value,
    alt,
    any_of,
    entries,
    groups,
    load_rules,
    seq,
    spoken,
)

DATA = load_rules("id", "normlang_id")
NUMBERS = {int(n): alt(*entries(words)) for n, words in DATA["numbers"].items()}
SCALES = {int(n): word for n, word in DATA["scales"].items()}
# 7, 2024, 25.000 and 25%. What it cannot read, such as 1,5 or 007, stays as it is written.
NUMBER = re.compile(r"(?<![\w.,])([1-9]\d{0,2}\.\d{3}|[1-9]\d{0,5}|0)(?![.,]?\w)(%?)")
WORD = re.compile(rf"{any_of(entries(DATA['compounds']))}(?!\S)|\S+")


def read_cardinal(number: int) -> Readings:
    if number in NUMBERS:
        return NUMBERS[number]
    if number < 20:
        return seq(NUMBERS[number - 10], DATA["words"]["teen"])
    scale = max(scale for scale in SCALES if scale <= number)
    count, rest = divmod(number, scale)
    head = NUMBERS[scale] if count == 1 else seq(read_cardinal(count), SCALES[scale])
    return seq(head, read_cardinal(rest) if rest else "")


def read_numbers(text: str) -> Iterator[Edit]:
    """Read 25 as dua puluh lima, or digit by digit as dua lima."""
    for match in NUMBER.finditer(text):
        digits = match[1].replace(".", "")
        one_by_one = seq(*(NUMBERS[int(digit)] for digit in digits))
        number = Value(digits, alt(read_cardinal(int(digits)), one_by_one))
        if match[2]:
            yield spoken(text, *match.span(), seq(number, DATA["words"]["percent"]), "percent")
        else:
            yield spoken(text, *match.span(), number, "number")


def strip_accents(word: str) -> str:
    """Indonesian has no tones, so this drops the accents that dictionaries write: énak."""
    return "".join(c for c in unicodedata.normalize("NFD", word) if not unicodedata.combining(c))


LANGUAGE = Language(
    code="id",
    name="Indonesian",
    data=DATA,
    early=[Rule("written_forms", read_numbers, when=NUMBER.search, is_local=True)],
    fillers=entries(DATA["fillers"]),
    variants=groups(DATA["variants"]),
    strip_tones=strip_accents,
    compounder=Tokenizer("compounds", "normlang-id", WORD.findall),
    unmeasured=("spoken_figures", "dates_and_units", "negations"),
)
