"""CSV and TSV, with the separator that the header uses."""

import csv
import io
import re
from collections.abc import Iterator, Sequence

from normlang.errors import InputError
from normlang.readers.columns import count_known_names
from normlang.readers.decoding import MAX_BYTES
from normlang.readers.headers import MAX_HEADER_INDEX, find_header, make_table
from normlang.readers.names import is_id_like
from normlang.readers.source import Row, Source, Table, TextTransform

_SEPARATORS = "\t,;|"
_QUOTED_CELL = re.compile(r'"((?:[^"]++|"")*+)"')
_LEADING_NUMBER = re.compile(r"\d+,[\d ]")
_FIRST_CELL = re.compile(r'"?([^\t,;|"]*)"?([\t,;|])')
_MARKDOWN_RULE = re.compile(r"\s*:?-{2,}:?\s*|")


def read_delimited(source: Source) -> Table:
    return make_table(source, split_rows(source))


def split_rows(source: Source) -> list[Row]:
    return _parse_rows(source, _detect_separator(source))[0]


def replace_texts(source: Source, transform: TextTransform) -> bytes:
    """Return the file in UTF-8, with `transform` applied to the cells that hold transcripts."""
    from normlang.readers.tables import transform_text_cells

    separator = _detect_separator(source)
    rows, uses_quotes = _parse_rows(source, separator)
    replacements = transform_text_cells(source, make_table(source, rows), transform)
    output = io.StringIO()
    writer = csv.writer(output, delimiter=separator, lineterminator="\n")
    for number, cells in rows:
        cells = [replacements.get((number, index), cell) for index, cell in enumerate(cells)]
        line = separator.join(cells)
        # Readers of TSV such as Common Voice's take a quote literally, so none is added needlessly.
        is_plain_tsv = separator == "\t" and not re.search(r'\n|(?:^|\t)"', line)
        if (is_plain_tsv or not uses_quotes) and line.count(separator) < len(cells):
            output.write(f"{line}\n")
        else:
            writer.writerow(cells)
    return output.getvalue().encode()


def _parse_rows(source: Source, separator: str) -> tuple[list[Row], bool]:
    """Return the rows, and whether the file follows the quoting rules of CSV."""
    try:
        rows, uses_quotes = list(_parse_quoted_rows(source, separator)), True
    except InputError:
        if separator in ",;":
            raise
        # Common Voice and FLEURS quote nothing, so a quote there may stay open.
        lines = enumerate(source.packed, 1)
        rows = [Row(number, _split_cells(line, separator)) for number, line in lines if line]
        uses_quotes = False
    if separator == "|":
        rows = [row for row in rows if not all(map(_MARKDOWN_RULE.fullmatch, row.cells))]
    return rows, uses_quotes


def _split_cells(line: str, separator: str) -> list[str]:
    return [
        match[1].replace('""', '"') if (match := _QUOTED_CELL.fullmatch(cell)) else cell
        for cell in line.split(separator)
    ]


def _count_header_names(source: Source, separator: str) -> int:
    rows = [Row(0, line[:5000].split(separator)) for line in source.sample[:MAX_HEADER_INDEX]]
    return find_header(source, rows).name_count


def _detect_separator(source: Source) -> str:
    sample = source.sample

    def score_separator(separator: str) -> tuple[int, float]:
        line_ratio = sum(separator in line for line in sample) / max(len(sample), 1)
        follows_id = sum(_get_separator_after_id(line) == separator for line in sample[:1])
        usage = follows_id + (line_ratio if line_ratio > 0.9 else 0)
        return _count_header_names(source, separator), usage

    best = max(_SEPARATORS, key=score_separator)
    head = sample[:MAX_HEADER_INDEX]
    # Under a header of one name, commas belong to the sentences.
    is_single_column = (
        _count_header_names(source, best) == _count_header_names(source, "\n") == 1
        and best not in head[0]
        and not any(map(_get_separator_after_id, head))
    )
    return "\t" if is_single_column else best


def _get_separator_after_id(line: str) -> str | None:
    """Return the first separator of `line` if an id precedes it."""
    match = _FIRST_CELL.match(line)
    return match[2] if match and (is_id_like(match[1]) or match[1].isdigit()) else None


def _parse_quoted_rows(source: Source, separator: str) -> Iterator[Row]:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_BYTES))
    lines = (line.rstrip(" ") + "\n" for line in source.packed)
    reader = csv.reader(lines, delimiter=separator, strict=True, skipinitialspace=True)
    line_number = 1
    try:
        for cells in reader:
            if reader.line_num > line_number and _has_unclosed_quote(cells, separator):
                raise csv.Error
            yield Row(line_number, cells)
            line_number = reader.line_num + 1
    except csv.Error:
        raise source.error(
            "a quote is not closed at the end of its cell; close it, and write a quote inside "
            'a cell as ""',
            line_number,
        ) from None


def _has_unclosed_quote(cells: Sequence[str], separator: str) -> bool:
    """Return True if a cell of several lines is really an open quote and the rows after it."""
    if separator == "\t":
        return any("\t" in cell for cell in cells if "\n" in cell)
    return any(
        _get_separator_after_id(line) == separator and not line[:3].endswith(",0")
        for cell in cells
        for line in cell.split("\n")[1:]
    )


def has_header(source: Source) -> bool:
    """Return True if one of the first lines consists of column names."""
    # A header is short, and most lines of speech are not.
    lines = [line for line in source.sample[:5] if len(line) < 300]
    for separator in _SEPARATORS:
        for cells in (line.split(separator) for line in lines if separator in line):
            min_names = 1 if separator == "\t" and len(cells) == 2 else 2
            has_short_cells = all(len(cell.split()) <= 4 for cell in cells)
            if has_short_cells and count_known_names(source, cells) >= min_names:
                return True
    return False


def has_columns(source: Source) -> bool:
    """Return True if every line has a separator in a position where speech has none."""
    sample = source.sample
    # An id and one tab are Kaldi's format. A tab after anything else separates two columns.
    tab_count = min(line.count("\t") for line in sample)
    separators = [_get_separator_after_id(line) for line in sample]
    if tab_count > 1 or (tab_count and len(sample) > 1 and not any(separators)):
        return True
    if len(sample) < 2 or any(map(_LEADING_NUMBER.match, sample)):
        return False
    return set(separators) in ({"|"}, {","}, {";"})
