"""Validates output paths, and writes every output file atomically."""

import os
import stat
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from normlang.corpus.output_kinds import OutputKind
from normlang.errors import FilePath, InputError


class OutputFiles:
    """The output files of one command.

    An output never replaces one of `input_paths`, and is never inside an input directory. It
    replaces another existing file only if that is empty or is normlang's own output of the same
    kind, or if `force` is true.
    """

    def __init__(self, input_paths: Iterable[FilePath | None] = (), force: bool = False) -> None:
        self._input_paths = [path for path in input_paths if path]
        self._force = force
        self._kinds: dict[FilePath, OutputKind] = {}

    def add(self, path: FilePath | None, kind: OutputKind) -> None:
        """Validate and register `path`, before the command does its work. None is ignored."""
        if not path:
            return
        for other_path, other_kind in self._kinds.items():
            if _is_same_file(path, other_path) and not _is_stream(path):
                message = f"the {other_kind.name} and the {kind.name} name the same file"
                raise InputError(f"{message}; choose another name for one of them", path)
        self._validate_path(path, kind)
        self._kinds[path] = kind

    def write(self, path: FilePath, content: str | bytes) -> None:
        """Write `content` to a `path` that `add` has registered. Text is encoded as UTF-8."""
        # The file system may have changed during a long run.
        self._validate_path(path, self._kinds[path])
        data = content.encode(errors="replace") if isinstance(content, str) else content
        try:
            if _is_stream(path):
                Path(path).write_bytes(data)
            else:
                _replace_atomically(_resolve_path(path), data)
        except BrokenPipeError:
            raise  # The reader has exited, which is not an error in `path`.
        except OSError as error:
            message = f"cannot be written ({error.strerror or error}); choose another path"
            raise InputError(message, path) from None

    def _validate_path(self, path: FilePath, kind: OutputKind) -> None:
        if str(path) == "-":
            raise InputError("cannot be an output; name a file, or /dev/stdout", path)
        if os.path.isdir(path):
            raise InputError("is a directory; name a file to write", path)
        if _is_stream(path):
            return
        _check_not_input(path, self._input_paths)
        _check_suffix(path, kind)
        _check_writable(path)
        if not self._force and not _is_replaceable(Path(path), kind):
            raise InputError(
                f"exists, and is not a replaceable {kind.name} from normlang; "
                "choose another name, or pass --force to replace it",
                path,
            )


def create_directory(output_directory: Path) -> None:
    """Create `output_directory` and its parents, unless it exists."""
    try:
        output_directory.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        message = f"cannot be created as a directory ({error.strerror}); choose another path"
        raise InputError(message, output_directory) from None


def _check_not_input(path: FilePath, input_paths: Iterable[FilePath]) -> None:
    for input_path in input_paths:
        if _is_same_file(path, input_path):
            raise InputError(f"would overwrite the input {input_path}; choose another name", path)
        if os.path.isdir(input_path) and _is_in_directory(path, input_path):
            raise InputError(f"is in the input directory {input_path}; write it elsewhere", path)


def _check_suffix(path: FilePath, kind: OutputKind) -> None:
    """A path without a suffix is accepted, and gets the default format of `kind`."""
    suffix = Path(path).suffix
    if suffix and kind.suffixes and suffix.lower() not in kind.suffixes:
        supported = ", ".join(kind.suffixes)
        message = f"the {kind.name} cannot be written as {suffix}; use one of {supported}"
        raise InputError(message, path)


def _check_writable(path: FilePath) -> None:
    target = _resolve_path(path)
    if not os.path.isdir(target.parent):
        raise InputError("its directory does not exist; create it, or choose another", path)
    is_read_only = os.path.exists(target) and not os.access(target, os.W_OK)
    if is_read_only or not os.access(target.parent, os.W_OK):
        raise InputError("cannot be written (Permission denied); choose another path", path)


def _is_replaceable(path: Path, kind: OutputKind) -> bool:
    if not path.exists():
        return True
    try:
        return path.stat().st_size == 0 or kind.is_own_output(path)
    except OSError:
        return False


def _replace_atomically(target: Path, data: bytes) -> None:
    """Write a temporary file with the permissions of `target`, and rename it to `target`."""
    temporary_path = target.with_name(f".normlang-{os.urandom(6).hex()}.tmp")
    try:
        with open(temporary_path, "xb") as file:
            with suppress(OSError):
                temporary_path.chmod(stat.S_IMODE(target.stat().st_mode))
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        os.replace(temporary_path, target)
    finally:
        with suppress(OSError):
            temporary_path.unlink()


def _resolve_path(path: FilePath) -> Path:
    return Path(os.path.realpath(path))


def _is_stream(path: FilePath) -> bool:
    """Return True for a pipe or a device, which is written to and never replaced."""
    return os.path.exists(path) and not os.path.isfile(path)


def _is_same_file(first_path: FilePath, second_path: FilePath) -> bool:
    """Compare inodes, or resolved paths if either file does not exist."""
    try:
        return os.path.samefile(first_path, second_path)
    except OSError:
        return _resolve_path(first_path) == _resolve_path(second_path)


def _is_in_directory(path: FilePath, directory: FilePath) -> bool:
    """Return True if `path` is below `directory`, or is linked to a file below it."""
    if any(_is_same_file(parent, directory) for parent in _resolve_path(path).parents):
        return True
    return os.path.exists(path) and any(
        _is_same_file(path, member) for member in Path(directory).rglob("*")
    )
