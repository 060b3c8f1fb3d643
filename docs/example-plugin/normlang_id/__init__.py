"""The hooks. Every run imports this module, so it imports the others only when they are used."""

from normlang.plugin_api import Language, LanguageEntry, Reader, Rule, hookimpl
from normlang_id.reader import read_pairs


def load_language() -> Language:
    from normlang_id.language import LANGUAGE

    return LANGUAGE


@hookimpl
def normlang_rules(language_code: str) -> list[Rule]:
    if language_code != "vi":
        return []
    from normlang_id.chat_spelling import CHAT_SPELLING

    return [CHAT_SPELLING]


@hookimpl
def normlang_languages() -> list[LanguageEntry]:
    return [LanguageEntry("id", "Indonesian", load_language, aliases=("ind",))]


@hookimpl
def normlang_readers() -> list[Reader]:
    return [Reader("pairs", read_pairs, suffixes=(".pairs",))]
