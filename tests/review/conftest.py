import json
import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner

from normlang.cli import cli


@pytest.fixture(autouse=True)
def use_temporary_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def run_cli():
    """Run a command line and check its exit status. Return its output, parsed if it is JSON."""

    def invoke(command, status=0):
        result = CliRunner().invoke(cli, shlex.split(command), catch_exceptions=False)
        assert result.exit_code == status, result.output
        return json.loads(result.stdout) if "--json" in command and status < 2 else result.output

    return invoke


@pytest.fixture
def write_list():
    """Write texts as `NAME.jsonl`, with the ids u1, u2 and so on."""

    def write(name, texts):
        records = [{"id": f"u{number}", "text": text} for number, text in enumerate(texts, 1)]
        Path(f"{name}.jsonl").write_text("\n".join(map(json.dumps, records)), "utf-8")

    return write


@pytest.fixture
def write_meeting():
    """Write texts as `NAME.json`: turns of 5 seconds, in which two speakers alternate."""

    def write(name, texts):
        turns = [
            {
                "session_id": "call",
                "speaker": "AB"[index % 2],
                "start_time": 5 * index,
                "end_time": 5 * index + 4,
                "words": text,
            }
            for index, text in enumerate(texts)
        ]
        Path(f"{name}.json").write_text(json.dumps(turns), "utf-8")

    return write
