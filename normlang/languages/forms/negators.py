"""Finds the words that negate, in normalized text."""

import re
from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate, chain

from normlang.languages.forms.grammar import Grammar
from normlang.text.language import Mention
from normlang.text.phrases import AdjacencyTest, any_of, entries, groups, table

_MAX_WORD_TOKENS = 5


class Negators:
    """The table `negators` of a language's `meaning.toml`, which describes each list.

    In a script without spaces, a negator may be part of a token if `syllable_end` follows it.
    """

    def __init__(self, grammar: Grammar, syllable_end: str = "") -> None:
        data = grammar.data["negators"]

        def get_list(name: str) -> frozenset[str]:
            return frozenset(entries(data.get(name, "")))

        self._separator = " " if grammar.is_spaced else ""
        self._syllable_end = syllable_end
        all_groups = groups(data["groups"])
        self._senses = {word: group[0] for group in all_groups for word in group}
        self._plain_sense = all_groups[0][0]
        self._predicates, self._tags = get_list("predicates"), get_list("question_tags")
        self._complements = dict.fromkeys(get_list("before_predicates"), self._predicates)
        for negator, complements in table(data.get("only_before", {})).items():
            self._complements[negator] = self._complements.get(negator, frozenset()).union(
                complements
            )
        self._particles, self._answer_cues = get_list("also_questions"), get_list("answer_after")
        self._subjects, self._after_subject = get_list("subjects"), get_list("after_subject")
        self._non_predicates = get_list("non_predicates")
        self._word_initial, self._whole_words = get_list("word_initial"), get_list("whole_words")
        self._exceptions = get_list("exceptions")
        competing_words = get_list("competing_words")
        preceding = (
            self._exceptions | self._tags | self._answer_cues | self._subjects | competing_words
        )
        self.words_before = frozenset(" ".join(preceding).split())
        """The words that can affect a negator after them."""
        self.lexicon = preceding.union(
            self._senses,
            self._complements,
            self._predicates,
            self._non_predicates,
            *self._complements.values(),
        )
        """Every word and phrase that takes part in a decision."""
        negators = chain(self._senses, self._complements)
        self.trigger_words = frozenset(negator.split()[0] for negator in negators)

    def are_linked(self, first: str, second: str) -> bool:
        """Return True if `find_mentions` needs to see the two adjacent tokens together."""
        if self._links(first, second):
            return True
        if self._separator or not first or not second:
            return False
        # A segmenter may split a listed word, or join a negator or a predicate with other letters.
        if first + second in self._joined_lexicon:
            return True
        if not self._trigger.search(first):
            return False
        if second.startswith(first) or self._is_split_phrase(first, second):
            return True
        needs_predicate = first in self._complements or any(
            tag.endswith(first) for tag in self._tags
        )
        return needs_predicate and (
            second in self._joined_lexicon or self._has_phrase_at([second], 0, self.lexicon)
        )

    @cached_property
    def _joined_lexicon(self) -> str:
        return " ".join(self.lexicon)

    @cached_property
    def _links(self) -> AdjacencyTest:
        return AdjacencyTest(
            self.lexicon,
            (self._particles | self._after_subject, ["", *self._non_predicates]),
            (self._subjects, self._after_subject),
            (["", *self._answer_cues], self._particles),
            (self._tags, self._predicates),
            (self._senses, self._senses),
            *(([negator], complements) for negator, complements in self._complements.items()),
        )

    def find_mentions(self, text: str) -> list[Mention]:
        """Return the negators of `text`, which is normalized tokens joined by spaces."""
        tokens = text.split(" ")
        offsets = list(accumulate((len(token) + 1 for token in tokens), initial=0))
        ranges = self._segment_tokens(tokens)
        words = ["", *(self._separator.join(tokens[start:end]) for start, end in ranges), ""]
        mentions: list[Mention] = []
        for index, (start, end) in enumerate(ranges):
            previous, word, following = words[index : index + 3]
            if not self._trigger.search(word) or self._is_exception(word, tokens, end):
                continue
            if self._is_question(previous, word, following):
                continue
            if word not in self._senses and self._separator:
                word, end = tokens[start], start + 1  # The không of the competing word không phải.
            sense = self._find_sense(word, tokens, end)
            if not sense and self._is_between_subject_and_verb(previous, word, following):
                sense = self._plain_sense
            if sense:
                mention = Mention(offsets[start], offsets[end] - 1, "negation", sense)
                # A stuttered negator is one negation: không không, ไม่ ไม่ต้อง.
                if mentions and mentions[-1].end + 1 == mention.start and word.startswith(previous):
                    mention = mention._replace(start=mentions.pop().start)
                mentions.append(mention)
        return mentions

    def _segment_tokens(self, tokens: Sequence[str]) -> list[tuple[int, int]]:
        """Return the token ranges of the segmentation with the fewest words.

        Among equals, the one with the fewest exceptions wins: không + gian lận, "not cheating",
        rather than không gian, "space", + lận.
        """
        # For each start index: the counts of words and of exceptions, and the first word's end.
        best = {len(tokens): (0, 0, 0)}
        for start in reversed(range(len(tokens))):
            word_count, exception_count, _ = best[start + 1]
            best[start] = word_count + 1, exception_count, start + 1
            for end in range(start + 2, min(len(tokens), start + _MAX_WORD_TOKENS) + 1):
                word = self._separator.join(tokens[start:end])
                if word not in self.lexicon:
                    continue
                is_exception = self._is_exception(word, tokens, end)
                if is_exception or word not in self._tags:
                    word_count, exception_count, _ = best[end]
                    option = word_count + 1, exception_count + is_exception, end
                    best[start] = min(best[start], option)
        ranges, start = [], 0
        while start < len(tokens):
            ranges.append((start, end := best[start][2]))
            start = end
        return ranges

    def _is_exception(self, word: str, tokens: Sequence[str], end: int) -> bool:
        """Return True if `word`, which ends at the index `end` of `tokens`, negates nothing."""
        if word in self._tags:
            return not self._has_phrase_at(tokens, end, self._predicates)
        return word in self._exceptions

    def _has_phrase_at(self, tokens: Sequence[str], start: int, phrases: frozenset[str]) -> bool:
        """Without spaces, the phrase may be only the first part of a token: ได้ in ได้มา."""
        if not self._separator and start < len(tokens):
            token = tokens[start]
            if any(token[:length] in phrases for length in range(1, len(token))):
                return True
        ends = range(start + 1, min(len(tokens), start + _MAX_WORD_TOKENS) + 1)
        return any(self._separator.join(tokens[start:end]) in phrases for end in ends)

    def _is_question(self, previous: str, word: str, following: str) -> bool:
        """Return True for a particle with nothing to negate. "" is a boundary of the text."""
        if word not in self._particles or not previous or previous in self._answer_cues:
            return False
        return not following or following in self._non_predicates

    def _is_between_subject_and_verb(self, previous: str, word: str, following: str) -> bool:
        if word not in self._after_subject or previous not in self._subjects:
            return False
        return bool(following) and following not in self._non_predicates

    def _find_sense(self, word: str, tokens: Sequence[str], end: int) -> str:
        """Return the sense of the negator that `word` is or contains, or "". It ends at `end`."""
        if word in self._senses:
            return self._senses[word]
        if word in self._complements:
            has_complement = self._has_phrase_at(tokens, end, self._complements[word])
            return self._plain_sense if has_complement else ""
        if self._separator:
            return ""
        for match in self._inside_word.finditer(word):
            if match["negator"]:
                return self._senses[match["negator"]]
        following = tokens[end] if end < len(tokens) else ""
        return self._plain_sense if self._is_split_phrase(word, following) else ""

    def _is_split_phrase(self, token: str, following: str) -> bool:
        """Return True if `token` is a negator and its complement, or the start of that.

        The segmenter lacks dialect words, so it may split บ่ อยาก as บ่อ ยาก.
        """
        for negator, complements in self._complements.items():
            if token.startswith(negator):
                rest = token.removeprefix(negator)
                if rest in complements or rest + following in complements:
                    return True
        return False

    @cached_property
    def _trigger(self) -> re.Pattern[str]:
        return re.compile(any_of(self.trigger_words))

    @cached_property
    def _inside_word(self) -> re.Pattern[str]:
        anywhere = any_of(self._senses.keys() - self._word_initial - self._whole_words)
        return re.compile(
            f"(?:{any_of(self._exceptions)}|(?P<negator>{anywhere}|^{any_of(self._word_initial)}))"
            + self._syllable_end
        )
