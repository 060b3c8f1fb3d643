import pytest

from normlang.errors import InputError
from normlang.readers import read
from normlang.readers.formats.text import containers

BOLD = "<w:rPr><w:b/></w:rPr>"


def make_run(text, properties=""):
    return f'<w:r>{properties}<w:t xml:space="preserve">{text}</w:t></w:r>'


def make_paragraph(*runs, style=None):
    properties = f'<w:pPr><w:pStyle w:val="{style}"/></w:pPr>' if style else ""
    content = "".join(run if run.startswith("<") else make_run(run) for run in runs)
    return f"<w:p>{properties}{content}</w:p>"


def make_table(*rows):
    cells = ("".join(f"<w:tc>{make_paragraph(cell)}</w:tc>" for cell in row) for row in rows)
    return f"<w:tbl>{''.join(f'<w:tr>{row}</w:tr>' for row in cells)}</w:tbl>"


def get_turns(path):
    return [(segment.speaker, segment.start, segment.text) for segment in read(path).segments]


TURNS = [("Trần, Lan", 3, "Chào cả nhà."), ("Minh", 65, "Họp lúc 10:30"), ("Trần, Lan", 70, "Ừ.")]


def test_teams_with_title_notices_and_avatars(save_docx):
    avatar = (
        f"<w:r><w:drawing><w:txbxContent>{make_paragraph('TL')}</w:txbxContent></w:drawing></w:r>"
    )
    line_break = "<w:r><w:br/></w:r>"
    body = [
        make_paragraph(make_run("Họp tuần-20250115_090012-Bản ghi cuộc họp", BOLD)),
        make_paragraph("15 tháng 1, 2025, 2:00SA"),
        make_paragraph("2 phút 13 giây"),
        make_paragraph(avatar, line_break, make_run("Trần, Lan ", BOLD), "started transcription"),
    ]
    for name, start, text in TURNS:
        time = f"{start // 60}:{start % 60:02}"
        runs = avatar, line_break, make_run(f"{name}   ", BOLD), time, line_break, text
        body.append(make_paragraph(*runs))
    body.append(make_paragraph(avatar, line_break, "Trần, Lan stopped transcription"))
    assert get_turns(save_docx("".join(body))) == TURNS


def test_transcribe_feature_of_word(save_docx):
    body = make_paragraph("Audio file", style="Heading1") + make_paragraph("hop tuan.mp3")
    body += make_paragraph("Transcript", style="Heading1")
    for text in ["00:00:03 Speaker 1", "Chào.", "00:00:05 Speaker 2", "Vâng."]:
        body += make_paragraph(text)
    assert get_turns(save_docx(body)) == [("Speaker 1", 3, "Chào."), ("Speaker 2", 5, "Vâng.")]


def test_bold_names_on_their_own_lines(save_docx):
    body = make_paragraph("Phỏng vấn khách hàng", style="Title")
    for name, _, text in TURNS:
        body += make_paragraph(make_run(name, BOLD)) + make_paragraph(text)
    assert get_turns(save_docx(body)) == [(name, None, text) for name, _, text in TURNS]


def test_tracked_changes_are_accepted(save_docx):
    body = make_paragraph(
        "Speaker 1: tôi ",
        f"<w:ins>{make_run('không ')}</w:ins>",
        "<w:del><w:r><w:delText>rất </w:delText></w:r></w:del>",
        f"<w:moveFrom>{make_run('ý ')}</w:moveFrom>",
        make_run("ẩn ", "<w:rPr><w:vanish/></w:rPr>"),
        f"<w:sdt><w:sdtContent>{make_run('đồng ')}</w:sdtContent></w:sdt>",
        f"<w:hyperlink>{make_run('ý')}</w:hyperlink>",
    )
    assert get_turns(save_docx(body)) == [("Speaker 1", None, "tôi không đồng ý")]


@pytest.mark.parametrize("header", [[], [("Thời gian", "Người nói", "Nội dung")]])
def test_table_of_turns_below_a_table_of_fields(header, save_docx):
    fields = make_table(("Ngày", "15/01/2025"), ("Nội dung", "Họp tuần"), ("Người gỡ băng", "Mai"))
    rows = [(f"00:{start // 60:02}:{start % 60:02}", name, text) for name, start, text in TURNS]
    signatures = make_table(("Người gỡ băng: Mai", "Người kiểm tra: Hoa"))
    body = fields + make_paragraph() + make_table(*header, *rows) + make_paragraph() + signatures
    assert get_turns(save_docx(body)) == TURNS


def test_paragraphs_without_labels_are_one_recording(save_docx):
    body = (
        make_paragraph("Bài giảng 1", style="Title")
        + make_paragraph("Một.")
        + make_paragraph("Hai.")
    )
    assert get_turns(save_docx(body)) == [(None, None, "Một. Hai.")]


def test_pasted_subtitles(save_docx):
    lines = [
        "1",
        "00:00:01,000 --> 00:00:02,000",
        "một",
        "",
        "2",
        "00:00:03,000 --> 00:00:04,000",
        "hai",
    ]
    assert get_turns(save_docx("".join(map(make_paragraph, lines)))) == [
        (None, 1, "một"),
        (None, 3, "hai"),
    ]


@pytest.mark.parametrize(
    ("body", "prolog", "message"),
    [
        ("&a;", '<!DOCTYPE d [<!ENTITY a "x">]>', "has a DOCTYPE"),
        ("<w:p>" * 300, "", "nested more than 256 levels"),
        ("<w:p>", "", "malformed"),
        (make_paragraph("a" * 300_000), "", "one XML element is larger"),
        (f"<w:x a='{'a' * 400_000}'/>", "", "one XML element is larger"),
    ],
    ids=["doctype", "depth", "malformed", "text", "attribute"],
)
def test_xml_limits(body, prolog, message, save_docx, monkeypatch):
    monkeypatch.setattr(containers, "MAX_ELEMENT_BYTES", 100_000)
    with pytest.raises(InputError, match=f"a.docx: .*{message}.*save it again"):
        read(save_docx(body, prolog))


def test_a_name_in_bold_needs_no_colon(save_docx):
    turns = [("Lan", "xin chào"), ("Minh", "cảm ơn"), ("Lan", "vâng")]
    body = "".join(
        f"<w:p><w:r><w:rPr><w:b/></w:rPr><w:t>{name} </w:t></w:r><w:r><w:t>{text}</w:t></w:r></w:p>"
        for name, text in turns
    )
    assert [(turn.speaker, turn.text) for turn in read(save_docx(body)).segments] == turns


@pytest.mark.parametrize("time", ["", "0:05"])
def test_a_name_in_bold_may_precede_a_line_break(time, save_docx):
    turns = [("Lan", "xin chào"), ("Minh", "cảm ơn"), ("Lan", "vâng"), ("Minh", "dạ")]
    body = "".join(
        f"<w:p><w:r><w:rPr><w:b/></w:rPr><w:t>{name}</w:t></w:r>"
        f"<w:r><w:t>{time}</w:t><w:br/><w:t>{text}</w:t></w:r></w:p>"
        for name, text in turns
    )
    assert [(turn.speaker, turn.text) for turn in read(save_docx(body)).segments] == turns
