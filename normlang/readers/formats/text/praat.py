"""Praat's TextGrid, in its long and short text forms and in binary.

All forms are the same sequence of numbers, strings and flags, and all other text is a comment.
The counts in that sequence reveal a truncated file, which praatio reads without an error.
"""

import os
import re
import struct
from collections.abc import Iterator

from normlang.model import Transcript
from normlang.readers.decoding import read_bytes
from normlang.readers.formats.text.tiers import Annotation, Tier, merge_tiers
from normlang.readers.source import Source
from normlang.readers.values import InvalidValueError, check_interval, parse_seconds

_TOKEN = re.compile(
    r'"(?P<string>(?:[^"]++|"")*+)"'
    r"|(?<![^\s=])(?P<number>[-+]?\d[\d.eE+-]*+)(?!\S)"
    r"|<(?P<flag>exists|absent)>"
    r"|!.*"
)
_BINARY_SIGNATURE = b"ooBinaryFile"
_UTF16_MARKER = 0xFFFF
_REMEDY = "open it in Praat and choose Save as text file"


class _TextScanner:
    def __init__(self, text: str) -> None:
        self._text = text
        self._matches = (match for match in _TOKEN.finditer(text) if match.lastgroup)
        self._offset = 0
        self.line_number = 1

    def read_header(self) -> str:
        """Return the class of the object in the file."""
        return self.read_class() if self.read_text().startswith("ooTextFile") else ""

    def read_text(self) -> str:
        return self._read_token("string")

    read_class = read_text

    def read_time(self) -> float:
        return parse_seconds(self._read_token("number"))

    def read_count(self) -> int:
        return int(self.read_time())

    def read_flag(self) -> bool:
        return self._read_token("flag") == "exists"

    def is_at_end(self) -> bool:
        return next(self._matches, None) is None

    def _read_token(self, kind: str) -> str:
        match = next(self._matches, None)
        offset = match.start() if match else len(self._text)
        self.line_number += self._text.count("\n", self._offset, offset)
        self._offset = offset
        if match is None or match.lastgroup != kind:
            raise InvalidValueError(f"the TextGrid lacks a {kind} here; {_REMEDY}")
        return match[kind].replace('""', '"')


class _BinaryScanner:
    """Reads big-endian values. A string follows its length."""

    line_number = None

    def __init__(self, content: bytes) -> None:
        self._content = content
        self._offset = len(_BINARY_SIGNATURE)

    def read_class(self) -> str:
        return self._read_bytes(self._read_bytes(1)[0]).decode("latin-1")

    read_header = read_class

    def read_text(self) -> str:
        length = int.from_bytes(self._read_bytes(2))
        if length != _UTF16_MARKER:
            return self._read_bytes(length).decode("latin-1")
        characters = []
        for _ in range(int.from_bytes(self._read_bytes(2))):
            code_unit = self._read_bytes(2)
            is_surrogate = 0xD8 <= code_unit[0] <= 0xDB
            characters.append(code_unit + self._read_bytes(2) if is_surrogate else code_unit)
        return b"".join(characters).decode("utf-16-be", "replace")

    def read_time(self) -> float:
        return parse_seconds(*struct.unpack(">d", self._read_bytes(8)))

    def read_count(self) -> int:
        return int.from_bytes(self._read_bytes(4))

    def read_flag(self) -> bool:
        return any(self._read_bytes(1))

    def is_at_end(self) -> bool:
        return self._offset == len(self._content)

    def _read_bytes(self, count: int) -> bytes:
        self._offset += count
        if self._offset > len(self._content):
            raise InvalidValueError(f"the binary TextGrid is truncated; {_REMEDY}")
        return self._content[self._offset - count : self._offset]


type _Scanner = _TextScanner | _BinaryScanner


def read_textgrid(source: Source) -> Transcript:
    # A pipe can be read only once, and is taken to be text.
    content = read_bytes(source.path) if os.path.isfile(source.path) else b""
    is_binary = content.startswith(_BINARY_SIGNATURE)
    scanner = (
        _BinaryScanner(content) if is_binary else _TextScanner("\n".join(source.packed.blocks))
    )
    try:
        tiers = list(_parse_tiers(scanner))
        if not scanner.is_at_end():
            raise InvalidValueError(f"the TextGrid has more entries than its sizes say; {_REMEDY}")
    except InvalidValueError as error:
        raise source.error(str(error), scanner.line_number) from None
    return merge_tiers(source, tiers)


def _parse_tiers(scanner: _Scanner) -> Iterator[Tier]:
    """Yield the interval tiers. A point tier marks instants, and holds no speech."""
    if scanner.read_header() != "TextGrid":
        raise InvalidValueError(f"is not a TextGrid; {_REMEDY}")
    _parse_interval(scanner)
    if not scanner.read_flag():
        return
    for _ in range(scanner.read_count()):
        tier_class, name = scanner.read_class(), scanner.read_text()
        _parse_interval(scanner)
        annotations = []
        for _ in range(scanner.read_count()):
            if tier_class == "IntervalTier":
                start, end = _parse_interval(scanner)
                text = scanner.read_text()
                annotations.append(Annotation(start, end, text, scanner.line_number))
            else:
                scanner.read_time()
                scanner.read_text()
        yield Tier(name, annotations)


def _parse_interval(scanner: _Scanner) -> tuple[float, float]:
    return check_interval(scanner.read_time(), scanner.read_time())
