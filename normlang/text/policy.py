"""The policy: which normalization steps run, and the user's additions to the word lists."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields
from os import PathLike
from pathlib import Path
from typing import Any

from normlang.errors import InputError

POLICY_FORMAT = 1
MAX_ENTRY_LENGTH = 200

type ReadingTable = tuple[tuple[str, tuple[str, ...]], ...]
"""Pairs of a written entry and its readings. `Policy` also accepts a mapping."""


def _switch_field(comment: str) -> Any:
    return field(default=True, metadata={"kind": "switch", "comment": comment})


def _collection_field(kind: str, comment: str, example: str) -> Any:
    return field(default=(), metadata={"kind": kind, "comment": comment, "example": example})


class _SettingError(InputError):
    """An invalid value of the setting `key`, or of the row `entry` of that table."""

    key = ""
    entry = ""


@dataclass(frozen=True)
class Policy:
    repair: bool = _switch_field("Repair the encoding: NFC, invisible and look-alike characters.")
    spelling: bool = _switch_field("Fold accepted spellings: hoà and hòa, kĩ and kỹ, ๆ.")
    tags: bool = _switch_field("Drop listed non-speech tags, such as [noise].")
    written_forms: bool = _switch_field("Read out numbers, dates, units and abbreviations.")
    case: bool = _switch_field("Ignore letter case.")
    punctuation: bool = _switch_field("Drop punctuation.")
    number_words: bool = _switch_field("Fold regional words inside a number: hai ngàn.")
    fillers: bool = _switch_field("Drop fillers, such as ờ and เอ่อ.")
    segment: bool = _switch_field("Segment a script without spaces; else split at spaces.")
    matching: bool = _switch_field("Accept any valid reading of a form, not only the default.")
    reference_boundaries: bool = _switch_field(
        "Segment Thai output at the reference's word boundaries; false segments each side alone."
    )
    extra_fillers: tuple[str, ...] = _collection_field("list", "More fillers", '["thì là"]')
    equivalents: tuple[tuple[str, ...], ...] = _collection_field(
        "groups", "Spellings that count as the same", '[["Australia", "Úc"]]'
    )
    not_fillers: tuple[str, ...] = _collection_field(
        "list", "Phrases in which a filler is an ordinary word", '["châu á"]'
    )
    extra_tags: tuple[str, ...] = _collection_field(
        "list", "More non-speech tags, without their brackets", '["tiếng gõ phím"]'
    )
    extra_negators: tuple[str, ...] = _collection_field("list", "More negators", '["nỏ"]')
    abbreviations: ReadingTable = field(
        default=(),
        metadata={
            "kind": "table",
            "comment": "Case-sensitive abbreviations and their readings, the default first",
            "example": 'KH = ["khách hàng", "kế hoạch"]',
        },
    )
    units: ReadingTable = field(
        default=(),
        metadata={
            "kind": "table",
            "comment": "Units that follow a number, and their readings",
            "example": 'plt = ["pa lét"]',
        },
    )

    def __post_init__(self) -> None:
        for setting in fields(self):
            value = _validate_setting(setting.name, getattr(self, setting.name), setting.metadata)
            object.__setattr__(self, setting.name, value)

    def to_toml(self) -> str:
        """Return the policy as a commented file that `load_policy` reads."""
        lines = ["# A normlang policy. Pass it with --policy FILE.", f"format = {POLICY_FORMAT}"]
        for setting in fields(self):
            name, value, metadata = setting.name, getattr(self, setting.name), setting.metadata
            comment, example = metadata["comment"], metadata.get("example")
            if metadata["kind"] != "table":
                lines += ["", f"# {comment}, such as {example}." if example else f"# {comment}"]
                lines.append(f"{name} = {_format_toml(value)}")
            elif value:
                lines += ["", f"# {comment}.", f"[{name}]"]
                lines += (f"{_format_toml(key)} = {_format_toml(row)}" for key, row in value)
            else:  # An active header would capture any key that a user appends to the file.
                lines += ["", f"# {comment}:", f"# [{name}]", f"# {example}"]
        return "\n".join(lines) + "\n"


def _format_toml(value: object) -> str:
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")


def _validate_setting(key: str, value: Any, metadata: Mapping[str, str]) -> Any:
    """Return `value` with its collections as tuples, or raise a `_SettingError`."""
    kind, example = metadata["kind"], metadata.get("example")
    entry = ""
    try:
        match kind:
            case "switch":
                expected = "true or false, without quotes"
                if not isinstance(value, bool):
                    raise TypeError
                return value
            case "list":
                expected = f"a list of short phrases, such as {example}"
                return _convert_phrases(value, min_count=0)
            case "groups":
                expected = f"lists of two or more spellings, such as {example}"
                return tuple(_convert_phrases(group, min_count=2) for group in _convert_list(value))
            case _:
                expected = f"a table of lists of short phrases, such as {example}"
                rows = []
                for entry, readings in value.items() if isinstance(value, Mapping) else value:
                    _convert_phrases([entry], min_count=1)
                    rows.append((entry, _convert_phrases(readings, min_count=1)))
                return tuple(rows)
    except TypeError, ValueError:
        error = _SettingError(f"{key} must be {expected}")
        error.key, error.entry = key, str(entry)
        raise error from None


def _convert_list(value: object) -> tuple[Any, ...]:
    if isinstance(value, str | Mapping) or not isinstance(value, Iterable):
        raise TypeError
    return tuple(value)


def _convert_phrases(value: object, min_count: int) -> tuple[str, ...]:
    phrases = _convert_list(value)
    if len(phrases) < min_count:
        raise ValueError
    for phrase in phrases:
        if not isinstance(phrase, str) or not 0 < len(phrase.strip()) <= MAX_ENTRY_LENGTH:
            raise ValueError
    return phrases


def _list_settings(kind: str) -> tuple[str, ...]:
    return tuple(setting.name for setting in fields(Policy) if setting.metadata["kind"] == kind)


SWITCHES = _list_settings("switch")
_ALL_OFF: dict[str, Any] = dict.fromkeys(SWITCHES, False)
PRESETS = {
    "default": Policy(),
    "fixed": Policy(matching=False, reference_boundaries=False),
    "raw": Policy(**_ALL_OFF),
}
type PolicySource = Policy | str | PathLike[str]


def load_policy(source: PolicySource) -> Policy:
    """Return the policy that `source` is, names as a preset, or holds as a TOML file."""
    if isinstance(source, Policy):
        return source
    if not isinstance(source, str | PathLike):
        type_name = type(source).__name__
        raise TypeError(f"policy must be a preset's name, a path or a Policy, not {type_name}")
    if isinstance(source, str) and source in PRESETS:
        return PRESETS[source]
    if not Path(source).exists():
        raise InputError(f"no policy {str(source)!r}; give {', '.join(PRESETS)} or a TOML file")
    from normlang.readers import read_text

    return parse_policy(read_text(source), Path(source))


def parse_policy(text: str, path: Path | None = None) -> Policy:
    """Return the policy in the TOML document `text`. Error messages name `path`."""
    from normlang.config import ConfigTable

    document = ConfigTable.parse(text, path)
    document.check_format("policy", POLICY_FORMAT)
    known_keys = ["format", *(setting.name for setting in fields(Policy))]
    document.check_keys(known_keys)
    for name in _list_settings("table"):
        table = document.get_table(name)
        table.check_keys(table.values.keys() - _find_misplaced_keys(table.values), known_keys)
    try:
        return Policy(**{key: value for key, value in document.values.items() if key != "format"})
    except _SettingError as error:
        table = document.get_table(error.key) if error.entry else document
        raise table.make_error(error.entry or error.key, str(error)) from None


def _find_misplaced_keys(table: Mapping[str, Any]) -> set[str]:
    """Return the settings that TOML has assigned to `table`, because they follow its header."""
    lists = {*_list_settings("list"), *_list_settings("groups")}
    # `case = ["thùng"]` is a valid unit, and `case = false` is the switch.
    switches = {name for name in SWITCHES if isinstance(table.get(name), bool)}
    return lists | switches
