"""Word lists: reading them from `rules/`, and finding their entries in text."""

import re
import tomllib
from collections.abc import Callable, Collection, Iterable, Mapping
from importlib import import_module
from itertools import chain, groupby, pairwise
from operator import itemgetter
from pathlib import Path
from typing import Any

from ahocorasick import Automaton

WORD = re.compile(r"[^\W_]+")
WORD_START = r"(?<![^\W_])"
WORD_END = r"(?![^\W_])"


def load_rules(name: str, package: str = "normlang.rules") -> dict[str, Any]:
    """Return the tables of `name.toml` in `package`, or of all files in the directory `name`."""
    # importlib.resources would add 5% to a small run.
    base = Path(next(iter(import_module(package).__path__)), name)
    paths = sorted(base.glob("*.toml")) or [base.with_name(f"{base.name}.toml")]
    documents = (tomllib.loads(path.read_text(encoding="utf-8")) for path in paths)
    return {key: value for document in documents for key, value in document.items()}


def entries(text: str) -> tuple[str, ...]:
    """Return the entries of `text`, which bars or line breaks separate.

    >>> entries("nghìn | ngàn")
    ('nghìn', 'ngàn')
    """
    # Loading a language splits thousands of lists, so the loop stays in C.
    return tuple(filter(None, map(str.strip, text.replace("\n", "|").split("|"))))


def groups(text: str) -> list[tuple[str, ...]]:
    """Return the entries of each non-blank line of `text`."""
    return [entries(line) for line in text.splitlines() if line.strip()]


def table(rows: Mapping[str, str]) -> dict[str, tuple[str, ...]]:
    """Return a mapping from each entry of a row's key to the entries of the row's value."""
    return {key: entries(values) for keys, values in rows.items() for key in entries(keys)}


def collect_words(*lists: Iterable[str]) -> frozenset[str]:
    """Return the distinct lower-case words of the phrases in `lists`."""
    text = " ".join(phrase for phrases in lists for phrase in phrases)
    return frozenset(re.findall(r"[^\W\d_]+", text.lower()))


class AdjacencyTest:
    """Tests whether two words can be adjacent: inside a phrase, or across a pair of `lists`.

    >>> links = AdjacencyTest(["hàng không"], (["hai"], ["phần trăm"]))
    >>> links("hàng", "không"), links("hai", "phần"), links("phần", "trăm"), links("hai", "trăm")
    (True, True, True, False)
    """

    def __init__(self, phrases: Iterable[str], *lists: tuple[Collection[str], Collection[str]]):
        all_phrases = chain(phrases, *chain(*lists))
        self._inner_pairs = {pair for phrase in all_phrases for pair in pairwise(phrase.split())}
        # For each word, a bit for each pair of lists in which it ends or starts a phrase.
        self._left_masks: dict[str, int] = {}
        self._right_masks: dict[str, int] = {}
        for index, (left, right) in enumerate(lists):
            for word in {phrase.rpartition(" ")[2] for phrase in left}:
                self._left_masks[word] = self._left_masks.get(word, 0) | 1 << index
            for word in {phrase.partition(" ")[0] for phrase in right}:
                self._right_masks[word] = self._right_masks.get(word, 0) | 1 << index

    def __call__(self, first: str, second: str) -> bool:
        shared_mask = self._left_masks.get(first, 0) & self._right_masks.get(second, 0)
        return bool(shared_mask) or (first, second) in self._inner_pairs


def lower(text: str) -> str:
    """Return `text` in lower case, with every character at its original index."""
    return text.replace("İ", "i").lower()


def build_searcher(phrases: Iterable[str]) -> Callable[[str], Iterable[tuple[int, str]]]:
    """Return a function that yields the last index and the phrase of each match, by index.

    >>> list(build_searcher(["ห้า", "ห้าง"])("ไปห้าง"))
    [(4, 'ห้า'), (5, 'ห้าง')]
    """
    automaton = Automaton()
    for phrase in phrases:
        automaton.add_word(phrase, phrase)
    automaton.make_automaton()
    return automaton.iter if len(automaton) else lambda text: ()


def any_of(phrases: Iterable[str], gap: str = "") -> str:
    """Return a pattern that matches the longest of `phrases`. It is a trie, for speed.

    `gap` is a pattern that may match between any two characters.

    >>> any_of(["ba", "bay", "bốn"])
    '(?:b(?:a(?:y)?|ốn))'
    """
    return _build_trie_pattern(sorted(set(phrases)), gap, "")


def _build_trie_pattern(sorted_phrases: list[str], gap: str, branch_prefix: str) -> str:
    has_empty_phrase = sorted_phrases[:1] == [""]
    branches = []
    for _, group in groupby(filter(None, sorted_phrases), itemgetter(0)):
        phrases = list(group)
        prefix = phrases[0]
        while not phrases[-1].startswith(prefix):
            prefix = prefix[:-1]
        branch = gap.join(map(re.escape, prefix)) if gap else re.escape(prefix)
        if len(phrases) > 1:
            branch += _build_trie_pattern([phrase[len(prefix) :] for phrase in phrases], gap, gap)
        branches.append(branch_prefix + branch)
    return f"(?:{'|'.join(branches) or '(?!)'}){'?' if has_empty_phrase else ''}"
