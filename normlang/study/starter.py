"""The values for a new study file, and the files of the bundled studies."""

import os
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

from normlang.errors import InputError
from normlang.readers import ReadOptions
from normlang.readers.loading import load_inputs
from normlang.readers.names import get_stem
from normlang.study.study_file import HISTORY_FILE_NAME, STUDY_FILE_NAME

_PLACEHOLDER_NAMES = ("vendor-a", "vendor-b")


@dataclass(frozen=True)
class Starter:
    """Paths are relative to the study's directory. An empty string is for the user to fill in."""

    lang: str
    reference: str
    terms: str
    systems: Sequence[dict[str, str]]
    """The known keys of each `[[system]]` table."""


def plan_starter(
    directory: Path, lang: str, transcript_paths: Sequence[Path], terms_path: Path | None
) -> Starter:
    """Return the values for a study file in `directory`. The first transcript is the reference."""
    sources = _find_systems(transcript_paths[0], transcript_paths[1:]) if transcript_paths else []
    names = [column or get_stem(str(path)) for path, column in sources]
    if len({name.casefold() for name in names}) < len(names):
        names = [(path.with_suffix("") / (column or "")).as_posix() for path, column in sources]
    systems = []
    for name, (path, column) in zip(names, sources, strict=True):
        system = {"name": name, "transcript": _make_relative_path(path, directory)}
        systems.append(system | {"hyp_column": column} if column else system)
    return Starter(
        lang,
        _make_relative_path(transcript_paths[0], directory) if transcript_paths else "",
        _make_relative_path(terms_path, directory) if terms_path else "",
        systems or [{"name": name, "transcript": ""} for name in _PLACEHOLDER_NAMES],
    )


def _find_systems(reference_path: Path, paths: Sequence[Path]) -> list[tuple[Path, str | None]]:
    """Return the file of each system that `eval` finds, and its column if the file is shared."""
    try:
        reference, systems = load_inputs(str(reference_path), [*map(str, paths)], ReadOptions())
    except InputError:
        # A file may need reading options, which the user has yet to write in the study file.
        return [(path, None) for path in paths]
    use_counts = Counter(transcript.path for transcript in (reference, *systems))
    return [
        (Path(system.path), system.name if use_counts[system.path] > 1 else None)
        for system in systems
        if system.path
    ]


def _make_relative_path(path: Path, directory: Path) -> str:
    try:
        return Path(os.path.relpath(path.resolve(), directory.resolve())).as_posix()
    except ValueError:  # `path` is on another drive.
        return path.resolve().as_posix()


def read_sample_study(lang: str) -> dict[str, bytes]:
    """Return the contents of the files of the bundled meeting in `lang`, by file name."""
    directory = files("normlang.sample") / f"meeting-{lang}"
    if not (directory / STUDY_FILE_NAME).is_file():
        raise InputError(f"there is no sample meeting in {lang!r}; leave out --sample")
    # A source checkout has a history file if the sample was scored in its own directory.
    return {
        file.name: file.read_bytes()
        for file in directory.iterdir()
        if file.is_file() and file.name != HISTORY_FILE_NAME
    }
