"""The one exception that bad input raises, and the checks of arguments."""

from os import PathLike
from typing import Any

FilePath = str | PathLike[str]


class InputError(ValueError):
    """Input that cannot be scored. The message names the cause and the remedy.

    >>> print(InputError("id 'a' is repeated; give each row its own id", "ref.csv", 7))
    ref.csv:7: id 'a' is repeated; give each row its own id
    """

    def __init__(self, message: str, path: FilePath | None = None, line: int | None = None) -> None:
        location = f"{path}:{line}" if path and line else path
        super().__init__(f"{location}: {message}" if location else message)


def check_type(parameter: str, value: object, expected_type: Any, description: str) -> None:
    if not isinstance(value, expected_type):
        raise InputError(f"{parameter} is of type {type(value).__name__}; give {description}")


def check_collar(collar: float, parameter: str = "collar") -> None:
    if not hasattr(collar, "__float__"):
        check_type(parameter, collar, float, "a number of seconds")
    if not 0 <= collar < float("inf"):
        raise InputError(f"{parameter} is {collar}; give a finite number of seconds, 0 or more")
