"""The logic that Thai and Lao share: the order of combining marks, and the repetition sign."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from normlang.text.edits import Edit, Rule, spoken
from normlang.text.readings import PLAIN, alt

# The number of characters before a repetition sign that it can repeat.
_REPETITION_CONTEXT_SIZE = 24
_MAX_REPETITIONS = 8


@dataclass(frozen=True)
class Abugida:
    """The letters of a script. The first four fields are character classes, without brackets."""

    consonants: str
    vowel_marks: str
    tone_marks: str
    signs: str
    """The other combining marks, which follow the tone mark."""
    nikhahit: str
    sara_aa: str
    sara_am: str
    """The vowel that looks like `nikhahit` followed by `sara_aa`."""
    ligatures: Mapping[str, str]
    """Maps two letters to the sequence that they look like: เเ to แ."""

    def build_repair_rule(self) -> Rule:
        """Return the rule for text that looks correct, but has other or reordered code points."""
        marks = f"[{self.vowel_marks}{self.tone_marks}{self.signs}{self.nikhahit}]"
        vowel = f"[{self.sara_aa}{self.sara_am}]"
        ligature = "|".join(rf"{first}\s*+{second}" for first, second in map(tuple, self.ligatures))
        cluster = re.compile(
            rf"(?:\s*+{marks})+(?:\s*+{vowel}(?:\s*+{marks})*)?|{vowel}(?:\s*+{marks})+|{ligature}"
        )
        # Most rows need no repair, and two simple patterns show that faster than `cluster` does.
        misplaced_mark = re.compile(
            rf"{marks}(?<![{self.consonants}].)"
            rf"(?<![{self.vowel_marks}][{self.tone_marks}{self.signs}])"
        )
        firsts, seconds = ("".join(letters) for letters in zip(*self.ligatures, strict=True))
        mistyped_letter = re.compile(
            rf"[{firsts}{self.nikhahit}](?:(?<={self.nikhahit})|\s*+[{seconds}])"
        )

        def repair_clusters(text: str) -> Iterator[Edit]:
            for match in cluster.finditer(text):
                typed = "".join(match[0].split())
                repaired = self.ligatures.get(typed) or self._order_marks(typed)
                if repaired != match[0]:
                    yield Edit(*match.span(), repaired)

        def may_need_repair(text: str) -> object:
            return misplaced_mark.search(text) or mistyped_letter.search(text)

        return Rule("repair", repair_clusters, may_need_repair)

    def _order_marks(self, typed: str) -> str:
        """Return each mark of `typed` once: vowel marks, tone marks, signs, and then a vowel."""
        if self.nikhahit in typed and (self.sara_aa in typed or self.sara_am in typed):
            typed = typed.replace(self.nikhahit, "").replace(self.sara_aa, self.sara_am)
        distinct = "".join(dict.fromkeys(typed))
        classes = (
            self.vowel_marks + self.nikhahit,
            self.tone_marks,
            self.signs,
            self.sara_aa + self.sara_am,
        )
        ordered = (mark for letters in classes for mark in re.findall(f"[{letters}]", distinct))
        return "".join(dict.fromkeys(ordered))


def build_repetition_rule(
    sign: str, letters: str, list_repeated_phrases: Callable[[str], Sequence[str]]
) -> Rule:
    """Return the rule that reads `sign` as a repetition of the words before it.

    `letters` is the script's character class. `list_repeated_phrases` receives the text before the
    sign, without spaces, and returns the endings that the sign can repeat, the default first.
    """
    signs = re.compile(rf"\s?{sign}(?:\s?{sign})*")
    reversed_phrase = re.compile(rf"\s?[A-Za-z]+|[{letters}\s]+")

    def read_repetitions(text: str) -> Iterator[Edit]:
        for match in signs.finditer(text):
            context_start = max(0, match.start() - _REPETITION_CONTEXT_SIZE)
            context = text[context_start : match.start()].rpartition(sign)[2]
            phrase_match = reversed_phrase.match(context[::-1])
            phrase = "".join(phrase_match[0][::-1].lower().split()) if phrase_match else ""
            if not phrase:
                yield Edit(*match.span(), " ")
                continue
            count = min(match[0].count(sign), _MAX_REPETITIONS)
            options = (" ".join([ending] * count) for ending in list_repeated_phrases(phrase))
            yield spoken(text, *match.span(), alt(*options), PLAIN)

    return Rule("spelling", read_repetitions, re.compile(sign).search, on_words=False)
