"""The filters that select texts for a rule change no result."""

import json
import random

import pytest

from normlang import Normalizer, Policy
from normlang.text.edits import Edit, Rule
from normlang.text.rewriter import Rewriter

THAI_PARTS = [
    *("เรา", "เรา", "คือ", "มี", "ก็", "ไป", "เออ", "อะ", "เอ่อ", "อืมมม", "แบบว่า", "คนนึง", "มั้ย"),
    *("เค้า", "ๆ", "ฯ", "กข", "กฟน.", "HMM", "umm", "12", " ", " ", "  ", ",", "-", "\t"),
]


def describe_result(rewritten):
    return rewritten.text, [(start, end, form.readings) for start, end, form in rewritten.spans]


@pytest.mark.parametrize("policy", ["default", Policy(punctuation=False), Policy(segment=False)])
def test_keywords_change_no_thai_text(root, policy):
    rewriter, generator = Normalizer("th", policy)._rewriter, random.Random(1)
    cases = (root / "corpora" / "critical" / "th.jsonl").read_text(encoding="utf-8").splitlines()
    turn_lists = [[json.loads(line)["ref"]] for line in cases]
    for _ in range(1000):
        turn_lists.append(["".join(generator.choices(THAI_PARTS, k=4)) for _ in range(2)])
    unfiltered = Rewriter(rewriter.language, [r._replace(keywords=()) for r in rewriter.rules])
    assert any(rule.keywords for rule in rewriter.rules)
    for turns in turn_lists:
        expected = describe_result(unfiltered.rewrite_turns(turns))
        assert describe_result(rewriter.rewrite_turns(turns)) == expected, turns


def test_the_when_tests_of_fillers_and_punctuation_change_no_thai_text():
    rewriter, generator = Normalizer("th")._rewriter, random.Random(2)
    steps = ("fillers", "punctuation")
    rules = [rule._replace(when=bool) if rule.step in steps else rule for rule in rewriter.rules]
    unfiltered = Rewriter(rewriter.language, rules)
    for _ in range(1000):
        turns = ["".join(generator.choices(THAI_PARTS, k=4)) for _ in range(2)]
        expected = describe_result(unfiltered.rewrite_turns(turns))
        assert describe_result(rewriter.rewrite_turns(turns)) == expected, turns


@pytest.mark.parametrize("text", ["กรุ๊ปเลือด AB+", "หมู่เลือด o-", "เกรด B+ ครับ", "กข 1234", "ป้าย กข"])
def test_the_when_tests_of_grades_and_initials_change_no_text(text):
    rewriter = Normalizer("th")._rewriter
    unfiltered = Rewriter(rewriter.language, [r._replace(when=bool) for r in rewriter.rules])
    expected = describe_result(unfiltered.rewrite_turns([text]))
    assert expected[1]
    assert describe_result(rewriter.rewrite_turns([text])) == expected


def test_a_rule_sees_a_keyword_that_an_earlier_rule_wrote():
    def build_rule(old, new):
        def find_edits(text):
            if (start := text.find(old)) >= 0:
                yield Edit(start, start + len(old), new)

        return Rule("spelling", find_edits, exposes=False, keywords=[old])

    rewriter = Rewriter(Normalizer("th").language, [build_rule("a", "b"), build_rule("b", "c")])
    assert rewriter.rewrite_batch(["xa", "x", "xb"]).texts == ["xc", "x", "xc"]
