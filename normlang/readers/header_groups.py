"""Headers of two rows, in which a cell of the upper row spans several columns of the lower."""

from collections import Counter
from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from normlang.readers.columns import TEXT_ROLES, fold_name, get_column_role, strip_serial_number
from normlang.readers.keywords import fold_case, get_keywords
from normlang.readers.source import Row, Table
from normlang.readers.values import normalize_label

_MAX_NAME_LENGTH = 40


class _Group(NamedTuple):
    name: str
    columns: dict[int, str]
    """The names in the lower row, by column index."""


def _find_groups(upper: Row, lower: Row) -> list[_Group]:
    groups: list[_Group] = []
    for index, cells in enumerate(zip_longest(upper.cells, lower.cells, fillvalue="")):
        upper_name, lower_name = map(normalize_label, cells)
        continues_group = groups and groups[-1].name and upper_name in ("", groups[-1].name)
        if continues_group and lower_name and all(groups[-1].columns.values()):
            groups[-1].columns[index] = lower_name
        elif upper_name or lower_name:
            groups.append(
                _Group(upper_name, {index: "" if lower_name == upper_name else lower_name})
            )
    return _split_trailing_columns(groups)


def _split_trailing_columns(groups: list[_Group]) -> list[_Group]:
    """Detach the columns by which the last group exceeds the group before it, such as remarks."""
    if len(groups) < 2 or len(groups[-2].columns) < 2:
        return groups
    *others, (name, columns) = groups
    items, width = list(columns.items()), len(others[-1].columns)
    if {lower_name for _, lower_name in items[:width]} != set(others[-1].columns.values()):
        return groups
    trailing = [_Group("", dict([item])) for item in items[width:]]
    return [*others, _Group(name, dict(items[:width])), *trailing]


def is_two_row_header(upper: Row, lower: Row) -> bool:
    groups = _find_groups(upper, lower)
    single_columns = [(group.name, *group.columns.values()) for group in groups]
    single_columns = [names for names in single_columns if len(names) == 2]
    if not 0 < len(single_columns) < len(groups):
        return False
    if any(len(cell) > _MAX_NAME_LENGTH for cell in lower.cells):
        return False
    # A column outside the groups has one name, in either row. A row of data would give it two.
    is_named_above = any(not lower_name for _, lower_name in single_columns)
    return (is_named_above or any(map(get_column_role, lower.cells))) and all(
        not upper_name or not lower_name or get_column_role(lower_name) in TEXT_ROLES
        for upper_name, lower_name in single_columns
    )


def make_grouped_table(upper: Row, lower: Row, rows: Sequence[Row]) -> Table:
    groups = _find_groups(upper, lower)
    spanning_groups = [group for group in groups if len(group.columns) > 1]
    if _are_speaker_groups(spanning_groups, rows):
        return _unpivot_speakers(groups, rows)
    name_counts = Counter(name for group in groups for name in group.columns.values())
    header = [""] * len(rows[0].cells)
    for group in groups:
        for index, name in group.columns.items():
            header[index] = _name_column(group, name, name_counts[name] > 1)
    return Table(header, rows)


def _name_column(group: _Group, lower_name: str, is_repeated: bool) -> str:
    if not lower_name or not group.name:
        return lower_name or group.name
    role = get_column_role(lower_name)
    if role in ("text", "hypothesis") and (is_repeated or len(group.columns) == 1):
        return group.name
    if len(lower_name) == 1:  # "Reference" above "1" and "2"
        return f"{group.name} {lower_name}"
    serial_number = lower_name.removeprefix(strip_serial_number(lower_name))
    if serial_number and get_column_role(group.name) == "reference":  # Above "Annotator 1"
        return f"{group.name} {serial_number.strip()}"
    return f"{lower_name} ({group.name})" if is_repeated else lower_name


def _are_speaker_groups(groups: Sequence[_Group], rows: Sequence[Row]) -> bool:
    """Return True if each group is a transcript with one column for each speaker."""
    name_sets = {frozenset(map(fold_name, group.columns.values())) for group in groups}
    names = list(groups[0].columns.values())
    if len(name_sets) > 1 or len(name_sets.pop()) < len(names) or any(map(get_column_role, names)):
        return False
    if all(fold_case(name) in get_keywords("roles") for name in names):
        return True
    has_words = all(
        any(char.isalpha() for row in rows[:50] for char in row.cells[index])
        for index in groups[0].columns
    )
    return len(groups) > 1 and has_words


def _unpivot_speakers(groups: Sequence[_Group], rows: Sequence[Row]) -> Table:
    """Return a table with one row for each row and speaker, and one column for each group."""
    speakers = next(group for group in groups if len(group.columns) > 1).columns.values()
    header = [group.name or next(iter(group.columns.values())) for group in groups]
    indexes_by_speaker = {
        speaker: [
            next(
                index
                for index, name in group.columns.items()
                if len(group.columns) == 1 or fold_name(name) == fold_name(speaker)
            )
            for group in groups
        ]
        for speaker in speakers
    }
    key_columns = [i for i, name in enumerate(header) if get_column_role(name) in ("id", "file")]
    key_column = next(iter(key_columns), 0 if len(groups[0].columns) == 1 else None)
    if key_column is not None:
        keys = {row.cells[min(groups[key_column].columns)] for row in rows}
        key_column = key_column if len(keys) == len(rows) else None
    unpivoted = []
    for number, row in enumerate(rows, 1):
        for speaker, indexes in indexes_by_speaker.items():
            cells = [row.cells[index] for index in indexes]
            key = number if key_column is None else cells[key_column]
            unpivoted.append(Row(row.line, [f"{key}:{speaker}", speaker, *cells]))
    return Table(["id", "speaker", *header], unpivoted)
