"""The declarative description of a recognizer's JSON. `paths` defines the syntax of its strings.

A file holds messages: one response, or the lines of a streaming log. A message holds results,
and a result holds a text, tokens, or both.
"""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple

from normlang.readers.turns import Token

type Message = dict[str, Any]
type Conditions = tuple[str, ...]
"""Holds if at least one of its conditions does."""


class Result(NamedTuple):
    """One result, with its times in seconds."""

    text: str
    start: float | None = None
    end: float | None = None
    speaker: str | None = None
    channel: str | None = None
    tokens: tuple[Token, ...] = ()


class TokenSchema(NamedTuple):
    """The tokens of a result. `items` starts at the result, and the other paths at a token."""

    items: str
    text: str = "punctuated_word|word|text"
    start: str = "start"
    end: str = "end"
    duration: str = ""
    speaker: str = "speaker|speaker_id"
    confidence: str = "confidence|probability|score"
    log_probability: str = ""
    spacing: Literal["words", "pieces", "either"] = "words"
    """Spaces separate `words`. `pieces` contain their spaces. `either` is detected."""
    skipped: Conditions = ()
    """Tokens that are not scored."""
    separator: Conditions = ()
    """Tokens that are not scored, and end a word."""
    attaches_to_previous: Conditions = ()
    attaches_to_next: Conditions = ()
    spans_results: bool = False
    """Results are arbitrary batches of tokens, so a turn continues across them."""


class Schema(NamedTuple):
    """One layout. `results` starts at a message, and the paths after it at a result."""

    name: str
    """The format name. A vendor with several layouts has a schema for each."""
    detect: Conditions
    """Identifies a message positively."""
    is_log: bool = False
    """A file may hold several messages."""
    is_generic: bool = False
    """`detect` also fits rows of a table, so a key for an id or an audio file overrules it."""
    failed: Conditions = ()
    """Messages that report a failure, besides those that `jobs` recognizes for all vendors."""
    results: str = "."
    skipped: Conditions = ()
    """Results that hold no transcript, such as events and silence."""
    partial: Conditions = ()
    """Results that a later result replaces."""
    final: Conditions = ()
    """If any result of the file satisfies this, all other results are partial."""
    revision_key: tuple[str, ...] = ()
    """Of consecutive results with the same values at these paths, only the last is scored."""
    text: str = "text"
    start: str = ""
    end: str = ""
    duration: str = ""
    speaker: str = ""
    channel: str = ""
    has_result_per_channel: bool = False
    tokens: TokenSchema | None = None
    answer_end: Conditions = ()
    """The last message of a model's answer. Its texts are parts of one free-form text,
    which may have speaker labels and times."""
    times_may_restart: bool = False
    """Times may count from the start of each audio window. This always holds for a log."""
    prepare: Callable[[Message], Message] | None = None
    """Rewrites a message where paths cannot express its layout."""
    revise: Callable[[list[Result]], list[Result]] | None = None
    """Corrects the final results of one channel."""
    note: str = ""
