"""Extends a number over its sign and its suffixes: `-5`, `.5`, `60km/h`, `500+`, `5(2)`."""

from normlang.languages.forms.grammar import Grammar
from normlang.languages.forms.written.amounts import match_unit, read_unit
from normlang.languages.forms.written.form import WrittenForm
from normlang.languages.forms.written.numbers import read_integer
from normlang.text.lazy_pattern import LazyPattern
from normlang.text.readings import Readings, alt, maybe, seq

_SUBSECTION = LazyPattern(r"\s?\((\d{1,2}|[^\W\d])\)")
_TRAILING_PLUS = LazyPattern(r"\+(?![+A-Za-z(]|\s?\d)")
_PER = LazyPattern(r"\s?/(?!\s?\d)")
_MINUS_SIGN = "\N{MINUS SIGN}"
_DASHES = ("-", "\N{EN DASH}", _MINUS_SIGN)


def add_sign(
    grammar: Grammar, text: str, start: int, min_start: int, form: WrittenForm
) -> tuple[int, WrittenForm]:
    """Extend the `form` at `start` over a minus sign or a decimal point before it."""
    sign = text[start - 1] if start > min_start else ""
    if sign != "." and sign not in _DASHES:
        return start, form
    preceding = text[max(0, start - 2) : start - 1]
    opens_token = preceding.strip() in ("", *"([=:<>^")
    minus = alt(*grammar.get_words("minus", "subtraction"))
    if sign == "." and opens_token and form.number:  # .5
        prefix = seq(alt(grammar.read_cardinal(0), ""), grammar.get_readings("point"))
    elif sign not in _DASHES or preceding.isdigit() or preceding in _DASHES:
        return start, form
    elif sign == _MINUS_SIGN or opens_token:
        prefix = minus
    elif (form.unit and preceding != ".") or grammar.find_cue_before("signed", text, start - 1):
        # Without spaces, only a unit or a cue distinguishes อุณหภูมิ-5 from โควิด-19.
        prefix = minus
    else:
        prefix = alt("", minus, grammar.get_readings("to"))
    return start - 1, form._replace(readings=seq(prefix, form.readings), number="")


def add_rate(grammar: Grammar, text: str, form: WrittenForm) -> WrittenForm:
    """Extend an amount over the slash and the unit of a rate: 60km/h, 50.000đ/ngày, 5k/l."""
    if not (slash := _PER.match(text, form.end)):
        return form
    end, written_unit = match_unit(grammar, text, slash.end())
    if not form.unit and not written_unit:
        return form
    unit = read_unit(grammar, written_unit) if written_unit else ""
    readings = seq(form.readings, alt(grammar.get_readings("per"), ""), unit)
    return WrittenForm(end, readings, form.kind)


def add_suffixes(grammar: Grammar, text: str, amount: WrittenForm) -> WrittenForm:
    """Extend `amount` over a rate, the + of 500+, or the subsections of 5(2)(a)."""
    form = add_rate(grammar, text, amount)
    if form.number and (plus := _TRAILING_PLUS.match(text, form.end)):
        number, more = form.readings, grammar.get_readings("more_than")
        endings = alt(*grammar.symbols["+"], *grammar.get_words("or_more"))
        return WrittenForm(plus.end(), alt(seq(number, endings), seq(more, number)), "code")
    while not form.unit and (match := _SUBSECTION.match(text, form.end)):
        if match[1].isdigit():
            name: Readings = read_integer(grammar, match[1])
        elif match[0][0] == "(" or not grammar.is_spaced:
            name = grammar.spell_letters(match[1])
        else:
            break
        word = grammar.get_readings("subsection")
        # Without the word, 40(8) would be forty-eight.
        is_required = text[form.end - 1] == "0" and match[1].isdigit()
        readings = seq(form.readings, word if is_required else maybe(word), name)
        form = WrittenForm(match.end(), readings, "code")
    return form
