"""The text of a new study file, with comments in the report language."""

import json
from collections.abc import Iterator, Mapping

from normlang.report.messages import Message, Translator, find_label
from normlang.study.dimensions import DEFAULT_WEIGHTS, Weighting
from normlang.study.starter import Starter
from normlang.study.study_file import HISTORY_FILE_NAME, STUDY_FORMAT

_CONDITION_KEYS = (
    *("model", "date", "diarization", "keyword_biasing", "chunking", "processing_seconds"),
)


def render_starter(starter: Starter, language: str) -> str:
    translator = Translator(language)
    top_level_values = {
        "format": STUDY_FORMAT,
        "title": "",
        "lang": starter.lang,
        "reference": starter.reference,
        "terms": starter.terms,
        "policy": "default",
        "corrections": "",
        "audio": "",
        "audio_seconds": "",
        "history": HISTORY_FILE_NAME,
        "worst_marks": Weighting.worst_marks,
    }
    lines = [
        f"# {translator.translate(Message('study.starter.introduction'))}",
        f"# {translator.translate(Message('study.starter.instructions'))}",
        *_format_assignments(top_level_values, translator),
        "",
        "[weights]",
        *(f"{key} = {weight:g}" for key, weight in DEFAULT_WEIGHTS.items()),
    ]
    for system in starter.systems:
        empty_values = {key: "" for key in _CONDITION_KEYS if key not in system}
        lines += ["", "[[system]]", *_format_assignments(system | empty_values, translator)]
    return "\n".join(lines) + "\n"


def _format_assignments(values: Mapping[str, object], translator: Translator) -> Iterator[str]:
    """Yield a TOML line for each key, with its comment if the catalog has one."""
    for key, value in values.items():
        # A JSON string is also a TOML basic string.
        literal = json.dumps(value, ensure_ascii=False) if isinstance(value, str) else f"{value:g}"
        comment = translator.translate(find_label("study.starter.comment", key, default=""))
        yield f"{key} = {literal}  # {comment}" if comment else f"{key} = {literal}"
