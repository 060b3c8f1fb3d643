"""Runs the commands of each directory in `cases/` on a copy of its files.

A `case.toml` has a `description` and one or more `[[run]]` tables:

args     The command line. `{root}` is the root of the project.
error    A pattern for the message of a refusal. The next run follows its remedy.
systems  The expected values for every system, by name. A key is a dotted path into the system's
         JSON, and `errors` and `length` stand for `wer.errors` and `wer.length`.
output   A pattern for standard output.
"""

import json
import re
import shlex
import shutil
import tomllib
from pathlib import Path

import pytest
from click.testing import CliRunner

from normlang.cli import cli

CASES = sorted(path.parent for path in Path(__file__).parent.glob("cases/*/case.toml"))


def get_value(system, path):
    value = system["wer"] if path in system.get("wer", {}) else system
    for key in path.split("."):
        value = value[int(key) if isinstance(value, list) else key]
    return value


def check_run(run, root):
    assert run.keys() & {"error", "systems", "output"}, "the run has no expectation"
    args = [arg.replace("{root}", str(root)) for arg in shlex.split(run["args"])]
    if "systems" in run:
        args.append("--json")
    result = CliRunner().invoke(cli, args, catch_exceptions=False)
    assert result.exit_code == (2 if "error" in run else 0), result.output
    assert re.search(run.get("error", ""), " ".join(result.stderr.split())), result.stderr
    assert re.search(run.get("output", ""), result.stdout), result.stdout
    if "systems" in run:
        systems = {system["name"]: system for system in json.loads(result.stdout)["systems"]}
        assert systems.keys() == run["systems"].keys()
        for name, expected in run["systems"].items():
            assert {path: get_value(systems[name], path) for path in expected} == expected, name


@pytest.mark.parametrize("directory", CASES, ids=lambda directory: directory.name)
def test_case_gives_its_expected_result(directory, root, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(directory, tmp_path / directory.name))
    for run in tomllib.loads(Path("case.toml").read_text("utf-8"))["run"]:
        check_run(run, root)
