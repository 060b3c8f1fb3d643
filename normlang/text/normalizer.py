"""The normalizer that other scorers import."""

import json
import unicodedata
import zlib
from collections.abc import Sequence
from dataclasses import asdict
from functools import cached_property, lru_cache
from itertools import islice
from typing import Any, NamedTuple

from normlang.errors import InputError
from normlang.text import annotations
from normlang.text.encoder import CharacterEncoder, Encoder
from normlang.text.extension import extend_language
from normlang.text.language import Tokenizer, find_language, find_registration
from normlang.text.pipeline import build_rules
from normlang.text.plugin_rules import load_plugin_rules
from normlang.text.policy import PRESETS, Policy, PolicySource, load_policy
from normlang.text.readings import Readings, every
from normlang.text.rewriter import Rewriter
from normlang.text.token_encoder import TokenEncoder
from normlang.version import VERSION

MAX_CACHE_ENTRIES = 400_000
_BATCH_SIZE = 1000
_MAX_EXAMINED_READINGS = 40
_MAX_SHOWN_READINGS = 3


class Explanation(NamedTuple):
    step: str
    """The rule's step, followed by its plugin in parentheses if it has one."""
    before: str
    after: str
    also: tuple[str, ...] = ()
    """A few of the other readings that scoring accepts."""


class Normalizer:
    """Callable on a string, and picklable.

    >>> Normalizer("vi")("Tăng 25%.")
    'tăng hai mươi lăm phần trăm'
    """

    def __init__(
        self, lang: str, policy: PolicySource = "default", aliases: Sequence[Sequence[str]] = ()
    ) -> None:
        self.policy = load_policy(policy)
        self.language = extend_language(find_language(lang), self.policy)
        self.aliases = tuple(map(tuple, aliases))
        self._rewriter = Rewriter(
            self.language, build_rules(self.language, self.policy, self.aliases)
        )
        self.segmenter = self.language.segmenter if self.policy.segment else None
        self._encoder = self._create_encoder()

    def __reduce__(self) -> tuple[Any, ...]:
        return get_normalizer, (self.language.code, self.policy, self.aliases)

    def __repr__(self) -> str:
        return f"<Normalizer {self.signature}>"

    def _create_encoder(self) -> Encoder:
        segmenter = self.segmenter
        return (
            CharacterEncoder(self._rewriter, segmenter)
            if segmenter
            else TokenEncoder(self._rewriter)
        )

    def get_encoder(self) -> Encoder:
        """Return an encoder with warm caches. Symbols of different encoders are not comparable."""
        if self._encoder.size > MAX_CACHE_ENTRIES:
            self._encoder = self._create_encoder()
        return self._encoder

    def __call__(self, text: str) -> str:
        if not isinstance(text, str):
            raise InputError(f"text must be a string, not {type(text).__name__}")
        encoder = self.get_encoder()
        return encoder.decode_batch(encoder.encode_batch([text]))[0]

    def all(self, texts: Sequence[str]) -> list[str]:
        """Normalize `texts` in batches, which is faster than one call for each."""
        normalized = []
        for start in range(0, len(texts), _BATCH_SIZE):
            encoder, batch = self.get_encoder(), texts[start : start + _BATCH_SIZE]
            normalized += encoder.decode_batch(encoder.encode_batch(batch))
        return normalized

    def explain(self, text: str) -> list[Explanation]:
        """Return the changes that the rules make to `text`, in order."""
        explanations = []
        for change in self._rewriter.rewrite_turns([text]).history:
            if not change.step:
                continue
            step = f"{change.step} ({change.plugin})" if change.plugin else change.step
            for start, end, new_text, form in change.edits:
                before, after = change.before[start:end], new_text.strip()
                also = _sample_readings(form.readings) if form and self.policy.matching else ()
                if also or before.strip() != after:
                    explanations.append(Explanation(step, before, after, also))
        return explanations

    @cached_property
    def signature(self) -> str:
        return self.get_signature(self.segmenter)

    def get_signature(self, tokenizer: Tokenizer | None) -> str:
        """Return the signature of a run that splits words with `tokenizer`, or at spaces."""
        tokenizer_label = "spaces"
        if tokenizer:
            from importlib.metadata import version

            tokenizer.check_installed()
            tokenizer_label = f"{tokenizer.name}-{version(tokenizer.package)}"
        preset = next((name for name, policy in PRESETS.items() if policy == self.policy), "custom")
        parts = {
            "normlang": VERSION,
            "lang": self.language.code,
            "tok": tokenizer_label,
            "policy": f"{preset}-{compute_digest(asdict(self.policy))}",
            "rules": compute_digest([dict(self.language.data), annotations.LABELS]),
            "plugins": ",".join(list_plugin_labels(self.language.code)),
            "unicode": unicodedata.unidata_version,
        }
        return "|".join(f"{key}:{value}" for key, value in parts.items() if value)


def _sample_readings(readings: Readings) -> tuple[str, ...]:
    """Return the shortest few of the first readings, other than the default."""
    _, *alternatives = dict.fromkeys(islice(every(readings), _MAX_EXAMINED_READINGS))
    return tuple(sorted(alternatives, key=len)[:_MAX_SHOWN_READINGS])


def list_plugin_labels(language_code: str) -> list[str]:
    """Return the name and version of each plugin that defines the language or adds rules to it."""
    labels = [find_registration(language_code).plugin_label]
    labels += load_plugin_rules(language_code).plugin_labels
    return [label for label in dict.fromkeys(labels) if label]


def compute_digest(data: object) -> str:
    """Return a short checksum of `data` as JSON."""
    return f"{zlib.crc32(json.dumps(data, sort_keys=True, default=str).encode()):08x}"


@lru_cache(maxsize=16)
def get_normalizer(
    lang: str, policy: Policy, aliases: tuple[tuple[str, ...], ...] = ()
) -> Normalizer:
    return Normalizer(lang, policy, aliases)


def normalize(text: str, lang: str, policy: PolicySource = "default") -> str:
    """Return the tokens of `text` in their default reading, joined by single spaces.

    >>> normalize("ลด 50%", lang="th")
    'ลด ห้าสิบ เปอร์เซ็นต์'
    """
    return get_normalizer(lang, load_policy(policy))(text)
