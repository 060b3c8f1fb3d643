"""A format with `id = text` on each line."""

from normlang.plugin_api import Segment, Source, Transcript


def read_pairs(source: Source) -> Transcript:
    segments = []
    for line_number, line in enumerate(source.lines, 1):
        id, separator, text = line.partition("=")
        if not separator:
            raise source.error("has no `=`; write `id = text`", line_number)
        segments.append(Segment(text.strip(), id=id.strip(), line=line_number))
    return Transcript(segments)
