"""Reads CTM: `recording channel start duration word [confidence [type [speaker]]]`."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from normlang.model import Transcript
from normlang.readers.alternations import has_markup, parse_alternations
from normlang.readers.formats.nist import NUMBER
from normlang.readers.formats.nist.rows import make_layout_error, normalize_name, parse_rows
from normlang.readers.source import Source
from normlang.readers.turns import Token, build_turns, sort_by_time
from normlang.readers.values import InvalidValueError, make_interval, parse_seconds

_LAYOUT = "recording channel start duration word [confidence [type [speaker]]]"
_NUMBER = re.compile(NUMBER)
_ALTERNATION_MARKUP = {"<ALT_BEGIN>": "{", "<ALT>": "/", "<ALT_END>": "}"}
_MISSING_VALUES = ("unknown", "null", "na", "<na>")
# All of ctmValidator's types but `lex` and `for-lex`, which is a word of another language.
_NON_WORD_TYPES = ("frag", "fp", "un-lex", "non-lex", "misc", "noscore")


class _Row(NamedTuple):
    session: str
    channel: str
    line: int
    token: Token | None
    """None if the row's type is not a word."""


def read_ctm(source: Source) -> Transcript:
    rows_by_session: dict[str, dict[str, list[_Row]]] = defaultdict(dict)
    for row in parse_rows(source, _parse_row):
        rows_by_session[row.session].setdefault(row.channel, []).append(row)
    segments = []
    for session, rows_by_channel in rows_by_session.items():
        turns = []
        for channel, rows in rows_by_channel.items():
            tokens = sorted(_parse_markup(source, rows), key=lambda token: token.start or 0.0)
            default_speaker = channel if len(rows_by_channel) > 1 else None
            fields = {"channel": channel}
            for turn in build_turns(tokens):
                speaker = turn.speaker or default_speaker
                turns.append(
                    turn._replace(
                        session=session, speaker=speaker, fields=fields, line=rows[0].line
                    )
                )
        segments += sort_by_time(turns)
    return Transcript(segments)


def _parse_row(line: str, line_number: int) -> _Row:
    parts = line.split()
    if not 5 <= len(parts) <= 8:
        raise make_layout_error(_LAYOUT)
    return _Row(normalize_name(parts[0]), parts[1], line_number, _parse_token(*parts[2:]))


def _parse_token(
    start: str,
    duration: str,
    word: str,
    confidence: str = "NA",
    type: str = "",
    speaker: str = "NA",
) -> Token | None:
    if word in _ALTERNATION_MARKUP or (start, duration, word) == ("*", "*", "@"):
        return Token(word)
    interval = make_interval(parse_seconds(start), parse_seconds(duration))
    has_confidence = confidence.lower() not in _MISSING_VALUES
    if has_confidence and not _NUMBER.fullmatch(confidence):
        raise make_layout_error(_LAYOUT)
    if type.lower() in _NON_WORD_TYPES:
        return None
    return Token(
        word,
        *interval,
        None if speaker.lower() in _MISSING_VALUES else normalize_name(speaker),
        float(confidence.replace(",", ".")) if has_confidence else None,
    )


def _parse_markup(source: Source, rows: Sequence[_Row]) -> Iterator[Token]:
    """Yield the tokens with their markup parsed. A block of alternatives becomes one token."""
    block: list[Token] = []
    for _, _, line, token in rows:
        if token and not block and token.start is not None and not has_markup(token.text):
            yield token
            continue
        if token:
            block.append(token)
        is_open = block and block[0].text == "<ALT_BEGIN>" and block[-1].text != "<ALT_END>"
        if is_open and line < rows[-1].line:
            continue
        words = [_ALTERNATION_MARKUP.get(part.text, part.text) for part in block]
        try:
            text = parse_alternations(" ".join(words))
        except InvalidValueError as error:
            raise source.error(str(error), line) from None
        if timed_tokens := [part for part in block if part.start is not None]:
            end = max(part.end or 0.0 for part in timed_tokens)
            yield timed_tokens[0]._replace(text=text, end=end)
        block.clear()
