"""Quotations of critical errors: their selection and their context."""

from itertools import accumulate

import pytest

import normlang
from normlang.report.display import measure_width
from normlang.report.document import Document, TextPosition
from normlang.report.excerpts import MAX_MARKED_LENGTH, extract_excerpt
from normlang.report.html import eval_page
from normlang.report.messages import REPORT_LANGUAGES, Translator
from normlang.report.sections import critical
from normlang.report.terminal_renderer import render_terminal
from normlang.text.language import find_language

REF = "chúng ta không nên ký hợp đồng này"
WITHOUT_NEGATION = "chúng ta nên ký hợp đồng này"


@pytest.mark.parametrize(
    ("language", "ref", "hyp", "title", "expected_marks"),
    [
        ("vi", "Không, tôi không ký.", "Không, tôi ký.", "dropped negation", ["không", ""]),
        ("vi", "Phí là 15 triệu.", "phí là 50 triệu", "wrong figure", ["15 triệu", "50 triệu"]),
        ("th", "ผมชอบกาแฟ", "ผมไม่ชอบกาแฟ", "inserted negation", ["", "ไม่"]),
    ],
)
def test_quotation_marks_the_original_spelling(language, ref, hyp, title, expected_marks):
    quotation = critical.quote_error(normlang.evaluate(ref, hyp, language), 0)
    excerpts = [excerpt for _, excerpt in quotation.lines]
    assert Translator().translate(quotation.title) == title
    assert [excerpt.marked for excerpt in excerpts] == expected_marks
    assert [excerpt.text for excerpt in excerpts] == [ref, hyp]
    assert quotation.link == TextPosition(0, len(excerpts[0].before))


@pytest.mark.parametrize("span_length", [0, 1])
def test_marked_span_never_splits_a_thai_word(span_length):
    words = ["ผม", "อยาก", "กิน", "น้ำแข็ง", "ที่", "โรงเรียน"]
    text, boundaries = "".join(words), set(accumulate(map(len, words), initial=0))
    segmenter = find_language("th").segmenter
    for start in range(len(text)):
        excerpt = extract_excerpt(text, (start, start + span_length), 100, segmenter)
        assert excerpt.text == text
        assert {len(excerpt.before), len(text) - len(excerpt.after)} <= boundaries


@pytest.mark.parametrize("start", range(90, 96))
def test_excerpt_never_splits_a_grapheme(start):
    text = "ที่นี่" * 40
    excerpt = extract_excerpt(text, (start, start + 3), 20)
    assert excerpt.before[0] == excerpt.after[-1] == "…"
    assert measure_width(excerpt.before[1]) == measure_width(excerpt.marked[0]) == 1
    assert len(excerpt.text.strip("…")) % len("ที่") == 0


def test_long_span_is_truncated():
    text = "một hai " * 100
    marked = extract_excerpt(text, (0, len(text)), 10).marked
    assert marked.endswith("hai…")
    assert len(marked) <= MAX_MARKED_LENGTH + 1


def test_selection_includes_each_kind_and_each_system():
    refs = [REF] * 10 + ["giá 15 triệu"]
    systems = {"a": [WITHOUT_NEGATION] * 10 + ["giá 50 triệu"], "b": [WITHOUT_NEGATION, *refs[1:]]}
    selected = critical.select_errors(normlang.compare(refs, systems, "vi"), 3)
    assert [(result.name, result.critical[index].kind) for result, index in selected] == [
        ("a", "negation"),
        ("b", "negation"),
        ("a", "figure"),
    ]


@pytest.mark.parametrize("language", REPORT_LANGUAGES)
def test_unknown_kind_and_change_are_shown_by_their_keys(language):
    result = normlang.evaluate(REF, WITHOUT_NEGATION, "vi")
    records = result.row_statistics.critical_records
    records[0] = records[0]._replace(kind="new_kind", change="swapped")
    text = render_terminal(Document([critical.build_critical_section([result], 1)]), language)
    for report in (text, eval_page([result], language=language)):
        assert "new kind" in report
        assert "swapped" in report
