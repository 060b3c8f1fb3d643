"""Joins the subword tokens that a toolkit has written with spaces between them, or one by one."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise

from normlang.model import Transcript

SENTENCEPIECE_SPACE = "\N{LOWER ONE EIGHTH BLOCK}"
_CHARACTER_SPACE = "<space>"
_BPE_CONTINUATION = "@@ "


def are_subwords(texts: Sequence[str]) -> bool:
    """Return True if at least half of `texts` have the word boundaries of a tokenizer."""
    return 2 * sum(join_subwords(text) != text for text in texts) >= len(texts) > 0


def join_subwords(text: str) -> str:
    """Return `text` as words, if it has the markers of SentencePiece, ESPnet or BPE.

    >>> {join_subwords(text) for text in ("▁đ ồng ▁ý", "đ ồ n g <space> ý", "đ@@ ồng ý")}
    {'đồng ý'}
    """
    for marker in (SENTENCEPIECE_SPACE, _CHARACTER_SPACE):
        if text.startswith(marker) or f" {marker}" in text:
            return text.replace(" ", "").replace(marker, " ").strip()
    return text.replace(_BPE_CONTINUATION, "")


def join_token_segments(transcript: Transcript, raw_texts: Iterable[str]) -> Transcript:
    """Return `transcript` as turns of words if each segment is one token, or else unchanged.

    `whisper.cpp -ml 1` writes such segments in every format. `raw_texts` are the texts as the file
    has them, with a leading space where a token starts a word.
    """
    if any(" " in segment.text or segment.end is None for segment in transcript.segments):
        return transcript
    segments = [segment for segment in transcript.segments if segment.text]
    raw_texts = list(filter(str.strip, raw_texts))
    starts_word = [text.startswith(" ") for text in raw_texts]
    are_complete = [text.strip() for text in raw_texts] == [segment.text for segment in segments]
    if all(starts_word) or not (starts_word[0] and are_complete):
        return transcript
    from normlang.readers.turns import Token, build_turns

    tokens = [Token(turn.text, turn.start, turn.end, turn.speaker) for turn in segments]
    for index, (previous, token) in enumerate(pairwise(tokens), 1):
        # A gap is a pause, or a token of white space.
        if previous.end == token.start and not starts_word[index]:
            tokens[index] = token._replace(is_attached=True)
    turns = [turn._replace(session=segments[0].session) for turn in build_turns(tokens)]
    return replace(transcript, segments=turns)
