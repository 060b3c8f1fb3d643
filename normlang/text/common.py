"""The rules that every language shares."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from operator import ne

from normlang.text.edits import Edit, Rule
from normlang.text.lazy_pattern import LazyPattern
from normlang.text.phrases import collect_words, lower
from normlang.text.vocabulary import Memo

# Control characters other than white space, and the Default_Ignorable_Code_Point characters
# outside the category Cf. Listed here because importing `regex` would slow every run.
_IGNORABLE = re.compile(
    r"[\x00-\x08\x0e-\x1b\x7f\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2065\u3164"
    r"\ufe00-\ufe0f\uffa0\ufff0-\ufff8\U000e0000-\U000e0fff]"
)
# Full-width ASCII, and the digits of other scripts.
_LOOK_ALIKE = re.compile(r"[！-～\d](?<![0-9])")
_IRREGULAR_SPACE = LazyPattern(r"\s(?:\s+|(?<![ \n]))")
_APOSTROPHES = ("'", "’", "`", "´")
_NON_JOINER = "\N{ZERO WIDTH NON-JOINER}"
_TOKEN = re.compile(r"\S+")
_BRACKETS = LazyPattern(r"[\[(<{*♪]{1,8}+\s*([^\[\](){}<>*♪]{1,200}?)[\s.]*[\])>}*♪]+")
_IGNORED_IN_TAG = re.compile(r"\d+(?::\d\d)+(?:[.,]\d+)?|[\s_-]")  # Timestamps and separators.
_OPENING = re.compile(r"[\[(<{*♪]+(\w*)")
# Signs that carry a value are kept, because `written_forms` may be off.
_SIGN = (
    r"[\W_](?<![%‰°\s])(?:(?<![.,:/-])|(?!\d)|(?<!\d.)(?<!-)|(?<=[^\W\d]-))"
    r"(?!(?<=[<>≤≥±≠^])(?<![A-Za-z/=>-]>)-?\d)"
)
_PUNCTUATION = re.compile(f"{_SIGN}(?:{_SIGN})*")
# Combining marks, currency signs and numbers such as ² are kept too. `re` has no Unicode
# categories, so the pattern runs on a copy of the text in which each of them is a %.
_KEPT_CATEGORIES = ("Mn", "Mc", "Me", "Sc", "Nl", "No")
_MASK_KEPT = Memo[int, int](
    lambda code: ord("%") if unicodedata.category(chr(code)) in _KEPT_CATEGORIES else code
)


def _find_true_runs(flags: Iterable[object]) -> Iterator[tuple[int, int]]:
    """Yield the start and end index of each run of true values."""
    end = 0
    for flag, run in groupby(flags):
        start, end = end, end + len(list(run))
        if flag:
            yield start, end


def remove_invisible(text: str) -> Iterator[Edit]:
    invisible = {
        character
        for character in set(text)
        if unicodedata.category(character) == "Cf" or _IGNORABLE.match(character)
    }
    for start, end in _find_true_runs(character in invisible for character in text):
        # In Arabic script, a non-joiner is a word-internal separator like a hyphen.
        follows_arabic = start > 0 and unicodedata.bidirectional(text[start - 1]) == "AL"
        replacement = _NON_JOINER if follows_arabic and _NON_JOINER in text[start:end] else ""
        if replacement != text[start:end]:
            yield Edit(start, end, replacement)


def replace_look_alikes(text: str) -> Iterator[Edit]:
    """Write ๒๕ and ２５ as 25."""
    for match in _LOOK_ALIKE.finditer(text):
        digit = unicodedata.decimal(match[0], None)
        plain = unicodedata.normalize("NFKC", match[0]) if digit is None else str(digit)
        yield Edit(match.start(), match.end(), plain)


def compose_tokens(text: str) -> Iterator[Edit]:
    for match in _TOKEN.finditer(text):
        if (composed := unicodedata.normalize("NFC", match[0])) != match[0]:
            yield Edit(match.start(), match.end(), composed)


def collapse_spaces(text: str) -> Iterator[Edit]:
    """Leave one space between tokens. A line break, which separates two turns, is kept."""
    for match in _IRREGULAR_SPACE.finditer(text):
        yield Edit(match.start(), match.end(), "\n" if "\n" in match[0] else " ")


def fold_case(text: str) -> Iterator[Edit]:
    lowered = lower(text)
    for start, end in _find_true_runs(map(ne, text, lowered, strict=False)):
        yield Edit(start, end, lowered[start:end])


def remove_punctuation(text: str) -> Iterator[Edit]:
    for match in _PUNCTUATION.finditer(text.translate(_MASK_KEPT)):
        start, end = match.span()
        is_apostrophe = (
            match[0] in _APOSTROPHES
            and _is_cased(text[start - 1 : start])
            and _is_cased(text[end : end + 1])
        )
        yield Edit(start, end, "" if is_apostrophe else " ")


def _is_cased(character: str) -> bool:
    return character.islower() or character.isupper()


REPAIRS = (
    Rule(
        "repair",
        remove_invisible,
        lambda text: not text.isprintable() or _IGNORABLE.search(text),
        on_words=False,
        is_local=True,
    ),
    Rule("repair", replace_look_alikes, _LOOK_ALIKE.search, on_words=False, is_local=True),
    Rule(
        "repair",
        compose_tokens,
        lambda text: not unicodedata.is_normalized("NFC", text),
        is_local=True,
    ),
)
SPACES = Rule(
    "",
    collapse_spaces,
    lambda text: "  " in text or not text.isprintable(),
    exposes=False,
    is_local=True,
)
CASE = Rule(
    "case",
    fold_case,
    lambda text: text.lower() != text,
    on_words=False,
    result=lower,
    is_local=True,
)
PUNCTUATION = Rule(
    "punctuation",
    remove_punctuation,
    lambda text: not text.replace(" ", "").isalnum(),
    on_words=False,
    is_local=True,
)


def build_tag_rule(tags: Sequence[str]) -> Rule:
    """Return the rule that drops each of `tags` in brackets: `[noise]`, `(cười 00:12)`."""
    tag_keys = {_IGNORED_IN_TAG.sub("", tag) for tag in tags}
    first_words = {word for tag in tags for word in re.findall(r"\w+", tag)[:1]}

    def remove_tags(text: str) -> Iterator[Edit]:
        for match in _BRACKETS.finditer(text):
            if _IGNORED_IN_TAG.sub("", lower(match[1])) in tag_keys:
                yield Edit(match.start(), match.end(), " ")

    def opens_tag(token: str) -> bool:
        match = _OPENING.search(token)
        return bool(match and (not match[1] or match[1] in first_words))

    return Rule(
        "tags",
        remove_tags,
        _OPENING.search,
        key=opens_tag,
        after=collect_words(tags),
        on_words=False,
    )
