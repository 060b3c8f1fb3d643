"""Finds the ranges of two texts that spell the same name or loanword."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import chain, groupby
from typing import Any, ClassVar, NamedTuple

from rapidfuzz.distance import Indel

from normlang.languages.loanwords.lexicon import Entry, Lexicon, parse_entries
from normlang.languages.loanwords.sounds import SoundEdge, SoundLattice, SoundModel
from normlang.text.phrases import build_searcher
from normlang.text.spellings import Excerpt, SpellingPair, TokenProfile, strip_diacritics

# With fewer syllables, different words sound alike too often: donate and โดนัท.
# A listed word needs one fewer, since it is the likeliest of the words that sound so.
MIN_SYLLABLES = 3
_MAX_COMPOUND_WORDS = 3
_MAX_LATIN_LENGTH = 32
_CACHE_SIZE = 8192
_MIN_SIMILARITY = 0.7
_MIN_LETTER_SIMILARITY = 0.75
# The loose test keeps only consonants, in classes that transliterations confuse.
_CONSONANT_CLASSES = str.maketrans("bfdzcjgŋ", "pptssskn", "aɛeiɔouəhrv*")
_LATIN_VOWEL = re.compile("[aeiouy]")
_LATIN_WORD = re.compile("[a-z]+")

type Range = tuple[int, int]


class Unit(NamedTuple):
    """A Latin word, or the smallest part of a local word: a syllable or a character cluster."""

    start: int
    end: int
    key: str
    """Equal for local spellings that differ only as transliterations do."""
    latin: str = ""
    """The letters without accents, if the unit may be a Latin word."""
    is_foreign: bool = False


class _LatinRun(NamedTuple):
    """Adjacent Latin words, which may be one compound."""

    start: int
    end: int
    letters: str
    word_count: int
    foreign_count: int


class _Text:
    def __init__(self, excerpt: Excerpt, units: Sequence[Unit]) -> None:
        self.text, self.errors = excerpt
        self.units = units
        self.unit_ends = {unit.end for unit in units}

    def has_error(self, start: int, end: int) -> bool:
        return any(start <= index < end for index in self.errors)


class LoanwordMatcher(ABC):
    """Implements `Spellings`. A subclass supplies the orthography of one language.

    `data` is the language's rule data. Nothing is indexed until an error needs it.
    """

    has_spaces: ClassVar[bool]

    def __init__(self, data: Mapping[str, Any]) -> None:
        self.data = data
        self._get_lattices = lru_cache(_CACHE_SIZE)(self._build_lattices)
        self._get_key = lru_cache(_CACHE_SIZE)(self._build_key)

    @abstractmethod
    def split_units(self, text: str) -> list[Unit]: ...

    @abstractmethod
    def read_sounds(self, text: str, index: int) -> Iterable[SoundEdge]:
        """Return the ways to read the local syllable or letter at `text[index]`."""

    @abstractmethod
    def is_native_phrase(self, spelling: str) -> bool:
        """Return True if `spelling` consists of common native words."""

    @abstractmethod
    def is_whole_word(self, text: str, start: int, end: int) -> bool:
        """Return True unless `text[start:end]` cuts into a longer word."""

    @abstractmethod
    def is_distinctive(self, spelling: str) -> bool:
        """Return True if the listed `spelling` identifies its word with no Latin counterpart."""

    @abstractmethod
    def may_be_variant(self, spelling: str) -> bool:
        """Return True if `spelling`, which is not listed, may be a variant of one that is."""

    def normalize_local(self, spelling: str) -> str:
        """Return a listed `spelling` as it appears in normalized text."""
        return spelling

    def list_short_forms(self, spelling: str) -> list[str]:
        """Return the listed `spelling` without the letters that writers often omit."""
        return []

    def get_min_syllables(self, latin: str) -> int:
        """Return the number of syllables from which the unlisted word `latin` matches by sound."""
        return MIN_SYLLABLES

    def find_local_terms(self, text: str) -> Iterator[tuple[int, int, Entry]]:
        """Yield the range and the entry of each loanword in the local script in `text`."""
        for last_index, spelling in self._search_listed(text):
            if self.is_distinctive(spelling):
                for entry in self.get_local_entries(spelling):
                    yield last_index + 1 - len(spelling), last_index + 1, entry

    def load_entries(self) -> Iterator[Entry]:
        for name, lines in self.data["loanwords"].items():
            yield from parse_entries(lines, self.normalize_local, name == "native_names")

    def get_entries(self, latin: str) -> Sequence[Entry]:
        return self.lexicon.by_latin.get(latin, ())

    def get_local_entries(self, spelling: str) -> Sequence[Entry]:
        return self.lexicon.by_local.get(spelling, ())

    @cached_property
    def lexicon(self) -> Lexicon:
        return Lexicon(self.load_entries())

    @cached_property
    def _search_listed(self) -> Callable[[str], Iterable[tuple[int, str]]]:
        """Yields each listed local spelling in a text, after the index of its last character."""
        return build_searcher(self.lexicon.by_local)

    @cached_property
    def _sound_model(self) -> SoundModel:
        return SoundModel(self.data["sounds"])

    def profile_token(self, token: str) -> TokenProfile:
        """Return a profile that passes every error. A subclass with spaces supplies a filter."""
        return TokenProfile(True, frozenset({""}))

    def find_terms(self, text: str) -> list[Range]:
        terms = [
            (last + 1 - len(spelling), last + 1) for last, spelling in self._search_listed(text)
        ]
        if _LATIN_WORD.search(text):
            terms += [match.span() for match in _LATIN_WORD.finditer(text)]
        return terms

    def may_respell(self, term: str, counterpart: str, error_count: int) -> bool:
        """Return True for every error. A subclass without spaces supplies a filter."""
        return True

    def find_pairs(self, ref: Excerpt, hyp: Excerpt) -> Iterator[SpellingPair]:
        ref_text = _Text(ref, self.split_units(ref.text))
        hyp_text = _Text(hyp, self.split_units(hyp.text))
        for ref_range, hyp_range in self._match_terms(ref_text, hyp_text):
            yield SpellingPair(*ref_range, *hyp_range)
        for hyp_range, ref_range in self._match_terms(hyp_text, ref_text):
            yield SpellingPair(*ref_range, *hyp_range)

    def is_similar(self, first: str, second: str) -> bool:
        if self.is_native_phrase(first) or self.is_native_phrase(second):
            return False
        letters = [strip_diacritics(text).replace(" ", "") for text in (first, second)]
        has_similar_letters = Indel.normalized_similarity(*letters) >= _MIN_LETTER_SIMILARITY
        return has_similar_letters or self.compute_similarity(first, second) >= _MIN_SIMILARITY

    def compute_similarity(self, first: str, second: str) -> float:
        """Return the share of their consonants that two spellings have in common, from 0 to 1."""
        skeletons = self._get_skeleton(first), self._get_skeleton(second)
        return Indel.normalized_similarity(*skeletons) if all(skeletons) else 0

    def _match_terms(self, source: _Text, target: _Text) -> Iterator[tuple[Range, Range]]:
        """Yield each foreign term of `source` with each spelling of it in `target`."""
        for run in _find_latin_runs(source.units):
            if source.has_error(run.start, run.end):
                for target_range in self._match_latin(run, target):
                    yield (run.start, run.end), target_range
        for start, end, entry in self.find_local_terms(source.text):
            if source.has_error(start, end):
                for target_range in self._match_local(source.text, start, end, entry, target):
                    yield (start, end), target_range

    def _match_latin(self, run: _LatinRun, target: _Text) -> Iterator[Range]:
        entries = self.get_entries(run.letters)
        is_native_name = any(entry.is_native for entry in entries)
        # The native syllables of a native name only lack their diacritics: sai gon.
        if not run.foreign_count and (not entries or is_native_name):
            return
        spellings = {run.letters}.union(*(entry.latin for entry in entries))
        for other in _find_latin_runs(target.units):
            if other.letters in spellings and (
                entries
                or other.foreign_count
                or not self.is_native_phrase(target.text[other.start : other.end])
            ):
                yield other.start, other.end
        for entry in entries:
            yield from self._match_entry(entry, target)
        if not entries and run.foreign_count == run.word_count:
            yield from self._match_sounds(run.letters, self.get_min_syllables(run.letters), target)
        elif entries and not is_native_name:
            yield from self._match_sounds(run.letters, MIN_SYLLABLES - 1, target)

    def _match_local(
        self, text: str, start: int, end: int, entry: Entry, target: _Text
    ) -> Iterator[Range]:
        """Yield the other spellings in `target` of `text[start:end]`, which spells `entry`."""
        target_ranges = list(self._match_entry(entry, target))
        if entry.latin and not entry.is_native:
            target_ranges += self._match_sounds(entry.latin[0], MIN_SYLLABLES, target)
        for target_start, target_end in target_ranges:
            # Without spaces, two listed spellings may be part of a compound: รองเท้าบูท.
            is_listed = target.text[target_start:target_end] in entry.local
            if (is_listed and not self.has_spaces) or self.is_whole_word(text, start, end):
                yield target_start, target_end

    def _match_entry(self, entry: Entry, target: _Text) -> Iterator[Range]:
        """Yield the ranges of `target` that are a local spelling of `entry` or its variant."""
        for spelling in entry.local:
            yield from _find_spelling(spelling, target)
        if entry.is_native:
            return
        short_forms = chain.from_iterable(map(self.list_short_forms, entry.local))
        for key in dict.fromkeys(map(self._get_key, [*entry.local, *short_forms])):
            for start, end in _find_key(key, target.units):
                if self._is_variant(target.text, start, end, entry.latin):
                    yield start, end

    def _match_sounds(self, latin: str, min_syllables: int, target: _Text) -> Iterator[Range]:
        if len(latin) > _MAX_LATIN_LENGTH or len(_LATIN_VOWEL.findall(latin)) < min_syllables:
            return
        lattices = self._get_lattices(latin)
        for unit in target.units[: max(0, len(target.units) + 1 - min_syllables)]:
            # Few units pass this test, and the readings of so short a text are cached.
            first_edges = self.read_sounds(target.text[unit.start : unit.end + 1], 0)
            first_sounds = {edge.sounds[:1] for edge in first_edges}
            for lattice in lattices:
                if lattice.first_sounds.isdisjoint(first_sounds):
                    continue
                ends = lattice.find_ends(target.text, unit.start, self.read_sounds, min_syllables)
                for end in sorted(ends & target.unit_ends):
                    if self._is_variant(target.text, unit.start, end, [latin]):
                        yield unit.start, end

    def _is_variant(self, text: str, start: int, end: int, latin: Sequence[str]) -> bool:
        """Return True if `text[start:end]`, which resembles the word `latin`, is no other word."""
        spelling = text[start:end]
        if owners := self.get_local_entries(spelling):
            # A dictionary may list the spelling under the plural.
            words = {*latin, *(word + "s" for word in latin)}
            return any(not words.isdisjoint(entry.latin) for entry in owners)
        return (
            self.may_be_variant(spelling)
            and not self.is_native_phrase(spelling)
            and self.is_whole_word(text, start, end)
        )

    def _build_lattices(self, latin: str) -> list[SoundLattice]:
        return self._sound_model.build_lattices(latin)

    def _build_key(self, spelling: str) -> str:
        key = ""
        for unit in self.split_units(spelling):
            key = _extend_key(key, unit.key)
        return key

    def _get_skeleton(self, spelling: str) -> str:
        """Return the consonant classes of `spelling`, without repeats."""
        sounds, index = "", 0
        for unit in self.split_units(spelling):
            if unit.latin and unit.is_foreign:
                sounds += self._sound_model.get_first_reading(unit.latin)
                continue
            index = max(index, unit.start)
            while index < unit.end:
                edge = next(iter(self.read_sounds(spelling, index)), SoundEdge(index + 1, ""))
                sounds, index = sounds + edge.sounds, edge.end
        return "".join(sound for sound, _ in groupby(sounds.translate(_CONSONANT_CLASSES)))


def get_latin_letters(word: str) -> str:
    """Return `word` without accents if that leaves only the letters a to z, and else ""."""
    letters = word if word.isascii() else strip_diacritics(word)
    return letters if _LATIN_WORD.fullmatch(letters) else ""


def _find_latin_runs(units: Sequence[Unit]) -> Iterator[_LatinRun]:
    for index, first in enumerate(units):
        letters, foreign_count = "", 0
        for word_count, unit in enumerate(units[index : index + _MAX_COMPOUND_WORDS], 1):
            if not unit.latin:
                break
            letters += unit.latin
            foreign_count += unit.is_foreign
            yield _LatinRun(first.start, unit.end, letters, word_count, foreign_count)


def _find_spelling(spelling: str, target: _Text) -> Iterator[Range]:
    if spelling in target.text:
        for unit in target.units:
            end = unit.start + len(spelling)
            if target.text.startswith(spelling, unit.start) and end in target.unit_ends:
                yield unit.start, end


def _extend_key(key: str, unit_key: str) -> str:
    """Return `key + unit_key`, with a letter that is doubled at the boundary written once."""
    # A word does not begin with a doubled letter, so the first would belong to another word.
    return key + (unit_key.removeprefix(key[-1]) if len(key) > 1 else unit_key)


def _find_key(key: str, units: Sequence[Unit]) -> Iterator[Range]:
    for index, first in enumerate(units):
        if not first.key or not key.startswith(first.key):
            continue
        prefix = ""
        for unit in units[index:]:
            prefix = _extend_key(prefix, unit.key)
            if not key.startswith(prefix):
                break
            if prefix == key:
                yield first.start, unit.end
