"""normlang as the front end of other scorers, which get default readings without matching."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from normlang.text.normalizer import Normalizer
from normlang.text.policy import PolicySource


@dataclass(frozen=True)
class _NormalizeTransform:
    normalizer: Normalizer
    keeps_spaces: bool

    def __call__(self, texts: str | list[str]) -> list[str]:
        normalized = self.normalizer.all([texts] if isinstance(texts, str) else texts)
        return normalized if self.keeps_spaces else [text.replace(" ", "") for text in normalized]


def jiwer_transform(
    lang: str, policy: PolicySource = "default", *, characters: bool = False
) -> Any:
    """Return a `jiwer.Compose` for either side of `jiwer.wer` or, with `characters`, `jiwer.cer`.

    >>> import jiwer
    >>> vi = jiwer_transform("vi")
    >>> jiwer.wer("Tăng 5%.", "tăng năm phần trăm", reference_transform=vi, hypothesis_transform=vi)
    0.0
    """
    import jiwer

    normalizer = Normalizer(lang, policy)
    keeps_spaces = not (characters and normalizer.language.segmenter)
    transform: Any = _NormalizeTransform(normalizer, keeps_spaces)
    reducer = jiwer.ReduceToListOfListOfChars if characters else jiwer.ReduceToListOfListOfWords
    return jiwer.Compose([transform, reducer()])


def meeteval_normalizer(
    lang: str, policy: PolicySource = "default"
) -> Callable[[Mapping[str, Any]], dict[str, Any]]:
    """Return a function of one SegLST segment, for `SegLST.map` or meeteval's `normalizer=`.

    >>> meeteval_normalizer("vi")({"speaker": "Lan", "words": "Quý 3."})
    {'speaker': 'Lan', 'words': 'quý ba'}
    """
    normalizer = Normalizer(lang, policy)
    return lambda segment: {**segment, "words": normalizer(segment["words"])}
