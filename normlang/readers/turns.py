"""Builds speaker turns from the tokens that a recognizer returns one by one."""

import unicodedata
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from normlang.model import Choice, Segment, Word
from normlang.readers.alternations import attach_choices, get_choices
from normlang.readers.values import join_lines

MAX_PAUSE_SECONDS = 1.5
"""A longer pause ends a turn. Pauses inside a spoken number are shorter."""
_LOOKAHEAD_CHARACTERS = 60


class Token(NamedTuple):
    """A word, a subword or a punctuation mark."""

    text: str
    start: float | None = None
    end: float | None = None
    speaker: str | None = None
    confidence: float | None = None
    is_attached: bool = False
    """No space precedes the token."""
    attaches_to_next: bool = False


type _LocatedTokens = list[tuple[Word, Token]]


def build_turns(tokens: Iterable[Token], text: str = "") -> list[Segment]:
    """Return the turns of `tokens`, split at each speaker change and long pause.

    `text` is the recognizer's own transcript. If it is given, the turns are slices of it, since
    it shows which tokens form one word. The tokens are joined instead if they have several
    speakers and `text` does not contain them all.

    >>> tokens = [Token("hai", 0, 1, "A"), Token("mươi", 1, 2, "A"), Token("ừ", 2, 3, "B")]
    >>> [(turn.speaker, turn.text) for turn in build_turns(tokens)]
    [('A', 'hai mươi'), ('B', 'ừ')]
    """
    text = join_lines(text)
    tokens = [token for token in tokens if token.text.strip() or get_choices(token.text)]
    located = _locate_tokens(text, tokens)
    has_several_speakers = len({token.speaker for token in tokens}) > 1
    if not text or (has_several_speakers and len(located) < len(tokens)):
        text, located = _join_tokens(tokens)
    if not located:
        turn = Segment(text, speaker=tokens[0].speaker if tokens else None)
        return [_set_times(turn, tokens)] if text else []
    turns = []
    first_index = text_start = 0
    speaker, previous_end = located[0][1].speaker, None
    for index, (word, token) in enumerate(located):
        if index and _starts_turn(token, speaker, previous_end):
            # An opening quote or a currency sign belongs to the word that follows it.
            text_end = text.rfind(" ", located[index - 1][0].last, word.first) + 1 or word.first
            turns.append(_make_turn(text, text_start, text_end, located[first_index:index]))
            first_index, text_start, speaker = index, text_end, token.speaker
        if token.end is not None:
            previous_end = token.end
    return [*turns, _make_turn(text, text_start, len(text), located[first_index:])]


def attach_tokens(turn: Segment, tokens: Sequence[Token]) -> list[Segment]:
    """Return `turn` with its word times, or split it if only `tokens` name the speakers."""
    needs_speakers = turn.speaker is None and any(token.speaker for token in tokens)
    if tokens and (needs_speakers or not turn.text):
        parts = build_turns(tokens, turn.text)
        return [part._replace(speaker=part.speaker or turn.speaker) for part in parts]
    turn = turn._replace(words=tuple(word for word, _ in _locate_tokens(turn.text, tokens)))
    return [turn if turn.start is not None else _set_times(turn, tokens)]


def sort_by_time(turns: Sequence[Segment]) -> list[Segment]:
    """Return `turns` sorted by start time, or in their own order if one has no times."""
    if any(turn.start is None for turn in turns):
        return list(turns)
    return sorted(turns, key=lambda turn: turn.start or 0.0)


def _starts_turn(token: Token, speaker: str | None, previous_end: float | None) -> bool:
    # Punctuation has neither a speaker nor times, and stays in the current turn.
    if token.speaker != speaker and (token.speaker is not None or token.start is not None):
        return True
    if token.start is None or previous_end is None:
        return False
    # An attached token continues a word, except in a caseless script such as Thai, where all do.
    if token.is_attached and unicodedata.category(token.text[0]) != "Lo":
        return False
    return token.start - previous_end > MAX_PAUSE_SECONDS


def _make_word(token: Token, offset: int, length: int) -> Word:
    return Word(offset, offset + length, token.start, token.end, token.confidence)


def _join_tokens(tokens: Sequence[Token]) -> tuple[str, _LocatedTokens]:
    parts, located, length = [], [], 0
    is_space_allowed = False
    for token in tokens:
        text = join_lines(token.text)
        # A Thai vowel or tone mark that is a token of its own stays on its consonant.
        starts_word = text and not token.is_attached and unicodedata.category(text[0]) != "Mn"
        if is_space_allowed and starts_word:
            parts.append(" ")
            length += 1
        parts.append(text)
        located.append((_make_word(token, length, len(text)), token))
        length += len(text)
        is_space_allowed = length > 0 and not token.attaches_to_next
    return "".join(parts), located


def _locate_tokens(text: str, tokens: Sequence[Token]) -> _LocatedTokens:
    """Return the tokens that occur in `text`, in order. Formatting may have replaced others."""
    if not text:
        return []
    if len(text.lower()) == len(text):
        text = text.lower()
    located, offset = [], 0
    for token in tokens:
        target = token.text.strip().lower()
        start = text.find(target, offset, offset + len(target) + _LOOKAHEAD_CHARACTERS)
        if not target or start < 0:
            continue
        end = start + len(target)
        gap = text[offset:start]
        is_next = gap in ("", " ") or not any(map(str.isalnum, gap))
        if is_next or not (text[start - 1].isalnum() or text[end : end + 1].isalnum()):
            located.append((_make_word(token, start, len(target)), token))
            offset = end
    return located


def _make_turn(text: str, text_start: int, text_end: int, located: _LocatedTokens) -> Segment:
    text = text[text_start:text_end].rstrip()
    words, choices = [], []
    for word, token in located:
        offset = min(word.first - text_start, len(text))
        words.append(_make_word(token, offset, word.last - word.first))
        for start, end, options in get_choices(token.text):
            choices.append(Choice(offset + start, offset + end, options))
    turn = Segment(attach_choices(text, choices), speaker=located[0][1].speaker, words=tuple(words))
    return _set_times(turn, [token for _, token in located])


def _set_times(turn: Segment, tokens: Sequence[Token]) -> Segment:
    times = [time for token in tokens for time in (token.start, token.end) if time is not None]
    return turn._replace(start=min(times), end=max(times)) if times else turn
