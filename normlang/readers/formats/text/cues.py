"""Timed lines of text as segments, for subtitles and label tracks."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from normlang.model import Segment, Transcript
from normlang.readers.names import SpeakerSpellings
from normlang.readers.prefixes import Prefix, parse_label
from normlang.readers.source import Source
from normlang.readers.speakers import are_name_lines, classify_name, find_speakers, is_bare_name

_ROSTER_NUMBER = re.compile(r"^\d{1,3}[_.-] ?(?=[^\W\d][^:]{0,60}: )")
"""The number that a participant puts before a display name, as in `01_Lan: xin chào`."""


class CueLine(NamedTuple):
    """One line of a cue, without markup."""

    cue_line_number: int
    start: float
    end: float
    text: str
    speaker: str | None = None


def extract_speakers(
    lines: Sequence[CueLine], is_declared: bool = False
) -> tuple[list[CueLine], str | None]:
    """Move the speaker labels from the text of `lines` to their `speaker`.

    Also return a frequent label that could be a speaker or speech, if there is one.
    """
    if any(line.speaker for line in lines):
        return list(lines), None
    prefixes = _parse_labels(lines)
    labels = find_speakers(prefixes, is_declared)
    spellings = SpeakerSpellings()
    speaker = None
    attributed = []
    for index, (line, (text, label, _)) in enumerate(zip(lines, prefixes, strict=True)):
        if label and index in labels.indexes:
            speaker = spellings.get_spelling(label.name)
            line = line._replace(text=text)
        attributed.append(line._replace(speaker=speaker))
    return attributed, labels.ambiguous_name


def _parse_labels(lines: Sequence[CueLine]) -> list[Prefix]:
    """Return a prefix for each line. That of a wrapped line is empty, so that it is not counted."""
    numbers = [line.cue_line_number for line in lines]
    first_indexes = {i for i in range(len(lines)) if not i or numbers[i - 1] != numbers[i]}
    texts = [line.text for line in lines]
    names = {i: texts[i] if numbers[i + 1 : i + 2] == [numbers[i]] else "" for i in first_indexes}
    if are_name_lines(list(names.values())):
        for index, name in names.items():
            if is_bare_name(name):
                texts[index] = f"{name}:"
    prefixes = [parse_label(_ROSTER_NUMBER.sub("", text)) or Prefix(text) for text in texts]
    name_counts = Counter(prefix.label.name for prefix in prefixes if prefix.label)
    for index, (_, label, _) in enumerate(prefixes):
        is_speaker = label is not None and (
            name_counts[label.name] > 1
            or label.name.isupper()
            or classify_name(label.name) in ("numbered", "role")
        )
        if index not in first_indexes and not is_speaker:
            prefixes[index] = Prefix("")
    return prefixes


def make_transcript(
    source: Source, lines: Sequence[CueLine], notes: Sequence[str] = ()
) -> Transcript:
    """Return one segment for each speaker's consecutive lines in a cue."""
    segments = []
    for _, group in groupby(lines, lambda line: (line.cue_line_number, line.speaker)):
        turn = list(group)
        number, start, end, _, speaker = turn[0]
        if text := " ".join(line.text for line in turn if line.text):
            segments.append(Segment(text, None, source.name, speaker, start, end, line=number))
    if speakers := sorted({segment.speaker for segment in segments if segment.speaker}):
        notes = [*notes, f"read as speakers: {', '.join(speakers)}"]
    return Transcript(segments, notes=tuple(notes))


def strip_dialogue_dashes(texts: Sequence[str]) -> list[str]:
    """Return the lines of one cue without the dashes and `>>` that mark a change of speaker.

    A dash before a digit is a minus sign, unless another line has one directly before a letter.

    >>> strip_dialogue_dashes(["-Mấy?", "-25."]), strip_dialogue_dashes(["- Mấy?", "-5 độ."])
    (['Mấy?', '25.'], ['Mấy?', '-5 độ.'])
    """
    dashes = ("-", "–", "—")
    has_attached_dash = any(text.startswith(dashes) and text[1:2].isalpha() for text in texts)
    stripped = []
    for text in texts:
        if text.startswith(dashes) and (has_attached_dash or not text[1:2].isdigit()):
            text = text[1:]
        elif text.startswith(">>"):
            text = text.lstrip(">")
        stripped.append(text.lstrip())
    return stripped
