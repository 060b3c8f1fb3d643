"""Loads a study file: one reference, the scoring settings, and the systems to compare."""

import datetime
import hashlib
import re
import wave
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from normlang.errors import InputError
from normlang.evaluation import add_corrections, make_settings
from normlang.readers import ReadOptions
from normlang.settings import Settings
from normlang.study.conditions import Conditions
from normlang.study.dimensions import DEFAULT_WEIGHTS, Weighting
from normlang.study.study_table import StudyTable
from normlang.text.language import find_language
from normlang.text.policy import PRESETS

STUDY_FORMAT = 1
STUDY_FILE_NAME = "study.toml"
HISTORY_FILE_NAME = "history.sqlite"

_SHEET_DIRECTORY_NAME = "readability"
_UNSAFE_FILE_NAME_CHARACTERS = re.compile(r'[\x00-\x1f\\/:*?"<>|]|^\.|\.$')
_MAX_DIRECTORY_NAME_LENGTH = 60

# The field of `ReadOptions` for each key.
_REFERENCE_OPTIONS = {"ref_format": "format", "ref_column": "text_column"}
_SHARED_OPTIONS = {
    key: key for key in ("id_column", "speaker_column", "sheet", "encoding", "channel", "markup")
}
_HYPOTHESIS_OPTIONS = {"hyp_format": "hyp_format", "hyp_encoding": "hyp_encoding"}
_TOP_LEVEL_KEYS = (
    *("format", "title", "lang", "reference", "terms", "policy", "collar", "audio"),
    *("audio_sha256", "audio_seconds", "history", "worst_marks", "weights", "system"),
    *("any_script", "corrections"),
    *_REFERENCE_OPTIONS,
    *_SHARED_OPTIONS,
)
_SYSTEM_KEYS = (
    *("name", "transcript", "model", "date", "diarization", "keyword_biasing", "chunking"),
    *("audio", "audio_sha256", "processing_seconds", "readability", "hyp_column"),
    *_HYPOTHESIS_OPTIONS,
    *_SHARED_OPTIONS,
)
_PATH_KEYS = ("reference", "terms", "policy", "corrections", "audio", "transcript", "readability")


@dataclass(frozen=True)
class Candidate:
    """One `[[system]]` table."""

    name: str
    transcript_path: Path
    options: ReadOptions
    conditions: Conditions
    sheet_directory: Path


@dataclass(frozen=True)
class Study:
    path: Path
    title: str
    reference_path: Path
    options: ReadOptions
    settings: Settings
    weighting: Weighting
    audio_seconds: float | None
    history_path: Path
    candidates: tuple[Candidate, ...]
    input_paths: tuple[Path, ...]
    """Every file and directory that the study reads."""


def load_study(path: Path, today: datetime.date) -> Study:
    """Return the study in the file `path`, or in the `study.toml` of the directory `path`."""
    if path.is_dir():
        path = path / STUDY_FILE_NAME
    root = _load_root_table(path)
    system_tables = root.get_tables("system")
    for table in system_tables:
        table.check_keys(_SYSTEM_KEYS, _TOP_LEVEL_KEYS)
    weighting = _parse_weighting(root)
    reference_path = root.require_path("reference", "reference.stm")
    settings = _parse_settings(root)
    options = _parse_options(root, ReadOptions(), _REFERENCE_OPTIONS | _SHARED_OPTIONS)
    audio_digest = _get_audio_digest(root)
    candidates: list[Candidate] = []
    for table in system_tables:
        candidate = _parse_candidate(table, options, audio_digest, today)
        _check_unique(table, candidate, candidates)
        _check_not_reference(table, candidate, reference_path, options)
        candidates.append(candidate)
    return Study(
        path,
        root.get_label("title") or "",
        reference_path,
        options,
        settings,
        weighting,
        root.get_duration("audio_seconds") or _read_wav_duration(root.get_path("audio")),
        _get_history_path(root),
        tuple(candidates),
        (path, *_list_input_paths(root)),
    )


def find_history(path: Path) -> tuple[Path, list[Path]]:
    """Return the history file for `path`, and the paths that no output may replace.

    `path` is a history file, a study file or their directory. The study's inputs need not exist.
    """
    if path.is_dir():
        has_study = (path / STUDY_FILE_NAME).is_file()
        path = path / (STUDY_FILE_NAME if has_study else HISTORY_FILE_NAME)
    if path.suffix.lower() != ".toml":
        return path, [path]
    root = _load_root_table(path)
    history_path = _get_history_path(root)
    return history_path, [history_path, path, *_list_input_paths(root)]


def find_equivalent_setting(message: str) -> str | None:
    """Return the study key, with a value, for the last command-line option in `message`.

    >>> find_equivalent_setting("check --lang, or pass --hyp-format NAME")
    'hyp_format = "..."'
    """
    for option in reversed(re.findall(r" --([a-z-]+)", message)):
        key = option.replace("-", "_")
        if key in _TOP_LEVEL_KEYS or key in _SYSTEM_KEYS:
            return f"{key} = true" if key == "any_script" else f'{key} = "..."'
    return None


def _load_root_table(path: Path) -> StudyTable:
    root = StudyTable.load(path)
    root.check_format("study", STUDY_FORMAT)
    root.check_keys(_TOP_LEVEL_KEYS)
    return root


def _list_input_paths(root: StudyTable) -> list[Path]:
    tables = [root, *(root.get_tables("system") if "system" in root.values else ())]
    names = [table.get_string(key) for table in tables for key in _PATH_KEYS]
    return [root.resolve_path(name) for name in (_SHEET_DIRECTORY_NAME, *names) if name]


def _get_history_path(root: StudyTable) -> Path:
    return root.resolve_path(root.get_string("history") or HISTORY_FILE_NAME)


def _parse_settings(root: StudyTable) -> Settings:
    terms_path = root.get_path("terms")
    policy_name = root.get_string("policy") or "default"
    policy = policy_name if policy_name in PRESETS else root.require_path("policy", "default")
    collar = root.get_number("collar", Settings.collar)
    language_code = root.require_string("lang", "CODE")
    try:
        language = find_language(language_code)
    except InputError as error:
        raise root.make_error("lang", str(error)) from None
    check_script = not root.get_boolean("any_script")
    settings = make_settings(
        language.code, policy, terms_path, collar=collar, check_script=check_script
    )
    return add_corrections(settings, root.get_path("corrections"), root.get_string("encoding"))


def _parse_weighting(root: StudyTable) -> Weighting:
    table = root.get_table("weights")
    table.check_keys(DEFAULT_WEIGHTS, _TOP_LEVEL_KEYS)
    weights = {key: table.get_number(key, default) for key, default in DEFAULT_WEIGHTS.items()}
    # Weights are relative, so a weight of 0.4 beside a default of 25 would be negligible.
    if table.values and (missing_keys := [key for key in weights if key not in table.values]):
        message = f"no weight for {', '.join(missing_keys)}; give all five, or none"
        raise root.make_error("weights", message)
    if not any(weights.values()):
        raise root.make_error("weights", "every weight is 0; give at least one a weight")
    if not (worst_marks := root.get_number("worst_marks", Weighting.worst_marks)):
        raise root.make_error("worst_marks", "worst_marks is 0; give a number above 0")
    return Weighting(weights, worst_marks)


def _parse_options(
    table: StudyTable, defaults: ReadOptions, field_by_key: dict[str, str]
) -> ReadOptions:
    overrides: dict[str, Any] = {
        field: value for key, field in field_by_key.items() if (value := table.get_string(key))
    }
    if overrides.get("markup") not in (None, "remove", "keep"):
        raise table.make_error("markup", 'markup must be "remove" or "keep"')
    return replace(defaults, **overrides)


def _parse_candidate(
    table: StudyTable, default_options: ReadOptions, audio_digest: str | None, today: datetime.date
) -> Candidate:
    # The name identifies the system in the history, so it is never derived from a file name.
    table.require_string("name", "vendor-a")
    name = table.get_label("name") or ""
    options = _parse_options(table, default_options, _HYPOTHESIS_OPTIONS | _SHARED_OPTIONS)
    if column := table.get_string("hyp_column"):
        options = replace(options, hyp_columns=(column,))
    conditions = Conditions(
        table.get_label("model"),
        table.get_date("date", today),
        table.get_boolean("diarization"),
        table.get_boolean("keyword_biasing"),
        "none" if table.values.get("chunking") is False else table.get_label("chunking"),
        _get_audio_digest(table) or audio_digest,
        table.get_duration("processing_seconds"),
    )
    safe_name = _UNSAFE_FILE_NAME_CHARACTERS.sub("_", name)[:_MAX_DIRECTORY_NAME_LENGTH]
    sheet_directory = table.get_string("readability") or f"{_SHEET_DIRECTORY_NAME}/{safe_name}"
    return Candidate(
        name,
        table.require_path("transcript", "vendor-a.json"),
        options.for_hypotheses(),
        conditions,
        table.resolve_path(sheet_directory),
    )


def _check_unique(table: StudyTable, candidate: Candidate, others: Sequence[Candidate]) -> None:
    """Compare without case, as the file systems of Windows and macOS do."""
    for other in others:
        if other.name.casefold() == candidate.name.casefold():
            raise table.make_error("name", f"two systems are called {candidate.name!r}; rename one")
        if str(other.sheet_directory).casefold() == str(candidate.sheet_directory).casefold():
            message = f'{other.name} has the same sheet directory; set readability = "DIRECTORY"'
            raise table.make_error("readability", message)


def _check_not_reference(
    table: StudyTable, candidate: Candidate, reference_path: Path, reference_options: ReadOptions
) -> None:
    """Refuse a system that is the reference's own column, which would score 100."""
    columns = [column.casefold() for column in candidate.options.hyp_columns]
    if (
        (reference_options.text_column or "").casefold() in columns
        and candidate.options.sheet == reference_options.sheet
        and candidate.transcript_path.samefile(reference_path)
    ):
        raise table.make_error("hyp_column", "hyp_column is ref_column; name the system's column")


def _get_audio_digest(table: StudyTable) -> str | None:
    """Return the SHA-256 of `audio`, or else `audio_sha256`. If both are set they must agree."""
    declared_digest = (table.get_string("audio_sha256") or "").lower() or None
    if declared_digest and not re.fullmatch("[0-9a-f]{64}", declared_digest):
        remedy = 'paste all 64 characters, or name the file with audio = "FILE"'
        raise table.make_error("audio_sha256", f"this is not a SHA-256; {remedy}")
    if (audio_path := table.get_path("audio")) is None:
        return declared_digest
    try:
        with open(audio_path, "rb") as file:
            digest = hashlib.file_digest(file, "sha256").hexdigest()
    except OSError as error:
        message = f"{audio_path}: {error.strerror}; name the audio file"
        raise table.make_error("audio", message) from None
    if declared_digest not in (None, digest):
        message = f"the SHA-256 of {audio_path} is {digest}; correct one of the two"
        raise table.make_error("audio_sha256", message)
    return digest


def _read_wav_duration(audio_path: Path | None) -> float | None:
    """Return None for another file type, and if the header declares more data than exists."""
    if audio_path is None:
        return None
    try:
        with wave.open(str(audio_path)) as file:
            byte_count = file.getnframes() * file.getnchannels() * file.getsampwidth()
            seconds = file.getnframes() / file.getframerate()
    except wave.Error, EOFError, RuntimeError, ZeroDivisionError:
        return None
    return seconds if byte_count < audio_path.stat().st_size else None
