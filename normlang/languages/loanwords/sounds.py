"""Tests whether a local spelling is a pronunciation of a Latin word.

The Latin word becomes a lattice of local sounds, one character each. The local spelling matches
only if its sounds consume one path of the lattice exactly. A doubled sound counts as one, since
local spellings repeat a consonant across syllables: ten-nít, มีตติ้ง.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import product
from typing import NamedTuple

from normlang.languages.loanwords.graphemes import Grapheme, GraphemeParser
from normlang.text.phrases import entries

_SILENCE = "-"

type _State = tuple[int, str]
"""The index of the next slot, and the sounds that remain of the current one."""


class SoundEdge(NamedTuple):
    """One way to read a local spelling from some index up to `end`."""

    end: int
    sounds: str
    syllable_count: int = 1


type SoundReader = Callable[[str, int], Iterable[SoundEdge]]


class SoundLattice:
    """A sequence of slots, each with the strings of sounds that one grapheme may stand for."""

    def __init__(self, slots: Sequence[frozenset[str]]) -> None:
        self._slots = slots
        self._final_state = (len(slots), "")
        self._start_states = frozenset(self._expand_slot(0))
        self.first_sounds = frozenset(sounds[:1] for _, sounds in self._start_states)

    def find_ends(self, text: str, start: int, read: SoundReader, min_syllables: int) -> set[int]:
        """Return each `end` for which `text[start:end]` consumes a whole path."""
        ends = set()
        pending = [(start, self._start_states, "", 0)]
        visited = set(pending)
        while pending:
            index, states, last_sound, syllable_count = pending.pop()
            if self._final_state in states and syllable_count >= min_syllables:
                ends.add(index)
            for edge in read(text, index):
                # Before the first vowel, a doubled sound would be the end of another word.
                doubled_sound = last_sound if syllable_count else ""
                if next_states := self._consume_sounds(states, edge.sounds, doubled_sound):
                    count = min(syllable_count + edge.syllable_count, min_syllables)
                    node = (edge.end, next_states, edge.sounds[-1:] or last_sound, count)
                    if node not in visited:
                        visited.add(node)
                        pending.append(node)
        return ends

    def _consume_sounds(
        self, states: frozenset[_State], sounds: str, last_sound: str
    ) -> frozenset[_State]:
        for sound in sounds:
            advanced = self._advance_states(states, sound)
            advanced |= self._advance_states(advanced, sound)
            states = states.union(advanced) if sound == last_sound else frozenset(advanced)
            if not states:
                break
            last_sound = sound
        return states

    def _advance_states(self, states: Iterable[_State], sound: str) -> set[_State]:
        advanced: set[_State] = set()
        for slot_index, remaining in states:
            if remaining == sound:
                advanced.update(self._expand_slot(slot_index))
            elif remaining.startswith(sound):
                advanced.add((slot_index, remaining[1:]))
        return advanced

    def _expand_slot(self, slot_index: int) -> Iterator[_State]:
        if slot_index == len(self._slots):
            yield self._final_state
            return
        for sounds in self._slots[slot_index]:
            if sounds:
                yield slot_index + 1, sounds
            else:
                yield from self._expand_slot(slot_index + 1)


class SoundModel:
    """Builds lattices from the `vowels`, `onsets` and `codas` tables of a language's rule data."""

    def __init__(self, tables: Mapping[str, Mapping[str, str]]) -> None:
        self._parser = GraphemeParser()
        self._vowels, self._onsets, self._codas = (
            {phoneme: _parse_options(options) for phoneme, options in tables[name].items()}
            for name in ("vowels", "onsets", "codas")
        )

    def build_lattices(self, word: str) -> list[SoundLattice]:
        """Return the lattices of a lower-case ASCII `word`."""
        return [SoundLattice(self._build_slots(parse)) for parse in self._parser.parse(word)]

    def get_first_reading(self, word: str) -> str:
        """Return the sounds of `word` with the first option of each grapheme and phoneme."""
        graphemes = self._parser.parse(word)[0]
        phonemes = [phoneme for grapheme in graphemes for phoneme in grapheme.options[0]]
        return "".join((self._vowels.get(name) or self._onsets[name])[0] for name in phonemes)

    def _build_slots(self, graphemes: Sequence[Grapheme]) -> list[frozenset[str]]:
        slots = []
        is_after_vowel = False
        for index, grapheme in enumerate(graphemes):
            following = graphemes[index + 1].options if index + 1 < len(graphemes) else [()]
            is_before_vowel = any(option and option[0] in self._vowels for option in following)
            sounds: set[str] = set()
            for phonemes in grapheme.options:
                choices = [
                    self._get_sounds(phoneme, is_after_vowel, is_before_vowel and is_last)
                    for phoneme, is_last in _mark_last(phonemes)
                ]
                sounds.update(map("".join, product(*choices)))
            slots.append(frozenset(sounds))
            is_after_vowel = is_after_vowel or grapheme.letters[0] in "aeiouy"
        return slots

    def _get_sounds(self, phoneme: str, is_after_vowel: bool, is_before_vowel: bool) -> list[str]:
        if phoneme in self._vowels:
            return self._vowels[phoneme]
        onsets = self._onsets[phoneme]
        codas = self._codas.get(phoneme, []) if is_after_vowel else []
        if not is_before_vowel:
            return onsets + codas
        # Between vowels, a consonant may close one syllable and open the next: mét-xi.
        return onsets + [coda + onset for coda in codas for onset in onsets]


def _parse_options(options: str) -> list[str]:
    return [option.replace(_SILENCE, "") for option in entries(options)]


def _mark_last(phonemes: Sequence[str]) -> Iterator[tuple[str, bool]]:
    for position, phoneme in enumerate(phonemes, 1):
        yield phoneme, position == len(phonemes)
