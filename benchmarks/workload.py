"""Seeded workloads, spliced from real sentences.

References keep case, punctuation and digits. Hypotheses are lower case and unpunctuated, and
about 10% of their words are wrong.
"""

import json
import os
import random
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from normlang import Segment, read

CORPORA = Path(__file__).parent.parent / "corpora"
type Pair = tuple[str, str]


def find_public_data(name: str) -> Path | None:
    """Return the path `name` in the directory NORMLANG_PUBLIC_DATA, if it exists."""
    directory = os.environ.get("NORMLANG_PUBLIC_DATA")
    return path.resolve() if directory and (path := Path(directory, name)).exists() else None


def _read_texts(lang: str) -> list[str]:
    if path := find_public_data(f"text/{lang}.txt"):
        return path.read_text("utf-8").splitlines()
    if path := find_public_data(f"fleurs-{lang}/ref.jsonl"):
        return list(read(path).texts)
    if not (directory := CORPORA / f"sample/meeting-{lang}").exists():
        return (CORPORA / "sample/utterances-en/ref.txt").read_text("utf-8").splitlines()
    turns = json.loads((directory / "ref.seglst.json").read_bytes())
    lines = (CORPORA / f"sample/utterances-{lang}/ref.txt").read_text("utf-8").splitlines()
    return [*lines, *(turn["words"] for turn in turns)]


@cache
def _read_sentences(lang: str) -> list[list[str]]:
    tokenize = list if lang in ("zh", "ja") else str.split
    if lang == "th":
        from pythainlp.tokenize import word_tokenize as tokenize
    return [words for words in map(tokenize, _read_texts(lang)) if words]


class WorkloadGenerator:
    def __init__(self, lang: str, seed: int) -> None:
        self.lang = lang
        self.random = random.Random(seed)
        self.separator = "" if lang in ("th", "zh", "ja") else " "
        self.all_sentences = _read_sentences(lang)
        self.sentences = [words for words in self.all_sentences if len(words) >= 4]
        self.vocabulary = [word for words in self.sentences for word in words if word.isalpha()]

    def generate_reference(self) -> list[str]:
        """Splice two sentences, so that caching whole utterances gains nothing."""
        head, tail = self.random.choices(self.sentences, k=2)
        return head[: self.random.randint(2, 14)] + tail[-self.random.randint(2, 14) :]

    def generate_hypothesis(self, ref_words: list[str]) -> str:
        words = []
        for word in ref_words:
            draw = self.random.random()
            if draw < 0.07:
                words.append(self.random.choice(self.vocabulary))
            elif draw >= 0.09:
                words.append(word.strip(".,;:!?\"'“”()"))
            if draw > 0.99:
                words.append(self.random.choice(self.vocabulary))
        return self.separator.join(words).lower()

    def generate_pair(self, ref_words: list[str]) -> Pair:
        return self.separator.join(ref_words), self.generate_hypothesis(ref_words)

    def generate_pairs(self, count: int) -> list[Pair]:
        return [self.generate_pair(self.generate_reference()) for _ in range(count)]

    def generate_meeting(self, minutes: int) -> Iterator[tuple[Segment, Segment]]:
        """Six speakers with some overlap. One turn in 20 has the wrong speaker."""
        start, speaker = 0.0, 0
        while start < minutes * 60:
            ref, hyp = self.generate_pair(self.generate_reference())
            speaker = (speaker + self.random.randint(1, 5)) % 6
            label = self.random.randrange(6) if self.random.random() < 0.05 else speaker
            end = start + 1 + len(ref) / 20
            turn = Segment(ref, None, "m", f"person{speaker}", round(start, 2), round(end, 2))
            yield turn, turn._replace(text=hyp, speaker=f"spk{5 - label}")
            start = end + self.random.uniform(-0.9, 0.6)

    def generate_figure(self) -> str:
        """Return a number, an amount, a date or a time, as Vietnamese writes it."""
        draw = self.random.randint
        figures = (
            f"{draw(0, 9999)}",
            f"{draw(1, 99)},{draw(1, 9)}%",
            f"{draw(1, 999)}.{draw(0, 999):03}.000đ",
            f"{draw(1, 28)}/{draw(1, 12)}/{draw(1950, 2030)}",
            f"{draw(0, 23)}h{draw(0, 59):02}",
            f"{draw(1, 500)} km",
        )
        return self.random.choice(figures)

    def generate_terms(self, count: int) -> list[str]:
        """Return distinct phrases, of which at most a fifth occur in the text."""
        phrases = sorted({" ".join(words[1:3]).lower() for words in self.sentences})
        phrases = [phrase for phrase in phrases if phrase.replace(" ", "").isalpha()]
        terms = set(self.random.sample(phrases, min(len(phrases), count // 5)))
        while len(terms) < count:
            terms.add(" ".join(self.random.choices(self.vocabulary, k=3)).lower())
        return sorted(terms)
