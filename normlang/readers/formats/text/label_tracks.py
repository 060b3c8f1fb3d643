"""Tables of intervals that have no usual header: Audacity's labels and ELAN's export."""

import re
from collections.abc import Sequence

from normlang.model import Transcript
from normlang.readers.formats.text.cues import CueLine, extract_speakers, make_transcript
from normlang.readers.formats.text.tiers import Annotation, Tier, merge_tiers
from normlang.readers.names import is_id_like
from normlang.readers.source import Row, Source
from normlang.readers.values import InvalidValueError, check_interval, parse_seconds

_AUDACITY_ROW = re.compile(r"-?\d+[.,]\d+\t-?\d+[.,]\d+(?:\t[^\t]*)?|\d+[.,]\d{6}\t[^\t]*|\\\t.*")
_ELAN_HEADER = re.compile(r"(Begin Time|End Time|Duration)(?: - (.+))?")
_ELAN_FILE_COLUMNS = {"File", "File Path"}
_TIME_FORMATS = {
    "hh:mm:ss.ms": re.compile(r"\d+:\d\d:\d\d[.,]\d+"),
    "ss.msec": re.compile(r"\d+[.,]\d+"),
    "msec": re.compile(r"\d+"),
    "frames": re.compile(r"\d+:\d\d:\d\d:\d\d"),
}
_ELAN_REMEDY = "export it with the begin time and the end time in hh:mm:ss.ms, or pass the .eaf"


def is_audacity(source: Source) -> bool:
    return all(map(_AUDACITY_ROW.fullmatch, source.sample))


def read_audacity(source: Source) -> Transcript:
    lines = []
    for number, line in enumerate(source.packed, 1):
        # A line that starts with a backslash holds the frequencies of the label above it.
        if not line.strip() or line.startswith("\\"):
            continue
        start, *cells = line.split("\t", 2)
        has_end = len(cells) == 2 or (
            cells and _TIME_FORMATS["ss.msec"].fullmatch(cells[0].strip())
        )
        end = cells.pop(0) if has_end else start
        try:
            times = check_interval(parse_seconds(start), parse_seconds(end))
        except InvalidValueError as error:
            raise source.error(str(error), number) from None
        lines.append(CueLine(number, *times, " ".join("".join(cells).split())))
    return make_transcript(source, extract_speakers(lines)[0])


def is_elan_export(source: Source) -> bool:
    options = source.options
    if any(name and name.isdigit() for name in (options.text_column, *options.hyp_columns)):
        return False
    rows = _split_rows(source.sample)
    if not rows or _is_header(rows[0]):
        return bool(rows) and " - " in "".join(rows[0].cells)
    first, formats = _find_time_columns(rows)
    # Only the names of the exported files may follow the text.
    extra_cells = [cell for row in rows for cell in row.cells[first + len(formats) + 1 :]]
    has_one_text = all(cell.lower().endswith(".eaf") for cell in extra_cells if cell)
    has_fraction = any(name != "msec" for name in formats)
    # The first column is no tier if it holds an id for each row, or a recording of many speakers.
    names = {row.cells[0] for row in rows}
    has_ids = len(names) == len(rows) and all(is_id_like(n) or n.isdigit() for n in names)
    has_tiers = not has_ids and len({tuple(row.cells[:first]) for row in rows}) in (1, len(names))
    return len(formats) > 1 and has_one_text and has_tiers and (has_fraction or first == 2)


def read_elan_export(source: Source) -> Transcript:
    rows = _split_rows(source.lines)
    if not rows:
        return Transcript([])
    header = rows.pop(0).cells if _is_header(rows[0]) else ()
    first, formats = _find_time_columns(rows)
    text_column = first + len(formats)
    tiers: dict[str, tuple[str, list[Annotation]]] = {}
    for row, (start, end) in zip(rows, _parse_intervals(source, rows, first, formats), strict=True):
        cells = row.cells[text_column:]
        if first == 0 and header:  # "Separate column for each tier"
            entries = list(zip(header[text_column:], cells, strict=False))
        else:
            entries = [(row.cells[0] if first else "", text) for text in cells[:1]]
        for name, text in entries:
            if name not in _ELAN_FILE_COLUMNS:
                _, annotations = tiers.setdefault(name, (row.cells[1] if first == 2 else "", []))
                annotations.append(Annotation(start, end, text, row.line))
    return merge_tiers(
        source, [Tier(name, entries, speaker) for name, (speaker, entries) in tiers.items()]
    )


def _split_rows(lines: Sequence[str]) -> list[Row]:
    """Return the rows, without the optional header lines that locate the media."""
    return [
        Row(number, [cell.strip() for cell in line.split("\t")])
        for number, line in enumerate(lines, 1)
        if line.strip() and not line.lstrip('"').startswith("#file:")
    ]


def _is_header(row: Row) -> bool:
    return any(map(_ELAN_HEADER.fullmatch, row.cells))


def _get_time_format(cell: str) -> str | None:
    return next((name for name, pattern in _TIME_FORMATS.items() if pattern.fullmatch(cell)), None)


def _find_time_columns(rows: Sequence[Row]) -> tuple[int, list[str]]:
    """Return the index of the first time column, and the format of it and each following one."""
    first, formats = 0, []
    for index, column in enumerate(zip(*(row.cells for row in rows[:200]), strict=False)):
        column_formats = set(map(_get_time_format, column))
        if None not in column_formats:
            formats.append(min(filter(None, column_formats), key=list(_TIME_FORMATS).index))
        elif formats or index == 2:
            break
        else:
            first = index + 1
    # The begin time, the end time and the duration each come in every chosen format.
    format_count = len(set(formats))
    while formats and formats[format_count:] != formats[: len(formats) - format_count]:
        formats.pop()
        format_count = len(set(formats))
    return first, formats[: 3 * format_count]


def _parse_intervals(
    source: Source, rows: Sequence[Row], first: int, formats: Sequence[str]
) -> list[tuple[float, float]]:
    format_count = len(set(formats))
    if rows and (len(formats) < 2 * format_count or not formats or formats[0] == "frames"):
        raise source.error(f"has no begin and end times in seconds; {_ELAN_REMEDY}", rows[0].line)
    divisor = 1000 if formats[:1] == ["msec"] else 1
    pairs = []
    for row in rows:
        try:
            cells = row.cells[first], row.cells[first + format_count]
            pairs.append((parse_seconds(cells[0]) / divisor, parse_seconds(cells[1]) / divisor))
        except IndexError, InvalidValueError:
            raise source.error(f"the row has no valid times; {_ELAN_REMEDY}", row.line) from None
    if all(start <= end for start, end in pairs):
        return pairs
    if len(formats) > 2 * format_count or any(duration < 0 for _, duration in pairs):
        raise source.error(f"an annotation ends before it begins; {_ELAN_REMEDY}")
    return [(start, start + duration) for start, duration in pairs]
