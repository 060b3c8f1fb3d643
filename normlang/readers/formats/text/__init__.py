"""The registry of the formats that hold no JSON. A format's module is imported on first use."""

from collections.abc import Callable
from typing import Any

from normlang.model import Lines, Segment, Transcript
from normlang.readers.lazy import import_lazily, make_recognizer
from normlang.readers.source import Reader, Source
from normlang.readers.validation import may_have_prefixes

_SUBTITLE_SUFFIXES = (".vtt", ".srt")

# Each trigger is a necessary condition of its format that a list of sentences seldom meets.
_HEADER_TRIGGER = (
    r"\A(?:.*\n){0,4}?(?:.*[\t|]|[^,;\n]{0,30}[,;][^,;.?!\n]{0,30}(?:[,;].*[^.?!\n])?$)"
)
_COLUMNS_TRIGGER = r'\A(?:.*\t|"?[^\s,;|]+[,;|].*\n"?[^\s,;|]+[,;|])'
_KALDI_TRIGGER = r"\A(?:.*\n){0,4}?(?:\S*[\d_]|\S+\.\w|[A-Za-z][.):]?\s.*\n[A-Za-z][.):]?\s)"


def _import_function(target: str) -> Callable[..., Any]:
    return import_lazily(f"{__name__}.{target}")


def _match_start(pattern: str) -> Callable[[Source], bool]:
    """Return a recognizer for a format whose first lines match `pattern`."""
    return make_recognizer(rf"\A(?:{pattern})", lambda _: True)


def _read_lines(source: Source) -> Transcript:
    return Transcript(Lines(source.packed))


def _read_whole(source: Source) -> Transcript:
    return Transcript([Segment(" ".join(" ".join(source.packed).split()), session=source.name)])


_is_elan_export = make_recognizer(r"\d\t\d", _import_function("label_tracks:is_elan_export"))
_has_header = make_recognizer(_HEADER_TRIGGER, _import_function("delimited:has_header"))
_has_columns = make_recognizer(_COLUMNS_TRIGGER, _import_function("delimited:has_columns"))


def _read_tsv(source: Source) -> Any:
    """Read a table, or ELAN's export under the same suffix."""
    if not source.options.format and _is_elan_export(source):
        return _import_function("label_tracks:read_elan_export")(source)
    return _import_function("delimited:read_delimited")(source)


def _is_typed(source: Source) -> bool:
    # A name on a line of its own has no prefix, but blank lines separate such turns.
    has_paragraphs = any("\n\n" in block for block in source.packed.blocks[:1])
    if not has_paragraphs and not may_have_prefixes(source.sample):
        return False
    return bool(_import_function("typed:is_typed")(source))


def _is_table(source: Source) -> bool:
    return _has_header(source) or (_has_columns(source) and not _is_typed(source))


# The first reader that recognizes a file reads it, so specific formats precede general ones.
READERS = [
    Reader("vtt", _import_function("subtitles:read_subtitles"), (".vtt",), _match_start("WEBVTT")),
    Reader(
        "srt",
        _import_function("subtitles:read_subtitles"),
        (".srt",),
        make_recognizer("-->", _import_function("subtitles:is_srt")),
    ),
    Reader("zoom", _import_function("subtitles:read_labelled_subtitles"), _SUBTITLE_SUFFIXES),
    Reader("captions", _import_function("subtitles:read_unlabelled_subtitles"), _SUBTITLE_SUFFIXES),
    Reader(
        "ass", _import_function("ass:read_ass"), (".ass", ".ssa"), _match_start(r"\[Script Info]")
    ),
    Reader(
        "ttml",
        _import_function("ttml:read_ttml"),
        (".ttml", ".dfxp"),
        _match_start(r"(?:<[?!].*\s*)?<(?:tt:)?tt\b"),
    ),
    Reader(
        "elan",
        _import_function("elan:read_eaf"),
        (".eaf",),
        _match_start(r"(?:<.*\s*)?<ANNOTATION_DOCUMENT"),
    ),
    Reader(
        "praat",
        _import_function("praat:read_textgrid"),
        (".textgrid",),
        _match_start('File type = "ooTextFile'),
    ),
    Reader("icefall", _import_function("icefall:read_recogs"), (), _match_start(r"\S+:\s+ref=")),
    Reader(
        "audacity",
        _import_function("label_tracks:read_audacity"),
        (),
        make_recognizer(r"\A-?\d+[.,]\d+\t", _import_function("label_tracks:is_audacity")),
    ),
    Reader(
        "elan-export",
        _import_function("label_tracks:read_elan_export"),
        (),
        _is_elan_export,
    ),
    Reader("docx", _import_function("word:read_docx"), (".docx",)),
    Reader(
        "xlsx",
        _import_function("workbook:read_workbook"),
        (".xlsx", ".xlsm"),
        rewrite=_import_function("workbook:replace_texts"),
    ),
    Reader(
        "tsv",
        _read_tsv,
        (".tsv", ".tab"),
        _is_table,
        _import_function("delimited:replace_texts"),
    ),
    Reader(
        "csv",
        _import_function("delimited:read_delimited"),
        (".csv",),
        rewrite=_import_function("delimited:replace_texts"),
    ),
    Reader(
        "trn",
        _import_function("lists:read_trn"),
        (".trn",),
        make_recognizer(r"\A(?:.*\n){0,4}?.*\)$", _import_function("lists:is_trn")),
    ),
    Reader("dialogue", _import_function("typed:read_typed"), (), _is_typed),
    Reader(
        "kaldi",
        _import_function("lists:read_kaldi"),
        (),
        make_recognizer(_KALDI_TRIGGER, _import_function("lists:is_kaldi")),
    ),
    Reader("whole", _read_whole, (".txt",)),
    Reader("lines", _read_lines, (".txt",)),
]
