"""The exit statuses, and the conversion of every failure to one status and one line of text."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import click

from normlang.errors import InputError

ALARM = 1
"""A threshold was exceeded, or a system drifted. No failure may use this status."""
BAD_INPUT = 2
RUN_FAILED = 3
# Shells report 128 plus the signal number for SIGINT and SIGPIPE.
INTERRUPTED = 130
BROKEN_PIPE = 141

_TRACEBACK_VARIABLE = "NORMLANG_TRACEBACK"


@contextmanager
def exit_on_failure() -> Iterator[None]:
    """Flush standard output, and convert an exception to a message and a `SystemExit`.

    Python and click would exit with 1 for most exceptions, which is the status of an alarm.
    """
    try:
        try:
            yield
        finally:
            sys.stdout.flush()
    except click.exceptions.Exit:
        raise
    except click.ClickException as error:
        error.exit_code = BAD_INPUT  # type: ignore[misc]
        raise
    except BrokenPipeError:
        sys.exit(BROKEN_PIPE)
    except KeyboardInterrupt, click.Abort:
        _print_error("interrupted")
        sys.exit(INTERRUPTED)
    except InputError as error:
        _print_error(str(error))
        sys.exit(BAD_INPUT)
    except Exception as error:
        if os.environ.get(_TRACEBACK_VARIABLE):
            sys.excepthook(type(error), error, error.__traceback__)
        _print_error(_describe_failure(error))
        sys.exit(RUN_FAILED)


def _describe_failure(error: Exception) -> str:
    from concurrent.futures import BrokenExecutor

    if isinstance(error, BrokenExecutor):
        return f"{error}, possibly for lack of memory; run again with --jobs 1"
    if isinstance(error, MemoryError):
        return "out of memory; run again with --jobs 1, or split the input"
    return (
        f"unexpected {type(error).__name__}: {error}; "
        f"set {_TRACEBACK_VARIABLE}=1 to print the traceback"
    )


def _print_error(message: str) -> None:
    from normlang.report.display import replace_control_characters

    # If standard error is not writable either, the exit status alone reports the failure.
    with suppress(OSError, InputError):
        click.echo(f"normlang: {replace_control_characters(message)}", err=True)
