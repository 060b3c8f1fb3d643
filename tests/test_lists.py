"""The commands `terms` and `languages`."""

from click.testing import CliRunner

from normlang.cli import cli
from normlang.entities.terms import parse_terms


def test_a_draft_has_counts_and_examples_and_is_a_term_list(tmp_path):
    path = tmp_path / "ref.txt"
    lines = ["Kami ke Balikpapan = kota, lalu; a, b", "Dia dari Bali.", "Pulau di Bali | indah"]
    path.write_text("\n".join(lines), "utf-8")
    output = CliRunner().invoke(cli, ["terms", "--lang", "id", str(path)]).stdout.splitlines()
    assert " ".join(output[3].split()) == "Bali # 2× Dia dari Bali."
    assert parse_terms(output) == (("Bali",), ("Balikpapan",))


def test_a_thai_example_ends_at_a_word_boundary(tmp_path):
    path = tmp_path / "ref.txt"
    path.write_text("เพราะ Norvik ขึ้นราคายี่สิบห้าเปอร์เซ็นต์จากปีที่แล้วโดยไม่แจ้งล่วงหน้า", "utf-8")
    output = CliRunner().invoke(cli, ["terms", str(path)]).stdout
    assert output.rstrip().endswith("Norvik ขึ้นราคายี่สิบห้าเปอร์เซ็นต์…")


def test_languages_says_what_is_not_measured():
    output = CliRunner().invoke(cli, ["languages"]).stdout
    rows = {line.split()[0]: line for line in output.splitlines() if line}
    assert "not measured" not in rows["vi"]
    assert "negations" in rows["my"] and "negations" not in rows["de"]
    assert "word boundaries" in rows["words"]
