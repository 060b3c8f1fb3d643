"""The examples and the links of the README and the docs.

A page's `console` and `pycon` blocks run in order, in one temporary directory. Each command has a
shell of its own, and must succeed and print the lines that are shown, in that order. `...` stands
for any text, and runs of spaces count as one. Other blocks, such as `sh`, are not run.
"""

import doctest
import os
import re
import shutil
import subprocess
import sysconfig
from pathlib import Path
from urllib.parse import unquote

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r"^( *)```(\w*)[^\n]*\n(.*?)^ *```$", re.MULTILINE | re.DOTALL)
# A command goes on after a backslash, and to the end of a here-document.
COMMAND = re.compile(r"^\$ (.*<<-? ?['\"]?(\w+)(?s:.*?)\n\2$|(?:.*\\\n)*.*)\n", re.MULTILINE)
LINK = re.compile(
    r"\]\(([^)\s]+)[^)]*\)|(?:src|href)=\"([^\"]+)\"|^\[[^\]]+\]: (\S+)", re.MULTILINE
)


def list_examples(page):
    """The kind, the text and the first line of each block that runs."""
    text = page.read_text("utf-8")
    return [
        (block[2], re.sub(f"(?m)^{block[1]}", "", block[3]), text.count("\n", 0, block.start(3)))
        for block in BLOCK.finditer(text)
        if block[2] in ("console", "pycon")
    ]


def split_commands(block):
    before, *parts = COMMAND.split(block)
    assert not before.strip(), f"output without a command:\n{before}"
    return list(zip(parts[::3], parts[2::3], strict=True))


def find_missing_line(expected, output):
    """The first line that the output lacks, or has only too early."""
    actual_lines = (" ".join(line.split()) for line in output.splitlines())
    for line in expected.splitlines():
        if line.strip() not in ("", "..."):
            pattern = ".*".join(map(re.escape, re.split(r" ?\.\.\. ?", " ".join(line.split()))))
            if not any(re.fullmatch(pattern, candidate) for candidate in actual_lines):
                return line
    return None


def run_console(block, location):
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    for command, expected in split_commands(block):
        process = subprocess.run(
            ["bash", "-c", command],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            env={**os.environ, "PATH": path, "COLUMNS": "100"},
            timeout=300,
        )
        if process.returncode:
            problem = f"status {process.returncode}"
        elif line := find_missing_line(expected, process.stdout):
            problem = f"not printed: {line}"
        else:
            continue
        pytest.fail(f"{location}: {problem}\n$ {command}\n{process.stdout}", pytrace=False)


@pytest.mark.parametrize("page", [*filter(list_examples, PAGES)], ids=lambda page: page.name)
def test_examples(page, tmp_path, monkeypatch):
    for directory in ("corpora", "docs"):
        shutil.copytree(ROOT / directory, tmp_path / directory)
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "__main__"}
    runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS)
    for kind, block, line in list_examples(page):
        if kind == "console":
            run_console(block, f"{page.name}:{line}")
        else:
            test = doctest.DocTestParser().get_doctest(block, names, page.name, str(page), line)
            report = []
            if runner.run(test, out=report.append, clear_globs=False).failed:
                pytest.fail("".join(report), pytrace=False)
            names = test.globs


def strip_code_blocks(page):
    return BLOCK.sub("", page.read_text("utf-8"))


def list_anchors(page):
    headings = re.findall(r"^#+ (.*)", strip_code_blocks(page), re.MULTILINE)
    return {re.sub(r"[^\w\u0e00-\u0e7f -]", "", h.lower()).replace(" ", "-") for h in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_relative_links_resolve(page):
    def is_link_valid(link):
        name, _, anchor = unquote(link).partition("#")
        target = page.parent / name if name else page
        return target.exists() and (
            not anchor or target.suffix != ".md" or anchor in list_anchors(target)
        )

    links = map("".join, LINK.findall(re.sub(r"`[^`]*`", "", strip_code_blocks(page))))
    assert [link for link in links if not re.match(r"\w+:", link) and not is_link_valid(link)] == []


@pytest.mark.parametrize(
    ("expected", "missing"),
    [
        ("WER 25%\n...\ndone", None),
        ("WER ...%", None),
        ("WER 2", "WER 2"),
        ("done\nWER 25%", "WER 25%"),
    ],
)
def test_shown_output_is_held_to_whole_lines_in_order(expected, missing):
    assert find_missing_line(expected, "WER   25%\nCER 9%\ndone\n") == missing


def test_commands_may_span_lines():
    block = "$ a \\\n  b\nout\n$ cat <<'END'\n$ x\nEND\n$ c\n"
    assert split_commands(block) == [
        ("a \\\n  b", "out\n"),
        ("cat <<'END'\n$ x\nEND", ""),
        ("c", ""),
    ]
