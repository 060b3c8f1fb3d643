"""Standard output and standard error as UTF-8 streams on which no failed write goes unnoticed."""

import io
import os
import sys
from collections.abc import Buffer
from typing import Any, TextIO

from normlang.errors import InputError


class _CheckedWriter(io.RawIOBase):
    """A raw stream that raises on its first failed write, and discards all later writes.

    Otherwise the flush at interpreter shutdown would fail again, and change the exit status.
    """

    def __init__(self, raw_stream: Any, name: str) -> None:
        self._raw_stream = raw_stream
        self._has_failed = False
        self.name = name

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return int(self._raw_stream.fileno())

    def isatty(self) -> bool:
        return bool(self._raw_stream.isatty())

    def write(self, data: Buffer, /) -> int:
        if self._has_failed:
            return memoryview(data).nbytes
        try:
            # A non-blocking pipe returns None while it is full.
            while (byte_count := self._raw_stream.write(data)) is None:
                import select

                select.select([], [self._raw_stream], [])
        except OSError as error:
            self._has_failed = True
            if isinstance(error, BrokenPipeError):
                raise
            message = f"cannot be written ({error.strerror}); the output is incomplete"
            raise InputError(message, self.name) from None
        return int(byte_count)


def configure_standard_streams() -> None:
    """Replace `sys.stdout` and `sys.stderr` with checked streams."""
    sys.stdout = _wrap_stream(sys.stdout, "standard output")
    sys.stderr = _wrap_stream(sys.stderr, "standard error")


def _wrap_stream(stream: TextIO | None, name: str) -> TextIO:
    if stream is None:  # The caller closed the file descriptor to discard the output.
        return open(os.devnull, "w", encoding="utf-8", errors="replace")
    # With PYTHONUNBUFFERED, `stream.buffer` is the raw stream, and loses the rest of a short
    # write. A BufferedWriter retries it.
    raw_stream = getattr(stream.buffer, "raw", stream.buffer)
    return io.TextIOWrapper(
        io.BufferedWriter(_CheckedWriter(raw_stream, name)),
        encoding="utf-8",
        errors="replace",
        line_buffering=bool(stream.line_buffering) or raw_stream is stream.buffer,
    )
