"""Figures, names, negators and critical errors."""

import pytest

from normlang import compare, evaluate


def list_changes(result):
    return [(error.change, error.kind) for error in result.critical]


def test_equal_wer_hides_unequal_harm():
    ref = (
        "Priya said the Helios migration slips to Q3 and we should not sign the vendor contract "
        "before the security review"
    )
    systems = {"a": ref.replace("the ", "", 2), "b": ref.replace("Q3", "Q2").replace("not ", "")}
    a, b = compare(ref, systems, "en", terms=["Priya", "Helios", "Q3"])
    assert (a.wer.errors, a.wer.length) == (b.wer.errors, b.wer.length) == (2, 20)
    assert (a.terms.rate, len(a.critical)) == (0, 0)
    assert (b.terms.rate, len(b.critical)) == (0.5, 2)


@pytest.mark.parametrize(
    ("lang", "kind", "texts"),
    [
        ("vi", "money", ["giá 50.000 đồng", "giá năm mươi nghìn đồng"]),
        ("vi", "date", ["vào ngày 15/4", "vào ngày mười lăm tháng tư"]),
        ("vi", "time", ["lúc 9h30", "lúc chín giờ ba mươi"]),
        ("vi", "percent", ["tăng 25%", "tăng hai mươi lăm phần trăm"]),
        ("vi", "measure", ["nặng 12 kg", "nặng mười hai ki lô gam"]),
        ("vi", "number", ["có 37 lỗi", "có ba mươi bảy lỗi"]),
        ("vi", "code", ["chuyến VN123", "mã A320"]),
        ("th", "money", ["ราคา 500 บาท", "ราคาห้าร้อยบาท"]),
        ("th", "date", ["วันที่ 15 เม.ย.", "วันที่สิบห้าเมษายน"]),
        ("th", "time", ["เวลา 9.30 น.", "เวลาเก้านาฬิกาสามสิบนาที"]),
        ("th", "percent", ["ลด 25%", "ลดยี่สิบห้าเปอร์เซ็นต์"]),
    ],
)
def test_figures_are_found_written_or_spoken(lang, kind, texts):
    accuracies = evaluate(texts, texts, lang).entities_by_kind
    assert {name: str(accuracy) for name, accuracy in accuracies.items()} == {kind: "2 of 2"}


@pytest.mark.parametrize(
    ("lang", "text"),
    [
        ("vi", "năm ngoái họ đầu tư một cách cẩn thận"),
        ("vi", "hãng hàng không này mở không gian"),
        ("vi", "anh có đi không?"),
        ("th", "เขาสามารถซ่อมเก้าอี้ได้อย่างเรียบร้อย"),
        ("th", "จะไปหรือไม่"),
    ],
)
def test_ordinary_words_are_neither_figures_nor_negators(lang, text):
    result = evaluate(text, "", lang)
    assert (result.figures.total, result.terms.length, result.critical) == (0, 0, [])


@pytest.mark.parametrize(
    ("lang", "ref", "hyp"),
    [
        ("vi", "có hai mươi người", "có hai mươi lăm người"),
        ("vi", "nặng 5 kg", "nặng 5 g"),
        ("vi", "giá 15 triệu đồng", "giá năm mươi triệu đồng"),
        ("vi", "nhiệt độ -5 độ", "nhiệt độ 5 độ"),
        ("vi", "tăng 1,5%", "tăng 15%"),
        ("th", "ราคายี่สิบบาท", "ราคา 25 บาท"),
        ("en", "it costs $15", "it costs fifty dollars"),
    ],
)
def test_a_wrong_figure_is_listed_once(lang, ref, hyp):
    result = evaluate(ref, hyp, lang)
    assert (str(result.figures), list_changes(result)) == ("0 of 1", [("wrong", "figure")])


def test_a_figure_is_compared_by_value():
    result = evaluate("chờ nửa tiếng", "chờ ba mươi phút", "vi")
    assert result.wer.errors > 0
    assert (str(result.figures), result.critical) == ("1 of 1", [])


def test_figures_that_swap_positions_are_both_wrong():
    result = evaluate("mua 30 cái bàn và 40 cái ghế", "mua 40 cái bàn và 30 cái ghế", "vi")
    assert str(result.figures) == "0 of 2"


def test_an_invented_figure_is_critical():
    result = evaluate("doanh thu tăng mạnh", "doanh thu tăng 30% mạnh", "vi")
    assert (result.figures.total, list_changes(result)) == (0, [("inserted", "figure")])


@pytest.mark.parametrize(
    ("lang", "negative", "positive"),
    [
        ("vi", "tôi không đồng ý", "tôi đồng ý"),
        ("vi", "họ chưa duyệt", "họ đã duyệt"),
        ("vi", "anh đừng ký", "anh ký"),
        ("vi", "không phải không đi", "không phải đi"),
        ("th", "เราไม่ต้องจ่าย", "เราต้องจ่าย"),
        ("th", "อย่าโอนเงิน", "โอนเงิน"),
        ("en", "we can't sign", "we can sign"),
    ],
)
def test_negations(lang, negative, positive):
    result = evaluate([negative, positive], [positive, negative], lang)
    assert list_changes(result) == [("dropped", "negation"), ("inserted", "negation")]
    assert (result.terms.errors, result.terms.length) == (2, 1 + 2 * positive.count("không"))


def test_names_are_not_measured_without_a_list():
    result = evaluate("gặp anh Tuấn", "gặp anh Tuân", "vi")
    assert (result.names, result.critical) == (None, [])


@pytest.mark.parametrize(
    ("hyp", "errors", "names"),
    [
        ("gửi sao mộc cho vexora", 0, "2 of 2"),
        ("gửi sáo mốc cho vexora", 1, "1 of 2"),
        ("gửi sao mộc cho lumetra", 1, "1 of 2"),
        ("gửi cho", 2, "0 of 2"),
        ("lumetra gửi sao mộc cho vexora", 1, "2 of 2"),
    ],
)
def test_a_term_is_one_occurrence_and_one_error(hyp, errors, names):
    result = evaluate("Gửi Sao Mộc cho Vexora.", hyp, "vi", terms=["Sao Mộc", "Vexora", "Lumetra"])
    assert (result.terms.errors, result.terms.length, str(result.names)) == (errors, 2, names)
    assert len(result.critical) == errors
    assert result.unused_terms == ["Lumetra"]


def test_aliases_from_a_file(tmp_path):
    path = tmp_path / "terms.txt"
    path.write_text("# places\nPhilippines = Phi-líp-pin\n", "utf-8")
    result = evaluate("đến Philippines chơi", "đến phi líp pin chơi", "vi", terms=path)
    assert (result.wer.errors, str(result.names)) == (0, "1 of 1")


def test_a_thai_term_may_span_words_but_not_hide_inside_them():
    text = "โครงการเมฆครามใช้คนภายใน"
    result = evaluate(text, text, "th", terms=["เมฆคราม", "นภา"])
    assert (str(result.names), result.unused_terms) == ("1 of 1", ["นภา"])


def test_a_critical_error_has_its_id_and_both_original_texts():
    refs, hyps = {"a": "Vâng.", "b": "Tôi KHÔNG ký."}, {"b": "Tôi ký!", "a": "vâng"}
    [error] = evaluate(refs, hyps, "vi").critical
    assert (error.id, error.ref, error.hyp) == ("b", "Tôi KHÔNG ký.", "Tôi ký!")


@pytest.mark.parametrize(
    ("hyp", "critical"),
    [
        ("tôi không đi họp tôi không đi họp còn anh đi họp", 0),
        ("tôi không đi họp còn anh không đi họp", 1),
    ],
)
def test_a_repeated_negation_reverses_nothing(hyp, critical):
    result = evaluate("tôi không đi họp còn anh đi họp", hyp, "vi")
    assert (result.terms.errors, len(result.critical)) == (1, critical)


@pytest.mark.parametrize(
    ("lang", "ref", "hyp", "kind"),
    [
        ("vi", "lùi sang Q3 nhé", "lùi sang Q2 nhé", "name"),
        ("vi", "lùi sang Q2 nhé", "lùi sang Q3 nhé", "figure"),
        ("th", "เลื่อนไป Q3 แล้ว", "เลื่อนไป Q2 แล้ว", "name"),
        ("en", "it slips to Q2", "it slips to Q3", "figure"),
    ],
)
def test_a_name_that_contains_a_figure_is_one_entry(lang, ref, hyp, kind):
    result = evaluate(ref, hyp, lang, terms=["Q3"])
    assert [error.kind for error in result.critical] == [kind]


@pytest.mark.parametrize(
    ("lang", "ref", "hyp"),
    [
        ("vi", "họp chủ nhật", "họp thứ bảy"),
        ("th", "ประชุมวันจันทร์", "ประชุมวันอังคาร"),
        ("th", "ประชุมเดือนมกราคม", "ประชุมเดือนมีนาคม"),
        ("en", "we meet on Monday", "we meet on Sunday"),
    ],
)
def test_a_wrong_weekday_or_month_is_a_wrong_figure(lang, ref, hyp):
    assert [error[:2] for error in evaluate(ref, hyp, lang).critical] == [("figure", "wrong")]


def test_commas_divide_aliases_but_not_terms():
    assert not evaluate(
        "gặp Vexora", "gặp vê xô ra", "vi", terms=["Vexora = vê xô ra, vếch"]
    ).critical
    with pytest.raises(ValueError, match="several terms"):
        evaluate("gặp Vexora", "gặp Vexora", "vi", terms=["Vexora,vê xô ra"])


@pytest.mark.parametrize(
    ("lang", "ref", "hyp", "expected"),
    [
        ("vi", "cao một mét tư", "cao một mét mốt", [("wrong", "figure")]),
        ("vi", "ba mét tư vấn", "ba mét tôi vấn", []),
        ("vi", "đi tiếng rưỡi", "đi hai tiếng rưỡi", [("wrong", "figure")]),
        ("vi", "chiều mai 3h đi", "chiều nay ba giờ đi", [("wrong", "figure")]),
        ("vi", "chiều mai 3h đi", "chiều mài 3h đi", []),
        ("vi", "thứ ba tuần sau", "thứ ba tuồn sau", []),
        ("vi", "đẹp nhất", "đẹp nhé", []),
        ("vi", "tôi đâu dám", "tôi dám", [("dropped", "negation")]),
        ("vi", "tôi không dám", "tôi đâu dám", []),
        ("vi", "ở đâu có bán", "ở đây có bán", []),
        ("vi", "không không tôi đi", "không tôi đi", []),
        ("vi", "không không tôi đi", "tôi đi", [("dropped", "negation")]),
        ("th", "เขามิได้มา", "เขาได้มา", [("dropped", "negation")]),
        ("th", "เขามิได้มา", "เขาไม่ได้มา", []),
        ("th", "ของดีอย่างดี", "ของมีอย่างมี", []),
        ("th", "เจอกันบ่ายโมง", "เจอกันบ่ายโมงครึ่ง", [("wrong", "figure")]),
        ("th", "เจอกันวันศุกร์", "เจอกันศุกร์", []),
        ("th", "ปีละ 500 บาท", "เดือนละ 500 บาท", [("wrong", "figure")]),
    ],
)
def test_figures_and_negators_that_depend_on_their_neighbours(lang, ref, hyp, expected):
    result = evaluate(ref, hyp, lang)
    assert result.wer.errors
    assert list_changes(result) == expected
