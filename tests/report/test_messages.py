"""The translator, and the consistency of the message catalogs."""

import datetime
import re
import string

import pytest

from normlang.report.messages import (
    CATALOG_DIRECTORY,
    REPORT_LANGUAGES,
    Joined,
    Message,
    Number,
    Translator,
    find_label,
    load_catalog,
)

CATALOG_NAMES = sorted(path.stem for path in (CATALOG_DIRECTORY / "en").glob("*.toml"))


def get_field_names(template):
    return {name for _, name, _, _ in string.Formatter().parse(template) if name}


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("en", Message("common.utterances", count=1), "1 utterance"),
        ("en", Message("common.utterances", count=1200), "1,200 utterances"),
        ("vi", Message("common.utterances", count=1), "1 câu"),
        ("vi", Message("common.utterances", count=1200), "1.200 câu"),
        ("vi", Number(0.1234, ".2%"), "12,34%"),
        ("th", Number(1234.5, ",.1f"), "1,234.5"),
        ("vi", "1,5.txt {count}", "1,5.txt {count}"),
        ("en", Number(None, ".2%"), "–"),
        ("en", Joined(["a", None, "", 0], " · "), "a · 0"),
        ("en", datetime.date(2026, 1, 5), "2026-01-05"),
        ("vi", datetime.date(2026, 1, 5), "5 thg 1, 2026"),
    ],
)
def test_translate_formats_text_for_the_language(language, text, expected):
    assert Translator(language).translate(text) == expected


@pytest.mark.parametrize(
    ("items", "expected"),
    [("", ""), ("a", "a"), ("abc", "a, b and c"), ("abcde", "a, b, c and 2 more")],
)
def test_list_field_is_limited_by_its_format_spec(items, expected):
    assert Translator().format("{items:3}", items=list(items)) == expected


def test_find_label_falls_back_to_the_key():
    assert find_label("common", "system") == Message("common.system")
    assert find_label("common", "unknown_kind") == "unknown kind"


@pytest.mark.parametrize("language", REPORT_LANGUAGES[1:])
@pytest.mark.parametrize("catalog_name", CATALOG_NAMES)
def test_translation_has_the_keys_and_fields_of_the_source(language, catalog_name):
    expected = {
        key: get_field_names(template)
        for key, template in load_catalog("en", catalog_name).items()
        if not key.endswith("_one")
    }
    translation = load_catalog(language, catalog_name)
    assert {key: get_field_names(template) for key, template in translation.items()} == expected


def test_every_literal_message_id_is_in_a_catalog(root):
    for path in (root / "normlang").rglob("*.py"):
        source = path.read_text(encoding="utf-8")
        for catalog_name, key in re.findall(r'\bMessage\(\s*"(\w+)\.([\w.]+)"', source):
            assert key in load_catalog("en", catalog_name), f"{path.name}: {catalog_name}.{key}"
