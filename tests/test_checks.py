"""Input that could be scored, but whose score would be meaningless."""

import unicodedata

import pytest

from normlang import InputError, evaluate, read


def read_lines(root, lang, name="ref.txt"):
    return list(read(root / f"corpora/sample/utterances-{lang}" / name).texts)


@pytest.mark.parametrize("lang", ["vi", "th"])
@pytest.mark.parametrize("row", [0, 7, 19])
def test_a_missing_line_is_refused_and_the_remedy_works(root, tmp_path, lang, row):
    refs, hyps = read_lines(root, lang), read_lines(root, lang, "vendor-b.txt")
    path = tmp_path / "hyp.txt"
    path.write_text("\n".join([*hyps[:row], *hyps[row + 1 :], "", ""]), "utf-8")
    with pytest.raises(
        InputError, match=rf"hyp.txt:{row + 1}: .* matches line {row + 2}\); insert"
    ):
        evaluate(refs, path, lang)
    path.write_text("\n".join([*hyps[:row], "", *hyps[row + 1 :]]), "utf-8")
    assert evaluate(refs, path, lang).wer.rate < 0.2


def test_an_extra_line_is_refused(root):
    refs = read_lines(root, "vi")
    with pytest.raises(InputError, match=r"line 7 matches line 6\); delete the extra"):
        evaluate(refs, [*refs[:5], "xin cảm ơn", *refs[5:-1]], "vi")


def test_consecutive_numbers_that_are_each_off_by_one_are_scored():
    numbers = [str(number) for number in range(40)]
    assert evaluate(numbers[:-1], numbers[1:], "vi").figures.correct == 0


def test_poor_rows_and_two_swapped_rows_are_scored(root):
    refs = read_lines(root, "vi")
    assert evaluate(refs, ["xin cảm ơn các bạn"] * len(refs), "vi").wer.rate > 0.9
    assert evaluate(refs, [refs[1], refs[0], *refs[2:]], "vi").wer.errors > 0


@pytest.mark.parametrize(
    ("text_lang", "lang", "script"), [("th", "vi", "Thai"), ("vi", "th", "Latin")]
)
def test_a_reference_in_another_script_is_refused(root, text_lang, lang, script):
    texts = read_lines(root, text_lang)
    with pytest.raises(InputError, match=f"in the {script} script.*check_script=False"):
        evaluate(texts, texts, lang)
    assert evaluate(texts, texts, lang, check_script=False).wer.errors == 0


def test_a_system_that_writes_another_script_is_scored_with_a_note(root):
    result = evaluate(read_lines(root, "vi"), read_lines(root, "th"), "vi")
    assert result.wer.rate > 0.9
    assert "does not look like Vietnamese" in result.notes[0]


def test_decomposed_accents_change_neither_the_notes_nor_raw_wer(root):
    refs, hyps = read_lines(root, "vi"), read_lines(root, "vi", "vendor-b.txt")
    result = evaluate([unicodedata.normalize("NFD", text) for text in refs], hyps, "vi")
    assert (result.notes, result.raw_wer) == ((), evaluate(refs, hyps, "vi").raw_wer)


def test_latin_names_are_scored_against_thai_spellings():
    refs = ["Facebook", "Microsoft", "Instagram", "Singapore", "Samsung"]
    hyps = ["เฟซบุ๊ก", "ไมโครซอฟท์", "อินสตาแกรม", "สิงคโปร์", "ซัมซุง"]
    assert evaluate(refs, hyps, "th").wer.errors == 0
