"""Two spoken wordings of one value cost nothing, and two of different values cost an error."""

import random
from dataclasses import replace
from importlib import import_module
from itertools import islice

import pytest

from normlang import Policy, evaluate
from normlang.text.readings import every

FRAMES = {"vi": "giá {} đô la nhé", "th": "ราคา{}ดอลลาร์ครับ"}


def count_errors(pairs, lang, **options):
    refs, hyps = zip(*pairs, strict=True)
    return [row["errors"] for row in evaluate(refs, hyps, lang, **options).utterances()]


def sample_wordings(lang, value, generator):
    """Return some readings of `value` in a sentence, without those that have an ambiguous word."""
    readings = import_module(f"normlang.languages.{lang}.numbers").read_cardinal(value)
    wordings = [
        FRAMES[lang].format(reading)
        for reading in islice(every(readings), 100)
        if not {"năm", "một"} & set(reading.split())
    ]
    return generator.sample(wordings, min(3, len(wordings)))


@pytest.mark.parametrize("lang", FRAMES)
def test_wordings_match_only_those_of_their_own_value(lang):
    generator = random.Random(1)
    same, different = [], []
    for _ in range(150):
        # No value ends in a lone units digit, which Thai also uses for the next lower place.
        value = generator.randrange(20, 1000) * 10 ** generator.choice([1, 2, 3, 5, 6])
        wordings = sample_wordings(lang, value, generator)
        same += [(wordings[0], other) for other in wordings[1:]]
        for other_value in (value * 10, value + 10 ** (len(str(value)) - 2)):
            others = sample_wordings(lang, other_value, generator)
            different += zip(wordings, others, strict=False)
    assert len(same) > 50
    assert [pair for pair, count in zip(same, count_errors(same, lang), strict=True) if count] == []
    assert all(count_errors(different, lang))


def test_the_length_is_that_of_the_reference():
    result = evaluate("hai triệu rưỡi", "hai triệu năm trăm nghìn", "vi")
    assert (result.wer.errors, result.wer.length) == (0, 3)


def test_a_dropped_unit_costs_only_its_own_words():
    assert count_errors([("năm chục ngàn đô la", "năm mươi nghìn")], "vi") == [2]


def test_a_wording_at_another_position_is_an_error():
    middle = "chúng tôi đã làm việc này cùng với các bạn"
    assert count_errors([(f"ba chục {middle}", f"{middle} ba mươi")], "vi") == [4]


def test_a_word_that_adds_information_must_be_heard():
    pairs = [("năm đô la mỹ", "năm đô la"), ("tám giờ sáng", "tám giờ"), ("hai độ c", "hai độ")]
    assert count_errors(pairs, "vi") == [1, 1, 1]


@pytest.mark.parametrize("switch", ["matching", "number_words"])
def test_a_policy_can_switch_it_off(switch):
    policy = replace(Policy(), **{switch: False})
    assert count_errors([("ba chục", "ba mươi")], "vi", policy=policy) == [1]


def test_a_long_row():
    ref, hyp = "có ba chục con và băm lăm cái " * 1500, "có ba mươi con và ba lăm cái " * 1500
    assert count_errors([(ref, hyp)], "vi") == [0]
