"""Collects the rules that installed plugins add to a language."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from normlang.plugins import attribute_errors, load_installed_plugins
from normlang.text.edits import Edit, Rule

# A rule's step selects its stage. Within a stage, the steps run in the order listed here.
_STAGE_BY_STEP = {
    "repair": "repair",
    "tags": "early",
    "spelling": "early",
    "written_forms": "early",
    "case": "early",
    "punctuation": "early",
    "number_words": "late",
    "fillers": "late",
}


class PluginRules(NamedTuple):
    """The added rules of each stage, ordered by step, by plugin name, and then as returned."""

    repair: list[Rule]
    early: list[Rule]
    late: list[Rule]
    plugin_labels: list[str]


@cache
def load_plugin_rules(language_code: str) -> PluginRules:
    """Return the rules that plugins add to the language `language_code`.

    A variant such as `vi-acme` gets a plugin's rules for `vi`, unless it has rules of its own.
    """
    plugin_rules = PluginRules([], [], [], [])
    rules: list[Rule] = []
    for plugin in load_installed_plugins():
        for code in dict.fromkeys((language_code, language_code.partition("-")[0])):
            if own_rules := plugin.call_hook("normlang_rules", Rule, language_code=code):
                rules += (_guard_rule(rule, plugin.label) for rule in own_rules)
                plugin_rules.plugin_labels.append(plugin.label)
                break
    for step, stage in _STAGE_BY_STEP.items():
        getattr(plugin_rules, stage).extend(rule for rule in rules if rule.step == step)
    return plugin_rules


def _guard_rule(rule: Rule, plugin_label: str) -> Rule:
    """Return `rule` with its edits validated, and its failures attributed to the plugin."""
    with attribute_errors(plugin_label, "has an invalid rule"):
        if rule.step not in _STAGE_BY_STEP:
            raise ValueError(f"step is {rule.step!r}, not one of {', '.join(_STAGE_BY_STEP)}")
    failure = f"failed in its {rule.step} rule"

    def may_edit(text: str) -> object:
        with attribute_errors(plugin_label, failure):
            return rule.when(text)

    def find_edits(text: str) -> Iterator[Edit]:
        with attribute_errors(plugin_label, failure):
            previous_end = 0
            for edit in rule.edits(text):
                if not previous_end <= edit.start <= edit.end <= len(text):
                    raise ValueError(f"{edit[:3]} overlaps an earlier edit or is outside the text")
                if not isinstance(edit.text, str):
                    raise TypeError(f"the text of {edit[:3]} is not a string")
                previous_end = edit.end
                yield edit

    return rule._replace(edits=find_edits, when=may_edit, plugin=plugin_label)
