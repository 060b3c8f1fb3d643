"""Determines which tokens of a recognizer form one word."""

import unicodedata
from collections.abc import Sequence

from normlang.readers.subwords import SENTENCEPIECE_SPACE
from normlang.readers.turns import Token

_CLOSING_PUNCTUATION = ".,;:!?%)…"
_UNSPACED_SCRIPTS = ("THAI", "LAO", "KHMER", "MYANMAR", "CJK", "HIRAGANA", "KATAKANA")


def infer_spacing(tokens: Sequence[Token], spacing: str) -> list[Token]:
    """Return `tokens` with `is_attached` set, by the `spacing` of their `TokenSchema`.

    >>> tokens = infer_spacing([Token(" đ"), Token("ồng"), Token(" ý")], "either")
    >>> [token.is_attached for token in tokens]
    [False, True, False]
    """
    if spacing == "words":
        return list(tokens)
    texts = [token.text.replace(SENTENCEPIECE_SPACE, " ") for token in tokens]
    contain_spaces = spacing == "pieces" or any(text != text.strip() for text in texts)
    spaced_tokens = []
    previous = " "
    for token, text in zip(tokens, texts, strict=True):
        if not text:
            continue
        if contain_spaces:
            is_attached = not (previous[-1].isspace() or text[0].isspace())
        else:
            is_attached = _is_written_without_space(previous, text)
        if is_attached != token.is_attached or text != token.text:
            token = token._replace(text=text, is_attached=is_attached)
        spaced_tokens.append(token)
        previous = text
    return spaced_tokens


def _is_written_without_space(previous: str, text: str) -> bool:
    """Return True before closing punctuation, and inside a script that has no spaces."""
    if not text.strip(_CLOSING_PUNCTUATION):
        return True
    names = [unicodedata.name(character, "") for character in (previous[-1], text[0])]
    return all(name.startswith(_UNSPACED_SCRIPTS) for name in names)
