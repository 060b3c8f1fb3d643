"""The content of a report, independent of its language and its output format.

A builder turns results into a `Document`. A renderer turns the document into terminal text, an
HTML page or worksheets, and decides nothing about the content.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

from normlang.report.messages import Text


class TextPosition(NamedTuple):
    """A character offset in a row of the reference. A page shows that passage in its transcript."""

    row: int
    offset: int = 0


type Link = str | TextPosition | None
"""The target of a link on a page: the id of a section, or a position in the transcript."""


class PageBlock:
    """The base class of the content that only an HTML page shows, such as a chart."""


type Block = (
    Paragraph
    | BulletList
    | Conclusion
    | Table
    | QuotationList
    | ParallelText
    | SideBySide
    | Section
    | PageBlock
)
"""The content of a section. Each renderer dispatches on its type."""


class Paragraph(NamedTuple):
    text: Text
    style: Literal["normal", "note", "warning", "code"] = "normal"
    """A terminal never wraps `code`."""
    link: Link = None


class BulletList(NamedTuple):
    items: Sequence[Text]


class Conclusion(NamedTuple):
    """A verdict in words."""

    headline: Text
    reasons: Sequence[Text] = ()
    warnings: Sequence[Text] = ()


class Column(NamedTuple):
    label: Text
    is_numeric: bool = True
    """A numeric column is right-aligned."""


class Cell(NamedTuple):
    """A table cell that holds more than one text."""

    value: Text
    details: Sequence[Text] = ()
    """Secondary text: below the value on a page, and in parentheses in a terminal."""
    link: Link = None
    style: Literal["normal", "highlight", "alert"] = "normal"


class Table(NamedTuple):
    """Rows of cells. If all column labels are empty strings, there is no header row."""

    columns: Sequence[Column]
    rows: Sequence[Sequence[Text | Cell]]
    title: Text = ""
    note: Text = ""
    style: Literal["normal", "compact", "matrix"] = "normal"


class Excerpt(NamedTuple):
    """Part of a transcript in its original spelling, with one span marked."""

    before: str
    marked: str = ""
    after: str = ""

    @property
    def text(self) -> str:
        return self.before + self.marked + self.after


class Quotation(NamedTuple):
    """Parallel excerpts from one utterance, such as the reference and a hypothesis."""

    title: Text
    location: Text
    lines: Sequence[tuple[Text, Excerpt]]
    """Each excerpt with its label. The first is the reference."""
    system: str = ""
    kind: str = ""
    """The kind of critical error."""
    link: Link = None
    correct_lines: Sequence[int] = (0,)
    """The indices of the `lines` whose marked span is not an error."""


class QuotationList(NamedTuple):
    quotations: Sequence[Quotation]
    is_compact: bool = False
    """Whether a terminal prints each quotation on one line, without the labels."""
    filters: Mapping[str, Text] | None = None
    """The label of each kind. If it is given, a page offers filters by kind and by system."""


class ParallelText(NamedTuple):
    """Parallel lines for a terminal, such as a reference above its hypothesis."""

    line_labels: Sequence[Text]
    columns: Sequence[Sequence[str]]
    """Each column has one string for each line."""


class SideBySide(NamedTuple):
    """Blocks that a wide page shows next to each other."""

    blocks: Sequence[Block]


class Section(NamedTuple):
    """Blocks under an optional title. A terminal prints an empty line before each section."""

    blocks: Sequence[Block]
    title: Text = ""
    id: str = ""
    """A page lists each top-level section with an id and a title in its navigation."""
    is_open: bool | None = None
    """Unless this is None, a page lets the reader collapse the section."""


class Document(NamedTuple):
    sections: Sequence[Section]
    """Sections without blocks are not rendered."""
    title: Text = ""
    """The title of a page. A terminal does not print it."""
    subtitle: Text = ""
    content_language: str = ""
    """The language code of the transcripts."""


def collect_text_positions(blocks: Iterable[Block]) -> set[TextPosition]:
    """Return the transcript positions that `blocks` link to."""
    return {link for link in _iter_links(blocks) if isinstance(link, TextPosition)}


def _iter_links(blocks: Iterable[Block]) -> Iterator[Link]:
    for block in blocks:
        match block:
            case Section() | SideBySide():
                yield from _iter_links(block.blocks)
            case Paragraph():
                yield block.link
            case QuotationList():
                yield from (quotation.link for quotation in block.quotations)
            case Table():
                for row in block.rows:
                    yield from (cell.link for cell in row if isinstance(cell, Cell))
