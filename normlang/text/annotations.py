"""Rules for markup in a transcript: decoder control tokens, and spans that are not transcribed."""

import re
from collections.abc import Iterator, Sequence

from normlang.readers.values import DECODER_TOKEN
from normlang.text.edits import ANY_WORD, Edit, Rule
from normlang.text.lazy_pattern import LazyPattern
from normlang.text.phrases import WORD, entries, load_rules, lower
from normlang.text.readings import WILDCARD, Form

LABELS = load_rules("tags")

_CONTROL_TOKEN = LazyPattern(DECODER_TOKEN + r"| [<\[]/?(?P<label>[\w#/]{1,20})[>\]]", re.VERBOSE)
_UNTRANSCRIBED = LazyPattern(
    r"""
    \(\(\ ?\)\)                                 # the LDC's notation
    | (?P<bracket>[\[(<{*])[\[(<{*]{0,3}+(?P<label>[^\[\](){}<>*\n]{1,60})[\])>}*]+
    | [\[(<]\*{2,}[\])>]
    | (?<![\w*#])(?:\*{3,}|\#{3,}|x{3,}|X{4,})(?![\w*#])
    | (?<![ -~])(?:\*{3,}|x{3,})(?![ -~])       # the same, in a script without spaces
    """,
    re.VERBOSE,
)
_UNTRANSCRIBED_START = re.compile(r"[\[(<{*#xX](?:(?<![xX])|[xX]{2})")
_OPENING_BRACKET = re.compile(r"[\[(<{*]+(\w*)")
_MASK_LABEL = LazyPattern(r"\?+|x{3,}")
# A label may carry a timestamp, a duration or an index: [inaudible 00:12], [NAME_1].
_IGNORED_IN_LABEL = re.compile(r"\d+s\b|[\d\s_:.,;@~–—-]")
# `[không nghe rõ 00:12 - 00:15]` has five tokens after the first.
_LABEL_LOOKAHEAD = 6


def _get_label_key(label: str) -> str:
    return _IGNORED_IN_LABEL.sub("", lower(label))


_CONTROL_LABELS = frozenset(map(_get_label_key, entries(LABELS["control"])))


def remove_control_tokens(text: str) -> Iterator[Edit]:
    """Yield an edit that removes each special token of a decoder, such as `<|vi|>` or `</s>`."""
    for match in _CONTROL_TOKEN.finditer(text):
        label = match["label"]
        if label is None or lower(label).replace("_", "") in _CONTROL_LABELS:
            yield Edit(*match.span(), " ")


CONTROL_TOKENS = Rule(
    "tags",
    remove_control_tokens,
    re.compile(r"[<\[]").search,
    key=lambda token: "<asr_text>" in token,
    before=frozenset({"language", ANY_WORD}),
    on_words=False,
    is_local=True,
)


def build_wildcard_rule(language_labels: Sequence[str] = ()) -> Rule:
    """Return the rule that replaces an unintelligible or redacted span with a wildcard.

    `language_labels` extends the English labels. A label in square brackets, such as `[name]`,
    matches only in square or angle brackets.
    """
    labels = [*entries(LABELS["unintelligible"]), *language_labels]
    all_keys = {_get_label_key(label.strip("[]")) for label in labels}
    any_bracket_keys = {_get_label_key(label) for label in labels if not label.startswith("[")}
    first_words = {WORD.findall(label)[0] for label in labels}

    def is_wildcard(match: re.Match[str]) -> bool:
        if match["label"] is None:
            return True
        key = _get_label_key(match["label"])
        if match["bracket"] in "[<" and (key in all_keys or key.startswith("redacted")):
            return True
        return key in any_bracket_keys or bool(_MASK_LABEL.fullmatch(key))

    def find_edits(text: str) -> Iterator[Edit]:
        for match in _UNTRANSCRIBED.finditer(text):
            if is_wildcard(match):
                yield Edit(*match.span(), " ", Form("", WILDCARD, match[0]))

    def opens_label(token: str) -> bool:
        return any(not word or word in first_words for word in _OPENING_BRACKET.findall(token))

    return Rule(
        "tags",
        find_edits,
        _UNTRANSCRIBED_START.search,
        key=opens_label,
        lookahead=_LABEL_LOOKAHEAD,
        is_local=True,
    )
