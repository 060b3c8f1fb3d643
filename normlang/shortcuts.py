"""One-call answers, for callers that need no `Result`."""

from functools import cache
from typing import Any

from normlang.corpus.inputs import parse_reference_text
from normlang.errors import InputError, check_type
from normlang.evaluation import Side, evaluate, make_settings
from normlang.metrics.counts import ErrorCounts
from normlang.metrics.metric import Totals
from normlang.metrics.registry import METRICS_BY_KEY
from normlang.metrics.scorer import get_scorer
from normlang.settings import Settings
from normlang.text.policy import PolicySource


def wer(
    refs: Side, hyps: Side, lang: str, policy: PolicySource = "default", **options: Any
) -> float:
    """Return the word error rate, pooled over the corpus. The arguments are those of `evaluate`.

    >>> wer("Tăng 25%.", "giảm hai mươi lăm phần trăm", lang="vi")
    0.16666666666666666
    """
    return _compute_rate("wer", refs, hyps, lang, policy, options)


def cer(
    refs: Side, hyps: Side, lang: str, policy: PolicySource = "default", **options: Any
) -> float:
    """Return the character error rate, pooled over the corpus.

    >>> cer("ลด 50%", "ลดห้าสิบเปอร์เซ็นต์", lang="th")
    0.0
    """
    return _compute_rate("cer", refs, hyps, lang, policy, options)


def _compute_rate(
    key: str, refs: Side, hyps: Side, lang: str, policy: PolicySource, options: dict[str, Any]
) -> float:
    if isinstance(refs, str) and isinstance(hyps, str) and policy == "default" and not options:
        # Pairing and building a `Result` would take as long as scoring one pair.
        scorer = get_scorer(_get_default_settings(lang, key))
        [statistics] = scorer.score_texts([parse_reference_text(refs)], [[hyps]])
        sums = {name: column[0] for name, column in statistics.columns.items()}
        counts: ErrorCounts = METRICS_BY_KEY[key].summarize(Totals(sums))
    else:
        counts = evaluate(refs, hyps, lang, policy, metrics=[key], **options).get(key)
    if counts.rate is None:
        raise InputError(
            f"refs has no words, so {key} is undefined; normlang.evaluate gives the error counts"
        )
    return counts.rate


@cache
def _get_default_settings(lang: str, key: str) -> Settings:
    return make_settings(lang, metrics=[key])


def normalize_pair(
    ref: str, hyp: str, lang: str, policy: PolicySource = "default", *, unit: str | None = None
) -> tuple[str, str]:
    """Return the words that WER compares, joined by spaces, for another scorer to count.

    Unlike `normalize`, it spells accepted readings in `hyp` as they are in `ref`. The syllables
    of a word are joined by underscores.

    >>> normalize_pair("Họp lúc 8h30.", "họp lúc tám rưỡi", lang="vi")
    ('họp lúc tám giờ ba mươi', 'họp lúc tám giờ ba mươi')
    """
    check_type("ref", ref, str, "a string")
    check_type("hyp", hyp, str, "a string")
    settings = make_settings(lang, policy, unit=unit, metrics=["wer"])
    [batch] = get_scorer(settings).aligner.align_texts([parse_reference_text(ref)], [[hyp]])
    ref_text, hyp_text = (
        " ".join(word.replace(" ", "_") for word in batch.vocabulary.decode(side.codes[0]))
        for side in (batch.ref, batch.hyp)
    )
    return ref_text, hyp_text
