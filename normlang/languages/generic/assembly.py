"""Assembles a generic language from its rule data."""

from importlib import import_module
from importlib.metadata import version

from normlang.languages.forms.rules import load_shared_tags
from normlang.languages.generic import orthography
from normlang.languages.generic.cldr import load_units
from normlang.languages.generic.data import LanguageData, get_option, get_words, list_unmeasured
from normlang.languages.generic.mentions import MentionParser
from normlang.languages.generic.numbers import NumberReader
from normlang.languages.generic.numerals import NumeralReader
from normlang.text.disfluencies import build_fragment_rule
from normlang.text.language import Language
from normlang.text.phrases import entries, groups, table

# Their data decides readings, so their versions are part of the rule digest.
_DATA_LIBRARIES = ("babel", "num2words", "regex")


def build_language(data: LanguageData) -> Language:
    """Return the language that `data`, from `load_language_data`, describes."""
    identity = data["language"]
    numbers, units = NumberReader(data), load_units(data)
    is_unspaced = get_option(data, "unspaced")
    negators = entries(data.get("negators", {}).get("groups", ""))
    libraries = {name: version(name) for name in _DATA_LIBRARIES}
    language = Language(
        code=identity["code"],
        name=identity["name"],
        data={**data, "libraries": libraries},
        from_data=build_language,
        repair=[orthography.COMPATIBILITY_FORMS],
        # Spelling comes first, so that the tables list each word once. Numerals take their
        # hyphens and suffixes before the connector rule can.
        early=[
            orthography.build_character_rule("spelling", data.get("characters", {})),
            orthography.build_abbreviation_rule(table(data.get("abbreviations", {}))),
            *([] if is_unspaced else [build_fragment_rule(negators)]),
            *NumeralReader(data, numbers, units).build_rules(),
            orthography.build_connector_rule(get_option(data, "splits_apostrophes")),
            orthography.build_character_rule("case", data.get("lower_case", {})),
        ],
        late=[orthography.SPACES] if is_unspaced else [],
        fillers=get_words(data, "fillers"),
        tags=(*get_words(data, "tags"), *load_shared_tags()),
        variants=groups(data["words"].get("variants", "")),
        segmenter=orthography.GRAPHEMES if is_unspaced else None,
        marks=MentionParser(data, numbers, units).build_finder(),
        draft_terms=orthography.draft_terms,
        scripts=entries(identity["scripts"]),
        unmeasured=list_unmeasured(data),
    )
    if module_name := identity.get("module"):
        language = import_module(f"{__package__}.{module_name}").add_script_rules(language)
    return language
