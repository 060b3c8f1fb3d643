"""Each step of normalization, as tables of input and expected output."""

import pytest

from normlang import InputError, Normalizer, normalize

VIETNAMESE = [
    ("Tăng 25%.", "tăng hai mươi lăm phần trăm"),
    ("Vie\N{COMBINING DOT BELOW}\N{COMBINING CIRCUMFLEX ACCENT}t", "việt"),
    ("xin\N{NO-BREAK SPACE}ch\N{ZERO WIDTH SPACE}ào", "xin chào"),
    ("\N{LATIN CAPITAL LETTER ETH}à Nẵng", "đà nẵng"),
    ("hoà thuỷ khoẻ", "hòa thủy khỏe"),
    ("hoàn toàn", "hoàn toàn"),
    ("tai tay", "tai tay"),
    ("15", "mười lăm"),
    ("21", "hai mươi mốt"),
    ("105", "một trăm linh năm"),
    ("2024", "hai nghìn không trăm hai mươi tư"),
    ("1.500", "một nghìn năm trăm"),
    ("1,5", "một phẩy năm"),
    ("1,05", "một phẩy không năm"),
    ("-5", "âm năm"),
    ("5 km", "năm ki lô mét"),
    ("hai ngàn", "hai nghìn"),
    ("bạt ngàn", "bạt ngàn"),
    ("đầu tư năm ngoái, bán lẻ", "đầu tư năm ngoái bán lẻ"),
    ("Ờ, ừm, kiểu như là tôi đi", "tôi đi"),
    ("À, tôi nhớ rồi", "tôi nhớ rồi"),
    ("Anh đi à?", "anh đi à"),
    ("Ừ, vâng ạ, ơ", "ừ vâng ạ ơ"),
    ("[âm nhạc] xin chào [noise]", "xin chào"),
    ("[Hà Nội] xin chào", "hà nội xin chào"),
    ("sử lý", "sử lý"),
    ("", ""),
    (" ?!… ", ""),
]
THAI = [
    ("เเมว", "แมว"),
    ("น\N{THAI CHARACTER NIKHAHIT}\N{THAI CHARACTER MAI THO}า", "น้ำ"),
    ("ท\N{THAI CHARACTER MAI EK}\N{THAI CHARACTER SARA II}", "ที่"),
    ("ไม่\N{THAI CHARACTER MAI EK}", "ไม่"),
    ("กิน\N{ZERO WIDTH SPACE}ข้าว", "กินข้าว"),
    ("เด็ก ๆ", "เด็กเด็ก"),
    ("โปรดเกล้าฯ", "โปรดเกล้า"),
    ("๒๕", "ยี่สิบห้า"),
    ("ลด 50%", "ลดห้าสิบเปอร์เซ็นต์"),
    ("1,500 บาท", "หนึ่งพันห้าร้อยบาท"),
    ("3.14", "สามจุดหนึ่งสี่"),
    ("เอ่อ ผมไป อืม ครับ", "ผมไปครับ"),
    ("อ่าวไทย", "อ่าวไทย"),
    ("อ่านหนังสือ", "อ่านหนังสือ"),
    ("น้ำตาเอ่อ", "น้ำตาเอ่อ"),
    ("นะคะ ค่ะ", "นะคะค่ะ"),
    ("สามารถ เก้าอี้ เรียบร้อย", "สามารถเก้าอี้เรียบร้อย"),
]
ENGLISH = [
    ("Um, it rose 25%.", "it rose twenty five percent"),
    ("We don't know", "we do not know"),
    ("It slips to Q3", "it slips to q3"),
]


@pytest.mark.parametrize(("text", "expected"), VIETNAMESE)
def test_vietnamese(text, expected):
    assert normalize(text, "vi") == expected


@pytest.mark.parametrize(("text", "letters"), THAI)
def test_thai(text, letters):
    assert normalize(text, "th").replace(" ", "") == letters


@pytest.mark.parametrize(("text", "expected"), ENGLISH)
def test_english(text, expected):
    assert normalize(text, "en") == expected


def test_i_and_y_fold_where_they_are_the_only_vowel():
    assert normalize("kĩ quí lí", "vi") == normalize("kỹ quý lý", "vi")


def test_thai_is_cut_into_words_wherever_its_spaces_stood():
    assert normalize("ผมชอบแมว", "th") == normalize("ผ มชอ บแมว", "th") == "ผม ชอบ แมว"


@pytest.mark.parametrize("lang", ["vi", "th", "en"])
def test_raw_only_splits_at_white_space(lang):
    assert normalize(" Ờ,  25%\tผมชอบแมว\n", lang, "raw") == "Ờ, 25% ผมชอบแมว"


@pytest.mark.parametrize("tag", ["vi-VN", "vi_VN", "VI"])
def test_a_language_tag_may_name_a_region(tag):
    assert normalize("5", tag) == "năm"


def test_an_unknown_language_is_refused():
    with pytest.raises(InputError, match="'xx'"):
        normalize("5", "xx")


def test_explain_names_the_step_of_each_change():
    changes = {e[:3] for e in Normalizer("vi").explain("ờ hoà 5%")}
    assert changes == {
        ("spelling", "hoà", "hòa"),
        ("written_forms", "5%", "năm phần trăm"),
        ("fillers", "ờ", ""),
    }
