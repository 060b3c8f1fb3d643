"""The roles of column names, from `rules/columns.toml`."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache, lru_cache

from normlang.readers.keywords import load_word_lists
from normlang.readers.source import Source

TEXT_ROLES = frozenset({"text", "reference", "hypothesis"})

_MAX_NAME_LENGTH = 100
_MAX_HEADER_CELLS = 200
_NUMBERED_ROLES = ("reference", "alternative", "hypothesis")
_AMBIGUOUS_PARTS = ("words", "target")
"""`ref_words` may be a count, and `target_text` a translation."""
_REMARK = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_DIACRITIC = re.compile("[\N{COMBINING GRAVE ACCENT}-\N{COMBINING DOT BELOW}]")
_NORMALIZED = re.compile(r"norm(?:ali[sz]ed)?|clean(?:ed)?|(?:pre)?processed", re.IGNORECASE)
_SERIAL_NUMBER = re.compile(r"[\s_#-]*\d+$|[\s_-][^\W_]$")


def fold_name(name: str) -> str:
    """Return `name` without case and separators.

    >>> fold_name("Người_nói "), fold_name("ผู้พูด")
    ('ngườinói', 'ผู้พูด')
    """
    lower_case = unicodedata.normalize("NFKC", name.casefold())
    return "".join(char for char in lower_case if unicodedata.category(char)[0] in "LMN")


def strip_serial_number(name: str) -> str:
    """Return `name` without a final number or letter: `ref 2` and `ref_b` give `ref`."""
    return _SERIAL_NUMBER.sub("", name)


@cache
def _load_known_names() -> dict[str, tuple[str, int]]:
    known_names = {}
    for role_name, names in load_word_lists("columns.toml").items():
        for rank, name in enumerate(names):
            unaccented = _DIACRITIC.sub("", unicodedata.normalize("NFD", name)).replace("đ", "d")
            known_names[fold_name(name)] = known_names[fold_name(unaccented)] = (role_name, rank)
    return known_names


@lru_cache(maxsize=1024)
def _look_up_name(name: str) -> tuple[str, int]:
    full_name = name[:_MAX_NAME_LENGTH]
    name = _REMARK.sub("", full_name).strip()
    entry = _load_known_names().get(fold_name(name))
    if entry is None or entry[0] == "text":
        entry = _look_up_compound_name(full_name) or _look_up_compound_name(name) or entry
    if entry:
        return entry
    if _is_normalized_copy(name):
        return "other", 0
    base_name = strip_serial_number(name)
    entry = _load_known_names().get(fold_name(base_name)) or _look_up_compound_name(base_name)
    return entry if entry and entry[0] in _NUMBERED_ROLES else ("", 0)


def _look_up_compound_name(name: str) -> tuple[str, int] | None:
    """Look up a name for a text joined to one for a side, as in `Transcript (human)`."""
    known_names, folded = _load_known_names(), fold_name(name)
    if any(part in folded for part in _AMBIGUOUS_PARTS):
        return None
    for offset in range(1, len(folded)):
        head, tail = (known_names.get(part, ("", 0)) for part in (folded[:offset], folded[offset:]))
        for text, side in ((head, tail), (tail, head)):
            if text[0] == "text" and side[0] in _NUMBERED_ROLES:
                return side
    return None


def _is_normalized_copy(name: str) -> bool:
    """Return True for a name such as `ref_norm` or `cleaned sentence`."""
    original_name = _NORMALIZED.sub("", name)
    return original_name != name and get_column_role(original_name) in ("reference", "text")


def get_column_role(name: str) -> str:
    """Return the name of the list that holds `name`, or an empty string.

    >>> get_column_role("Mã câu (bắt buộc)"), get_column_role("hyp_b"), get_column_role("Vùng")
    ('id', 'hypothesis', '')
    """
    return _look_up_name(name)[0]


def get_column_rank(name: str) -> int:
    """Return the index of `name` in its list. Of two columns with one role, the lower is used."""
    return _look_up_name(name)[1]


def count_known_names(source: Source, cells: Sequence[str]) -> int:
    """Return the number of `cells` that have a role, or that an option names."""
    options = source.options
    names = (options.id_column, options.text_column, options.speaker_column, *options.hyp_columns)
    requested = {fold_name(name) for name in names if name and not name.isdigit()} - {""}
    short_cells = [cell for cell in cells[:_MAX_HEADER_CELLS] if len(cell) < _MAX_NAME_LENGTH]
    return sum(bool(get_column_role(cell)) or fold_name(cell) in requested for cell in short_cells)
