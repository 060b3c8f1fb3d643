"""`normlang inspect`."""

import pytest
from click.testing import CliRunner

from normlang.cli import cli

RESULTS = "id,reference,hyp 1,hyp 2,accent\nu1,Tăng 25%,tăng 20%,\x1b[2Jtăng,north\n"


@pytest.fixture
def inspect(tmp_path):
    """Return the lines of the output, with single spaces. The first file or directory is read."""

    def run_command(files, *arguments):
        for name, content in files.items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_text(content, "utf-8")
        path = tmp_path / next(iter(files)).partition("/")[0]
        result = CliRunner().invoke(cli, ["inspect", str(path), *arguments])
        assert result.exit_code == 0, result.output
        return [" ".join(line.split()) for line in result.stdout.splitlines() if line]

    return run_command


def test_a_timed_file_shows_speakers_times_and_its_first_segments(inspect):
    stm = "m 1 Lan 0.5 2 một\nm 1 Minh 2 3 hai\nm 1 Lan 3 4\n"
    stm += "m 1 x 5 9 IGNORE_TIME_SEGMENT_IN_SCORING\n"
    assert inspect({"a.stm": stm}, "--limit", "1") == [
        "format stm",
        "segments 3 (1 empty)",
        "recordings m",
        "speakers Lan (2), Minh (1)",
        "times 0.50 s to 4.00 s",
        "ignored regions 1",
        "line recording speaker start end text",
        "1 m Lan 0.50 2.00 một",
    ]


def test_a_table_shows_the_use_of_each_column(inspect):
    lines = inspect({"a.csv": RESULTS}, "--lang", "vi")
    assert (
        "columns id (id), reference (text), hyp 1 (system), hyp 2 (system), accent (field)" in lines
    )
    assert lines[-1] == "2 u1 tăng hai mươi lăm phần trăm"


def test_each_system_of_a_hypothesis_is_shown_without_control_characters(inspect):
    lines = inspect({"a.csv": RESULTS}, "--hypothesis")
    assert [line for line in lines if line.startswith("system")] == ["system hyp 1", "system hyp 2"]
    assert lines[-1] == "2 u1 \N{REPLACEMENT CHARACTER}[2Jtăng"


def test_a_hypothesis_option_reads_the_file_as_a_hypothesis(inspect):
    assert inspect({"a.csv": RESULTS}, "--hyp-column", "hyp 1")[-1] == "2 u1 tăng 20%"


def test_a_directory_and_an_empty_file(inspect):
    assert inspect({"d/a.txt": "một", "d/b.txt": "hai"})[-2:] == ["a một", "b hai"]
    assert inspect({"empty.txt": ""}) == ["format lines", "segments 0"]
