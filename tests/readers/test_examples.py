"""The examples of the formats pages: as written, in other encodings, and damaged."""

import datetime
import gzip
import json
import os
import random
import re
import subprocess
import sys
import unicodedata
import zipfile
from pathlib import Path

import pytest

from normlang.corpus.pairing import pair_transcripts
from normlang.corpus.writers import format_transcript
from normlang.errors import InputError
from normlang.model import Region
from normlang.readers import ReadOptions, list_formats, read, read_inputs, read_uem

VENDORS = [
    "whisper",
    "google",
    "azure",
    "aws",
    "deepgram",
    "assemblyai",
    "elevenlabs",
    "speechmatics",
]
FORMATS = {
    "ref.txt": "lines",
    "whole.txt": "lines",
    "text": "kaldi",
    "ref.trn": "trn",
    "minutes.txt": "dialogue",
    "recogs.txt": "icefall",
    "ref.ass": "ass",
    "hyp.ttml": "ttml",
    "ref.eaf": "elan",
    "elan.txt": "elan-export",
    "ref.TextGrid": "praat",
    "labels.txt": "audacity",
    "label-studio.json": "label-studio",
    "ref.csv": "csv",
    "validated.tsv": "tsv",
    "dev.tsv": "tsv",
    "results.csv": "csv",
    "ref.jsonl": "json",
    "manifest.json": "json",
    "supervisions.jsonl": "lhotse",
    "ref.seglst.json": "seglst",
    "ref.stm": "stm",
    "hyp.ctm": "ctm",
    "hyp.srt": "srt",
    "teams.vtt": "vtt",
    "youtube.vtt": "vtt",
    "zoom.vtt": "vtt",
    **{f"{name}.json": name for name in VENDORS},
}
EXPECTED_TEXT = "xin chào cảm ơn anh"
ENCODERS = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "nfd": lambda text: unicodedata.normalize("NFD", text).encode(),
    "no last line end": lambda text: text.rstrip().encode(),
    "trailing spaces": lambda text: text.replace("\n", "  \n").encode(),
}
INVALID_TOKENS = [
    *'{}[]()"<>,;:/\\@*-\t\n\0 ',
    *("-->", "nan", "1e999", "9" * 5000, "null", "\\ud800"),
    *("<v ", "<ALT_BEGIN>", "&#99999999;", "²", "**", "[00:01]", "99:99:99:99"),
]
RESPONSES = sorted(Path(__file__).parent.glob("responses/*"))
TYPED_TRANSCRIPTS = [
    Path(__file__).parent / "cases" / name
    for name in ("otter/hyp.txt", "chat-model-text/hyp.txt", "zoom-captions/hyp.txt")
]
JSON_VALUES = [None, [], {}, "", "x", -1, 1e30, True, [[]], [None], {"a": {}}, ["x"]]


def get_segments(transcript):
    return [
        (unicodedata.normalize("NFC", s.text).strip(), s.id, s.speaker, s.start, s.end)
        for s in transcript.segments
    ]


def test_the_page_covers_every_format(page, examples):
    assert set(examples) == {*FORMATS, "ref.rttm", "all.uem"}
    assert [name for name in list_formats() if f"`{name}`" not in page] == []


@pytest.mark.parametrize("name", FORMATS)
def test_an_example_is_recognized_and_read(name, examples, load):
    transcript = load(name, examples[name])
    assert (transcript.format, " ".join(transcript.texts)) == (FORMATS[name], EXPECTED_TEXT)
    if transcript.segments[0].start is not None:
        assert (transcript.segments[0].start, transcript.segments[-1].end) == (0.5, 3.5)


def test_the_examples_without_words(examples, load, save):
    expected = [("", None, "Lan", 0.5, 1.5), ("", None, "Minh", 2.0, 3.5)]
    assert get_segments(load("ref.rttm", examples["ref.rttm"])) == expected
    assert get_segments(load("ref.txt", examples["ref.rttm"])) == expected
    assert read_uem(save("all.uem", examples["all.uem"])) == [Region("hop", 0.0, 3.5, "1")]


@pytest.mark.parametrize("name", FORMATS)
def test_encoding_line_ends_and_file_name_change_nothing(name, examples, load):
    text = examples[name]
    expected = get_segments(load(name, text))
    for variant, encode in ENCODERS.items():
        assert get_segments(load(name, encode(text))) == expected, variant
    assert get_segments(load(f"{name}.gz", gzip.compress(text.encode()))) == expected
    assert get_segments(load(name.upper(), text)) == expected
    assert get_segments(load("export.txt", text)) == expected


PLUGIN_MODULE = """
from normlang.plugin_api import Reader, Segment, Transcript, hookimpl

@hookimpl
def normlang_readers():
    return [Reader("pairs", lambda source: Transcript([Segment("x", "p")]), (".pairs",))]
"""


def test_a_plugin_is_imported_only_for_a_file_in_its_format(save, tmp_path):
    save("site/pairs.py", PLUGIN_MODULE)
    save("site/pairs-1.dist-info/METADATA", "Name: pairs\nVersion: 1\n")
    save("site/pairs-1.dist-info/entry_points.txt", "[normlang]\npairs = pairs\n")
    script = (
        "import sys; from normlang.readers import read\n"
        "for path in sys.argv[1:]: print(read(path).segments[0].id, 'pairs' in sys.modules)"
    )
    paths = save("a.txt", "xin\n"), save("a.jsonl", {"id": "j", "text": ""}), save("a.pairs", "p=x")
    environment = {**os.environ, "PYTHONPATH": str(tmp_path / "site")}
    output = subprocess.check_output([sys.executable, "-c", script, *paths], env=environment)
    assert output.decode().splitlines() == ["None False", "j False", "p True"]


def damage_bytes(data, generator):
    offset, length = generator.randrange(len(data)), generator.randrange(1, 30)
    lines = data.split(b"\n")
    return generator.choice(
        [
            data[:offset],
            data[offset:],
            data[:offset] + data[offset + length :],
            data[:offset] + generator.randbytes(1) + data[offset + 1 :],
            data[:offset] + generator.choice(INVALID_TOKENS).encode() + data[offset:],
            re.sub(
                rb"\d+",
                lambda _: generator.choice(INVALID_TOKENS).encode(),
                data,
                count=length % 3 + 1,
            ),
            b"\n".join(generator.choices(lines, k=len(lines))),
        ]
    )


def mutate_json(value):
    """Yield `value` with each of its members in turn removed or replaced."""
    yield from JSON_VALUES
    if isinstance(value, dict):
        for key, inner in value.items():
            yield {other: value[other] for other in value if other != key}
            yield from ({**value, key: changed} for changed in mutate_json(inner))
    elif isinstance(value, list) and value:
        yield from ([changed, *value[1:]] for changed in mutate_json(value[0]))


def check_reads_or_refuses(path, format=None):
    try:
        ref, [hyp, *_] = read_inputs(path, [path], ReadOptions(format=format, hyp_format=format))
        format_transcript(ref).encode()
        pair_transcripts(ref, hyp)
    except InputError as error:
        assert str(error).startswith(str(path)) and "; " in str(error)
        return
    for segment in ref.segments:
        assert "\n" not in segment.text
        assert segment.end is None or segment.start <= segment.end
        assert all(0 <= word.first <= word.last <= len(segment.text) for word in segment.words)


@pytest.mark.parametrize("name", [*FORMATS, "ref.rttm"])
def test_a_damaged_file_is_read_or_refused(name, examples, save):
    generator = random.Random(name)
    for _ in range(80):
        path = save(name, damage_bytes(examples[name].encode(), generator))
        check_reads_or_refuses(path, generator.choice([None, FORMATS.get(name)]))


@pytest.mark.parametrize("path", RESPONSES + TYPED_TRANSCRIPTS, ids=lambda path: path.name)
def test_a_tool_output_survives_other_encodings_and_damage(path, load, save):
    text = path.read_text("utf-8")
    expected = get_segments(load(path.name, text))
    for variant in ("bom", "utf-16", "no last line end"):
        assert get_segments(load(path.name, ENCODERS[variant](text))) == expected, variant
    generator = random.Random(path.name)
    for _ in range(15):
        check_reads_or_refuses(save(path.name, damage_bytes(text.encode(), generator)))
    if path.suffix == ".json":
        mutations = list(mutate_json(json.JSONDecoder().raw_decode(text)[0]))
        for value in generator.choices(mutations, k=20):
            check_reads_or_refuses(save(path.name, json.dumps(value)))


def test_a_damaged_uem_is_read_or_refused(examples, save):
    generator = random.Random(0)
    for _ in range(120):
        path = save("all.uem", damage_bytes(examples["all.uem"].encode(), generator))
        try:
            assert all(region.start <= region.end for region in read_uem(path))
        except InputError as error:
            assert str(error).startswith(str(path))


@pytest.mark.parametrize("name", [name for name in FORMATS if ".json" in name])
def test_json_of_another_shape_is_read_or_refused(name, examples, save):
    value, _ = json.JSONDecoder().raw_decode(examples[name])
    for changed in mutate_json(value):
        check_reads_or_refuses(save(name, json.dumps(changed)))


@pytest.mark.parametrize("suffix", ["xlsx", "docx"])
def test_a_damaged_office_file_is_read_or_refused(suffix, save, save_workbook, save_docx):
    if suffix == "xlsx":
        rows = [["id", "start", "end", "text"], [1, 0.5, datetime.time(0, 0, 2), "xin chào"]]
        path = save_workbook({"a": rows}, merged=["D2:D3"])
    else:
        paragraph = "<w:p><w:r><w:t>[00:01] Speaker 1: xin chào</w:t></w:r></w:p>"
        cell = f'<w:tc><w:tcPr><w:gridSpan w:val="2"/></w:tcPr>{paragraph}</w:tc>'
        path = save_docx(f"{paragraph}<w:tbl><w:tr>{cell}</w:tr></w:tbl>")
    data = path.read_bytes()
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    generator = random.Random(0)
    for _ in range(60):
        check_reads_or_refuses(save(f"b.{suffix}", damage_bytes(data, generator)))
    for _ in range(200):
        damaged_name = generator.choice([name for name in parts if "theme" not in name])
        with zipfile.ZipFile(path, "w") as archive:
            for name, part in parts.items():
                archive.writestr(
                    name, damage_xml(part, generator) if name == damaged_name else part
                )
        check_reads_or_refuses(path)


def damage_xml(data, generator):
    """Replace one attribute value or text, which leaves the XML well-formed."""
    match = generator.choice(list(re.finditer(rb'(?<==")[^"]*|(?<=>)[^<]+', data)))
    value = generator.choice(["", "-1", "x", "9" * 30, "1e999", "nan", "A0", "d", "s", "0"])
    return data[: match.start()] + value.encode() + data[match.end() :]


@pytest.mark.parametrize("format", list_formats())
def test_a_file_in_another_format_is_read_or_refused(format, examples, save):
    for name, text in {**examples, "empty": ""}.items():
        check_reads_or_refuses(save(name, text), format)


def test_hypotheses_in_any_format_pair_with_one_recording(examples, save):
    ref = read(save("ref.seglst.json", examples["ref.seglst.json"]))
    for name in ["ref.txt", "hyp.ctm", "hyp.srt", "zoom.vtt", *(f"{v}.json" for v in VENDORS)]:
        sessions = pair_transcripts(ref, read(save(name, examples[name]))).sessions
        assert " ".join(turn.text for turn in sessions["hop"]) == EXPECTED_TEXT
