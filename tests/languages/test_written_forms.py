"""The default readings of written forms, and the symbols that must never be dropped unread."""

import re
from itertools import permutations

import pytest

from normlang import evaluate, normalize

FRAMES = {"vi": "giá trị {} nhé", "th": "ค่าเท่ากับ {} ครับ"}
# No two forms in a group have the same value.
DISTINCT_FORMS = [
    "7|<7|>7|≤7|≥7|~7|±7|+7|-7|√7|$7|€7|↑7|↓7|.7",
    "7|7%|7‰|7°F|7'|7″|7²|7³|7^-2|7+|7*|7k|7m|7M|7e-3|7e3",
    "$7|$7K|$7M|$7B|$7T",
    "7 Mb|7 MB|7 Gb|7 GB|7 Kb|7 KB|7 Mbps|7 MBps|7 mW|7 MW|7 mV|7 MV|7 mg|7 µg",
    "62|6.2|6-2|6/2|6x2|6^2|6^-2|6+2|6=2|6<2|6e2",
    "101|*101|*101#|101#|#101#",
    "12A|12B|12C|12D|12T",
    "C|C#|C++",
]


@pytest.mark.parametrize("lang", FRAMES)
def test_no_symbol_or_case_that_carries_a_value_is_dropped(lang):
    pairs = [pair for group in DISTINCT_FORMS for pair in permutations(group.split("|"), 2)]
    refs, hyps = ([FRAMES[lang].format(form) for form in side] for side in zip(*pairs, strict=True))
    rows = evaluate(refs, hyps, lang).utterances()
    assert [pair for pair, row in zip(pairs, rows, strict=True) if not row["errors"]] == []


@pytest.mark.parametrize("symbol", ["MBps", "Mbps", "mW", "MW", "Gb", "GB"])
def test_a_transcript_in_lower_case_matches_either_case_of_a_unit(symbol):
    assert evaluate(f"đạt 5 {symbol}", f"đạt 5 {symbol.lower()}", "vi").wer.errors == 0


@pytest.mark.parametrize(
    ("lang", "text", "expected"),
    [
        ("vi", "10⁻⁴", "mười mũ âm bốn"),
        ("vi", "1.5e3", "một phẩy năm nhân mười mũ ba"),
        ("vi", "$5-10M", "năm đô la đến mười triệu đô la"),
        ("vi", "2h15m40s", "hai giờ mười lăm phút bốn mươi giây"),
        ("vi", "bấm *101#", "bấm sao một không một thăng"),
        ("vi", "12/3A", "mười hai trên ba a"),
        ("vi", "Quốc lộ 1K", "quốc lộ một k"),
        ("vi", "P. Tân Định", "phường tân định"),
        ("vi", "CO₂", "co hai"),
        ("th", "5'8\"", "ห้าฟุตแปดนิ้ว"),
        ("th", "$3B", "สามพันล้านดอลลาร์"),
        ("th", "อ.ต.ก.", "อตก"),
        ("en", "January 5", "january fifth"),
        ("en", "2024-01-05", "january fifth two thousand twenty four"),
        # Markup and quotation marks carry no value.
        ("vi", "**5 triệu**", "năm triệu"),
        ("vi", 'gọi là "iPhone 15"', "gọi là iphone mười lăm"),
        ("vi", "bước 1 -> 2", "bước một hai"),
        ("vi", "Cài đặt > Mạng", "cài đặt mạng"),
        ("vi", "3 in 1", "ba in một"),
        ("th", "ขอบคุณค่ะ~ ^^", "ขอบคุณค่ะ"),
    ],
)
def test_default_reading(lang, text, expected):
    normalized = normalize(text, lang)
    assert (normalized.replace(" ", "") if lang == "th" else normalized) == expected


@pytest.mark.parametrize(("lang", "page"), [("vi", "vietnamese"), ("th", "thai")])
def test_the_documented_readings(root, lang, page):
    text = (root / f"docs/{page}.md").read_text("utf-8")
    section = text.partition("## Written forms")[2].partition("\n## ")[0]
    rows = re.findall(r"^\| `(.+)` \| (.+) \|$", section, re.MULTILINE)
    assert len(rows) > 20
    for written, listed in rows:
        readings = listed.split("; ")
        assert normalize(written, lang).replace(" ", "") == readings[0].replace(" ", "")
        assert evaluate(readings, [written] * len(readings), lang).wer.errors == 0, written
