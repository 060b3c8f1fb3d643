"""Registers the formats that hold JSON. Their modules are imported only when a file needs them."""

import re

from normlang.model import Transcript
from normlang.readers.lazy import import_lazily
from normlang.readers.source import Reader, Source

SUFFIXES = (".json", ".jsonl", ".ndjson", ".seglst", ".json3")
RECOGNIZER_FORMATS = (
    "alibaba", "assemblyai", "aws", "azure", "chunkformer", "deepgram", "elevenlabs", "fpt",
    "funasr", "gemini", "gladia", "google", "gowajee", "iapp", "ollama", "openai", "revai",
    "sherpa", "soniox", "speechmatics", "stream", "teams", "vbee", "vibevoice", "viettel", "vosk",
    "whisper", "youtube",
)  # fmt: skip
"""The names in the schemas of `vendors` and `toolkits`."""

_OPENING = r'```jsonl?$|(?:data: ?)?\{\s*(?:"[^"]*"\s*:|$)|\[\s*(?:\{|"[^"]*"\s*(?:,|\]$)|\]?$)'

detect_format = import_lazily(f"{__name__}.recognition:detect_format")


def is_json(source: Source) -> bool:
    """Return True if the text starts as JSON does, and not as `[noise]` or `{ a / b }` does."""
    first_line = source.sample[0] if source.sample else ""
    return first_line.startswith(("{", "[", "data:", "```")) and bool(
        re.match(_OPENING, first_line)
    )


def _define_record_reader(name: str, module: str, read: str, rewrite: str) -> Reader:
    rewriter = import_lazily(f"{__name__}.rewriting:{rewrite}")
    return Reader(name, import_lazily(f"{__name__}.{module}:{read}"), SUFFIXES, rewrite=rewriter)


def _define_recognizer_reader(name: str) -> Reader:
    read_response = import_lazily(f"{__name__}.responses:read_response")

    def read_file(source: Source) -> Transcript:
        transcript: Transcript = read_response(source, name)
        return transcript

    return Reader(name, read_file, SUFFIXES)


READERS = [
    _define_record_reader("json", "records", "read_json", "rewrite_json"),
    _define_record_reader("jsonl", "records", "read_json", "rewrite_json"),
    _define_record_reader("nemo", "records", "read_json", "rewrite_json"),
    _define_record_reader("seglst", "records", "read_seglst", "rewrite_seglst"),
    _define_record_reader("lhotse", "lhotse", "read_lhotse", "rewrite_lhotse"),
    Reader("label-studio", import_lazily(f"{__name__}.label_studio:read_export"), SUFFIXES),
    *map(_define_recognizer_reader, RECOGNIZER_FORMATS),
]
