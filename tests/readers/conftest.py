import json
import re
import zipfile

import openpyxl
import pytest

from normlang.readers import ReadOptions, read

PAGES = ("formats.md", "json-formats.md")
DOCX_RELATIONSHIPS = (
    '<Relationships><Relationship Id="rId1" Target="word/document.xml" Type="http://schemas.'
    'openxmlformats.org/officeDocument/2006/relationships/officeDocument"/></Relationships>'
)


@pytest.fixture
def save(tmp_path):
    """Write text, bytes or a JSON value to a file, and return its path."""

    def save_file(name, content):
        if not isinstance(content, str | bytes):
            content = json.dumps(content, ensure_ascii=False)
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save_file


@pytest.fixture
def load(save):
    return lambda name, content, **options: read(save(name, content), ReadOptions(**options))


@pytest.fixture
def save_workbook(tmp_path):
    """Write a workbook from rows by sheet name. `merged` and `formats` apply to the last sheet."""

    def write_workbook(sheets, name="book.xlsx", merged=(), formats=None):
        workbook = openpyxl.Workbook()
        workbook.remove(workbook.active)
        for title, rows in sheets.items():
            sheet = workbook.create_sheet(title)
            for row in rows:
                sheet.append(row)
        for cell_range in merged:
            sheet.merge_cells(cell_range)
        for coordinate, number_format in (formats or {}).items():
            sheet[coordinate].number_format = number_format
        workbook.save(tmp_path / name)
        return tmp_path / name

    return write_workbook


@pytest.fixture
def save_docx(tmp_path):
    """Write a Word document from the XML of its body."""

    def write_docx(body, prolog=""):
        with zipfile.ZipFile(tmp_path / "a.docx", "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("_rels/.rels", DOCX_RELATIONSHIPS)
            document = f'{prolog}<w:document xmlns:w="w"><w:body>{body}</w:body></w:document>'
            archive.writestr("word/document.xml", document)
        return tmp_path / "a.docx"

    return write_docx


@pytest.fixture(scope="session")
def page(root):
    """The text of both pages on file formats."""
    return "".join((root / "docs" / name).read_text("utf-8") for name in PAGES)


@pytest.fixture(scope="session")
def examples(page):
    """The example files of those pages, by file name."""
    return dict(re.findall(r"```\w+ (\S+)\n(.*?)```", page, re.DOTALL))
