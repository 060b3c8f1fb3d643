"""A rule for Vietnamese: transcribers who are used to chat write z for v, as in zậy."""

import re
from collections.abc import Iterator

from normlang.plugin_api import Edit, Rule

CHAT_Z = re.compile(r"\bz(?=(?:ậy|ui|ề|ới)\b)", re.IGNORECASE)


def find_edits(text: str) -> Iterator[Edit]:
    for match in CHAT_Z.finditer(text):
        yield Edit(match.start(), match.end(), "v")


CHAT_SPELLING = Rule("spelling", find_edits, when=CHAT_Z.search, is_local=True)
