"""Which errors are critical."""

import json
import random
import re
from collections import Counter

import pytest

from normlang import Policy, evaluate


def list_errors(lang, ref, hyp, **options):
    result = evaluate(ref, hyp, lang, **options)
    assert result.wer.errors
    return [(error.kind, error.change) for error in result.critical]


def parse_table(text):
    return [tuple(map(str.strip, line.split("|"))) for line in text.strip().splitlines()]


@pytest.mark.parametrize("lang", ["vi", "th"])
def test_the_labelled_corpus(root, lang):
    paths = sorted(root.glob(f"corpora/critical/{lang}*.jsonl"))
    cases = [json.loads(line) for path in paths for line in path.read_text("utf-8").splitlines()]
    rows = evaluate([c["ref"] for c in cases], [c["hyp"] for c in cases], lang).utterances()
    labels = ["critical" if r["critical"] else "harmless" if r["errors"] else "same" for r in rows]
    failed = [case for case, label in zip(cases, labels, strict=True) if label != case["expect"]]
    assert failed == [case for case in cases if case.get("fails")]


@pytest.mark.parametrize("lang", ["vi", "th"])
def test_each_changed_digit_of_public_text_is_one_wrong_figure(public, lang):
    generator = random.Random(1)
    lines = (public / f"text/{lang}.txt").read_text("utf-8").splitlines()[::3]
    pairs = [
        (line, line[: digit.start()] + new_digit + line[digit.end() :])
        for line in lines
        for digit in re.finditer("[0-9]", line)
        for new_digit in generator.choice("0123456789".replace(digit[0], ""))
    ]
    result = evaluate(*zip(*pairs, strict=True), lang, metrics=["critical", "figures"])
    entry_counts = Counter(record.row for record in result.row_statistics.critical_records)
    wrong_counts = result.row_statistics.columns["wrong_figures"]
    assert len(pairs) > 500
    assert [p for i, p in enumerate(pairs) if (entry_counts[i], wrong_counts[i]) != (1, 1)] == []


CHANGED_DIGITS = """
th | สัญญาหมดอายุในปี 2567 | สัญญาหมดอายุในปี 2517 | 0 of 1
th | ราคา 2,706 บาท | ราคา 2,726 บาท | 0 of 1
th | ได้อันดับที่ 2 | ได้อันดับที่ 1 | 0 of 1
th | ประชุมเวลา 17:00 น. | ประชุมเวลา 17:25 น. | 0 of 1
th | เมื่อราว พ.ศ. 2543 | เมื่อราว พ.ศ. 1543 | 0 of 1
th | ปี 2560 300 คนลาออก | ปี 2561 300 คนลาออก | 1 of 2
th | ฉีด 250 g ครับ | ฉีด 250 µg ครับ | 0 of 1
th | ได้ห้ามิลลิโมล | ได้ห้ามิลลิโวลต์ | 0 of 1
vi | giữa tháng 10, khi có tin | giữa tháng 15, khi có tin | 0 of 1
vi | Năm 2020, 35% nghỉ việc | Năm 2021, 35% nghỉ việc | 1 of 2
vi | Năm 2000, 35% nghỉ việc | Năm 2000, 36% nghỉ việc | 1 of 2
vi | Năm 2020, 3 kg gạo | năm hai nghìn không trăm hai mươi ba gam gạo | 1 of 2
vi | từ 10-20 người | từ 20-10 người | 0 of 1
vi | tỷ lệ 5% | tỷ lệ <5% | 0 of 1
"""


@pytest.mark.parametrize(("lang", "ref", "hyp", "expected"), parse_table(CHANGED_DIGITS))
def test_a_changed_figure_is_listed_and_its_neighbour_is_right(lang, ref, hyp, expected):
    result = evaluate(ref, hyp, lang)
    [error] = result.critical
    assert (str(result.figures), error.kind, error.change) == (expected, "figure", "wrong")
    assert error.said != error.heard


CRITICAL = """
vi | doanh thu tăng mạnh | doanh thu đã giảm mạnh | opposite | wrong
vi | anh ấy đồng ý ký | anh ấy từ chối ký | opposite | wrong
vi | khối u lành tính | khối u ác tính | opposite | wrong
th | อยากเปิดบัญชีครับ | อยากปิดบัญชีครับ | opposite | wrong
th | ผลตรวจเป็นบวก | ผลตรวจเป็นลบ | opposite | wrong
en | the contract is valid | the contract is invalid | opposite | wrong
vi | giao vào sáng mai | giao vào sáng nay | date | wrong
vi | hẹn tuần sau nhé | hẹn tháng sau nhé | date | wrong
th | ส่งของเมื่อวาน | ส่งของเมื่อวานซืน | date | wrong
en | see you next week | see you this week | date | wrong
vi | chuyến vê en hai năm tư | chuyến vê gi hai năm tư | figure | wrong
vi | ghế mười hai bê nhé | ghế mười hai nhé | figure | wrong
th | ประตูซีเจ็ด | ประตูดีเจ็ด | figure | wrong
vi | việc này phi pháp | việc này hợp pháp | negation | dropped
vi | hợp đồng hợp lệ | hợp đồng bất hợp lệ | negation | inserted
vi | trưởng phòng không phê | trưởng phòng phê | negation | dropped
vi | khách hàng không quay lại | khách hàng quay lại | negation | dropped
vi | họ không gian lận | họ gian lận | negation | dropped
vi | tay phải không nhấc lên | tay phải nhấc lên | negation | dropped
vi | nó không chú ý | nó chú ý | negation | dropped
vi | tôi không đi còn anh không đi | tôi không đi còn anh đi | negation | dropped
vi | số lượng là ba mươi lăm | số lượng là ba mươi năm | figure | wrong
vi | vay ba mươi năm nhé | vay ba mươi lăm nhé | figure | wrong
th | รอห้านาทีครับ | รอห้าทีครับ | figure | wrong
vi | tôi chưa ký | tôi không ký | negation | wrong
th | ข้อยบ่อยากไป | ข้อยอยากไป | negation | dropped
"""


@pytest.mark.parametrize(("lang", "ref", "hyp", "kind", "change"), parse_table(CRITICAL))
def test_a_change_of_meaning_is_one_entry(lang, ref, hyp, kind, change):
    assert list_errors(lang, ref, hyp) == [(kind, change)]


HARMLESS = """
vi | giá giảm nhẹ | giá hạ nhẹ
vi | giá tăng rồi giảm | giá tăng rồi giam
vi | hẹn tuần sau nhé | hẹn tuần tới nhé
vi | việc này bất hợp pháp | việc này không hợp pháp
vi | không gian này đẹp | khung gian này đẹp
vi | hãng hàng không đổi lịch | hãng hàng đổi lịch
vi | anh có đi không thì báo em | anh có đi thì báo em
vi | mình đi vô nhà | mình đi vào nhà
vi | tôi không biết không biết làm sao | tôi không biết làm sao
vi | hết năm triệu năm triệu thôi | hết năm triệu thôi
vi | đạt ba mươi lăm huy chương | đạt ba mươi năm huy chương
th | ภายในสองสัปดาห์เท่านั้น | ภายใน 2 สัปดาสเท่านั้น
vi | có hai em đến | có hai đi đến
th | มีผู้เสียชีวิต 17 คน | มีผู้เสียชีวิตสิบเจดคน
th | มันเป็นไดโนเสาร์ตัวใหญ่ | มันเป็นไดโเสาร์ตัวใหญ่
th | ไม่ไม่ต้องรอ | ไม่ต้องรอ
th | ไปบ่ครับ | ไปครับ
"""


@pytest.mark.parametrize(("lang", "ref", "hyp"), parse_table(HARMLESS))
def test_an_error_that_keeps_the_meaning_is_not_listed(lang, ref, hyp):
    result = evaluate(ref, hyp, lang)
    assert result.wer.errors
    assert (result.critical, result.figures.correct) == ([], result.figures.total)


@pytest.mark.parametrize(
    ("lang", "ref", "loop"),
    [
        (
            "vi",
            "chúng tôi đã mua lại bảy tỷ đô la trái phiếu",
            "chúng tôi đã mua lại bảy tỷ đô la ",
        ),
        ("vi", "cảm ơn các bạn đã xem", "không có gì "),
        ("vi", "giá là ba mươi nghìn và không giảm nữa", "hai mươi "),
        ("th", "ราคาห้าร้อยบาทไม่ลดแล้ว", "ไม่ใช่สองคน"),
    ],
)
@pytest.mark.parametrize("is_at_start", [False, True])
def test_a_loop_is_one_entry(lang, ref, loop, is_at_start):
    hyp = f"{loop * 30} {ref}" if is_at_start else f"{ref} {loop * 30}"
    [error] = evaluate(ref, hyp, lang).critical
    assert (error.kind, error.change) == ("hallucination", "inserted")
    assert len(error.heard) < 400


@pytest.mark.parametrize(
    "hyp", ["cảm ơn các bạn", "hãy đăng ký kênh để không bỏ lỡ mười hai video hấp dẫn nhất nhé"]
)
def test_an_unrelated_utterance_is_one_entry_and_its_figures_are_wrong(hyp):
    result = evaluate("lô hàng 25 tấn chưa về, còn thiếu 3 triệu đồng tiền cọc", hyp, "vi")
    assert [error[:2] for error in result.critical] == [("hallucination", "wrong")]
    assert str(result.figures) == "0 of 2"


def test_a_list_of_wrong_figures_is_no_hallucination():
    errors = list_errors("vi", "12, 34, 56, 78", "91, 65, 43, 22")
    assert errors == [("figure", "wrong")] * 4


def test_figure_errors_count_wrong_and_invented_figures():
    result = evaluate("mua 30 cái bàn và ghế mới", "mua 40 cái bàn và 25 ghế mới", "vi")
    assert (result.sums["wrong_figures"], result.sums["figure_errors"]) == (1, 2)


def test_opposites_and_dates_are_not_terms():
    result = evaluate("hôm qua giá tăng", "hôm kia giá giảm", "vi")
    assert [error.kind for error in result.critical] == ["date", "opposite"]
    assert (result.terms.errors, result.terms.length, result.figures.total) == (0, 0, 0)


def test_an_extra_negator_needs_no_listed_predicate():
    texts = "vi", "thôi khỏi loay hoay", "thôi loay hoay"
    assert list_errors(*texts) == []
    policy = Policy(extra_negators=["khỏi"])
    assert list_errors(*texts, policy=policy) == [("negation", "dropped")]


@pytest.mark.parametrize("name", ["gigaspeech2-vi", "gigaspeech2-th"])
def test_every_wrong_figure_of_real_output_is_listed(public, name):
    directory = public / name
    result = evaluate(directory / "ref.jsonl", directory / "systems/seallms.jsonl", name[-2:])
    statistics = result.row_statistics
    counts = Counter((record.row, record.kind) for record in statistics.critical_records)
    for row, wrong_count in enumerate(statistics.columns["wrong_figures"]):
        assert counts[row, "hallucination"] or counts[row, "figure"] >= wrong_count
