"""Names and loanwords match in another script or spelling, and never match a different word."""

import json
from collections import Counter

import pytest

from normlang import Normalizer, Policy, Segment, evaluate
from normlang.align.spellings import SpellingMatcher

EQUIVALENT = [
    ("th", "ดู Netflix บน iPad", "ดูเน็ตฟลิกบนไอแพด"),
    ("th", "ใส่เสื้อแจ็คเก็ต", "ใส่เสื้อแจ็กเก็ต"),
    ("th", "ส่ง feedback ทาง Bluetooth", "ส่งฟีดแบคทางบลูทูท"),
    ("vi", "Chị thanh toán qua MoMo hay ZaloPay ạ?", "chị thanh toán qua mô mô hay za lô pay ạ"),
    ("vi", "Em gửi file Excel qua Telegram nhé.", "em gửi phai ếch xeo qua te lê gram nhé"),
    ("vi", "Anh reset lại cái router giúp em.", "anh rì xét lại cái rau tơ giúp em"),
    ("vi", "Tối nay shop livestream trên TikTok.", "tối nay sốp lai chim trên tích tóc"),
    ("vi", "Mã voucher này hết hạn rồi.", "mã vau chờ này hết hạn rồi"),
    (
        "vi",
        "Đoàn bay từ Kazakhstan sang Uzbekistan.",
        "đoàn bay từ Ca-dắc-xtan sang U-dơ-bê-ki-xtan",
    ),
    ("vi", "Cô ấy học ở Minnesota.", "cô ấy học ở mi ne sô ta"),
    ("vi", "Ông Kowalski vừa gọi.", "ông cô van xki vừa gọi"),
    ("vi", "Uống amoxicillin ba ngày.", "uống a mốc xi xi lin ba ngày"),
    ("vi", "Mở Power Point lên đi.", "mở PowerPoint lên đi"),
    ("vi", "Tải app trên Google Play.", "tải áp trên gu gồ pờ lây"),
    ("vi", "Gọi video call qua Messenger.", "gọi vi đê ô côn qua mét sen giơ"),
    ("vi", "Đặt phòng trên Air BnB.", "đặt phòng trên Airbnb"),
    ("vi", "Tôi mua cái laptop Lenovo.", "tôi mua cái lắp tóp le nô vô"),
    ("vi", "Đội Ác-hen-ti-na vô địch.", "đội Argentina vô địch"),
    ("vi", "Sang Xin-ga-po chơi.", "sang xinh ga po chơi"),
    ("vi", "Em check mail rồi feedback sau.", "em chếch meo rồi phít bách sau"),
    ("vi", "Nhập lại password đi anh.", "nhập lại pát uộc đi anh"),
    ("vi", "Máy bị lỗi Bluetooth.", "máy bị lỗi bờ lu tút"),
    ("vi", "Mua cái ai phone mới.", "mua cái iPhone mới"),
    ("vi", "Đi Grab cho nhanh.", "đi gờ ráp cho nhanh"),
    ("th", "โอนผ่าน PromptPay ได้ไหมคะ", "โอนผ่านพร้อมเพย์ได้ไหมคะ"),
    ("th", "เดี๋ยวส่ง link Zoom ให้ใน LINE นะ", "เดี๋ยวส่งลิ้งค์ซูมให้ในไลน์นะ"),
    ("th", "ทีม marketing ขอเลื่อน deadline", "ทีมมาเก็ตติ้งขอเลื่อนเดทไลน์"),
    ("th", "ช่วย approve ใบ quotation หน่อย", "ช่วยแอพพรูฟใบโควเทชั่นหน่อย"),
    ("th", "คุณ Anderson บินไป Minnesota", "คุณแอนเดอร์สันบินไปมินนิโซตา"),
    ("th", "กินยา ibuprofen หลังอาหาร", "กินยาไอบูโพรเฟนหลังอาหาร"),
    ("th", "ลืม password ของ Gmail", "ลืมพาสเวิร์ดของจีเมล์"),
    ("th", "ซื้อ power bank จาก Lazada", "ซื้อพาวเวอร์แบงค์จากลาซาด้า"),
    ("th", "ระบบ server ล่มต้อง restart", "ระบบเซิฟเวอร์ล่มต้องรีสตาร์ท"),
    ("th", "ขอ Americano เย็นที่ Starbucks", "ขออเมริกาโนเย็นที่สตาร์บัค"),
    ("th", "ไปเที่ยวโอซาก้า", "ไปเที่ยวโอซากา"),
    ("th", "สั่งสปาเก็ตตี้หนึ่งจาน", "สั่งสปาเกตตีหนึ่งจาน"),
    ("th", "ซื้อเฟอร์นิเจอร์ใหม่", "ซื้อเฟอนิเจอร์ใหม่"),
    ("th", "กินโยเกิร์ตทุกเช้า", "กินโยเกิร์ททุกเช้า"),
    ("th", "จ่ายที่เคาน์เตอร์", "จ่ายที่เคาท์เตอร์"),
    ("th", "ติดสติ๊กเกอร์ไว้", "ติดสติกเกอร์ไว้"),
    ("th", "เปิดแอร์คอนดิชั่นเนอร์", "เปิดแอร์คอนดิชันเนอร์"),
    ("th", "ดูใน You Tube", "ดูในยูทูป"),
    ("vi", "Họ bay sang Philippines.", "họ bay sang Phi-líp-pin"),
    ("vi", "Thung lũng Cochamó.", "thung lũng Cochamo"),
    ("vi", "dùng oppo oracle", "dùng ốp pô o ra cồ"),
    ("vi", "a b c a móc a b c chấm com", "abc@abc.com"),
    ("th", "ใส่รองเท้าบู๊ต", "ใส่รองเท้าบูท"),
    ("th", "ป่าแอมะซอน", "ป่าอเมซอน"),
    ("th", "ของกอร์เลย์", "ของกอเลย์"),
]
DIFFERENT = [
    ("vi", "mua bản Max", "mua bản Mac"),
    ("vi", "Gửi qua Gmail nhé.", "gửi qua i meo nhé"),
    ("vi", "Anh upload lên giúp em.", "anh đao loát lên giúp em"),
    ("vi", "Họ đến từ Austria.", "họ đến từ ô xtrây li a"),
    ("vi", "Tôi dùng iPad.", "tôi dùng ai pót"),
    ("vi", "Đi Mali công tác.", "đi ba li công tác"),
    ("vi", "Ông ấy ở Colombia.", "ông ấy ở cô lôm bô"),
    ("vi", "Mua size lớn.", "mua sai lớn"),
    ("th", "ไป Slovakia", "ไปสโลวีเนีย"),
    ("th", "กด like ให้หน่อย", "กดไลน์ให้หน่อย"),
    ("th", "ซื้อ iPad ใหม่", "ซื้อไอพอดใหม่"),
    ("th", "อยาก donate เงิน", "อยากโดนัทเงิน"),
    ("th", "กินเค้กไหม", "กินเก๊กไหม"),
    ("th", "ดูไลฟ์อยู่", "ดูไลน์อยู่"),
    ("th", "คุณ Daniel มาแล้ว", "คุณแดเนียลลามาแล้ว"),
    ("vi", "Gửi cho tôi contact nhé.", "gửi cho tôi công tác nhé"),
    ("vi", "Họ đến từ Iran.", "họ đến từ I-rắc"),
    ("vi", "Em học online.", "em học ọp lai"),
    ("vi", "đi Sài Gòn", "đi sai gon"),
    ("vi", "hai tickets", "hai tích két"),
    ("th", "เขาไป Austria", "เขาไปออสเตรเลีย"),
    ("th", "ทุ่งสะวันนา", "ทุ่งซาวน่า"),
    ("th", "เป็นการ์ด", "เป็นคการ์ด"),
    ("th", "ไปเชียงใหม่", "ไปเชียงใหม้"),
    ("th", "ราคาถูกมาก", "ราคา took มาก"),
    ("th", "ขอ phones", "ขอโฟน"),
]
TEMPLATES = {"vi": "tôi nói {} với họ", "th": "ผมพูดว่า{}ครับ"}


def count_errors(pairs, lang, policy="default"):
    refs, hyps = map(list, zip(*pairs, strict=True))
    result = evaluate(refs, hyps, lang, policy, metrics=["wer"], check_script=False)
    return [row["errors"] for row in result.utterances()]


def list_spellings(lang):
    """Return each Latin spelling in the rule data with each of its local spellings."""
    lines = "".join(Normalizer(lang).language.data["loanwords"].values()).splitlines()
    entries = [[side.split(" | ") for side in line.split(" = ")] for line in lines]
    return [(word, reading) for latin, local in entries for word in latin for reading in local]


def embed_pairs(pairs, lang):
    return [tuple(map(TEMPLATES[lang].format, pair)) for pair in pairs]


@pytest.mark.parametrize(("lang", "first", "second"), EQUIVALENT)
def test_another_spelling_costs_no_error(lang, first, second):
    assert count_errors([(first, second), (second, first)], lang) == [0, 0]


@pytest.mark.parametrize(("lang", "first", "second"), DIFFERENT)
def test_a_different_word_is_an_error(lang, first, second):
    assert 0 not in count_errors([(first, second), (second, first)], lang)


@pytest.mark.parametrize("lang", ["vi", "th"])
def test_every_listed_spelling_matches(lang):
    pairs = list_spellings(lang)
    assert len({latin for latin, _ in pairs}) > 900
    errors = count_errors(embed_pairs(pairs, lang), lang)
    assert [pair for pair, count in zip(pairs, errors, strict=True) if count] == []


@pytest.mark.parametrize("lang", ["vi", "th"])
def test_the_filters_change_no_count(lang, monkeypatch):
    pairs = [(first, second) for code, first, second in EQUIVALENT + DIFFERENT if code == lang]
    expected = count_errors(pairs, lang)
    monkeypatch.setattr(SpellingMatcher, "_filter_ops", lambda self, ref, hyp, ops: range(len(ops)))
    assert count_errors(pairs, lang) == expected


def test_an_adjacent_error_is_still_counted():
    assert count_errors([("đặt Shopee nhé anh", "đặt sốp pi nhá em")], "vi") == [2]


def test_a_spelling_inside_an_unsegmented_token_hides_no_error():
    assert count_errors([("zoom", "ซูมไม่ได้")], "th", Policy(segment=False)) == [1]


def test_accepted_pairs_are_listed():
    result = evaluate(["คุณ Oliver Sacks ใช้ Zoom"], ["คุณโอลิเวอร์แซกส์ใช้ซูม"], "th")
    assert result.accepted_spellings == {("oliver sacks", "โอลิเวอร์แซกส์"): 1, ("zoom", "ซูม"): 1}


@pytest.mark.parametrize("policy", [Policy(spelling=False), "fixed"])
def test_a_policy_turns_matching_off(policy):
    assert count_errors([("đặt Shopee", "đặt sốp pi")], "vi", policy) == [2]


def test_a_name_matches_across_the_turns_of_a_meeting():
    def build_turn(text, start):
        return Segment(text, None, "meeting", "A", start, start + 2)

    ref = [build_turn("bên marketing gửi rồi", 0)]
    hyp = [build_turn("bên ma két", 0), build_turn("tinh gửi rồi", 2)]
    assert evaluate(ref, hyp, "vi").cpwer.errors == 0


def test_a_repeated_name_matches_in_a_long_row():
    assert count_errors([("mua iPhone rồi " * 300, "mua ai phôn rồi " * 300)], "vi") == [0]


@pytest.mark.parametrize(
    ("lang", "first", "second", "expected"),
    [
        ("vi", "martial", "matian", True),
        ("vi", "duvall", "duval", True),
        ("vi", "solomon", "không có", False),
        ("th", "lantagne", "แลงตัน", True),
        ("th", "มอลโดวา", "มอนโดว่า", True),
        ("th", "silver", "เงิน", False),
    ],
)
def test_the_loose_test_suggests_similar_names(lang, first, second, expected):
    assert Normalizer(lang).language.spellings.is_similar(first, second) is expected


@pytest.mark.parametrize(("lang", "min_recall", "limit"), [("vi", 0.33, 0.005), ("th", 0.9, 0.003)])
def test_public_near_misses(public, lang, min_recall, limit):
    lines = (public / "spellings" / f"{lang}.jsonl").read_text("utf-8").splitlines()
    rows = [json.loads(line) for line in lines]
    errors = count_errors(embed_pairs([(row["latin"], row["local"]) for row in rows], lang), lang)
    totals, accepted = Counter(), Counter()
    for row, count in zip(rows, errors, strict=True):
        kind = "same" if row["same"] else "native" if row["source"] == "text:native" else "near"
        totals[kind] += 1
        accepted[kind] += count == 0
    assert accepted["native"] == 0
    assert accepted["near"] <= limit * totals["near"]
    assert accepted["same"] >= min_recall * totals["same"]
