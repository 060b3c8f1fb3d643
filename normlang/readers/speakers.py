"""Decides which labels at the start of lines are speakers, and which are speech."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence, Set
from functools import lru_cache
from typing import Literal, NamedTuple

from normlang.readers.keywords import fold_case, get_keywords, is_non_speech_tag
from normlang.readers.names import is_id_like
from normlang.readers.prefixes import Label, Prefix

# Ratios of labelled lines to all lines.
_HIGH_RATIO = 0.6
_MEDIUM_RATIO = 0.3
_LOW_RATIO = 0.1

_MIN_NAME_LINE_RATIO = 0.7
_MAX_TITLE_LINES = 10
_MAX_UNCASED_WORD_LENGTH = 20
_SERIAL_NUMBER = re.compile(r"(?: s)?[ _#-]*\d{1,3}$|[ _][a-z]$")

type NameKind = Literal["numbered", "role", "proper", "phrase", "speech"]


class SpeakerLabels(NamedTuple):
    """The result of `find_speakers`."""

    indexes: frozenset[int] = frozenset()
    """The prefixes whose label is a speaker."""
    ambiguous_name: str | None = None
    """A frequent label that could be a speaker or speech."""


@lru_cache(maxsize=4096)
def classify_name(name: str) -> NameKind:
    """Return the kind of a label. A `phrase` is a speaker only if the rest of the file says so.

    >>> list(map(classify_name, ["SPEAKER_01", "Khách hàng", "Minh Trần", "Cô giáo", "Lưu ý"]))
    ['numbered', 'role', 'proper', 'proper', 'speech']
    """
    without_remark = re.sub(r"\s*\([^()]*\)", "", name) or name
    folded = fold_case(without_remark)
    base = _SERIAL_NUMBER.sub("", folded)
    if folded in get_keywords("roles"):
        return "role"
    if base != folded and (base in get_keywords("roles") or base in ("s", "sp")):
        return "numbered"
    words = without_remark.split()
    if _is_speech(without_remark, folded, base) or (is_id_like(words[0]) and len(words) > 1):
        return "speech"
    if name.isdigit():
        return "phrase"
    if without_remark.lower() == without_remark.upper():
        is_short = len(words) <= 3 and max(map(len, words)) <= _MAX_UNCASED_WORD_LENGTH
        return "proper" if is_short else "phrase"
    if len(name) > 3 and (is_id_like(name) or re.fullmatch(r"[A-Z]+(?:-[A-Z]+)+", name)):
        return "phrase"
    if not any(word[0].islower() for word in words):
        return "proper"
    has_honorific = folded.split()[0].rstrip(".") in get_keywords("honorifics")
    return "proper" if has_honorific and name[0].isupper() and len(words) <= 3 else "phrase"


def _is_speech(name: str, folded: str, base: str) -> bool:
    if base in get_keywords("discourse_markers") or folded in get_keywords("title_fields"):
        return True
    if base != folded and folded[-1].isdigit() and base in get_keywords("enumerators"):
        return True
    if folded.lower() == folded.upper():  # A script without case has no spaces between words.
        return folded.endswith(tuple(get_keywords("clause_endings")))
    # Case tells the conjunction `như` from the name `Quỳnh Như`.
    return name.rpartition(" ")[2] in get_keywords("clause_endings")


def is_speech_label(label: Label) -> bool:
    """Return True for `Lưu ý:`, for `họp lúc` before a time, and for a tag such as `[cười]`."""
    kind = classify_name(label.name)
    may_be_tag = label.delimiter in ("square", "bracket") and kind != "role"
    return kind == "speech" or (may_be_tag and is_non_speech_tag(label.name))


def list_uncertain_names(prefixes: Iterable[Prefix]) -> list[str]:
    """Return the names in the labels of `prefixes`, or [] if one of them can only be a speaker."""
    names = [label.name for _, label, _ in prefixes if label and not is_speech_label(label)]
    return [] if has_role(names) else names


def has_role(names: Iterable[str]) -> bool:
    return any(classify_name(name) in ("numbered", "role") for name in names)


def find_speakers(
    prefixes: Sequence[Prefix], is_declared: bool = False, block_starts: Set[int] = frozenset()
) -> SpeakerLabels:
    """Return the labels that are speakers, given the longest parse of each line of a file.

    `is_declared` means that the user has named a format with speaker labels. `block_starts` has
    the indexes of the lines that follow a blank line.
    """
    candidates: dict[str, dict[int, str]] = {}
    line_count = title_line_count = 0
    follows_header = False
    for index, (text, label, _) in enumerate(prefixes):
        is_labelled = label is not None and not is_speech_label(label)
        if label and is_labelled:
            candidates.setdefault(label.delimiter, {})[index] = label.name
        # The text below a label that has a line of its own belongs to that line.
        if is_labelled or (text and not follows_header):
            line_count += 1
            title_line_count += not candidates
        if text or is_labelled:
            follows_header = is_labelled and not text
    starts_with_label = title_line_count <= _MAX_TITLE_LINES
    line_count -= title_line_count if starts_with_label else 0
    indexes = set(candidates.pop("time", ()))
    ambiguous_name = None
    for delimiter, names in sorted(candidates.items(), key=lambda item: -len(item[1])):
        if not is_declared and _are_item_headings(prefixes, names, delimiter, line_count):
            continue
        statistics = _NameStatistics(names.values(), line_count, starts_with_label)
        is_timed = all(prefixes[index].timestamp for index in names)
        if (is_declared and not indexes) or statistics.proves_speakers(delimiter, is_timed):
            indexes |= _select_speakers(prefixes, names, statistics, is_declared, block_starts)
        elif indexes:
            known_names = {fold_case(label.name) for i in indexes if (label := prefixes[i].label)}
            indexes |= {i for i, name in names.items() if fold_case(name) in known_names}
        elif statistics.suggests_speakers(delimiter):
            ambiguous_name = ambiguous_name or Counter(names.values()).most_common(1)[0][0]
    return SpeakerLabels(frozenset(indexes), None if indexes else ambiguous_name)


def _are_item_headings(
    prefixes: Sequence[Prefix], names: Mapping[int, str], delimiter: str, line_count: int
) -> bool:
    """Return True if the labels head the items of a report, as in `Hà Nội: 25 cửa hàng`."""
    for index, name in names.items():
        text, _, timestamp = prefixes[index]
        has_figure = text[:1].isdigit() and classify_name(name) not in ("numbered", "role")
        if timestamp or not (has_figure or _is_place(name)):
            return False
    # Sites of a video conference, or callers who read out numbers, take turns on every line.
    takes_turns = len(names) == line_count and 2 * len(set(names.values())) <= len(names)
    is_route = delimiter == "dash" and all(map(_is_place, names.values()))
    return is_route or not takes_turns


def _is_place(name: str) -> bool:
    return fold_case(name) in get_keywords("places")


def drop_other_labels(
    parses: Sequence[Sequence[Prefix]], prefixes: Sequence[Prefix], speakers: SpeakerLabels
) -> list[Prefix]:
    """Return `prefixes`, with a shorter parse for each line whose label is not in `speakers`."""
    selected = []
    for index, (line_parses, prefix) in enumerate(zip(parses, prefixes, strict=True)):
        if prefix.label and index not in speakers.indexes:
            shorter_parses = line_parses[line_parses.index(prefix) :]
            prefix = next(parse for parse in shorter_parses if not parse.label)
        selected.append(prefix)
    return selected


class _NameStatistics:
    """The frequencies of the labels that have one delimiter."""

    def __init__(self, names: Iterable[str], line_count: int, starts_with_label: bool) -> None:
        self.starts_with_label = starts_with_label
        names = list(names)
        self.counts = Counter(map(fold_case, names))
        self.kinds = {fold_case(name): classify_name(name) for name in reversed(names)}
        self.labels_every_line = len(names) == line_count
        self.recurring = {name for name, count in self.counts.items() if count > 1}
        self.roles = {name for name, kind in self.kinds.items() if kind in ("numbered", "role")}
        self.proper = {name for name, kind in self.kinds.items() if kind != "phrase"}
        self.plausible = self.proper | self.recurring
        self.label_count = sum(self.counts[name] for name in self.plausible)
        self.line_ratio = self.label_count / line_count

    def proves_speakers(self, delimiter: str, is_timed: bool) -> bool:
        """Return True if the labels cannot plausibly be speech."""
        if "numbered" in self.kinds.values() and self.line_ratio >= _LOW_RATIO:
            return True
        if delimiter == "period" and len(self.counts) < 2:
            return False
        has_turn_taking = self.recurring and len(self.counts) > 1 and self.line_ratio >= _HIGH_RATIO
        if delimiter == "colon" and self.labels_every_line and has_turn_taking:
            return True
        if self.line_ratio < _HIGH_RATIO:
            # Long turns have several lines, and some subtitles label only a change of speaker.
            recurring_names = self.recurring & self.proper
            has_dialogue = len(recurring_names) > 1 or len(self.roles) > 1
            if self.line_ratio >= _MEDIUM_RATIO and recurring_names:
                has_dialogue = len(self.proper) > 1
            is_frequent = self.starts_with_label or self.line_ratio >= _LOW_RATIO
            return delimiter in ("colon", "square") and has_dialogue and is_frequent
        if delimiter != "colon" and self.plausible != self.proper:
            return False
        if len(self.plausible) == 1:
            return bool(self.roles) or (self.label_count > 2 and bool(self.proper))
        return bool(self.recurring or self.roles or is_timed)

    def suggests_speakers(self, delimiter: str) -> bool:
        """Return True if the labels are too frequent to be scored as speech without asking."""
        if self.label_count < 2 or delimiter not in ("colon", "square"):
            return False
        if delimiter == "square" and len(self.proper) < 2:
            return False
        return self.line_ratio >= (_LOW_RATIO if len(self.recurring) > 1 else _MEDIUM_RATIO)


def _select_speakers(
    prefixes: Sequence[Prefix],
    names: dict[int, str],
    statistics: _NameStatistics,
    is_declared: bool,
    block_starts: Set[int],
) -> set[int]:
    """Return the indexes of `names` without the labels that occur once and look like speech."""
    layouts = {i: (prefixes[i].timestamp is None, not prefixes[i].text) for i in names}
    [(usual_layout, _)] = Counter(layouts.values()).most_common(1)
    known_names = statistics.roles | statistics.recurring
    indexes = {index for index, name in names.items() if fold_case(name) in known_names}
    turns_start_blocks = len(indexes) > 2 and indexes <= block_starts
    has_only_roles = len(statistics.roles) > 1 and known_names == statistics.roles
    for index in names.keys() - indexes:
        name, has_figure = names[index], prefixes[index].text[:1].isdigit()
        is_proper = fold_case(name) in statistics.proper
        is_name = (is_proper and not name[-1].isdigit()) or (
            statistics.labels_every_line
            and (is_declared or len(name.split()) <= 2 or name[0].islower())
        )
        is_heading = _is_place(name) or (has_figure and (has_only_roles or not is_proper))
        is_continuation = turns_start_blocks and index not in block_starts
        is_speech = (is_heading or is_continuation) and not (
            is_declared or prefixes[index].timestamp
        )
        if is_name and not is_speech and layouts[index] == usual_layout:
            indexes.add(index)
    return indexes


def are_name_lines(lines: Sequence[str]) -> bool:
    """Return True if `lines`, taken from the same position in each turn, are speakers' names."""
    names = [line for line in lines if is_bare_name(line)]
    if names and (title_line_count := lines.index(names[0])) <= _MAX_TITLE_LINES:
        lines = lines[title_line_count:]
    counts = Counter(names)
    known_count = sum(counts[name] > 1 or classify_name(name) != "proper" for name in names)
    is_frequent = len(names) >= _MIN_NAME_LINE_RATIO * len(lines)
    return len(counts) > 1 and is_frequent and 2 * known_count >= len(names)


def is_bare_name(line: str) -> bool:
    """Return True if the whole of `line` could be a speaker's name."""
    if not re.fullmatch(r"[^\W\d_][^:!?\"“\t]{0,59}(?<![.,…])", line):
        return False
    return classify_name(line) in ("numbered", "role", "proper")
