"""Everything that a plugin may import. Other modules can change between releases."""

from normlang.errors import InputError
from normlang.model import Segment, Transcript, Word
from normlang.plugins import hookimpl
from normlang.readers import Reader, Row, Source, Table
from normlang.text.edits import ANY_WORD, Edit, Rule, spoken
from normlang.text.language import (
    Language,
    LanguageEntry,
    Mention,
    MentionFinder,
    Slip,
    Tokenizer,
    find_language,
)
from normlang.text.phrases import any_of, entries, groups, load_rules, table
from normlang.text.readings import Readings, Value, alt, every, maybe, seq

__all__ = [
    "ANY_WORD",
    "Edit",
    "InputError",
    "Language",
    "LanguageEntry",
    "Mention",
    "MentionFinder",
    "Reader",
    "Readings",
    "Row",
    "Rule",
    "Segment",
    "Slip",
    "Source",
    "Table",
    "Tokenizer",
    "Transcript",
    "Value",
    "Word",
    "alt",
    "any_of",
    "entries",
    "every",
    "find_language",
    "groups",
    "hookimpl",
    "load_rules",
    "maybe",
    "seq",
    "spoken",
    "table",
]
