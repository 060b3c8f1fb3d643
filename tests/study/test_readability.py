import csv
import io

import openpyxl
import pytest

from normlang.model import Lines, Segment, Transcript
from normlang.report.study_sheets import encode_csv_sheet, encode_xlsx_sheet
from normlang.study.minutes import split_into_minutes

SHEET_PATH = "readability/vendor-b/reader-1.csv"


@pytest.fixture
def fill_sheet(run_command, study_directory):
    """Fill in the three rows of vendor B's sheet, and save it as Excel does in Vietnam."""
    run_command("sheets", "--csv", "--readers", "1")
    rows = list(csv.reader(io.StringIO((study_directory / SHEET_PATH).read_text("utf-8-sig"))))

    def write(*marks, name=SHEET_PATH, extra_rows=()):
        filled = [[*row[:2], *m, row[5]] for row, m in zip(rows[2:], marks, strict=True)]
        with open(study_directory / name, "w", encoding="utf-8-sig", newline="") as file:
            csv.writer(file, delimiter=";").writerows([["Đánh giá"], rows[1], *filled, *extra_rows])

    return write


def read_counts(run_command):
    system = run_command("scorecard", "--json")["systems"][1]
    dimension = system["dimensions"]["readability"]
    return dimension["errors"], round(dimension["length"], 1), system["readers"]


def test_marks_of_several_readers_add_up(run_command, fill_sheet, study_directory):
    fill_sheet("100", "021", "000", extra_rows=[["Total", "", 1, 2, 1, ""]])
    assert read_counts(run_command) == (4, 2.2, 1)
    run_command("sheets")
    workbook = openpyxl.load_workbook("readability/vendor-b/reader-2.xlsx")
    workbook.active["C3"], workbook.active["D3"], workbook.active["E3"] = 2, 0, 1.0
    workbook.save("readability/vendor-b/reader-2.xlsx")
    (study_directory / "readability/vendor-b/~$reader-2.xlsx").write_bytes(b"lock")
    assert read_counts(run_command) == (7, 3.2, 2)


def test_a_blank_is_not_a_zero(run_command, fill_sheet):
    assert (
        run_command("scorecard", "--json")["systems"][1]["dimensions"]["readability"]["score"]
        is None
    )
    fill_sheet("300", [""] * 3, [""] * 3)
    assert read_counts(run_command) == (3, 1.0, 1)
    assert "leaves 2 of 3 rows blank" in run_command("scorecard")


@pytest.mark.parametrize("cell", ["", "x", "-1", "1,5", "1.000"])
def test_a_cell_that_is_not_a_count_is_refused(run_command, fill_sheet, cell):
    fill_sheet("000", ["1", cell, "0"], "000")
    assert "reader-1.csv:4: 'merged turns' is " in run_command("scorecard", status=2)


def test_a_sheet_of_another_transcript_is_refused(run_command, fill_sheet):
    fill_sheet("000", "000", "000", name="readability/vendor-a/lan.csv")
    assert "lan.csv:3: the code" in run_command("scorecard", status=2)


def test_one_reader_never_counts_twice(run_command, fill_sheet):
    fill_sheet("000", "000", "000")
    fill_sheet("000", "000", "000", name="readability/vendor-b/reader-1.txt")
    assert "already marked minute 1" in run_command("scorecard", status=2)


def test_a_filled_sheet_is_kept(run_command, fill_sheet, study_directory):
    fill_sheet("100", "021", "000")
    before = (study_directory / SHEET_PATH).read_bytes()
    run_command("sheets", "--csv")
    run_command("scorecard", "--html", SHEET_PATH, status=2)
    assert (study_directory / SHEET_PATH).read_bytes() == before


def test_text_stays_text():
    minutes = split_into_minutes(Transcript([Segment("=1+1\x07", start=0, end=5)]), None)
    cell = openpyxl.load_workbook(io.BytesIO(encode_xlsx_sheet(minutes, "en"))).active["B3"]
    assert (cell.data_type, cell.value[:4]) == ("s", "=1+1")
    assert b"1,'=1+1" in encode_csv_sheet(minutes, "en")


def test_a_text_without_times_is_spread_over_the_audio():
    minutes = split_into_minutes(Transcript(Lines(["một " * 150])), 150)
    assert [minute.seconds for minute in minutes] == [60, 60, 30]
    assert sum(minute.text.count("một") for minute in minutes) == 150


@pytest.mark.parametrize("language", ["en", "vi", "th"])
def test_sheets_in_every_report_language_are_read(run_command, study_directory, language):
    run_command("sheets", "--readers", "1", "--report-lang", language)
    path = "readability/vendor-b/reader-1.xlsx"
    workbook = openpyxl.load_workbook(path)
    assert workbook.active["B1"].value.isascii() == (language == "en")
    workbook.active["C3"], workbook.active["D3"], workbook.active["E3"] = 2, 0, 1
    workbook.save(path)
    assert read_counts(run_command) == (3, 1.0, 1)


def test_sheets_from_the_previous_release_are_read(run_command, study_directory):
    for letter in "abc":
        directory = study_directory / f"readability/vendor-{letter}"
        directory.mkdir(parents=True)
        (study_directory / f"made-up-marks-{letter}.csv").rename(directory / "marks.csv")
    systems = run_command("scorecard", "--json")["systems"]
    assert [(system["readers"], system["provisional"]) for system in systems] == [(1, False)] * 3


def test_a_sheet_survives_other_times_and_speakers_for_the_same_text(
    run_command, fill_sheet, replace_text
):
    fill_sheet("100", "021", "000")
    replace_text("<v Speaker 1>", "<v Lan>", "vendor-b.vtt")
    assert read_counts(run_command) == (4, 2.2, 1)
    replace_text("cả nhà", "cả nhà,", "vendor-b.vtt")
    assert "is not of this system's transcript" in run_command("scorecard", status=2)
