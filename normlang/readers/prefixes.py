"""The grammar of the speaker label and the timestamp at the start of a line.

This module only lists the possible parses of one line. `speakers` and `timestamps` decide from
the whole file which of them are markup and which are speech.
"""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from normlang.readers.keywords import is_non_speech_tag, join_keywords
from normlang.readers.values import normalize_label, parse_seconds

_MAX_NAME_WORDS = 8
_MAX_PREFIX_LENGTH = 120

_RANGE_WORD = join_keywords("range_words")
_TIME_WORD = join_keywords("time_words")
_CLOCK = r"\d{1,3}:\d\d?(?::\d\d?:\d{2,3}|(?::\d\d?)?(?:[.,]\d{1,6}(?![\d:]))?)(?: ?[AP]M\b)?"
_UNITS = r"(?:\d{1,3}h)?\d{1,3}m\d\d?s(?:\d{1,3}ms)?"
_MINUTES = r"\d{1,3}['p]\d\d"
_TIME_OF_DAY = rf"\d\d?(?:h\d\d(?!m)|[.:]\d\d ?(?:{join_keywords('clock_suffixes')}))"
_SECONDS = r"\d{1,6}(?:\.\d{1,6}s?|s)|\d{1,9}ms"
_DROP_FRAME = r"\d\d;\d\d;\d\d;\d\d"
_DOTTED = r"00\.\d\d\.\d\d"
_DATE = r"(?:\d{4}-\d\d-\d\d|\d\d?/\d\d?/\d{4})[ T]"
_TIME = rf"(?:{_TIME_OF_DAY}|{_CLOCK}|{_DROP_FRAME}|{_DOTTED}|{_UNITS}|{_MINUTES}|{_SECONDS})"
_RANGE_SIGN = rf"--?>|--|[-–—→~,]|\] ?(?:--?>|[-–—]) ?\[|{_RANGE_WORD}"
_RANGE = rf"{_TIME}(?:(?:\s{{0,3}}(?:{_RANGE_SIGN})\s{{0,3}}|\t| (?=\d+(?::\d\d:|\.\d))){_TIME})?"
TIMESTAMP = re.compile(
    rf"[\[(<{{【#]\s{{0,3}}(?:{_DATE})?(?P<enclosed>{_RANGE})(?:-\d#|\s{{0,3}}[\])>}}】#])"
    rf"|(?<![\w:.,])(?:^{_DATE}(?=\d+:\d\d:))?(?P<bare>{_RANGE})(?![\w%/]|[.,:]\d)"
)
_UNIT_FIELDS = re.compile(r"(?:(\d+)h)?(\d+)m(\d+)s(?:(\d+)ms)?")
_TIME_PATTERN = re.compile(_TIME)
_DIGIT = re.compile(r"\d")
_EMOJI = "[\u2600-\u27bf\U0001f300-\U0001faff]\ufe0f?"
_SEPARATOR = re.compile(rf"\s*(?:{_EMOJI} ?(?=:))?(?:[:：|]|[-–—](?!\S))?\s*")
_BULLET = re.compile(rf"(?:[-–—•*+]|>+|\d{{1,4}}[.)])\s+|>>|(?i:{_TIME_WORD}) (?=\d+:\d)")
_NAME = r"[^\W\d_][^:：;!?\"“\t\[\]<>]{0,59}?"
_ENCLOSED = r"[\[(<【]\s?([^\W_][^\[\]<>【】]{0,59}?)[\])>】]"
_ENCLOSED_LABEL = re.compile(rf"{_ENCLOSED}\s*([:：]?)\s*")
_COLON_LABEL = re.compile(rf"({_NAME}|\d\d?(?=: ))\s{{0,3}}[:：](?!//|(?<=\d.)\d)\s*")
_DASH_LABEL = re.compile(rf"({_NAME})(?: [-–—|] |> |\s{{0,3}}\t| {{3}}(?= *+(?!.*   )))\s*")
_DIARIZER_LABEL = re.compile(r"(?i)((?:speaker|spk)[ _]?\d{1,3})(?:\|| +(?=\w))")
_ABBREVIATED_LABEL = re.compile(r"([QA]|S\d\d?)\.\s+")
_KEYED_LABEL = re.compile(r"(?i)\[(?:speaker: ?|(?=\d+\] ))(\w{1,3})\]\s*|speaker: (S\d{1,2}|UU)$")
"""The text output of Deepgram, a number in square brackets, and the output of Speechmatics."""
_NAME_BEFORE_TIME = re.compile(rf"(?:{_ENCLOSED}|({_NAME}))(\s*(?:[:：,|@•·–—-]\s*)?)")

type Delimiter = Literal["colon", "square", "bracket", "dash", "period", "time"]


class Label(NamedTuple):
    name: str
    delimiter: Delimiter
    """What ends the name. With `time`, only the timestamp after it does."""


class Timestamp(NamedTuple):
    start: float
    end: float | None
    layout: str
    """The position and the punctuation, which a tool keeps constant within a file."""
    is_offset: bool
    """True if it is written as no time of day is: `0:05`, `10:30:15`, `1.5 --> 3.0`."""
    is_explicit: bool
    """False if a sentence could hold a time of day in this layout."""


class Prefix(NamedTuple):
    """One parse of a line."""

    text: str
    """The rest of the line."""
    label: Label | None = None
    timestamp: Timestamp | None = None


def parse_lines(lines: Sequence[str]) -> list[list[Prefix]]:
    """Return the parses of each line. `Lan - Lưu ý: a` is split as most other lines are."""
    parses = [parse_prefixes(line) for line in lines]
    delimiters = Counter(prefix.label.delimiter for prefix, *_ in parses if prefix.label)
    if delimiters["dash"] > delimiters["colon"] > 0:
        return [parse_prefixes(line, prefers_dash=True) for line in lines]
    return parses


def parse_prefixes(line: str, prefers_dash: bool = False) -> list[Prefix]:
    """Return the parses of `line` from the longest prefix to the empty one.

    >>> [prefix.text for prefix in parse_prefixes("[00:05] Lưu ý: họp lúc 10:30")]
    ['họp lúc 10:30', 'Lưu ý: họp lúc 10:30', '[00:05] Lưu ý: họp lúc 10:30']
    """
    bullet = _BULLET.match(line)
    content = line[bullet.end() :] if bullet else line
    prefixes = _parse_timed_prefixes(content, prefers_dash)
    if labelled := parse_label(content, prefers_dash):
        # In `Lan - họp lúc 10:30 nhé`, the time is inside the turn.
        is_inside = labelled.label and labelled.label.delimiter == "dash" and prefixes
        if is_inside and prefixes[0].text and not TIMESTAMP.match(labelled.text):
            prefixes.clear()
        prefixes.append(labelled)
    return [*prefixes, Prefix(line)]


def parse_label(line: str, prefers_dash: bool = False) -> Prefix | None:
    """Return the parse of `line` as a label and the text after it, if it has one."""
    delimiter: Delimiter
    if match := _KEYED_LABEL.match(line):
        return Prefix(line[match.end() :], Label(f"Speaker {match[1] or match[2]}", "colon"))
    if match := _ABBREVIATED_LABEL.match(line):
        # In `A. Minh: xin chào`, the letter is an initial.
        other = _COLON_LABEL.match(line)
        if not (other and other[1][match.end() :].istitle()):
            return Prefix(line[match.end() :], Label(match[1], "period"))
    if match := _ENCLOSED_LABEL.match(line):
        delimiter = "colon" if match[2] else "square" if line[0] in "[【" else "bracket"
    elif not (prefers_dash and _match_dash_label(line)) and (match := _COLON_LABEL.match(line)):
        delimiter = "colon"
    elif match := _match_dash_label(line):
        delimiter = "dash"
    else:
        return None
    label = _make_label(match[1], delimiter)
    return label and Prefix(line[match.end() :], label)


def _match_dash_label(line: str) -> re.Match[str] | None:
    return _DASH_LABEL.match(line) or _DIARIZER_LABEL.match(line)


@lru_cache(maxsize=4096)
def _make_label(name: str, delimiter: Delimiter) -> Label | None:
    name = normalize_label(name)
    is_name = any(map(str.isalpha, name)) or (delimiter == "colon" and name.isdigit())
    if not is_name or len(name.split()) > _MAX_NAME_WORDS or ":" in name:
        return None
    return Label(name, delimiter)


def _parse_timed_prefixes(line: str, prefers_dash: bool = False) -> list[Prefix]:
    if not _DIGIT.search(line, 0, _MAX_PREFIX_LENGTH):
        return []
    matches = TIMESTAMP.finditer(line, 0, _MAX_PREFIX_LENGTH)
    match = next(filter(is_timestamp, matches), None)
    if match is None:
        return []
    head, tail = line[: match.start()], line[match.end() :]
    if head[:1] in ("[", "(") and not re.search(r"[\])]", head):
        return _parse_enclosed_pair(line)
    text = _strip_separator(tail)
    if not head:
        timestamp = _make_timestamp(match, "first", is_delimited=not text or tail[0] == "\t")
        labelled = parse_label(text, prefers_dash)
        prefixes = [labelled._replace(timestamp=timestamp)] if labelled else []
        return [*prefixes, Prefix(text, None, timestamp)]
    name = _NAME_BEFORE_TIME.fullmatch(head)
    label = name and _make_label(name[1] or name[2], "time")
    # A date, or a clause after a comma, is no name.
    if not name or not label or re.search(r"\d{4}|, \w+ \w+ \w", label.name):
        return []
    if name[1] and is_non_speech_tag(name[1]):
        return []
    gap = re.sub(r"\s{2,}|\t", "  ", name[3])
    ending = ":" if tail.lstrip()[:1] in (":", "：") else "text" if text else ""
    is_delimited = ending != "text" and (bool(name[1]) or gap == "  " or ending == ":")
    layout = f"name{gap}{ending}"
    return [Prefix(text, label, _make_timestamp(match, layout, is_delimited))]


def _parse_enclosed_pair(line: str) -> list[Prefix]:
    """Parse a name and a time in one pair of brackets: `[Lan, 00:05]` or `[00:05 Lan]`."""
    match = re.match(r"[\[(]([^\[\]()]+)[\])]", line)
    prefixes = _parse_timed_prefixes(match[1].strip()) if match else []
    if not match or not prefixes or not (timestamp := prefixes[-1].timestamp):
        return []
    inner = prefixes[-1]
    label = inner.label or _make_label(inner.text, "time")
    if not label or (inner.label and inner.text) or is_non_speech_tag(label.name):
        return []
    timestamp = timestamp._replace(layout="pair", is_explicit=False)
    return [Prefix(_strip_separator(line[match.end() :]), label, timestamp)]


def _strip_separator(text: str) -> str:
    return _SEPARATOR.sub("", text, count=1)


def is_timestamp(match: re.Match[str]) -> bool:
    """Return False for a match of TIMESTAMP that is a number, such as `2.5` or `(1.5)`."""
    literal = match[0]
    if re.search(rf"\d[:;]\d\d|\d:\d:\d|\dm\d|00\.\d\d\.|{_TIME_OF_DAY}", literal):
        return True
    is_range = len(_TIME_PATTERN.findall(literal)) == 2
    if match["bare"]:
        has_decimals = re.fullmatch(r"\d+\.\d{2,3}\D+\d+\.\d{2,3}", literal)
        is_heading = has_decimals and ("--" in literal or match.string.startswith(":", match.end()))
        is_leading = match.start() == 0 and (len(literal.split()) == 2 or bool(is_heading))
        are_columns = "\t" in literal or is_leading
        return is_range and (are_columns or ">" in literal or literal.count("s") == 2)
    return is_range or literal[0] == "[" or bool(re.search(_MINUTES, literal))


def _make_timestamp(match: re.Match[str], position: str, is_delimited: bool) -> Timestamp:
    literal = match["enclosed"] or match["bare"]
    times = [_parse_time(time) for time in _TIME_PATTERN.findall(literal)]
    bracket = match[0][0] if match["enclosed"] else ""
    is_offset = bool(re.match(r"00?:|00\.|\d+;|\d+:\d+[:.,]\d|\d+m|.*(?:[>\t]|--)", literal))
    if position == "first":
        is_explicit = is_offset or bracket not in ("", "(")
    else:
        is_explicit = is_delimited and (is_offset or bool(bracket) or "  " in position)
    end = times[1] if len(times) > 1 and times[1] >= times[0] else None
    layout = f"{position} {bracket} {is_delimited}"
    return Timestamp(times[0], end, layout, is_offset, is_explicit)


def _parse_time(literal: str) -> float:
    if units := _UNIT_FIELDS.fullmatch(literal):
        hours, minutes, seconds, milliseconds = (int(value or 0) for value in units.groups())
        return hours * 3600 + minutes * 60 + seconds + milliseconds / 1000
    if literal.endswith("ms"):
        return int(literal[:-2]) / 1000
    if re.fullmatch(_TIME_OF_DAY, literal):
        hours, minutes = map(int, re.findall(r"\d+", literal))
        return hours * 3600 + minutes * 60
    if literal.count(".") == 2 or "'" in literal or "p" in literal:
        literal = re.sub(r"[.'p]", ":", literal)
    fields = literal.rstrip("APMs ").split(":")
    if literal.endswith("M"):
        hour = int(fields[0]) % 12 + (12 if literal.endswith("PM") else 0)
        fields = [str(hour), *fields[1:], "0"][:3]
    return parse_seconds(":".join(fields))
