"""Typed transcripts: turns with a speaker, a time or both, below an optional title block.

This one reader covers Teams, Zoom, Google Meet, Otter, the answers of chat models and a
transcriber's own document, as text or as the paragraphs of a Word file.
"""

from collections.abc import Iterable, Sequence
from itertools import islice, pairwise
from typing import NamedTuple

from normlang.model import Segment, Transcript
from normlang.readers.formats.text import titles
from normlang.readers.formats.text.markdown import Line, split_lines
from normlang.readers.formats.text.web_panes import remove_screen_reader_text
from normlang.readers.keywords import fold_case, get_keywords
from normlang.readers.names import SpeakerSpellings, is_id_like
from normlang.readers.prefixes import (
    TIMESTAMP,
    Prefix,
    Timestamp,
    is_timestamp,
    parse_lines,
    parse_prefixes,
)
from normlang.readers.source import AmbiguousFormatError, Source
from normlang.readers.speakers import (
    are_name_lines,
    classify_name,
    drop_other_labels,
    find_speakers,
    is_bare_name,
    list_uncertain_names,
)
from normlang.readers.subwords import join_token_segments
from normlang.readers.timestamps import select_prefixes, strip_trailing_timestamp
from normlang.readers.values import normalize_label, quote_value, strip_control_tokens

_SAMPLE_LINES = 400
_MAX_TITLE_LINES = 60
_MIN_TIMED_RATIO = 0.1
_MIN_COUNTER_RATIO = 0.2


class _Document(NamedTuple):
    lines: list[Line]
    prefixes: list[Prefix]
    """For each line, its speaker and its timestamp, if any, and its speech."""
    ambiguous_name: str | None

    def get_turn_indexes(self) -> list[int]:
        return [i for i, prefix in enumerate(self.prefixes) if prefix.label or prefix.timestamp]


def is_typed(source: Source) -> bool:
    document = _parse_document(islice(source.packed, _SAMPLE_LINES), is_declared=False)
    if (name := document.ambiguous_name) and not source.options.markup:
        raise AmbiguousFormatError(
            source,
            f"lines start with labels such as {quote_value(name)}",
            {"dialogue": "these are speakers", "lines": "they are speech"},
            list_uncertain_names(parse_prefixes(line.text)[0] for line in document.lines),
        )
    indexes = document.get_turn_indexes()
    if not indexes:
        return titles.has_frame(source.packed)
    if indexes[0] > _MAX_TITLE_LINES or not any(p.text for p in document.prefixes):
        return False
    if len(indexes) == 1 and indexes[0] > 0:
        return False
    names = [prefix.label.name for prefix in document.prefixes if prefix.label]
    if len(set(names)) == len(names) > 0 and all(map(_may_start_with_id, document.prefixes)):
        # In `utt_01 [00:05] text` and in `spk_01 text`, the label is the id of an utterance.
        return not all(map(is_id_like, names))
    if len(set(names)) > 1:
        return True
    return len(indexes) >= _MIN_TIMED_RATIO * (len(document.lines) - indexes[0])


def _may_start_with_id(prefix: Prefix) -> bool:
    """Return False if the line has a label that can only be a speaker."""
    if prefix.label is None or classify_name(prefix.label.name) == "phrase":
        return True
    return prefix.label.delimiter == "dash" and "_" in prefix.label.name and not prefix.timestamp


def read_typed(source: Source) -> Transcript:
    is_declared = source.options.format == "dialogue"
    document = _parse_document(source.packed, is_declared)
    if document.ambiguous_name:  # Only a hypothesis that follows the reference's format gets here.
        document = _parse_document(source.packed, is_declared=True)
    lines, prefixes, _ = document
    turn_indexes = document.get_turn_indexes()
    first, stop = 0, len(lines)
    if turn_indexes:
        first = titles.find_first_speech_line(lines[: turn_indexes[0]])
        if first < turn_indexes[0] and not is_declared:
            raise source.error(
                f"{quote_value(lines[first].text)} precedes the first turn and has no speaker or "
                f"time; delete it if it is a title, or pass {source.options.format_option} "
                "dialogue if it is speech",
                lines[first].number,
            )
        stop = titles.find_footer(lines, turn_indexes, bool(prefixes[turn_indexes[-1]].text))
    else:
        lines = list(titles.strip_preamble(lines))
        prefixes = [Prefix(line.text) for line in lines]
    segments = _build_turns(source, lines[first:stop], prefixes[first:stop])
    if not is_declared:
        _check_speakers(source, segments)
    transcript = Transcript(segments, notes=_make_notes(segments, lines[stop:], source))
    # whisper.cpp prints two spaces between the times and the text.
    return join_token_segments(transcript, (line.partition("]  ")[2] for line in source.packed))


def _check_speakers(source: Source, segments: Sequence[Segment]) -> None:
    """Refuse the console output of a program, whose field names have the form of speakers."""
    for segment in segments:
        if segment.speaker and fold_case(segment.speaker) in get_keywords("log_fields"):
            raise source.error(
                f"{quote_value(segment.speaker)} is a field of a program's log; save the final "
                f"texts alone, or pass {source.options.format_option} dialogue if it is a speaker",
                segment.line,
            )


def _make_notes(
    segments: Sequence[Segment], footer: Sequence[Line], source: Source
) -> tuple[str, ...]:
    notes = []
    if speakers := sorted({segment.speaker for segment in segments if segment.speaker}):
        notes.append(f"read as speakers: {', '.join(speakers)}")
    first_line = next((segment.line for segment in segments if segment.line), 1)
    if any(map(str.strip, islice(source.packed, first_line - 1))):
        notes.append(f"the first turn is in line {first_line}; the lines above it are not scored")
    if footer:
        notes.append(f"the footer from line {footer[0].number} on is not scored")
    return tuple(notes)


def _parse_document(raw_lines: Iterable[str], is_declared: bool) -> _Document:
    lines = remove_screen_reader_text(list(split_lines(raw_lines, titles.is_notice)))
    title_line_count = titles.count_title_lines(lines[:_MAX_TITLE_LINES])
    lines = _mark_name_lines(_drop_counters(lines[title_line_count:]))
    parses = parse_lines([line.text for line in lines])
    prefixes = select_prefixes(parses)
    block_starts = {index for index, line in enumerate(lines) if line.starts_block}
    speakers = find_speakers(prefixes, is_declared, block_starts)
    # A title block or timestamps show that the file is a transcript, and no list of sentences.
    if speakers.ambiguous_name and (title_line_count > 1 or any(p.timestamp for p in prefixes)):
        speakers = find_speakers(prefixes, True, block_starts)
    prefixes = _accept_mistyped_labels(drop_other_labels(parses, prefixes, speakers))
    return _Document(lines, prefixes, speakers.ambiguous_name)


def _accept_mistyped_labels(prefixes: Sequence[Prefix]) -> list[Prefix]:
    """Read `Lan;` as `Lan:` if Lan is a speaker of the file. The two marks share a key."""
    labels = {prefix.label.name: prefix.label for prefix in prefixes if prefix.label}
    corrected = []
    for prefix in prefixes:
        name, semicolon, text = prefix.text.partition(";")
        if semicolon and not prefix.label and (label := labels.get(normalize_label(name))):
            prefix = prefix._replace(text=text.strip(), label=label)
        corrected.append(prefix)
    return corrected


def _drop_counters(lines: Sequence[Line]) -> Sequence[Line]:
    """Remove the lines 1, 2, 3 and so on that number the turns, as the cues of subtitles are."""
    counter_indexes: set[int] = set()
    for index, (line, next_line) in enumerate(pairwise(lines)):
        if line.text == str(len(counter_indexes) + 1) and parse_prefixes(next_line.text)[1:]:
            counter_indexes.add(index)
    if len(counter_indexes) < max(2, _MIN_COUNTER_RATIO * len(lines)):
        return lines
    return [line for index, line in enumerate(lines) if index not in counter_indexes]


def _mark_name_lines(lines: Sequence[Line]) -> list[Line]:
    """Append a colon to the speakers' names that have a line, or the rest of a line, alone."""
    tails = [_get_text_after_timestamp(line.text) for line in lines]
    is_time = [tail == "" for tail in tails]
    names = [tail or line.text for line, tail in zip(lines, tails, strict=True)]
    indexes = [i for i in range(len(lines) - 1) if not is_time[i]]
    # Each position gives its lines, and those among them that the rest of a turn follows.
    precedes_text = {i for i in indexes if tails[i + 1] is None}
    precedes_time = {i for i in indexes if is_time[i + 1] and not (i and is_time[i - 1])}
    inside_block = {i for i in indexes if not lines[i + 1].starts_block}
    positions = [
        ([i for i in indexes if tails[i]], precedes_text),
        ([i for i in indexes if i and is_time[i - 1]], precedes_text),
        ([i for i in indexes if is_time[i + 1]], precedes_time),
        ([i for i in indexes if lines[i].is_bold or lines[i].is_heading], precedes_text),
        ([i for i in indexes if lines[i].starts_block or not i], inside_block),
    ]
    marked = {
        i for i in indexes if is_bare_name(names[i]) and classify_name(names[i]) == "numbered"
    }
    for candidates, followed in positions:
        if are_name_lines([names[i] if i in followed else "" for i in candidates]):
            marked |= {i for i in candidates if i in followed and is_bare_name(names[i])}
            break
    return [
        line._replace(text=f"{line.text}:") if index in marked else line
        for index, line in enumerate(lines)
    ]


def _get_text_after_timestamp(text: str) -> str | None:
    match = TIMESTAMP.match(text)
    return text[match.end() :].strip(" \t|–—-") if match and is_timestamp(match) else None


def _build_turns(
    source: Source, lines: Sequence[Line], prefixes: Sequence[Prefix]
) -> list[Segment]:
    """Start a turn at each prefix. The speaker and the time hold until they are replaced."""
    turns: list[tuple[Segment, list[str]]] = []
    spellings = SpeakerSpellings()
    speaker: str | None = None
    timestamp: Timestamp | None = None
    for line, prefix in zip(lines, prefixes, strict=True):
        if prefix.label or prefix.timestamp or not turns:
            speaker = spellings.get_spelling(prefix.label.name) if prefix.label else speaker
            timestamp = prefix.timestamp or timestamp
            start, end = timestamp[:2] if timestamp else (None, None)
            number = turns.pop()[0].line if turns and not turns[-1][1] else line.number
            turns.append((Segment("", None, source.name, speaker, start, end, line=number), []))
        is_editorial = prefix.text == line.text and (
            titles.is_section_heading(line) or (speaker and turns[-1][1] and titles.is_remark(line))
        )
        if prefix.text and not is_editorial:
            turns[-1][1].append(strip_trailing_timestamp(strip_control_tokens(prefix.text).strip()))
    return [turn._replace(text=" ".join(texts)) for turn, texts in turns if texts]
