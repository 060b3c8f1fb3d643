import datetime
import io
import tracemalloc
import zipfile

import openpyxl
import pytest

from normlang.errors import InputError
from normlang.readers import ReadOptions, Source, read
from normlang.readers.formats.text import containers, xlsx
from normlang.readers.formats.text.workbook import replace_texts


def get_rows(transcript):
    return [(segment.id, segment.text) for segment in transcript.segments]


def replace_in_parts(path, old, new):
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    assert any(old.encode() in data for data in parts.values())
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in parts.items():
            archive.writestr(name, data.replace(old.encode(), new.encode()))


@pytest.mark.parametrize(
    ("value", "number_format", "expected"),
    [
        (2024, "General", "2024"),
        (0, "General", "0"),
        (1, "000", "001"),
        (0.07, "0%", "7%"),
        (True, "General", "TRUE"),
        (datetime.date(2024, 3, 2), "dd/mm/yyyy", "02/03/2024"),
        (datetime.date(2024, 3, 2), "d/m/yy", "2/3/24"),
        (datetime.time(8, 30), "h:mm", "8:30"),
        ("một_x000D_\nhai", "General", "một hai"),
        (None, "General", ""),
    ],
)
def test_cell_reads_as_it_is_displayed(value, number_format, expected, save_workbook):
    rows = [["id", "text", "score"], [7, value, 0.5]]
    path = save_workbook({"one": rows}, formats={"B2": number_format})
    assert get_rows(read(path)) == [("7", expected)]


@pytest.mark.parametrize(
    ("value", "number_format"),
    [
        (1.5, "General"),
        (40000, "#,##0"),
        (0.255, "0%"),
        (datetime.date(2024, 3, 2), "mm-dd-yy"),
        ("#N/A", "General"),
        ("=A2", "General"),
    ],
)
def test_cell_with_unknown_display_is_refused_until_it_is_text(value, number_format, save_workbook):
    path = save_workbook({"one": [["id", "text"], ["a", value]]}, formats={"B2": number_format})
    with pytest.raises(InputError, match=r"book\.xlsx:2: cell B2"):
        read(path)
    path = save_workbook({"one": [["id", "text"], ["a", "1,5"]]}, formats={"B2": "@"})
    assert read(path).texts == ["1,5"]


def test_formula_reads_as_its_saved_result(save_workbook):
    path = save_workbook({"one": [["id", "text"], ["a", "=TRIM(C2)"]]})
    replace_in_parts(path, '<c r="B2">', '<c r="B2" t="str"><v>xin chào</v>')
    assert read(path).texts == ["xin chào"]


def test_sheet_is_detected_or_requested(save_workbook):
    table = [["Họp tuần"], [], [None, "ID", "Text"], [None, "a", "chào"]]
    sheets = {"about": [["Made in March"]], "scores": [["vendor", "WER"]], "data": table}
    assert get_rows(read(save_workbook(sheets))) == [("a", "chào")]
    path = save_workbook({"first": [["text"], ["ừ"]], "second": table})
    with pytest.raises(InputError, match="--sheet with one of 'first', 'second'"):
        read(path)
    assert read(path, ReadOptions(sheet="Second")).texts == ["chào"]


def test_single_column_keeps_its_empty_rows(save_workbook):
    assert read(save_workbook({"a": [["text"], ["một"], [], ["ba"]]})).texts == ["một", "", "ba"]


def test_merged_cell_holds_for_each_row(save_workbook):
    rows = [["id", "speaker", "text"], ["a", "Lan", "một"], ["b", None, "hai"]]
    segments = read(save_workbook({"a": rows}, merged=["B2:B3"])).segments
    assert [segment.speaker for segment in segments] == ["Lan", "Lan"]


def test_merged_text_counts_once(save_workbook):
    rows = [["id", "text"], ["a", "một"], ["b", None], ["c", "hai"]]
    with pytest.raises(InputError, match=r"book.xlsx:3: .*give each utterance one row"):
        read(save_workbook({"a": rows}, merged=["B2:B3"]))
    assert read(save_workbook({"a": rows}, merged=["A2:A3", "B2:B3"])).texts == ["một", "hai"]


def test_whole_minutes_are_refused_until_they_show_seconds(save_workbook):
    sheets = {"a": [["start", "end", "text"], [datetime.time(0, 5), datetime.time(1, 2), "một"]]}
    with pytest.raises(InputError, match="type the times as h:mm:ss"):
        read(save_workbook(sheets, formats={"A2": "h:mm", "B2": "h:mm"}))
    sheets["a"][1][:2] = datetime.time(0, 0, 5), datetime.timedelta(seconds=62.5)
    [segment] = read(save_workbook(sheets, formats={"A2": "h:mm:ss", "B2": "mm:ss.0"})).segments
    assert (segment.start, segment.end) == (5, 62.5)


@pytest.mark.parametrize("value", [None, "ghi chú"])
def test_distant_cells_take_no_memory(value, tmp_path):
    workbook = openpyxl.Workbook()
    workbook.active.append(["id", "text"])
    workbook.active.cell(1, 16384, value)
    for number in range(2, 302):
        workbook.active.append([f"u{number}", "xin chào"])
        workbook.active.cell(number, 16384, value).number_format = "@"
    workbook.save(tmp_path / "a.xlsx")
    tracemalloc.start()
    transcript = read(tmp_path / "a.xlsx")
    peak_bytes = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert len(transcript.segments) == 300
    assert peak_bytes < 10 << 20


@pytest.mark.parametrize(
    ("module", "limit", "message"),
    [
        (containers, "MAX_BYTES", "once unpacked"),
        (containers, "MAX_ARCHIVE_MEMBERS", "more than 3 members"),
        (containers, "MAX_XML_DEPTH", "nested more than 3 levels"),
        (containers, "MAX_ELEMENT_NODES", "holds more than 3 others"),
        (xlsx, "MAX_ROWS", "more than 3 rows"),
        (xlsx, "MAX_CELLS", r"\b3 (cells|strings)"),
    ],
)
def test_limits(module, limit, message, save_workbook, monkeypatch):
    path = save_workbook({"a": [["id", "text"], *[[number, "ừ"] for number in range(5)]]})
    monkeypatch.setattr(module, limit, 3)
    with pytest.raises(InputError, match=message):
        read(path)


def test_merged_range_of_a_whole_column_adds_no_rows(save_workbook):
    path = save_workbook({"a": [["id", "text", "vùng"], ["a", "ừ", "Bắc"]]}, merged=["C2:C3"])
    replace_in_parts(path, "C2:C3", "C2:XFD1048576")
    assert get_rows(read(path)) == [("a", "ừ")]


def test_workbook_is_written_back_with_only_its_texts_changed(save_workbook):
    table = [["Họp"], ["id", "text", "score"], [1, "một", 0.25], [2, "x", "=C3"]]
    path = save_workbook({"about": [["notes"]], "data": table}, formats={"C3": "0%"})
    source = Source(str(path), ReadOptions())
    workbook = openpyxl.load_workbook(io.BytesIO(replace_texts(source, lambda _: ["MỘT", "=1"])))
    assert list(workbook["data"].values)[2:] == [(1, "MỘT", 0.25), (2, "=1", "=C3")]
    assert (workbook["data"]["B4"].data_type, workbook["data"]["C3"].number_format) == ("s", "0%")
    assert workbook["about"]["A1"].value == "notes"
