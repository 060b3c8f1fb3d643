"""Combines the finders of figures and of negators with the other rule data about meaning."""

from collections.abc import Callable
from functools import lru_cache

from normlang.languages.forms.contrasts import load_contrasts
from normlang.languages.forms.negators import Negators
from normlang.languages.forms.spoken.figures import FigureFinder
from normlang.text.language import Mention, MentionFinder
from normlang.text.phrases import AdjacencyTest, build_searcher, entries
from normlang.text.word_parts import build_part_test

_MAX_CACHED_TOKENS = 65_536


def build_mention_finder(figures: FigureFinder, negators: Negators) -> MentionFinder:
    grammar, patterns = figures.grammar, figures.patterns
    # không is also zero.
    figure_triggers = patterns.trigger_words | (
        negators.trigger_words & {*grammar.lexicon.meanings}
    )
    find_figure_triggers = build_searcher(figure_triggers)
    find_negator_triggers = build_searcher(negators.trigger_words)
    second_readings = grammar.data.get("second_readings", {})

    def find_mentions(text: str) -> list[Mention]:
        letters = text if grammar.is_spaced else text.replace(" ", "")
        mentions = figures.find_mentions(text) if any(find_figure_triggers(letters)) else []
        for phrase, variant in second_readings.items():
            if f"{phrase} " in text:
                other_text = text.replace(f"{phrase} ", f"{variant} ")
                mentions = _add_second_keys(mentions, figures.find_mentions(other_text))
        if not any(find_negator_triggers(letters)):
            return mentions
        in_figures = {i for m in mentions if not m.is_ambiguous for i in range(m.start, m.end)}
        negations = [m for m in negators.find_mentions(text) if m.start not in in_figures]
        return sorted(mentions + negations)

    trigger_words = figure_triggers | negators.trigger_words
    before = {*patterns.words_before, *negators.words_before}
    after = {*patterns.words_after, *" ".join(negators.lexicon).split()}
    for words in map(str.split, patterns.phrases):
        index = next((i for i, word in enumerate(words) if word in trigger_words), len(words))
        before.update(words[:index])
        after.update(words[index:])
    return MentionFinder(
        find_mentions,
        trigger_words,
        frozenset(before),
        frozenset(after),
        _build_link_test(figures, negators),
        load_contrasts(grammar.data, " " if grammar.is_spaced else ""),
        grammar.letter_names,
        frozenset(entries(grammar.data.get("code_letters", {}).get("also_words", ""))),
    )


def _add_second_keys(mentions: list[Mention], other_mentions: list[Mention]) -> list[Mention]:
    """Give each of `mentions` the key of the one among `other_mentions` with the same start."""
    keys_by_start = {other.start: other.key for other in other_mentions}
    return [
        mention._replace(second_key=key)
        if (key := keys_by_start.get(mention.start, mention.key)) != mention.key
        else mention
        for mention in mentions
    ]


def _build_link_test(figures: FigureFinder, negators: Negators) -> Callable[[str, str], bool]:
    """Return `MentionFinder.are_linked`."""
    patterns = figures.patterns
    if figures.grammar.is_spaced:
        # The number word after an exception may cancel it: anh hai trăm nghìn.
        exception_links = AdjacencyTest(
            (), (patterns.get_list("exceptions"), figures.grammar.lexicon.meanings)
        )
        return lambda first, second: (
            patterns.links(first, second)
            or exception_links(first, second)
            or negators.are_linked(first, second)
        )

    # A segmenter may split a listed word anywhere, so any two parts of figures are linked.
    find_triggers = build_searcher(patterns.trigger_words)
    is_word_part = build_part_test(
        patterns.words_before.union(patterns.words_after, patterns.phrases)
    )

    @lru_cache(maxsize=_MAX_CACHED_TOKENS)
    def is_figure_part(token: str) -> bool:
        return any(find_triggers(token)) or is_word_part(token)

    return lambda first, second: (
        (is_figure_part(first) and is_figure_part(second)) or negators.are_linked(first, second)
    )
