import json
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from normlang.cli import cli

TRANSCRIPT_DIRECTORY = Path(__file__).parent / "transcripts"


@pytest.fixture
def run_command():
    """Run a command and check its exit status. Return its output, parsed if it is JSON."""

    def invoke(*arguments, status=0):
        strings = [str(argument) for argument in arguments]
        result = CliRunner().invoke(cli, strings, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return json.loads(result.stdout) if "--json" in arguments and status < 2 else result.output

    return invoke


@pytest.fixture
def study_directory(root, tmp_path, monkeypatch):
    """The working directory, with the Vietnamese sample study and faulty transcripts of it."""
    directory = tmp_path / "study"
    ignore = shutil.ignore_patterns("*.sqlite", "readability")
    shutil.copytree(root / "corpora/sample/meeting-vi", directory, ignore=ignore)
    shutil.copytree(TRANSCRIPT_DIRECTORY, directory, dirs_exist_ok=True)
    monkeypatch.chdir(directory)
    return directory


@pytest.fixture
def replace_text(study_directory):
    """Replace the first occurrence of a text in a file of the study. Return its line number."""

    def replace(old, new, file_name="study.toml"):
        path = study_directory / file_name
        text = path.read_text("utf-8")
        path.write_text(text.replace(old, new, 1), "utf-8")
        return text[: text.index(old)].count("\n") + 1

    return replace


@pytest.fixture
def write_study(study_directory):
    """Replace `study.toml` by a study of the given transcripts, by system name."""

    def write(transcripts, conditions="", settings='terms = "terms.txt"'):
        lines = ['lang = "vi"', 'reference = "ref.seglst.json"', settings]
        for name, file_name in transcripts.items():
            lines += ["[[system]]", f'name = "{name}"', f'transcript = "{file_name}"', conditions]
        (study_directory / "study.toml").write_text("\n".join(lines), "utf-8")

    return write
