"""Parses a spoken date: ba mươi tháng tư, ห้ามกรา, January fifth."""

from normlang.languages.forms.spoken.scanner import Scanner, SpokenMonth, SpokenNumber

_MAX_DAY = 31


def take_date(scanner: Scanner, day: SpokenNumber | None) -> str:
    """Consume a month and its year after `day`, and return the key of the date or ""."""
    patterns, style, start = scanner.patterns, scanner.grammar.style, scanner.index
    if day:
        scanner.take("date_link")
    if not (name := scanner.take("month")):
        scanner.rewind(start)
        return ""
    month = SpokenMonth(scanner.token_start, scanner.index, patterns.months[name])
    scanner.components.append(month)
    if not day and style["month_first"]:
        day = _take_day_after_month(scanner)
    year = scanner.take_number_after("year", "year")
    if not year and not style["says_year"]:
        year = scanner.take_number("year")
    # A month's short name may be another word, so it needs a day, a year or the word "month".
    has_cue = scanner.get_token_before(month.start).endswith(scanner.grammar.get_words("month"))
    is_unambiguous = style["says_year"] or name.endswith(patterns.get_list("named"))
    if not (day or year or has_cue or is_unambiguous):
        scanner.rewind(start)
        return ""
    return f"{day.value if day else ''}/{month.month}/{year.value if year else ''}|"


def take_named_date(scanner: Scanner) -> str:
    """Consume a weekday or a month that has no number, and return its key or ""."""
    name = scanner.take("named")
    return f"{name} |" if name else ""


def _take_day_after_month(scanner: Scanner) -> SpokenNumber | None:
    start = scanner.index
    day = scanner.take_number_after("date_link") or scanner.take_number()
    if day and day.value.isdigit() and int(day.value) <= _MAX_DAY:
        return day
    scanner.rewind(start)
    return None
