"""Registers the built-in formats."""

from normlang.plugins import hookimpl
from normlang.readers.formats import json, nist, text
from normlang.readers.source import Reader


@hookimpl
def normlang_readers() -> list[Reader]:
    # The first reader that recognizes a file reads it, so specific formats precede general ones.
    return [*json.READERS, *nist.READERS, *text.READERS]
