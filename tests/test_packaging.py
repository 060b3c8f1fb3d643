"""The contents and the declared dependencies of a release."""

import ast
import os
import re
import shutil
import subprocess
import sys
import tomllib
import zipfile

import pytest

MODULE_BY_DISTRIBUTION = {"pyahocorasick": "ahocorasick", "opencc-py": "opencc"}
PACKAGE_BY_DIRECTORY = {
    "normlang": "normlang",
    "rules": "normlang/rules",
    "corpora/sample": "normlang/sample",
}


@pytest.fixture(scope="module")
def project(root):
    return tomllib.loads((root / "pyproject.toml").read_text("utf-8"))["project"]


def build_archive(kind, source):
    program = f"from setuptools import build_meta; build_meta.build_{kind}('dist')"
    subprocess.run([sys.executable, "-c", program], cwd=source, check=True)
    [archive] = (source / "dist").iterdir()
    return archive


def test_the_wheel_built_from_the_sdist_holds_every_file(root, tmp_path):
    source, expected = tmp_path / "source", set()
    for directory, package in PACKAGE_BY_DIRECTORY.items():
        copy = source / directory
        shutil.copytree(root / directory, copy, ignore=shutil.ignore_patterns("__pycache__", ".*"))
        files = (path.relative_to(copy) for path in copy.rglob("*") if path.is_file())
        expected |= {f"{package}/{path.as_posix()}" for path in files}
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(root / name, source)
    subprocess.run(["tar", "-xf", build_archive("sdist", source)], cwd=tmp_path, check=True)
    [unpacked] = tmp_path.glob("normlang-*")
    wheel = build_archive("wheel", unpacked)
    assert wheel.name.endswith("-py3-none-any.whl")
    with zipfile.ZipFile(wheel) as archive:
        assert {name for name in archive.namelist() if ".dist-info/" not in name} == expected


def test_the_dependencies_are_what_is_imported(root, project):
    imported = set()
    for path in (root / "normlang").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                imported |= {alias.name.split(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                imported.add(node.module.split(".")[0])
    required = {re.match(r"[\w-]+", line)[0] for line in project["dependencies"]}
    required = {MODULE_BY_DISTRIBUTION.get(name, name) for name in required}
    builtin_modules = {"normlang", "_typeshed", *sys.stdlib_module_names}
    assert imported - builtin_modules - set(project["optional-dependencies"]) == required


@pytest.mark.skipif(not shutil.which("make"), reason="make is not installed")
@pytest.mark.parametrize(("shim_status", "expected"), [(0, "/pinned"), (127, "/default")])
def test_make_prefers_the_pinned_interpreter_if_it_runs(root, tmp_path, shim_status, expected):
    pinned_version = (root / ".python-version").read_text().strip()
    scripts = {
        f"python{pinned_version}": f"[ {shim_status} = 0 ] && echo /pinned",
        "python3": "echo /default",
    }
    for name, script in scripts.items():
        (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / name).chmod(0o755)
    commands = subprocess.check_output(
        ["make", "--dry-run", "demo", f"VENV={tmp_path}/venv"],
        cwd=root,
        env={"PATH": f"{tmp_path}{os.pathsep}{os.environ['PATH']}"},
        text=True,
    )
    assert f'"{expected}" -m venv' in commands
