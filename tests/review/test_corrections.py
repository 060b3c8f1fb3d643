"""How corrections change the reference, and which of them are refused."""

import inspect
import unicodedata
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from normlang import InputError, Segment, compare, evaluate, read
from normlang.model import Word


def make_corrections(*rows):
    return [dict(zip(("id", "action", "ref", "text"), row, strict=False)) for row in rows]


def correct_text(text, *rows, lang="vi"):
    corrections = make_corrections(*((1, *row) for row in rows))
    return evaluate(text, text, lang, corrections=corrections).reference[0].text


@pytest.mark.parametrize(
    ("text", "ref", "new_words", "expected"),
    [
        ("Họp vào thứ Sáu.", "Sáu", "Bảy", "Họp vào thứ Bảy."),
        ("Họp vào thứ Sáu.", "thứ sáu", "thứ Bảy", "Họp vào thứ Bảy."),
        ("anh An đã an tâm", "an", "yên", "anh An đã yên tâm"),
        ("tôi đi rồi tôi về", "rồi tôi", "rồi em", "tôi đi rồi em về"),
        ("Tôi không ký, anh ạ.", "không ký anh", "ký anh", "Tôi ký anh ạ."),
        ("ký, anh ký anh", "ký anh", "ký em", "ký, anh ký em"),
        ("tôi đồng ý", "tôi", "tôi không", "tôi không đồng ý"),
        ("tôi không đồng ý", "không", "", "tôi  đồng ý"),
        ("tăng 2,5 lên 5", "5", "6", "tăng 2,5 lên 6"),
        ("họp  vào\tthứ Sáu", "họp vào thứ", "gặp thứ", "gặp thứ Sáu"),
        (unicodedata.normalize("NFD", "về Huế"), "Huế", "Vinh", "ve\u0302\u0300 Vinh"),
        ("", "", "xin chào", "xin chào"),
    ],
)
def test_replace_changes_exactly_the_named_words(text, ref, new_words, expected):
    assert correct_text(text, ("replace", ref, new_words)) == expected


def test_a_space_does_not_match_a_decimal_mark():
    with pytest.raises(InputError, match="is not in '1'"):
        correct_text("tăng 2,5", ("replace", "2 5", "3"))


@pytest.mark.parametrize("row_id", ["line 2", "dòng 2", "บรรทัด 2"])
def test_a_line_number_may_have_the_label_that_reports_show(row_id):
    corrections = make_corrections((row_id, "exclude"))
    assert evaluate(["anh", "em"], ["anh", "chị"], "vi", corrections=corrections).wer.errors == 0
    texts_by_id = {"1": "anh", "2": "em"}
    with pytest.raises(InputError, match="is not in the reference"):
        evaluate(texts_by_id, texts_by_id, "vi", corrections=corrections)


def test_thai_words_are_found_without_spaces_but_not_inside_a_grapheme():
    assert (
        correct_text("เขาไปที่ทำงาน\u200bแล้ว", ("replace", "งานแล้ว", "งาน"), lang="th")
        == "เขาไปที่ทำงาน"
    )
    with pytest.raises(InputError, match="is not in '1'"):
        correct_text("เขาไปที่บ้าน", ("replace", "ไปท", "มา"), lang="th")


@pytest.mark.parametrize(
    ("row", "message"),
    [
        (("u9", "exclude"), "id 'u9' is not in the reference, which has 'u1'"),
        (("u1", "replace", "bạn", "em"), "'bạn' is not in 'u1', which reads 'tôi đi rồi tôi về'"),
        (("u1", "exclude", "bạn"), "'bạn' is not in 'u1'"),
        (("u1", "replace", "tôi", "em"), "occurs 2 times in 'u1'; add adjacent words"),
        (("u1", "replace", "", "nhé"), "ref is blank.*adjacent word in both"),
        (("u1", "accept", "đi", "đi"), "ref and text are equal"),
        (("u1", "replace", "đi"), "requires a column 'text'"),
        (("u1", "fix", "đi", "đến"), "unknown action 'fix'"),
        (("", "accept", "đi", "đến"), "the id is blank"),
        (("*", "accept", "bạn", "em"), "is not in the reference"),
        (("*", "exclude"), "ref is blank"),
        (("u1", "exclude"), "every row is excluded"),
    ],
)
def test_a_correction_that_does_not_fit_is_refused(row, message):
    texts = {"u1": "tôi đi rồi tôi về"}
    with pytest.raises(InputError, match=rf"corrections\[0\]: .*{message}"):
        evaluate(texts, texts, "vi", corrections=make_corrections(row))


def test_two_replacements_may_share_context_but_not_changed_words():
    first, second = ("replace", "tôi đi", "em đi"), ("replace", "đi rồi", "đi xong")
    assert correct_text("tôi đi rồi", first, second) == "em đi xong"
    with pytest.raises(InputError, match="also replaces"):
        correct_text("tôi đi rồi", first, ("replace", "tôi", "anh"))


@given(
    st.permutations(
        [
            ("replace", "tôi đi", "em đi"),
            ("accept", "đi Huế", "đi Huê"),
            ("accept", "Huế", "Vinh"),
            ("replace", "mai", "mai nhé"),
        ]
    )
)
def test_the_order_of_corrections_changes_neither_scores_nor_signature(rows):
    hyps = {name: f"em đi {name} ngày mai nhé" for name in ("Huế", "Huê", "Vinh", "Lào")}
    results, sorted_results = (
        compare(
            "tôi đi Huế ngày mai",
            hyps,
            "vi",
            corrections=make_corrections(*((1, *r) for r in order)),
        )
        for order in (rows, sorted(rows))
    )
    assert [result.wer.errors for result in results] == [0, 0, 0, 1]
    assert results[0].signature == sorted_results[0].signature


@pytest.mark.parametrize(
    ("lang", "text", "ref", "alternative", "wrong"),
    [
        ("vi", "gặp anh Cường ở kho", "Cường", "Cương", "Tường"),
        ("vi", "gặp anh Cường ở kho", "anh", "anh trai", "chị"),
        ("vi", "gặp anh Cường ở kho", "anh", "", "chị"),
        ("th", "พับปีกไปข้างหลังได้", "ข้าง", "ด้าน", "ทาง"),
    ],
)
def test_accept_allows_both_and_keeps_the_denominator(lang, text, ref, alternative, wrong):
    hyps = {words: text.replace(ref, words) for words in (ref, alternative, wrong)}
    results = compare(
        text, hyps, lang, corrections=make_corrections((1, "accept", ref, alternative))
    )
    assert [result.wer.errors > 0 for result in results] == [False, False, True]
    assert {result.wer.length for result in results} == {evaluate(text, text, lang).wer.length}


def test_existing_alternations_survive_a_replacement():
    corrections = make_corrections((1, "replace", "Thưa", "Kính thưa"))
    hyp = "kính thưa anh vâng em hiểu"
    assert (
        evaluate("Thưa anh, { dạ / vâng } em hiểu", hyp, "vi", corrections=corrections).wer.errors
        == 0
    )


def test_a_correction_for_all_rows_applies_to_whole_words_and_yields_to_one_row():
    refs = ["Lan gọi Lan", "Lang thang", "chị Lan"]
    corrections = make_corrections(("*", "replace", "Lan", "Loan"), (3, "replace", "Lan", "Liên"))
    result = evaluate(refs, refs, "vi", corrections=corrections)
    assert [row.text for row in result.reference] == ["Loan gọi Loan", "Lang thang", "chị Liên"]
    corrections = make_corrections(("*", "replace", "ตา", "ยาย"))
    [row] = evaluate("ตาเดินตามหลาน", "", "th", corrections=corrections).reference
    assert row.text == "ยายเดินตามหลาน"


def test_exclude_removes_the_row_from_every_system_and_keeps_the_other_ids():
    refs, hyps = ["một hai", "ba bốn", "năm sáu"], ["một hai", "xe đạp", "năm bảy"]
    result = evaluate(refs, hyps, "vi", corrections=make_corrections((2, "exclude")))
    assert [(row["id"], row["errors"]) for row in result.utterances()] == [("1", 0), ("3", 1)]
    assert refs == ["một hai", "ba bốn", "năm sáu"]
    by_id = evaluate(
        {"a": "một", "b": "hai"}, {"a": "một"}, "vi", corrections=make_corrections(("b", "exclude"))
    )
    assert (by_id.missing, by_id.wer.errors) == ((), 0)


def test_pandas_labels_are_ids_and_blank_cells_are_empty():
    pandas = pytest.importorskip("pandas")
    refs = pandas.Series(["một", "hai", "ba"], index=pandas.Index([10, 20, 30], name="clip"))
    table = pandas.DataFrame(make_corrections((20, "exclude"), (30, "replace", "ba", "bốn"), (10,)))
    frame = evaluate(refs, refs, "vi", corrections=table.to_dict("records")).to_pandas()
    assert (frame.index.name, frame["errors"].to_dict()) == ("clip", {10: 0, 30: 1})


def test_the_signature_changes_only_with_a_decision():
    def get_signature(*rows):
        return evaluate("một hai", "một", "vi", corrections=make_corrections(*rows)).signature

    assert get_signature((1, "", "hai", "ba")) == evaluate("một hai", "một", "vi").signature
    assert "|corrections:1-" in get_signature((1, "accept", "hai", "ba"))
    assert get_signature((1, "accept", "hai", "ba")) != get_signature((1, "replace", "hai", "ba"))
    assert "corrections" in inspect.signature(evaluate).parameters


def make_turns(*texts, session="call"):
    return [
        Segment(text, None, session, "AB"[index % 2], 5 * index, 5 * index + 4)
        for index, text in enumerate(texts)
    ]


def test_turns_that_share_an_id_are_told_apart_by_their_words_or_their_number():
    ref, hyp = make_turns("vâng", "mai họp nhé", "vâng"), make_turns("vâng", "mai gặp nhé", "dạ")
    with pytest.raises(InputError, match=r"occurs 2 times.*'call#1', 'call#3'"):
        evaluate(ref, hyp, "vi", corrections=make_corrections(("call", "replace", "vâng", "dạ")))
    rows = ("call#3", "replace", "vâng", "dạ"), ("call", "replace", "họp", "gặp")
    assert evaluate(ref, hyp, "vi", corrections=make_corrections(*rows)).cpwer.errors == 0


@pytest.mark.parametrize("row", [("call#2", "exclude"), ("call", "exclude", "họp")])
def test_an_excluded_turn_is_ignored_on_both_sides(row):
    ref, hyp = (
        make_turns("xin chào", "mai họp nhé", "cảm ơn"),
        make_turns("xin chào", "ồn quá đi mất", "cảm ơn"),
    )
    result = evaluate(ref, hyp, "vi", corrections=make_corrections(row))
    assert (result.wer.errors, result.wer.length, result.der.rate) == (0, 4, 0)
    untimed_hyp = [turn._replace(start=None, end=None) for turn in hyp]
    with pytest.raises(InputError, match="hypothesis has no times"):
        evaluate(ref, untimed_hyp, "vi", corrections=make_corrections(row))


@pytest.mark.parametrize("lang", ["vi", "th"])
def test_excluding_any_turn_of_the_sample_costs_a_correct_system_nothing(root, lang):
    """The system splits the turns differently, and some of them overlap."""
    directory = root / f"corpora/sample/meeting-{lang}"
    ref, hyp = read(directory / "ref.seglst.json"), read(directory / "vendor-a.seglst.json")
    lengths = evaluate(ref, hyp, lang).ratio("wer")[1]
    for number, length in enumerate(lengths[:8], 1):
        corrections = make_corrections((f"meeting-{lang}#{number}", "exclude"))
        result = evaluate(ref, hyp, lang, corrections=corrections)
        assert (result.cpwer.errors, result.wer.length) == (0, sum(lengths) - length), number


def test_a_whole_recording_is_excluded_by_its_id():
    ref = make_turns("xin chào", "cảm ơn") + make_turns("một", "hai", session="noise")
    hyp = make_turns("xin chào", "cảm ơn") + make_turns("ba", session="noise")
    result = evaluate(ref, hyp, "vi", corrections=make_corrections(("noise", "exclude")))
    assert (result.wer.errors, result.wer.length) == (0, 4)


def test_word_times_follow_a_replacement():
    words = (Word(0, 3, 0, 1), Word(4, 7, 1, 2), Word(8, 10, 2, 3))
    ref = [Segment("một hai ba", "u1", words=words)]
    corrections = make_corrections(("u1", "replace", "hai", "mười hai"))
    [row] = evaluate(ref, {"u1": ""}, "vi", corrections=corrections).reference
    assert (row.text[row.words[2].first : row.words[2].last], row.words[2].start) == ("ba", 2)


@pytest.mark.parametrize(
    "content",
    [
        'id,action,ref,text\n007,replace,hai,"ba, bốn"\n',
        "\ufeffText;REF; Action ;Id;who\r\nba, bốn;hai;Replace ;007;Lan\r\n;;;;\r\n",
        "Review of March\n\nid\taction\tref\ttext\n7\treplace\thai\tba, bốn\n008\t\tmột\tx\n",
        'Mã (id),Chọn (action),Cũ (ref),Mới (text)\n7.0,thay (replace),hai,"ba,\nbốn"\n',
    ],
)
def test_a_csv_file_is_read_as_people_save_it(content):
    Path("fixes.csv").write_text(content, "utf-8", newline="")
    result = evaluate({"007": "một hai"}, {"007": ""}, "vi", corrections="fixes.csv")
    assert result.reference[0].text == "một ba, bốn"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("id,action,ref,text\n\nu1,replace,ba,bốn\n", "fixes.csv:3: 'ba' is not in 'u1'"),
        ("id,action,ref,text\nu1,replace,hai,ba, bốn\n", "fixes.csv:2: has more cells"),
        ("id,action,ref,text\nu1,replace,hai\n", "fixes.csv:2: has fewer cells"),
        ("id,action,ref,text,text\n", "fixes.csv:1: has several columns 'text'"),
        ("u1,replace,hai,ba\n", "fixes.csv: has no header row"),
    ],
)
def test_an_error_names_the_file_and_the_row(run_cli, write_list, content, message):
    write_list("ref", ["một hai"])
    Path("fixes.csv").write_text(content, "utf-8")
    assert message in run_cli("eval --lang vi ref.jsonl ref.jsonl --corrections fixes.csv", 2)


def test_every_report_shows_the_corrections(run_cli, write_list):
    write_list("ref", ["một hai", "ba"])
    write_list("hyp", ["một <b> bốn", "năm"])
    Path("fixes.csv").write_text("id,action,ref,text\nu1,replace,hai,<b> bốn\nu2,exclude", "utf-8")
    command = "eval --lang vi ref.jsonl hyp.jsonl --corrections fixes.csv"
    assert "1 replaced, 0 accepted, 1 excluded" in run_cli(f"{command} --html page.html --steps")
    assert "&lt;b&gt; bốn" in Path("page.html").read_text("utf-8").partition('id="reference"')[2]
    data = run_cli(f"{command} --json")
    assert data["corrections"][1] == {"id": "u2", "action": "exclude", "ref": "", "text": ""}
    assert (data["utterances"], data["systems"][0]["wer"]["errors"]) == (1, 0)
    assert "would overwrite the input" in run_cli(f"{command} --utterances fixes.csv --force", 2)
