"""Deferred imports, so that a run loads only the format modules that its files need."""

import re
from collections.abc import Callable
from importlib import import_module
from typing import Any

from normlang.readers.source import Source


def import_lazily(target: str) -> Callable[..., Any]:
    """Return a function that imports `target`, given as `module:function`, and calls it."""
    module_name, _, function_name = target.partition(":")

    def call_target(*args: Any) -> Any:
        return getattr(import_module(module_name), function_name)(*args)

    return call_target


def make_recognizer(pattern: str, recognizer: Callable[[Source], bool]) -> Callable[[Source], bool]:
    """Return a recognizer that calls `recognizer` only if `pattern` occurs in `source.sample`.

    In `pattern`, `^` and `$` match at the ends of each line.
    """

    def recognize_format(source: Source) -> bool:
        sample = "\n".join(source.sample)
        return bool(re.search(pattern, sample, re.MULTILINE)) and recognizer(source)

    return recognize_format
