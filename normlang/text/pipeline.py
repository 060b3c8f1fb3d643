"""Builds the ordered list of rules for a language, its plugins, and a policy."""

import re
from collections.abc import Iterable, Sequence
from itertools import chain

from normlang.text import aliases, annotations, common
from normlang.text.edits import Rule
from normlang.text.language import Language
from normlang.text.phrases import lower
from normlang.text.plugin_rules import load_plugin_rules
from normlang.text.policy import Policy
from normlang.text.replacements import Replacement, build_replacement_rule
from normlang.text.rewriter import Rewriter


def build_rules(
    language: Language, policy: Policy, term_aliases: Sequence[Sequence[str]] = ()
) -> list[Rule]:
    """Return the rules that `policy` enables, in the order in which they run."""
    plugin_rules = load_plugin_rules(language.code)

    def select(*rules: Rule) -> list[Rule]:
        return [rule for rule in rules if getattr(policy, rule.step, True) is not False]

    repair_rules = select(*common.REPAIRS, *language.repair, *plugin_rules.repair, common.SPACES)
    repairer = Rewriter(language, repair_rules)
    extra_tags = [lower(tag) for tag in repairer.rewrite_batch(policy.extra_tags).texts]
    tag_rules = select(
        annotations.CONTROL_TOKENS,
        annotations.build_wildcard_rule(language.unintelligible),
        common.build_tag_rule([*language.tags, *extra_tags]),
    )
    word_rules = select(
        *plugin_rules.early,
        *language.early,
        common.CASE,
        # Earlier rules leave most texts with only letters.
        common.PUNCTUATION._replace(when=re.compile(f"[^{language.letters} ]").search),
        common.SPACES,
        *plugin_rules.late,
        *language.late,
    )

    def analyze(phrases: Iterable[str]) -> dict[str, aliases.Entry]:
        """Normalize a user's phrases with the rules so far, to search for them in that form."""
        rewriter = Rewriter(language, [*repair_rules, *word_rules])
        return aliases.analyze_entries(phrases, repairer, rewriter)

    def build_rule(step: str, replacements: list[Replacement], **options: bool) -> list[Rule]:
        if all(replacement.readings is None for replacement in replacements):
            return []
        return select(build_replacement_rule(step, replacements, language.segmenter, **options))

    # A user's abbreviations precede the built-in ones, and aliases precede both.
    entries = analyze(chain(*((key, *readings) for key, readings in policy.abbreviations)))
    abbreviations = aliases.build_abbreviation_replacements(policy.abbreviations, entries)
    word_rules[:0] = build_rule("written_forms", abbreviations, is_normalized=False)

    fillers = _list_fillers(language, policy, analyze([*policy.extra_fillers, *policy.not_fillers]))
    word_rules += build_rule("fillers", fillers, is_lower_case=policy.case, allow_lengthening=True)
    word_rules += build_rule("spelling", _list_variants(language), is_lower_case=policy.case)

    alias_groups = [*policy.equivalents, *term_aliases]
    entries = analyze(chain(*alias_groups))
    written, normalized = aliases.build_alias_replacements(
        [[entries[phrase] for phrase in group] for group in alias_groups], language
    )
    return [
        *repair_rules,
        *tag_rules,
        *build_rule("aliases", written, is_normalized=False),
        *word_rules,
        *build_rule("aliases", normalized, is_lower_case=policy.case),
    ]


def _list_fillers(
    language: Language, policy: Policy, entries: dict[str, aliases.Entry]
) -> list[Replacement]:
    exceptions = [*language.not_fillers, *(entries[p].normalized for p in policy.not_fillers)]
    fillers = [*language.fillers, *(entries[p].normalized for p in policy.extra_fillers)]
    return [
        *(Replacement(phrase, None) for phrase in exceptions if phrase),
        *(Replacement(phrase, "") for phrase in fillers if phrase),
    ]


def _list_variants(language: Language) -> list[Replacement]:
    """Return a replacement from each accepted spelling to the first of its group."""
    return [
        Replacement(spelling, None if spelling == group[0] else group[0])
        for group in language.variants
        for spelling in group
    ]
