"""Registers the languages that have their own grammar, through the hook that any plugin uses."""

from collections.abc import Iterator
from functools import partial
from importlib import import_module

from normlang.plugins import hookimpl
from normlang.text.language import Language, LanguageEntry


def _import_language(code: str) -> Language:
    language: Language = import_module(f"{__name__}.{code}").LANGUAGE
    return language


@hookimpl
def normlang_languages() -> Iterator[LanguageEntry]:
    yield LanguageEntry("vi", "Vietnamese", partial(_import_language, "vi"), ("vie",))
    yield LanguageEntry("th", "Thai", partial(_import_language, "th"), ("tha",))
    yield LanguageEntry("en", "English", partial(_import_language, "en"), ("eng",))
