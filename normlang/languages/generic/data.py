"""Reads the rule data of the generic languages."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from normlang.text.phrases import entries, load_rules

type LanguageData = Mapping[str, Any]


@cache
def load_index() -> dict[str, dict[str, str]]:
    """Return the row of each language, each followed by a row for each of its regions."""
    index = {}
    for code, row in load_rules("generic/index").items():
        index[code] = {"code": code, "locale": code, "num2words": code, **row}
        for region in entries(row.get("regions", "")):
            locale = f"{code}_{region}"
            index[f"{code}-{region.lower()}"] = {
                **index[code],
                "code": f"{code}-{region.lower()}",
                "name": f"{row['name']} ({region})",
                "aliases": "",
                "locale": locale,
                "num2words": locale,  # num2words falls back to the language.
            }
    return index


def load_language_data(code: str) -> LanguageData:
    """Return the language's file, with its row of the index as the table `language`."""
    return {**load_rules(f"generic/{code.partition('-')[0]}"), "language": load_index()[code]}


def get_words(data: LanguageData, name: str) -> tuple[str, ...]:
    """Return the list `name` of the table `words`, which may be missing."""
    return entries(data["words"].get(name, ""))


def get_option(data: LanguageData, name: str, default: Any = False) -> Any:
    return data.get("grammar", {}).get(name, default)


def list_unmeasured(data: LanguageData) -> tuple[str, ...]:
    """Return the ids of what a language with `data` does not measure."""
    is_unmeasured = {
        "spoken_figures": get_option(data, "compounds"),
        "dates_and_units": True,
        "negations": "negators" not in data,
        "fillers": not get_words(data, "fillers"),
        "words": get_option(data, "unspaced"),
    }
    return tuple(key for key, value in is_unmeasured.items() if value)
