"""The check that a transcript holds speech, and no recurring labels, timestamps or tags.

It reads a fixed sample, so its cost does not grow with the file. One label or time in a sentence
is speech. The same markup on many rows means that the file was misread.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from normlang.model import Lines, Transcript
from normlang.readers.decoding import format_path
from normlang.readers.options import ReadOptions
from normlang.readers.source import Source, UncertainPrefixError
from normlang.readers.subwords import are_subwords, join_subwords
from normlang.readers.values import quote_value

_WINDOW_COUNT = 8
_WINDOW_ROWS = 40
_MAX_SAMPLE_CHARACTERS = 200_000
_MIN_TRIGGER_RATIO = 0.08
_MIN_PARTIAL_ROWS = 4
_MIN_PARTIAL_RATIO = 0.6
_MIN_TIMED_PARTIAL_RATIO = 0.3
"""Lower, since a list may hold variants of one command and a recording seldom does."""
# XML, HTML, RTF, PDF, a Git LFS pointer, and CHAT.
_DOCUMENT_START = (
    r"(?i)\s*(?:<(?:\?xml|!doctype|html)|\{\\rtf|%PDF|version https://|@UTF8$|@Begin$)"
)
_PREFIX_TRIGGER = r"""(?mx)^(?:
      [^:\n]{1,70}+:                            # Lan: or 0:05
    | [^：\t\n]{1,70}+[：\t]
    | [\[(<【\#*]                               # A bracket, or Markdown
    | [^-–—|\n]{1,40}+(?<=\ )[-–—|]\            # Lan -
    | [^>\n]{1,30}+>\                           # Lan>
    | \S++(?:\ \S++){0,2}\ {3}                  # A name before a wide gap
    | \d[\d.;ms]*+\ ?- | \d+\.\d+\ \d+\.\d      # A range in seconds
    | (?:[QA]|S\d\d?)\.\s                       # Q. and A.
    | \D{3,20}\d\d?$ | (?i:speaker|spk)[ _]?\d  # Speaker 1
)"""
_INLINE_TRIGGER = r"\d:\d\d|\d:(?!\d)|</|<[^<>\s]+ \w+=|<br|\{\\|\x1b"
_TIME_CELL = r"(?:\d+\.\d+|\d+:\d\d:[\d.]+)"
_MISREAD_ROWS = {
    r"""\[?\{["']\w+["']:|\[(["']).*\1\]$""": (
        "the texts are printed lists or objects; store the plain text"
    ),
    rf"(?:.{{0,60}}?[\t,;])?{_TIME_CELL}[\s,;]{_TIME_CELL}[\s,;]{{1,3}}[^\s,;]": (
        "the texts hold columns of times; save the file as CSV with a header such as "
        "speaker,start,end,text"
    ),
}
"""The problem and the remedy, by a pattern that half of the rows would have to match."""
_RESULT_MEMBER = r'"(?:text|transcript)": ?"'
_MAX_JSON_RATIO = 0.02
"""A language model occasionally answers in JSON. That row is its output, and is scored."""
_UNKNOWN_PREFIX = (
    r"[\[(]\d+[^\d\])]{1,5}\d+[^\])]{0,9}[\])]|\{\d+\}|\d+\.\d\d [^:\d]{1,30}: "
    r"|[\w( :]{0,30}\b[A-Za-z_]+=\S|.{0,5}\bSPEAKER_\d"
)
"""Times, labels and fields in a notation that no reader parses: `{75}{175}`, `start=3.0`."""
_MIN_UNKNOWN_PREFIX_ROWS = 3
_EXEMPT_FORMATS = ("lines", "captions")

type _Sample = list[tuple[int | None, str]]
"""The line number and the text of some rows."""


def may_have_prefixes(lines: Sequence[str]) -> bool:
    """Return False if too few of `lines` start with anything like a label or a timestamp."""
    match_count = len(re.findall(_PREFIX_TRIGGER, "\n".join(lines)))
    if match_count > 2 and re.search(_PREFIX_TRIGGER, "\n".join(lines[:3])):
        return True  # Long turns of many lines
    return match_count > 0 and match_count >= _MIN_TRIGGER_RATIO * len(lines)


def is_declared_speech(options: ReadOptions) -> bool:
    """Return True if `options` say that all of the text is speech."""
    return options.markup == "keep" or (options.format or "").lower() in _EXEMPT_FORMATS


def validate_transcript(source: Source, transcript: Transcript) -> Transcript:
    """Return `transcript` with subwords joined and `--markup` applied, or raise InputError."""
    options = source.options
    if options.markup == "remove":
        from normlang.readers.markup import remove_markup

        transcript = remove_markup(transcript)
    if is_declared_speech(options):
        return transcript
    sample = _sample_texts(transcript)
    if (
        sample
        and isinstance(transcript.segments, Lines)
        and re.match(_DOCUMENT_START, sample[0][1])
    ):
        raise source.error(
            "is a document in a format that normlang does not read; export it as plain text, "
            "Word, CSV or SRT"
        )
    if are_subwords([text for _, text in sample]):
        notes = (*transcript.notes, "the texts are subword tokens, which were joined into words")
        transcript = transcript.with_texts([join_subwords(text) for text in transcript.texts])
        transcript = replace(transcript, notes=notes)
    for pattern, message in _MISREAD_ROWS.items():
        if rows := _find_majority(pattern, sample):
            raise source.error(f"{message}, or pass --markup keep if they are speech", rows[0][0])
    rows = [row for row in sample if '":' in row[1] and re.search(_RESULT_MEMBER, row[1])]
    if len(rows) > _MAX_JSON_RATIO * len(sample) and transcript.segments[0].id is None:
        raise source.error(
            "holds JSON among other lines; save the JSON alone, or pass "
            "--markup keep if it is speech",
            rows[0][0],
        )
    if options.side == "hyp" and _are_partial_results(transcript, sample):
        raise source.error(
            "many texts extend the one before them, as partial results do; keep only the final "
            "text of each utterance, or pass --markup keep if they are separate utterances"
        )
    if options.markup != "remove":
        _check_removable_markup(source, sample)
    if len(rows := _find_majority(_UNKNOWN_PREFIX, sample)) >= _MIN_UNKNOWN_PREFIX_ROWS:
        raise source.error(
            "the texts start with times or fields in an unknown notation, as in "
            f"{quote_value(rows[0][1])}; write each as `[00:05] Lan: text` or as the text alone, "
            "or pass --markup keep if they are speech",
            rows[0][0],
        )
    return transcript


def _find_majority(pattern: str, sample: _Sample) -> _Sample:
    """Return the rows that start with `pattern` if at least half of `sample` does, or else []."""
    match = re.compile(pattern).match
    rows = [(line, text) for line, text in sample if match(text)]
    return rows if 2 * len(rows) >= len(sample) else []


def _are_partial_results(transcript: Transcript, sample: _Sample) -> bool:
    """Return True for a streaming log that has neither ids nor a final flag."""
    pairs = list(pairwise(text for _, text in sample))
    growing_count = sum(text != previous and text.startswith(previous) for previous, text in pairs)
    if growing_count < _MIN_PARTIAL_ROWS or transcript.segments[0].id is not None:
        return False
    is_list = transcript.segments[0].start is None
    return growing_count >= (_MIN_PARTIAL_RATIO if is_list else _MIN_TIMED_PARTIAL_RATIO) * len(
        pairs
    )


def _check_removable_markup(source: Source, sample: _Sample) -> None:
    texts = [text for _, text in sample]
    inline_count = len(re.findall(_INLINE_TRIGGER, "\n".join(texts)))
    if inline_count < max(1, _MIN_TRIGGER_RATIO * len(texts)) and not may_have_prefixes(texts):
        return
    from normlang.readers.markup import find_markup

    if finding := find_markup(texts):
        error = UncertainPrefixError(
            f"the texts hold recurring {finding.description}, which would be scored as words; "
            "pass --markup remove to leave them out, or --markup keep if they are speech",
            format_path(source.path),
            sample[finding.text_index][0],
        )
        error.prefixes = finding.names
        raise error


def _sample_texts(transcript: Transcript) -> _Sample:
    """Return the rows in evenly spaced windows."""
    segments = transcript.segments
    texts = segments.texts if isinstance(segments, Lines) else None
    sample: _Sample = []
    step = max(_WINDOW_ROWS, len(segments) // _WINDOW_COUNT)
    for start in range(0, len(segments), step):
        stop = start + _WINDOW_ROWS
        if texts is None:
            sample += [(segment.line, segment.text) for segment in segments[start:stop]]
        else:
            sample += enumerate(texts[start:stop], start + 1)
    max_length = _MAX_SAMPLE_CHARACTERS // max(len(sample), 1)
    return [(line, text[:max_length].strip()) for line, text in sample if text.strip()]
