"""Plugin discovery, added rules and language variants, with plugins loaded in this process."""

import sys

import pytest
from click.testing import CliRunner

from normlang import InputError, Normalizer, Policy, plugin_api, plugins
from normlang.cli import cli
from normlang.text import language, plugin_rules

HEADER = """
import re
from normlang.plugin_api import *

def replace(step, old, new):
    def find_edits(text):
        return [Edit(*match.span(), new) for match in re.finditer(old, text)]
    return Rule(step, find_edits)
"""


def clear_caches():
    plugins.load_installed_plugins.cache_clear()
    plugin_rules.load_plugin_rules.cache_clear()
    language.list_specific_languages.cache_clear()
    language.find_registration.cache_clear()
    language._load_language.cache_clear()


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Return a function that installs a plugin from the source of its hooks."""
    module_names = []

    def install_plugin(name, *, rules=None, languages=None, source="", version="1.0"):
        if rules:
            source += f"\n@hookimpl\ndef normlang_rules(language_code):\n    return {rules}"
        if languages:
            source += f"\n@hookimpl\ndef normlang_languages():\n    return {languages}"
        metadata = tmp_path / name / f"{name}-{version}.dist-info"
        metadata.mkdir(parents=True)
        (metadata / "METADATA").write_text(f"Name: {name}\nVersion: {version}\n")
        (metadata / "entry_points.txt").write_text(f"[normlang]\nplugin = {name}\n")
        (tmp_path / name / f"{name}.py").write_text(HEADER + source, "utf-8")
        monkeypatch.syspath_prepend(tmp_path / name)
        module_names.append(name)
        clear_caches()

    yield install_plugin
    clear_caches()
    for name in module_names:
        sys.modules.pop(name, None)


def test_a_rule_applies_to_its_language_under_its_switch(install):
    install("acme", rules='[replace("spelling", "zậy", "vậy")] if language_code == "vi" else []')
    assert Normalizer("vi-VN")("Sao zậy?") == "sao vậy"
    assert Normalizer("vi", Policy(spelling=False))("sao zậy") == "sao zậy"
    assert Normalizer("en")("zậy") == "zậy"
    assert "plugins:" not in Normalizer("en").signature


def test_a_rule_without_a_declared_context_sees_the_whole_row(install):
    install("acme", rules='[replace("spelling", "(?<=xin một hai ba )chao", "chào")]')
    assert Normalizer("vi").all(["xin một hai ba chao", "chao"]) == ["xin một hai ba chào", "chao"]


def test_the_step_selects_the_stage(install):
    rules = 'replace("fillers", "năm mươi", "late"), replace("written_forms", "7", "early")'
    install("acme", rules=f"[{rules}]")
    assert Normalizer("vi")("7 và 50") == "early và late"


@pytest.mark.parametrize("names", [("alpha", "beta"), ("beta", "alpha")])
def test_plugins_combine_in_the_order_of_their_names(install, names):
    for name in names:
        rules = f'replace("spelling", "xx", "{name}"), replace("spelling", "{name}0", "ok")'
        install(name, rules=f"[{rules}]", version="2.1")
    normalizer = Normalizer("vi")
    assert normalizer("xx alpha0 beta0") == "alpha ok ok"
    assert "|plugins:alpha-2.1,beta-2.1|" in normalizer.signature


def test_explain_and_languages_name_the_plugin(install):
    install("acme", rules='[replace("spelling", "zậy", "vậy")] if language_code == "vi" else []')
    assert [change.step for change in Normalizer("vi").explain("zậy")] == ["spelling (acme-1.0)"]
    lines = CliRunner().invoke(cli, ["languages"]).output.splitlines()
    assert [line.split()[0] for line in lines if "acme-1.0" in line] == ["vi"]


VARIANT = '[LanguageEntry("vi-acme", "Acme", lambda: find_language("vi")._replace({}))]'


def test_a_variant_is_a_separate_language(install):
    install("acme", languages=VARIANT.format('fillers=["thì"]'))
    install("beta", rules='[replace("spelling", "zậy", "vậy")] if language_code == "vi" else []')
    assert Normalizer("vi_ACME")("thì zậy 5") == "vậy năm"
    assert "lang:vi-acme|" in Normalizer("vi-acme").signature
    assert Normalizer("vi")("thì") == "thì"
    assert Normalizer("vi-acme", Policy(units={"plt": ["pa lét"]}))("thì 5 plt") == "năm pa lét"


def test_units_are_refused_where_they_would_have_no_effect(install):
    install("acme", languages=VARIANT.format("early=[]"))
    with pytest.raises(InputError, match="does not support units"):
        Normalizer("vi-acme", Policy(units={"plt": ["pa lét"]}))


def test_a_variant_without_its_plugin_is_refused():
    with pytest.raises(InputError, match="unknown language 'vi-acme'"):
        Normalizer("vi-acme")


def test_a_plugin_replaces_a_generic_language(install):
    install("acme", languages='[LanguageEntry("pt", "Portuguese", lambda: Language("pt", ""))]')
    assert [Normalizer(tag)("25") for tag in ("pt", "pt-BR", "por")] == ["25"] * 3
    codes = [entry.code for entry, _ in language.list_languages()]
    assert [code for code in codes if code.startswith("pt")] == ["pt"]


@pytest.mark.parametrize(("code", "names"), [("vi", ["acme"]), ("id", ["acme", "beta"])])
def test_a_duplicate_language_is_an_error(install, code, names):
    for name in names:
        install(name, languages=f'[LanguageEntry("{code}", "", lambda: Language("{code}", ""))]')
    with pytest.raises(InputError, match=f"defined twice, by .* and {names[-1]}-1.0"):
        Normalizer(code)
    assert CliRunner().invoke(cli, ["languages"]).exit_code == 2
    assert Normalizer("en")("1") == "one"


@pytest.mark.parametrize(
    ("hooks", "message"),
    [
        ({"source": "import missing_dependency"}, "cannot be loaded .*missing_dependency"),
        ({"source": "@hookimpl\ndef normlang_rule(): pass"}, "cannot be loaded .*normlang_rule"),
        ({"rules": "1 / 0"}, "failed in normlang_rules .*ZeroDivisionError"),
        ({"rules": "['spelling']"}, ".*expected Rule, not str"),
        ({"rules": "[replace('speling', 'a', 'b')]"}, "has an invalid rule .*'speling'"),
        ({"rules": "[Rule('spelling', lambda text: 1 / 0)]"}, "failed in its spelling rule"),
        ({"rules": "[Rule('spelling', lambda text: [Edit(1, 99, '')])]"}, ".*outside the text"),
    ],
)
def test_a_broken_plugin_is_named(install, hooks, message):
    install("acme", **hooks)
    with pytest.raises(InputError, match=f"the plugin acme-1.0 {message}"):
        Normalizer("vi")("xin chào")


def test_plugin_api_lists_all_its_names():
    assert sorted(name for name in vars(plugin_api) if name[0] != "_") == sorted(plugin_api.__all__)
