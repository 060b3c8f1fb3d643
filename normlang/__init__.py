"""Score speech recognition: what was misheard, never how it was written."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from normlang.errors import InputError
from normlang.model import Region, Segment
from normlang.version import VERSION as __version__

if TYPE_CHECKING:
    from normlang.adapters import jiwer_transform, meeteval_normalizer
    from normlang.evaluation import compare, evaluate
    from normlang.meetings.diarization import score_diarization
    from normlang.plugins import hookimpl
    from normlang.readers import read
    from normlang.result import Result
    from normlang.shortcuts import cer, normalize_pair, wer
    from normlang.statistics.ranking import rank_results as ranking
    from normlang.text.normalizer import Normalizer, normalize
    from normlang.text.policy import Policy

# Each name imports its module on first use, so that a program pays only for what it calls.
_LAZY_NAMES = {
    "Normalizer": "text.normalizer.Normalizer",
    "Policy": "text.policy.Policy",
    "Result": "result.Result",
    "cer": "shortcuts.cer",
    "compare": "evaluation.compare",
    "evaluate": "evaluation.evaluate",
    "hookimpl": "plugins.hookimpl",
    "jiwer_transform": "adapters.jiwer_transform",
    "meeteval_normalizer": "adapters.meeteval_normalizer",
    "normalize": "text.normalizer.normalize",
    "normalize_pair": "shortcuts.normalize_pair",
    "ranking": "statistics.ranking.rank_results",
    "read": "readers.read",
    "score_diarization": "meetings.diarization.score_diarization",
    "wer": "shortcuts.wer",
}
__all__ = [
    "InputError",
    "Normalizer",
    "Policy",
    "Region",
    "Result",
    "Segment",
    "__version__",
    "cer",
    "compare",
    "evaluate",
    "hookimpl",
    "jiwer_transform",
    "meeteval_normalizer",
    "normalize",
    "normalize_pair",
    "ranking",
    "read",
    "score_diarization",
    "wer",
]


def __getattr__(name: str) -> Any:
    if name not in _LAZY_NAMES:
        raise AttributeError(f"module 'normlang' has no attribute {name!r}")
    module_name, _, attribute = f"normlang.{_LAZY_NAMES[name]}".rpartition(".")
    return globals().setdefault(name, getattr(import_module(module_name), attribute))


def __dir__() -> list[str]:
    return __all__
