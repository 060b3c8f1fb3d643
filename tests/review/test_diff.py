"""`normlang diff`."""

import json
from pathlib import Path

import pytest

DIFF = "diff --lang vi ref.jsonl old.jsonl new.jsonl"
SENTENCE = "chúng ta không nên ký hợp đồng trước tuần sau"
WRONG_WORD = SENTENCE.replace("hợp", "hộp")
DROPPED_NEGATION = SENTENCE.replace("không ", "")


@pytest.fixture
def write_runs(write_list):
    """Write 30 rows. The texts of a run are followed by correct ones."""

    def write(old_texts, new_texts, row_count=30):
        for name, texts in (("ref", []), ("old", old_texts), ("new", new_texts)):
            write_list(name, [*texts, *[SENTENCE] * (row_count - len(texts))])

    return write


@pytest.mark.parametrize(
    ("old_texts", "new_texts", "verdict", "status"),
    [
        ([], [WRONG_WORD] * 15, "worse", 1),
        ([WRONG_WORD] * 15, [], "better", 0),
        ([], [WRONG_WORD] * 2, "chance", 0),
        ([WRONG_WORD], [WRONG_WORD], "equal", 0),
        ([WRONG_WORD] * 15, [DROPPED_NEGATION] * 15, "equal", 1),
    ],
)
def test_only_a_loss_beyond_chance_fails(
    run_cli, write_runs, old_texts, new_texts, verdict, status
):
    write_runs(old_texts, new_texts)
    data = run_cli(f"{DIFF} --json --fail-on-regression", status)
    assert (data["verdict"], data["regression"]) == (verdict, bool(status))
    run_cli(DIFF)


def test_a_short_test_says_that_it_cannot_rule_out_chance(run_cli, write_runs):
    write_runs([], [WRONG_WORD] * 5, row_count=5)
    assert "takes at least 20" in " ".join(run_cli(f"{DIFF} --fail-on-regression").split())


def test_rows_and_critical_errors_are_listed_in_both_directions(run_cli, write_runs):
    write_runs([DROPPED_NEGATION, DROPPED_NEGATION], [SENTENCE, DROPPED_NEGATION, WRONG_WORD, ""])
    data = run_cli(f"{DIFF} --json")
    assert [(r["id"], r["old_errors"], r["new_errors"]) for r in data["regressions"]] == [
        ("u4", 0, 10),
        ("u3", 0, 1),
    ]
    [row] = data["improvements"]
    assert (row["id"], row["ref"], row["old"], row["new"]) == (
        "u1",
        SENTENCE,
        DROPPED_NEGATION,
        SENTENCE,
    )
    assert [error["id"] for error in data["fixed_critical"]] == ["u1"]
    assert {error["id"] for error in data["new_critical"]} == {"u4"}
    wer = data["metrics"]["wer"]
    assert (wer["old"], wer["new"], wer["change"]) == pytest.approx((2 / 300, 12 / 300, 10 / 300))
    assert wer["interval"][0] <= wer["change"] <= wer["interval"][1]


def test_a_fall_in_accuracy_is_worse_and_another_wrong_figure_is_not_new(run_cli, write_list):
    write_list("ref", ["giá 25 đồng"] * 30)
    write_list("old", ["giá 26 đồng"] + ["giá 25 đồng"] * 29)
    write_list("new", ["giá 27 đồng"] * 20 + ["giá 25 đồng"] * 10)
    data = run_cli(f"{DIFF} --json")
    figures = data["metrics"]["figures"]
    assert (figures["outcome"], figures["change"]) == ("worse", pytest.approx(-19 / 30))
    assert (len(data["new_critical"]), data["fixed_critical"]) == (19, [])
    assert "Figures right" in run_cli(DIFF)


@pytest.mark.parametrize("language", ["en", "vi", "th"])
@pytest.mark.parametrize("options", ["", "--metrics wer", "--metrics default,punctuation,casing"])
def test_terminal_and_page_quote_all_three_texts(run_cli, write_runs, language, options):
    write_runs([DROPPED_NEGATION], [SENTENCE, WRONG_WORD + " <i>"])
    assert "ký hộp đồng" in run_cli(f"{DIFF} {options} --html page.html --report-lang {language}")
    page = Path("page.html").read_text("utf-8")
    assert "<mark>hộp</mark>" in page.partition('id="regressions"')[2]
    assert "<mark>hợp</mark>" not in page.partition('id="regressions"')[2]
    assert "<i>" not in page.partition('id="regressions"')[2]


def test_meetings_compare_speaker_metrics(run_cli, root):
    paths = [
        root / "corpora/sample/meeting-th" / name
        for name in ("ref.seglst.json", "vendor-a.seglst.json", "vendor-b.vtt")
    ]
    data = run_cli("diff --lang th --json --html page.html " + " ".join(f"'{p}'" for p in paths))
    assert data["metric"] == "cer"
    assert data["metrics"]["cpwer"]["change"] > 0
    assert data["metrics"]["der"]["interval"] is None
    assert data["new_critical"] and not data["improvements"]


def write_manifest(path, rows):
    Path(path).parent.mkdir(exist_ok=True)
    records = [
        {"audio_filepath": f"/data/{name}.wav", "duration": 3.0, "text": ref, "pred_text": hyp}
        for name, ref, hyp in rows
    ]
    Path(path).write_text("\n".join(map(json.dumps, records)), "utf-8")


def test_two_nemo_manifests_need_no_reference_file(run_cli):
    write_manifest("v1/out.json", [("a", SENTENCE, SENTENCE), ("b", "xin chào", "xin cháo")])
    write_manifest("v2/out.json", [("b", "xin chào", "xin chào"), ("a", SENTENCE, WRONG_WORD)])
    data = run_cli("diff --lang vi v1/out.json v2/out.json --json")
    assert (data["old"], data["new"]) == ("v1/out", "v2/out")
    assert [row["new"] for row in data["regressions"]] == [WRONG_WORD]
    assert [row["old"] for row in data["improvements"]] == ["xin cháo"]


def test_manifests_with_different_references_are_refused_and_the_remedy_works(run_cli):
    write_manifest("old.json", [("a", "xin chào", "xin chào")])
    write_manifest("new.json", [("a", "xin cháo", "xin cháo")])
    assert "new.json:1: its reference 'xin cháo'" in run_cli("diff --lang vi old.json new.json", 2)
    assert len(run_cli("diff --lang vi old.json old.json new.json --json")["regressions"]) == 1


def test_anything_but_two_runs_is_refused(run_cli, write_runs):
    write_runs([], [])
    assert "found 1 ('old')" in run_cli("diff --lang vi ref.jsonl old.jsonl", 2)
    assert "found 3" in run_cli(f"{DIFF} old.jsonl", 2)


def test_corrections_apply_to_both_runs(run_cli, write_runs):
    write_runs([], [WRONG_WORD] * 15)
    Path("fixes.csv").write_text("id,action,ref,text\n*,accept,hợp,hộp", "utf-8")
    assert run_cli(f"{DIFF} --json --corrections fixes.csv")["verdict"] == "equal"
