"""Text that is independent of the report language, and the translator that formats it.

A message id such as `common.utterances` names a catalog file and a key in it. The files are
`catalogs/<language>/<catalog>.toml`, and each is read when one of its messages is first formatted.
"""

import datetime
import string
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

REPORT_LANGUAGES = ("en", "vi", "th")
SOURCE_LANGUAGE = "en"
"""The language of the original messages. It is also the fallback for a missing translation."""
NOT_MEASURED = "–"
CATALOG_DIRECTORY = Path(__file__).with_name("catalogs")

type Text = str | int | float | datetime.date | Message | Number | Joined | LanguageName | None
"""Anything that a `Translator` formats. A `str` is never translated, and None is `NOT_MEASURED`."""


@dataclass(init=False)
class Message:
    """The id of a template in the catalogs, and the values of the template's fields.

    A field takes Python's format spec for a number (`{rate:.2%}`), the maximum item count for a
    list (`{names:4}`), and `lower` or `upper` for the case of the first letter of any other text.
    If the argument `count` is 1, the template `<id>_one` is used where the catalog has it.
    """

    id: str
    arguments: Mapping[str, Text | Sequence[Text]]

    def __init__(self, id: str, /, **arguments: Text | Sequence[Text]) -> None:
        self.id = id
        self.arguments = arguments


@dataclass(frozen=True)
class Number:
    """A number with a Python format spec, such as `.2%`. A spreadsheet stores it as a number."""

    value: float | None
    format_spec: str


@dataclass(frozen=True)
class Joined:
    """Texts with a separator between them. Parts that are None or empty are skipped."""

    parts: Sequence[Text]
    separator: str = " "


@dataclass(frozen=True)
class LanguageName:
    """The name of a language, which a translation takes from CLDR."""

    code: str
    english_name: str


def find_label(id_prefix: str, key: str, default: Text = None) -> Text:
    """Return the message `<id_prefix>.<key>`. If there is none, return `default`, or else `key`.

    Use it for open sets of keys, such as the kinds of error that a plugin may add.
    """
    message_id = f"{id_prefix}.{key}"
    if _find_template(SOURCE_LANGUAGE, message_id) is None:
        return key.replace("_", " ") if default is None else default
    return Message(message_id)


class Translator(string.Formatter):
    """Formats `Text` in one of `REPORT_LANGUAGES`, with that language's numbers and dates.

    >>> Translator("en").translate(Message("common.utterances", count=1))
    '1 utterance'
    >>> Translator("vi").translate(Number(1234.5, ",.1f"))
    '1.234,5'
    """

    def __init__(self, language: str = SOURCE_LANGUAGE) -> None:
        if language not in REPORT_LANGUAGES:
            raise ValueError(f"language must be one of {REPORT_LANGUAGES}, not {language!r}")
        self.language = language

    def translate(self, text: Text) -> str:
        """Return `text` as a string in this translator's language."""
        return self.format_field(text, "")

    def format_field(self, value: Text | Sequence[Text], format_spec: str) -> str:
        """Format one value. `string.Formatter` calls this for each field of a template."""
        if format_spec in ("lower", "upper"):
            text = self.format_field(value, "")
            return (text[:1].lower() if format_spec == "lower" else text[:1].upper()) + text[1:]
        match value:
            case str():
                return value
            case None:
                return NOT_MEASURED
            case Message():
                return self.vformat(self._get_template(value), (), value.arguments)
            case Number():
                return self.format_field(value.value, value.format_spec)
            case int() | float():
                default_spec = "," if isinstance(value, int) else ",.6g"
                return format(value, format_spec or default_spec).translate(self._number_symbols)
            case Joined():
                parts = [self.translate(part) for part in value.parts if part is not None]
                return value.separator.join(part for part in parts if part)
            case LanguageName():
                return self._format_language_name(value)
            case datetime.date():
                return self._format_date(value)
            case Sequence():
                return self._format_list(value, int(format_spec or len(value)))
        raise TypeError(f"a {type(value).__name__} is not a Text")

    def _get_template(self, message: Message) -> str:
        message_ids = [message.id]
        if message.arguments.get("count") == 1:
            message_ids.insert(0, f"{message.id}_one")
        for language in (self.language, SOURCE_LANGUAGE):
            for message_id in message_ids:
                if (template := _find_template(language, message_id)) is not None:
                    return template
        raise KeyError(f"no catalog has the message {message.id!r}")

    def _format_list(self, items: Sequence[Text], max_count: int) -> str:
        shown_items = list(items[:max_count])
        if len(items) > max_count:
            shown_items.append(Message("common.more", count=len(items) - max_count))
        if len(shown_items) < 2:
            return self.translate(Joined(shown_items))
        first_items = Joined(shown_items[:-1], ", ")
        return self.translate(Message("common.list", first=first_items, last=shown_items[-1]))

    # Babel is imported only for a translation, because the import is 5% of a small English run.

    def _format_date(self, date: datetime.date) -> str:
        if self.language == SOURCE_LANGUAGE:
            return date.isoformat()
        from babel.dates import format_date

        return format_date(date, "medium", self.language)

    def _format_language_name(self, name: LanguageName) -> str:
        if self.language == SOURCE_LANGUAGE:
            return name.english_name
        from babel import Locale

        return str(Locale(self.language).languages.get(name.code, name.english_name))

    @cached_property
    def _number_symbols(self) -> dict[int, str]:
        """The `str.translate` table from Python's separators to this language's."""
        if self.language == SOURCE_LANGUAGE:
            return {}
        from babel.numbers import get_decimal_symbol, get_group_symbol

        return {
            ord("."): get_decimal_symbol(self.language),
            ord(","): get_group_symbol(self.language),
        }


def _find_template(language: str, message_id: str) -> str | None:
    catalog_name, _, key = message_id.partition(".")
    return load_catalog(language, catalog_name).get(key)


@cache
def load_catalog(language: str, catalog_name: str) -> dict[str, str]:
    """Return the templates of one catalog file by dotted key. A missing file has none."""
    path = CATALOG_DIRECTORY / language / f"{catalog_name}.toml"
    if not path.exists():
        return {}
    return dict(_flatten_table(tomllib.loads(path.read_text(encoding="utf-8"))))


def _flatten_table(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in table.items():
        if isinstance(value, str):
            yield prefix + key, value
        else:
            yield from _flatten_table(value, f"{prefix}{key}.")
