"""Finds figures in normalized text, and gives each a key of its value and its unit."""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from normlang.languages.forms.grammar import Grammar
from normlang.languages.forms.spoken.amounts import NumberSuffix, take_number_suffix
from normlang.languages.forms.spoken.dates import take_date, take_named_date
from normlang.languages.forms.spoken.parser import format_decimal
from normlang.languages.forms.spoken.patterns import FigurePatterns, NumberSyntax
from normlang.languages.forms.spoken.scanner import (
    Component,
    Scanner,
    SpokenAmount,
    SpokenNumber,
)
from normlang.languages.forms.spoken.times import TimeParser
from normlang.text.language import Mention

DECIMAL = re.compile(r"\d+(?:\.\d+)?")
# In characters: how far a figure extends after its first words, and before a time.
_MAX_FIGURE_LENGTH, _MAX_LEAD_IN_LENGTH = 80, 24


class Figure(NamedTuple):
    mention: Mention
    components: list[Component]


class FigureFinder:
    def __init__(self, grammar: Grammar, syntax: NumberSyntax) -> None:
        self.grammar, self.patterns = grammar, FigurePatterns(grammar, syntax)
        self._get_list = self.patterns.get_list
        self._times = TimeParser(grammar)
        self._scale_words = tuple(grammar.lexicon.scales)

    def find_mentions(self, text: str) -> list[Mention]:
        """Return the figures of `text`, which is normalized tokens joined by spaces."""
        return [figure.mention for figure in self.find_figures(text)]

    def find_figures(self, text: str) -> Iterator[Figure]:
        scanner, previous_end = Scanner(self.patterns, text), 0
        # With a space before every token, the search skips from one token to the next.
        padded, search_start = " " + text, 0
        while True:
            scanner.components = []
            if scanner.is_inside_run:
                mention = self._take_figure(scanner)
            elif match := self.patterns.by_name["start"].search(padded, search_start):
                scanner.index = match.end() - 1
                mention = self._take_at_match(scanner, match)
                search_start = max(match.end() - 1, match.start() + 1)
            else:
                return
            if mention:
                if mention.kind == "time":
                    mention = self._add_lead_in(mention, text, previous_end)
                yield Figure(mention, scanner.components)
                search_start = previous_end = scanner.index = mention.end

    def _take_at_match(self, scanner: Scanner, match: re.Match[str]) -> Mention | None:
        start = match.start()
        if match["exception"]:
            # One that is all number words is a number before a unit: ba tư tuổi.
            words, end = match["exception"].split(), scanner.index
            is_numeric = all(word in self.grammar.lexicon.meanings for word in words)
            if not is_numeric or not self.patterns.by_name["unit"].match(scanner.text, end):
                return None
            scanner.index = start
            return self._take_figure(scanner)
        if match["key"]:
            key = self.patterns.keys[scanner.normalize_spaces(match["key"])]
            return Mention(start, scanner.index, "code", f"{key} |")
        if match["implied"]:
            return self._take_implied(scanner, start, scanner.normalize_spaces(match["implied"]))
        if match["month"]:
            key = take_date(scanner, None) or take_named_date(scanner)
            return Mention(start, scanner.index, "date", key) if key else None
        return self._take_figure(scanner)

    def _take_implied(self, scanner: Scanner, start: int, phrase: str) -> Mention:
        """Parse `phrase` as its paraphrase: gấp đôi as gấp hai, บ่ายโมง as สิบสามนาฬิกา."""
        paraphrase = self.patterns.paraphrases[phrase]
        following = scanner.text[scanner.index : scanner.index + _MAX_FIGURE_LENGTH]
        mention, components = next(self.find_figures(paraphrase + following))
        end = scanner.index + max(0, mention.end - len(paraphrase))
        for component in components:
            if not isinstance(component, SpokenNumber) and component.end == mention.end:
                scanner.components.append(component._replace(start=start, end=end))
        return mention._replace(start=start, end=end)

    def _add_lead_in(self, time: Mention, text: str, min_start: int) -> Mention:
        """Extend `time` over the sáng mai of sáng mai sáu giờ."""
        search_start = max(min_start, time.start - _MAX_LEAD_IN_LENGTH)
        lead_in = self.patterns.by_name["lead_in"].search(text, search_start, time.start)
        return time._replace(start=lead_in.start(), key=time.key + lead_in[1]) if lead_in else time

    def _take_figure(self, scanner: Scanner) -> Mention | None:
        """Consume a figure that starts with a qualifier, a cue or a number."""
        start = scanner.index
        qualifier = self.patterns.qualifiers.get(scanner.take("qualifier"), "")
        cue_start = scanner.index + 1 if qualifier else start
        if not (number := scanner.take_number() or self._take_cued_number(scanner)):
            scanner.rewind(start)
            return None
        if not qualifier and not number.cue:
            start = number.start
        if date := take_date(scanner, number):
            return Mention(start, scanner.index, "date", date)
        if self._is_indefinite(scanner, number):
            qualifier += f"~{number.value}"
            number, scanner.components = number._replace(value="", formal_value=""), []
        mention = self._take_after_number(scanner, number, cue_start)
        written_key = mention.written_key and qualifier + mention.written_key
        return mention._replace(start=start, key=qualifier + mention.key, written_key=written_key)

    def _take_cued_number(self, scanner: Scanner) -> SpokenNumber | None:
        if not (cue := scanner.take("cue")):
            return None
        if cue not in self._get_list("optional"):
            scanner.take("ordinal_marker")  # thế kỷ thứ mười một
        if cue in self._get_list("dotted"):
            return scanner.take_number("label", cue)
        return scanner.take_number(self.grammar.find_usage(cue, len(cue)), cue)

    def _take_after_number(self, scanner: Scanner, number: SpokenNumber, cue_start: int) -> Mention:
        """Consume the rest of a time or an amount. `number.cue` starts at `cue_start`."""
        cue, operands = number.cue, self._take_operands(scanner)
        kind, number_end = self.patterns.cue_kinds.get(cue, "number"), scanner.index
        # thứ ba tuần sau counts no weeks, and ร้อยละ is the unit itself.
        has_no_noun = cue in self._get_list("ordinal") or kind == "percent"
        noun = "" if has_no_noun else scanner.take("unit")
        if noun in self._get_list("hours") or (kind == "time" and not noun):
            start, prefix = (cue_start, cue) if kind == "time" else (number.start, "")
            key = self._times.take_key(scanner, start, prefix + number.words + noun)
            return Mention(start, scanner.index, "time", key)

        if noun and number.usage != "quantity":  # ปีสองพันห้าบาท is a price after all.
            number = scanner.reparse(number, is_score=False)
        elif not noun and self.grammar.find_cue_before("score", scanner.text, number.start):
            number = scanner.reparse(number, is_score=True)
        if kind == "percent":
            cue, suffix = "", NumberSuffix(kind, unit=self.grammar.units.percent.names[0])
            scanner.components.append(
                SpokenAmount(cue_start, number_end, number.value, suffix.unit)
            )
        else:
            suffix = take_number_suffix(scanner, number, number_end, noun)
        key = formal_key = self._format_key(number.value + operands, suffix, cue)
        if number.formal_value != number.value:
            formal_key = self._format_key(number.formal_value + operands, suffix, cue)
        is_bare = not operands and not suffix.fraction
        return Mention(
            number.start,
            scanner.index,
            suffix.kind or kind,
            key,
            is_bare and self._is_ambiguous(scanner, number, noun or suffix.unit),
            "" if formal_key == key else formal_key,
        )

    def _take_operands(self, scanner: Scanner) -> str:
        """Consume operators with their operands, and return them as symbols and values: ^-4."""
        operands = ""
        while operand := scanner.take_number_after("operator"):
            operands += self.patterns.operators[operand.cue] + operand.value
        return operands

    def _format_key(self, number_value: str, suffix: NumberSuffix, cue: str) -> str:
        value, unit = number_value + suffix.fraction, suffix.unit
        if unit in self.grammar.get_words("hour", "hours") and DECIMAL.fullmatch(value):
            return self._times.format_key(format_decimal(Decimal(value) * 60))
        for word in self._get_list("optional") if cue else ():
            cue = cue.removesuffix(word)
        if unit in self._get_list("optional_units"):
            return f"{value} |{cue or unit}"
        return f"{value} {unit}|{cue}"

    def _is_indefinite(self, scanner: Scanner, number: SpokenNumber) -> bool:
        """Return True if `number` starts with a scale word after a word such as "several"."""
        if not number.words.startswith(self._scale_words):
            return False
        return scanner.get_token_before(number.start) in self._get_list("some")

    def _is_ambiguous(self, scanner: Scanner, number: SpokenNumber, noun: str) -> bool:
        """Return True if `number` may be an ordinary word: an article, or a digit's homograph."""
        patterns, words = self.patterns, number.words
        if number.cue and number.value != "0":
            return False
        if words in patterns.ambiguous_runs:
            return not noun or (words in self._get_list("a") and noun in self._get_list("vague"))
        pair_before = f"{scanner.get_token_before(number.start)} {words}"
        if noun in self.grammar.units.by_name or pair_before in patterns.numeric_pairs:
            return False
        if f"{words} {scanner.get_token_after(number.end)}" in patterns.non_numeric_pairs:
            return True
        return not noun and pair_before in patterns.non_numeric_pairs
