"""Rules for the disfluencies that all languages share: word fragments and stutters.

A transcriber or a recognizer may write them or omit them, so each is an optional reading. It
costs nothing where one side lacks it, and never cancels a different word on the other side.
"""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property

from normlang.text.edits import ANY_WORD, Edit, Rule, spoken
from normlang.text.language import Tokenizer
from normlang.text.phrases import WORD, WORD_END, WORD_START, any_of, build_searcher, entries, lower
from normlang.text.readings import Form, alt, maybe
from normlang.text.replacements import is_whole_words
from normlang.text.spellings import strip_diacritics

# The letters before a hyphen or dash. \w lacks the combining marks of scripts such as Thai.
_CUT_OFF = re.compile(r"(?<![^\s\"“(,.…])([^\s\d!-@\[-`{-~“”…–—]{1,200})(?:--?|[–—])")
_LAST_WORD = re.compile(rf"{WORD_START}[^\W\d]+ $")
_DASH = re.compile(r"[-–—]")
# The consonants that can begin a word. Others, such as tp and kg, are abbreviations.
_ONSET = re.compile(r"ngh?|s?[b-df-hj-np-tv-xzđ]h?[lrw]?")
_GRADES = ("b", "c", "d")
# After a fragment, a speaker may restart up to two words before it: em gử- em gửi.
_RESTART_WORD_COUNT = 3
_MAX_FRAGMENT_LENGTH = 12
_CONTEXT_LENGTH = 40
_GAP_CHARACTERS = " \n,.…—–-"


def make_optional(text: str, start: int, end: int) -> Edit:
    """Return an edit that keeps `text[start:end]`, and adds silence as a second reading.

    The default reading keeps the word because it may be an ordinary one: without reading
    matching, removing it on one side only would be a false error.
    """
    written = text[start:end]
    return Edit(start, end, written, Form(alt(lower(written), ""), "", written))


def ends_with_phrase(text: str, end: int, phrases: tuple[str, ...], has_spaces: bool) -> bool:
    """Return True if `text[:end]` ends with one of `phrases`, ignoring trailing whitespace."""
    prefix = text[max(0, end - _CONTEXT_LENGTH) : end].rstrip()
    if not prefix.endswith(phrases):
        return False
    return not has_spaces or any(
        prefix.endswith(phrase) and not prefix.removesuffix(phrase)[-1:].isalnum()
        for phrase in phrases
    )


def _is_fragment(text: str, match: re.Match[str]) -> bool:
    """Return True if the word in `match`, which ends in a hyphen, was cut off."""
    word = match[1]
    if len(word) > 1 and word.isupper():
        return False
    following = text[match.end() : match.end() + _CONTEXT_LENGTH].rstrip()
    next_words = WORD.findall(lower(following))
    prefix = lower(word)
    begins_next_word = bool(next_words) and _is_prefix(prefix, next_words[0])
    if not following[:1].isspace():
        # Only an onset counts, as in t-tôi: ca-cao is one word.
        return begins_next_word and bool(_ONSET.fullmatch(prefix))
    if _ONSET.fullmatch(word) and word not in _GRADES:
        is_unit = text[max(0, match.start() - 2) : match.start()].strip().isdigit()
        return not is_unit
    return begins_next_word or any(
        next_word != prefix and _is_prefix(prefix, next_word)
        for next_word in next_words[1:_RESTART_WORD_COUNT]
    )


def _is_prefix(fragment: str, word: str) -> bool:
    """Return True if `word` begins with `fragment`, which may lack diacritics but adds none.

    A fragment with all the letters of `word` must equal it: mua and mưa are two words.
    """
    if len(fragment) >= len(word):
        return fragment == word
    return all(
        unicodedata.normalize("NFD", letter).startswith(unicodedata.normalize("NFD", typed))
        or strip_diacritics(letter) == typed
        for typed, letter in zip(fragment, word, strict=False)
    )


def _include_restart(text: str, match: re.Match[str]) -> int:
    """Return the start of the fragment, or of the word before it if the speaker restarts there."""
    previous = _LAST_WORD.search(text, max(0, match.start() - _MAX_FRAGMENT_LENGTH), match.start())
    if previous:
        following = lower(text[match.end() : match.end() + _CONTEXT_LENGTH]).lstrip()
        restart = lower(text[previous.start() : match.end(1)])
        if strip_diacritics(following).startswith(strip_diacritics(restart)):
            return previous.start()
    return match.start()


def _find_fragment_start(text: str, match: re.Match[str], segmenter: Tokenizer) -> int | None:
    """Return the start of the longest ending of `match` with which the next word begins."""
    end = match.end(1)
    following = lower(text[match.end() : match.end() + _CONTEXT_LENGTH]).lstrip()
    for start in range(max(match.start(), end - _MAX_FRAGMENT_LENGTH), end):
        if not following.startswith(lower(text[start:end])):
            continue
        if start == match.start():
            return start
        # The ending must not be the last letters of a complete word: เชียงราย-ยะลา.
        is_latin = text[start - 1 : start + 1].isascii()
        if not is_latin and is_whole_words(
            match[1], start - match.start(), len(match[1]), segmenter
        ):
            return start
    return None


def build_fragment_rule(
    protected_words: Collection[str] = (), segmenter: Tokenizer | None = None
) -> Rule:
    """Return the rule for a word that the speaker cut off, written with a hyphen: `ng- ngày`.

    A hyphen is also a carelessly spaced dash, so the letters must begin one of the next words or
    have no vowel. `protected_words`, such as numbers, are never fragments. `segmenter` is
    required for a script without spaces.
    """

    def find_edits(text: str) -> Iterator[Edit]:
        for match in _CUT_OFF.finditer(text):
            if segmenter:
                start = _find_fragment_start(text, match, segmenter)
            else:
                start = _include_restart(text, match) if _is_fragment(text, match) else None
            if start is None:
                continue
            fragment = lower(text[start : match.end(1)])
            if fragment not in protected_words:
                yield spoken(text, start, match.end(), maybe(fragment))

    return Rule(
        "fillers",
        find_edits,
        _DASH.search,
        key=lambda token: token.endswith(("-", "–", "—")) and _CUT_OFF.search(token),
        before=frozenset({ANY_WORD}),
        lookahead=_RESTART_WORD_COUNT,
        on_words=False,
        is_local=True,
    )


class StutterFinder:
    """Finds a function word that the speaker repeats before continuing: `cái cái cách`.

    Only listed words count, since repeating any other is grammar (`từ từ`) or a figure (`bảy
    bảy`). `lists` is the `stutters` table of a language's rule data. `hesitations` may stand
    between the copies. `segmenter` is required for a script without spaces.
    """

    def __init__(
        self,
        lists: Mapping[str, str],
        hesitations: Sequence[str],
        segmenter: Tokenizer | None = None,
    ) -> None:
        self._segmenter = segmenter
        self._hesitations = hesitations
        separator = "" if segmenter else " "
        pronouns, auxiliaries = entries(lists["pronouns"]), entries(lists["auxiliaries"])
        clause_openings = [first + separator + last for first in pronouns for last in auxiliaries]
        self._anywhere = frozenset([*entries(lists["anywhere"]), *clause_openings])
        self._without_comma = frozenset(entries(lists["without_comma"]))
        self._after_head = entries(lists.get("after_head", ""))
        ambiguous = (*pronouns, *auxiliaries, *entries(lists["ambiguous"]), *self._after_head)
        self._units = self._anywhere.union(self._without_comma, ambiguous)
        self._connectives = entries(lists["connectives"])
        self._pronouns = pronouns
        self._exceptions = entries(lists["except_in"])
        self._negators = entries(lists["negators"])
        self._compounds = entries(lists["except_before"])
        self._heads = (*pronouns, *entries(lists["heads"]))

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        gap = rf"(?:[\s,…—–-]|\.\.++|{any_of(self._hesitations)})"
        if self._segmenter:
            return re.compile(rf"({any_of(self._units)})((?:{gap}*?\1){{1,8}})(?=\s?\w|$)")
        # A generic unit compiles much faster than the list, and only a few rows reach it.
        repeats = rf"(?:(?=\W){gap}{{1,8}}?{WORD_START}\1{WORD_END}){{1,8}}"
        return re.compile(rf"{WORD_START}(\w++(?: \w++)??)({repeats})(?=\s\w|$)")

    def build_rule(self) -> Rule:
        phrases = [f"{unit} {unit}" for unit in sorted(self._units)]
        rule = Rule("fillers", self.find_edits, self._may_have_stutter, phrases, is_local=True)
        if not self._segmenter:
            return rule
        keywords = [*phrases, *(unit + unit for unit in self._units), *self._hesitations]
        return rule._replace(when=self._build_keyword_test(keywords), keywords=keywords)

    def _may_have_stutter(self, text: str) -> bool:
        return not text.isalpha() and bool(self._pattern.search(lower(text)))

    def _build_keyword_test(self, keywords: Iterable[str]) -> Callable[[str], bool]:
        """Return a test for a doubled unit, or a hesitation after one. The pattern is slower."""
        find_keywords, units = build_searcher(keywords), tuple(self._units)

        def may_have_stutter(text: str) -> bool:
            for last_index, keyword in find_keywords(text):
                start = last_index + 1 - len(keyword)
                preceding = text[max(0, start - _CONTEXT_LENGTH) : start].rstrip(_GAP_CHARACTERS)
                if keyword not in self._hesitations or preceding.endswith(units):
                    return True
            return False

        return may_have_stutter

    def find_edits(self, text: str) -> Iterator[Edit]:
        """Yield an edit that makes each copy after the first optional."""
        lowered = lower(text)
        for match in self._pattern.finditer(lowered):
            unit = match[1]
            if unit in self._units and self._is_stutter(lowered, match):
                start = lowered.find(unit, *match.span(2))
                while start >= 0:
                    yield make_optional(text, start, start + len(unit))
                    start = lowered.find(unit, start + len(unit), match.end())

    def _is_stutter(self, text: str, match: re.Match[str]) -> bool:
        start, first_end = match.span(1)
        has_spaces = not self._segmenter
        if ends_with_phrase(text, first_end, self._exceptions, has_spaces):
            return False
        # A stutter would repeat the negator too. In ไม่อยากอยากนอน, the copies are opposites.
        if ends_with_phrase(text, start, self._negators, has_spaces):
            return False
        unit, repeats = match.groups()
        if text.startswith(self._compounds, match.end() - len(unit)):
            return False
        if self._segmenter and not self._has_whole_copies(text, match, self._segmenter):
            return False
        if unit in self._anywhere or (unit in self._without_comma and "," not in repeats):
            return True
        # The first copy may be the end of another clause: gọi cho em, em sẽ trả lời.
        if unit in self._after_head:
            return ends_with_phrase(text, start, self._heads, has_spaces)
        previous = text[max(0, start - 2) : start].rstrip(" ")[-1:]
        if not previous or unicodedata.category(previous)[0] not in "LMN":
            return True
        if ends_with_phrase(text, start, self._connectives, has_spaces):
            return True
        return unit not in self._pronouns and ends_with_phrase(text, start, self._heads, has_spaces)

    def _has_whole_copies(self, text: str, match: re.Match[str], segmenter: Tokenizer) -> bool:
        """Return True if the copies in `match` are words.

        The first may end a listed phrase (แล้วก็ก็), and the last may begin a compound (มีมีปัญหา).
        """
        first_end, end = match.end(1), match.end()
        lengths = [len(unit) for unit in self._anywhere if text.endswith(unit, 0, first_end)]
        start = min(match.start(), first_end - max(lengths, default=0))
        if is_whole_words(text, start, end, segmenter):
            return True
        next_word = "".join(segmenter.cut(text[end : end + _CONTEXT_LENGTH])[:1])
        is_before_word = len(next_word) > 1 and segmenter.is_word(next_word)
        return is_before_word and is_whole_words(text, start, first_end, segmenter)
