"""`normlang normalize` returns records and tables in their own format."""

import io
import json

import openpyxl
import pytest
from click.testing import CliRunner

from normlang.cli import cli

ORIGINAL, NORMALIZED = "Tăng 25%.", "tăng hai mươi lăm phần trăm"
SUPERVISION = '{"id": "S-1", "recording_id": "R", "start": -1.50, "duration": 2, "text": "@"}'


@pytest.fixture
def normalize(tmp_path):
    def run_command(name, content, *arguments):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        result = CliRunner().invoke(cli, ["normalize", "--lang", "vi", str(path), *arguments])
        assert result.exit_code == 0, result.output
        return result.stdout_bytes

    return run_command


@pytest.mark.parametrize(
    ("name", "template"),
    [
        ("a.jsonl", '{"id": 1.10, "text": "@", "n": [1e5, -2, NaN, {"text": "Kept \\"1\\":"}]}\n'),
        ("a.json", '{"audio_filepath": "A.wav", "text": "@", "pred_text": "@"}\n' * 2),
        ("a.json", '[\n  {\n    "ID" : "U1",\n    "Sentence" : "@"\n  }\n]\n'),
        (
            "a.json",
            '{"Version": 2, "data": [{"id": "A", "text": "@"}, {"id": "B", "text": null}]}\n',
        ),
        ("a.json", '{"U1": "@", "U2": "@"}\n'),
        ("a.json", '{"id": ["A", "B"], "text": ["@", "@"]}\n'),
        ("a.json", '["@", "@"]\n'),
        ("a.jsonl", '{"id": "A", "text": ["@", "@"]}\n'),
        ("a.json", '[{"session_id": "M", "speaker": "Lan", "start_time": "1.0", "words": "@"}]\n'),
        ("a.jsonl", f"{SUPERVISION}\n"),
        ("a.jsonl", f'{{"id": "C", "start": 5, "supervisions": [{SUPERVISION}]}}\n' * 2),
        ("a.jsonl", f'{{"id": "M", "tracks": [{{"cut": {{"supervisions": [{SUPERVISION}]}}}}]}}\n'),
        ("a.csv", "ID;Text;Note\n001;@;Kept 1.0\n"),
    ],
)
def test_only_the_texts_change(name, template, normalize):
    output = normalize(name, template.replace("@", ORIGINAL))
    assert output.decode() == template.replace("@", NORMALIZED)


def test_a_number_or_an_escaped_string_as_the_text(normalize):
    output = normalize("a.json", json.dumps([{"text": 2}, {"text": "Chào\nanh"}]))
    assert json.loads(output) == [{"text": "hai"}, {"text": "chào anh"}]


def test_an_alternation_gives_its_first_alternative(normalize):
    assert json.loads(normalize("a.json", '[{"text": "{Dạ / vâng} ạ"}]')) == [{"text": "dạ ạ"}]


def test_a_selected_column_alone_changes(normalize):
    record = {"audio_filepath": "a.wav", "text": ORIGINAL, "pred_text": ORIGINAL}
    output = normalize("a.json", json.dumps(record), "--column", "pred_text")
    assert json.loads(output) == {**record, "pred_text": NORMALIZED}


def test_to_jsonl_gives_the_common_layout(normalize):
    record = {"audio_filepath": "a.wav", "text": ORIGINAL}
    output = normalize("a.json", json.dumps(record), "--to", "jsonl")
    assert json.loads(output) == {"id": "a.wav", "text": NORMALIZED}


def test_a_workbook_is_printed_as_text_and_written_as_a_workbook(normalize, tmp_path):
    workbook, file = openpyxl.Workbook(), io.BytesIO()
    workbook.active.append(["id", "text", "seconds"])
    workbook.active.append(["u1", ORIGINAL, 1.5])
    workbook.save(file)
    assert json.loads(normalize("a.xlsx", file.getvalue()))["text"] == NORMALIZED
    assert normalize("a.xlsx", file.getvalue(), "--output", str(tmp_path / "new.xlsx")) == b""
    sheet = openpyxl.load_workbook(tmp_path / "new.xlsx").active
    assert list(sheet.values)[1] == ("u1", NORMALIZED, 1.5)


@pytest.mark.parametrize(
    ("output_name", "message"),
    [("a.txt", "overwrite the input"), ("old.txt", "--force"), ("b.xlsx", "uncompressed text")],
)
def test_output_paths_that_are_refused(output_name, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("a.txt", "old.txt"):
        (tmp_path / name).write_text(ORIGINAL, "utf-8")
    arguments = ["normalize", "--lang", "vi", "a.txt", "--output", output_name]
    result = CliRunner().invoke(cli, arguments)
    assert (result.exit_code, message in result.stderr) == (2, True)
    assert {path.read_text("utf-8") for path in tmp_path.iterdir()} == {ORIGINAL}


def test_force_replaces_an_existing_output(normalize, tmp_path):
    output_path = tmp_path / "old.txt"
    output_path.write_text("old")
    normalize("a.txt", ORIGINAL, "--output", str(output_path), "--force")
    assert output_path.read_text("utf-8") == f"{NORMALIZED}\n"


def test_standard_input_in_a_named_format_keeps_that_format():
    arguments = ["normalize", "--lang", "vi", "--format", "jsonl"]
    result = CliRunner().invoke(cli, arguments, input=f'{{"n": 1, "text": "{ORIGINAL}"}}')
    assert result.stdout == f'{{"n": 1, "text": "{NORMALIZED}"}}\n'
