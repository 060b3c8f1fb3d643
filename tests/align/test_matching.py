"""Written forms against their readings, and Thai word boundaries."""

import random
from collections import defaultdict
from itertools import combinations, islice

import pytest

from normlang import Policy, evaluate, normalize
from normlang.languages.th import numbers as thai
from normlang.languages.vi import numbers as vietnamese
from normlang.text.readings import every

GRAMMARS = {"vi": vietnamese, "th": thai}
COUNT = {"vi": "có {} con", "th": "มี {} ตัว"}
CLOCK = {"vi": "họp lúc {} nhé", "th": "ประชุมเวลา {} ครับ"}
each_language = pytest.mark.parametrize("lang", GRAMMARS)


def count_errors(pairs, lang, template="{}"):
    """The word errors of each pair, both ways round."""
    pairs = [*pairs, *(pair[::-1] for pair in pairs)]
    refs, hyps = ([template.format(text) for text in side] for side in zip(*pairs, strict=True))
    rows = evaluate(refs, hyps, lang).utterances()
    return {pair: row["errors"] for pair, row in zip(pairs, rows, strict=True)}


def list_pairs_with_errors(*args):
    return [pair for pair, count in count_errors(*args).items() if count]


def list_pairs_without_errors(*args):
    return [pair for pair, count in count_errors(*args).items() if not count]


def generate_values(count):
    """Zeros, ones, fours and fives are where the special readings are."""
    rng = random.Random(1)
    digits = (rng.choices("0000011455236789", k=rng.randint(1, 10)) for _ in range(count))
    return sorted({int("".join(number)) for number in digits})


def sample_readings(readings, max_count=5):
    candidates = list(islice(every(readings), 300))
    return random.Random(1).sample(candidates, min(max_count, len(candidates)))


def format_number(n, lang):
    return f"{n:,}".replace(",", ".") if lang == "vi" else f"{n:,}"


def format_time(hour, minute, lang):
    return f"{hour}:{minute:02}" + " น." * (lang == "th")


@each_language
def test_every_reading_matches_its_value(lang):
    cardinal = GRAMMARS[lang].read_cardinal
    pairs = [
        (format_number(n, lang), reading)
        for n in generate_values(150)
        for reading in sample_readings(cardinal(n))
    ]
    assert list_pairs_with_errors(pairs, lang, COUNT[lang]) == []


@each_language
def test_no_reading_matches_a_nearby_value(lang):
    pairs = [
        (format_number(other, lang), reading)
        for n in generate_values(40)
        for other in {n + 1, n + 10, n * 10, n // 10, int(str(n).replace("0", "") or 0)} - {n}
        for reading in sample_readings(GRAMMARS[lang].read_cardinal(n), 3)
    ]
    assert list_pairs_without_errors(pairs, lang, COUNT[lang]) == []


def is_ambiguous(small, large, lang):
    """A last group without its scale word may be units, or the next place down.

    สองพันห้า is 2,005 or 2,500, and bảy triệu một trăm is 7,000,100 or 7,100,000.
    """
    if lang == "th":
        digit = small % 10
        return digit > 1 and any(large - small == digit * (10**p - 1) for p in range(2, 6))
    group = small % 1000
    return group >= 100 and large - small in (group * 999, group * 999_999)


@each_language
def test_values_share_a_reading_only_where_speech_is_ambiguous(lang):
    meanings = defaultdict(set)
    for n in {
        *range(2600),
        *(n * 10**p for n in range(130) for p in range(9)),
        *generate_values(400),
    }:
        for reading in islice(every(GRAMMARS[lang].read_cardinal(n)), 100):
            meanings[reading.replace(" ", "")].add(n)
    shared = {
        pair for candidates in meanings.values() for pair in combinations(sorted(candidates), 2)
    }
    assert [pair for pair in shared if not is_ambiguous(*pair, lang)] == []


@each_language
def test_every_reading_of_a_time_matches_it_and_no_other(lang):
    correct_pairs, wrong_pairs = [], []
    for hour in range(24):
        for minute in (0, (5, 30, 45)[hour % 3]):
            for reading in sample_readings(GRAMMARS[lang].read_clock(hour, minute, 0), 3):
                correct_pairs.append((format_time(hour, minute, lang), reading))
                wrong_pairs.append((format_time((hour + 1) % 24, minute, lang), reading))
                wrong_pairs.append((format_time(hour, minute + 10, lang), reading))
    assert list_pairs_with_errors(correct_pairs, lang, CLOCK[lang]) == []
    assert list_pairs_without_errors(wrong_pairs, lang, CLOCK[lang]) == []


FORMS = {
    "vi": "#|##|###|#.###|#,##|##%|##.###đ|#,# tỷ|###k|#tr#|## kg|1#/0#/20##|1#h2#|09########|"
    "##-##|#/#|A###|v#.#.#|-##°C",
    "th": "#|##|###|#,###|#.##|##%|#,###.## บาท|#.# ล้าน|## กม.|1#/0#/25##|1#.2# น.|08########|"
    "##-##|#/#|A###|-##",
    "en": "#|##|#,###|#.##|##%|$##.##|1#:2#|Q#|19##",
}


@pytest.mark.parametrize("lang", FORMS)
def test_changing_one_digit_always_costs_an_error(lang):
    rng, pairs = random.Random(1), []
    for form in FORMS[lang].split("|") * 15:
        text = [rng.choice("123456789") if c == "#" else c for c in form]
        index, other = rng.choice([i for i, c in enumerate(form) if c == "#"]), text.copy()
        other[index] = rng.choice("0123456789".replace(text[index], ""))
        text, other = "".join(text), "".join(other)
        pairs += [(text, other), (normalize(text, lang), other)]
    assert list_pairs_without_errors(pairs, lang) == []


@pytest.mark.parametrize(
    ("lang", "one", "other"),
    [
        ("vi", "8:30", "8h30"),
        ("vi", "2,5 tỷ", "2.500.000.000"),
        ("vi", "2tr5", "hai triệu rưỡi"),
        ("vi", "2024", "hai không hai tư"),
        ("vi", "À, đúng rồi", "à đúng rồi"),
        ("th", "1,500", "พันห้า"),
        ("th", "4 หมื่น", "40,000"),
        ("th", "2,005", "สองพันห้า"),
        ("th", "2,500", "สองพันห้า"),
        ("th", "20.00 น.", "สองทุ่ม"),
        ("en", "Q3", "Q three"),
    ],
)
def test_the_same(lang, one, other):
    assert list_pairs_with_errors([(one, other)], lang) == []


@pytest.mark.parametrize(
    ("one", "other"), [("5 năm", "55"), ("1.500", "1,5"), ("0072", "72"), ("1,5", "15")]
)
def test_not_the_same(one, other):
    assert list_pairs_without_errors([(one, other)], "vi") == []


@pytest.mark.parametrize(
    ("lang", "one", "other"),
    [("th", "2,005", "2,500"), ("th", "6.00 น.", "18.00 น."), ("vi", "7.000.100", "7.100.000")],
)
def test_an_ambiguous_reading_does_not_join_two_written_values(lang, one, other):
    assert list_pairs_without_errors([(one, other)], lang) == []


@pytest.mark.parametrize(
    ("lang", "ref", "hyp"),
    [
        ("vi", "2024 {} xong", "xong {} hai không hai tư"),
        ("vi", "105 {} 24", "hăm bốn {} một trăm lẻ năm"),
        ("th", "1,500 {} ครับ", "ครับ {} พันห้า"),
    ],
)
def test_a_reading_in_the_wrong_place_earns_nothing(lang, ref, hyp):
    middle = {"vi": "chúng tôi đã làm việc này cùng với các bạn", "th": "ผมชอบกินข้าวที่บ้านกับแม่และพ่อ"}
    texts = ref.format(middle[lang]), hyp.format(middle[lang])
    result = evaluate(*texts, lang)
    assert result.wer.errors >= 4
    assert result.figures.correct == 0


def test_a_near_miss_costs_one_error():
    assert evaluate("năm hai không hai tư", "năm 2023", "vi").wer.errors == 1
    assert evaluate("ราคาพันห้าร้อยบาท", "ราคา 1,600 บาท", "th").wer.errors == 1


@pytest.mark.parametrize("lang", FORMS)
def test_a_number_of_ten_thousand_digits(lang):
    digits = "".join(random.Random(1).choices("123456789", k=10_000))
    assert evaluate(normalize(digits, lang), digits, lang).wer.errors == 0
    assert 1 <= evaluate(digits[:999], f"{digits[:500]}0{digits[501:999]}", lang).wer.errors <= 2


def test_a_line_of_five_thousand_numbers():
    ref, hyp = "có 105 con, 24 cái " * 2500, "có một trăm lẻ năm con hăm bốn cái " * 2500
    assert evaluate(ref, hyp, "vi").wer.errors == 0


SENTENCE = "รัฐบาลประกาศนโยบายเศรษฐกิจสำหรับประชาชนในจังหวัดเชียงใหม่"


def test_one_wrong_thai_letter_costs_one_word():
    hyps = [f"{SENTENCE[:i]}ฮ{SENTENCE[i + 1 :]}" for i in range(len(SENTENCE))]
    refs = [SENTENCE] * len(hyps)
    rows = evaluate(refs, hyps, "th").utterances()
    assert [r["hyp"] for r in rows if (r["errors"], r["character_errors"]) != (1, 1)] == []
    assert evaluate(refs, hyps, "th", Policy(reference_boundaries=False)).wer.errors > len(hyps)


def test_thai_spacing_costs_nothing():
    pairs = [(SENTENCE, f"{SENTENCE[:i]} {SENTENCE[i:]}") for i in range(len(SENTENCE))]
    assert list_pairs_with_errors(pairs, "th") == []


@pytest.mark.parametrize("index", [0, len("รัฐบาลประกาศ"), len(SENTENCE)])
def test_a_long_thai_insertion_costs_about_one_error_a_word(index):
    hyp = SENTENCE[:index] + "ผมชอบแมวแต่เขาชอบหมา" * 5 + SENTENCE[index:]
    assert 33 <= evaluate(SENTENCE, hyp, "th").wer.errors <= 37


@pytest.mark.parametrize(
    ("lang", "written", "other", "is_same"),
    [
        ("vi", "400-500 đô", "bốn năm trăm đô", True),
        ("vi", "20.000-30.000đ", "hai mươi đến ba mươi nghìn đồng", True),
        ("vi", "20.000-30.000", "hai ba chục nghìn", True),
        ("vi", "20-30 người", "2-30 người", False),
        ("vi", "2010-2020", "hai trăm linh một đến hai nghìn không trăm hai mươi", False),
        ("th", "2,000-3,000 บาท", "สองสามพันบาท", True),
        ("th", "2,000-3,000 บาท", "สองสามร้อยบาท", False),
    ],
)
def test_a_range_may_say_its_scale_once(lang, written, other, is_same):
    result = evaluate([written, other], [other, written], lang)
    assert [not row["errors"] for row in result.utterances()] == [is_same] * 2
