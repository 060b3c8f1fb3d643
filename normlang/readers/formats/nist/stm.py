"""Reads STM: `recording channel speaker start end [<labels>] words`."""

import re
from collections import defaultdict

from normlang.model import Region, Segment, Transcript
from normlang.readers.alternations import parse_alternations
from normlang.readers.formats.nist.rows import make_layout_error, normalize_name, parse_rows
from normlang.readers.regions import IGNORE, get_channel
from normlang.readers.source import Source
from normlang.readers.values import check_interval, parse_seconds

_LABELS = re.compile(r"<([^<>\s]*)>(?:\s+|$)")
_DEFINITION = re.compile(r';;\s*(LABEL|CATEGORY)\s+"([^"]*)"\s+"([^"]+)"')


def read_stm(source: Source) -> Transcript:
    definitions = filter(None, map(_DEFINITION.match, source.packed))
    titles = {(definition[1], definition[2]): definition[3] for definition in definitions}

    def parse_row(line: str, line_number: int) -> Segment:
        parts = line.split(None, 5)
        if len(parts) < 5:
            raise make_layout_error("recording channel speaker start end words")
        start, end = check_interval(parse_seconds(parts[3]), parse_seconds(parts[4]))
        text = parts[5] if len(parts) > 5 else ""
        fields = {"channel": parts[1]}
        if labels := _LABELS.match(text):
            text, fields["label"] = text[labels.end() :], labels[1]
            for index, code in enumerate(labels[1].split(",")):
                category = titles.get(("CATEGORY", str(index)), f"label{index + 1}")
                fields[category] = titles.get(("LABEL", code), code)
        session, speaker = normalize_name(parts[0]), normalize_name(parts[2])
        text = parse_alternations(text)
        return Segment(text, None, session, speaker, start, end, (), fields, line_number)

    return _separate_ignored_regions(parse_rows(source, parse_row))


def _separate_ignored_regions(rows: list[Segment]) -> Transcript:
    channels_by_session = defaultdict(set)
    for row in rows:
        channels_by_session[row.session].add(get_channel(row))
    segments = [row for row in rows if row.text.upper() != IGNORE]
    scored_sessions = {segment.session for segment in segments}
    regions = []
    for row in rows:
        if row.text.upper() != IGNORE:
            continue
        region = Region(row.session or "", row.start or 0.0, row.end or 0.0)
        if len(channels_by_session[row.session]) > 1:
            region = region._replace(channel=(row.fields or {})["channel"])
        regions.append(region)
        # A recording that is ignored whole still belongs to the reference.
        if row.session not in scored_sessions:
            scored_sessions.add(row.session)
            segments.append(row._replace(text=""))
    return Transcript(segments, ignored=tuple(regions))
