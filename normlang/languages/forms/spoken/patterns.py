"""The words of which spoken figures consist, and the patterns that match them."""

from collections.abc import Iterable
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from normlang.languages.forms.grammar import TOKEN_END, TOKEN_START, Grammar
from normlang.languages.forms.spoken.parser import NumberParser
from normlang.text.lazy_pattern import LazyPattern
from normlang.text.phrases import AdjacencyTest, any_of, entries
from normlang.text.readings import every, seq


class NumberSyntax(NamedTuple):
    """Where a number starts and ends, in a language whose number words have other meanings."""

    run_pattern: str
    """Matches consecutive number words."""
    ambiguous_runs: Iterable[str]
    """Runs that are no figure without a cue or a unit, such as the article một."""
    trigger_words: Iterable[str]
    """Every run contains one of these words."""


class FigurePatterns:
    """The table `figures` of the rule data, and the other words that belong to a figure."""

    def __init__(self, grammar: Grammar, syntax: NumberSyntax) -> None:
        self.grammar, self.syntax, self.parser = grammar, syntax, NumberParser(grammar)
        self._lists = {name: entries(text) for name, text in grammar.data["figures"].items()}
        get_list = self.get_list
        self.ambiguous_runs = frozenset(syntax.ambiguous_runs)
        self.months = {name: month for month, names in grammar.months.items() for name in names}
        if grammar.style["says_year"]:  # The months are numbered, so any reading names one.
            for month in grammar.months:
                readings = seq(grammar.get_readings("month"), grammar.read_cardinal(int(month)))
                self.months |= dict.fromkeys(every(readings), month)
        self.cue_kinds = {
            cue: kind for kind in ("number", "date", "time") for cue in get_list(kind)
        }
        self.cue_kinds |= dict.fromkeys(grammar.get_words("percent_before"), "percent")
        self.qualifiers = self._load_mapping("figure_qualifiers")
        self.suffixes = self._load_mapping("figure_suffixes")
        self.operators = self._load_mapping("figure_operators")
        self.keys = self._load_mapping("keypad_keys")
        self.paraphrases = self._load_mapping("implied_figures")
        """Phrases that are figures without a number word, and a wording of each that has one."""
        space, half = " " if grammar.is_spaced else "", grammar.get_words("half")[0]
        for unit in get_list("halved"):
            self.paraphrases[unit + space + half] = f"{get_list('a')[0]} {unit} {half}"

        self.non_numeric_pairs = set(self._list_homograph_pairs())
        """Pairs of tokens in which a lone digit's name is an ordinary word: chín rồi."""
        self.numeric_pairs = {
            f"{cue} {row['word']}"
            for row in grammar.data.get("homographs", ())
            for cue in get_list("quantity_cues")
        }
        self._parts: dict[str, Iterable[str]] = {
            "unit": (*grammar.units.by_name, *get_list("counters"), *get_list("hours")),
            "month": self.months,
            "named": get_list("named"),
            "subunit": list(chain(*grammar.units.subunits.values())),
            "day_part": grammar.cues["day_part"].phrases if "day_part" in grammar.cues else (),
            "before_hour": grammar.get_words("before_hour"),
            "final_digit": grammar.get_words("final_one", "final_four"),
            "year": grammar.get_words("year"),
            "ordinal_marker": get_list("ordinal_marker"),
            "date_link": grammar.get_words("of", "definite_article"),
            "suffix": self.suffixes,
            "operator": self.operators,
            **{
                name: grammar.get_words(name)[:1]
                for name in ("half", "over", "per", "minute", "and")
            },
        }
        self._prefixes = (
            *self.cue_kinds,
            *self.qualifiers,
            *get_list("ordinal"),
            *get_list("some"),
            *grammar.cues["score"].phrases,
        )
        self._lead_in = [get_list(name) for name in ("day_part_before", "which_day", "at")]

        named_figures = (*self.months, *get_list("named"), *self.paraphrases, *self.keys)
        number_words = frozenset(syntax.trigger_words)
        self.trigger_words = number_words.union(
            words[-1] for words in map(str.split, named_figures) if number_words.isdisjoint(words)
        )
        """Every figure contains one of these words."""
        self.phrases = (
            *get_list("exceptions"),
            *named_figures,
            *self.non_numeric_pairs,
            *self.numeric_pairs,
        )
        before = (*grammar.lexicon.meanings, *self._prefixes, *chain(*self._lead_in))
        after = (*grammar.lexicon.meanings, *chain(*self._parts.values()))
        self.words_before = frozenset(word for phrase in before for word in phrase.split())
        self.words_after = frozenset(word for phrase in after for word in phrase.split())

    def get_list(self, name: str) -> tuple[str, ...]:
        """Return the list `name` of the table `figures`. An undefined list is empty."""
        return self._lists.get(name, ())

    def _load_mapping(self, name: str) -> dict[str, str]:
        return {key: values[0] for key, values in self.grammar.load_table(name).items()}

    def _list_homograph_pairs(self) -> Iterable[str]:
        for row in self.grammar.data.get("homographs", ()):
            yield from (f"{word} {row['word']}" for word in entries(row.get("after", "")))
            yield from (f"{row['word']} {word}" for word in entries(row.get("before", "")))

    @cached_property
    def links(self) -> AdjacencyTest:
        """The adjacent words that the patterns need to see together.

        Any part of a figure may follow any other, and a lone nửa needs a word after it.
        """
        number_words = self.grammar.lexicon.meanings
        parts = [*number_words, *chain(*self._parts.values())]
        lead_in = list(chain(*self._lead_in))
        return AdjacencyTest(
            self.phrases,
            ([*self._prefixes, *lead_in, *parts, *self.paraphrases], parts),
            (self.qualifiers, self.cue_kinds),
            (lead_in, lead_in),
            (number_words, [""]),
        )

    @cached_property
    def by_name(self) -> dict[str, LazyPattern]:
        """The patterns by name. Group 1 of each part of a figure is its text."""
        build_pattern = self.grammar.build_token_pattern
        parts = {name: build_pattern(phrases) for name, phrases in self._parts.items()}
        parts["month"] = self._build_month_pattern()
        parts["qualifier"] = build_pattern(self.qualifiers)
        patterns = {name: f" ?({part}){TOKEN_END}" for name, part in parts.items()}
        # A segmenter may join the end of a number with the start of its unit.
        run_end = TOKEN_END
        if not self.grammar.is_spaced:
            run_end = f"(?:{TOKEN_END}|(?={parts['unit']}{TOKEN_END}))"
        patterns["run"] = f" ?({self.syntax.run_pattern}){run_end}"
        patterns["cue"] = f" ?({build_pattern(self.cue_kinds)})"
        prefix = build_pattern([*self.cue_kinds, *self.qualifiers])
        # anh hai is no exception in anh hai trăm nghìn.
        exception = (
            f"{build_pattern(self.get_list('exceptions'))}{TOKEN_END}"
            f"(?! {self._continuation_pattern})"
        )
        patterns["start"] = (
            f" (?:(?P<exception>{exception})"
            f"|(?P<implied>{build_pattern(self.paraphrases)}){TOKEN_END}"
            f"|(?P<key>{build_pattern(self.keys)}){TOKEN_END}"
            f"|(?=(?P<month>{parts['month']}|{parts['named']})"
            f"|(?:{prefix} ?){{0,2}}{self.parser.word_pattern}))"
        )
        day_part, day, preposition = map(build_pattern, self._lead_in)
        patterns["lead_in"] = f"{TOKEN_START}({day_part}(?: {day})?)(?: {preposition})? $"
        return {name: LazyPattern(pattern) for name, pattern in patterns.items()}

    @cached_property
    def _continuation_pattern(self) -> str:
        """Matches the words that can only continue a number: scales, and final digits."""
        grammar = self.grammar
        words = grammar.get_words("tens", "final_one", "final_four", "final_five")
        return grammar.build_token_pattern([*words, *grammar.lexicon.scales]) + TOKEN_END

    def _build_month_pattern(self) -> str:
        """Return a pattern for the months. tháng mười is none in tháng mười lăm or mười ba."""
        grammar, build_pattern = self.grammar, self.grammar.build_token_pattern
        numbered = [name for name in self.months if name.split()[-1] in grammar.lexicon.meanings]
        named = build_pattern(self.months.keys() - numbered)
        if not numbered:
            return named
        ten, digit = any_of(grammar.get_words("ten")), build_pattern(grammar.get_words(*"346789"))
        continuation = self._continuation_pattern
        teen = f"(?<={ten}) {digit}(?! {continuation})"
        return f"(?:{named}|{build_pattern(numbered)}(?! {continuation}|{teen}))"
