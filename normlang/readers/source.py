"""The reader protocol: `Reader`, its input `Source`, and its output `Table`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, NamedTuple

from normlang.errors import InputError
from normlang.model import Transcript
from normlang.packed import PackedLines
from normlang.readers import names
from normlang.readers.decoding import format_path, read_lines
from normlang.readers.options import ReadOptions

if TYPE_CHECKING:
    from normlang.readers.jsontext import Record

_SAMPLE_LINES = 200

type TextTransform = Callable[[Sequence[str]], Sequence[str]]
"""Returns one new text for each text that it is given."""


@dataclass
class Source:
    """An input file. It is decoded and parsed once, on first access."""

    path: str
    options: ReadOptions
    in_directory: bool = False

    @cached_property
    def name(self) -> str:
        """The recording id for formats that store none: the file name without its suffixes."""
        return names.get_stem(self.path)

    @cached_property
    def packed(self) -> PackedLines:
        return read_lines(self.path, self.options.encoding)

    @cached_property
    def lines(self) -> list[str]:
        return list(self.packed)

    @cached_property
    def sample(self) -> list[str]:
        """The first lines, stripped, without blank lines and `;;` comments, for detection."""
        lines = (line for line in map(str.strip, self.packed) if line and line[:2] != ";;")
        return list(islice(lines, _SAMPLE_LINES))

    @cached_property
    def records(self) -> list[Record]:
        """The top-level JSON values. A number is a string that holds its literal."""
        from normlang.readers.jsontext import parse_records

        return parse_records("\n".join(self.packed.blocks), format_path(self.path))

    @property
    def first_object(self) -> dict[str, Any]:
        """The first JSON value if it is an object, and otherwise an empty object."""
        value = self.records[0].value if self.records else None
        return value if isinstance(value, dict) else {}

    @property
    def document(self) -> dict[str, Any]:
        """The JSON object if the file holds exactly one, and otherwise an empty object."""
        return self.first_object if len(self.records) == 1 else {}

    def with_text(self, text: str) -> Source:
        """Return a source with the same path and options whose content is `text`."""
        source = Source(self.path, self.options, self.in_directory)
        source.packed = PackedLines([text.replace("\r\n", "\n").replace("\r", "\n")])
        return source

    def error(self, message: str, line: int | None = None) -> InputError:
        """Return an error whose message starts with the path and `line`."""
        return InputError(message, format_path(self.path), line)


class Row(NamedTuple):
    line: int
    cells: Sequence[str]


class InvalidCell(str):
    """A cell that is refused with `reason` if it is used as a text or an id."""

    reason: str

    @classmethod
    def from_reason(cls, reason: str, text: str = "") -> InvalidCell:
        cell = cls(text)
        cell.reason = reason
        return cell


class MergedCell(str):
    """A cell below the first row of a merged range, with the value of that range."""


class TimeCell(InvalidCell):
    """A time in a spreadsheet. `reason` is empty if the displayed text is known."""

    seconds: float
    shows_seconds: bool

    @classmethod
    def from_cell(cls, cell: str, seconds: float, shows_seconds: bool) -> TimeCell:
        time = cls(cell)
        time.reason = cell.reason if isinstance(cell, InvalidCell) else ""
        time.seconds, time.shows_seconds = seconds, shows_seconds
        return time


class Alternatives(str):
    """A cell with several accepted references. Its string value is the first of `texts`."""

    texts: tuple[str, ...]

    @classmethod
    def from_texts(cls, texts: Sequence[str]) -> Alternatives:
        cell = cls(texts[0])
        cell.texts = tuple(texts)
        return cell


class Table(NamedTuple):
    """Rows under named columns, which may hold several transcripts."""

    header: Sequence[str]
    rows: Sequence[Row]
    """Each has a cell for every column."""
    roles: Mapping[str, str] = MappingProxyType({})
    """The column for `id`, `text`, `session` and so on, where the format defines it."""
    notes: tuple[str, ...] = ()
    name: str = ""
    """The name of the sheet, in a workbook."""


class Reader(NamedTuple):
    """A file format, as the `normlang_readers` hook returns it."""

    name: str
    read: Callable[[Source], Transcript | Table | list[Table]]
    suffixes: tuple[str, ...] = ()
    recognizes: Callable[[Source], bool] | None = None
    """Detects the format by content, where the suffix is shared or unknown."""
    rewrite: Callable[[Source, TextTransform], bytes] | None = None
    """Returns the file in its own format, with the transform applied to its texts only."""


class UncertainPrefixError(InputError):
    """A file whose texts start with `prefixes`, which are either markup or speech."""

    prefixes: Sequence[str] = ()


class AmbiguousFormatError(UncertainPrefixError):
    """A file that could be in either of two formats."""

    def __init__(
        self,
        source: Source,
        finding: str,
        meanings: Mapping[str, str],
        prefixes: Sequence[str] = (),
    ) -> None:
        option = source.options.format_option
        remedy = ", or ".join(f"{option} {name} if {case}" for name, case in meanings.items())
        super().__init__(f"{finding}; pass {remedy}", format_path(source.path))
        self.formats, self.prefixes = tuple(meanings), prefixes
