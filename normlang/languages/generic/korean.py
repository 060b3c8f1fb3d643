"""Aligns Korean on characters, because writers disagree about the spaces between its words."""

from normlang.text.language import Language, Tokenizer


def add_script_rules(language: Language) -> Language:
    """Return `language` with the reference's spaces as the word boundaries of both sides."""
    return language._replace(segmenter=Tokenizer("reference-spaces", "normlang", str.split))
