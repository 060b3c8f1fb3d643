"""Registers the generic languages, which share one grammar and differ only in their data."""

from collections.abc import Iterator
from functools import partial

from normlang.languages.generic.data import list_unmeasured, load_index, load_language_data
from normlang.plugins import hookimpl
from normlang.text.language import Language, LanguageEntry
from normlang.text.phrases import entries


def _load_language(code: str) -> Language:
    from normlang.languages.generic.assembly import build_language

    return build_language(load_language_data(code))


def _list_unmeasured(code: str) -> tuple[str, ...]:
    return list_unmeasured(load_language_data(code))


@hookimpl
def normlang_languages() -> Iterator[LanguageEntry]:
    for code, row in load_index().items():
        aliases = entries(row.get("aliases", ""))
        load = partial(_load_language, code)
        yield LanguageEntry(code, row["name"], load, aliases, partial(_list_unmeasured, code))
