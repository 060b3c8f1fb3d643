"""Converts the Python values that `evaluate` accepts to transcripts."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import replace
from os import PathLike
from typing import Any

from normlang.errors import InputError
from normlang.model import Lines, Segment, Transcript
from normlang.readers import ReadOptions, read
from normlang.readers.alternations import parse_brace_alternations
from normlang.readers.values import InvalidValueError

_REFERENCE_OPTIONS, _HYPOTHESIS_OPTIONS = ReadOptions(), ReadOptions().for_hypotheses()


def load_transcripts(
    refs: Any, systems: Mapping[str, Any], parameter: str = "hyps"
) -> tuple[Transcript, list[Transcript]]:
    """Return the reference and each system. `parameter` names the systems in error messages."""
    ref = _load_transcript(refs, "reference", "refs", _REFERENCE_OPTIONS)
    if not isinstance(refs, Transcript | PathLike):
        ref = _parse_alternations(ref)
    index = refs.index if _is_pandas(refs) else None
    transcripts = []
    for name, hyps in systems.items():
        label = parameter if parameter == "hyps" else f"{parameter}[{name!r}]"
        if _is_pandas(hyps) or _is_arrow(hyps):
            # An empty cell of a system's column is an empty hypothesis.
            values = list_values(reorder_column(hyps, index, label), label)
            hyps = ["" if value is None else value for value in values]
        transcripts.append(_load_transcript(hyps, name, label, _HYPOTHESIS_OPTIONS))
    return ref, transcripts


def get_index(refs: Any) -> Sequence[Hashable] | None:
    """Return the caller's label for each reference: a pandas index, or the keys of a mapping."""
    if _is_pandas(refs):
        return refs.index  # type: ignore[no-any-return]
    return list(refs) if isinstance(refs, Mapping) else None


def _is_pandas(value: Any) -> bool:
    return hasattr(value, "isna") and hasattr(value, "reindex") and hasattr(value, "index")


def _is_arrow(value: Any) -> bool:
    return hasattr(value, "to_pylist")


def list_values(column: Any, parameter: str) -> list[Any]:
    """Return the values of a sequence, a pandas column or an Arrow array. A null is None."""
    if hasattr(column, "columns"):
        raise InputError(f"{parameter} is a table; pass one of its columns, such as table['text']")
    if _is_pandas(column):
        return [
            None if is_null else value for value, is_null in zip(column, column.isna(), strict=True)
        ]
    if _is_arrow(column):
        return list(column.to_pylist())
    if not isinstance(column, Iterable) or isinstance(column, bytes | set | frozenset):
        raise InputError(
            f"{parameter} is of type {type(column).__name__}; give a string, a list or a mapping"
        )
    return list(column)


def reorder_column(column: Any, index: Any, parameter: str) -> Any:
    """Return a pandas `column` in the order of the pandas `index`, and any other unchanged."""
    if not (_is_pandas(column) and hasattr(index, "equals")) or index.equals(column.index):
        return column
    if not (index.is_unique and column.index.is_unique and column.index.isin(index).all()):
        raise InputError(
            f"refs and {parameter} have different indexes; give them the same one, "
            "or pass column.tolist() to pair them by position"
        )
    return column.reindex(index)


def _load_transcript(texts: Any, name: str, parameter: str, options: ReadOptions) -> Transcript:
    if isinstance(texts, Transcript):
        return replace(texts, name=name)
    if isinstance(texts, PathLike):
        return replace(read(texts, options), name=name)
    if isinstance(texts, Mapping):
        _check_strings(texts.items(), parameter)
        return Transcript([Segment(text, str(key)) for key, text in texts.items()], name)
    items: list[Any] = [texts] if isinstance(texts, str) else list_values(texts, parameter)
    if items and all(isinstance(item, Segment) for item in items):
        is_dialogue = all(item.id is item.session is None for item in items) and any(
            item.start is not None or item.speaker is not None for item in items
        )
        if is_dialogue:
            items = [item._replace(session="recording") for item in items]
        return Transcript(items, name)
    if set(map(type, items)) - {str}:
        _check_strings(enumerate(items), parameter)
    return Transcript(Lines(items), name)


def _check_strings(items: Iterable[tuple[Any, Any]], parameter: str) -> None:
    for key, text in items:
        if not isinstance(text, str):
            raise InputError(
                f"{parameter}[{key!r}] is {text!r:.40}, not a string; use '' for silence, and "
                "read tables with dtype=str and keep_default_na=False"
            )


def _parse_alternations(ref: Transcript) -> Transcript:
    """Return `ref` with each `{ a / b }` in its texts read as an alternation."""
    if not any("{" in text for text in ref.texts):
        return ref
    texts = [parse_reference_text(text) for text in ref.texts]
    if isinstance(ref.segments, Lines):
        return replace(ref, segments=Lines(texts))
    segments = [s._replace(text=text) for s, text in zip(ref.segments, texts, strict=True)]
    return replace(ref, segments=segments)


def parse_reference_text(text: str) -> str:
    try:
        return parse_brace_alternations(text) if "{" in text else text
    except InvalidValueError as error:
        raise InputError(f"refs: {error}") from None
