"""Forms that an operator links: ranges, scores, ratios and sizes. `10-15%`, `3:2`, `3x4`."""

import re
from collections.abc import Callable, Iterator

from normlang.languages.forms.grammar import Grammar
from normlang.languages.forms.written.amounts import match_amount, read_prefixed_percent
from normlang.languages.forms.written.durations import read_duration
from normlang.languages.forms.written.form import WrittenForm
from normlang.languages.forms.written.numbers import parse_digits
from normlang.text.lazy_pattern import LazyPattern
from normlang.text.readings import Readings, Value, alt, default, maybe, seq

_LINK = LazyPattern(r"(?:\s?(?P<dash>[-–—~])|(?P<colon>:)|\s?[x×*])\s?(?=\D{0,3}?(?P<digit>\d))")
_SCORE = LazyPattern(r"(\d{1,3})\s?[-–—:]\s?(\d{1,3})(?![.,/]?\d)")
_MINUTES_AND_SECONDS = LazyPattern(r"(\d{1,3}):([0-5]\d)")
_ROUND_RANGE = LazyPattern(r"([1-9][\d.,]{0,14}0)\s?[-–—~]\s?([1-9][\d.,]{0,14}0)(?![.,]?\d)")
_DASH_AND_DIGIT = LazyPattern(r"[-–]\d")

type FormMatcher = Callable[[str, int, int], tuple[int, WrittenForm]]
"""From a text, the index of a digit and the earliest start to the start of a form, and the form."""


def match_chain(
    grammar: Grammar, text: str, digits_start: int, first: WrittenForm, match_form: FormMatcher
) -> WrittenForm:
    """Extend the form `first`, whose digits start at `digits_start`, over all linked forms."""
    parts, previous, previous_start = [first.readings], first, digits_start
    while link := _LINK.match(text, previous.end):
        start, following = match_form(text, link.start("digit"), link.end())
        score = _SCORE.match(text, previous_start)
        if start != link.end() or (link["colon"] and not score):
            break
        if link["dash"] and previous.currency and not following.unit and text[start].isdigit():
            following = match_amount(grammar, text, start, previous.currency)
        operator = _read_operator(grammar, text, link, score, following)
        if link["dash"]:
            is_formation = previous is not first or _DASH_AND_DIGIT.match(text, following.end)
            if is_formation and not following.unit:  # 4-3-3
                operator = alt("", operator)
            options = [parts[-1], *_read_range_start(previous, following)]
            if previous is first and first.number and not first.scale:
                options += _read_without_shared_scale(grammar, text, digits_start)
            parts[-1] = alt(*options)
        level = grammar.get_readings("level")
        if level and score and score[1] == score[2]:  # một đều
            parts.append(alt(seq(operator, following.readings), level))
        else:
            parts += (operator, following.readings)
        if previous is first and first.number and following.unit:
            numbers = seq(first.number, operator, following.number)
            if prefixed := read_prefixed_percent(grammar, numbers, following.unit):
                parts, following = [alt(seq(*parts), prefixed)], following._replace(number="")
        previous, previous_start = following, link.start("digit")
    if previous is first:
        return first
    written = text[digits_start : previous.end]
    options = [seq(*parts), *grammar.special_readings.get(written, ())]
    if duration := _MINUTES_AND_SECONDS.fullmatch(written):
        counts = (int(duration[1]), int(duration[2]))
        options.append(read_duration(grammar, counts, ("minute", "second")))
    kind = first.kind if previous.kind == "number" else previous.kind
    return WrittenForm(previous.end, alt(*options), kind)


def _read_operator(
    grammar: Grammar,
    text: str,
    link: re.Match[str],
    score: re.Match[str] | None,
    following: WrittenForm,
) -> Readings:
    """Return the readings of the operator of `link`. `score` matches both operands, if it can."""
    if not link["dash"] and not link["colon"]:
        return alt(grammar.get_readings("times"), grammar.spell_letters("x"))
    if score and re.fullmatch("[1-9]0+", score[1]) and re.fullmatch("[1-9]", score[2]):
        # With a silent operator, 10-2 would be twelve.
        return alt(*grammar.get_words("ratio", "against", "to", "dash"))
    against = grammar.get_readings("against")
    as_score = alt(against, "") if grammar.style["says_against"] else maybe(against)
    as_range = alt(
        *(grammar.get_words("ratio") if link["colon"] else grammar.get_words("to", "dash"))
    )
    descends = score and int(score[1]) >= int(score[2]) and not following.unit
    has_cue = score and grammar.find_cue_before("score", text, score.start())
    return alt(as_score, as_range) if descends or has_cue else alt(as_range, as_score)


def _read_range_start(low: WrittenForm, high: WrittenForm) -> Iterator[Readings]:
    """Yield the readings of `low` with or without the scale and the unit of `high`."""
    if not low.number or low.unit not in (None, high.unit):
        return
    if high.scale and not low.scale:
        yield seq(low.number, high.scale, maybe(high.unit.names[0] if high.unit else ""))
    if high.unit:
        yield seq(low.number, maybe(alt(*high.unit.names)))


def _read_without_shared_scale(grammar: Grammar, text: str, start: int) -> Iterator[Readings]:
    """Yield the first number of a range without the scale words of both: bốn (đến) năm trăm."""
    if not (match := _ROUND_RANGE.match(text, start)):
        return
    low, high = (parse_digits(grammar, written)[0] for written in match.groups())
    if low.fraction or high.fraction or len(low.whole) != len(high.whole) or low >= high:
        return
    for zero_count in range(1, len(low.whole)):
        scale = 10**zero_count
        is_shared = not int(low.whole) % scale and not int(high.whole) % scale
        if is_shared and (zero_count + 1 == len(low.whole) or not zero_count % 3):
            yield Value(low.whole, default(grammar.read_cardinal(int(low.whole) // scale)))
