"""Reads the free-form answer of a model: JSON, subtitles, a typed transcript, or prose."""

from contextlib import suppress
from dataclasses import replace

from normlang.errors import InputError
from normlang.model import Segment
from normlang.readers.detection import get_reader
from normlang.readers.formats.json import is_json
from normlang.readers.loading import load_source
from normlang.readers.source import Source
from normlang.readers.values import is_silence_tag, join_lines, strip_control_tokens


def parse_answer(source: Source, answer: str) -> list[Segment]:
    """Return the turns of `answer`. If it has code blocks, they hold the transcript."""
    # A reasoning model writes its thoughts before its answer.
    answer = answer.rpartition("</think>")[2]
    if ":" in answer.lstrip().partition("\n")[0]:
        from normlang.readers.formats.text.titles import strip_introduction

        answer = strip_introduction(answer)
    if "```" in answer:
        from normlang.readers.formats.text.markdown import keep_code_blocks

        answer = "\n".join(keep_code_blocks(answer.split("\n")))
    embedded = source.with_text(answer)
    if is_json(embedded):
        return _load_turns(embedded, "json")
    for format in ("vtt", "srt"):
        if _has_format(embedded, format):
            return _load_turns(embedded, format)
    # The remedies for a typed transcript name text formats, so validation reports the labels.
    with suppress(InputError):
        if _has_format(embedded, "dialogue"):
            from normlang.readers.formats.text.typed import read_typed

            return list(read_typed(embedded).segments)
    text = join_lines(strip_control_tokens(answer))
    return [] if is_silence_tag(text) else [Segment(text)]


def _has_format(embedded: Source, format: str) -> bool:
    recognize = get_reader(format).recognizes
    return recognize is not None and recognize(embedded)


def _load_turns(embedded: Source, format: str) -> list[Segment]:
    embedded.options = replace(embedded.options, format=format)
    [transcript, *_] = load_source(embedded)
    return [segment._replace(id=None) for segment in transcript.segments]
