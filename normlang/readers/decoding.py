"""Decompresses and decodes input files."""

import io
import os
import sys
from collections.abc import Iterator
from importlib import import_module
from itertools import chain
from typing import IO

from normlang.errors import FilePath, InputError
from normlang.packed import PackedLines

STDIN = "-"
MAX_BYTES = 1 << 30
TOO_LARGE = f"is larger than the limit of {MAX_BYTES >> 30} GiB; split it into smaller files"
_CHUNK_BYTES = 1 << 14
_MAX_BUFFERED_BYTES = 1 << 26
_COMPRESSION_MODULES = {".gz": "gzip", ".zst": "compression.zstd"}


class DecodeError(InputError):
    """A file that is not text in the expected encoding."""


def format_path(path: FilePath) -> str:
    """Return `path` as error messages print it."""
    return "<stdin>" if path == STDIN else os.fspath(path)


def make_read_error(path: FilePath, error: Exception) -> InputError:
    reason = getattr(error, "strerror", None) or error
    return InputError(f"cannot be read ({reason}); check the path and the file", format_path(path))


def _make_decode_error(path: FilePath, encoding: str | None, line: int | None) -> DecodeError:
    """Return the error for invalid bytes in `line`, or for a binary file if `line` is None."""
    if line is None:
        message = (
            "is a binary file, not text; export it as text, CSV or .xlsx. "
            "For UTF-16 without a byte-order mark, pass --encoding utf-16le"
        )
    elif encoding:
        message = (
            f"is not {encoding} text; correct --encoding, or save every file as UTF-8. "
            "Where only the hypotheses differ, pass --hyp-encoding"
        )
    else:
        message = (
            "is not UTF-8 text; save it as UTF-8, or name its encoding, "
            "as in --encoding windows-1258 or --encoding tis-620"
        )
    return DecodeError(message, format_path(path), line)


def read_bytes(path: FilePath) -> bytes:
    """Return the content of a file, decompressed if its suffix says so."""
    return b"".join(_read_chunks(path))


def read_text(path: FilePath, encoding: str | None = None) -> str:
    """Return the text of a file, without its byte-order mark and with `\\n` as the line ending."""
    return "\n".join(_read_blocks(path, encoding, "strict"))


def read_lines(path: FilePath, encoding: str | None = None, errors: str = "strict") -> PackedLines:
    """Return the lines of a file. `errors` is the codec's error handler."""
    *blocks, last_line = _read_blocks(path, encoding, errors)
    return PackedLines([*blocks, last_line] if last_line else blocks)


def _read_blocks(path: FilePath, encoding: str | None, errors: str) -> list[str]:
    """Return the text in blocks of whole lines, then the text after the last line break.

    Decoding chunk by chunk keeps only one copy of the text in memory.
    """
    import webencodings

    if encoding and not (encoding.isascii() and webencodings.lookup(encoding)):
        raise InputError(
            f"unknown encoding {encoding!r}; use a name such as utf-8, windows-1258 or tis-620"
        )
    blocks: list[str] = []
    partial_line: list[str] = []
    newline_decoder = io.IncrementalNewlineDecoder(None, translate=True)
    decoder = webencodings.IncrementalDecoder(encoding or "utf-8", errors)
    try:
        for chunk in chain(_read_chunks(path), [b""]):
            text = decoder.decode(chunk, final=not chunk)
            # Searching the bytes is far faster than searching text that is not ASCII.
            if (b"\0" in chunk or not chunk) and "\0" in text:
                raise _make_decode_error(path, encoding, None)
            whole_lines, line_break, remainder = newline_decoder.decode(text).rpartition("\n")
            if line_break:
                blocks.append("".join([*partial_line, whole_lines]))
                partial_line.clear()
            partial_line.append(remainder)
    except UnicodeDecodeError as error:
        line = len(PackedLines(blocks)) + error.object.count(b"\n", 0, error.start) + 1
        raise _make_decode_error(path, encoding, None if b"\0" in error.object else line) from None
    return blocks + "".join([*partial_line, newline_decoder.decode("", final=True)]).split("\n")


def _read_chunks(path: FilePath) -> Iterator[bytes]:
    compression = _COMPRESSION_MODULES.get(os.path.splitext(path)[1].lower())
    try:
        if path == STDIN:
            yield from _read_standard_input()
        elif os.path.getsize(path) > MAX_BYTES:
            raise InputError(TOO_LARGE, path)
        elif compression:
            yield from _decompress_chunks(path, compression)
        else:
            with open(path, "rb") as file:
                yield from _read_up_to_limit(file, path)
    except OSError as error:
        raise make_read_error(path, error) from None


def _read_standard_input() -> Iterator[bytes]:
    """Yield the chunks once the size is known, so that an endless pipe costs no memory."""
    from tempfile import SpooledTemporaryFile

    with SpooledTemporaryFile(_MAX_BUFFERED_BYTES) as file:
        for chunk in _read_up_to_limit(sys.stdin.buffer, STDIN):
            file.write(chunk)
        file.seek(0)
        yield from _read_up_to_limit(file, STDIN)


def _decompress_chunks(path: FilePath, module_name: str) -> Iterator[bytes]:
    import zlib

    module = import_module(module_name)
    try:
        with module.open(path) as file:
            # Seeking decompresses without storing, so the size is checked in constant memory.
            if file.seek(MAX_BYTES + 1) > MAX_BYTES:
                raise InputError(f"once unpacked, it {TOO_LARGE}", path)
            file.seek(0)
            yield from _read_up_to_limit(file, path)
    except (EOFError, getattr(module, "ZstdError", zlib.error)) as error:
        raise make_read_error(path, error) from None


def _read_up_to_limit(file: IO[bytes], path: FilePath) -> Iterator[bytes]:
    byte_count = 0
    while chunk := file.read(_CHUNK_BYTES):
        byte_count += len(chunk)
        if byte_count > MAX_BYTES:
            raise InputError(TOO_LARGE, format_path(path))
        yield chunk
