"""Text files with an id and an utterance on each line: Kaldi's `text`, and trn."""

import re
from collections.abc import Sequence

from normlang.model import Segment, Transcript
from normlang.readers.alternations import parse_alternations
from normlang.readers.names import is_id_like, strip_audio_path
from normlang.readers.source import AmbiguousFormatError, Source
from normlang.readers.values import InvalidValueError, normalize_label, quote_value

_TRN_ID = re.compile(r"\(([^\s()]+)(?: -?\d+)?\)$")
_SPHINX_SCORE = re.compile(r"(?<=\S) +(?:-\d+|0|\d{4,})$")
_SPHINX_MARKUP = re.compile(r"</?s>|<sil>|\+\+\w+\+\+|(?<=[^\s(])\(\d\)")
_MIN_CONCLUSIVE_LINES = 5


def read_kaldi(source: Source) -> Transcript:
    segments = []
    for number, line in enumerate(source.packed, 1):
        if fields := line.split(None, 1):
            text = fields[1].rstrip() if len(fields) > 1 else ""
            segments.append(Segment(text, normalize_label(fields[0].rstrip(":")), line=number))
    return Transcript(segments, notes=("the first word of each line was read as its id",))


def read_trn(source: Source) -> Transcript:
    """Read sclite's format, including the scores and the fillers that CMU Sphinx adds to it."""
    segments = []
    for number, line in enumerate(map(str.strip, source.packed), 1):
        if not line or line.startswith(";;"):
            continue
        text, parenthesis, tail = line.rpartition("(")
        if not (parenthesis and tail.endswith(")") and tail[:-1].strip()):
            raise source.error("the line has no id; end it with one, as in (utt_1)", number)
        utterance_id = normalize_label(_SPHINX_SCORE.sub("", tail[:-1]))
        try:
            text = parse_alternations(_SPHINX_MARKUP.sub("", text))
        except InvalidValueError as error:
            raise source.error(str(error), number) from None
        segments.append(Segment(text, utterance_id, line=number))
    return Transcript(segments)


def is_kaldi(source: Source) -> bool:
    tokens = [line.split(None, 1)[0] for line in source.sample]
    if tokens == source.sample:
        # Ids alone are a system with empty output, or a list of codes that were read aloud.
        if len(tokens) >= _MIN_CONCLUSIVE_LINES and all(map(is_id_like, tokens)):
            raise _make_ambiguity_error(source, "start", tokens, "kaldi")
        return False
    if source.in_directory and len(tokens) == 1:
        return strip_audio_path(tokens[0]) == source.name and is_id_like(tokens[0])
    return _are_ids(source, [token.rstrip(":") for token in tokens], "start", "kaldi")


def is_trn(source: Source) -> bool:
    matches = (_TRN_ID.search(line[-300:]) for line in source.sample)
    return _are_ids(source, [match[1] if match else "" for match in matches], "end", "trn")


def _are_ids(source: Source, tokens: Sequence[str], position: str, format_name: str) -> bool:
    """Return True if `tokens`, one from each line, are ids. Raise an error if they may be."""
    ids = list(filter(is_id_like, tokens))
    if ids and len(ids) == len(tokens) and _are_conclusive_ids(ids):
        return True
    if len(ids) * 2 > len(tokens) or _are_serial_numbers(tokens):
        raise _make_ambiguity_error(source, position, ids or tokens, format_name)
    return False


def _make_ambiguity_error(
    source: Source, position: str, tokens: Sequence[str], format_name: str
) -> AmbiguousFormatError:
    finding = f"lines {position} with tokens such as {quote_value(tokens[0])}"
    meanings = {format_name: "these are ids", "lines": "they are speech"}
    return AmbiguousFormatError(source, finding, meanings, tokens if position == "start" else ())


def _are_conclusive_ids(ids: Sequence[str]) -> bool:
    """Return False if `ids` could be codes that start a few sentences, such as Q3 or COVID-19."""
    if all("_" in token or strip_audio_path(token) != token for token in ids):
        return True
    if len(set(ids)) * 2 <= len(ids):
        return False
    is_short_code = ids[0].isupper() and len(ids[0]) < 4
    share_prefix = len({token[0] for token in ids}) == 1 and not is_short_code
    return len(ids) >= _MIN_CONCLUSIVE_LINES or (len(ids) > 1 and share_prefix)


def _are_serial_numbers(tokens: Sequence[str]) -> bool:
    """Return True if `tokens` number the lines, as 1, 2, 3 or 001, 017 or a, b, c do."""
    values = [token.rstrip(".):") for token in tokens]
    if not values or len(set(values)) < len(values) * 0.9 or not all(map(str.isascii, values)):
        return False
    if all(len(value) == 1 and value.isalpha() for value in values):
        return len(values) > 2
    if not all(value.isdigit() and len(value) < 30 for value in values):
        return False
    numbers = list(map(int, values))
    is_dense = len(values) > 1 and max(numbers) - min(numbers) < 2 * len(values)
    is_padded = any(value.startswith("00") for value in values)
    return is_dense or is_padded or len(values) >= 2 * _MIN_CONCLUSIVE_LINES
