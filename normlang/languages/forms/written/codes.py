"""Digits that identify something: phone numbers, plates, versions, citations, `*101#`, `Q3`."""

import re
from collections.abc import Iterator
from itertools import accumulate, pairwise

from normlang.languages.forms.grammar import Grammar
from normlang.languages.forms.lookup import LATIN
from normlang.languages.forms.written.amounts import read_unit
from normlang.languages.forms.written.calendar import read_year_slash
from normlang.languages.forms.written.form import WrittenForm
from normlang.languages.forms.written.numbers import read_in_english, read_label, read_special
from normlang.text.lazy_pattern import LazyPattern
from normlang.text.readings import Readings, Value, alt, maybe, seq

_PHONE = LazyPattern(
    r"""(?!\d\d\.\d\d[-–\s])  # not the first of two times
        (?: \(?\+(?P<country>\d{1,3})\)?[-.\s]? \(?\d{1,4}\)? | \(?0[1-9]\d{0,3}\)? )
        (?:[-.\s]?\d{2,4}){2,4}(?!\d)
    | \d{3}([-.])\d{3}\2\d{4}(?!\d)
    | \d{1,6}(?:-\d{1,6}){2,5}(?![-.,]?\d)  # an account
    | 1[89]00[-.\s](?:\d{4}|\d{3}\s?\d{3})(?![.,]?\d)  # a hotline""",
    re.VERBOSE,
)
# The sizes of the groups in which speakers read a number of ten digits.
_PHONE_GROUPINGS = ((4, 3, 3), (3, 3, 4), (4, 2, 2, 2))
_PLATE = LazyPattern(r"\d\d-?[a-zM]{1,2}\d?[-\s]\d{3}\.?\d\d?(?![.,]?\d)")
_KEYPAD = LazyPattern(
    r"(?<![*#])(?:[*#]{1,2}\d{1,16}){1,8}(?:#|\*(?=\s?[^\W\d])|(?<=\d)(?![*\w]))|\d{1,16}(?:\*\d{1,16})*#"
)
_STAR_AND_DIGITS = LazyPattern(r"\*\d{3}[\d*]*(?<!\*)")
_CITATION = LazyPattern(
    rf"\d{{1,5}}(?:/(?P<year>(?:19|20)\d\d)/|[-/](?=[{LATIN}]{{1,8}}[-/][{LATIN}]{{2}}))"
    rf"(?P<issuer>[{LATIN}]{{1,10}}\d{{0,2}}(?:[-/][{LATIN}]{{1,10}}\d{{0,2}}){{0,4}})(?![{LATIN}\d])"
)
_HOUSE_PART = r"\d{1,5}(?:[a-jl-z]\d?)?"
_SLASHED = LazyPattern(rf"{_HOUSE_PART}(?:/{_HOUSE_PART}){{1,5}}(?![{LATIN}\d])")
_DOTTED = LazyPattern(r"\d++(?:\.\d++){2,}")
_RATING = LazyPattern(r"(?<![*\w])([1-7])\*(?![*\w]|\s\d)")
_CODE_PART = LazyPattern(
    rf"(?P<digits>\d+(?:\.\d+)*)|[{LATIN}]+(?:(?<!\d\w)\.(?=\d))?(?=(?P<next_digits>\d*))"
)
_GROUP = LazyPattern(rf"\d+|[{LATIN}]+|.")


def read_groups(grammar: Grammar, written: str, separator: Readings) -> Readings:
    """Return the readings of groups of digits and letters, with `separator` for all else."""
    parts = []
    for group in _GROUP.findall(written.lower()):
        if group.isdigit():
            parts.append(read_label(grammar, group))
        else:
            parts.append(grammar.spell_letters(group) if group.isalpha() else separator)
    return seq(*parts)


def match_plate(grammar: Grammar, text: str, start: int) -> WrittenForm | None:
    """Match a number plate at `start`: 51F-123.45."""
    if not (match := _PLATE.match(text, start)):
        return None
    separator = maybe(alt(*grammar.get_words("dash", "dot")))
    return WrittenForm(match.end(), read_groups(grammar, match[0], separator), "code")


def match_phone(grammar: Grammar, text: str, start: int) -> WrittenForm | None:
    """Match a phone or account number at `start`."""
    if not (match := _PHONE.match(text, start)):
        return None
    groups = re.findall(r"\d+", match[0])
    digits = "".join(groups)
    if not (9 if match[0][0] == "0" else 8) <= len(digits) <= 16:
        return None
    groupings = dict.fromkeys([tuple(groups), (digits,), *_regroup_phone(digits)])
    options = [seq(*(_read_phone_group(grammar, one) for one in each)) for each in groupings]
    plus = alt(grammar.get_readings("plus"), "") if match["country"] else ""
    return WrittenForm(match.end(), seq(plus, alt(*options)), "code")


def _regroup_phone(digits: str) -> Iterator[tuple[str, ...]]:
    for sizes in _PHONE_GROUPINGS:
        if sum(sizes) == len(digits):
            yield tuple(digits[start:end] for start, end in pairwise([0, *accumulate(sizes)]))


def _read_phone_group(grammar: Grammar, digits: str) -> Readings:
    as_number = read_label(grammar, digits) if len(digits) < 5 and digits[0] != "0" else None
    return alt(grammar.spell_digits(digits), as_number)


def match_keypad_code(grammar: Grammar, text: str, start: int) -> WrittenForm | None:
    """Match digits with stars and hashes at `start`: *101#.

    A short code without a closing hash needs a cue, since #1 is a rank and *5 may be emphasis.
    """
    if not (match := _KEYPAD.match(text, start)):
        return None
    is_certain = match[0].endswith("#") or _STAR_AND_DIGITS.fullmatch(match[0])
    if not is_certain and not grammar.find_cue_before("keypad", text, start):
        return None
    parts = []
    for group in _GROUP.findall(match[0]):
        if group.isdigit():
            parts.append(_read_phone_group(grammar, group))
        else:
            parts.append(read_key(grammar, group))
    return WrittenForm(match.end(), seq(*parts), "code")


def read_key(grammar: Grammar, key: str) -> Readings:
    """Return the readings of the `key` * or # of a keypad."""
    name = grammar.get_readings("star" if key == "*" else "hash")
    return seq(maybe(grammar.get_readings("key_prefix")), name)


def match_citation(grammar: Grammar, text: str, start: int) -> WrittenForm | None:
    """Match the number of a legal document at `start`: 12/2021/QĐ-UBND, 57-NQ/TW."""
    match = _CITATION.match(text, start)
    if not match or not (match["year"] or _is_abbreviated(grammar, match["issuer"])):
        return None
    separator = maybe(alt(*grammar.get_words("slash", "dash")))
    number, *_ = _GROUP.findall(match[0])
    parts = [read_label(grammar, number)]
    if match["year"]:
        parts += (read_year_slash(grammar), read_label(grammar, match["year"]))
    for group in _GROUP.findall(text[match.start("issuer") - 1 : match.end()]):
        if group.isalpha():
            parts.append(
                alt(_spell_code_letters(grammar, group), *grammar.abbreviations.get(group, ()))
            )
        else:
            parts.append(read_label(grammar, group) if group.isdigit() else separator)
    return WrittenForm(match.end(), seq(*parts), "code")


def _is_abbreviated(grammar: Grammar, issuer: str) -> bool:
    """Return True if `issuer` starts with a type of document, and not with a unit: 5/kg/ngày."""
    return _GROUP.findall(issuer)[0] in grammar.get_words("document_types")


def match_slashed_code(grammar: Grammar, text: str, start: int) -> WrittenForm | None:
    """Match three or more numbers with slashes, or two with a letter: 45/2/7, 12/3A."""
    match = _SLASHED.match(text, start)
    if not match:
        return None
    letters = re.findall("[a-z]", match[0])
    if match[0].count("/") == 1 and all(letter in grammar.units.by_symbol for letter in letters):
        return None  # A fraction, a date or a rate: 1/2l, 5g/5l.
    readings = read_groups(grammar, match[0], grammar.get_readings("slash"))
    return WrittenForm(match.end(), readings, "code")


def match_dotted_code(grammar: Grammar, text: str, start: int) -> WrittenForm | None:
    """Match three or more numbers with dots at `start`: 1.2.3."""
    if not (match := _DOTTED.match(text, start)):
        return None
    readings = read_groups(grammar, match[0], grammar.get_readings("dot"))
    return WrittenForm(match.end(), readings, "code")


def match_rating(grammar: Grammar, text: str, start: int) -> WrittenForm | None:
    """Match a number of stars at `start`: 5*."""
    if not (match := _RATING.match(text, start)):
        return None
    readings = seq(grammar.read_cardinal(int(match[1])), grammar.get_readings("stars"))
    return WrittenForm(match.end(), readings, "code")


def match_alphanumeric(grammar: Grammar, text: str, start: int) -> WrittenForm:
    """Match the letters and digits that are joined at `start`: Q3, Q.3, H5N1, 802.11n."""
    parts: list[Readings] = []
    prefix_names: tuple[str, ...] = ()
    end = start
    while match := _CODE_PART.match(text, end):
        part, end = match[0].lower(), match.end()
        if match["digits"]:
            digits = read_groups(grammar, part, grammar.get_readings("dot"))
            special = read_special(grammar, prefix_names, part)
            parts.append(alt(digits, special, read_in_english(grammar, part)))
            continue
        spelled = _spell_code_letters(grammar, part.rstrip("."))
        if parts:
            names = grammar.code_suffixes.get(part.rstrip("."))
            parts.append(alt(spelled, Value(part, alt(*names)) if names else None))
        else:
            prefixes = grammar.code_prefixes
            prefix_names = prefixes.get(part + match["next_digits"]) or prefixes.get(part, ())
            parts.append(alt(*prefix_names, spelled))
    written = text[start:end].lower()
    as_token = written if grammar.style["keeps_codes"] and written.isalnum() else None
    as_unit = read_unit(grammar, written) if written in grammar.units.by_symbol else None  # m2
    return WrittenForm(end, alt(as_token, seq(*parts), as_unit), "code")


def _spell_code_letters(grammar: Grammar, letters: str) -> Readings:
    # As one token, the VN of VN254 would be expanded as an abbreviation.
    separated = " ".join(letters) if letters in grammar.abbreviations else None
    return alt(separated, grammar.spell_letters(letters))
