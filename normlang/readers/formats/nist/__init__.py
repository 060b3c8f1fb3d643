"""Registers NIST's timed formats. Their modules are imported only when a file needs them."""

import re
from collections.abc import Callable

from normlang.model import Transcript
from normlang.readers.lazy import import_lazily, make_recognizer
from normlang.readers.source import Reader, Source

NUMBER = r"-?\d+(?:[.,]\d+)?(?:[eE][-+]?\d+)?"
RTTM_ROW_TYPES = (
    "SPEAKER", "SPKR-INFO", "SEGMENT", "NOSCORE", "NO_RT_METADATA", "LEXEME", "NON-LEX",
    "NON-SPEECH", "FILLER", "EDIT", "IP", "SU", "CB", "A/P",
)  # fmt: skip

_RTTM_LINE = rf"(?:{'|'.join(RTTM_ROW_TYPES)})\s.*<NA>"
_STM_LINE = rf"\S+\s+(?:\d+|[A-Za-z]|NA)\s+\S+\s+{NUMBER}\s+{NUMBER}(?:\s|$)"
_CTM_LINE = (
    rf"\S+\s+(?:\d+|[A-Za-z])(?:\s+(?:{NUMBER}|\*)){{2}}\s+\S+"
    rf"(?:\s+(?:{NUMBER}|<?NA>?)(?:\s+(?:(?:un-|for-|non-)?lex|frag|fp|misc|noscore)(?:\s+\S+)?)?)?$"
)
_TWO_NUMBERS = r"[\d*][ \t]+[-\d*]"
_MIN_LINES_WITHOUT_DECIMALS = 10


def _make_recognizer(trigger: str, line_pattern: str) -> Callable[[Source], bool]:
    def matches_most_lines(source: Source) -> bool:
        sample = source.sample
        if 2 * sum(1 for line in sample if re.match(line_pattern, line)) <= len(sample):
            return False
        # Digits that were read out one by one, as in `số 0 9 1 2`, are not times.
        has_times = any(re.search(r"\d[.,]\d|<NA>", line) for line in sample)
        return has_times or len(sample) >= _MIN_LINES_WITHOUT_DECIMALS

    return make_recognizer(trigger, matches_most_lines)


def _refuse_uem(source: Source) -> Transcript:
    raise source.error("a UEM file holds regions and no transcript; pass it with --uem")


def _define_reader(name: str, trigger: str, line_pattern: str) -> Reader:
    read = import_lazily(f"{__name__}.{name}:read_{name}")
    return Reader(name, read, (f".{name}",), _make_recognizer(trigger, line_pattern))


READERS = [
    _define_reader("rttm", "<NA>", _RTTM_LINE),
    _define_reader("ctm", _TWO_NUMBERS, _CTM_LINE),
    _define_reader("stm", _TWO_NUMBERS, _STM_LINE),
    Reader("uem", _refuse_uem, (".uem",)),
]
