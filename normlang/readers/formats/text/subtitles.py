"""SRT and WebVTT, including Teams, Zoom, YouTube's rolling captions and Whisper's highlights."""

import html
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise

from normlang.errors import InputError
from normlang.model import Transcript
from normlang.readers.formats.text.animations import find_growth_ranges, find_highlight_ranges
from normlang.readers.formats.text.cues import (
    CueLine,
    extract_speakers,
    make_transcript,
    strip_dialogue_dashes,
)
from normlang.readers.formats.text.markdown import keep_code_blocks
from normlang.readers.jsontext import parse_records
from normlang.readers.source import AmbiguousFormatError, Source
from normlang.readers.subwords import join_token_segments
from normlang.readers.values import (
    InvalidValueError,
    check_interval,
    normalize_label,
    parse_seconds,
    quote_value,
    strip_control_tokens,
)

_TIME = r"-?\d+:\d+(?::\d+)?(?:[.,]\d+|:\d{3})?"
_TIMING = re.compile(rf"\s*({_TIME})\s*-->\s*({_TIME})(?:\s.*)?")
_INVALID_TIMING = re.compile(r".*-->|\s*\d+:\d+:\d+[.,]\d{3}|\s*\d+:[\d:.,]+\s*[-–—]+>")
_METADATA_BLOCK = re.compile(r"NOTE(?:\s|$)|(?:STYLE|REGION)\s*$")
_VOICE_TAG = re.compile(r"<v(?:\.[^\s<>]*)?(?:\s([^<>]*))?>|</v>")
_WORD_TIME = re.compile(r"<\d+:[\d:.]+>")
_RUBY_TEXT = re.compile(r"<r[tp](?:\.[^\s<>]*)?>(?:[^<]|<(?!/?(?:r[tp]|ruby)\b))*+")
_FORMATTING_TAG = re.compile(
    r"</?(?:[biusv]|c|em|strong|font|span|lang|ruby|r[tp])(?:[.\s][^<>]*)?>|</[A-Za-z][^<>]*>"
    r"|<\d+:[\d:.]+>|\{\\[^{}]*\}|\{/?[biu]\}|^\*\*(?=\w)|(?<=[\w:])\*\*(?=:|(?<=:..) )",
    re.IGNORECASE,
)
_LINE_BREAK = re.compile(r"<br\s*/?>|\\[Nnh]")
_ENTITY = re.compile(r"&#?\w{1,8};")
_MAX_TRANSITION_SECONDS = 0.05
"""Rolling captions repeat a finished line in a cue shorter than this."""


@dataclass
class _Cue:
    line_number: int
    start: float
    end: float
    texts: list[str]


def is_srt(source: Source) -> bool:
    """Return True if a counter precedes a timing. Timings without one are a typed transcript."""
    pairs = pairwise(source.sample[:6])
    return any(counter.isdigit() and _TIMING.fullmatch(timing) for counter, timing in pairs)


def read_subtitles(source: Source) -> Transcript:
    lines, notes = _read_cue_lines(source)
    lines, ambiguous_name = extract_speakers(lines)
    if ambiguous_name and not source.options.markup:
        raise AmbiguousFormatError(
            source,
            f"cues start with labels such as {quote_value(ambiguous_name)}",
            {"zoom": "these are speakers", "captions": "they are speech"},
        )
    first_lines = (line for timing, line in pairwise(source.lines) if "-->" in timing)
    return join_token_segments(make_transcript(source, lines, notes), first_lines)


def read_labelled_subtitles(source: Source) -> Transcript:
    lines, notes = _read_cue_lines(source)
    return make_transcript(source, extract_speakers(lines, is_declared=True)[0], notes)


def read_unlabelled_subtitles(source: Source) -> Transcript:
    return make_transcript(source, *_read_cue_lines(source))


def _read_cue_lines(source: Source) -> tuple[list[CueLine], list[str]]:
    """Return the lines of speech, and notes on what was left out."""
    cues, stray_line_numbers = _parse_cues(source)
    notes = []
    if stray_line_numbers:
        notes.append(
            f"lines outside any cue are not scored: {len(stray_line_numbers)}, "
            f"first in line {stray_line_numbers[0]}"
        )
    if merged_cues := _merge_animated_cues(cues):
        cues = merged_cues
        notes.append("the cues highlight one word at a time, so each line counts once")
    elif _is_rolling(cues):
        _drop_carried_lines(cues)
        notes.append("the captions roll, so lines that are carried over count once")
    return [line for cue in cues for line in _split_voices(source, cue)], notes


def _parse_cues(source: Source) -> tuple[list[_Cue], list[int]]:
    """Return the cues, and the numbers of the lines of text that belong to none."""
    lines = list(keep_code_blocks(source.lines))  # A chat model wraps its subtitles in one.
    timings = {
        index: match
        for index, line in enumerate(lines)
        if "-->" in line and (match := _TIMING.fullmatch(line))
    }
    is_vtt = next(filter(None, map(str.strip, lines)), "").upper().startswith("WEBVTT")
    bounds = [*timings, len(lines)]
    head = [(number, line) for number, line in enumerate(lines[: bounds[0]], 1) if line.strip()]
    for number, line in head[: -1 if timings else None]:
        if not is_vtt or _INVALID_TIMING.match(line):
            raise _make_timing_error(source, number)
    cues = []
    stray_line_numbers: list[int] = []
    for cue_number, (index, stop) in enumerate(pairwise(bounds), 1):
        try:
            times = check_interval(*map(parse_seconds, timings[index].groups()))
        except InvalidValueError as error:
            raise source.error(str(error), index + 1) from None
        body = lines[index + 1 : stop]
        if stop < len(lines):
            body = _strip_next_cue_id(body, str(cue_number + 1))
        texts, stray = _parse_cue_body(source, body, index + 2, is_vtt)
        cues.append(_Cue(index + 1, *times, texts))
        stray_line_numbers += stray
    return cues, stray_line_numbers


def _make_timing_error(source: Source, line_number: int) -> InputError:
    message = "a cue has no valid times; write them as 00:00:01.500 --> 00:00:04.000"
    return source.error(message, line_number)


def _strip_next_cue_id(body: list[str], next_counter: str) -> list[str]:
    """Return the lines between two timings without the id of the second cue."""
    indexes = [index for index, line in enumerate(body) if line.strip()]
    if not indexes or _INVALID_TIMING.match(body[indexes[-1]]):
        return body
    last = indexes[-1]
    follows_blank = last > 0 and not body[last - 1].strip()
    precedes_timing = last == len(body) - 1
    if body[last].strip() == next_counter:
        return body[:last] if follows_blank or precedes_timing else body
    return body[:last] if follows_blank and precedes_timing else body


def _parse_cue_body(
    source: Source, body: Sequence[str], first_line_number: int, is_vtt: bool
) -> tuple[list[str], list[int]]:
    """Return the lines of a cue, and the numbers of the stray lines after it.

    An empty line ends a WebVTT cue. In SRT, the text after one still belongs to the cue.
    """
    texts, stray_line_numbers = [], []
    in_metadata = follows_blank = has_text = has_ended = False
    for number, line in enumerate(body, first_line_number):
        if not line.strip():
            in_metadata, follows_blank = False, True
            has_ended = has_ended or (is_vtt and has_text and not line)
            if line:
                texts.append(line)
        elif in_metadata or (follows_blank and _METADATA_BLOCK.match(line)):
            in_metadata = True
        elif _INVALID_TIMING.match(line) or (follows_blank and has_text and line.strip().isdigit()):
            raise _make_timing_error(source, number)
        elif has_ended:
            stray_line_numbers.append(number)
        else:
            follows_blank, has_text = False, True
            texts.append(line)
    return texts, stray_line_numbers


@lru_cache(maxsize=4096)
def _strip_markup(text: str) -> str:
    """Remove formatting. Other tags, such as `<unk>`, are left to the normalizer."""
    text = _FORMATTING_TAG.sub("", _RUBY_TEXT.sub("", _LINE_BREAK.sub(" ", text)))
    text = strip_control_tokens(text)
    return " ".join(_ENTITY.sub(lambda entity: html.unescape(entity[0]), text).split())


def _get_visible_lines(cue: _Cue) -> list[str]:
    return list(filter(None, map(_strip_markup, cue.texts)))


def _merge_animated_cues(cues: Sequence[_Cue]) -> list[_Cue]:
    """Return one cue for each line that is shown word by word, or [] if there is none."""
    raw_texts = ["\n".join(cue.texts) for cue in cues]
    visible_texts = ["\n".join(_get_visible_lines(cue)) for cue in cues]
    ranges = find_highlight_ranges(raw_texts, visible_texts)
    if not ranges and not _is_rolling(cues):
        ranges = find_growth_ranges(visible_texts, [(cue.start, cue.end) for cue in cues])
    return [replace(cues[indexes[-1]], start=cues[indexes[0]].start) for indexes in ranges]


def _is_rolling(cues: Sequence[_Cue]) -> bool:
    if any("<c" in text and _WORD_TIME.search(text) for cue in cues for text in cue.texts):
        return True
    scroll_count = 0
    has_transition = False
    for cue, (previous, current) in zip(
        cues[1:], pairwise(map(_get_visible_lines, cues)), strict=True
    ):
        if current and current[:1] == previous[-1:]:
            scroll_count += len(current) > 1
            has_transition |= 0 < cue.end - cue.start < _MAX_TRANSITION_SECONDS
    return scroll_count >= (1 if has_transition else max(2, len(cues) / 2))


def _drop_carried_lines(cues: Sequence[_Cue]) -> None:
    """Delete a cue's first line if it is carried over. A spoken repeat is in the second line."""
    previous = ""
    for cue in cues:
        if cue.texts and not _WORD_TIME.search(cue.texts[0]):
            has_scrolled = len(cue.texts) > 1 or cue.end - cue.start < _MAX_TRANSITION_SECONDS
            is_repeat = _strip_markup(cue.texts[0]) == _strip_markup(previous)
            if is_repeat and (has_scrolled or _WORD_TIME.search(previous)):
                del cue.texts[0]
        previous = next((text for text in reversed(cue.texts) if _strip_markup(text)), previous)


def _split_voices(source: Source, cue: _Cue) -> Iterator[CueLine]:
    """Yield each line of `cue` without markup, with the name in its voice tag."""
    payload = "\n".join(cue.texts).strip()
    if payload.startswith("{") and '"spokenText"' in payload:
        entry = parse_records(payload, source.path, cue.line_number + 1)[0].value
        payload = f"<v {entry.get('speakerName') or ''}>{entry.get('spokenText') or ''}"
    parts = [None, *_VOICE_TAG.split(payload)]
    for voice, span in zip(parts[::2], parts[1::2], strict=True):
        speaker = normalize_label(_strip_markup(voice)) if voice else None
        texts = list(map(_strip_markup, (span or "").split("\n")))
        for text in filter(None, strip_dialogue_dashes(texts)):
            yield CueLine(cue.line_number, cue.start, cue.end, text, speaker or None)
