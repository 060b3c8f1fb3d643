"""Renders a `Document` as plain text for a terminal."""

import os
from collections.abc import Iterator
from contextlib import suppress
from functools import singledispatchmethod

from normlang.report.display import (
    align_columns,
    measure_column,
    replace_control_characters,
    truncate_text,
    wrap_text,
)
from normlang.report.document import (
    Block,
    BulletList,
    Cell,
    Conclusion,
    Document,
    Paragraph,
    ParallelText,
    Quotation,
    QuotationList,
    Section,
    SideBySide,
    Table,
)
from normlang.report.messages import SOURCE_LANGUAGE, Joined, Text, Translator

DEFAULT_WIDTH = 100
_COMPACT_EXCERPT_WIDTH = 60


def get_terminal_width() -> int:
    """Return `$COLUMNS`, or else the width of standard output, or else `DEFAULT_WIDTH`."""
    # `shutil.get_terminal_size` would import four compression libraries: 2% of a small run.
    with suppress(KeyError, ValueError):
        if (width := int(os.environ["COLUMNS"])) > 0:
            return width
    with suppress(OSError):
        return os.get_terminal_size().columns or DEFAULT_WIDTH
    return DEFAULT_WIDTH


def render_terminal(
    document: Document, language: str = SOURCE_LANGUAGE, width: int = DEFAULT_WIDTH
) -> str:
    """Return `document` as text in `language`, with prose wrapped at `width` cells."""
    renderer = _TerminalRenderer(Translator(language), width)
    lines = renderer.render_block(Section(document.sections))
    return "\n".join(lines).strip("\n")


def render_line(text: Text, language: str = SOURCE_LANGUAGE) -> str:
    """Return `text` as one line that is safe to print, such as a status message."""
    return replace_control_characters(Translator(language).translate(text))


class _TerminalRenderer:
    def __init__(self, translator: Translator, width: int) -> None:
        self._translator = translator
        self._width = width

    @singledispatchmethod
    def render_block(self, block: Block) -> Iterator[str]:
        raise TypeError(f"a terminal cannot show a {type(block).__name__}")

    @render_block.register
    def _render_section(self, section: Section) -> Iterator[str]:
        if not section.blocks:
            return
        if section.title or not isinstance(section.blocks[0], Section):
            yield ""
        yield from self._wrap_text(section.title)
        for block in section.blocks:
            yield from self.render_block(block)

    @render_block.register
    def _render_paragraph(self, paragraph: Paragraph) -> Iterator[str]:
        if paragraph.style == "code":
            yield self._format_text(paragraph.text)
        else:
            yield from self._wrap_text(paragraph.text)

    @render_block.register
    def _render_bullet_list(self, bullet_list: BulletList) -> Iterator[str]:
        for item in bullet_list.items:
            yield from self._wrap_text(item, bullet="  - ")

    @render_block.register
    def _render_conclusion(self, conclusion: Conclusion) -> Iterator[str]:
        for sentence in (conclusion.headline, *conclusion.warnings):
            yield from self._wrap_text(sentence)
        yield from self.render_block(BulletList(conclusion.reasons))

    @render_block.register
    def _render_table(self, table: Table) -> Iterator[str]:
        header = [self._format_text(column.label) for column in table.columns]
        rows = [[self._format_cell(cell) for cell in row] for row in table.rows]
        if any(header):
            rows.insert(0, header)
        yield from self._wrap_text(table.title)
        yield from align_columns(rows, [column.is_numeric for column in table.columns])
        yield from self._wrap_text(table.note)

    @render_block.register
    def _render_quotations(self, block: QuotationList) -> Iterator[str]:
        if block.is_compact:
            rows = [self._format_compact_quotation(quotation) for quotation in block.quotations]
            yield from align_columns(rows, [False] * 4)
            return
        for quotation in block.quotations:
            yield self._format_text(Joined([quotation.system, quotation.location, quotation.title]))
            rows = [
                [self._format_text(label), self._format_text(excerpt.text)]
                for label, excerpt in quotation.lines
            ]
            for line in align_columns(rows, [False, False]):
                yield f"  {line}"

    @render_block.register
    def _render_side_by_side(self, side_by_side: SideBySide) -> Iterator[str]:
        for index, block in enumerate(side_by_side.blocks):
            yield from self.render_block(Section([block]) if index else block)

    @render_block.register
    def _render_parallel_text(self, block: ParallelText) -> Iterator[str]:
        labels = [self._format_text(label) for label in block.line_labels]
        line_groups: list[list[list[str]]] = []
        remaining_width = 0
        for column in block.columns:
            texts = [self._format_text(text) for text in column]
            column_width = measure_column(texts) + 1
            if column_width > remaining_width:
                line_groups.append([labels])
                remaining_width = self._width - measure_column(labels) - 1
            line_groups[-1].append(texts)
            remaining_width -= column_width
        for columns in line_groups:
            rows = list(zip(*columns, strict=True))
            yield from filter(None, align_columns(rows, [False] * len(columns), separator=" "))

    def _format_compact_quotation(self, quotation: Quotation) -> list[str]:
        excerpts = [
            truncate_text(excerpt.text, _COMPACT_EXCERPT_WIDTH, len(excerpt.before))
            for _, excerpt in quotation.lines
        ]
        cells = (quotation.system, quotation.location, quotation.title, " → ".join(excerpts))
        return [self._format_text(cell) for cell in cells]

    def _format_cell(self, cell: Text | Cell) -> str:
        if not isinstance(cell, Cell):
            return self._format_text(cell)
        value = self._format_text(cell.value)
        details = self._format_text(Joined(cell.details, "; "))
        return f"{value} ({details})" if details else value

    def _format_text(self, text: Text) -> str:
        return replace_control_characters(self._translator.translate(text))

    def _wrap_text(self, text: Text, bullet: str = "") -> Iterator[str]:
        if formatted := self._format_text(text):
            first_line, *other_lines = wrap_text(formatted, self._width - len(bullet))
            yield bullet + first_line
            for line in other_lines:
                yield " " * len(bullet) + line
