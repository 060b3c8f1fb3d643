"""The word lists in `rules/` that the readers use."""

import re
import tomllib
import unicodedata
from collections.abc import Mapping
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any


@lru_cache(maxsize=4096)
def fold_case(text: str) -> str:
    """Return `text` in NFC and lower case, with single spaces."""
    return unicodedata.normalize("NFC", " ".join(text.casefold().split()))


@cache
def load_word_lists(file_name: str) -> Mapping[str, Any]:
    return tomllib.loads(files("normlang.rules").joinpath(file_name).read_text("utf-8"))


@cache
def get_keywords(list_name: str) -> frozenset[str]:
    """Return a list of `transcripts.toml`, with each entry passed through `fold_case`."""
    return frozenset(map(fold_case, load_word_lists("transcripts.toml")[list_name]))


def join_keywords(list_name: str) -> str:
    """Return a pattern for the entries of a list of `transcripts.toml`, longest first."""
    return "|".join(map(re.escape, sorted(get_keywords(list_name), key=len, reverse=True)))


@lru_cache(maxsize=4096)
def is_non_speech_tag(text: str) -> bool:
    """Return True if `text`, without its brackets, is a tag of any built-in language.

    >>> is_non_speech_tag("Tiếng cười"), is_non_speech_tag("Lan")
    (True, False)
    """
    return _fold_tag(text) in _load_tags()


def _fold_tag(text: str) -> str:
    return re.sub(r"[\s_\[\]-]", "", fold_case(text))


@cache
def _load_tags() -> frozenset[str]:
    sections = [load_word_lists("tags.toml")]
    for directory in files("normlang.rules").iterdir():
        if directory.joinpath("conventions.toml").is_file():
            sections.append(load_word_lists(f"{directory.name}/conventions.toml").get("tags", {}))
    entries = [entry for section in sections for entry in section.values()]
    texts = [entry for entry in entries if isinstance(entry, str)]
    return frozenset(map(_fold_tag, re.split(r"[|\n]", "\n".join(texts)))) - {""}
