"""Every reading that the generator produces parses back to its value."""

import random
from functools import cache
from importlib import import_module
from itertools import islice, pairwise

import pytest

from normlang import normalize
from normlang.languages.forms.spoken.figures import FigureFinder
from normlang.languages.forms.written.numbers import Number, read_number, read_quantity
from normlang.text.readings import default, every

each_language = pytest.mark.parametrize("lang", ["vi", "th", "en"])


@cache
def build_finder(lang):
    module = import_module(f"normlang.languages.{lang}")
    syntax = module.SYNTAX if lang == "en" else module.syntax.SYNTAX
    return FigureFinder(module.build_grammar(module.DATA), syntax)


def generate_values(count):
    """Return all small values and a sample of large ones, rich in digits with special names."""
    generator = random.Random(1)
    digit_lists = (
        generator.choices("0000011455236789", k=generator.randint(3, 13)) for _ in range(count)
    )
    round_values = (number * 10**power for number in range(1, 40) for power in range(2, 10))
    return sorted({*range(260), *round_values, *(int("".join(digits)) for digits in digit_lists)})


def list_readings(readings, max_count=30):
    return list(dict.fromkeys(islice(every(readings), max_count)))


def find_keys(lang, text):
    """Return the key of each figure in `text`, as the default reading of digits has it."""
    mentions = build_finder(lang).find_mentions(normalize(text, lang))
    return [mention.written_key or mention.key for mention in mentions]


@pytest.mark.parametrize("lang", ["vi", "th"])
def test_every_reading_of_an_integer_parses_to_its_value(lang):
    finder = build_finder(lang)
    failures = []
    for value in generate_values(300):
        for reading in list_readings(read_quantity(finder.grammar, value)):
            parsed = finder.patterns.parser.parse(reading)
            # A short form may mean two values: สองพันห้า is 2,500, and also the default of 2,005.
            if parsed.end != len(reading) or str(value) not in (parsed.value, parsed.formal_value):
                failures.append((value, reading, parsed))
    assert failures == []


@pytest.mark.parametrize("lang", ["vi", "th"])
def test_every_reading_of_a_decimal_parses_to_its_value(lang):
    finder = build_finder(lang)
    failures = []
    for whole in ("0", "1", "2", "15", "24", "105"):
        for fraction in ("1", "4", "5", "05", "14", "25", "55", "125", "025"):
            for reading in list_readings(read_number(finder.grammar, Number(whole, fraction))):
                parsed = finder.patterns.parser.parse(reading)
                if (parsed.end, parsed.value) != (len(reading), f"{whole}.{fraction}"):
                    failures.append((whole, fraction, reading, parsed))
    assert failures == []


@each_language
def test_the_default_reading_is_one_figure_with_its_value(lang):
    grammar = build_finder(lang).grammar
    # không alone is a negator, which the entity scorer corrects where it was written as 0.
    values = generate_values(300)[1:]
    keys = {value: find_keys(lang, default(grammar.read_cardinal(value))) for value in values}
    assert {value: found for value, found in keys.items() if found != [f"{value} |"]} == {}


@pytest.mark.parametrize(("lang", "frame"), [("vi", "giá {} đô la"), ("th", "ราคา{}ดอลลาร์")])
def test_every_unambiguous_reading_is_found_whole(lang, frame):
    finder = build_finder(lang)
    failures = []
    for value in generate_values(100)[2:]:
        for reading in list_readings(finder.grammar.read_cardinal(value), 12):
            # Without a scale word after it, năm may be "year", and một "a".
            pairs = pairwise([*reading.split(), ""])
            if any(a in ("năm", "một") and b not in ("mươi", "trăm", "lăm") for a, b in pairs):
                continue
            mentions = finder.find_mentions(normalize(frame.format(reading), lang))
            keys = [key for mention in mentions for key in (mention.key, mention.written_key)]
            if len(mentions) != 1 or str(value) not in (key.partition(" ")[0] for key in keys):
                failures.append((value, reading, keys))
    assert failures == []


@pytest.mark.parametrize(("lang", "suffix"), [("vi", ""), ("th", " น.")])
def test_every_time_of_day_has_a_key_of_its_own(lang, suffix):
    times = [f"{hour}:{minute:02}{suffix}" for hour in range(24) for minute in range(3, 60, 7)]
    times += [f"17:{minute:02}{suffix}" for minute in range(60)]
    keys = {time: tuple(find_keys(lang, time)) for time in times}
    assert len(set(keys.values())) == len(keys)
    assert {len(found) for found in keys.values()} == {1}


@pytest.mark.parametrize(
    ("lang", "text", "expected"),
    [
        ("vi", "năm 2020, 35% nhân viên", ["2020 |", "35 phần trăm|"]),
        ("vi", "200, 300 và 1.000, 2.000", ["200 |", "300 |", "1000 |", "2000 |"]),
        ("vi", "giữa tháng 10", ["/10/|"]),
        ("vi", "giữa tháng 15", ["15 |tháng"]),
        ("vi", "giữa tháng 13", ["13 |tháng"]),
        ("vi", "thế kỷ thứ 11", ["11 |thế kỷ"]),
        ("vi", "thế kỷ 11", ["11 |thế kỷ"]),
        ("vi", "năm hai nghìn tám", ["2008 |"]),
        ("vi", "mùa giải hai nghìn bảy hai nghìn tám", ["2007 |", "2008 |"]),
        ("vi", "hai không mười bảy hai không hai lăm", ["2017 |", "2025 |"]),
        ("vi", "hai không hai hai hai không hai ba", ["2022 |", "2023 |"]),
        ("vi", "hai trăm linh triệu", ["200000000 |"]),
        ("vi", "một mươi bốn tháng một mươi", ["14/10/|"]),
        ("vi", "chín mươi năm phần trăm", ["95 phần trăm|"]),
        ("vi", "gửi anh hai trăm nghìn", ["200000 |"]),
        ("vi", "vài trăm nghìn", ["~100000 |"]),
        ("th", "11, 12", ["11 |", "12 |"]),
        ("vi", "giá hai nghìn tám", ["2800 |"]),
        ("vi", "năm mươi triệu triệu", ["50000000 |"]),
        ("vi", "hai ba trăm", ["2,300 |"]),
        ("vi", "<5%", ["<5 phần trăm|"]),
        ("vi", "2,5×10^-3", ["2.5×10^-3 |"]),
        ("th", "ปี 2560 300 คน", ["2560 |", "300 |"]),
        ("th", "ปี 2517", ["2517 |"]),
        ("th", "สี่ห้าวัน", ["4,5 วัน|"]),
        ("en", "January 5th, 2024", ["5/1/2024|"]),
        ("en", "the fifth of January", ["5/1/|"]),
    ],
)
def test_keys(lang, text, expected):
    assert find_keys(lang, text) == expected


@pytest.mark.parametrize(
    ("lang", "text", "is_ambiguous"),
    [
        ("vi", "xoài chín rồi", True),
        ("vi", "còn chín rồi", False),
        ("vi", "ba em đi vắng", True),
        ("vi", "tôi có ba con", False),
        ("th", "น้ำเกือบหกแล้ว", True),
        ("th", "เกือบหกบาท", False),
        ("th", "ไอ้เก้าตื่นเร็ว", True),
    ],
)
def test_a_homograph_of_a_digit_is_ambiguous(lang, text, is_ambiguous):
    [mention] = build_finder(lang).find_mentions(normalize(text, lang))
    assert mention.is_ambiguous == is_ambiguous


@pytest.mark.parametrize("lang", ["vi", "th"])
def test_an_implied_figure_is_found_whatever_follows(lang):
    finder, generator = build_finder(lang), random.Random(1)
    phrases = [*sorted(finder.patterns.phrases), *sorted(finder.patterns.words_after)]
    for phrase in list(finder.patterns.paraphrases) * 30:
        text = " ".join([phrase, *generator.choices(phrases, k=2)])
        mentions = finder.find_mentions(text)
        assert mentions[0].start == 0 and mentions[0].end >= len(phrase), text
        assert all(first.end <= second.start for first, second in pairwise(mentions)), text


@each_language
def test_any_sequence_of_figure_words_gives_ordered_mentions(lang):
    finder, generator = build_finder(lang), random.Random(1)
    patterns = finder.patterns
    words = [*sorted(finder.grammar.lexicon.meanings) * 12, *sorted(patterns.words_before)]
    words += sorted(patterns.words_after)
    for _ in range(1500):
        text = " ".join(generator.choices(words, k=generator.randint(1, 9)))
        bounds = [bound for mention in finder.find_mentions(text) for bound in mention[:2]]
        assert bounds == sorted(bounds) and all(0 <= bound <= len(text) for bound in bounds), text
