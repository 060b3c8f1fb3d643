"""Locates the bundled sample corpora."""

from pathlib import Path

from normlang.errors import InputError
from normlang.text.language import find_language

SAMPLE_KINDS = ("utterances", "meeting")


def find_sample_files(language_code: str, kind: str) -> tuple[list[str], str]:
    """Return the paths of the sample's transcripts, the reference first, and of its term list."""
    from importlib.resources import files

    language = find_language(language_code)
    directory = Path(str(files("normlang.sample"))) / f"{kind}-{language.code}"
    if not directory.is_dir():
        raise InputError(f"there is no sample of {kind} in {language.name}; pass your own files")
    transcripts = [*directory.glob("ref.*"), *sorted(directory.glob("vendor-*"))]
    return [str(path) for path in transcripts], str(directory / "terms.txt")
