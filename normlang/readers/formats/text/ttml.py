"""TTML, also known as DFXP: the XML subtitles of broadcasters, video editors and YouTube."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from xml.etree.ElementTree import Element

from normlang.model import Transcript
from normlang.readers.formats.text.containers import XmlError, iterate_elements
from normlang.readers.formats.text.cues import (
    CueLine,
    extract_speakers,
    make_transcript,
    strip_dialogue_dashes,
)
from normlang.readers.source import Source
from normlang.readers.values import (
    InvalidValueError,
    check_interval,
    make_interval,
    normalize_label,
    parse_seconds,
)

_OFFSET_TIME = re.compile(r"(\d+(?:\.\d+)?)(h|ms|m|s|f|t)")
_FRAME_TIME = re.compile(r"(\d+:\d\d:\d\d):(\d+)")
_DEFAULT_FRAME_RATE = "30"
_REMEDY = "export the subtitles as SRT"


def read_ttml(source: Source) -> Transcript:
    lines: list[CueLine] = []
    rates: Mapping[str, str] = {}
    agent_names: dict[str, str] = {}
    chunks = (f"{block}\n" for block in source.packed.blocks)
    try:
        elements = iterate_elements(chunks, {"p", "agent"}, {"tt", "body", "div"})
        for number, element in enumerate(elements):
            if element.tag == "tt":
                rates = element.attrib
            elif element.tag == "agent":
                agent_names[element.get("id", "")] = normalize_label("".join(element.itertext()))
            elif element.tag == "p":
                lines += _read_paragraph(element, number, rates, agent_names)
            elif _parse_time(element.get("begin", "0"), rates):
                raise InvalidValueError(f"the times of its cues are relative to a <{element.tag}>")
    except (XmlError, InvalidValueError) as error:
        raise source.error(f"is not a readable TTML file: {error}; {_REMEDY}") from None
    transcript = make_transcript(source, extract_speakers(lines)[0])
    # The cues were numbered by element, which is no line number.
    return replace(transcript, segments=[cue._replace(line=None) for cue in transcript.segments])


def _read_paragraph(
    paragraph: Element, number: int, rates: Mapping[str, str], agent_names: Mapping[str, str]
) -> Iterator[CueLine]:
    start = _parse_time(paragraph.get("begin", ""), rates)
    if "end" in paragraph.attrib:
        _, end = check_interval(start, _parse_time(paragraph.attrib["end"], rates))
    else:
        _, end = make_interval(start, _parse_time(paragraph.get("dur", ""), rates))
    agent = paragraph.get("agent", "")
    texts = [" ".join(text.split()) for text in "".join(_iterate_text(paragraph)).split("\n")]
    for text in filter(None, strip_dialogue_dashes(texts)):
        yield CueLine(number, start, end, text, agent_names.get(agent) or agent or None)


def _iterate_text(element: Element) -> Iterator[str]:
    """Yield the visible text. Only a `<br/>` gives a line break."""
    yield "\n" if element.tag == "br" else (element.text or "").replace("\n", " ")
    for child in element:
        if child.tag in ("span", "br") and child.get("ruby") not in ("text", "delimiter"):
            yield from _iterate_text(child)
        yield (child.tail or "").replace("\n", " ")


def _parse_time(literal: str, rates: Mapping[str, str]) -> float:
    """Return the seconds in a clock time, or in a count of units, frames or ticks.

    >>> [_parse_time(time, {"frameRate": "25"}) for time in ("1500ms", "00:00:01:05", "50f")]
    [1.5, 1.2, 2.0]
    """
    frame_rate = parse_seconds(rates.get("frameRate", _DEFAULT_FRAME_RATE)) or 1
    if clock := _FRAME_TIME.fullmatch(literal):
        return parse_seconds(clock[1]) + parse_seconds(clock[2]) / frame_rate
    if offset := _OFFSET_TIME.fullmatch(literal):
        tick_rate = parse_seconds(rates.get("tickRate", "1")) or 1
        rate = {"h": 1 / 3600, "m": 1 / 60, "s": 1, "ms": 1000, "f": frame_rate, "t": tick_rate}
        return parse_seconds(float(offset[1]) / rate[offset[2]])
    return parse_seconds(literal)
