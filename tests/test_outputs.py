"""Output files: which paths are refused, which files are replaced, and the table formats."""

import csv
import io
import json
import os
import shlex
from pathlib import Path

import openpyxl
import pytest
from click.testing import CliRunner

from normlang import InputError
from normlang.cli import cli
from normlang.corpus.output_kinds import HTML_REPORT, TABLE_SUFFIXES, UTTERANCE_TABLE
from normlang.corpus.outputs import OutputFiles
from normlang.report import sheets

EVAL = "eval --lang vi ref.txt vendor-a.txt"
STUDY = """lang = "vi"
reference = "ref.txt"
audio_seconds = 60

[[system]]
name = "vendor-a"
transcript = "vendor-a.txt"
readability = "marks"
"""
# The starts of files that release 0.3.0 wrote.
RELEASED_OUTPUTS = [
    (
        "--html",
        "report.html",
        '<!doctype html>\n<html lang="en">\n<head>\n'
        '<meta name="generator" content="normlang 0.3.0">\n',
    ),
    *(
        (
            "--utterances",
            name,
            "\N{BYTE ORDER MARK}system,id,speaker,start,length,substitutions,deletions,insertions,"
            "errors,characters,character_errors,toneless_errors,raw_length,raw_errors,figures,"
            "names,terms,wrong_figures,wrong_names,term_errors,critical,ref,hyp\r\n",
        )
        for name in ("rows.csv", "rows.xlsx")
    ),
]


@pytest.fixture(autouse=True)
def working_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("ref.txt").write_text("xin chào các bạn\ncảm ơn anh\n", "utf-8")
    Path("vendor-a.txt").write_text("xin cháo các bạn\ncảm ơn anh\n", "utf-8")
    Path("vendor-b.txt").write_text("xin chào bạn\ncảm ơn em\n", "utf-8")


def run_command(command, expected_status=0):
    result = CliRunner().invoke(cli, shlex.split(command))
    assert result.exit_code == expected_status, result.output
    return result


def read_all_files():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def assert_refused(command, expected_message):
    files_before = read_all_files()
    assert expected_message in run_command(command, 2).stderr
    assert read_all_files() == files_before


def write_report(path, content):
    outputs = OutputFiles(force=True)
    outputs.add(path, HTML_REPORT)
    outputs.write(path, content)


def encode_table(rows, path):
    return sheets.encode_tables({"Rows": rows}, path, UTTERANCE_TABLE)


@pytest.mark.parametrize("option", ["--html", "--utterances", "--force --html"])
def test_a_glob_after_an_output_option_replaces_no_transcript(option):
    assert_refused(f"eval --lang vi ref.txt {option} vendor-a.txt vendor-b.txt", "vendor-a.txt")


@pytest.mark.parametrize(
    ("option", "name", "content"),
    [
        ("--html", "page.html", b"<html>normlang</html>"),
        ("--html", "transcript", "xin chào\n".encode()),
        ("--utterances", "vendor.csv", b"system,id,ref,hyp\na,1,x,y\n"),
        ("--utterances", "annotated.csv", b"system,id,length,errors,ref,hyp,comment\n"),
        ("--utterances", "vendor.jsonl", b'{"id": "1", "text": "x"}\n'),
        ("--utterances", "vendor.json", b"[\n1]"),
        ("--utterances", "utf16.csv", "id,text".encode("utf-16")),
        ("--utterances", "truncated.xlsx", b"PK\x03\x04"),
    ],
)
def test_a_foreign_file_is_replaced_only_with_force(option, name, content):
    Path(name).write_bytes(content)
    assert_refused(f"{EVAL} {option} {name}", "--force")
    run_command(f"{EVAL} {option} {name} --force")
    assert Path(name).read_bytes() != content


@pytest.mark.parametrize(
    "output", ["--html out.HTML", *(f"--utterances out{suffix}" for suffix in TABLE_SUFFIXES)]
)
def test_own_output_is_replaced(output):
    path = Path(output.split()[1])
    run_command(f"{EVAL} {output}")
    first_content = path.read_bytes()
    run_command(f"{EVAL} vendor-b.txt {output}")
    assert path.read_bytes() != first_content


@pytest.mark.parametrize(("option", "name", "content"), [*RELEASED_OUTPUTS, ("--html", "tmp", "")])
def test_released_output_or_an_empty_file_is_replaced(option, name, content):
    Path(name).write_text(content, "utf-8")
    run_command(f"{EVAL} {option} {name}")
    assert Path(name).stat().st_size > len(content.encode())


def test_a_workbook_that_a_user_saved_is_not_replaced():
    run_command(f"{EVAL} --utterances rows.xlsx")
    workbook = openpyxl.load_workbook("rows.xlsx")
    workbook.properties.lastModifiedBy = "Lan"
    workbook.save("rows.xlsx")
    assert_refused(f"{EVAL} --utterances rows.xlsx", "--force")


def test_force_never_replaces_an_input():
    Path("hyp.csv").write_text("text\nxin chào\ncảm ơn\n", "utf-8")
    assert_refused(f"{EVAL} hyp.csv --utterances ./hyp.csv --force", "overwrite the input")


@pytest.mark.parametrize("output", ["--html report.pdf", "--utterances rows.xls"])
def test_an_unsupported_suffix_is_refused(output):
    assert_refused(f"{EVAL} {output} --force", "use one of")


@pytest.mark.parametrize("second_path", ["out", "./out", "link/out"])
def test_two_spellings_of_one_output_path_are_refused(second_path):
    Path("link").symlink_to(".")
    assert_refused(f"{EVAL} --html out --utterances {second_path}", "same file")


@pytest.mark.parametrize(
    ("command", "expected_message"),
    [
        ("history --csv marks/reader-1.csv", "input directory"),
        ("history --csv marks/reader-1.csv --force", "input directory"),
        ("history --csv ref.txt --force", "overwrite the input"),
        ("history --csv history.sqlite --force", "overwrite the input"),
        ("history history.sqlite --csv marks/reader-1.csv", "--force"),
        ("history --csv utterances.csv", "--force"),
        ("scorecard --html history.sqlite --force", "history"),
        ("study --lang vi", "--force"),
    ],
)
def test_study_commands_replace_no_file_of_the_study(command, expected_message):
    Path("study.toml").write_text(STUDY, "utf-8")
    run_command("scorecard")
    run_command("sheets --csv")
    run_command(f"{EVAL} --utterances utterances.csv")
    assert_refused(command, expected_message)


@pytest.mark.parametrize("name", ["runs.csv", "runs.xlsx"])
def test_a_history_table_replaces_only_its_own_kind(name):
    Path("study.toml").write_text(STUDY, "utf-8")
    run_command("scorecard")
    for _ in range(2):
        run_command(f"history --csv {name}")
    assert_refused(f"{EVAL} --utterances {name}", "--force")


def test_every_table_format_holds_the_same_rows():
    for suffix in TABLE_SUFFIXES:
        run_command(f"{EVAL} --utterances rows{suffix}")
    records = json.loads(Path("rows.json").read_bytes())
    assert [record["errors"] for record in records] == [1, 0]
    assert [json.loads(line) for line in Path("rows.jsonl").read_bytes().splitlines()] == records
    expected = [tuple(records[0]), *(tuple(record.values()) for record in records)]
    assert list(openpyxl.load_workbook("rows.xlsx").worksheets[0].values) == expected
    for name, delimiter in (("rows.csv", ","), ("rows.tsv", "\t")):
        rows = csv.DictReader(Path(name).read_text("utf-8-sig").splitlines(), delimiter=delimiter)
        assert [row["hyp"] for row in rows] == [record["hyp"] for record in records]


def test_workbook_text_stays_text():
    texts = ["=1+1", "#N/A", "007", "a\x00b\ud800", "x" * 40_000]
    content = encode_table([["text"], *([text] for text in texts)], "rows.xlsx")
    cells = openpyxl.load_workbook(io.BytesIO(content))["Rows"]["A"][1:]
    assert {cell.data_type for cell in cells} == {"s"}
    assert [cell.value for cell in cells] == [*texts[:3], "a\ufffdb\ufffd", "x" * 32_766 + "…"]


def test_a_table_past_the_row_limit_continues_on_another_sheet(monkeypatch):
    monkeypatch.setattr(sheets, "_MAX_SHEET_ROWS", 3)
    workbook = openpyxl.load_workbook(io.BytesIO(encode_table([["n"], [1], [2], [3]], "x.xlsx")))
    assert {sheet.title: list(sheet.values) for sheet in workbook} == {
        "Rows": [("n",), (1,), (2,)],
        "Rows 2": [("n",), (3,)],
    }


def test_replacing_a_file_preserves_its_permissions():
    path = Path("out.html")
    path.write_text("old")
    path.chmod(0o640)
    write_report(path, "ừ\n")
    assert (path.read_bytes(), path.stat().st_mode & 0o777) == ("ừ\n".encode(), 0o640)


def test_a_failed_write_preserves_the_old_file(monkeypatch):
    def raise_disk_full(file_descriptor):
        raise OSError(28, "No space left on device")

    Path("out.html").write_text("old")
    files_before = read_all_files()
    monkeypatch.setattr(os, "fsync", raise_disk_full)
    with pytest.raises(InputError, match="No space left"):
        write_report("out.html", "new")
    assert read_all_files() == files_before


def test_a_file_created_during_the_run_is_not_replaced():
    outputs = OutputFiles()
    outputs.add("out.html", HTML_REPORT)
    Path("out.html").write_text("notes")
    with pytest.raises(InputError, match="--force"):
        outputs.write("out.html", "report")


def test_a_device_accepts_every_output():
    run_command(f"{EVAL} --html {os.devnull} --utterances {os.devnull}")
    assert Path(os.devnull).is_char_device()


@pytest.mark.parametrize(
    ("path", "expected_message"),
    [
        ("symlink", "overwrite the input"),
        ("hardlink", "overwrite the input"),
        ("hyp/../ref.txt", "overwrite the input"),
        ("hyp/new.html", "input directory"),
        ("member-hardlink", "input directory"),
        ("hyp", "is a directory"),
        ("-", "name a file"),
        ("absent/out.html", "does not exist"),
        ("x" * 300 + ".html", "cannot be written"),
    ],
)
def test_invalid_paths_are_refused(path, expected_message):
    Path("hyp").mkdir()
    Path("hyp/a.txt").write_text("hyp")
    Path("symlink").symlink_to("ref.txt")
    Path("hardlink").hardlink_to("ref.txt")
    Path("member-hardlink").hardlink_to("hyp/a.txt")
    outputs = OutputFiles(["ref.txt", "hyp"], force=True)
    with pytest.raises(InputError, match=expected_message):
        outputs.add(path, HTML_REPORT)
        outputs.write(path, "report")
