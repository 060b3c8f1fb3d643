"""Compares DER with NIST's md-eval on generated RTTM and UEM files."""

import random
import re
import shutil
import subprocess
from dataclasses import astuple

import pytest

from normlang.meetings.diarization import score_diarization
from normlang.readers import read_uem

pytestmark = pytest.mark.skipif(not shutil.which("sctk"), reason="NIST's sctk is not installed")

TICKS_PER_SECOND = 1024  # Binary fractions are exact in both programs.
RECORDING_COUNT = 20


def generate_rows(rng, template, max_count, max_seconds, min_gap=0, offset=0):
    """Return consecutive rows for `template`. Some follow after only `min_gap` ticks."""
    rows = []
    start = rng.randrange(8 * TICKS_PER_SECOND) + offset
    for _ in range(rng.randint(1, max_count)):
        duration = rng.randrange(1, max_seconds * TICKS_PER_SECOND)
        rows.append(template.format(start / TICKS_PER_SECOND, duration / TICKS_PER_SECOND))
        start += duration + min_gap + rng.choice([0, 1, 1]) * rng.randrange(9 * TICKS_PER_SECOND)
    return rows


def generate_speakers(rng, track, min_gap=0, time_suffix=""):
    """Return the rows of up to five overlapping speakers. `track` is a recording and a channel."""
    rows = []
    for speaker in range(rng.randint(1, 5)):
        times = f"{{}}{time_suffix} {{}}{time_suffix}"
        template = f"SPEAKER {track} {times} <NA> <NA> s{speaker} <NA> <NA>"
        rows += generate_rows(rng, template, 8, 6, min_gap)
    return rows


def check_equals_md_eval(directory, ref_rows, hyp_rows, uem_rows, collar=0, skip_overlap=False):
    ref, hyp, uem = (directory / name for name in ("ref.rttm", "hyp.rttm", "all.uem"))
    for path, rows in ((ref, ref_rows), (hyp, hyp_rows), (uem, uem_rows)):
        path.write_text("".join(f"{row}\n" for row in rows))
    command = ["sctk", "md-eval", "-r", ref, "-s", hyp, "-u", uem, "-c", str(collar)]
    if skip_overlap:
        command.append("-1")
    report = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    expected = [
        float(re.search(rf"{name} TIME =\s*([\d.]+)", report)[1])
        for name in ("MISSED SPEAKER", "FALARM SPEAKER", "SPEAKER ERROR", "SCORED SPEAKER")
    ]
    result = score_diarization(ref, hyp, collar, read_uem(uem), skip_overlap)
    assert astuple(result.total) == pytest.approx(expected, abs=0.006)


@pytest.mark.parametrize("skip_overlap", [False, True])
@pytest.mark.parametrize("collar", [0, 0.25, 1])
def test_collars_overlap_and_missing_recordings(tmp_path, collar, skip_overlap):
    rng = random.Random(f"{collar} {skip_overlap}")
    # md-eval's -1 fails to skip an overlap that touches the one before and crosses a UEM's end.
    min_gap = int(skip_overlap and not collar)
    ref, hyp, uem = [], [], []
    for index in range(RECORDING_COUNT):
        ref += generate_speakers(rng, f"m{index} 1", min_gap)
        if index > 0:
            hyp += generate_speakers(rng, f"m{index} 1")
        if index < RECORDING_COUNT - 2:
            uem += [f"m{index} 1 1.3 20.1", f"m{index} 1 23.7 70.3"]
    check_equals_md_eval(tmp_path, ref, hyp, uem, collar, skip_overlap)


@pytest.mark.parametrize("collar", [0, 0.25])
def test_channels(tmp_path, collar):
    rng = random.Random(collar)
    ref, hyp, uem = [], [], []
    for index in range(RECORDING_COUNT):
        for rows in (ref, hyp):
            for channel in rng.choice(["1", "12", "12", "123"]):
                rows += generate_speakers(rng, f"m{index} {channel}")
        for channel in rng.choice(["1", "12", "123"]):
            uem.append(f"m{index} {channel} {rng.randint(0, 9)}.1 {rng.randint(20, 70)}.1")
    check_equals_md_eval(tmp_path, ref, hyp, uem, collar)


@pytest.mark.parametrize("collar", [0, 0.25])
@pytest.mark.parametrize(
    "row_types", [["NOSCORE"], ["NON-LEX"], ["NON-LEX", "LEXEME"], ["NOSCORE", "NON-LEX", "LEXEME"]]
)
def test_excluded_regions(tmp_path, row_types, collar):
    rng = random.Random(f"{row_types} {collar}")
    details = {"NOSCORE": "<NA> <NA> <NA>", "NON-LEX": "<NA> laugh s0", "LEXEME": "xin lex s0"}
    ref, hyp, uem = [], [], []
    for track in (f"m{number // 2} {number % 2 + 1}" for number in range(RECORDING_COUNT)):
        ref += generate_speakers(rng, track)
        for index, row_type in enumerate(row_types):
            template = f"{row_type} {track} {{}} {{}} {details[row_type]} <NA> <NA>"
            # Where the extensions of two NON-LEX rows meet at a turn's boundary, md-eval scores
            # part of the second. The offset avoids equal times, which it orders arbitrarily.
            min_gap = TICKS_PER_SECOND + 1 if row_type == "NON-LEX" else 1
            ref += generate_rows(rng, template, 12, 2, min_gap, offset=1 / (2 << index))
        hyp += generate_speakers(rng, track)
        uem.append(f"{track} 0.1 90.1")
    check_equals_md_eval(tmp_path, ref, hyp, uem, collar)


@pytest.mark.parametrize("laugh", ["2 1", "5 1", "1 1", "6 1", "6.25 0.5", "11 2"])
def test_a_non_lexical_row_at_the_boundary_of_a_turn(tmp_path, laugh):
    ref = [f"SPEAKER m 1 {start} 4 <NA> <NA> A <NA> <NA>" for start in (2, 7)]
    ref.append(f"NON-LEX m 1 {laugh} <NA> laugh A <NA> <NA>")
    hyp = ["SPEAKER m 1 0 20 <NA> <NA> x <NA> <NA>"]
    check_equals_md_eval(tmp_path, ref, hyp, ["m 1 0 20"])


@pytest.mark.parametrize("name", ["m.sph", "audio/m.wav", "/data/set.v2/m", "m.anything"])
def test_uem_names_and_estimated_times(tmp_path, name):
    rng = random.Random(name)
    ref, hyp = (generate_speakers(rng, "m 1", time_suffix="*") for _ in range(2))
    check_equals_md_eval(tmp_path, ref, hyp, [f"{name} 1 9.1 1,020.1"])
