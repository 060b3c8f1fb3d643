"""Input types of the Python API, pickling, and a language from another package."""

import os
import pickle
import subprocess
import sys

import pandas as pd
import pytest

import normlang
from normlang import InputError, Normalizer, Policy, evaluate

REFS, HYPS = ["xin chào", "", "a", "tôi không đi"], ["xin cháo", "", "a", "tôi đi"]


def test_every_public_name_loads():
    assert all(getattr(normlang, name) for name in normlang.__all__)


@pytest.mark.parametrize(
    "convert", [list, tuple, iter, pd.Series, lambda texts: dict(enumerate(texts))]
)
def test_any_collection_of_texts(convert):
    wer = evaluate(convert(REFS), convert(HYPS), "vi").wer
    assert (wer.errors, wer.length) == (2, 6)


def test_a_missing_id_counts_as_deletions():
    result = evaluate({"a": "xin chào", "b": "tôi đi học"}, {"a": "xin chào"}, "vi")
    assert (result.wer.deletions, result.missing) == (3, ("b",))


def test_pandas_columns_pair_by_index():
    frame = pd.DataFrame({"ref": REFS, "hyp": HYPS}, index=[7, 3, 9, 1])
    assert evaluate(frame.ref, frame.hyp.sort_index(), "vi").wer.errors == 2


def test_an_empty_cell_is_an_empty_hypothesis():
    frame = pd.DataFrame({"ref": ["xin chào", "vâng"], "hyp": [None, "vâng"]})
    assert evaluate(frame.ref, frame.hyp, "vi").wer.deletions == 2


def test_utterances_make_a_data_frame():
    assert pd.DataFrame(evaluate(REFS, HYPS, "vi").utterances()).errors.tolist() == [1, 0, 0, 1]


@pytest.mark.parametrize(
    ("refs", "hyps", "options"),
    [
        (REFS, HYPS[1:], {}),
        ({"a": "x"}, {"a": "x", "b": "y"}, {}),
        (["a", None], ["a", "b"], {}),
        (b"a", b"a", {}),
        (None, "a", {}),
        (pd.DataFrame({"ref": REFS}), HYPS, {}),
        ("a", "a", {"collar": -1}),
        ("a", "a", {"jobs": 0}),
        ("a", "a", {"unit": "letter"}),
    ],
)
def test_bad_input_is_refused(refs, hyps, options):
    with pytest.raises(InputError):
        evaluate(refs, hyps, "vi", **options)


@pytest.mark.parametrize("lang", ["vi", "th", "en"])
def test_a_normalizer_pickles_with_its_policy(lang):
    normalizer = Normalizer(lang, Policy(written_forms=False, extra_fillers=("blah",)))
    copy = pickle.loads(pickle.dumps(normalizer))
    assert (copy("Blah 25"), copy.signature) == ("25", normalizer.signature)


@pytest.mark.parametrize("lang", ["vi", "th"])
def test_a_result_pickles_before_and_after_use(root, lang):
    sample_directory = root / f"corpora/sample/meeting-{lang}"
    result = evaluate(sample_directory / "ref.seglst.json", sample_directory / "vendor-b.vtt", lang)
    for _ in range(2):
        copy = pickle.loads(pickle.dumps(result))
        assert (copy.wer, copy.der, copy.critical) == (result.wer, result.der, result.critical)
        assert copy.alignment(1) == result.alignment(1)


def run_python(*args, **env):
    result = subprocess.run(
        [sys.executable, *args], env=os.environ | env, capture_output=True, encoding="utf-8"
    )
    assert result.returncode == 0, result.stderr
    return result.stdout


def test_vietnamese_needs_no_heavy_import():
    code = "import normlang, sys; normlang.evaluate('5%', 'ba', 'vi'); print(*sys.modules)"
    heavy_modules = {"pythainlp", "underthesea", "numpy", "jiwer", "pandas", "rich"}
    assert heavy_modules.isdisjoint(run_python("-c", code).split())


PLUGIN = """
from normlang import hookimpl
from normlang.text.language import Language, LanguageEntry

@hookimpl
def normlang_languages():
    language = Language("id", "Indonesian", fillers=["anu"])
    return [LanguageEntry("id", "Indonesian", lambda: language)]
"""


def test_an_installed_language(tmp_path):
    (tmp_path / "indonesian.py").write_text(PLUGIN)
    (info := tmp_path / "indonesian-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: indonesian\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[normlang]\nindonesian = indonesian\n")
    code = (
        "from normlang import evaluate; r = evaluate('Anu, saya pergi.', 'saya pagi', 'id-ID');"
        "print(r.wer.errors, r.wer.length, r.critical)"
    )
    assert run_python("-c", code, PYTHONPATH=str(tmp_path)) == "1 2 []\n"
    assert "Indonesian" in run_python("-m", "normlang", "languages", PYTHONPATH=str(tmp_path))


def test_a_column_given_by_number_leaves_an_unknown_header_out(tmp_path):
    from normlang.readers import ReadOptions, read

    path = tmp_path / "ref.csv"
    path.write_text("STT,Lời đã nghe\n1,xin chào\n2,cảm ơn anh\n", encoding="utf-8")
    assert read(path, ReadOptions(text_column="2")).texts == ["xin chào", "cảm ơn anh"]
