"""No false errors and no hidden ones, on the conformance cases and on public data."""

import json

import pytest

from normlang import compare, evaluate

# In these files a reference may hold a wildcard or an alternation, so the sides cannot be swapped.
ONE_WAY_SUFFIXES = ("-speech", "-calls")


def load_cases(path):
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def load_pairs(root, lang):
    """Return (expectation, ref, hyp) for each conformance case, in each direction that it has."""
    pairs = []
    for path in sorted((root / "corpora/conformance").glob(f"{lang}*.jsonl")):
        cases = load_cases(path)
        pairs += [(case["expect"], case["ref"], case["hyp"]) for case in cases]
        if not path.stem.endswith(ONE_WAY_SUFFIXES):
            pairs += [(case["expect"], case["hyp"], case["ref"]) for case in cases]
    return pairs


def is_expected(expectation, row):
    match expectation:
        case "same":
            return not row["errors"]
        case "differ":
            return row["errors"] > 0
        case "critical":
            return row["errors"] > 0 and row["critical"] > 0
        case "harmless":
            return not row["critical"]
    raise ValueError(f"unknown expectation {expectation!r}")


@pytest.mark.parametrize("lang", ["vi", "th", "en"])
def test_every_case(root, lang):
    pairs = load_pairs(root, lang)
    _, refs, hyps = zip(*pairs, strict=True)
    rows = evaluate(refs, hyps, lang).utterances()
    assert [
        pair for pair, row in zip(pairs, rows, strict=True) if not is_expected(pair[0], row)
    ] == []


@pytest.mark.parametrize("lang", ["vi", "th"])
def test_a_correct_sentence_has_no_error_of_any_kind(root, lang):
    correct_pairs = [pair[1:] for pair in load_pairs(root, lang) if pair[0] == "same"]
    result = evaluate(*zip(*correct_pairs, strict=True), lang)
    assert result.critical == []
    assert result.cer.errors == result.toneless_wer.errors == result.terms.errors == 0
    assert result.figures.correct == result.figures.total > 0


@pytest.mark.parametrize(("lang", "min_correct_count"), [("vi", 797), ("th", 213)])
def test_public_pairs(public, lang, min_correct_count):
    # The class money-thuan has a cheque word that its written side lacks.
    pairs = [p for p in load_cases(public / f"pairs/{lang}.jsonl") if p["class"] != "money-thuan"]
    rows = evaluate([p["spoken"] for p in pairs], [p["written"] for p in pairs], lang).utterances()
    assert sum(not row["errors"] for row in rows) >= min_correct_count


@pytest.mark.parametrize(
    ("lang", "metric", "max_mean_rate"), [("vi", "wer", 0.0360), ("th", "cer", 0.0510)]
)
def test_mean_rate_of_real_systems(public, lang, metric, max_mean_rate):
    directory = public / f"fleurs-{lang}"
    systems = {path.stem: path for path in (directory / "systems").glob("*.jsonl")}
    results = compare(directory / "ref.jsonl", systems, lang)
    assert len(results) == 11
    assert len({result.wer.length for result in results}) == 1
    assert sum(getattr(result, metric).rate for result in results) / len(results) <= max_mean_rate
