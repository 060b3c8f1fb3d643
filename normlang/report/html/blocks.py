"""Renders sections, prose, tables and quotations as HTML."""

from collections.abc import Iterable
from functools import singledispatch
from string.templatelib import Template

from normlang.report.document import (
    Block,
    BulletList,
    Cell,
    Conclusion,
    Excerpt,
    Paragraph,
    Quotation,
    QuotationList,
    Section,
    SideBySide,
    Table,
)
from normlang.report.html.filters import ALL, FilterItem, render_filtered_list
from normlang.report.html.markup import RenderContext, join_templates, render_heading, render_link
from normlang.report.messages import Message, Text


@singledispatch
def render_block(block: Block, context: RenderContext) -> Template:
    raise TypeError(f"a page cannot show a {type(block).__name__}")


def render_blocks(blocks: Iterable[Block], context: RenderContext) -> Template:
    return join_templates(t"{render_block(block, context)}\n" for block in blocks)


@render_block.register
def _render_section(section: Section, context: RenderContext) -> Template:
    if not section.blocks:
        return t""
    heading = render_heading(section.title, context)
    content = render_blocks(section.blocks, context.enter_section() if section.title else context)
    if section.is_open is not None:
        state = " open" if section.is_open else ""
        content = t"<details{state}><summary>{heading}</summary>{content}</details>"
        heading = t""
    id_attribute = t' id="{section.id}"' if section.id else t""
    return t"<section{id_attribute}>{heading}\n{content}</section>"


@render_block.register
def _render_paragraph(paragraph: Paragraph, context: RenderContext) -> Template:
    return t'<p class="{paragraph.style}">{render_link(paragraph.text, paragraph.link)}</p>'


@render_block.register
def _render_bullet_list(bullet_list: BulletList, context: RenderContext) -> Template:
    items = [t"<li>{item}</li>" for item in bullet_list.items]
    return t'<ul class="prose">{items}</ul>'


@render_block.register
def _render_conclusion(conclusion: Conclusion, context: RenderContext) -> Template:
    """Outside a titled section, the headline is the main heading of the page."""
    headline = t'<p class="headline">{conclusion.headline}</p>'
    if context.heading_level == 1:
        headline = t"<h1>{conclusion.headline}</h1>"
    reasons = [t'<p class="reason">{reason}</p>' for reason in conclusion.reasons]
    warnings = [t'<p class="warning">{warning}</p>' for warning in conclusion.warnings]
    return t"{headline}{reasons}{warnings}"


@render_block.register
def _render_side_by_side(side_by_side: SideBySide, context: RenderContext) -> Template:
    columns = [t"<div>{render_block(block, context)}</div>" for block in side_by_side.blocks]
    return t'<div class="side-by-side">{columns}</div>'


@render_block.register
def _render_table(table: Table, context: RenderContext) -> Template:
    alignments = ["number" if column.is_numeric else "label" for column in table.columns]
    headers = [
        t'<th scope="col" class="{alignment}">{column.label}</th>'
        for column, alignment in zip(table.columns, alignments, strict=True)
    ]
    rows = []
    for row in table.rows:
        cells = [
            _render_table_cell(cell, alignment)
            for cell, alignment in zip(row, alignments, strict=True)
        ]
        rows.append(t"<tr>{cells}</tr>\n")
    has_header = any(column.label for column in table.columns)
    head = t"<thead><tr>{headers}</tr></thead>" if has_header else t""
    note = t'<p class="note">{table.note}</p>' if table.note else t""
    return (
        t'{render_heading(table.title, context)}<div class="scroll" tabindex="0">'
        t'<table class="{table.style}">{head}<tbody>\n{rows}</tbody></table></div>{note}'
    )


def _render_table_cell(content: Text | Cell, alignment: str) -> Template:
    cell = content if isinstance(content, Cell) else Cell(content)
    return t'<td class="{alignment} {cell.style}">{render_cell_content(cell)}</td>'


def render_cell_content(cell: Cell) -> Template:
    details = [t"<small>{detail}</small>" for detail in cell.details if detail]
    return t"{render_link(cell.value, cell.link)}{details}"


@render_block.register
def _render_quotations(block: QuotationList, context: RenderContext) -> Template:
    if block.filters is None:
        items = [t"<li>{_render_quotation(item, context)}</li>\n" for item in block.quotations]
        return t'<ol class="quotes">{items}</ol>'
    filter_items = [
        FilterItem(_render_quotation(quotation, context), {quotation.system: [quotation.kind]})
        for quotation in block.quotations
    ]
    filters = {ALL: Message("page.filter.all"), **block.filters}
    systems = list(dict.fromkeys(quotation.system for quotation in block.quotations))
    return render_filtered_list(filter_items, filters, systems, "quotes", context)


def _render_quotation(quotation: Quotation, context: RenderContext) -> Template:
    lines = []
    for index, (label, excerpt) in enumerate(quotation.lines):
        text = _render_excerpt(excerpt, is_correct=index in quotation.correct_lines)
        lines.append(t'<dt>{label}</dt><dd lang="{context.content_language}">{text}</dd>')
    return (
        t'<div class="quote" data-kind="{quotation.kind}"><p><b>{quotation.title}</b> '
        t'<span class="system">{quotation.system}</span> '
        t'<span class="location">{render_link(quotation.location, quotation.link)}</span></p>'
        t"<dl>{lines}</dl></div>"
    )


def _render_excerpt(excerpt: Excerpt, is_correct: bool) -> Template:
    if excerpt.marked:
        marked = t"<b>{excerpt.marked}</b>" if is_correct else t"<mark>{excerpt.marked}</mark>"
    else:
        marked = t'<span class="gap" role="img" aria-label="{Message("page.missing")}">∅</span>'
    return t"{excerpt.before}{marked}{excerpt.after}"
