"""Reads UEM: `recording channel start end`."""

from normlang.model import Region
from normlang.readers.formats.nist.rows import make_layout_error, normalize_name, parse_rows
from normlang.readers.source import Source
from normlang.readers.values import check_interval, parse_seconds


def read_regions(source: Source) -> list[Region]:
    return parse_rows(source, _parse_row)


def _parse_row(line: str, _line_number: int) -> Region:
    parts = line.split()
    if len(parts) != 4:
        raise make_layout_error("recording channel start end")
    # Beside a decimal point, a comma separates thousands.
    start, end = (parse_seconds(t.replace(",", "") if "." in t else t) for t in parts[2:])
    return Region(normalize_name(parts[0]), *check_interval(start, end), parts[1])
