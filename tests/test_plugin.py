"""The example plugin, installed as a third party's package and used from other processes."""

import json
import os
import re
import shutil
import subprocess
import sys

import pytest

OFFLINE = ["--no-index", "--no-deps", "--no-build-isolation"]


@pytest.fixture(scope="module")
def example(root):
    return root / "docs" / "example-plugin"


@pytest.fixture(scope="module")
def python(example, tmp_path_factory):
    directory = tmp_path_factory.mktemp("plugin")
    source, target = shutil.copytree(example, directory / "source"), directory / "target"
    install = [sys.executable, "-m", "pip", "install", *OFFLINE, "--target", target, source]
    subprocess.run(install, check=True)
    shutil.rmtree(source)

    def run_python(*arguments, input="", status=0):
        process = subprocess.run(
            [sys.executable, *arguments],
            input=input,
            capture_output=True,
            encoding="utf-8",
            cwd=directory,
            env={**os.environ, "PYTHONPATH": str(target)},
            timeout=120,
        )
        assert process.returncode == status, process.stderr
        return process.stderr if status else process.stdout

    return run_python


@pytest.fixture(scope="module")
def normlang(python):
    return lambda *arguments, **options: python("-m", "normlang", *arguments, **options)


@pytest.fixture
def score(normlang, tmp_path):
    def score_lines(refs, hyps, *options):
        paths = [tmp_path / "ref.txt", tmp_path / "hyp.txt"]
        for path, lines in zip(paths, (refs, hyps), strict=True):
            path.write_text("\n".join(lines), "utf-8")
        return json.loads(normlang("eval", "--lang", "id", *paths, "--json", *options))

    return score_lines


def test_the_language_is_listed_after_the_built_in_ones(normlang):
    rows = [line.split() for line in normlang("languages").splitlines()]
    codes = [row[0] for row in rows if row]
    assert codes[:4] == ["vi", "th", "en", "id"]
    assert codes.count("id") == 1


@pytest.mark.parametrize("tag", ["id", "id-ID", "ind"])
def test_normalize(normlang, tag):
    cases = {
        "Eh, resiko naik 25%.": "risiko naik dua puluh lima persen",
        "Rp 115.000 pada 2024": "rp seratus lima belas ribu pada dua ribu dua puluh empat",
        "1,5 dan 007": "1,5 dan 007",
    }
    output = normlang("normalize", "--lang", tag, input="\n".join(cases))
    assert output.splitlines() == list(cases.values())


def test_any_reading_is_right_unless_the_policy_is_fixed(score):
    hyps = ["kamar seratus lima", "kamar satu ratus lima", "kamar satu kosong lima"]
    assert score(["Kamar 105."] * 3, hyps)["systems"][0]["wer"]["errors"] == 0
    assert score(["Kamar 105."] * 3, hyps, "--policy", "fixed")["systems"][0]["wer"]["errors"] == 4


def test_tones_and_words_are_the_plugins_own(score):
    report = score(["terima kasih énak"], ["terima kasih enak"], "--unit", "word")
    [system] = report["systems"]
    assert (system["wer"]["errors"], system["wer"]["length"]) == (1, 2)
    assert system["toneless_wer"]["errors"] == 0
    assert "compounds-1.0" in report["signature"]


def test_two_jobs_score_as_one(score):
    words = " ".join(["harga di pasar itu naik"] * 20)
    refs, hyps = [f"{words} 25% lagi"] * 2000, [f"{words} dua lima persen"] * 2000
    report = score(refs, hyps, "--jobs", "2")
    assert report["systems"][0]["wer"]["errors"] == 2000
    assert report == score(refs, hyps, "--jobs", "1")


def test_spawned_workers_find_the_plugin(python):
    program = """
import concurrent.futures, multiprocessing, normlang
with concurrent.futures.ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
    print(normlang.evaluate("naik 25% lagi", "naik dua lima persen", "id", executor=pool).wer.rate)
"""
    assert float(python("-c", program)) == pytest.approx(1 / 6)


def test_the_reader_pairs_by_id(normlang, example):
    files = example / "ref.pairs", example / "hyp.pairs"
    [system] = json.loads(normlang("eval", "--lang", "id", *files, "--json"))["systems"]
    assert (system["figures"]["correct"], system["figures"]["total"]) == (2, 3)


def test_the_reader_names_the_bad_line(normlang, tmp_path):
    path = tmp_path / "bad.pairs"
    path.write_text("a = satu\ndua\n")
    message = normlang("eval", "--lang", "id", path, path, status=2)
    assert re.search(r"bad\.pairs\D+2\b.*has no `=`", message)


def test_the_example_imports_only_the_plugin_api(example):
    code = "".join(path.read_text("utf-8") for path in example.glob("normlang_id/*.py"))
    assert set(re.findall(r"(?:from|import) (normlang\b\S*)", code)) == {"normlang.plugin_api"}


def test_the_page_quotes_the_real_code(example):
    code = "".join(path.read_text("utf-8") for path in example.glob("normlang_id/*.py"))
    page = (example.parent / "plugins.md").read_text("utf-8")
    blocks = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    assert blocks
    assert [block for block in blocks if block not in code] == []
