import gzip
import io
import sys

import pytest

from normlang.errors import InputError
from normlang.model import Lines
from normlang.readers import ReadOptions, decoding, read, read_inputs, read_text
from normlang.readers.alternations import parse_alternations


def test_only_line_ends_end_a_line(load):
    transcript = load("a.txt", "ừ\n\nmột\N{LINE SEPARATOR}hai\x85ba\n")
    assert transcript.segments == Lines(["ừ", "", "một\N{LINE SEPARATOR}hai\x85ba"])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_characters_and_line_ends_may_span_chunk_boundaries(encoding, save):
    lines = ["ờ" * (number % 5) for number in range(60_000)] + ["ก" * 200_000]
    assert read_text(save("a.txt", "\r\n".join(lines).encode(encoding))) == "\n".join(lines)


@pytest.mark.parametrize(("encoding", "text"), [("windows-1258", "xin chào"), ("tis-620", "สวัสดี")])
def test_a_legacy_encoding_must_be_named(encoding, text, load):
    data = f"ok\n{text}\n".encode(encoding)
    with pytest.raises(InputError, match=rf"a.txt:2: .*--encoding {encoding}"):
        load("a.txt", data)
    assert load("a.txt", data, encoding=encoding).texts == ["ok", text]


def test_the_sides_may_differ_in_encoding(save):
    paths = save("ref.txt", "กิน".encode("tis-620")), [save("hyp.txt", "กิน")]
    with pytest.raises(InputError, match="--hyp-encoding"):
        read_inputs(*paths, ReadOptions(encoding="tis-620"))
    ref, [hyp] = read_inputs(*paths, ReadOptions(encoding="tis-620", hyp_encoding="utf-8"))
    assert ref.texts == hyp.texts == ["กิน"]


@pytest.mark.parametrize(
    ("name", "data", "options", "message"),
    [
        ("a.txt", b"RIFF\0\0\0WAVE", {}, "binary file"),
        ("a.xls", b"\xd0\xcf\x11\xe0\0\0", {}, "binary file"),
        ("a.txt", "hello".encode("utf-16le"), {}, "--encoding utf-16le"),
        ("a.txt.gz", gzip.compress(b"hello")[:-9], {}, "cannot be read"),
        ("a.txt", b"a", {"encoding": "klingon"}, "unknown encoding"),
        ("a.txt", b"a", {"format": "pdf"}, "unknown format 'pdf'; use one of .*kaldi"),
        ("a.trs", b'<?xml version="1.0"?>', {}, "a format that normlang does not read"),
        ("a.txt", b"bai mot\txin\nbai hai\tanh\n", {}, "--ref-column"),
        ("a.trn", b"a (u1)\nb\n", {}, "a.trn:2: the line has no id"),
        ("a.trn", b"{ a / b (u1)\n", {}, "a.trn:1: the braces do not match"),
        ("a.trn", b"{" * 30 + b"}" * 30 + b"(u1)", {}, "nested more than 20"),
        ("a.trn", b"{" + b"{ a / b }" * 40 + b"} (u1)", {}, "more than 1000 readings"),
    ],
)
def test_bad_input(name, data, options, message, load):
    with pytest.raises(InputError, match=message):
        load(name, data, **options)


def test_a_long_word_full_of_semicolons_is_kept(load):
    word = "a;" * 50_000 + "ừ"
    assert load("a.trn", f"{word} (u1)").texts == [word]


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InputError, match=r"nothing\.txt: cannot be read"):
        read(tmp_path / "nothing.txt")


@pytest.mark.parametrize("name", ["a.txt", "a.txt.gz"])
def test_the_size_limit_holds_once_unpacked(name, load, monkeypatch):
    monkeypatch.setattr(decoding, "MAX_BYTES", 1000)
    with pytest.raises(InputError, match="larger than the limit"):
        load(name, gzip.compress(b"a" * 2000) if name.endswith("gz") else b"a" * 2000)


@pytest.mark.parametrize(("format", "text"), [(None, "utt_1 chào"), ("kaldi", "chào")])
def test_standard_input_is_lines_unless_a_format_is_named(format, text, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO("utt_1 chào\n".encode())))
    assert read("-", ReadOptions(format=format)).texts == [text]


@pytest.mark.parametrize(
    "text",
    [
        "2024 là năm tốt\n25% người\n8h30 họp\n",
        "100 người\n200 đồng\n",
        "Q3 tăng\nanh đi\nem về\n",
        "[noise] xin chào\n[âm nhạc]\n",
        "{cười} vâng\n",
        "vâng (cười)\nđúng (cười)\n",
        "Lưu ý: họp lúc 10:30\nvâng\n",
        "số 0 9 1 2 3\n",
        "Mà, cậu\nvâng\n",
        "1,5 triệu\n2,5 tỷ\n",
        "02/03/2024\n15-04-2024\n",
    ],
)
def test_sentences_are_not_taken_for_another_format(text, load):
    assert load("a.txt", text).texts == text.splitlines()


@pytest.mark.parametrize(
    ("text", "format"),
    [
        ("1 xin chào\n2 cảm ơn\n", "kaldi"),
        ("a xin\nb chào\nc anh\n", "kaldi"),
        ("Q3 tăng\nQ4 giảm\n", "kaldi"),
        ("VN123\nVJ456\nQH789\nTG560\nFD642\n", "kaldi"),
        ("COVID-19 lan nhanh\n", "kaldi"),
        ("utt_1 xin\nutt_2 chào\ncảm ơn\n", "kaldi"),
        ("xin (1)\nchào (2)\n", "trn"),
        ("Lan: xin chào\nMinh: cảm ơn\n", "dialogue"),
    ],
)
def test_ambiguous_file_is_refused_until_its_format_is_named(text, format, load):
    with pytest.raises(InputError, match=f"--hyp-format {format} .* --hyp-format lines"):
        load("a.txt", text, side="hyp")
    assert load("a.txt", text, format="lines").texts == text.splitlines()
    assert len(" ".join(load("a.txt", text, format=format).texts)) < len(text.strip())


def test_ambiguous_hypotheses_follow_the_reference(save):
    path = save("a.txt", "1 xin chào\n2\n")
    _, [hyp] = read_inputs(path, [path], ReadOptions(format="kaldi"))
    assert [(segment.id, segment.text) for segment in hyp.segments] == [
        ("1", "xin chào"),
        ("2", ""),
    ]


@pytest.mark.parametrize(
    ("marked", "text", "choices"),
    [
        ("a { b c / d / @ } e", "a b c e", [("b c", ("d", ""))]),
        ("{e/is} x", "e x", [("e", ("is",))]),
        ("a { @ / b } c", "a c", [("", ("b",))]),
        ("{ a { b / c } / d }", "a b", [("a b", ("a c", "d"))]),
        ("a (b) @ c", "a b c", [("b", ("",))]),
        ("{ 1/2 / một nửa }", "1/2", [("1/2", ("một nửa",))]),
        (r"a;tag b\;c;x;y km/h vâng; (cười lớn)", "a b;c km/h vâng; (cười lớn)", []),
    ],
)
def test_alternations(marked, text, choices):
    parsed = parse_alternations(marked)
    actual = [(parsed[a:b], options) for a, b, options in getattr(parsed, "choices", ())]
    assert (parsed, actual) == (text, choices)


def test_the_size_of_standard_input_is_checked_before_it_is_decoded(monkeypatch):
    monkeypatch.setattr(decoding, "MAX_BYTES", 100_000)
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"\xff" * 200_000)))
    with pytest.raises(InputError, match="<stdin>: is larger than the limit"):
        read("-")
