"""The one-call functions, exports and argument checks of the library."""

import json

import pandas as pd
import pyarrow as pa
import pytest

import normlang
from normlang import InputError, evaluate

REFS = ["Họp lúc tám rưỡi.", "Tôi không đồng ý.", ""]
HYPS = ["họp lúc 8h30", "tôi đồng ý", "vâng"]


def test_wer_and_cer_are_the_rates_of_evaluate():
    result = evaluate(REFS, HYPS, "vi")
    assert normlang.wer(REFS, HYPS, lang="vi") == result.wer.rate == 0.25
    assert normlang.cer(REFS, HYPS, lang="vi") == result.cer.rate
    for ref, hyp in zip(REFS[:2], HYPS, strict=False):
        assert normlang.wer(ref, hyp, "vi") == evaluate(ref, hyp, "vi").wer.rate
        assert normlang.cer(ref, hyp, "vi", "raw") == evaluate(ref, hyp, "vi", "raw").cer.rate


def test_the_rate_of_an_empty_reference_is_refused():
    with pytest.raises(InputError, match="refs has no words"):
        normlang.wer("", "vâng", "vi")


def test_dir_lists_the_public_names():
    assert {"wer", "cer", "normalize_pair", "evaluate", "ranking"} <= set(dir(normlang))
    assert all(hasattr(normlang, name) for name in dir(normlang))


def test_to_dict_holds_only_json_values():
    entry = evaluate(REFS, HYPS, "vi").to_dict()
    assert json.loads(json.dumps(entry)) == entry
    assert (entry["wer"]["errors"], entry["critical"][0]["kind"]) == (2, "negation")


def test_scores_land_on_the_callers_rows():
    frame = pd.DataFrame({"ref": REFS, "hyp": HYPS}, index=[30, 10, 20])
    result = evaluate(frame["ref"], frame["hyp"].sort_index(), "vi")
    frame["wer"] = result.to_pandas()["wer"]
    assert frame["wer"].fillna(-1).to_dict() == {30: 0, 10: 0.25, 20: -1}
    assert [row["id"] for row in result.utterances()] == ["30", "10", "20"]
    assert result.critical[0].id == "10"
    assert list((result + result).to_pandas().index) == [30, 10, 20] * 2


def test_to_pandas_keeps_a_repeated_index_and_the_keys_of_a_mapping():
    column = pd.Series(REFS, index=["a", "a", "b"], name="text")
    assert evaluate(column, HYPS, "vi").to_pandas().index.equals(column.index)
    assert list(evaluate({7: "một"}, {7: "hai"}, "vi").to_pandas()["cer"].items()) == [(7, 1)]


@pytest.mark.parametrize("convert", [list, pa.array, pd.Series])
def test_by_takes_a_label_for_each_row(convert):
    groups = evaluate(REFS, HYPS, "vi").by(convert(["north", "south", "south"]))
    assert {label: rates.wer.errors for label, rates in groups.items()} == {"north": 0, "south": 2}


def test_by_aligns_a_pandas_column_of_labels():
    result = evaluate(pd.Series(REFS, index=[3, 1, 2]), HYPS, "vi")
    assert result.by(pd.Series({1: "x", 2: "y", 3: "z"}))["x"].wer.deletions == 1
    with pytest.raises(InputError, match="2 labels and the result has 3 rows"):
        result.by(["a", "b"])


def test_arrow_arrays_are_accepted():
    result = evaluate(pa.chunked_array([REFS[:1], REFS[1:]]), pa.array([*HYPS[:2], None]), "vi")
    assert (result.wer.errors, result.wer.length) == (1, 8)


@pytest.mark.parametrize(
    "arguments",
    [
        {"refs": 5},
        {"refs": [None]},
        {"refs": pa.table({"text": ["a"]})},
        {"hyps": {"a"}},
        {"hyps": [["a"]]},
        {"lang": None},
        {"policy": 3},
        {"terms": 3},
        {"metrics": 3},
        {"collar": "5"},
        {"der_collar": None},
        {"jobs": "2"},
        {"executor": 2},
    ],
)
def test_a_wrong_type_is_reported_with_the_parameter(arguments):
    [name] = arguments
    with pytest.raises(InputError, match=rf"^{name}\b"):
        evaluate(**{"refs": ["a"], "hyps": ["a"], "lang": "vi"} | arguments)


def test_compare_needs_a_mapping():
    with pytest.raises(InputError, match=r"^systems is of type list"):
        normlang.compare(REFS, [HYPS], "vi")
