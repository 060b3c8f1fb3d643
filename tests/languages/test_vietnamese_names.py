"""Vietnamese word segmentation and name drafting."""

import sys

import pytest
from click.testing import CliRunner

from normlang import InputError, Normalizer
from normlang.cli import cli
from normlang.languages.vi import names


@pytest.fixture
def underthesea():
    return pytest.importorskip("underthesea")


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        (["Hôm nay họp với Vexora. Báo cáo gửi sau."], ["Vexora"]),
        (["Khẽ mở cửa ra.", "Xâu chuỗi các việc lại.", "Tuy vậy vẫn kịp."], []),
        (["- Hôm nay nghỉ.", "[cười] Ngày mai đi làm.", "Ừm, được."], []),
        (["Khi Lan đến thì họp.", "Anh Tuấn đã gửi."], ["Lan", "Tuấn"]),
        (["Tuấn đã gửi rồi.", "Hỏi anh Tuấn nhé."], ["Tuấn", "Tuấn"]),
        (["Hà Nội đang mưa.", "Valtteri Bottas về nhất."], ["Hà Nội", "Valtteri Bottas"]),
        (["Indonesia nằm ở phía nam.", "API bị lỗi."], ["Indonesia", "API"]),
        (["Họ gặp Thủ tướng Singapore ở Tòa án."], ["Singapore"]),
        (["Nhờ anh Minh họa lại, rồi gửi sang Việt Nam bộ hồ sơ."], ["Minh", "Việt Nam"]),
        (["Tuyến Hà Nội – Hải Phòng/Hạ Long"], ["Hà Nội", "Hải Phòng", "Hạ Long"]),
        (["XIN CHÀO CÁC BẠN", "xin chào", ""], []),
    ],
)
def test_draft_terms(underthesea, texts, expected):
    assert list(names.draft_terms(texts)) == expected


def test_segmentation_preserves_every_syllable(underthesea):
    text = " ".join(["học sinh đi học ở hoà bình 3.5kg"] * 60)
    words = names.segment_words(text)
    assert (words[0], " ".join(words)) == ("học sinh", text)


@pytest.mark.parametrize(
    ("version_info", "remedy"),
    [((3, 14, 0), "pip install underthesea"), ((3, 15, 0), "install normlang on Python 3.14")],
)
@pytest.mark.parametrize("command", ["eval --unit word ref.txt ref.txt", "terms ref.txt"])
def test_missing_underthesea_names_the_remedy(tmp_path, monkeypatch, command, version_info, remedy):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "ref.txt").write_text("Xin chào anh Tuấn\n", "utf-8")
    monkeypatch.setitem(sys.modules, "underthesea", None)
    monkeypatch.setattr(names, "version_info", version_info)
    result = CliRunner().invoke(cli, [*command.split(), "--lang", "vi"])
    assert (result.exit_code, result.stdout) == (2, "")
    [message] = result.stderr.splitlines()
    assert remedy in message


def test_the_signature_reports_missing_underthesea(monkeypatch):
    monkeypatch.setitem(sys.modules, "underthesea", None)
    with pytest.raises(InputError, match="underthesea"):
        Normalizer("vi").get_signature(names.WORD_TOKENIZER)
