"""The renderers, on documents that need no scoring."""

import datetime
import json

import pytest

from normlang.report.axis import fit_axis
from normlang.report.document import (
    Cell,
    Column,
    Document,
    Paragraph,
    ParallelText,
    Section,
    Table,
    TextPosition,
    collect_text_positions,
)
from normlang.report.formatting import format_percent
from normlang.report.html import render_html
from normlang.report.json_renderer import render_json
from normlang.report.messages import Message
from normlang.report.terminal_renderer import render_terminal

TABLE = Table(
    [Column(Message("common.system"), is_numeric=False), Column("WER")],
    [["น้ำที่", format_percent(0.125)], ["b", Cell(None, ["x"], link=TextPosition(3))]],
)


def test_terminal_aligns_columns_by_display_width():
    assert render_terminal(Document([Section([TABLE], "Title")]), "vi").splitlines() == [
        "Title",
        "Hệ thống     WER",
        "น้ำที่       12,50%",
        "b          – (x)",
    ]


def test_terminal_omits_empty_sections_and_wraps_only_prose():
    prose, code = Paragraph("aa bb cc"), Paragraph("aa bb cc", "code")
    document = Document([Section([prose]), Section([], "Empty"), Section([code])])
    assert render_terminal(document, width=5) == "aa bb\ncc\n\naa bb cc"


def test_terminal_wraps_aligned_text_in_whole_columns():
    block = ParallelText(["REF", "HYP"], [("một", "1"), ("hai", "hay"), ("ba", "*")])
    assert render_terminal(Document([Section([block])]), width=12).splitlines() == [
        "REF một hai",
        "HYP 1   hay",
        "REF ba",
        "HYP *",
    ]


@pytest.mark.parametrize("render", [render_terminal, render_html])
def test_control_characters_are_replaced(render):
    output = render(Document([Section([Paragraph("a\x1b[2J\N{RIGHT-TO-LEFT OVERRIDE}b")])]))
    assert "a\N{REPLACEMENT CHARACTER}[2J\N{REPLACEMENT CHARACTER}b" in output


def test_html_escapes_message_arguments():
    page = render_html(Document([Section([Paragraph(Message("common.line", number="<i>"))])]))
    assert "line &lt;i&gt;" in page


def test_json_translates_messages_and_keeps_numbers():
    data = {"text": Message("common.turns", count=1500), "rate": 0.5, "day": datetime.date.min}
    assert json.loads(render_json(data, "vi")) == {
        "schema": 1,
        "text": "1.500 lượt nói",
        "rate": 0.5,
        "day": "0001-01-01",
    }


def test_links_are_collected_from_nested_sections():
    assert collect_text_positions([Section([Section([TABLE])])]) == {TextPosition(3)}


@pytest.mark.parametrize("values", [[], [0], [100], [0, 0.003], [-1.3, 12.6], [0, 2500]])
def test_axis_contains_its_values(values):
    axis = fit_axis(values)
    assert all(axis.minimum <= value <= axis.maximum for value in values)
    assert (axis.get_position(axis.ticks[0]), axis.get_position(axis.ticks[-1])) == (0, 100)
    assert len(axis.ticks) <= 7
