"""Loads the opposites and the relative dates of a language's `meaning.toml`."""

from collections.abc import Mapping
from itertools import product
from typing import Any

from normlang.text.language import Contrast
from normlang.text.phrases import entries, groups


def load_contrasts(data: Mapping[str, Any], separator: str) -> list[Contrast]:
    """Return the contrasts in the rule `data`. `separator` joins the words of a phrase.

    >>> load_contrasts({"opposites": {"lines": "tăng / giảm | hạ"}}, " ")
    [Contrast(kind='opposite', meanings=[('tăng',), ('giảm', 'hạ')])]
    """
    contrasts = [
        Contrast(kind, [entries(meaning) for meaning in line.split("/")])
        for kind, name in (("date", "relative_dates"), ("opposite", "opposites"))
        for line in data.get(name, {}).get("lines", "").splitlines()
        if line.strip()
    ]
    if dates := data.get("relative_dates"):
        meanings = groups(dates["days"])
        for first_parts, second_parts in dates["combinations"]:
            for synonyms in product(groups(first_parts), groups(second_parts)):
                meanings.append(tuple(map(separator.join, product(*synonyms))))
        contrasts.insert(0, Contrast("date", meanings))
    return contrasts
