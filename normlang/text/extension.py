"""Adds a policy's units and negators to a language, by building it again from extended data."""

from collections.abc import Sequence
from typing import Any

from normlang.errors import InputError
from normlang.text.language import Language, find_language, find_registration
from normlang.text.phrases import groups
from normlang.text.pipeline import build_rules
from normlang.text.policy import Policy
from normlang.text.rewriter import Rewriter

# The fields of `Language` that depend on its units and negators.
_FIELDS_FROM_DATA = frozenset({"data", "early", "marks", "wordings"})


def extend_language(language: Language, policy: Policy) -> Language:
    """Return `language`, built again with the units and negators of `policy` in its rule data."""
    if not policy.units and not policy.extra_negators:
        return language
    overrides = _find_overrides(language)
    if not language.from_data or not _FIELDS_FROM_DATA.isdisjoint(overrides):
        raise InputError(
            f"the plugin for {language.name} does not support units or extra_negators; "
            "remove them from the policy"
        )
    # Rule data is in lower case and in the standard spelling.
    rules = build_rules(language, Policy(written_forms=False, fillers=False, punctuation=False))
    rewriter = Rewriter(language, rules)

    def format_list(phrases: Sequence[str]) -> str:
        texts = rewriter.rewrite_batch([phrase.replace("|", " ") for phrase in phrases]).texts
        return " | ".join(" ".join(text.split()) for text in texts)

    data = dict(language.data)
    units = {format_list([unit]): format_list(readings) for unit, readings in policy.units}
    data["measure"] = {**data.get("measure", {}), **units}
    if policy.extra_negators:
        # They join the first group, which holds the language's plain negators.
        negators = data.get("negators", {})
        lines = [" | ".join(group) for group in groups(negators.get("groups", ""))] or [""]
        lines[0] += f" | {format_list(policy.extra_negators)}"
        data["negators"] = {**negators, "groups": "\n".join(lines)}
    return language.from_data(data)._replace(**overrides)


def _find_overrides(language: Language) -> dict[str, Any]:
    """Return the fields that `from_data` would lose, if `language` is a copy of another."""
    overrides = {"code": language.code, "name": language.name}
    base_code, _, variant = language.code.partition("-")
    is_plugin_variant = variant and find_registration(language.code).plugin_label
    if is_plugin_variant and language.from_data:
        base = find_language(base_code)
        if base.from_data is language.from_data:
            fields = language._asdict().items()
            overrides |= {key: value for key, value in fields if value is not getattr(base, key)}
    return overrides
