"""Reads the JSON of whisper.cpp builds that split the bytes of a character across tokens."""

from normlang.readers.decoding import read_lines
from normlang.readers.formats.json.paths import matches_any
from normlang.readers.jsontext import Record
from normlang.readers.source import Source

_CONTINUATION_BYTES = bytes(range(0x80, 0xC0))


def read_split_characters(source: Source) -> list[Record] | None:
    """Return the segments without their tokens, or None if the file is invalid in another way."""
    try:
        lines = read_lines(source.path, source.options.encoding, errors="surrogateescape")
        [(line, document)] = source.with_text("\n".join(lines.blocks)).records
        if not matches_any(document, ["transcription.0.offsets"]):
            return None
        segments = document["transcription"]
        texts = [segment["text"].encode(errors="surrogateescape") for segment in segments]
        # With `--max-len`, a character can also span segments. It moves to the first of them.
        for index in range(len(texts) - 1, 0, -1):
            remainder = texts[index].lstrip(_CONTINUATION_BYTES)
            texts[index - 1] += texts[index].removesuffix(remainder)
            texts[index] = remainder
        repaired = [
            {
                "offsets": segment["offsets"],
                "speaker": segment.get("speaker"),
                "text": text.decode(),
            }
            for segment, text in zip(segments, texts, strict=True)
        ]
    except ValueError, LookupError, TypeError, AttributeError:
        return None
    return [Record(line, {"transcription": repaired})]
