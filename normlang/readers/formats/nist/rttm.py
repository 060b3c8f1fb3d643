"""Reads RTTM: the `SPEAKER` rows, and the rows that exclude time from DER."""

import re
from collections import defaultdict

from normlang.model import Segment, Transcript
from normlang.readers.formats.nist import NUMBER, RTTM_ROW_TYPES
from normlang.readers.formats.nist.rows import is_comment, make_layout_error, normalize_name
from normlang.readers.source import Source
from normlang.readers.values import (
    MAX_SECONDS,
    InvalidValueError,
    make_interval,
    parse_seconds,
    quote_value,
)

_LAYOUT = "{} recording channel start duration <NA> <NA> name <NA> <NA>"
_USED_ROW_TYPES = ("SPEAKER", "NOSCORE", "NON-LEX", "LEXEME")


def read_rttm(source: Source) -> Transcript:
    rows = _read_rows_by_type(source)
    if not (rows["NOSCORE"] or rows["NON-LEX"]):
        return Transcript(rows["SPEAKER"])
    from normlang.readers.formats.nist.exclusions import find_excluded_regions

    return Transcript(rows["SPEAKER"], ignored=find_excluded_regions(rows))


def _read_rows_by_type(source: Source) -> dict[str, list[Segment]]:
    """Return a segment for each row. This is a quarter of a DER run, so it avoids Python calls."""
    rows: dict[str, list[Segment]] = defaultdict(list)
    fields_by_channel: dict[str, dict[str, str]] = {}
    for line_number, line in enumerate(source.packed, 1):
        parts = line.split()
        try:
            is_usual = len(parts) == 10 and parts[0] == "SPEAKER" and parts[8] == "<NA>"
            row_type = "SPEAKER" if is_usual else _validate_row(line, parts)
            if row_type is None:
                continue
            start, end = _parse_interval(parts[3], parts[4])
        except InvalidValueError as error:
            raise source.error(str(error), line_number) from None
        session, channel, speaker = normalize_name(parts[1]), parts[2], normalize_name(parts[7])
        if channel not in fields_by_channel:
            fields_by_channel[channel] = {"channel": channel}
        values = "", None, session, speaker, start, end, (), fields_by_channel[channel], line_number
        rows[row_type].append(tuple.__new__(Segment, values))
    return rows


def _validate_row(line: str, parts: list[str]) -> str | None:
    """Return the row's type, or None for a comment and for a type that DER does not use."""
    if not parts or is_comment(line.strip()):
        return None
    row_type = parts[0].upper()
    if row_type not in RTTM_ROW_TYPES:
        raise make_layout_error(_LAYOUT.format("SPEAKER"))
    if row_type not in _USED_ROW_TYPES:
        return None
    if not 8 <= len(parts) <= 10:
        raise make_layout_error(_LAYOUT.format(row_type))
    if (
        row_type == "SPEAKER"
        and len(parts) > 8
        and not re.fullmatch(rf"<NA>|<na>|{NUMBER}", parts[8])
    ):
        raise InvalidValueError(
            f"{quote_value(parts[8])} follows the speaker; write names without spaces"
        )
    return row_type


def _parse_interval(start_text: str, duration_text: str) -> tuple[float, float]:
    try:
        start = float(start_text)
        end = start + float(duration_text)
        if 0 <= start <= end < MAX_SECONDS:
            return start, end
    except ValueError:
        pass
    # An asterisk marks an estimated time. As in md-eval, a duration of `<NA>` is 0.
    duration = 0 if duration_text.upper() == "<NA>" else parse_seconds(duration_text.strip("*"))
    return make_interval(parse_seconds(start_text.strip("*")), duration)
