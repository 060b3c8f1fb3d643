"""Word documents, whose paragraphs are read as a typed transcript and whose table as a table.

python-docx leaves tracked insertions and content controls out of a paragraph's text, and loads
the whole document, so the paragraphs are streamed from the XML here.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from xml.etree.ElementTree import Element

from normlang.model import Transcript
from normlang.readers.columns import TEXT_ROLES, get_column_role
from normlang.readers.formats.text.containers import open_package
from normlang.readers.formats.text.subtitles import is_srt, read_subtitles
from normlang.readers.formats.text.typed import read_typed
from normlang.readers.headers import make_table
from normlang.readers.source import MergedCell, Row, Source, Table

_REMEDY = "remove any password and save it again as .docx or plain text"
_SKIPPED_TAGS = {"del", "moveFrom", "drawing", "pict", "object", "AlternateContent", "pPr", "rt"}
_CHARACTERS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_MAX_BOLD_LENGTH = 100
_HEADING_STYLES = ("heading", "title", "subtitle")


def read_docx(source: Source) -> Transcript | Table:
    lines: list[str] = []
    tables: list[list[Row]] = [[]]
    with open_package(source, "Word document", _REMEDY) as package:
        for element in package.iterate_elements(package.find_main_part(), {"p", "tr"}, {"tbl"}):
            if element.tag == "tbl":
                tables.append([])
            elif element.tag == "p":
                lines += _format_paragraph(element).split("\n")
            else:
                cells = _get_cells(element, tables[-1][-1].cells if tables[-1] else ())
                lines.append(_format_row(cells))
                tables[-1].append(Row(len(lines), cells))
    rows = _find_transcript_rows(tables)
    # A table with a small part of the text is a title block.
    if 3 * sum(len(lines[row.line - 1]) for row in rows) > sum(map(len, lines)):
        return make_table(source, rows)
    text_source = source.with_text("\n".join(lines))
    if is_srt(text_source) or "WEBVTT" in text_source.sample[:1]:
        return read_subtitles(text_source)
    return read_typed(text_source)


def _find_transcript_rows(tables: Sequence[Sequence[Row]]) -> list[Row]:
    """Return the first table whose header names a text column, with its continuations."""
    for table_index, table in enumerate(tables):
        for header in table[:2]:
            roles = [get_column_role(cell) for cell in header.cells]
            has_values = any(char.isdigit() for cell in header.cells for char in cell)
            if sum(map(bool, roles)) > 1 and TEXT_ROLES.intersection(roles) and not has_values:
                return [
                    row
                    for rows in tables[table_index:]
                    if rows is table or (rows and len(rows[0].cells) == len(header.cells))
                    for row in rows
                ]
    return []


def _iterate_runs(element: Element) -> Iterator[Element]:
    """Yield the runs that are displayed once all tracked changes are accepted."""
    for child in element:
        if child.tag == "r":
            if not any(_is_set(child, name) for name in ("vanish", "strike", "dstrike")):
                yield child
        elif child.tag not in _SKIPPED_TAGS:
            yield from _iterate_runs(child)


def _is_set(run: Element, property_name: str) -> bool:
    element = run.find(f"rPr/{property_name}")
    return element is not None and element.get("val") not in ("0", "false", "off")


def _get_run_text(run: Element) -> str:
    return "".join(
        child.text or "" if child.tag == "t" else _CHARACTERS.get(child.tag, "") for child in run
    )


def _get_text(element: Element) -> str:
    return "".join(map(_get_run_text, _iterate_runs(element)))


def _format_paragraph(paragraph: Element) -> str:
    """Return the text of a paragraph, in Markdown if it is a heading or starts in bold."""
    text = _get_text(paragraph)
    style = paragraph.find("pPr/pStyle")
    is_heading = style is not None and style.get("val", "").lower().startswith(_HEADING_STYLES)
    if is_heading and text.strip() and "\n" not in text:
        return f"# {text}"
    bold_runs = takewhile(_is_bold, _iterate_runs(paragraph))
    bold_text = "".join(map(_get_run_text, bold_runs)).rstrip()
    indent, words, rest = text.partition(bold_text.lstrip()) if bold_text else (text, "", "")
    if re.match(r"\d+:\d\d", rest):  # Only its format separates a name from its time.
        rest = f" {rest}"
    is_markable = words and len(words) < _MAX_BOLD_LENGTH and "\n" not in words and "*" not in text
    return f"{indent}**{words}**{rest}" if is_markable and not rest[:1].strip() else text


def _is_bold(run: Element) -> bool:
    return _is_set(run, "b") or not _get_run_text(run).strip()


def _get_cells(row: Element, cells_above: Sequence[str]) -> list[str]:
    cells: list[str] = []
    for cell in row.iter("tc"):
        merge = cell.find("tcPr/vMerge")
        if merge is not None and merge.get("val") != "restart" and len(cells) < len(cells_above):
            cells.append(MergedCell(cells_above[len(cells)]))
        else:
            cells.append(" ".join(" ".join(map(_get_text, cell.iter("p"))).split()))
        span = cell.find("tcPr/gridSpan")
        if span is not None:
            cells += [""] * (min(int(span.get("val", "1")), 64) - 1)
    return cells


def _format_row(cells: Sequence[str]) -> str:
    """Return a row of a table without a header as a line, such as `00:05<tab>Lan<tab>text`."""
    return "\t".join(cell for cell in cells if cell)
