"""Writes workloads in each main format."""

import csv
import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from openpyxl import Workbook

from normlang import Segment

type Turns = Sequence[Segment]


def write_lines(path: Path, lines: Iterable[str]) -> Path:
    path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
    return path


def write_pairs(directory: Path, pairs: Iterable[tuple[str, str]]) -> list[Path]:
    refs, hyps = zip(*pairs, strict=True)
    return [write_lines(directory / "ref.txt", refs), write_lines(directory / "hyp.txt", hyps)]


def write_meeting(
    directory: Path, turns: Iterable[tuple[Segment, Segment]], format: str = "seglst"
) -> list[Path]:
    refs, hyps = zip(*turns, strict=True)
    return [
        write_transcript(format, directory / "ref", refs),
        write_transcript(format, directory / "hyp", hyps),
    ]


def write_transcript(format: str, stem: Path, turns: Turns) -> Path:
    suffix, lines = _TEXT_FORMATS.get(format, (format, None))
    path = stem.with_suffix(f".{suffix}")
    if lines:
        return write_lines(path, lines(turns))
    rows = [("id", "text"), *((f"utt_{n}", turn.text) for n, turn in enumerate(turns))]
    if format == "csv":
        with path.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(rows)
    else:
        workbook = Workbook(write_only=True)
        sheet = workbook.create_sheet()
        for row in rows:
            sheet.append(row)
        workbook.save(path)
    return path


def _dump_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _format_seglst(turns: Turns) -> Iterator[str]:
    keys = ("session_id", "start_time", "end_time", "speaker", "words")
    rows = ((t.session, t.start, t.end, t.speaker, t.text) for t in turns)
    yield _dump_json([dict(zip(keys, row, strict=True)) for row in rows])


def _format_whisper(turns: Turns) -> Iterator[str]:
    segments = [{"start": t.start, "end": t.end, "text": t.text} for t in turns]
    yield _dump_json({"text": " ".join(t.text for t in turns), "segments": segments})


def _format_ctm(turns: Turns) -> Iterator[str]:
    for turn in turns:
        for index, word in enumerate(turn.text.split()):
            yield f"{turn.session} 1 {turn.start + index / 10:.2f} 0.10 {word}"


def _format_rttm(turns: Turns) -> Iterator[str]:
    for t in turns:
        times = f"{t.start} {t.end - t.start:.2f}"
        yield f"SPEAKER {t.session} 1 {times} <NA> <NA> {t.speaker} <NA> <NA>"


def _format_cue_times(turn: Segment, decimal_separator: str) -> str:
    def format_time(time: float) -> str:
        minutes, seconds = divmod(time, 60)
        return f"{minutes // 60:02.0f}:{minutes % 60:02.0f}:{seconds:06.3f}".replace(
            ".", decimal_separator
        )

    return f"{format_time(turn.start)} --> {format_time(turn.end)}"


def _format_srt(turns: Turns) -> Iterator[str]:
    for number, turn in enumerate(turns, 1):
        yield f"{number}\n{_format_cue_times(turn, ',')}\n{turn.text}\n"


def _format_vtt(turns: Turns) -> Iterator[str]:
    yield "WEBVTT\n"
    for turn in turns:
        yield f"{_format_cue_times(turn, '.')}\n<v {turn.speaker}>{turn.text}</v>\n"


def _format_each(line: Callable[[str, Segment], str]) -> Callable[[Turns], Iterator[str]]:
    return lambda turns: (line(f"utt_{n}", turn) for n, turn in enumerate(turns))


_TEXT_FORMATS: dict[str, tuple[str, Callable[[Turns], Iterator[str]]]] = {
    "lines": ("txt", _format_each(lambda id, t: t.text)),
    "kaldi": ("txt", _format_each(lambda id, t: f"{id} {t.text}")),
    "trn": ("trn", _format_each(lambda id, t: f"{t.text} ({id})")),
    "jsonl": ("jsonl", _format_each(lambda id, t: _dump_json({"id": id, "text": t.text}))),
    "seglst": ("json", _format_seglst),
    "whisper": ("json", _format_whisper),
    "stm": (
        "stm",
        _format_each(lambda id, t: f"{t.session} 1 {t.speaker} {t.start} {t.end} {t.text}"),
    ),
    "ctm": ("ctm", _format_ctm),
    "rttm": ("rttm", _format_rttm),
    "srt": ("srt", _format_srt),
    "vtt": ("vtt", _format_vtt),
}
FORMATS = (*_TEXT_FORMATS, "csv", "xlsx")
