"""A regular expression that is compiled on first use."""

import re
from collections.abc import Callable, Iterator
from functools import cached_property

type _Matcher = Callable[..., re.Match[str] | None]


class LazyPattern:
    """Has the methods of `re.Pattern` that the rules use.

    Compiling a pattern takes as long as matching it a thousand times, and a small run never
    needs many of the patterns. Each method is cached as the compiled pattern's own bound
    method, so later calls have no wrapper.

    >>> LazyPattern("[0-9]+").search("A4")[0]
    '4'
    """

    def __init__(self, pattern: str, flags: int = 0) -> None:
        self.pattern, self._flags = pattern, flags

    @cached_property
    def _compiled(self) -> re.Pattern[str]:
        return re.compile(self.pattern, self._flags)

    @cached_property
    def match(self) -> _Matcher:
        return self._compiled.match

    @cached_property
    def fullmatch(self) -> _Matcher:
        return self._compiled.fullmatch

    @cached_property
    def search(self) -> _Matcher:
        return self._compiled.search

    @cached_property
    def finditer(self) -> Callable[..., Iterator[re.Match[str]]]:
        return self._compiled.finditer

    @cached_property
    def findall(self) -> Callable[..., list[str]]:
        return self._compiled.findall

    @cached_property
    def sub(self) -> Callable[..., str]:
        return self._compiled.sub
