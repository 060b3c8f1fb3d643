import os

import pytest

from normlang.report.terminal_renderer import DEFAULT_WIDTH, get_terminal_width


@pytest.mark.parametrize(
    ("variable", "terminal_width", "expected"),
    [("60", 80, 60), ("", 80, 80), ("wide", 80, 80), ("-1", 80, 80), ("0", 0, DEFAULT_WIDTH)],
)
def test_valid_columns_variable_overrides_terminal(monkeypatch, variable, terminal_width, expected):
    monkeypatch.setenv("COLUMNS", variable)
    monkeypatch.setattr(os, "get_terminal_size", lambda *_: os.terminal_size((terminal_width, 24)))
    assert get_terminal_width() == expected


def test_redirected_output_has_default_width(monkeypatch, capfd):
    monkeypatch.delenv("COLUMNS", raising=False)
    assert get_terminal_width() == DEFAULT_WIDTH
