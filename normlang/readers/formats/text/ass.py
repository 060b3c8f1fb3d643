"""SubStation Alpha subtitles (ASS and SSA), as Aegisub saves them."""

import re
from typing import NamedTuple

from pysubs2 import SSAEvent, SSAFile

from normlang.model import Transcript
from normlang.readers.formats.text.animations import find_highlight_ranges
from normlang.readers.formats.text.cues import (
    CueLine,
    extract_speakers,
    make_transcript,
    strip_dialogue_dashes,
)
from normlang.readers.source import Source
from normlang.readers.values import check_interval, normalize_label

_FIELD_COUNT = 10
_EVENT_FORMAT = re.compile(
    r"Format:\s*\w+,\s*Start,\s*End,\s*Style,\s*(?:Name|Actor),(?:\s*\w+,){4}\s*Text", re.IGNORECASE
)
_DRAWING_MODE = re.compile(r"\\p[1-9]")


class _Event(NamedTuple):
    line: CueLine
    """Its text may have several lines."""
    raw_text: str


def read_ass(source: Source) -> Transcript:
    events = sorted(_read_events(source), key=lambda event: event.line.start)
    cues = [event.line for event in events]
    if ranges := find_highlight_ranges([e.raw_text for e in events], [cue.text for cue in cues]):
        cues = [cues[indexes[0]]._replace(end=cues[indexes[-1]].end) for indexes in ranges]
    lines = []
    for cue in cues:
        texts = [" ".join(text.split()) for text in cue.text.split("\n")]
        lines += [cue._replace(text=text) for text in strip_dialogue_dashes(texts)]
    return make_transcript(source, extract_speakers(lines)[0])


def _read_events(source: Source) -> list[_Event]:
    events: dict[tuple[float, float, str, str], _Event] = {}
    has_events = False
    for number, line in enumerate(map(str.strip, source.packed), 1):
        if line.startswith("Format:") and "Start" in line:
            has_events = bool(_EVENT_FORMAT.fullmatch(line))
        if not line.startswith("Dialogue:") or not has_events:
            continue
        event, start, end = _parse_event(source, line, number)
        if not _DRAWING_MODE.search(event.text):
            cue = CueLine(number, start, end, event.plaintext, normalize_label(event.name) or None)
            # An outline or a shadow is a copy of the event on another layer.
            events.setdefault((start, end, event.name, cue.text), _Event(cue, event.text))
    if not has_events:
        raise source.error("has no [Events] section in the standard format; save it with Aegisub")
    return list(events.values())


def _parse_event(source: Source, line: str, number: int) -> tuple[SSAEvent, float, float]:
    """Parse one line at a time, because pysubs2 reports no line numbers."""
    try:
        if line.count(",") >= _FIELD_COUNT - 1:
            [event] = SSAFile.from_string(line, format_="ssa" if "Marked=" in line[:20] else "ass")
            return event, *check_interval(event.start / 1000, event.end / 1000)
    except ValueError:
        pass
    raise source.error(
        "the event has invalid fields or times; write it as "
        "Dialogue: 0,0:00:01.50,0:00:04.00,Default,Name,0,0,0,,text",
        number,
    )
