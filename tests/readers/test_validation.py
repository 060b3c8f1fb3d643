"""The check for markup, and the cost of detection."""

import json
import subprocess
import sys

import pytest

from normlang.errors import InputError
from normlang.readers import ReadOptions, read

TEXTS = ["xin chào", "Lưu ý: họp lúc 10:30", "cảm ơn anh", "vâng ạ"]
MARKUP = [
    "Speaker {parity}: {text}",
    "{name}: {text}",
    "[{name}] {text}",
    "**{name}:** {text}",
    "[00:0{index}] {text}",
    "[00:0{index}] {name}: {text}",
    "{name} (00:0{index}): {text}",
    "00:00:0{index}.000 --> 00:00:09.000 {text}",
    "12:1{index} {text}",
    "{text} [00:00:0{index}]",
    "<i>{text}</i>",
    '<font color="red">{text}',
    "{{\\an8}}{text}",
]
CONTAINERS = {
    "a.jsonl": lambda texts: "\n".join(json.dumps({"text": text}) for text in texts),
    "a.tsv": lambda texts: "text\n" + "\n".join(texts),
    "a.txt": lambda texts: "\n".join(f"utt_{i} {text}" for i, text in enumerate(texts)),
    "whisper.json": lambda texts: {
        "text": "",
        "segments": [{"start": i, "end": i + 1, "text": text} for i, text in enumerate(texts)],
    },
}


@pytest.mark.parametrize("name", CONTAINERS)
@pytest.mark.parametrize("markup", MARKUP)
def test_markup_is_refused_until_it_is_removed_or_kept(markup, name, load):
    texts = [
        markup.format(text=text, index=index, parity=index % 2, name=["Lan", "Minh"][index % 2])
        for index, text in enumerate(TEXTS)
    ]
    content = CONTAINERS[name](texts)
    with pytest.raises(InputError, match=r"recurring .* --markup remove .* --markup keep"):
        load(name, content)
    assert load(name, content, markup="remove").texts == TEXTS
    assert load(name, content, markup="keep").texts == texts


@pytest.mark.parametrize(
    "text",
    [
        "Speaker 1: xin chào. Speaker 2: vâng.",
        "Nhân viên: xin chào.\nKhách hàng: vâng.",
        "[00:01] xin chào. [00:05] vâng.",
    ],
)
def test_several_turns_in_one_cell(text, load):
    records = [{"id": "call", "text": text}]
    with pytest.raises(InputError, match="--markup remove"):
        load("a.json", records)
    assert load("a.json", records, markup="remove").texts == ["xin chào. vâng."]


@pytest.mark.parametrize(
    "text",
    [
        "<|vi|><|0.00|> xin chào<|1.00|>",
        "<s> xin chào </s>",
        "<vi-VN> xin chào",
        "language Vietnamese<asr_text>xin chào",
        "[không rõ 00:12] xin <unk> chào (cười)",
        "<laugh> xin chào </laugh>",
        "[Âm nhạc]",
        "Lưu ý: 10:30 họp",
        "8:30 - 9:30 là giờ họp",
        "từ 08:00:00 đến 09:00:00",
        "nếu a < b và b > c",
    ],
)
def test_speech_and_tokens_of_the_normalizer_pass(text, load):
    for count in (1, 6):
        assert load("a.tsv", "text\n" + f"{text}\n" * count).texts == [text] * count


@pytest.mark.parametrize("text", ["['xin', 'chào']", '{"text": "xin chào", "language": "vi"}'])
def test_printed_value_is_refused_unless_it_is_kept(text, load):
    for markup in (None, "remove"):
        with pytest.raises(InputError, match="store the plain text"):
            load("a.tsv", f"id\ttext\nu1\t{text}\n", markup=markup)
    assert load("a.tsv", f"id\ttext\nu1\t{text}\n", markup="keep").texts == [text]


@pytest.mark.parametrize("row", ["0.5,1.5,xin chào", "0.5 1.5 xin chào", "A;;0:00:01;0:00:02;x"])
def test_columns_of_times_are_refused_until_they_have_a_header(row, load):
    with pytest.raises(InputError, match="columns of times; save the file as CSV with a header"):
        load("a.txt", f"{row}\n" * 3)
    assert load("a.csv", "start,end,text\n0.5,1.5,xin chào\n").texts == ["xin chào"]


def test_rare_label_is_an_error_of_the_system(load):
    texts = ["Speaker 1: xin chào"] * 2 + ["xin chào"] * 60
    assert load("a.json", texts).texts == texts


def test_markup_is_found_far_down_a_file(load):
    text = "xin chào\n" * 5000 + "[00:01] xin chào\n" * 5000
    with pytest.raises(InputError, match=r"a.txt:5001: .*timestamps"):
        load("a.txt", text)


def test_an_occasional_answer_in_json_is_scored(save):
    texts = [*TEXTS, '{"text": "xin chào"}']
    records = (json.dumps({"id": f"u{index}", "text": text}) for index, text in enumerate(texts))
    assert list(read(save("a.jsonl", "\n".join(records))).texts) == texts
    lines = [*["cảm ơn anh"] * 99, texts[-1]]
    assert list(read(save("a.txt", "\n".join(lines))).texts) == lines


def test_no_public_text_is_refused(public, save):
    paths = [*public.glob("*/ref.jsonl"), *public.glob("*/systems/*.jsonl")]
    for path in paths:
        texts = read(path, ReadOptions(side="hyp")).texts
        assert read(save("a.txt", "\n".join(texts))).format == "lines", path
    assert len(paths) > 50
    assert len(read(public / "formats/sctk/test.vietnamese.ref.trn").segments) == 8


def test_plain_text_imports_no_format_module(save):
    script = (
        "import sys; from normlang.readers import read; read(sys.argv[1])\n"
        "print([name for name in sys.modules if name.startswith('normlang.readers.formats.text.')"
        " or name.endswith(('.prefixes', '.tables', '.columns'))])"
    )
    path = save("a.txt", "Xin chào, các anh.\nNăm 2024 tăng 5%, nhé.\nvâng\n" * 20)
    assert subprocess.check_output([sys.executable, "-c", script, path], text=True) == "[]\n"


def test_subword_tokens_are_joined_unless_the_format_is_lines(load):
    assert load("a.txt", "▁đ ồng ▁ý\n\n▁vâng\n").texts == ["đồng ý", "", "vâng"]
    assert load("a.trn", "ừ <space> đ i (u1)\n").texts == ["ừ đi"]
    assert load("a.txt", "▁đ ồng\n", format="lines").texts == ["▁đ ồng"]


def test_partial_results_without_a_flag_are_refused(load):
    text = "x\nxin\nxin chào\nxin chào các\nxin chào các bạn\n"
    with pytest.raises(InputError, match=r"partial results.*--markup keep"):
        load("a.txt", text, side="hyp")
    assert len(load("a.txt", text, side="hyp", markup="keep").texts) == 5


def test_one_partial_result_for_each_timed_utterance_is_refused(load):
    texts = ["xin chào", "cảm ơn anh", "hẹn gặp lại", "tạm biệt"]
    rows = [f"{i},{i + 1},{text[:length]}" for i, text in enumerate(texts) for length in (3, 99)]
    with pytest.raises(InputError, match="as partial results do"):
        load("a.csv", "\n".join(["start,end,text", *rows]), side="hyp")


def test_labels_are_removed_from_a_cell_without_full_stops(load):
    content = 'id,text\nu1,"ลูกค้า: สวัสดี\nพนักงาน: ครับ\nลูกค้า: หมายเหตุ: ด่วน"\n'
    assert load("a.csv", content, markup="remove").texts == ["สวัสดี ครับ หมายเหตุ: ด่วน"]


def test_colour_codes_are_refused_and_can_be_removed(load):
    content = "\x1b[38;5;71mxin ch\x1b[0m\x1b[32mào\x1b[0m\n\x1b[32mvâng\x1b[0m\n"
    with pytest.raises(InputError, match="recurring tags"):
        load("a.txt", content)
    assert list(load("a.txt", content, markup="remove").texts) == ["xin chào", "vâng"]
