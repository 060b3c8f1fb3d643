"""Parses the markup of trn, STM and CTM: `{ a / b / @ }`, `(optional)` and `word;tag`."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from math import prod

from normlang.model import Alternated, Choice
from normlang.readers.values import InvalidValueError

MAX_DEPTH = 20
MAX_OPTIONS = 1000

has_markup = re.compile(r"[{}(@;]").search
_BRACE_OR_WORD = re.compile(r"[{}]|[^\s{}]+")
# A slash between digits belongs to a date or a fraction.
_SLASH = re.compile(r"((?<!\d)/|/(?!\d))")
_TAG = re.compile(r"(?<=[^\\;]);{1,2}[A-Za-z][!-~]{0,200}$")
_OPTIONAL = re.compile(r"\(([^()]+)\)([.,?!:]*)")

type Options = tuple[str, ...]


def parse_alternations(text: str) -> str:
    """Return the first reading of `text`, as an `Alternated` if it has other readings.

    >>> text = parse_alternations("{ vâng / dạ / @ } em (ờ) hiểu")
    >>> text, [choice.options for choice in text.choices]
    ('vâng em ờ hiểu', [('dạ', ''), ('',)])
    """
    if not has_markup(text):
        return text.strip()
    words: list[str] = []
    choices = []
    length = 0
    for first, *others in _parse_alternatives(_tokenize_markup(text), 0)[0]:
        start = length + 1 if words and first else length
        length = start + len(first)
        if first:
            words.append(first)
        if others:
            choices.append(Choice(start, length, tuple(others)))
    return attach_choices(" ".join(words), choices)


def parse_brace_alternations(text: str) -> str:
    """Return the first reading of `text`, in which only `{ a / b }` is markup.

    This is for formats other than NIST's, so all other characters stay as they are.

    >>> text = parse_brace_alternations("{cười} {dạ / vâng / @}, em (Lan) hiểu")
    >>> text, text.choices
    ('{cười} dạ, em (Lan) hiểu', (Choice(start=7, end=9, options=('vâng', '')),))
    """
    parts: list[str] = []
    choices = []
    length = offset = 0
    for start, end in _find_brace_groups(text):
        tokens = list(_tokenize_markup(text[start:end]))
        if "/" not in tokens:
            continue
        [[(first, *others)]] = _parse_alternatives(iter(tokens), 0, has_word_markup=False)
        parts += text[offset:start], first
        length += start - offset
        if others:
            choices.append(Choice(length, length + len(first), tuple(others)))
        length, offset = length + len(first), end
    return attach_choices("".join([*parts, text[offset:]]), choices) if parts else text


def _find_brace_groups(text: str) -> list[tuple[int, int]]:
    """Return the spans of the outermost balanced pairs of braces."""
    open_offsets: list[int] = []
    groups: list[tuple[int, int]] = []
    for brace in re.finditer(r"[{}]", text):
        if brace[0] == "{":
            open_offsets.append(brace.start())
        elif open_offsets:
            start = open_offsets.pop()
            while groups and groups[-1][0] > start:
                groups.pop()
            groups.append((start, brace.end()))
    return groups


def attach_choices(text: str, choices: Sequence[Choice]) -> str:
    if not choices:
        return text
    alternated = Alternated(text)
    alternated.choices = tuple(choices)
    return alternated


def get_choices(text: str) -> tuple[Choice, ...]:
    return text.choices if isinstance(text, Alternated) else ()


def _tokenize_markup(text: str) -> Iterator[str]:
    depth = 0
    for token in _BRACE_OR_WORD.findall(text):
        depth += (token == "{") - (token == "}")
        if depth < 0:
            break
        if depth > MAX_DEPTH:
            raise InvalidValueError(
                f"braces are nested more than {MAX_DEPTH} deep; write fewer levels"
            )
        yield from filter(None, _SLASH.split(token)) if depth else [token]
    if depth:
        raise InvalidValueError("the braces do not match; write an alternation as { a / b }")


def _parse_alternatives(
    tokens: Iterator[str], depth: int, has_word_markup: bool = True
) -> list[list[Options]]:
    """Return the alternatives up to the closing brace, each as its options for each position."""
    sequences: list[list[Options]] = [[]]
    for token in tokens:
        if token == "}":
            break
        if token == "{":
            sequences[-1].append(
                _expand_readings(_parse_alternatives(tokens, depth + 1, has_word_markup))
            )
        elif token == "/" and depth:
            sequences.append([])
        elif token != "@":
            sequences[-1].append(_parse_word(token) if has_word_markup else (token,))
    return sequences


def _parse_word(token: str) -> Options:
    word = _TAG.sub("", token).replace("\\;", ";")
    optional = _OPTIONAL.fullmatch(word)
    return (optional[1] + optional[2], "") if optional else (word,)


def _expand_readings(sequences: Sequence[Iterable[Options]]) -> Options:
    if sum(prod(map(len, positions)) for positions in sequences) > MAX_OPTIONS:
        raise InvalidValueError(f"an alternation has more than {MAX_OPTIONS} readings; split it up")
    readings = []
    for positions in sequences:
        readings += [" ".join(filter(None, words)) for words in product(*positions)]
    return tuple(dict.fromkeys(readings))
