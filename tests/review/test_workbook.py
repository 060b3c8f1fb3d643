"""`normlang review`, and the round trip of its workbook."""

import csv
from pathlib import Path

import openpyxl
import pytest

REVIEW = "review --lang vi ref.jsonl a.jsonl b.jsonl c.jsonl"
EVAL = "eval --lang vi ref.jsonl a.jsonl b.jsonl c.jsonl --json --corrections"
REFS = ["Mai họp nhé.", "Gửi cho Kestrino.", "Hỏi bên Kestrino đi.", "Tôi đi rồi tôi về."]
SHARED_HYPS = [
    "mai họp ở phòng lớn nhé",
    "gửi cho Kestrino",
    "hỏi bên Kestrino đi",
    "tôi đi rồi em về",
]


@pytest.fixture(autouse=True)
def write_corpus(write_list):
    write_list("ref", REFS)
    write_list("a", [text.replace("Kestrino", "Kastrina") for text in REFS])
    write_list("b", SHARED_HYPS)
    write_list("c", SHARED_HYPS)


def read_rows(path="review.xlsx"):
    header, *rows = openpyxl.load_workbook(path).worksheets[0].values
    return [dict(zip(header, row, strict=True)) for row in rows]


def select_columns(rows, *names):
    return [tuple(row[name] for name in names) for row in rows]


def edit_cells(path="review.xlsx", **values):
    workbook = openpyxl.load_workbook(path)
    for coordinate, value in values.items():
        workbook.worksheets[0][coordinate] = value
    workbook.properties.lastModifiedBy = "Reviewer"
    workbook.save(path)


def count_errors(data):
    return [system["wer"]["errors"] for system in data["systems"]]


def test_proposals_are_ordered_by_their_effect_and_have_a_list_of_actions(run_cli):
    assert "Suspect references: 2. Spellings of names: 1." in run_cli(REVIEW)
    rows = read_rows()
    assert select_columns(rows, "id", "ref", "text", "votes", "errors", "action") == [
        ("u1", "họp", "họp ở phòng lớn", 2, 6, None),
        ("u4", "tôi", "em", 2, 2, None),
        ("*", "Kestrino", "Kastrina", 1, 2, None),
    ]
    assert rows[1]["context"] == "Tôi đi rồi 【tôi】 về."
    [validation] = openpyxl.load_workbook("review.xlsx").active.data_validations.dataValidation
    assert (validation.formula1, "G2" in validation) == ('"replace,accept,exclude"', True)
    assert count_errors(run_cli(f"{EVAL} review.xlsx")) == [2, 4, 4]
    edit_cells(G2="replace", G3="accept", G4="accept")
    assert count_errors(run_cli(f"{EVAL} review.xlsx")) == [3, 0, 0]


@pytest.mark.parametrize(
    ("lang", "ref", "hyp", "expected"),
    [
        ("vi", "Gặp ông Martelly ở kho.", "gặp ông Matali ở khu", ("Martelly", "Matali")),
        ("th", "วันนี้มิตเชลล์ไปตลาด", "วันนี้มิเชลไปตะลาด", ("มิตเชลล์", "มิเชล")),
        ("th", "เขาส่งให้กอร์เลย์ที่ตลาด", "เขาส่งให้กัวเลย์ที่ตะลาด", ("กอร์เลย์", "กัวเลย์")),
    ],
)
def test_one_system_is_enough_for_spellings_of_names(run_cli, write_list, lang, ref, hyp, expected):
    write_list("ref", [ref] * 3)
    write_list("a", [hyp] * 3)
    assert "at least 3 systems" in run_cli(f"review --lang {lang} ref.jsonl a.jsonl")
    assert select_columns(read_rows(), "id", "ref", "text") == [("*", *expected)]


@pytest.mark.parametrize(("row_count", "expected_id"), [(1, "u1"), (4, "*")])
def test_a_spelling_that_all_systems_share_is_listed_once(
    run_cli, write_list, row_count, expected_id
):
    write_list("ref", ["Gửi cho Kestrino."] * row_count)
    for name in "abc":
        write_list(name, ["gửi cho Kastrina"] * row_count)
    run_cli(REVIEW)
    assert select_columns(read_rows(), "id", "text", "votes") == [(expected_id, "Kastrina", 3)]


def test_a_second_run_keeps_decisions_edits_notes_and_added_rows(run_cli, write_list):
    run_cli(REVIEW)
    edit_cells(E2="họp ở phòng nhỏ", G2="Replace", J3="nghe lại", G4="accept", K1="who", K4="Lan")
    edit_cells(A6="u2", G6="exclude", A7="u3", D7="Hỏi", E7="Gọi")
    expected = [
        ("u1", "họp ở phòng nhỏ", "replace", None, None),
        ("u4", "em", None, "nghe lại", None),
        ("*", "Kastrina", "accept", None, "Lan"),
        ("u2", None, "exclude", None, None),
        ("u3", "Gọi", None, None, None),
    ]
    for _ in range(2):
        assert "Kept 3 earlier decisions" in run_cli(REVIEW)
        assert select_columns(read_rows(), "id", "text", "action", "note", "who") == expected
    for name in "abc":
        write_list(name, REFS)
    run_cli(REVIEW)
    assert select_columns(read_rows(), "id", "text", "action", "note", "who") == expected


def test_an_undecided_proposal_disappears_with_its_cause(run_cli, write_list):
    run_cli(REVIEW)
    write_list("c", REFS)
    run_cli(REVIEW)
    assert select_columns(read_rows(), "id") == [("*",)]


@pytest.mark.parametrize("language", ["vi", "th"])
def test_a_translated_workbook_is_read_in_any_language(run_cli, language):
    run_cli(f"{REVIEW} --report-lang {language}")
    [validation] = openpyxl.load_workbook("review.xlsx").active.data_validations.dataValidation
    edit_cells(G2=validation.formula1.strip('"').split(",")[0], J2="ok")
    assert count_errors(run_cli(f"{EVAL} review.xlsx")) == [5, 1, 1]
    run_cli(REVIEW)
    assert select_columns(read_rows(), "action", "note")[0] == ("replace", "ok")


@pytest.mark.parametrize("path", ["review.xlsx", "review.csv"])
def test_text_that_resembles_a_formula_stays_text(run_cli, write_list, path):
    Path("old.csv").write_text("id,action,ref,text\nu2,accept,Gửi,=1+1", "utf-8")
    run_cli(f"{REVIEW} --corrections old.csv --output {path}")
    if path.endswith("csv"):
        assert [*csv.reader(Path(path).read_text("utf-8").splitlines())][-1][4] == "'=1+1"
    else:
        assert openpyxl.load_workbook(path).active["E5"].data_type == "s"
    assert run_cli(f"{EVAL} {path}")["corrections"][0]["text"] == "=1+1"


def test_a_file_is_not_replaced_if_anything_in_it_would_be_lost(run_cli, write_list):
    Path("notes.csv").write_text("a,b\n1,2\n")
    assert "is not a review" in run_cli(f"{REVIEW} --output notes.csv", 2)
    run_cli(f"{REVIEW} --output notes.csv --force")
    Path("review.xlsx").write_text("not a workbook")
    run_cli(f"{REVIEW} --force")
    edit_cells(G2="replace")
    workbook = openpyxl.load_workbook("review.xlsx")
    workbook.create_sheet("Mine")["A1"] = "remarks"
    workbook.save("review.xlsx")
    content = Path("review.xlsx").read_bytes()
    assert "has added sheets" in run_cli(REVIEW, 2)
    write_list("ref", ["Mai gặp nhé.", *REFS[1:]])
    assert "review.xlsx:2: 'họp' is not in 'u1'" in run_cli(f"{REVIEW} --force", 2)
    assert Path("review.xlsx").read_bytes() == content


def test_turns_have_a_number_and_a_time(run_cli, write_meeting):
    write_meeting("ref", ["xin chào", "vâng anh", "mai họp nhé", "vâng anh"])
    for name in "abc":
        write_meeting(name, ["xin chào", "vâng anh", "mai họp nhé", "vâng em"])
    files = "--lang vi ref.json a.json b.json c.json"
    run_cli(f"review {files}")
    assert select_columns(read_rows(), "id", "time", "ref", "text") == [
        ("call#4", "0:17", "anh", "em")
    ]
    for action in ("replace", "accept", "exclude"):
        edit_cells(G2=action)
        assert count_errors(run_cli(f"eval {files} --json --corrections review.xlsx")) == [0, 0, 0]


def test_reviewing_thai_fleurs_changes_the_ranking(run_cli, public):
    directory = public / "fleurs-th"
    paths = [directory / "ref.jsonl", *sorted(directory.glob("systems/*.jsonl"))]
    files = "--lang th " + " ".join(f"'{path}'" for path in paths)
    before = run_cli(f"eval {files} --json")
    leader = before["ranking"]["order"][0]
    assert before["ranking"]["order_change"]["old_name"] == leader
    flagged_ids = {row["id"] for system in before["systems"] for row in system["hallucinations"]}
    assert not flagged_ids & {"th_0023", "th_0065"}
    run_cli(f"review {files}")
    assert {row["id"] for row in read_rows()[:2]} == {"th_0023", "th_0065"}
    edit_cells(G2="replace", G3="replace")
    after = run_cli(f"eval {files} --json --corrections review.xlsx")
    assert after["ranking"]["order"].index(leader) >= 6
    assert len(after["suspect_references"]) == len(before["suspect_references"]) - 2
    assert after["signature"].startswith(before["signature"] + "|corrections:2-")
