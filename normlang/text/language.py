"""The interface of a language, and the lookup of a language by its tag."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from types import MappingProxyType
from typing import Any, NamedTuple

from normlang.errors import InputError
from normlang.plugins import Plugin, attribute_errors, load_builtin_plugin, load_installed_plugins
from normlang.text.edits import Rule
from normlang.text.lazy_pattern import LazyPattern
from normlang.text.spellings import Spellings

ELSEWHERE = "…"
"""The placeholder for the rest of the utterance in the text that a `MentionFinder` receives."""


_REGION_OR_SCRIPT = LazyPattern(
    r"-(?:[a-z]{2}|\d{3}|latn|cyrl|arab|hebr|hans|hant|jpan|kore|thai|laoo|khmr|mymr|beng)$"
)


class Tokenizer(NamedTuple):
    name: str
    package: str
    """The distribution whose version goes into the signature."""
    cut: Callable[[str], list[str]]
    """Splits normalized text into words that contain all its characters except the spaces."""
    is_word: Callable[[str], bool] = lambda word: True
    check_installed: Callable[[], None] = lambda: None
    """Raises an `InputError` with a remedy if `package` is optional and is not installed."""


class Mention(NamedTuple):
    """A figure, a name or a negator. Mentions with the same meaning have the same key.

    The part of a key after a bar, such as quý in quý ba, is compared only if both keys have one.
    """

    start: int
    end: int
    kind: str
    key: str
    is_ambiguous: bool = False
    """True if the words may be ordinary ones, as the article một. Digits are never ambiguous."""
    written_key: str = ""
    """The key where the words stand for digits, if it differs: สองพันห้า is then 2,005."""
    second_key: str = ""
    """A less likely meaning, which a hypothesis is given if the reference has it."""


class Contrast(NamedTuple):
    """Meanings that exclude each other, such as tăng and giảm, each with its normalized phrases."""

    kind: str
    """The kind of the critical error when one meaning replaces another: `opposite` or `date`."""
    meanings: Sequence[Sequence[str]]


class MentionFinder(NamedTuple):
    """Finds figures and negators in normalized tokens joined by spaces.

    `find` receives each trigger word with the adjacent context words, and `ELSEWHERE` for the rest.
    """

    find: Callable[[str], Iterable[Mention]]
    trigger_words: frozenset[str]
    """Every mention contains one of these words."""
    before: frozenset[str] = frozenset()
    after: frozenset[str] = frozenset()
    """The other words that `find` needs next to a trigger word."""
    are_linked: Callable[[str, str], bool] = lambda first, second: True
    """Returns False for two adjacent words that `find` can receive apart. "" is a text boundary."""
    contrasts: Sequence[Contrast] = ()
    letter_names: Mapping[str, Sequence[str]] = MappingProxyType({})
    """The spoken names of each letter. Without any, only written codes have letters."""
    ambiguous_letter_names: frozenset[str] = frozenset()
    """The letters and names that are also common words."""


class Slip(NamedTuple):
    """The class of a substitution: `Slip("initial", "tr", "ch")`."""

    kind: str
    ref: str = ""
    hyp: str = ""


class Language(NamedTuple):
    code: str
    name: str
    data: Mapping[str, Any] = MappingProxyType({})
    """The rule data, whose digest goes into the signature."""
    repair: Sequence[Rule] = ()
    """Rules that run first, on text in NFC."""
    early: Sequence[Rule] = ()
    """Rules that see case and punctuation: spelling and written forms."""
    late: Sequence[Rule] = ()
    """Rules that run after case and punctuation are removed."""
    fillers: Sequence[str] = ()
    not_fillers: Sequence[str] = ()
    """Phrases in which a filler is an ordinary word."""
    tags: Sequence[str] = ()
    """Bracketed labels that are not speech."""
    variants: Sequence[Sequence[str]] = ()
    """Accepted spellings of one word. All become the first."""
    strip_tones: Callable[[str], str] = lambda word: word
    segmenter: Tokenizer | None = None
    """For a script without spaces. Such a language is aligned on characters and leads with CER."""
    compounder: Tokenizer | None = None
    """For a script whose spaces divide syllables: joins them into words for `--unit word`."""
    marks: MentionFinder | None = None
    slip: Callable[[str, str], Slip] = lambda ref, hyp: Slip("other")
    draft_terms: Callable[[Sequence[str]], Iterable[str]] = lambda texts: ()
    """Each occurrence of a likely name in some raw reference texts."""
    is_written_in: Callable[[str], bool] = lambda sample: True
    """False if a long sample is plainly in another language."""
    letters: str = "a-z"
    """The common lower-case letters, as a character class. Most rules skip text with no others."""
    wordings: MentionFinder | None = None
    """Finds spelled-out figures whose value is unambiguous. Two with the same key cost no error."""
    scripts: tuple[str, ...] = ()
    """The first words of the Unicode names of its letters, such as "LATIN". Empty is unchecked."""
    unintelligible: Sequence[str] = ()
    """Bracketed labels for speech that is not transcribed: [không rõ]."""
    is_ordinary_word: Callable[[str], object] | None = None
    """Tests whether a lower-case token can be a word. An alias that can is case-sensitive."""
    spellings: Spellings | None = None
    """Matches names and loanwords across scripts and spellings, in error regions."""
    unmeasured: tuple[str, ...] = ()
    """The ids of what its rules cannot measure, such as `negations`. See docs/languages.md."""
    from_data: Callable[[Mapping[str, Any]], Language] | None = None
    """Builds the language again from a copy of `data` that a policy has extended.

    A policy's units are added to the table `measure`, and its negators to `negators.groups`.
    """


class LanguageEntry(NamedTuple):
    """What the `normlang_languages` hook returns. `load` runs when the language is first used."""

    code: str
    """A language subtag such as `id`, or one with a variant such as `vi-acme`."""
    name: str
    load: Callable[[], Language]
    aliases: tuple[str, ...] = ()
    list_unmeasured: Callable[[], tuple[str, ...]] | None = None
    """Returns `Language.unmeasured` faster than `load` does, for `normlang languages`."""


class Registration(NamedTuple):
    entry: LanguageEntry
    plugin_label: str
    """Empty for a built-in language."""


def _collect_registrations(*plugins: Plugin) -> list[Registration]:
    return [
        Registration(entry, plugin.label)
        for plugin in plugins
        for entry in plugin.call_hook("normlang_languages", LanguageEntry)
    ]


@cache
def list_specific_languages() -> list[Registration]:
    """Return the languages that have their own grammar: the built-in ones, then the installed."""
    builtin_plugin = load_builtin_plugin("normlang.languages")
    return _collect_registrations(builtin_plugin, *load_installed_plugins())


@cache
def _list_generic_languages() -> list[Registration]:
    return _collect_registrations(load_builtin_plugin("normlang.languages.generic"))


def list_languages() -> list[Registration]:
    """Return every language, without the generic ones that a plugin replaces."""
    registrations = [*list_specific_languages(), *_list_generic_languages()]
    return [item for item in registrations if find_registration(item.entry.code) is item]


def _expand_tag(tag: str) -> list[str]:
    """Return `tag` and the more general tags that it falls back to, in lower case.

    Only a region or a script is dropped, so a variant without its plugin is an unknown language.

    >>> _expand_tag("zh_Hant_TW.UTF-8"), _expand_tag("vi-acme")
    (['zh-hant-tw', 'zh-hant', 'zh'], ['vi-acme'])
    """
    tags = [tag.strip().lower().partition(".")[0].replace("_", "-")]
    while match := _REGION_OR_SCRIPT.search(tags[-1]):
        tags.append(tags[-1][: match.start()])
    return tags


def _match_registration(tag: str, registrations: list[Registration]) -> Registration | None:
    for candidate in _expand_tag(tag):
        matches = [item for item in registrations if candidate == item.entry.code.lower()] or [
            item
            for item in registrations
            if candidate in (item.entry.name.lower(), *item.entry.aliases)
        ]
        if len(matches) > 1:
            providers = " and ".join(item.plugin_label or "normlang" for item in matches)
            raise InputError(
                f"the language {candidate!r} is defined twice, by {providers}; uninstall a plugin, "
                f"or give its language a variant code such as {candidate}-acme"
            )
        if matches:
            return matches[0]
    return None


@cache
def find_registration(tag: str) -> Registration:
    """Return the language for `tag`. A plugin's language replaces a generic one."""
    specific_languages = list_specific_languages()
    if specific := _match_registration(tag, specific_languages):
        return specific
    if generic := _match_registration(tag, _list_generic_languages()):
        return _match_registration(generic.entry.code, specific_languages) or generic
    codes = ", ".join(item.entry.code for item in specific_languages)
    raise InputError(
        f"unknown language {tag!r}; use one of {codes} or another code that "
        "`normlang languages` lists, or install a plugin for it"
    )


def find_language(tag: str) -> Language:
    """Return the language for a tag such as `vi`, `vi-VN` or `th_TH`."""
    return _load_language(find_registration(str(tag)).entry.code)


@cache
def _load_language(code: str) -> Language:
    entry, plugin_label = find_registration(code)
    with attribute_errors(plugin_label, f"failed to load the language {code!r}"):
        # Workers find a language by its code, and a variant may be a copy of another language.
        return entry.load()._replace(code=entry.code, name=entry.name)
