"""Finds and removes the labels, timestamps and tags that a reader has left in the texts."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from normlang.model import Transcript
from normlang.readers.keywords import fold_case, get_keywords, is_non_speech_tag
from normlang.readers.prefixes import Prefix, parse_lines, parse_prefixes
from normlang.readers.speakers import (
    classify_name,
    drop_other_labels,
    find_speakers,
    list_uncertain_names,
)
from normlang.readers.timestamps import (
    is_ordered,
    select_prefixes,
    split_inline_turns,
    strip_trailing_timestamp,
)
from normlang.readers.values import quote_value

_MIN_ROW_RATIO = 0.1
_MIN_CLOCK_ROWS = 4
_MIN_CLOCK_RATIO = 0.9
_TAG = re.compile(
    r"</(?!s>)(?P<closing>[A-Za-z][\w:.-]*)>"
    r"|<(?P<opening>[A-Za-z][\w:.-]*)(?P<attributes>\s+\w+=[^<>]*)?>|<br\s*/?>|\{\\[^{}]*\}"
    r"|\x1b\[[\d;]*m"  # A terminal's colour code
)
_ROW_NUMBER = re.compile(r"(?P<word>[^\d:.,]{0,20})(?P<number>\d{1,6}) ?[:.)]\s+")
_MIN_NUMBERED_ROWS = 3
_MIN_NUMBERED_RATIO = 0.8
_WORDS_BEFORE_COLON = re.compile(r"(?<!\S)((?:[^\s:]{1,20} ){0,2}[^\s:]{1,20}) ?: ")
_MAX_SEARCH_LENGTH = 20_000
_SENTENCE_END = re.compile(r"(?<=[.?!…])\s+")


class Finding(NamedTuple):
    description: str
    text_index: int
    names: Sequence[str] = ()
    """The labels that are no role, and so could be speech."""


def find_markup(texts: Sequence[str]) -> Finding | None:
    """Return the first kind of markup that recurs in `texts`.

    >>> find_markup(["[00:01] xin chào", "[00:04] họp lúc 10:30"]).description
    "timestamps such as '[00:01]'"
    >>> find_markup(["Lưu ý: họp lúc 10:30", "<s> [không rõ 00:12] vâng </s>"])
    """
    closed_tags = _find_closed_tags(texts)
    occurrences: dict[str, list[tuple[int, str]]] = {}
    for index, text in enumerate(texts):
        for tag in _find_tags(text, closed_tags):
            occurrences.setdefault("tags", []).append((index, tag[0]))
        if timestamp := text.removeprefix(strip_trailing_timestamp(text)).strip():
            occurrences.setdefault("timestamps", []).append((index, timestamp))
    parts = [(index, part) for index, text in enumerate(texts) for part in _split_text(text)]
    prefixes = _find_prefixes([part for _, part in parts])
    for (index, part), prefix in zip(parts, prefixes, strict=True):
        if prefix.label or prefix.timestamp:
            kind = "speaker labels" if prefix.label else "timestamps"
            literal = part[: len(part) - len(prefix.text)].strip()
            occurrences.setdefault(kind, []).append((index, literal))
    for kind, examples in occurrences.items():
        row_count = len({index for index, _ in examples})
        is_recurring = len(examples) > 1 or len(texts) == 1
        if is_recurring and row_count >= _MIN_ROW_RATIO * len(texts):
            description = f"{kind} such as {quote_value(examples[0][1])}"
            names = list_uncertain_names(prefixes) if kind == "speaker labels" else ()
            return Finding(description, examples[0][0], names)
    return None


def find_row_numbers(texts: Sequence[str]) -> list[re.Match[str]]:
    """Return the prefixes such as `Câu 1:` if they number nearly all of `texts`, or else []."""
    matches = list(filter(None, map(_ROW_NUMBER.match, texts)))
    is_frequent = len(matches) >= max(_MIN_NUMBERED_ROWS, _MIN_NUMBERED_RATIO * len(texts))
    if not is_frequent or len({match["word"].casefold() for match in matches}) > 1:
        return []
    return matches if is_ordered([int(match["number"]) for match in matches]) else []


def remove_markup(transcript: Transcript) -> Transcript:
    """Return `transcript` without the labels, timestamps and tags in its texts."""
    texts = transcript.texts
    if find_row_numbers([text for text in texts if text.strip()]):
        texts = [
            text[match.end() :] if (match := _ROW_NUMBER.match(text)) else text for text in texts
        ]
    closed_tags = _find_closed_tags(texts)
    parts = [
        (index, part)
        for index, text in enumerate(texts)
        for part in _split_text(_strip_tags(text, closed_tags))
    ]
    remainders: list[list[str]] = [[] for _ in texts]
    prefixes = _find_prefixes([part for _, part in parts])
    for (index, _), prefix in zip(parts, prefixes, strict=True):
        remainders[index] += strip_trailing_timestamp(prefix.text).split()
    pairs = zip(texts, remainders, strict=True)
    return transcript.with_texts(
        [text if words == text.split() else " ".join(words) for text, words in pairs]
    )


def _find_closed_tags(texts: Sequence[str]) -> set[str]:
    """Return the names that have a closing tag. A tag without one, such as `<unk>`, is a token."""
    names = {tag["closing"] for text in texts if "</" in text for tag in _TAG.finditer(text)}
    return {name for name in names if name and not is_non_speech_tag(name)}


def _find_tags(text: str, closed_tags: set[str]) -> Iterator[re.Match[str]]:
    for tag in _TAG.finditer(text):
        name = tag["closing"] or tag["opening"]
        if name in (None, "br") or tag["attributes"] or name in closed_tags:
            yield tag


def _strip_tags(text: str, closed_tags: set[str]) -> str:
    pieces, offset = [], 0
    for tag in _find_tags(text, closed_tags):
        pieces += [text[offset : tag.start()], " " if tag[0].startswith("<br") else ""]
        offset = tag.end()
    return "".join([*pieces, text[offset:]]).strip()


def _split_text(text: str) -> list[str]:
    """Split a text that holds several turns, as a cell with a whole call does."""
    text = text.replace("**", "")
    if len(turns := split_inline_turns(text)) > 1:
        return turns
    parts: list[list[str]] = []
    for sentence in _SENTENCE_END.split(text) if text.count(":") > 1 else [text]:
        label = parse_prefixes(sentence)[0].label
        if not parts or (label and classify_name(label.name) in ("role", "proper")):
            parts.append([])
        parts[-1].append(sentence)
    return [turn for sentences in parts for turn in _split_at_labels(" ".join(sentences))]


def _split_at_labels(text: str) -> list[str]:
    """Split a labelled text without full stops, as in Thai, before each further speaker."""
    if text.count(":") < 2 or not parse_prefixes(text)[0].label:
        return [text]
    offsets = [0]
    for match in _WORDS_BEFORE_COLON.finditer(text):
        words = match[1].split(" ")
        names = (" ".join(words[index:]) for index in range(len(words)))
        name = next((name for name in names if _is_inline_speaker(name, text)), None)
        if name and (offset := match.end(1) - len(name)):
            offsets.append(offset)
    return [text[start:stop].strip() for start, stop in pairwise([*offsets, len(text)])]


def _is_inline_speaker(name: str, text: str) -> bool:
    kind = classify_name(name)
    if kind == "role":
        return name not in get_keywords("clause_endings")  # `anh ấy hỏi:`
    return kind == "proper" and text.count(f"{name}:", 0, _MAX_SEARCH_LENGTH) > 1


def _find_prefixes(texts: Sequence[str]) -> list[Prefix]:
    """Return the parse of each text that takes only markup for its prefix."""
    parses = parse_lines(texts)
    prefixes = _accept_leading_clock_times(parses) or select_prefixes(parses)
    speakers = find_speakers(prefixes)
    has_text_label = len(prefixes) == 1 and _has_text_label(prefixes[0])
    if speakers.ambiguous_name or has_text_label:
        speakers = find_speakers(prefixes, is_declared=True)
    return drop_other_labels(parses, prefixes, speakers)


def _has_text_label(prefix: Prefix) -> bool:
    return prefix.label is not None and fold_case(prefix.label.name) in get_keywords("text_labels")


def _accept_leading_clock_times(parses: Sequence[Sequence[Prefix]]) -> list[Prefix]:
    """Return the longest parses if every text starts with a time, and the times increase."""
    prefixes = [prefixes[0] for prefixes in parses]
    timestamps = [
        prefix.timestamp
        for prefix in prefixes
        if prefix.timestamp and prefix.text and prefix.timestamp.layout.startswith("first")
    ]
    if len(timestamps) < max(_MIN_CLOCK_ROWS, _MIN_CLOCK_RATIO * len(prefixes)):
        return []
    # The times of a spoken schedule, such as 7:30 and 11:45, are multiples of five minutes.
    is_schedule = not any(timestamp.is_offset or timestamp.start % 5 for timestamp in timestamps)
    return prefixes if not is_schedule and is_ordered([t.start for t in timestamps]) else []
