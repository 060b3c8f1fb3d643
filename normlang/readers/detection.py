"""Selects the reader for a file, by its suffix and its content."""

from normlang.errors import InputError
from normlang.plugins import collect_hook_items
from normlang.readers import names
from normlang.readers.decoding import STDIN
from normlang.readers.formats import json
from normlang.readers.source import AmbiguousFormatError, Reader, Source

_TEXT_SUFFIX = ".txt"


def list_readers(include_plugins: bool = True) -> tuple[Reader, ...]:
    """Return the built-in readers, then those of installed plugins."""
    return collect_hook_items("normlang_readers", "normlang.readers.builtin", include_plugins)


def get_reader(format: str) -> Reader:
    """Return the reader whose name is `format`. Plugins are loaded only if none is built in."""
    for include_plugins in (False, True):
        for reader in list_readers(include_plugins):
            if reader.name == format.lower():
                return reader
    known_formats = ", ".join(sorted(reader.name for reader in list_readers()))
    raise InputError(f"unknown format {format!r}; use one of {known_formats}")


def detect_reader(source: Source, reference_format: str | None = None) -> Reader:
    """Return the reader for `source`. An ambiguous hypothesis takes `reference_format`."""
    if source.options.format or source.path == STDIN:
        return get_reader(source.options.format or "lines")
    try:
        return _detect_by_suffix_and_content(source)
    except AmbiguousFormatError as error:
        if reference_format not in error.formats:
            raise
        return get_reader(reference_format)


def _detect_by_suffix_and_content(source: Source) -> Reader:
    suffix = names.get_suffix(source.path)
    if suffix in json.SUFFIXES:
        return _detect_json_reader(source, suffix)
    built_in_readers = list_readers(include_plugins=False)
    if suffix != _TEXT_SUFFIX:
        for reader in built_in_readers:
            if suffix in reader.suffixes:
                return reader
        if plugin_reader := _find_plugin_reader(source, suffix):
            return plugin_reader
    if json.is_json(source):
        return _detect_json_reader(source, ".json")
    for reader in built_in_readers:
        if reader.recognizes and reader.recognizes(source):
            return reader
    return get_reader("lines")


def _detect_json_reader(source: Source, suffix: str) -> Reader:
    if format := json.detect_format(source):
        return get_reader(format)
    return _find_plugin_reader(source, suffix) or get_reader("json")


def _find_plugin_reader(source: Source, suffix: str) -> Reader | None:
    built_in_count = len(list_readers(include_plugins=False))
    for reader in list_readers()[built_in_count:]:
        if suffix in reader.suffixes and (not reader.recognizes or reader.recognizes(source)):
            return reader
    return None
