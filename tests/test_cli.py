"""The commands eval, normalize, terms, policy, languages and der."""

import csv
import json
import subprocess
import sys
import unicodedata
from pathlib import Path

import openpyxl
import pytest
from click.testing import CliRunner

from normlang.cli import cli
from normlang.metrics.registry import FINDINGS, METRICS_BY_KEY
from normlang.report.messages import load_catalog

EVAL = "eval --lang vi ref.txt"


@pytest.fixture(autouse=True)
def input_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_file("ref.txt", "Tôi không ký.\n\nA\nTăng 25%.")
    write_file("good.txt", "tôi không ký\n\na\ntăng hai lăm phần trăm")
    write_file("bad.txt", "tôi ký\n\na\ntăng 26%")


def write_file(name, text):
    Path(name).write_text(text + "\n", "utf-8")


def run_command(command, *paths, status=0, input=None):
    """Run `command` in process, assert its exit `status`, and return click's result."""
    result = CliRunner().invoke(cli, [*command.split(), *map(str, paths)], input)
    assert not isinstance(result.exception, Exception), repr(result.exception)
    assert result.exit_code == status, result.output
    return result


def get_json_systems(command, *paths):
    return json.loads(run_command(f"{command} --json", *paths).stdout)["systems"]


def test_json_is_one_object_in_the_order_of_the_arguments():
    document = json.loads(run_command(f"{EVAL} bad.txt good.txt --json").stdout)
    bad, good = document["systems"]
    assert (document["schema"], bad["name"], good["name"]) == (1, "bad", "good")
    assert "lang:vi" in document["signature"]
    keys = ("errors", "length", "substitutions", "deletions", "insertions", "rate")
    assert [bad["wer"][key] for key in keys] == [2, 10, 1, 1, 0, 0.2]
    assert (bad["figures"]["correct"], bad["figures"]["total"]) == (0, 1)
    assert [(e["kind"], e["ref"], e["hyp"]) for e in bad["critical"]] == [
        ("negation", "Tôi không ký.", "tôi ký"),
        ("figure", "Tăng 25%.", "tăng 26%"),
    ]
    assert all(good[name]["rate"] == 0 for name in ("wer", "cer", "toneless_wer", "terms"))
    assert good["cpwer"] is good["der"] is good["names"] is None


def test_table_ranks_and_lists_critical_errors():
    text = run_command(f"{EVAL} bad.txt good.txt").stdout
    assert text.index("good") < text.index("bad") < text.index("dropped negation")
    assert all(part in text for part in ("20.00%", "0 of 1", "1 of 1", "Too few"))


@pytest.mark.parametrize(
    "sample",
    ["vi --sample", "th --sample", "en --sample", "vi --sample meeting", "th --sample meeting"],
)
def test_sample_fits_one_screen_and_takes_every_option(sample):
    assert len(run_command(f"eval --lang {sample}").stdout.splitlines()) <= 30
    command = f"eval --lang {sample} --detail --critical --errors --confusions"
    for language in ("en", "vi", "th"):
        assert "\x1b" not in run_command(f"{command} --report-lang {language}").output
    assert all(s["errors"] is not None and "slips" in s for s in get_json_systems(command))


def test_eleven_real_systems_fit_one_screen(public):
    directory = public / "fleurs-vi"
    text = run_command(
        "eval --lang vi", directory / "ref.jsonl", *(directory / "systems").iterdir()
    ).stdout
    assert len(text.splitlines()) <= 40
    assert " on WER with " in text


@pytest.mark.parametrize(
    ("limit", "status"),
    [
        ("--max-wer 0.2", 0),
        ("--max-wer 19%", 1),
        ("--max-cer 0.01", 1),
        ("--max-cer 100%", 0),
        ("--max-critical 2", 0),
        ("--max-critical 0", 1),
    ],
)
def test_thresholds_set_the_status_and_keep_the_report(limit, status):
    result = run_command(f"{EVAL} good.txt bad.txt --json {limit}", status=status)
    assert json.loads(result.stdout)["systems"]
    assert ("bad" in result.stderr) == bool(status)


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("eval --lang xx ref.txt bad.txt", "xx"),
        ("eval --lang vi", "--sample"),
        ("eval --lang en --sample meeting", "no sample"),
        (f"{EVAL} absent.txt", "absent.txt"),
        (f"{EVAL} short.txt", "short.txt"),
        (f"{EVAL} bad.txt --policy fixd", "fixd"),
        (f"{EVAL} bad.txt --terms absent.txt", "absent.txt"),
        (f"{EVAL} bad.txt --by accent", "accent"),
        (f"{EVAL} bad.txt --max-wer 10", "10%"),
        (f"{EVAL} bad.txt --collar nan", "collar"),
        (f"{EVAL} bad.txt --metrics wre", "wre"),
        (f"{EVAL} bad.txt --report-lang de", "report-lang"),
        (f"{EVAL} bad.txt --utterances ref.txt", "ref.txt"),
        ("eval --lang vi ref.csv twice.csv", "twice.csv:3"),
        ("eval --lang vi ref.csv extra.csv", "extra.csv:3"),
        ("der ref.txt bad.txt", "times"),
    ],
)
def test_bad_input_exits_with_two_and_names_the_cause(command, message):
    write_file("short.txt", "tôi\nký")
    write_file("ref.csv", "id,text\na,tôi\nb,ký")
    write_file("twice.csv", "id,text\na,tôi\na,ký")
    write_file("extra.csv", "id,text\na,tôi\nc,ký")
    result = run_command(command, status=2)
    assert message in result.stderr
    assert result.stdout == ""


def test_tables_join_by_id_and_break_down_by_column():
    write_file("ref.csv", "id,text,accent\na,xin chào,bắc\nb,tôi đi học,nam")
    write_file("hyp.jsonl", '{"id": "b", "text": "tôi đi học"}')
    [system] = get_json_systems("eval --lang vi ref.csv hyp.jsonl --by accent")
    assert system["missing"] == ["a"]
    assert {k: v["wer"]["rate"] for k, v in system["by"]["accent"].items()} == {"bắc": 1, "nam": 0}
    assert "1 missing" in run_command("eval --lang vi ref.csv hyp.jsonl").output


def test_utterances_option_writes_the_counts_of_each_row():
    for name in ("rows.csv", "rows.jsonl"):
        run_command(f"{EVAL} bad.txt --utterances {name}")
        lines = Path(name).read_text("utf-8-sig").splitlines()
        rows = csv.DictReader(lines) if name.endswith("csv") else map(json.loads, lines)
        counts = [(int(row["errors"]), int(row["length"])) for row in rows]
        assert counts == [(1, 3), (0, 0), (0, 1), (1, 6)]


@pytest.mark.parametrize(
    ("language", "expected_titles", "expected_error"),
    [
        ("en", ["Utterances", "Ranking", "Critical errors"], "dropped negation"),
        ("vi", ["Từng câu", "Xếp hạng", "Lỗi nghiêm trọng"], "mất từ phủ định"),
        ("th", ["รายประโยค", "อันดับ", "ข้อผิดพลาดร้ายแรง"], "คำปฏิเสธตกหล่น"),
    ],
)
def test_workbook_has_ranking_and_critical_sheets(language, expected_titles, expected_error):
    command = f"{EVAL} bad.txt good.txt --utterances rows.xlsx --report-lang {language}"
    summary = " ".join(run_command(command).stdout.split())
    workbook = openpyxl.load_workbook("rows.xlsx")
    utterances, ranking, critical = (list(sheet.values) for sheet in workbook)
    assert workbook.sheetnames == expected_titles
    assert (utterances[0][0], len(utterances)) == ("system", 9)
    assert [row[1:4] for row in ranking[1:]] == [("good", 0, 0), ("bad", 2, 20)]
    assert ranking[1][-1] in summary
    assert [row[4:] for row in critical[1:2]] == [
        (expected_error, "không", None, "Tôi không ký.", "tôi ký")
    ]
    assert critical[2][5:7] == ("25%", "26%")


@pytest.mark.parametrize(
    ("language", "expected_parts"),
    [
        ("vi", ["Tiếng Việt: 4 câu", "20,00%", "mất từ phủ định", "vượt ngưỡng 10,00%"]),
        ("th", ["ภาษาเวียดนาม: 4 ประโยค", "20.00%", "คำปฏิเสธตกหล่น", "สูงกว่าเกณฑ์ 10.00%"]),
    ],
)
def test_report_language_translates_text_and_numbers(language, expected_parts):
    command = f"{EVAL} bad.txt good.txt --report-lang {language} --max-wer 10% --html page.html"
    output = run_command(command, status=1).output
    assert [part for part in expected_parts if part not in output] == []
    assert expected_parts[0] in Path("page.html").read_text("utf-8")


def test_report_language_does_not_change_the_json():
    command = f"{EVAL} bad.txt good.txt --json"
    assert run_command(f"{command} --report-lang vi").stdout == run_command(command).stdout


def test_english_run_imports_no_translation_or_page_module():
    command = [sys.executable, "-X", "importtime", "-m", "normlang", *EVAL.split(), "bad.txt"]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "normlang.report.eval_text" in imports
    assert [
        name for name in ("babel", "openpyxl", "report.html", "corrections") if name in imports
    ] == []


@pytest.mark.parametrize("key", [*METRICS_BY_KEY, *FINDINGS])
def test_every_output_supports_a_single_metric(key):
    command = f"eval --lang vi --sample meeting --metrics {key} --detail --errors --confusions"
    output = run_command(f"{command} --html page.html --utterances rows.xlsx").stdout
    page = Path("page.html").read_text("utf-8")
    if key in METRICS_BY_KEY:
        assert load_catalog("en", "metrics")[f"short.{key}"] in output.partition("normlang:")[0]
        assert load_catalog("en", "metrics")[f"label.{key}"] in page
    for report in (output, page):
        assert ("Critical errors" in report) == (key == "critical")


def test_metrics_option_computes_only_the_named_metrics():
    [system] = get_json_systems(f"{EVAL} bad.txt --metrics wer,toneless_wer")
    assert (system["wer"]["errors"], system["toneless_wer"]["errors"]) == (2, 2)
    assert system["cer"] is system["entities"] is system["critical"] is None


@pytest.mark.parametrize("limit", ["--max-cer 1%", "--max-critical 0"])
def test_threshold_adds_its_metric_to_the_selection(limit):
    assert "bad" in run_command(f"{EVAL} bad.txt --metrics wer {limit}", status=1).stderr


def test_any_script_disables_the_script_check():
    write_file("thai.txt", "\n".join(["วันนี้เราจะประชุมเรื่องงบประมาณของปีหน้า"] * 5))
    command = "eval --lang vi thai.txt thai.txt"
    assert "--any-script" in run_command(command, status=2).stderr
    assert get_json_systems(f"{command} --any-script")[0]["wer"]["errors"] == 0


def test_steps_range_from_raw_to_final_counts():
    [system] = get_json_systems(f"{EVAL} good.txt --steps")
    first, *_, last = (step["wer"] for step in system["steps"].values())
    assert (first["errors"], first["length"], last["errors"], last["length"]) == (8, 6, 0, 10)


@pytest.mark.parametrize(
    ("lang", "ref", "hyp", "ref_word", "hyp_word"),
    [
        ("th", "พี่ซื้อน้ำที่นี่ให้แมว", "พี่ซื้อน้ำที่นี่ให้หมา", "แมว", "หมา"),
        ("vi", unicodedata.normalize("NFD", "người Việt ăn cam"), "người Việt ăn me", "cam", "me"),
    ],
)
def test_aligned_errors_align_despite_combining_marks(lang, ref, hyp, ref_word, hyp_word):
    def get_display_column(line, word):
        return sum(unicodedata.category(c) != "Mn" for c in line[: line.index(word)])

    write_file("ref.txt", ref)
    write_file("hyp.txt", hyp)
    lines = run_command(f"eval --lang {lang} ref.txt hyp.txt --errors").stdout.splitlines()
    index = next(n for n, line in enumerate(lines) if line.startswith("REF"))
    assert (
        get_display_column(lines[index], ref_word)
        == get_display_column(lines[index + 1], hyp_word)
        == get_display_column(lines[index + 2], "S")
    )


def test_empty_reference_supports_every_output():
    write_file("ref.txt", "?\n\n…\n!")
    command = f"{EVAL} bad.txt good.txt --detail --errors --confusions --steps --critical"
    run_command(f"{command} --html report.html")
    assert get_json_systems(command)[0]["wer"]["rate"] is None


def test_normalize_is_a_filter_that_keeps_every_line():
    result = run_command("normalize --lang vi", input="Tăng 5%.\n\nỜ\nA\n")
    assert result.stdout == "tăng năm phần trăm\n\n\na\n"


@pytest.mark.parametrize("text", ["", "\n"])
def test_normalize_preserves_empty_input(text):
    assert run_command("normalize --lang vi", input=text).stdout == text


def test_normalize_explain_lists_the_applied_rules():
    text = run_command("normalize --lang vi --explain", input="hoà 2024\n").stdout
    assert all(part in text for part in ("spelling", "hoà → hòa", "written_forms", "also:"))


@pytest.mark.parametrize("preset", ["default", "fixed", "raw"])
def test_printed_policy_scores_like_its_preset(preset):
    write_file("policy.toml", run_command(f"policy {preset}").stdout)
    outputs = (
        run_command(f"{EVAL} good.txt --json --policy {p}").stdout for p in (preset, "policy.toml")
    )
    assert len(set(outputs)) == 1


def test_languages_lists_the_built_in_languages():
    assert {"vi", "th", "en"} <= set(run_command("languages").stdout.split())


@pytest.mark.parametrize(
    ("lang", "names", "fillers"),
    [("vi", {"Vexora", "Sao Mộc", "Tuấn"}, {"Ờ", "Ừm"}), ("th", {"Vexora", "API"}, {"เอ่อ"})],
)
def test_terms_drafts_a_list_that_eval_reads(root, lang, names, fillers):
    draft = run_command("terms", root / f"corpora/sample/meeting-{lang}/ref.seglst.json").stdout
    write_file("terms.txt", draft)
    assert get_json_systems(f"eval --lang {lang} --sample meeting --terms terms.txt")[0]["names"][
        "total"
    ]
    drafted_terms = {line.partition("#")[0].strip() for line in draft.splitlines()}
    assert (names | fillers) & drafted_terms == names


def test_term_that_never_occurs_is_reported():
    write_file("terms.txt", "Vexora")
    assert "Vexora" in run_command(f"{EVAL} good.txt --terms terms.txt").output


@pytest.mark.parametrize(
    ("options", "rate"),
    [
        ("--uem all.uem", 57.39),
        ("--uem all.uem --collar 0.25", 53.75),
        ("--uem all.uem --collar 0.25 --skip-overlap", 54.41),
        ("--uem part.uem --collar 0.25", 22.92),
    ],
)
def test_der_equals_md_eval(root, monkeypatch, options, rate):
    monkeypatch.chdir(root / "corpora/der")
    command = f"der ref.rttm hyp.rttm {options}"
    assert round(100 * get_json_systems(command)[0]["der"]["rate"], 2) == rate
    assert f"{rate}%" in run_command(command).stdout


def test_der_matches_the_published_ami_scores(public):
    systems = get_json_systems(
        "der", *(public / f"ami/{name}.rttm" for name in ("ref", "vb", "rpn"))
    )
    assert [round(100 * system["der"]["rate"], 2) for system in systems] == [21.50, 25.43]
